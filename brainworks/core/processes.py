"""Independent jobs, in a process for each core."""

import multiprocessing
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from brainworks.core.progress import silence_progress

T = TypeVar("T")


def in_parallel(job: Callable[[str], T], names: Sequence[str], processes: int) -> Iterator[T]:
    """Yield each result in order. The first job runs here, so that only it has to compile."""
    alone = len(names) if processes == 1 or len(names) < 4 else 1
    yield from map(job, names[:alone])
    if alone < len(names):
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(processes, context, _quieten, (warnings.formatwarning,))
        try:
            yield from pool.map(job, names[alone:])
        finally:
            pool.shutdown(cancel_futures=True)


def _quieten(format_warning: Callable[..., str]) -> None:
    silence_progress()
    warnings.formatwarning = format_warning
