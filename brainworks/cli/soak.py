"""`brainworks soak`"""

import warnings
from typing import Annotated

import typer

from brainworks.cli.common import AsJson, Seed, Threads, print_json, print_table, thread_count
from brainworks.core.errors import ArenaWarning, check_int
from brainworks.core.system.progress import progress_bar


def soak(
    arenas: Annotated[
        list[str] | None,
        typer.Argument(help="[default: all built in and installed, and 15 generated]"),
    ] = None,
    ticks: Annotated[int, typer.Option(help="Summed over the worlds.")] = 5_000_000,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Play random, extreme and bot actions, and check every tick. A fault exits with 1."""
    from brainworks.arena.library import load_arenas
    from brainworks.diagnostics.soak import run

    settings = (
        check_int("--ticks", ticks, 1, 10**15),
        check_int("--seed", seed, 0),
        thread_count(threads),
    )
    with warnings.catch_warnings(), progress_bar("Soaking") as progress:
        warnings.simplefilter("ignore", ArenaWarning)  # crowding is intended
        report = run.soak(load_arenas(arenas or run.all_arenas()), *settings, progress)
    if as_json:
        print_json(report)
    else:
        if faults := report["faults"]:
            print_table("The first faults", list(faults[0]), [[*one.values()] for one in faults])
        checks, memory = "on" if report["bounds_checked"] else "off", report["memory_mb"]
        totals = "{ticks:,} ticks in {arenas} arenas: {deaths:,} deaths, and {fault_count} faults."
        typer.echo(totals.format(**report))
        typer.echo(f"Bounds checks were {checks}. MB of memory after each round: {memory}")
    raise typer.Exit(1 if report["faults"] else 0)
