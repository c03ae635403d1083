"""Runs slices of a batch on a plain thread pool. Kernels release the GIL."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Job = Callable[[Indices], None]

SLICE = 64  # worlds; so few stay in the processor's cache from one stage to the next


class Workers:
    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._pool: ThreadPoolExecutor | None = None
        self._pid = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return Workers, (self.threads,)

    def run(self, job: Job, chosen: Indices) -> None:
        """Call `job` on slices of the chosen worlds, which are independent of one another."""
        if self.threads == 1 or not len(chosen):
            _in_slices(job, chosen)
            return
        if self._pool is None or self._pid != os.getpid():  # threads do not survive a fork
            self._pool = ThreadPoolExecutor(self.threads - 1, thread_name_prefix="brainworks")
            self._pid = os.getpid()
        own, *others = np.array_split(chosen, min(self.threads, len(chosen)))
        futures = [self._pool.submit(_in_slices, job, share) for share in others]
        try:
            _in_slices(job, own)
        finally:
            wait(futures)
        for future in futures:
            future.result()

    def close(self) -> None:
        if self._pool is not None and self._pid == os.getpid():
            self._pool.shutdown()
        self._pool = None


def _in_slices(job: Job, chosen: Indices) -> None:
    for start in range(0, len(chosen), SLICE):
        job(chosen[start : start + SLICE])
