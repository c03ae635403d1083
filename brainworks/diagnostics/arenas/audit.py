"""Checks that an arena can be played: its routes, and how bots get on in it."""

from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from brainworks.arena.kinds import KIND_NAMES
from brainworks.arena.model import Arena
from brainworks.arena.modes import CAPTURE_THE_FLAG, FREE_FOR_ALL, TEAM_NAMES
from brainworks.core.clock import TICKS_PER_SECOND
from brainworks.core.jit.records import Records
from brainworks.core.system.progress import Progress, part_of
from brainworks.core.vec import xyz
from brainworks.diagnostics.arenas import fetching
from brainworks.diagnostics.arenas.capturing import first_captures
from brainworks.diagnostics.arenas.stuck import SAMPLE_TICKS, StuckWatch
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig
from brainworks.engine.rules import STANDARD_RULES
from brainworks.engine.teams import TeamRules
from brainworks.nav.build import build_nav
from brainworks.nav.graph import NOWHERE
from brainworks.sim.events import TELEFRAG

SKILL, PLAYERS = 4, 4
MAX_STUCK_SHARE: Final = 0.01
MAX_MAP_DEATH_SHARE: Final = 0.25
MIN_FETCHED_SHARE: Final = 0.9


class Finding(NamedTuple):
    what: str  # as an arena file counts it, such as "item #3 (railgun)"
    place: tuple[int, ...]
    fault: str


@dataclass(frozen=True)
class Audit:
    least_frags: int
    stuck_share: float  # of the time
    map_death_share: float
    items: int
    missed_items: list[Finding]
    bad_spawns: list[Finding]
    capture_seconds: list[int | None]  # by team, in capture the flag

    @property
    def fetched(self) -> int:
        return self.items - len(self.missed_items)

    @property
    def faults(self) -> list[str]:
        """Return the bars that the arena misses."""
        bars = {
            "a bot never fragged": self.least_frags > 0,
            "bots get stuck": self.stuck_share < MAX_STUCK_SHARE,
            "deadly": self.map_death_share < MAX_MAP_DEATH_SHARE,
            "items missed": self.fetched >= MIN_FETCHED_SHARE * self.items,
            "bad spawns": not self.bad_spawns,
        }
        for team, seconds in zip(TEAM_NAMES, self.capture_seconds, strict=False):
            bars[f"{team} never captures"] = seconds is not None
        return [fault for fault, met in bars.items() if not met]


def audit(
    arena: Arena, minutes: float, seed: int, progress: Progress, mode: int = FREE_FOR_ALL
) -> Audit:
    rules = STANDARD_RULES if mode == FREE_FOR_ALL else STANDARD_RULES.with_teams(TeamRules(mode))
    match = MatchConfig(arena, (SKILL,) * PLAYERS, seed, 60.0 * minutes, rules=rules)
    arena, entities = match.played_arena, match.played_arena.entities
    stats, stuck_seconds = _play(match, part_of(progress, 0, 2))
    outcomes = fetching.fetch_each(arena, SKILL, seed, part_of(progress, 1, 2))
    missed = [
        Finding(f"item #{index + 1} ({KIND_NAMES[item.kind]})", _place(item), outcome)
        for index, (item, outcome) in enumerate(zip(entities.items, outcomes, strict=False))
        if outcome != fetching.FETCHED
    ]
    return Audit(
        int((stats["frags"].sum(axis=1) - stats["frags"][:, TELEFRAG]).min()),
        stuck_seconds / (PLAYERS * 60.0 * minutes),
        float(stats["map_deaths"].sum() / max(stats["deaths"].sum(), 1)),
        len(outcomes),
        missed,
        bad_spawns(arena),
        first_captures(match.arena, SKILL, seed) if mode == CAPTURE_THE_FLAG else [],
    )


def bad_spawns(arena: Arena) -> list[Finding]:
    entities, tables = arena.entities, build_nav(arena)
    landings = tables.headers[0].spawn_spots[: entities.spawn_count]
    found = []
    for index in np.flatnonzero((landings == NOWHERE) | tables.spots["trapped"][landings]):
        fault = "it kills" if landings[index] == NOWHERE else "no way leads to the main part"
        found.append(Finding(f"spawn #{index + 1}", _place(entities.spawns[index]), fault))
    return found


def _place(thing: Records) -> tuple[int, ...]:
    return tuple(round(part) for part in xyz(thing["origin"]).tolist())


def _play(match: MatchConfig, progress: Progress) -> tuple[Records, float]:
    watch = StuckWatch((1, PLAYERS))
    samples = round(match.time_limit * TICKS_PER_SECOND / SAMPLE_TICKS)
    with Engine.start([match]) as engine:
        for sample in range(samples):
            progress(sample / samples)
            engine.step(SAMPLE_TICKS)
            watch.look(engine)
    return engine.state.players[0]["stats"], watch.seconds
