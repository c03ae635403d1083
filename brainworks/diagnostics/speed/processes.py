"""What needs other processes: the time to a first step, and threads against processes."""

import contextlib
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any, Final

from brainworks.core.io.folders import FOLDER_SETTING
from brainworks.diagnostics.speed.cases import SpeedCase, our_match, steps_per_second

WORLDS_A_THREAD: Final = 1024
IMPORTS: Final = "import gymnasium, numba"
FIRST_STEP: Final = (
    f"{IMPORTS}; env = gymnasium.make('brainworks:BrainWorks/Duel-v0'); env.reset(seed=0); "
    "env.step(env.action_space.sample())"
)


def start_up(rounds: int, cold: bool) -> dict[str, float]:
    """Return seconds on the wall. A warm cache includes Python's own, of bytecode."""
    unset = {"PYTHONDONTWRITEBYTECODE"}
    settings = {name: value for name, value in os.environ.items() if name not in unset}
    _seconds(FIRST_STEP, settings)
    pairs = [(_seconds(IMPORTS, settings), _seconds(FIRST_STEP, settings)) for _ in range(rounds)]
    imports, first_step = map(statistics.median, zip(*pairs, strict=True))
    found = {"imports": imports, "first_step": first_step}
    if cold:
        with tempfile.TemporaryDirectory() as empty:
            found["cold"] = _seconds(
                FIRST_STEP, settings | dict.fromkeys(("NUMBA_CACHE_DIR", FOLDER_SETTING), empty)
            )
    return found


def _seconds(code: str, settings: dict[str, str]) -> float:
    timed = f"import time; began = time.perf_counter(); {code}; print(time.perf_counter() - began)"
    return float(
        subprocess.run(
            [sys.executable, "-c", timed], env=settings, check=True, stdout=subprocess.PIPE
        ).stdout
    )


def side_by_side(count: int, seconds: float, rounds: int) -> dict[str, Any]:
    """Return steps a second on the wall, of so many threads and of as many processes."""
    context = multiprocessing.get_context("spawn")
    with (
        context.Manager() as manager,
        ProcessPoolExecutor(count, context) as pool,
        our_match(SpeedCase(count * WORLDS_A_THREAD, threads=count)) as runner,
    ):
        gate, threads = manager.Barrier(count + 1), []
        jobs = [pool.submit(_one_process, gate, seconds, rounds) for _ in range(count)]
        with _aborting(gate):
            for _ in range(rounds):
                gate.wait()
                gate.wait()
                threads.append(steps_per_second(runner, seconds, time.perf_counter))
        processes = map(sum, zip(*(job.result() for job in jobs), strict=True))
    return {
        "count": count,
        "threads": statistics.median(threads),
        "processes": statistics.median(processes),
    }


def _one_process(gate: Any, seconds: float, rounds: int) -> list[float]:
    rates = []
    with _aborting(gate), our_match(SpeedCase(WORLDS_A_THREAD)) as runner:
        for _ in range(rounds):
            gate.wait()
            rates.append(steps_per_second(runner, seconds, time.perf_counter))
            gate.wait()
    return rates


@contextlib.contextmanager
def _aborting(gate: Any) -> Iterator[None]:
    """If one process fails, the others must not wait for it for good."""
    try:
        yield
    except BaseException:
        with contextlib.suppress(OSError, EOFError):  # Ctrl-C may have ended the gate's keeper
            gate.abort()
        raise
