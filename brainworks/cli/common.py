"""Flags, progress bars and tables that the commands share."""

import contextlib
import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from brainworks.core.errors import whole

LOG_SECONDS = 30.0  # between lines of progress, where there is no terminal to draw a bar on
MAX_DEFAULT_THREADS = 8

ArenaName = Annotated[str, typer.Option(help="A built-in arena, or a .toml file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object, and no table.")]
Seed = Annotated[int, typer.Option(help="The seed of all random draws.")]
Threads = Annotated[int | None, typer.Option(help="Threads to use. [default: the cores, up to 8]")]


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return whole("--threads", threads, 1, 256)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_DEFAULT_THREADS)


@contextlib.contextmanager
def progress_bar(title: str) -> Iterator[Callable[..., None]]:
    """Yield a function that takes the share done, and optionally a note."""
    console = Console(stderr=True)
    note_column = TextColumn("{task.fields[note]}", markup=False)
    columns = TextColumn(title), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    logged = time.monotonic()
    with Progress(*columns, note_column, console=console, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=1.0, note="")

        def update(share: float, note: str = "") -> None:
            nonlocal logged
            bar.update(task, completed=share, note=note)
            if not console.is_terminal and time.monotonic() - logged > LOG_SECONDS:
                logged = time.monotonic()
                console.print(f"{title} {share:4.0%} {note}", markup=False, highlight=False)

        yield update
        bar.update(task, completed=1.0)


def print_table(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Names that users chose are printed as text, never as markup."""
    table = Table(title=Text(title))
    for index, header in enumerate(headers):
        table.add_column(header, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    Console().print(table)


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))
