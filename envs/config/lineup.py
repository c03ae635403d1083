"""Who is played against, and where: all that a curriculum can change between episodes."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, TypeAlias

import numpy as np

from brainworks.arena.model import Arena
from brainworks.bots.profile import PREFIX, Profile, SkillLike, parse_bot
from brainworks.core import rng
from brainworks.core.errors import InputError, check_mapping, unknown_name
from brainworks.engine.match_config import check_seed
from brainworks.engine.rules import STANDARD_RULES, RulesConfig, arena_under
from brainworks.envs.config.ids import DUEL, FREE_FOR_ALL, TASK
from brainworks.envs.policies.base import PolicyAgent
from brainworks.envs.policies.callables import from_callable
from brainworks.envs.policies.script import Script
from brainworks.sim.status import MAX_PLAYERS

OPPONENT_OPTIONS: Final = ("skill", "opponent")  # two ways to name them
CHANGEABLE: Final = (*OPPONENT_OPTIONS, "teammate", "arena", "rules")
WRAPPERS_OWN: Final = ("minari_autoseed",)  # reset options that a wrapper reads, and passes on

Opponent = Profile | PolicyAgent
# A bot, an agent's name or path, a Script's class, a batched policy, or what `load_agent` returns.
OpponentLike: TypeAlias = SkillLike | os.PathLike[str] | PolicyAgent | Callable[..., object]


@dataclass(frozen=True)
class Lineup:
    """The opponents, arenas, rules and seed of a world's next episode."""

    opponents: tuple[Opponent, ...]
    arenas: tuple[Arena, ...]  # the seed picks one
    seed: int | None = None  # None follows on from the last episode's
    rules: tuple[RulesConfig, ...] = (STANDARD_RULES,)  # the seed picks one
    teammates: tuple[Opponent, ...] = ()  # of the first learner

    @property
    def seated(self) -> tuple[Opponent, ...]:
        """Return those who take the seats after the learners'."""
        return self.teammates + self.opponents

    def played_arenas(self) -> list[Arena]:
        return [arena_under(rules, arena) for rules in self.rules for arena in self.arenas]

    def rules_for(self, seed: int) -> RulesConfig:
        """By a hash, so that they go with neither the arena nor who moves first."""
        count = len(self.rules)
        return self.rules[rng.pick(rng.stream(seed, 0, rng.RULES), 0, count) if count > 1 else 0]


def reset_options(given: object) -> Mapping[str, Any]:
    options = check_mapping("Reset options", given)
    for name in options.keys() - {*CHANGEABLE, *WRAPPERS_OWN}:
        raise unknown_name("reset option", name, CHANGEABLE)
    return options


def with_seed(changes: dict[str, Any], seed: object) -> dict[str, Any]:
    return changes if seed is None else changes | {"seed": check_seed(seed)}


def changed(lineup: Lineup, changes: Mapping[str, Any]) -> Lineup:
    return replace(lineup, **changes) if changes else lineup


def named_opponents(
    mode: str, learners: int, given: Mapping[str, Any], team_size: int = 0
) -> tuple[Opponent, ...] | None:
    """Read `skill`, which names bots, or `opponent`, which may name policies too."""
    keys = [key for key in OPPONENT_OPTIONS if given.get(key) is not None]
    if len(keys) == 2:
        raise InputError("Give skill or opponent, not both. A list of opponents may hold bots.")
    if not keys:
        return None
    parse = parse_bot if keys[0] == "skill" else parse_player
    if team_size:
        return filled_seats(keys[0], given[keys[0]], free_seats(team_size, learners)[1], parse)
    entries = _entries(mode, keys[0], given[keys[0]])
    _check_count(mode, learners, keys[0], entries)
    return tuple(map(parse, entries))


def free_seats(team_size: int, learners: int) -> tuple[int, int]:
    """Return how many seats the learners leave in the first team, and in the second."""
    return max(team_size - learners, 0), min(2 * team_size - learners, team_size)


def filled_seats(
    key: str, value: object, seats: int, parse: Callable[[object], Opponent]
) -> tuple[Opponent, ...]:
    """Read one player for each of a team's free seats, or one for them all."""
    entries = _entries(TASK, key, value)
    if entries and not seats:
        raise InputError(f"The learners leave no seat for a {key}.")
    if len(entries) not in (1, seats):
        raise InputError(f"{key} must be one player, or a list of {seats}, not {len(entries)}.")
    return tuple(map(parse, entries)) * (seats if len(entries) == 1 else 1)


def _entries(mode: str, key: str, value: object) -> list[object]:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, Sequence) and not isinstance(value, str | bytes | Profile):
        # Gymnasium's array conversions make an array of each number in a reset's options.
        return [entry.tolist() if isinstance(entry, np.ndarray) else entry for entry in value]
    if mode == FREE_FOR_ALL:
        raise InputError(f"{key} must list each opponent, such as [2, 3, 5], not {value!r}.")
    return [value]


def _check_count(mode: str, learners: int, key: str, entries: list[object]) -> None:
    if mode == DUEL and learners == 2 and entries:
        raise InputError(f"Two learners fill a duel, so it takes no {key}.")
    if mode == DUEL and learners == 1 and len(entries) != 1:
        raise InputError(f"A duel has one opponent, so {key} must be one bot, not {entries!r}.")
    least, most = 0 if mode == TASK or learners > 1 else 1, MAX_PLAYERS - learners
    if not least <= len(entries) <= most:
        raise InputError(f"{key} must list {least} to {most} opponents, not {len(entries)}.")


def parse_player(entry: object) -> Opponent:
    """Read a bot, or any other agent."""
    if isinstance(entry, PolicyAgent):
        return entry
    if callable(entry):
        return from_callable(getattr(entry, "__name__", type(entry).__name__), entry)
    if isinstance(entry, Script):
        raise InputError(f"Give the class {type(entry).__name__}, and not an instance of it.")
    if isinstance(entry, str | os.PathLike) and not str(entry).strip().lower().startswith(PREFIX):
        from brainworks.agents.resolve import load_agent  # a layer above: agents play in envs

        return load_agent(entry)
    return parse_bot(entry)
