"""Reads the benchmark's results as methods, each with its runs."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from brainworks.agents.benchmark.folder import RESULT, read_result
from brainworks.agents.benchmark.protocol import Data
from brainworks.agents.benchmark.ratings import Floats
from brainworks.agents.benchmark.report.wording import rated_groups
from brainworks.agents.benchmark.v2.groups import REAL_MAPS
from brainworks.bots.skill import MAX_SKILL, MIN_SKILL
from brainworks.core.errors import InputError, check_float
from brainworks.core.io.files import as_path, check_path

MAX_METHODS: Final = 16
MAX_RUNS: Final = 64  # of a method


class RatedRun(NamedTuple):
    method: str
    identity: str  # tells one that is given twice
    terms: Data  # what must be the same for runs to be compared
    skills: dict[str, float]  # by group


class Methods(NamedTuple):
    terms: Data
    tasks: list[str]  # the groups that every run has, but for the real maps
    scores: dict[str, Floats]  # by method. (n_runs, n_tasks)


def read_methods(sources: Sequence[object]) -> Methods:
    """Each source is a path, or NAME=PATH."""
    runs: list[RatedRun] = []
    for name, path in map(_name_and_path, sources):
        found = _runs_in(name, path)
        if name is None and (taken := {r.method for r in runs} & {r.method for r in found}):
            raise InputError(f"Two results are both called {min(taken)}. Give each as NAME=PATH.")
        runs += found
    if not runs:
        raise InputError("Give at least one result of the benchmark.")
    for run in runs:
        for key, own in run.terms.items():
            if own != runs[0].terms[key]:
                raise InputError(f"{runs[0].method} and {run.method} differ in their {key}.")
    tasks = [g for g in runs[0].skills if g != REAL_MAPS and all(g in run.skills for run in runs)]
    names = list(dict.fromkeys(run.method for run in runs))
    if len(names) > MAX_METHODS:
        raise InputError(f"That is {len(names)} methods, over the limit of {MAX_METHODS}.")
    if not tasks:
        raise InputError("These results have no group of matches in common.")
    return Methods(runs[0].terms, tasks, {name: _scores(name, runs, tasks) for name in names})


def _name_and_path(source: object) -> tuple[str | None, Path]:
    path = check_path("A result", source)
    name, is_named, rest = str(source).partition("=")
    if isinstance(source, str) and is_named and name and rest and not os.path.lexists(path):
        return name, as_path(rest)
    return None, path


def _runs_in(name: str | None, path: Path) -> list[RatedRun]:
    """With no name, a pool is named after its file, and any other agent is a method of one run."""
    result, whole = read_result(path), Path(os.path.abspath(path))  # noqa: PTH100
    label = whole.parent.name if whole.name == RESULT else whole.name.removesuffix(".json")
    try:
        terms = {key: result["versions"][key] for key in ("protocol", "bots")}
        terms["mode and team size"] = result.get("mode"), result.get("team_size")
        terms["arenas or rules"] = result.get("outside_protocol")
        return [
            RatedRun(
                name or (label if result["pooled"] else str(own["agent"])),
                str(own["sha256"] or own["agent"]),
                terms,
                {group: _skill(own[group]) for group in rated_groups(own)},
            )
            for own in result["agents"]
        ]
    except (LookupError, TypeError, AttributeError, InputError) as error:
        raise InputError(f"{path} is damaged: {error!r}") from None


def _skill(result: Data) -> float:
    return check_float("equivalent_skill", result["equivalent_skill"], MIN_SKILL, MAX_SKILL)


def _scores(name: str, runs: list[RatedRun], tasks: list[str]) -> Floats:
    own = [run for run in runs if run.method == name]
    if len({run.identity for run in own}) < len(own):
        raise InputError(f"A run of {name} is given twice.")
    if len(own) > MAX_RUNS:
        raise InputError(f"{name} has {len(own)} runs, over the limit of {MAX_RUNS}.")
    return np.array([[run.skills[task] for task in tasks] for run in own])
