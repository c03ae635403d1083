"""Independent jobs, in a process for each core."""

import multiprocessing
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Final, TypeVar

from brainworks.core.system.progress import silence_progress

MAX_THREADS: Final = 256  # or processes
MAX_POOL: Final = 61 if sys.platform == "win32" else MAX_THREADS  # Windows waits on no more

S = TypeVar("S")
T = TypeVar("T")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(job: Callable[[S], T], tasks: Sequence[S], processes: int) -> Iterator[T]:
    """Yield each result in order. The first job runs here, so that only it has to compile."""
    alone = len(tasks) if processes == 1 or len(tasks) < 4 else 1
    yield from map(job, tasks[:alone])
    if alone < len(tasks):
        context, others = multiprocessing.get_context("spawn"), multiprocessing.active_children()
        size = min(processes, MAX_POOL)
        pool = ProcessPoolExecutor(size, context, _quieten, (warnings.formatwarning,))
        try:
            yield from pool.map(job, tasks[alone:])
        except BaseException:  # their jobs are of no use now, and could take minutes
            for worker in set(multiprocessing.active_children()) - set(others):
                worker.terminate()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def _quieten(format_warning: Callable[..., str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    silence_progress()
    warnings.formatwarning = format_warning
