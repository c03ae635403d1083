"""Plays the scenarios in turn over the arenas, and reports what went wrong."""

import contextlib
import itertools
from collections.abc import Callable, Sequence
from typing import Any, Final

import numba
import numpy as np

from brainworks.arena.bsp.archives import installed_maps
from brainworks.arena.collision.solids import Placement
from brainworks.arena.generator import is_generated
from brainworks.arena.library import FLAG_ARENAS, builtin_names, has_flags, load_arena
from brainworks.arena.model import Arena
from brainworks.core.jit.calls import direct
from brainworks.core.jit.first_run import precompile
from brainworks.core.jit.records import zeros
from brainworks.core.system.memory import used_memory
from brainworks.diagnostics.soak.invariants import (
    BAD_OBSERVATION,
    BAD_REWARD,
    FAULTS,
    SOUND,
    find_faults,
)
from brainworks.diagnostics.soak.scenarios import SCENARIOS, SoakScenario
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig
from brainworks.engine.stages import RULES
from brainworks.envs.batch.env import BatchedEnv
from brainworks.envs.batch.precompile import env_warm_ups
from brainworks.envs.config.ids import CAPTURE_THE_FLAG_V0
from brainworks.envs.config.options import Options
from brainworks.envs.policies.expert import expert_warm_ups
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.sim.status import MAX_PLAYERS

GENERATED: Final = [f"random:{n}:size={n % 5 + 1}:difficulty={n // 5 / 2:g}" for n in range(15)]
OPEN_ARENAS: Final = ("islands",)  # the built-in ones that have no walls round them
TOGETHER: Final = 8  # arenas in a scenario
MATCH_SECONDS: Final = 120
LONGEST_SCENARIO: Final = 2600  # ticks in each world; a little over a match
SHOWN_FAULTS: Final = 20

Data = dict[str, Any]
_find_faults = direct(find_faults)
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
    """Play at least so many ticks, summed over the worlds, in whole rounds of every scenario."""
    precompile([*env_warm_ups(AgentInterface(), ()), *expert_warm_ups()])
    groups = [arenas[first : first + TOGETHER] for first in range(0, len(arenas), TOGETHER)]
    width = len(groups) * sum(scenario.worlds for scenario in SCENARIOS)
    rounds = -(-ticks // (width * LONGEST_SCENARIO))
    length, np_random = -(-ticks // (width * rounds)), np.random.default_rng(seed)
    report: Data = {"arenas": len(arenas), "ticks": 0, "deaths": 0, "fault_count": 0, "faults": []}
    report |= {"bounds_checked": overrun_raises(), "memory_mb": []}
    for _ in range(rounds):
        for group, scenario in itertools.product(groups, SCENARIOS):
            progress(report["ticks"] / (width * rounds * length), f"{report['fault_count']} faults")
            _play(scenario, group, length, np_random, threads, report)
        report["memory_mb"].append(round(used_memory() / 1e6))
    return report


def overrun_raises() -> bool:
    """With Numba's bounds checks on, plant an overrun deep in a kernel, to prove that they work."""
    if not numba.config.BOUNDSCHECK:
        return False
    with Engine.start([MatchConfig(load_arena("box"), (1, 1), 0)]) as engine:
        engine.state.worlds["rules"]["arena"] = len(engine.tables.arenas) + 1
        with contextlib.suppress(IndexError):
            RULES.run(engine.state, engine.tables, engine.all_worlds)
            raise RuntimeError("Bounds checks are on, but an overrun went unnoticed.")
    return True


class Inspector:
    """It must be shown every tick of a batch, from its reset on."""

    def __init__(self, batch: BatchedEnv) -> None:
        self._batch = batch
        self._tallies = np.zeros((batch.num_worlds, MAX_PLAYERS), np.int64)
        self._walled = np.array([_is_walled(arena) for arena in batch.engine.tables.arenas])

    def faults(self, observations: Any) -> Any:
        """Return each world's fault, as an index into FAULTS, or SOUND."""
        engine, count = self._batch.engine, self._batch.num_worlds
        state, faults = engine.state, np.empty(count, np.int64)
        tables = state.worlds, state.players, engine.tables.levels, _NO_MOVERS, self._walled
        engine.workers.run(
            lambda worlds: _find_faults(worlds, *tables, self._tallies, faults), engine.all_worlds
        )
        if not -1.0 <= observations.min() <= observations.max() <= 1.0:
            faults[~(np.abs(observations.reshape(count, -1)) <= 1.0).all(axis=1)] = BAD_OBSERVATION
        rewards = self._batch.results.rewards().reshape(count, -1)
        faults[~np.isfinite(rewards).all(axis=1)] = BAD_REWARD
        return faults


def _is_walled(arena: Arena) -> bool:
    """A Quake 3 map is always sealed. Of a user's own arena file, nothing is known."""
    ours = is_generated(arena.name) or arena.name in (*builtin_names(), *installed_maps())
    return ours and arena.name not in OPEN_ARENAS


def _play(
    scenario: SoakScenario,
    arenas: Sequence[Arena],
    ticks: int,
    np_random: np.random.Generator,
    threads: int,
    report: Data,
) -> None:
    if scenario.env_type is CAPTURE_THE_FLAG_V0:
        arenas = [*filter(has_flags, arenas)] or [load_arena(FLAG_ARENAS[0])]
    given = {
        "arena": list(arenas),
        "ticks_per_step": 1,
        "time_limit": MATCH_SECONDS,
    } | scenario.options
    options, first = Options.parse(scenario.env_type, given), int(np_random.integers(2**31))
    with contextlib.closing(
        BatchedEnv(options, scenario.worlds * options.learners, threads)
    ) as batch:
        batch.reset(batch.engine.all_worlds, [{"seed": first + n} for n in range(scenario.worlds)])
        inspector, actions, known = Inspector(batch), None, set()
        observations = batch.observe()
        for tick in range(ticks + 1):
            faults = inspector.faults(observations)
            for world in np.flatnonzero(faults != SOUND).tolist():
                if (key := (world, batch.episode_state.seeds[world], faults[world])) not in known:
                    known.add(key)
                    _note_fault(report, scenario, batch, world, FAULTS[faults[world]])
            done = batch.episode_state.buffers.done | (tick == ticks)
            report["deaths"] += int(batch.engine.state.players["stats"]["deaths"][done].sum())
            if tick < ticks:
                actions = scenario.drive(batch, np_random, actions)
                observations = batch.step(actions, autoreset=True)
    report["ticks"] += ticks * scenario.worlds


def _note_fault(
    report: Data, scenario: SoakScenario, batch: BatchedEnv, world: int, fault: str
) -> None:
    report["fault_count"] += 1
    if len(report["faults"]) < SHOWN_FAULTS:
        episode_state, seconds = (
            batch.episode_state,
            batch.engine.state.worlds["time"][world] / 1000,
        )
        place = {"arena": episode_state.arenas[world], "seed": int(episode_state.seeds[world])}
        report["faults"].append(
            {"fault": fault, "scenario": scenario.name, **place, "seconds": seconds}
        )
