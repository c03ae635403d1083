"""Flags, progress bars and tables that the commands share."""

import json
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from brainworks.core.errors import whole
from brainworks.core.first_run import usable_cores

MAX_DEFAULT_THREADS = 8
INTERRUPTED = 130  # the exit status after Ctrl-C

ArenaName = Annotated[str, typer.Option(help="A name, random:SEED, or a .toml, .bsp or .pk3 file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object, and no table.")]
Seed = Annotated[int, typer.Option(help="The seed of all random draws.")]
Threads = Annotated[int | None, typer.Option(help="Threads to use. [default: the cores, up to 8]")]


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return whole("--threads", threads, 1, 256)
    return min(usable_cores(), MAX_DEFAULT_THREADS)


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


def plain_warning(message: object, *_source: object) -> str:
    return f"brainworks: warning: {message}\n"
