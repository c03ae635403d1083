"""Plays one shard, and returns what happened as plain data."""

import contextlib
import sys
import traceback
from collections.abc import Iterator
from typing import Any, Final

import numpy as np

from brainworks.agents.agent import AgentError
from brainworks.agents.benchmark.protocol import MATCH_SECONDS, Shard
from brainworks.agents.match import Results, play_matches
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.kinds import KIND_NAMES, WEAPON_NAMES
from brainworks.arena.library import arena_for, load_arenas
from brainworks.arena.model import Arena
from brainworks.core.vec import load
from brainworks.engine.batch import Engine

HEAT_CELLS: Final = 32  # a side
FORFEIT_SCORE: Final = 50  # to nil

Data = dict[str, Any]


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
        if engine.state.worlds[0].time % 1000:
            return
        body = engine.state.players["status"]["body"]
        world, seat = np.nonzero(~body["dead"])
        origin, velocity = body["origin"][world, seat], body["velocity"][world, seat]
        west, south, cell = self.frames[world].T
        cells = [(origin["y"] - south) // cell, (origin["x"] - west) // cell]
        self.heat[world, seat, *np.clip(cells, 0, HEAT_CELLS - 1).astype(int)] += 1
        self.speeds[world, seat] += np.hypot(velocity["x"], velocity["y"])


def play_shard(shard: Shard) -> Data:
    """Each pair in the result is the agent's and then the opponent's."""
    order = [shard.seat, 1 - shard.seat]
    pair = resolve_agent(shard.agent), resolve_agent(shard.opponent)
    choices = load_arenas(shard.arenas)
    arenas = [arena_for(choices, shard.seed + match) for match in range(shard.matches)]
    tracker, names = _Tracker(arenas), np.array([arena.name for arena in arenas])
    seated = [pair[side] for side in order]
    try:
        with _one_torch_thread():
            results = play_matches(
                seated, choices, shard.matches, shard.seed, MATCH_SECONDS, spectator=tracker
            )
    except AgentError as error:
        return _forfeit(names.tolist(), error.agent == shard.agent, error)
    heat = {name: tracker.heat[names == name].sum(axis=0)[order] for name in sorted(set(names))}
    return {
        "arenas": names.tolist(),
        "scores": results.scores[:, order].tolist(),
        "frags": results.stats["frags"].sum(axis=2)[:, order].tolist(),
        "totals": [_totals(results, tracker, seat) for seat in order],
        "heat": {str(name): cells.tolist() for name, cells in heat.items()},
        "error": None,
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


def _forfeit(arenas: list[str], by_agent: bool, error: AgentError) -> Data:
    scores = [[0, FORFEIT_SCORE] if by_agent else [FORFEIT_SCORE, 0]] * len(arenas)
    cause = "".join(traceback.format_exception(error.__cause__))
    empty: Data = {"totals": [], "heat": {}, "error": f"{error}\n{cause}"}
    return {"arenas": arenas, "scores": scores, "frags": [[0, 0]] * len(arenas)} | empty


@contextlib.contextmanager
def _one_torch_thread() -> Iterator[None]:
    """The order of a sum, and so a sampled action, can depend on the number of threads."""
    torch = sys.modules.get("torch")
    with contextlib.ExitStack() as stack:
        if torch is not None:
            stack.callback(torch.set_num_threads, torch.get_num_threads())
            torch.set_num_threads(1)
        yield
