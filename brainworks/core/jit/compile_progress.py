"""The first run's display: a bar with the time left, or two lines where there is no terminal."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Final, Generic, TypeVar

from brainworks.core.system.progress import has_terminal, progress_bar

T = TypeVar("T")

TITLE: Final = "Compiling, on the first run only"
REFRESH_SECONDS: Final = 0.25
TRUST_SECONDS: Final = 5.0  # of compiling, which count for as much as the first guess does


class TimeLeft(Generic[T]):
    """Estimates the time left, by how the compiles so far have kept to their schedule."""

    def __init__(self, due: Mapping[T, float]) -> None:
        """`due` holds the second at which each job would end on a typical machine."""
        self._waiting, self._end = dict(due), max(due.values())
        self._slowness = 1.0

    def at(self, elapsed: float, is_done: Callable[[T], bool]) -> float:
        """Return the seconds that are left, when so many have passed."""

        def slowness(due: float) -> float:
            return (elapsed + TRUST_SECONDS) / (due + TRUST_SECONDS)

        if done := [job for job in self._waiting if is_done(job)]:
            self._slowness = slowness(max(self._waiting.pop(job) for job in done))
        overdue = slowness(min(self._waiting.values(), default=self._end))
        return max(self._end * max(self._slowness, overdue) - elapsed, 1.0)


@contextlib.contextmanager
def show_compile_progress(due: Mapping[T, float], is_done: Callable[[T], bool]) -> Iterator[None]:
    """Show the compile that runs inside this block."""
    if has_terminal():
        with _bar(TimeLeft(due), is_done):
            yield
        return
    began, seconds = time.monotonic(), max(due.values())
    _say(f"compiling, on the first run only. This takes about {seconds:.0f} s.")
    yield
    _say(f"compiled in {time.monotonic() - began:.0f} s.")


@contextlib.contextmanager
def _bar(time_left: TimeLeft[T], is_done: Callable[[T], bool]) -> Iterator[None]:
    """A thread moves the bar, since this one is inside the compiler."""
    began, finished = time.monotonic(), threading.Event()

    def follow(progress: Callable[[float], object]) -> None:
        share, before = 0.0, 0.0
        while not finished.wait(REFRESH_SECONDS):
            elapsed = time.monotonic() - began
            passed, before = elapsed - before, elapsed
            share += (1.0 - share) * passed / (passed + time_left.at(elapsed, is_done))
            progress(share)

    with progress_bar(TITLE) as progress:
        thread = threading.Thread(target=follow, args=(progress,), daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()


def _say(text: str) -> None:
    print(f"brainworks: {text}", file=sys.stderr, flush=True)
