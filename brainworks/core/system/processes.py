"""Independent jobs, in a process for each core."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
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
        with process_pool(processes) as pool:
            yield from pool.map(job, tasks[alone:])


@contextlib.contextmanager
def process_pool(processes: int) -> Iterator[ProcessPoolExecutor]:
    """Its processes start as they are needed, and never outlive this one."""
    context, others = multiprocessing.get_context("spawn"), multiprocessing.active_children()
    size = min(processes, MAX_POOL)
    pool = ProcessPoolExecutor(size, context, _start_worker, (warnings.formatwarning,))
    try:
        yield pool
    except BaseException:  # their jobs are of no use now, and could take minutes
        for worker in set(multiprocessing.active_children()) - set(others):
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(format_warning: Callable[..., str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    silence_progress()
    warnings.formatwarning = format_warning
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """One that was killed could not tell its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
