"""The groups of matches in which an equivalent skill is found, and how precisely."""

import math
from typing import Any, Final, NamedTuple

from brainworks.agents.benchmark import protocol
from brainworks.agents.benchmark.protocol import HELD_OUT, SEEN, STYLED, STYLES, twice_each
from brainworks.arena.bsp.archives import installed_maps
from brainworks.arena.library import FLAG_ARENAS, load_arenas
from brainworks.arena.modes import CAPTURE_THE_FLAG
from brainworks.core.errors import InputError
from brainworks.engine.rules import STANDARD_RULES, RulesConfig
from brainworks.engine.rules_option import parse_rules
from brainworks.engine.teams import TeamRules

FREE_FOR_ALL, REAL_MAPS, CUSTOM, AD_HOC = "free_for_all", "real_maps", "custom", "ad_hoc"
PRESETS: Final = {f"rules_{name}": name for name in ("rockets", "instagib", "arena")}
# Every group, in the order of a result. Its place here also sets its seeds.
GROUPS: Final = (SEEN, HELD_OUT, STYLED, FREE_FOR_ALL, *PRESETS, REAL_MAPS, CUSTOM, AD_HOC)
MAPS: Final = ("aggressor", "oa_dm3", "oa_dm5", "oa_dm6")  # OpenArena's
QUICK, HEADLINE, PROFILE = "quick", "headline", "profile"  # the scopes of a benchmark
LEAST_BLOCK: Final = 8  # matches
MAX_ARENAS: Final = 32  # of a user's choice
MAX_ROUNDS: Final = 16  # for which a group has seeds


class Effort(NamedTuple):
    """Play stops when the interval is within `precision` either way, or after so many rounds."""

    precision: float  # in skills
    rounds: int


FINE, COARSE, ROUGH, LEAST = Effort(0.2, 14), Effort(0.4, 6), Effort(0.3, 3), Effort(0.4, 1)


class MatchGroup(NamedTuple):
    name: str
    arenas: tuple[str, ...]  # a block plays each entry once against each opponent of a rung
    effort: Effort
    opening: tuple[float, ...] = (1, 3, 5, 7, 9)  # the rungs of the first round, a block each
    rules: RulesConfig = STANDARD_RULES
    players: int = 2
    styles: tuple[str, ...] = ()

    def pairings(self, skill: float) -> list[tuple[str, str | None]]:
        """Return each opponent, with any teammate. In a team, the teammate has the style."""
        plain, styled = bot_of(skill), [f"{bot_of(skill)}-{style}" for style in self.styles]
        if self.rules.teams and styled:
            return [(plain, teammate) for teammate in styled]
        return [(opponent, None) for opponent in styled or [plain]]

    def opponents(self, skill: float) -> list[str]:
        return list(dict(self.pairings(skill)))


def bot_of(skill: float) -> str:
    return f"bot:{skill:g}"


def groups_of(scope: str) -> list[MatchGroup]:
    """The real maps are left out unless all are installed."""
    seen, held_out = protocol.ARENAS[SEEN], protocol.ARENAS[HELD_OUT]
    effort, wide = ROUGH if scope == QUICK else FINE, (1, 2, 3, 4, 5, 7, 9)
    groups = [
        MatchGroup(SEEN, _block(seen), effort, wide),
        MatchGroup(HELD_OUT, _block(held_out), effort, wide),
    ]
    if scope != HEADLINE:
        groups += [MatchGroup(STYLED, seen, LEAST if scope == QUICK else COARSE, styles=STYLES)]
    if scope == PROFILE:
        groups += [MatchGroup(FREE_FOR_ALL, _block(seen), COARSE, players=4)]
        for name, preset in PRESETS.items():
            groups += [MatchGroup(name, _block(seen), COARSE, rules=parse_rules(preset))]
        if installed_maps().keys() >= set(MAPS):
            groups += [MatchGroup(REAL_MAPS, _block(MAPS), COARSE)]
    return groups


def seen_arenas(teams: TeamRules | None) -> tuple[str, ...]:
    return FLAG_ARENAS if teams and teams.mode == CAPTURE_THE_FLAG else protocol.ARENAS[SEEN]


def team_groups(scope: str, teams: TeamRules) -> list[MatchGroup]:
    """The agent fills a team; and for ad hoc teamwork, it joins bots of the held-out styles."""
    seen = seen_arenas(teams)
    effort = LEAST if scope == QUICK else COARSE
    setting: dict[str, Any] = {"rules": STANDARD_RULES.with_teams(teams), "players": 2 * teams.size}
    groups = [
        MatchGroup(SEEN, _block(seen), effort, **setting),
        MatchGroup(HELD_OUT, _block(protocol.ARENAS[HELD_OUT]), effort, **setting),
    ]
    if scope != HEADLINE and teams.size > 1:
        groups += [MatchGroup(AD_HOC, _block(seen), effort, styles=STYLES, **setting)]
    return groups


def custom_group(arenas: tuple[str, ...], rules: RulesConfig, quick: bool) -> MatchGroup:
    if len(arenas) > MAX_ARENAS:
        raise InputError(f"Give at most {MAX_ARENAS} arenas, not {len(arenas)}.")
    names = [arena.name for arena in set(load_arenas(arenas))]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"Two different arenas are called {twice[0]}. Change one's name.")
    players = 2 * rules.teams.size if rules.teams else 2
    return MatchGroup(
        CUSTOM, _block(arenas), ROUGH if quick else FINE, rules=rules, players=players
    )


def _block(arenas: tuple[str, ...]) -> tuple[str, ...]:
    """A long list has each arena once. Who moves first there changes from round to round."""
    if len(arenas) >= LEAST_BLOCK:
        return arenas
    return twice_each(arenas) * math.ceil(LEAST_BLOCK / (2 * len(arenas)))
