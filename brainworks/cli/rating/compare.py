"""`brainworks compare`"""

from pathlib import Path
from typing import Annotated

import typer

from brainworks.cli.common import AsJson, path_option, print_json, print_table


def compare(
    results: Annotated[
        list[str], typer.Argument(help="Benchmark folders or result files, each as [NAME=]PATH.")
    ],
    out: Annotated[Path | None, path_option("A new folder for the tables and plots.")] = None,
    as_json: AsJson = False,
) -> None:
    """Compare methods over their training seeds, from the benchmark's results."""
    from brainworks.analysis.comparison import compare as run
    from brainworks.analysis.comparison import tables

    document = run(*results, out=out)
    if as_json:
        print_json(document)
        return
    for table in tables.tables_of(document):
        print_table(*table)
    if out:
        print(f"The tables and plots are in {out}")
