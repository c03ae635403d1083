"""Plays the bouts in turn over the arenas, and reports what went wrong."""

import contextlib
import itertools
from collections.abc import Callable, Sequence
from typing import Any, Final

import numba
import numpy as np

from brainworks.arena.bsp.archives import installed_maps
from brainworks.arena.collision.solids import Placement
from brainworks.arena.generator import is_generated
from brainworks.arena.library import builtin_names, load_arena
from brainworks.arena.model import Arena
from brainworks.core.jit.calls import direct
from brainworks.core.jit.records import zeros
from brainworks.core.system.memory import used_memory
from brainworks.diagnostics.soak.invariants import (
    BAD_OBSERVATION,
    BAD_REWARD,
    FAULTS,
    SOUND,
    find_faults,
)
from brainworks.diagnostics.soak.scenarios import BOUTS, Bout
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import Setup
from brainworks.envs.batch.env import Episodes
from brainworks.envs.config.options import FREE_FOR_ALL, Options
from brainworks.sim.status import MAX_PLAYERS

GENERATED: Final = [f"random:{n}:size={n % 5 + 1}:difficulty={n // 5 / 2:g}" for n in range(15)]
OPEN_ARENAS: Final = ("islands",)  # the built-in ones that have no walls round them
TOGETHER: Final = 8  # arenas in a bout
MATCH_SECONDS: Final = 120
LONGEST_BOUT: Final = 2600  # ticks in each world; a little over a match
SHOWN_FAULTS: Final = 20

Data = dict[str, Any]
_find_faults: Any = direct(find_faults)
_NO_MOVERS: Final = zeros(Placement, 1)


def all_arenas() -> list[str]:
    return [*builtin_names(), *GENERATED, *installed_maps()]


def soak(
    arenas: Sequence[Arena],
    ticks: int,
    seed: int,
    threads: int,
    progress: Callable[[float, str], object],
) -> Data:
    """Play at least so many ticks, summed over the worlds, in whole rounds of every bout."""
    groups = [arenas[first : first + TOGETHER] for first in range(0, len(arenas), TOGETHER)]
    width = len(groups) * sum(bout.worlds for bout in BOUTS)
    rounds = -(-ticks // (width * LONGEST_BOUT))
    length, draws = -(-ticks // (width * rounds)), np.random.default_rng(seed)
    report: Data = {"arenas": len(arenas), "ticks": 0, "deaths": 0, "fault_count": 0, "faults": []}
    report |= {"bounds_checked": overrun_raises(), "memory_mb": []}
    for _ in range(rounds):
        for group, bout in itertools.product(groups, BOUTS):
            progress(report["ticks"] / (width * rounds * length), f"{report['fault_count']} faults")
            _play(bout, group, length, draws, threads, report)
        report["memory_mb"].append(round(used_memory() / 1e6))
    return report


def overrun_raises() -> bool:
    """With Numba's bounds checks on, plant an overrun deep in a kernel, to prove that they work."""
    if not numba.config.BOUNDSCHECK:
        return False
    engine = Engine(1)
    engine.reset(engine.everyone, [Setup(load_arena("box"), (None, None), 0)])
    engine.state.worlds["rules"]["arena"] = len(engine.atlas.arenas) + 1
    with contextlib.suppress(IndexError):
        engine.stages["rules"](engine.everyone)
        raise RuntimeError("Bounds checks are on, but an overrun went unnoticed.")
    return True


class Inspector:
    """It must be shown every tick of a batch, from its reset on."""

    def __init__(self, episodes: Episodes) -> None:
        self._episodes = episodes
        self._tallies = np.zeros((episodes.count, MAX_PLAYERS), np.int64)
        self._walled = np.array([_is_walled(arena) for arena in episodes.engine.atlas.arenas])

    def faults(self, observations: Any) -> Any:
        """Return each world's fault, as an index into FAULTS, or SOUND."""
        engine, count = self._episodes.engine, self._episodes.count
        state, faults = engine.state, np.empty(count, np.int64)
        tables = state.worlds, state.players, engine.atlas.levels, _NO_MOVERS, self._walled
        _find_faults(engine.everyone, *tables, self._tallies, faults)
        if not -1.0 <= observations.min() <= observations.max() <= 1.0:
            faults[~(np.abs(observations.reshape(count, -1)) <= 1.0).all(axis=1)] = BAD_OBSERVATION
        rewards = self._episodes.report().rewards().reshape(count, -1)
        faults[~np.isfinite(rewards).all(axis=1)] = BAD_REWARD
        return faults


def _is_walled(arena: Arena) -> bool:
    """A Quake 3 map is always sealed. Of a user's own arena file, nothing is known."""
    ours = is_generated(arena.name) or arena.name in (*builtin_names(), *installed_maps())
    return ours and arena.name not in OPEN_ARENAS


def _play(
    bout: Bout,
    arenas: Sequence[Arena],
    ticks: int,
    draws: np.random.Generator,
    threads: int,
    report: Data,
) -> None:
    given = {"arena": list(arenas), "ticks_per_step": 1, "time_limit": MATCH_SECONDS} | bout.options
    options, first = Options.parse(FREE_FOR_ALL, given), int(draws.integers(2**31))
    with contextlib.closing(Episodes(options, bout.worlds * options.learners, threads)) as episodes:
        episodes.reset(episodes.engine.everyone, [{"seed": first + n} for n in range(bout.worlds)])
        inspector, actions, known = Inspector(episodes), None, set()
        observations = episodes.observe()
        for tick in range(ticks + 1):
            faults = inspector.faults(observations)
            for world in np.flatnonzero(faults != SOUND).tolist():
                if (key := (world, episodes.ledger.seeds[world], faults[world])) not in known:
                    known.add(key)
                    _note_fault(report, bout, episodes, world, FAULTS[faults[world]])
            done = episodes.ledger.accounts.ended | (tick == ticks)
            report["deaths"] += int(episodes.engine.state.players["stats"]["deaths"][done].sum())
            if tick < ticks:
                actions = bout.drive(episodes, draws, actions)
                observations = episodes.step(actions, True, restart=True)
    report["ticks"] += ticks * bout.worlds


def _note_fault(report: Data, bout: Bout, episodes: Episodes, world: int, fault: str) -> None:
    report["fault_count"] += 1
    if len(report["faults"]) < SHOWN_FAULTS:
        ledger, seconds = episodes.ledger, episodes.engine.state.worlds["time"][world] / 1000
        place = {"arena": ledger.arenas[world], "seed": int(ledger.seeds[world])}
        report["faults"].append({"fault": fault, "bout": bout.name, **place, "seconds": seconds})
