"""The benchmark's result as one HTML page, which loads nothing and runs nothing."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Final

import numpy as np
from numpy.typing import NDArray

from brainworks.agents.benchmark import tables
from brainworks.agents.benchmark.protocol import HELD_OUT, SEEN, SKILLS
from brainworks.agents.benchmark.shards import HEAT_CELLS, Data
from brainworks.agents.benchmark.tables import GROUP_NAMES, TextTable

COLOURS: Final = {SEEN: "#1f6fb4", HELD_OUT: "#d2691e"}
WIDTH, HEIGHT, MARGIN = 520, 300, 44  # px of a plot
HOT_QUANTILE: Final = 0.97  # of the visited cells, from which one is drawn at full strength
STYLE: Final = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2128; max-width: 1100px; margin: 2em auto;
       padding: 0 1em; overflow-wrap: anywhere }
h2 { border-top: 1px solid #d0d7de; padding-top: 1em; margin-top: 1.5em }
table { border-collapse: collapse; margin: 1em 0; font-variant-numeric: tabular-nums }
caption { text-align: left; font-weight: 600; padding: .3em 0 }
th, td { padding: .25em .8em; text-align: right; border-bottom: 1px solid #e6eaef }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
figure { display: inline-block; margin: 0 1em 1em 0 } figcaption { font-size: 13px; color: #57606a }
svg { max-width: 100% } svg text { font-size: 12px; fill: #57606a }
"""

Heat = dict[str, NDArray[np.int64]]


def report_html(document: Data, heats: Sequence[Heat]) -> str:
    versions = ", ".join(f"{name} {version}" for name, version in document["versions"].items())
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>BrainWorks Arena benchmark</title><style>{STYLE}</style>",
        f"<h1>BrainWorks Arena benchmark{' (quick)' * document['quick']}</h1>",
        f"<p>Versions: {escape(versions)}. Brackets hold 95% intervals.</p>",
        *map(_table, tables.overview(document)),
    ]
    for result, heat in zip(document["agents"], heats, strict=True):
        parts += [f"<h2>{escape(result['agent'])}</h2><p>{escape(tables.about(result))}</p>"]
        parts += [
            _plot(result, "margin", "Score margin a match"),
            _plot(result, "win_share", "Share of wins"),
        ]
        parts += map(_table, [tables.opponents(result), tables.play_style(result)])
        parts += ["<h3>Where it spends its time, beside the bots that it met</h3>"]
        parts += [_heat_pair(arena, cells) for arena, cells in heat.items()]
    return "\n".join([*parts, "</html>\n"])


def _table(table: TextTable) -> str:
    def row(cells: Iterable[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row(cells, "td") for cells in table.rows)
    return (
        f"<table><caption>{escape(table.title)}</caption>{row(table.headers, 'th')}{body}</table>"
    )


def _plot(result: Data, key: str, title: str) -> str:
    series = {
        g: np.array([[r[key], *r[f"{key}_interval"]] for r in result[g]["opponents"]])
        for g in COLOURS
    }
    reach = 10 * np.ceil(max(np.abs(rows).max() for rows in series.values()) / 10 + 1e-9)
    low, high = (0.0, 1.0) if key == "win_share" else (-reach, reach)

    def x(skill: float) -> float:
        return float(np.interp(skill, (0.7, 5.3), (MARGIN, WIDTH)))

    def y(value: float) -> float:
        return float(np.interp(value, (low, high), (HEIGHT - MARGIN, MARGIN / 2)))

    marks = [
        f'<text x="{x(s):.0f}" y="{HEIGHT - 24}" text-anchor="middle">bot:{s}</text>'
        for s in SKILLS
    ]
    for step, value in enumerate(np.linspace(low, high, 5)):
        shade = "#8c959f" if step == 2 else "#e6eaef"
        marks += [f'<path d="M{MARGIN} {y(value):.1f}H{WIDTH}" stroke="{shade}"/>']
        marks += [
            f'<text x="{MARGIN - 6}" y="{y(value) + 4:.0f}" text-anchor="end">{value:g}</text>'
        ]
    for order, (group, rows) in enumerate(series.items()):
        places, colour = [x(skill + 0.06 * order - 0.03) for skill in SKILLS], COLOURS[group]
        line = " ".join(f"{at:.1f},{y(row[0]):.1f}" for at, row in zip(places, rows, strict=True))
        bars = "".join(
            f"M{at:.1f} {y(row[1]):.1f}V{y(row[2]):.1f}"
            for at, row in zip(places, rows, strict=True)
        )
        marks += [f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>']
        marks += [f'<path d="{bars}" stroke="{colour}" stroke-width="2"/>']
        label = f'x="{WIDTH - 4}" y="{40 + 16 * order}" text-anchor="end" style="fill:{colour}"'
        marks += [f"<text {label}>{GROUP_NAMES[group]}</text>"]
    heading = f'<text x="{MARGIN}" y="12" font-weight="600">{title}</text>'
    frame = f'width="{WIDTH}" viewBox="0 0 {WIDTH} {HEIGHT}" role="img"'
    return f"<svg {frame}>{heading}{''.join(marks)}</svg>"


def _heat_pair(arena: str, cells: NDArray[np.int64]) -> str:
    maps = "".join(
        _heat_map(side, colour) for side, colour in zip(cells, ("#b3261e", "#24292f"), strict=True)
    )
    return f"<figure>{maps}<figcaption>{escape(arena)}: agent, bots</figcaption></figure>"


def _heat_map(cells: NDArray[np.int64], colour: str) -> str:
    hot = np.quantile(cells[cells > 0], HOT_QUANTILE) if cells.any() else 1
    squares = "".join(
        f'<path d="M{column} {row}h1v1h-1z" opacity="{strength:.2f}"/>'
        for (row, column), strength in np.ndenumerate(np.minimum(cells[::-1] / hot, 1.0) ** 0.6)
        if strength
    )
    frame = f'width="126" viewBox="0 0 {HEAT_CELLS} {HEAT_CELLS}" shape-rendering="crispEdges"'
    return (
        f'<svg {frame} fill="{colour}" style="background:#f6f8fa;margin-right:2px">{squares}</svg>'
    )
