"""`brainworks benchmark`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from brainworks.cli.common import (
    INTERRUPTED,
    AsJson,
    RulesText,
    Threads,
    path_option,
    print_json,
    print_table,
    thread_count,
)
from brainworks.cli.team_options import Mode, TeamSize
from brainworks.core.io.names import sanitize

BOTS_SHOWN = 3  # more would not fit a terminal


def benchmark(
    agents: Annotated[list[str], typer.Argument(help="One or more, as for `match`.")],
    quick: Annotated[bool, typer.Option("--quick", help="Rate roughly, within a minute.")] = False,
    headline: Annotated[
        bool, typer.Option("--headline", help="Rate only on the seen and held-out arenas.")
    ] = False,
    protocol: Annotated[int | None, typer.Option(help="1 or 2. [default: 2]")] = None,
    arena: Annotated[
        list[str] | None, typer.Option(help="Rate here instead, outside the protocol; repeat it.")
    ] = None,
    rules: RulesText = None,
    pool: Annotated[bool, typer.Option("--pool", help="They are runs of one method.")] = False,
    out: Annotated[
        Path | None, path_option("A folder for the JSON, CSV and report. It can resume.")
    ] = None,
    threads: Threads = None,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Play on a Ray cluster: auto or HOST:PORT."),
    ] = None,
    mode: Mode = "ffa",
    team_size: TeamSize = None,
    as_json: AsJson = False,
) -> None:
    """Rate agents against the bots, by a fixed protocol."""
    from brainworks.agents.benchmark import benchmark as run
    from brainworks.agents.benchmark import folder

    try:
        document = run(
            *agents,
            quick=quick,
            pool=pool,
            out=out,
            processes=thread_count(threads),
            ray=ray,
            protocol=protocol,
            headline=headline,
            arena=arena or None,
            rules=rules,
            mode=mode,
            team_size=team_size,
        )
    except KeyboardInterrupt:
        hint = "The same command resumes it." if out else "With --out it could have been resumed."
        typer.echo(f"Interrupted. {hint}", err=True)
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        print_json(document)
        return
    _print_result(document)
    if out:
        print(f"The report is {out / folder.REPORT}")


def _print_result(document: dict[str, Any]) -> None:
    """An adaptive protocol meets too many opponents to list here."""
    from brainworks.agents.benchmark.report import tables, wording

    fixed = document["versions"]["protocol"] == 1
    for result in document["agents"]:
        print(sanitize(f"{result['agent']}. {wording.about(result)}"))
        met = [tables.opponents(result)] if fixed else []
        style = tables.play_style(result, None if fixed else BOTS_SHOWN)
        for table in (*met, *style, *tables.scenes(result)):
            print_table(*table)
        if found := wording.weaknesses(result):
            print("Where it is weak:", *map(wording.capital, found), sep="\n  ")
    overview = tables.ratings(document) if fixed else [tables.profiles(document)]
    for table in (*overview, *tables.rivalries(document)):
        print_table(*table)
    for note in wording.notes(document):
        print(note)
