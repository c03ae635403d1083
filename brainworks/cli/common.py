"""Flags, progress bars and tables that the commands share."""

import json
import os
import shlex
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from brainworks.core.errors import check_int
from brainworks.core.io.files import as_path
from brainworks.core.io.names import sanitize
from brainworks.core.system.processes import MAX_THREADS, usable_cores
from brainworks.core.system.stdout import result_only, result_stream

FORMAT = 1  # of the JSON
MAX_DEFAULT_THREADS = 8
INTERRUPTED = 130  # the exit status after Ctrl-C or SIGTERM


def _keep_output_for_json(context: typer.Context, wanted: bool) -> bool:
    if wanted:
        context.with_resource(result_only())
    return wanted


RulesText = Annotated[
    str | None,
    typer.Option(help="instagib, rockets, arena, a .toml file, or JSON. [default: standard]"),
]
SpawnWeapon = Annotated[
    str | None, typer.Option(help="What all spawn with, in place of a machinegun.")
]
AsJson = Annotated[
    bool,
    typer.Option(
        "--json", callback=_keep_output_for_json, help="Print one JSON object, and no table."
    ),
]
Seed = Annotated[int, typer.Option(help="The seed of all random draws.")]
Threads = Annotated[int | None, typer.Option(help="How many cores to use. [default: all, up to 8]")]


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return check_int("--threads", threads, 1, MAX_THREADS)
    return min(usable_cores(), MAX_DEFAULT_THREADS)


def print_table(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Names that users chose are printed as text, never as markup or a terminal's codes."""
    table = Table(title=_text(title))
    for index, header in enumerate(headers):
        table.add_column(header, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(_text, row))
    Console().print(table)


def _text(value: object) -> Text:
    return Text("\n".join(map(sanitize, str(value).split("\n"))))


def print_json(document: dict[str, Any]) -> None:
    print(json.dumps({"format": FORMAT} | document, indent=2), file=result_stream())


def plain_warning(message: object, *_source: object) -> str:
    return f"brainworks: warning: {message}\n"


def path_option(help_text: str) -> Any:
    """A leading ~ is expanded, as not every shell does that."""
    return typer.Option(help=help_text, parser=lambda name: as_path(str(name)), metavar="PATH")


def quoted(path: Path) -> str:
    """For a command that the user may paste."""
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))
