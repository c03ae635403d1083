"""Where a tick's time goes, and the least that its traces and observations could take."""

import copy
import functools
import sys
import time
import timeit
from collections import defaultdict
from types import FrameType
from typing import Any, Final

import numpy as np

from brainworks.arena.collision import ray_packet, sight_lines, trace, vicinity
from brainworks.arena.collision.solids import SOLID, Solids
from brainworks.arena.collision.trace import Shape
from brainworks.core.jit.calls import interpreted
from brainworks.core.jit.kernels import entry_point
from brainworks.core.jit.records import Array
from brainworks.core.jit.simd import LANES
from brainworks.core.vec import ZERO, Vec3, add, scale
from brainworks.core.vec_lanes import vector_in_lane
from brainworks.diagnostics.speed.cases import Runner
from brainworks.engine.stages import TICK_STAGES
from brainworks.engine.workers import Job
from brainworks.envs.batch.env import BatchedEnv

TIMED_TICKS: Final = 100
COUNTED_TICKS, COUNTED_WORLDS = 10, 32  # in plain Python, which is slow
REPEATS: Final = 5
MICRO: Final = 1e6


@entry_point
def repeat_traces(solids: Solids, rows: Array[Array[float]]) -> float:
    total = 0.0
    for index in range(len(rows)):
        row = rows[index]
        start, end, half = (
            Vec3(row[0], row[1], row[2]),
            Vec3(row[3], row[4], row[5]),
            Vec3(row[6], row[7], row[8]),
        )
        total += trace.trace(
            solids, Shape(scale(half, -1.0), half), start, end, int(row[9])
        ).fraction
    return total


def anatomy(runner: Runner) -> dict[str, Any]:
    """Return microseconds and traces for one world's tick. Ray packets are counted apart."""
    assert runner.batch
    batch, spent = runner.batch, defaultdict[str, float](float)
    stages, all_worlds = _stages(batch), batch.engine.all_worlds
    for _ in range(TIMED_TICKS):
        began = time.perf_counter()  # on Windows, the CPU's clock is too coarse for one stage
        runner.step()
        spent["step"] += time.perf_counter() - began
        for name, stage in stages.items():
            began = time.perf_counter()
            stage(all_worlds)
            spent[name] += time.perf_counter() - began
    micros = {name: MICRO * total / TIMED_TICKS / runner.worlds for name, total in spent.items()}
    sweeps, packets = _traces(copy.deepcopy(batch))
    ticks = COUNTED_TICKS * min(COUNTED_WORLDS, runner.worlds)
    rows, solids = (
        np.array([row for own in sweeps.values() for row in own]),
        batch.engine.tables.arenas[0].solids,
    )
    observations, tracing = batch.observe(), _least_seconds(lambda: repeat_traces(solids, rows))
    writing = _least_seconds(lambda: observations.fill(0.5)) / runner.worlds
    return {
        "step_us": micros.pop("step"),
        "stages": [
            {
                "stage": name,
                "us": us,
                "traces": len(sweeps.get(name, ())) / ticks,
                "fanned_rays": LANES * packets[name] / ticks,
            }
            for name, us in micros.items()
        ],
        "trace_us": MICRO * tracing / len(rows),
        "writing_us": MICRO * writing,
        "floor_us": MICRO * (tracing / ticks + writing),
        "bytes": sum(array.nbytes for array in batch.engine.state) // runner.worlds,
    }


def _stages(batch: BatchedEnv) -> dict[str, Job]:
    state, tables = batch.engine.state, batch.engine.tables
    ticks: dict[str, Job] = {
        stage.name: functools.partial(stage.run, state, tables) for stage in TICK_STAGES
    }
    return ticks | {"observations": batch.new_observation_buffer().observe}


def _traces(batch: BatchedEnv) -> tuple[dict[str, list[Any]], dict[str, int]]:
    sweeps, packets, name = defaultdict[str, list[Any]](list), defaultdict[str, int](int), ""

    def note(frame: FrameType, event: str, argument: object) -> None:
        if frame.f_code is trace._search.__code__:
            sweep = frame.f_locals["sweep"]
            sweeps[name].append((*sweep.start, *sweep.end, *sweep.half, frame.f_locals["mask"]))
        sweeps[name] += _short_cuts(frame)
        packets[name] += frame.f_code is ray_packet.trace_ray_packet.__code__

    stages, earlier = _stages(batch), sys.gettrace()
    sys.settrace(note)
    try:
        with interpreted(), np.errstate(all="ignore"):
            for name in [*stages] * COUNTED_TICKS:
                stages[name](batch.engine.all_worlds[:COUNTED_WORLDS])
    finally:
        sys.settrace(earlier)
    return sweeps, packets


def _short_cuts(frame: FrameType) -> list[tuple[float, ...]]:
    """Return the traces that a call stands for, if it has a quicker way than `trace`."""
    if frame.f_code is vicinity.trace_near.__code__:
        own = frame.f_locals
        sweep = trace.sweep_of(own["shape"], own["start"], own["end"])
        return [(*sweep.start, *sweep.end, *sweep.half, own["mask"])]
    if frame.f_code is sight_lines.clear_lines.__code__:
        eye, own = frame.f_locals["bundle"].start, frame.f_locals
        lanes = [lane for lane in range(LANES) if own["lanes"] >> lane & 1]
        return [(*eye, *add(eye, vector_in_lane(own["travels"], n)), *ZERO, SOLID) for n in lanes]
    return []


def _least_seconds(job: Any) -> float:
    return min(timeit.repeat(job, number=1, repeat=REPEATS))
