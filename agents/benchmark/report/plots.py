"""The report's pictures, as SVG."""

from html import escape
from typing import Final

import numpy as np
from numpy.typing import NDArray

from brainworks.agents.benchmark.protocol import HELD_OUT, SEEN, Data
from brainworks.agents.benchmark.report.wording import GROUP_NAMES
from brainworks.agents.benchmark.shards import HEAT_CELLS
from brainworks.agents.benchmark.v2.groups import CUSTOM
from brainworks.bots.profile import parse_bot

# Each group's colour and dashes.
LINES: Final = {SEEN: ("#1f6fb4", "0"), HELD_OUT: ("#b4530a", "6 3"), CUSTOM: ("#1f6fb4", "0")}
WIDTH, HEIGHT, MARGIN = 520, 300, 44  # px of a plot
HOT_QUANTILE: Final = 0.97  # of the visited cells, from which one is drawn at full strength


def by_skill(result: Data, key: str, title: str, top: float) -> str:
    """Plot one figure of the opponents against their skill, which runs up to `top`."""
    series = {
        group: np.array(
            [
                [parse_bot(row["opponent"]).skill, row[key], *row[f"{key}_interval"]]
                for row in result[group]["opponents"]
            ]
        )
        for group in filter(result.get, LINES)
    }
    reach = 10 * np.ceil(max(np.abs(rows[:, 1]).max() for rows in series.values()) / 10 + 1e-9)
    low, high = (0.0, 1.0) if key == "win_share" else (-reach, reach)

    def x(skill: float) -> float:
        return float(np.interp(skill, (-0.3, top + 0.3), (MARGIN, WIDTH)))

    def y(value: float) -> float:
        return float(np.interp(value, (low, high), (HEIGHT - MARGIN, MARGIN / 2)))

    marks = [f'<text x="{MARGIN}" y="12" font-weight="600">{title}</text>']
    marks += [_label(x(skill), HEIGHT - 26, "middle", skill) for skill in range(int(top) + 1)]
    marks += [_label(x(top / 2), HEIGHT - 8, "middle", "The bot's skill")]
    for step, value in enumerate(np.linspace(low, high, 5)):
        shade = "#8c959f" if step == 2 else "#e6eaef"
        marks += [f'<path d="M{MARGIN} {y(value):.1f}H{WIDTH}" stroke="{shade}"/>']
        marks += [_label(MARGIN - 6, y(value) + 4, "end", f"{value:g}")]
    for order, (group, rows) in enumerate(series.items()):
        (colour, dashes), shift = LINES[group], 0.06 * order - 0.03
        pen = f'stroke="{colour}" stroke-width="2" fill="none"'
        line = " ".join(f"{x(row[0] + shift):.1f},{y(row[1]):.1f}" for row in rows)
        bars = "".join(f"M{x(row[0] + shift):.1f} {y(row[2]):.1f}V{y(row[3]):.1f}" for row in rows)
        sample, level = f"M{WIDTH - 26} {36 + 16 * order}h24", 40 + 16 * order
        marks += [f'<path d="M{line} {sample}" {pen} stroke-dasharray="{dashes}"/>']
        marks += [f'<path d="{bars}" {pen}/>', _label(WIDTH - 32, level, "end", GROUP_NAMES[group])]
    frame = f'width="{WIDTH}" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{title}"'
    return f"<svg {frame}>{''.join(marks)}</svg>"


def _label(x: float, y: float, anchor: str, text: object) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{text}</text>'


def heat_pair(arena: str, cells: NDArray[np.int64]) -> str:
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
