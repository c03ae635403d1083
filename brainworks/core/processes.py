"""Independent jobs, in a process for each core."""

import multiprocessing
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from brainworks.core.progress import silence_progress

S = TypeVar("S")
T = TypeVar("T")


def in_parallel(job: Callable[[S], T], tasks: Sequence[S], processes: int) -> Iterator[T]:
    """Yield each result in order. The first job runs here, so that only it has to compile."""
    alone = len(tasks) if processes == 1 or len(tasks) < 4 else 1
    yield from map(job, tasks[:alone])
    if alone < len(tasks):
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(processes, context, _quieten, (warnings.formatwarning,))
        try:
            yield from pool.map(job, tasks[alone:])
        finally:
            pool.shutdown(cancel_futures=True)


def _quieten(format_warning: Callable[..., str]) -> None:
    silence_progress()
    warnings.formatwarning = format_warning
