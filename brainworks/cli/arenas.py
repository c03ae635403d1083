"""`brainworks arenas`"""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from brainworks.cli.common import (
    AsJson,
    Seed,
    Threads,
    path_option,
    print_json,
    print_table,
    thread_count,
)
from brainworks.cli.team_options import Mode
from brainworks.core.errors import InputError, check_choice, check_float, check_int
from brainworks.core.system.progress import progress_bar

FAULTS_FOUND = 1  # the exit status
MAX_MINUTES = 600

Row = dict[str, Any]
Names = Annotated[
    list[str] | None,
    typer.Argument(help="Names, files or random:FIRST..LAST. [default: built-in and installed]"),
]


def arenas(
    names: Names = None,
    check: Annotated[bool, typer.Option("--check", help="Have bots try each out.")] = False,
    minutes: Annotated[float, typer.Option(help="Of game time, for --check's match.")] = 10.0,
    prebuild: Annotated[bool, typer.Option("--prebuild", help="Cache their routes.")] = False,
    export: Annotated[
        Path | None, path_option("Write a built-in or generated arena as TOML.")
    ] = None,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: AsJson = False,
    mode: Mode = "ffa",
) -> None:
    """List arenas, check them, or build their routes ahead of time."""
    from brainworks.arena.library import expand_names
    from brainworks.arena.modes import CAPTURE_THE_FLAG, MODE_NAMES
    from brainworks.core.jit.first_run import precompile
    from brainworks.diagnostics.arenas import catalogue
    from brainworks.engine.precompile import engine_warm_ups

    length, first = (
        check_float("--minutes", minutes, 0.1, MAX_MINUTES),
        check_int("--seed", seed, 0),
    )
    workers, chosen = thread_count(threads), expand_names(names or [])
    if export is not None:
        _export(chosen, export)
    number = MODE_NAMES.index(check_choice("--mode", mode, MODE_NAMES))
    rows = [] if names else catalogue.available()
    rows = catalogue.with_flags(rows) if rows and number == CAPTURE_THE_FLAG else rows
    chosen = chosen or [row["name"] for row in rows]
    if check:
        precompile(engine_warm_ups())
        job = functools.partial(catalogue.check, minutes=length, seed=first, mode=number)
        rows = _each("Checking", job, chosen, workers)
    elif prebuild or names:
        job = functools.partial(catalogue.describe, build=prebuild, mode=number)
        rows = _each("Building" if prebuild else "Loading", job, chosen, workers)
    sound = [row for row in rows if "error" not in row]
    if as_json:
        print_json({"arenas": rows})
    elif sound:
        _print_checks(sound, length) if check else _print_list(sound)
    if len(sound) < len(rows):
        raise InputError("\n".join(row["error"] for row in rows if "error" in row))
    if any(row.get("faults") for row in rows):
        raise typer.Exit(FAULTS_FOUND)


def _print_list(rows: list[Row]) -> None:
    columns = [key for key in ("name", "source", "size", "spawns", "items") if key in rows[0]]
    cells = ([_text(row[key]) for key in columns] for row in rows)
    print_table("Arenas, beside random:SEED", [key.title() for key in columns], cells)


def _each(title: str, job: Callable[[str], Row], names: list[str], workers: int) -> list[Row]:
    from brainworks.core.system.processes import in_parallel

    rows = []
    with progress_bar(title) as progress:
        for row in in_parallel(functools.partial(_or_error, job), names, workers):
            rows.append(row)
            progress(len(rows) / len(names), row["name"])
    return rows


def _or_error(job: Callable[[str], Row], name: str) -> Row:
    """One bad arena must not cost the results of the others."""
    try:
        return job(name)
    except InputError as error:
        return {"name": name, "error": str(error)}


def _export(names: list[str], path: Path) -> None:
    from brainworks.arena import generator
    from brainworks.arena.generator.export import to_toml
    from brainworks.arena.library import BUILTIN, builtin_names
    from brainworks.core.io.files import atomic_write, check_new, writing

    builtin = len(names) == 1 and names[0].lower() in builtin_names()
    if not builtin and (len(names) != 1 or not generator.is_generated(names[0])):
        raise InputError("--export takes one built-in or generated arena, such as box or random:7.")
    if path.suffix.lower() != ".toml":
        raise InputError(f"An arena file's name ends in .toml, and {path} does not.")
    check_new(path)
    if builtin:
        text = (BUILTIN / f"{names[0].lower()}.toml").read_text(encoding="utf-8")
    else:
        text = to_toml(generator.generate(generator.parse_name(names[0])))
    with writing(path), atomic_write(path) as file:
        file.write(text.encode())


def _text(value: object) -> str:
    return " x ".join(map(str, value)) if isinstance(value, list) else str(value)


def _print_checks(rows: list[Row], minutes: float) -> None:
    flags = "capture_seconds" in rows[0]
    headers = ["Arena", "Least\nfrags", "Stuck", "Map\ndeaths", "Items\nfetched"]
    headers += ["Red\ncaptures", "Blue\ncaptures"] * flags + ["Verdict"]
    cells = [
        [
            row["name"],
            row["least_frags"],
            f"{row['stuck_share']:.1%}",
            f"{row['map_death_share']:.0%}",
            f"{row['fetched']}/{row['items']}",
            *(f"in {own} s" if own else "never" for own in row.get("capture_seconds", ())),
            ", ".join(row["faults"]) or "fine",
        ]
        for row in rows
    ]
    print_table(
        f"Four skill 4 bots for {minutes:g} minutes, and one sent for items", headers, cells
    )
    for row in rows:
        for finding in row["findings"]:
            where = f"{row['source']}:{finding['line']}" if finding["line"] else row["name"]
            print(f"{where}: {finding['what']} at {finding['at']}: {finding['fault']}")
    print(f"{sum(not row['faults'] for row in rows)} of {len(rows)} are fine.")
