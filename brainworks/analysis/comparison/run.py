"""Compares methods, from the benchmark's results to the statistics and their files."""

import itertools
import json
import os
from pathlib import Path
from typing import Final

import numpy as np

from brainworks.agents.benchmark.protocol import FORMAT, Data
from brainworks.agents.benchmark.ratings import Floats
from brainworks.analysis.comparison import statistics, tables
from brainworks.analysis.comparison.methods import read_methods
from brainworks.bots.skill import MAX_SKILL, MIN_SKILL
from brainworks.core.errors import InputError
from brainworks.core.io.files import atomic_write, check_path, is_empty, writing

THRESHOLDS: Final = np.linspace(MIN_SKILL, MAX_SKILL, 201).round(2)  # of a performance profile
AGGREGATES: Final = {
    "iqm": statistics.interquartile_mean,
    "mean": statistics.mean,
    "median": statistics.median,
}


def compare(*results: str | os.PathLike[str], out: str | os.PathLike[str] | None = None) -> Data:
    """Compare methods over their training seeds, with the statistics that rliable reports.

    A score is an equivalent skill, and a task is one of the benchmark's groups of matches.

    Args:
        *results: Benchmark folders or result files. A pooled one is a method, and so is each
            agent of any other. "NAME=PATH" names a method, and several of one name are joined.
        out: A new folder, for the tables in Markdown and LaTeX and the plots in SVG and PDF.

    Returns:
        What `brainworks compare --json` prints: the `tasks`; the `methods`, each with its `scores`,
        `iqm`, `mean`, `median` and performance `profile`; and each pair's probability of
        improvement, in `improvements`. Intervals are at 95%, and None where there is one run.

    Raises:
        InputError: If the results cannot be read or compared, or `out` is not empty.

    Example:
        >>> from brainworks.agents.benchmark import benchmark
        >>> rated = benchmark("bot:1", "bot:2", pool=True, quick=True, arena="box", out="weak")
        >>> [(method["method"], method["runs"]) for method in compare("weak")["methods"]]
        [('weak', 2)]
    """
    folder = None if out is None else check_path("out", out)
    terms, tasks, scores = read_methods(results)
    document = {
        "format": FORMAT,
        "versions": {key: terms[key] for key in ("protocol", "bots")},
        "outside_protocol": terms["arenas or rules"],
        "tasks": tasks,
        "thresholds": THRESHOLDS.tolist(),
        "methods": [{"method": name} | method_statistics(own) for name, own in scores.items()],
        "improvements": [
            {"method": first, "over": second} | _improvement(scores[first], scores[second])
            for first, second in itertools.combinations(scores, 2)
        ],
    }
    if folder:
        _write_files(folder, document)
    return document


def method_statistics(scores: Floats) -> Data:
    measures = AGGREGATES | {"profile": lambda own: statistics.performance_profile(own, THRESHOLDS)}
    found: Data = {"runs": len(scores), "scores": scores.tolist()}
    for name, measure in measures.items():
        interval = statistics.bootstrap_interval(measure, scores) if len(scores) > 1 else None
        found[name] = measure(scores).tolist()
        found[f"{name}_interval"] = None if interval is None else interval.tolist()
    return found


def _improvement(first: Floats, second: Floats) -> Data:
    measure, varies = statistics.probability_of_improvement, min(len(first), len(second)) > 1
    interval = statistics.bootstrap_interval(measure, first, second).tolist() if varies else None
    return {"probability": float(measure(first, second)), "probability_interval": interval}


def _write_files(folder: Path, document: Data) -> None:
    from brainworks.analysis.comparison import plots  # imports Matplotlib

    shown = tables.tables_of(document)
    contents = plots.plot_files(document) | {
        "comparison.json": json.dumps(document, indent=2).encode(),
        "tables.md": "\n".join(map(tables.markdown, shown)).encode(),
        "tables.tex": "\n".join(map(tables.latex, shown)).encode(),
    }
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        if not is_empty(folder):
            raise InputError(f"{folder} is not empty, and is never overwritten. Choose another.")
        for name, own in contents.items():
            with atomic_write(folder / name) as file:
                file.write(own)
