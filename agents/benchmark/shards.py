"""Plays one shard, and returns what happened as plain data."""

import contextlib
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final

import numpy as np

from brainworks.agents.agent import Agent
from brainworks.agents.benchmark.protocol import MATCH_SECONDS, Shard
from brainworks.agents.match import Results, play_matches
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.kinds import KIND_NAMES, WEAPON_NAMES
from brainworks.arena.library import arena_for, load_arenas
from brainworks.arena.model import Arena
from brainworks.core.vec import load
from brainworks.engine.engine import Engine

HEAT_CELLS: Final = 32  # a side
FORFEIT_SCORE: Final = 50  # to nil

Data = dict[str, Any]
Play = Callable[[Sequence[Shard]], Iterator[Data]]  # yields a result for each, in order


def heat_frame(arena: Arena) -> tuple[float, float, float]:
    """Return the west and south edges of an arena's heat map, and the side of a cell."""
    low, high = load(arena.solids.nodes[0].low), load(arena.solids.nodes[0].high)
    side = max(high.x - low.x, high.y - low.y)
    return (low.x + high.x - side) / 2, (low.y + high.y - side) / 2, side / HEAT_CELLS


class _Tracker:
    """Notes, once a second, where the two players are and how fast they go."""

    def __init__(self, arenas: list[Arena]) -> None:
        self.frames = np.array([heat_frame(arena) for arena in arenas])
        self.heat = np.zeros((len(arenas), 2, HEAT_CELLS, HEAT_CELLS), int)
        self.speeds = np.zeros((len(arenas), 2))

    def __call__(self, engine: Engine) -> None:
        body = engine.state.players["status"]["body"]
        world, seat = np.nonzero(~body["dead"])
        origin, velocity = body["origin"][world, seat], body["velocity"][world, seat]
        west, south, cell = self.frames[world].T
        cells = [(origin["y"] - south) // cell, (origin["x"] - west) // cell]
        self.heat[world, seat, *np.clip(cells, 0, HEAT_CELLS - 1).astype(int)] += 1
        self.speeds[world, seat] += np.hypot(velocity["x"], velocity["y"])


def play_shard(shard: Shard, pair: Sequence[Agent] | None = None) -> Data:
    """Each pair, here and in the result, is the agent's and then the opponent's."""
    order = [shard.seat, 1 - shard.seat]
    pair = pair or (resolve_agent(shard.agent), resolve_agent(shard.opponent))
    choices = load_arenas(shard.arenas)
    arenas = [arena_for(choices, shard.seed + match) for match in range(shard.matches)]
    tracker, names = _Tracker(arenas), np.array([arena.name for arena in arenas])
    seated = [pair[side] for side in order]
    with _repeatably(shard.seed):
        results = play_matches(
            seated, choices, shard.matches, shard.seed, MATCH_SECONDS, each_second=tracker
        )
    heat = {name: tracker.heat[names == name].sum(axis=0)[order] for name in sorted(set(names))}
    forfeited = results.forfeited[:, order]
    void = forfeited.any(axis=1, keepdims=True)
    return {
        "arenas": names.tolist(),
        "scores": np.where(void, FORFEIT_SCORE * ~forfeited, results.scores[:, order]).tolist(),
        "frags": (results.stats["frags"].sum(axis=2)[:, order] * ~void).tolist(),
        "forfeited": forfeited.tolist(),
        "totals": [] if void.all() else [_totals(results, tracker, seat) for seat in order],
        "heat": {str(name): cells.tolist() for name, cells in heat.items()},
        "errors": list(results.errors),
    }


def _totals(results: Results, tracker: _Tracker, seat: int) -> Data:
    stats = results.stats[:, seat]
    by_weapon = {
        key: stats[key].sum(axis=0)[: len(WEAPON_NAMES)] for key in ("shots", "hits", "frags")
    }
    return {key: counts.tolist() for key, counts in by_weapon.items()} | {
        "pickups": stats["pickups"].sum(axis=0)[: len(KIND_NAMES)].tolist(),
        "speed": float(tracker.speeds[:, seat].sum()),
        "seconds_alive": int(tracker.heat[:, seat].sum()),
        "matches": len(stats),
    }


@contextlib.contextmanager
def _repeatably(seed: int) -> Iterator[None]:
    """Seed the shared generators that an agent's code may draw from, and then put them back.

    Torch gets one thread, since the order of a sum, and so a sampled action, depends on the number.
    """
    torch = sys.modules.get("torch")
    with contextlib.ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())  # noqa: NPY002
        random.seed(seed)
        np.random.seed(seed % 2**32)  # noqa: NPY002
        if torch is not None:
            stack.enter_context(torch.random.fork_rng(devices=[]))
            torch.default_generator.manual_seed(seed)
            stack.callback(torch.set_num_threads, torch.get_num_threads())
            torch.set_num_threads(1)
        yield
