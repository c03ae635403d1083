"""A comparison as tables: of plain text, and in Markdown and LaTeX."""

import re
from typing import Final

import numpy as np

from brainworks.agents.benchmark.protocol import Data
from brainworks.agents.benchmark.report.tables import TextTable
from brainworks.agents.benchmark.report.wording import GROUP_NAMES, capital, with_interval
from brainworks.core.io.names import sanitize

AGGREGATE_NAMES: Final = {"iqm": "IQM", "mean": "Mean", "median": "Median"}
LATEX_ESCAPES: Final = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[*"}  # after a row's end, these would be its options
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def estimate_text(row: Data, key: str) -> str:
    interval = f"{key}_interval"
    return with_interval(row, key, interval, ".2f") if row[interval] else f"{row[key]:.2f}"


def tables_of(document: Data) -> list[TextTable]:
    methods, remark = (
        document["methods"],
        ", outside the protocol" * bool(document["outside_protocol"]),
    )
    overall = TextTable(
        f"Equivalent skill over all tasks, with 95% stratified bootstrap intervals{remark}",
        ["Method", "Runs", *AGGREGATE_NAMES.values()],
        [
            [own["method"], str(own["runs"]), *(estimate_text(own, key) for key in AGGREGATE_NAMES)]
            for own in methods
        ],
    )
    by_task = TextTable(
        "Mean equivalent skill in each task",
        ["Method", *(capital(GROUP_NAMES[task]) for task in document["tasks"])],
        [[own["method"], *(f"{x:.2f}" for x in np.mean(own["scores"], axis=0))] for own in methods],
    )
    pairs = TextTable(
        "The probability that a run of one method beats a run of another",
        ["Method", "Over", "Probability"],
        [
            [r["method"], r["over"], estimate_text(r, "probability")]
            for r in document["improvements"]
        ],
    )
    return [table for table in (overall, by_task, pairs) if table.rows]


def markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", sanitize(text))


def markdown_rows(rows: list[list[str]]) -> str:
    """The first row is the header. The cells are Markdown already."""
    lines = ["| " + " | ".join(cells) + " |" for cells in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:], ""])


def markdown(table: TextTable) -> str:
    rows = [list(map(markdown_text, cells)) for cells in (table.headers, *table.rows)]
    return f"{table.title}:\n\n{markdown_rows(rows)}"


def latex(table: TextTable) -> str:
    """It needs the booktabs package."""
    head, *rows = (
        " & ".join(sanitize(cell).translate(LATEX_ESCAPES) for cell in cells) + r" \\"
        for cells in (table.headers, *table.rows)
    )
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{table.title.translate(LATEX_ESCAPES)}.}}",
        rf"\begin{{tabular}}{{l{'r' * (len(table.headers) - 1)}}}",
        *(r"\toprule", head, r"\midrule", *rows, r"\bottomrule"),
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join([*lines, ""])
