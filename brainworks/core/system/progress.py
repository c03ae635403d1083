"""Progress bars, on standard error."""

from __future__ import annotations

import contextlib
import functools
import threading
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Rich is slow to import, and quick work shows nothing
    from rich import progress as bars
    from rich.console import Console

PATIENCE = 1.5  # s before a bar appears, for work that is mostly quick
LOG_SECONDS = 30.0  # between lines of progress, where there is no terminal to draw a bar on

Progress = Callable[[float], object]  # is told the share of the work that is done

_shown: list[bars.Progress] = []  # a bar within a bar joins the display of the outer one
_silenced = threading.Event()


def silence_progress() -> None:
    """For a worker process, whose parent shows the progress."""
    _silenced.set()


@contextlib.contextmanager
def progress_hidden() -> Iterator[None]:
    """Show nothing of the bars that begin meanwhile."""
    was_silenced = _silenced.is_set()
    _silenced.set()
    try:
        yield
    finally:
        if not was_silenced:
            _silenced.clear()


def has_terminal() -> bool:
    return _console().is_terminal


def part_of(progress: Progress, index: int, count: int) -> Progress:
    """Report on one of several equal parts of the work."""
    return lambda share: progress((index + share) / count)


@contextlib.contextmanager
def progress_bar(title: str, patience: float = 0.0) -> Iterator[Callable[..., None]]:
    """Yield a function that takes the share done, and optionally a note.

    Work that ends within `patience` seconds shows nothing.
    """
    if _silenced.is_set():
        yield lambda share, note="": None
        return
    made, began = functools.cache(_console), time.monotonic()
    log_at = began + (patience or LOG_SECONDS)
    with contextlib.ExitStack() as stack:
        task: tuple[bars.Progress, bars.TaskID] | None = None

        def update(share: float, note: str = "") -> None:
            nonlocal log_at, task
            now = time.monotonic()
            if now - began < patience:
                return
            if not (console := made()).is_terminal:
                if now > log_at:
                    log_at = now + LOG_SECONDS
                    console.print(f"{title} {share:4.0%} {note}", markup=False, highlight=False)
            else:
                task = task or stack.enter_context(_row(console, title))
                task[0].update(task[1], completed=share, note=note)

        update(0.0)
        yield update
        if task:
            task[0].update(task[1], completed=1.0)


def _console() -> Console:
    from rich.console import Console

    return Console(stderr=True)


@contextlib.contextmanager
def _row(console: Console, title: str) -> Iterator[tuple[bars.Progress, bars.TaskID]]:
    from rich import progress as bars

    if _shown:
        outer = _shown[-1]
        task = outer.add_task(title, total=1.0, note="")
        try:
            yield outer, task
        finally:
            outer.remove_task(task)
        return
    texts = [
        bars.TextColumn(text, markup=False)
        for text in ("{task.description}", "{task.fields[note]}")
    ]
    meters = bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeRemainingColumn()
    with bars.Progress(texts[0], *meters, texts[1], console=console) as display:
        console.show_cursor()  # Ctrl-C in mid-compile leaves no chance to bring it back
        _shown.append(display)
        try:
            yield display, display.add_task(title, total=1.0, note="")
        finally:
            _shown.remove(display)
