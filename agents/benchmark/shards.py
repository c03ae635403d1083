"""Plays shards side by side, and returns what happened as plain data."""

import dataclasses
from collections.abc import Mapping
from typing import Final

import numpy as np

from brainworks.agents.agent import Agent, seat_of
from brainworks.agents.benchmark.protocol import MATCH_SECONDS, Data, Shard
from brainworks.agents.match import Results, play_batch
from brainworks.arena.kinds import KIND_NAMES, WEAPON_NAMES
from brainworks.arena.library import arena_for, load_arena
from brainworks.arena.model import Arena
from brainworks.core.errors import InputError
from brainworks.core.vec import load
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig

HEAT_CELLS: Final = 32  # a side
FORFEIT_SCORE: Final = 50  # to nil


@dataclasses.dataclass(frozen=True)
class Batch:
    """Shards that are always played together, with one policy seed, and one number of players."""

    shards: tuple[Shard, ...]
    keeps_heat: bool = True
    digests: dict[str, str] = dataclasses.field(
        default_factory=dict, compare=False
    )  # of the arenas

    def __post_init__(self) -> None:
        names = sorted({name for shard in self.shards for name in shard.arenas})
        self.digests.update({name: load_arena(name).digest for name in names})

    @property
    def agents(self) -> list[str]:
        return [
            name
            for shard in self.shards
            for name in dict.fromkeys((shard.agent, *shard.names_by_seat()))
        ]

    @property
    def seed(self) -> int:
        return self.shards[0].seed

    def play(self, agents: Mapping[str, Agent]) -> list[Data]:
        """Each list of players in the result has the agent first."""
        loaded = {name: load_arena(name) for name in self.digests}  # maybe on another machine
        if {name: arena.digest for name, arena in loaded.items()} != self.digests:
            raise InputError("An arena's file is not the one that the benchmark began with.")
        lineups, configs = [], []
        for shard in self.shards:
            lineup = [agents[name] for name in shard.names_by_seat()]
            lineups += [lineup] * shard.matches
            configs += _configs(shard, lineup, loaded)
        tracker = _Tracker([config.played_arena for config in configs], self.shards[0].players)
        results = play_batch(lineups, configs, each_second=tracker)
        ends = np.cumsum([shard.matches for shard in self.shards]).tolist()
        return [
            _record(shard, slice(end - shard.matches, end), results, tracker, self.keeps_heat)
            for shard, end in zip(self.shards, ends, strict=True)
        ]


def _configs(shard: Shard, lineup: list[Agent], loaded: Mapping[str, Arena]) -> list[MatchConfig]:
    arenas, seats = [loaded[name] for name in shard.arenas], tuple(map(seat_of, lineup))
    return [
        MatchConfig(arena_for(arenas, seed), seats, seed, match_seconds(), rules=shard.rules)
        for seed in range(shard.seed, shard.seed + shard.matches)
    ]


def heat_frame(arena: Arena) -> tuple[float, float, float]:
    """Return the west and south edges of an arena's heat map, and the side of a cell."""
    low, high = load(arena.solids.nodes[0].low), load(arena.solids.nodes[0].high)
    side = max(high.x - low.x, high.y - low.y)
    return (low.x + high.x - side) / 2, (low.y + high.y - side) / 2, side / HEAT_CELLS


class _Tracker:
    """Notes, once a second, where the players are and how fast they go."""

    def __init__(self, arenas: list[Arena], players: int) -> None:
        self.names = np.array([arena.name for arena in arenas])
        self.frames = np.array([heat_frame(arena) for arena in arenas])
        self.heat = np.zeros((len(arenas), players, HEAT_CELLS, HEAT_CELLS), int)
        self.speeds = np.zeros((len(arenas), players))

    def __call__(self, engine: Engine) -> None:
        body = engine.state.players["status"]["body"]
        world, seat = np.nonzero(~body["dead"])
        origin, velocity = body["origin"][world, seat], body["velocity"][world, seat]
        west, south, cell = self.frames[world].T
        cells = [(origin["y"] - south) // cell, (origin["x"] - west) // cell]
        self.heat[world, seat, *np.clip(cells, 0, HEAT_CELLS - 1).astype(int)] += 1
        self.speeds[world, seat] += np.hypot(velocity["x"], velocity["y"])


def _record(shard: Shard, rows: slice, results: Results, tracker: _Tracker, heat: bool) -> Data:
    order = [shard.seat, *(seat for seat in range(shard.players) if seat != shard.seat)]
    scores, frags = results.scores[rows], results.stats["frags"].sum(axis=2)[rows]
    forfeited, columns = results.forfeited[rows], order
    if results.team_scores is not None:  # a column for each team, and one player of each
        size = shard.players // 2
        order = [shard.seat, (shard.seat + size) % shard.players]
        columns, scores = [seat // size for seat in order], results.team_scores[rows]
        frags, forfeited = frags.reshape(-1, 2, size).sum(2), forfeited.reshape(-1, 2, size).max(2)
    names = tracker.names[rows]
    cells = tracker.heat[rows][:, order]
    forfeited = forfeited[:, columns]
    void, sides = forfeited.any(axis=1, keepdims=True), order[:2]
    mapped = sorted(set(names)) if heat else []
    return {
        "arenas": names.tolist(),
        "scores": np.where(void, FORFEIT_SCORE * ~forfeited, scores[:, columns]).tolist(),
        "frags": (frags[:, columns] * ~void).tolist(),
        "forfeited": forfeited.tolist(),
        "totals": [] if void.all() else [_totals(results, tracker, rows, seat) for seat in sides],
        "heat": {str(name): cells[names == name].sum(axis=0).tolist() for name in mapped},
        "errors": list(results.errors),
    }


def _totals(results: Results, tracker: _Tracker, rows: slice, seat: int) -> Data:
    stats = results.stats[rows, seat]
    by_weapon = {
        key: stats[key].sum(axis=0)[: len(WEAPON_NAMES)] for key in ("shots", "hits", "frags")
    }
    return {key: counts.tolist() for key, counts in by_weapon.items()} | {
        "pickups": stats["pickups"].sum(axis=0)[: len(KIND_NAMES)].tolist(),
        "speed": float(tracker.speeds[rows, seat].sum()),
        "seconds_alive": int(tracker.heat[rows, seat].sum()),
        "matches": len(stats),
    }


def match_seconds() -> float:
    return MATCH_SECONDS
