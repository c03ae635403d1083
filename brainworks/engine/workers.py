"""Runs slices of a batch on a plain thread pool. Kernels release the GIL."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Job = Callable[[Indices], None]

NO_WORLDS: Indices = np.zeros(0, np.int64)
SLICE = 256  # worlds that a thread takes at a time


class Workers:
    """A pool of threads, of which the caller's is one."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._pool: ThreadPoolExecutor | None = None
        self._pid = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return Workers, (self.threads,)

    def run(self, job: Callable[..., None], world_ids: Indices, *args: object) -> None:
        """Call `job(slice, *args)` on slices of some worlds, which are independent."""
        if 0 < len(world_ids) <= (SLICE if self.threads == 1 else 1):  # a small batch feels Python
            job(world_ids, *args)
            return
        size = max(1, min(SLICE, -(-len(world_ids) // self.threads)))
        # Each thread takes the next slice when it is free, so a slow core holds nobody up.
        slices = deque(
            [world_ids[start : start + size] for start in range(0, len(world_ids), size)]
        )
        if self.threads == 1 or not slices:
            _work_through(job, slices, args)
            return
        futures = [self.submit(_work_through, job, slices, args) for _ in range(self.threads - 1)]
        try:
            _work_through(job, slices, args)
        finally:
            begun = [future for future in futures if not future.cancel()]
            for future in begun:
                future.exception()  # waits
        for future in begun:
            future.result()

    def submit(self, function: Callable[..., object], *args: object) -> Future[object]:
        """Give another thread some work. Until that is done, `run` does without it."""
        if self._pool is None or self._pid != os.getpid():  # threads do not survive a fork
            self._pool = ThreadPoolExecutor(self.threads - 1, thread_name_prefix="brainworks")
            self._pid = os.getpid()
        return self._pool.submit(function, *args)

    def close(self) -> None:
        if self._pool is not None and self._pid == os.getpid():
            self._pool.shutdown()
        self._pool = None


def _work_through(
    job: Callable[..., None], slices: deque[Indices], args: tuple[object, ...]
) -> None:
    while slices:
        try:
            worlds = slices.popleft()
        except IndexError:  # another thread took the last
            return
        job(worlds, *args)
