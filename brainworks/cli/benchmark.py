"""`brainworks benchmark`"""

from pathlib import Path
from typing import Annotated

import typer

from brainworks.cli.common import (
    INTERRUPTED,
    AsJson,
    Threads,
    path_option,
    print_json,
    print_table,
    thread_count,
)


def benchmark(
    agents: Annotated[list[str], typer.Argument(help="One or more, as for `match`.")],
    quick: Annotated[bool, typer.Option("--quick", help="Play an eighth of the matches.")] = False,
    pool: Annotated[bool, typer.Option("--pool", help="They are runs of one method.")] = False,
    out: Annotated[
        Path | None, path_option("A folder for the JSON, CSV and report. It can resume.")
    ] = None,
    threads: Threads = None,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Play on a Ray cluster: auto or HOST:PORT."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Rate agents against the bots, by a fixed protocol."""
    from brainworks.agents.benchmark import benchmark as run
    from brainworks.agents.benchmark import folder, tables

    try:
        document = run(
            *agents, quick=quick, pool=pool, out=out, processes=thread_count(threads), ray=ray
        )
    except KeyboardInterrupt:
        hint = "The same command resumes it." if out else "With --out it could have been resumed."
        typer.echo(f"Interrupted. {hint}", err=True)
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        print_json(document)
        return
    for result in document["agents"]:
        print(f"{result['agent']}. {tables.about(result)}")
        print_table(*tables.opponents(result))
        print_table(*tables.play_style(result))
    for table in tables.overview(document):
        print_table(*table)
    if out:
        print(f"The report is {out / folder.REPORT}")
