"""A comparison's plots, as vector graphics."""

import io
import itertools
import warnings
from collections.abc import Sequence
from typing import Final

from brainworks.agents.benchmark.protocol import Data
from brainworks.analysis.comparison.tables import AGGREGATE_NAMES
from brainworks.core.errors import needs_extra
from brainworks.core.io.names import sanitize

with needs_extra("train"):
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Names stay text, fonts are those that publishers take, and the same result gives the same bytes.
SETTINGS: Final = {"text.parse_math": False, "pdf.fonttype": 42, "svg.hashsalt": "brainworks"}
UNDATED: Final = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
DASHES: Final = ("-", "--", "-.", ":")
LONGEST_NAME: Final = 32  # characters


def plot_files(document: Data) -> dict[str, bytes]:
    plots = {"aggregates": _aggregates, "profiles": _profiles}
    plots |= {"improvements": _improvements} if document["improvements"] else {}
    files = {}
    with matplotlib.rc_context(SETTINGS), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        for (name, plot), (kind, metadata) in itertools.product(plots.items(), UNDATED.items()):
            plot(document).savefig(file := io.BytesIO(), format=kind, metadata=metadata)
            files[f"{name}.{kind}"] = file.getvalue()
    return files


def _label(name: str) -> str:
    short = name if len(name) <= LONGEST_NAME else f"...{name[3 - LONGEST_NAME :]}"
    return sanitize(short)


def _intervals(axes: Axes, rows: Sequence[Data], key: str, labels: Sequence[str]) -> None:
    for level, row in enumerate(rows):
        if interval := row[f"{key}_interval"]:
            axes.hlines(level, *interval, color=f"C{level}", linewidth=10, alpha=0.6)
        axes.plot(row[key], level, "k|", markersize=12)
    axes.set_yticks(range(len(rows)), labels)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.grid(axis="x", alpha=0.3)


def _aggregates(document: Data) -> Figure:
    methods = document["methods"]
    figure = Figure((9, 1.2 + 0.3 * len(methods)), layout="constrained")
    panels = figure.subplots(1, len(AGGREGATE_NAMES), sharex=True, sharey=True)
    for axes, (key, title) in zip(panels, AGGREGATE_NAMES.items(), strict=True):
        _intervals(axes, methods, key, [_label(own["method"]) for own in methods])
        axes.set(title=title, xlabel="Equivalent skill")
    return figure


def _profiles(document: Data) -> Figure:
    figure, thresholds = Figure((7.5, 3.8), layout="constrained"), document["thresholds"]
    axes, lines = figure.subplots(), []
    for number, (own, dashes) in enumerate(zip(document["methods"], itertools.cycle(DASHES))):
        lines += axes.plot(thresholds, own["profile"], dashes, color=f"C{number}")
        if band := own["profile_interval"]:
            axes.fill_between(thresholds, *band, color=f"C{number}", alpha=0.2, linewidth=0)
    axes.set(xlabel="Equivalent skill", ylabel="Share of runs and tasks above it")
    names = [_label(own["method"]) for own in document["methods"]]
    figure.legend(lines, names, loc="outside right upper")
    return figure


def _improvements(document: Data) -> Figure:
    pairs = document["improvements"]
    figure = Figure((7.5, 1.0 + 0.3 * len(pairs)), layout="constrained")
    axes = figure.subplots()
    names = [f"{_label(pair['method'])} over {_label(pair['over'])}" for pair in pairs]
    _intervals(axes, pairs, "probability", names)
    axes.axvline(0.5, color="grey", linewidth=1)
    axes.set(xlim=(-0.02, 1.02), xlabel="Probability of improvement")
    return figure
