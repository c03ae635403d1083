"""Checks every entry in entries.toml, and writes the leaderboard. `make leaderboard` runs it."""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import Field

from brainworks import InputError
from brainworks.agents.benchmark import tracks
from brainworks.agents.benchmark.folder import read_result
from brainworks.agents.benchmark.protocol import ARENAS, LATEST
from brainworks.agents.benchmark.report import wording
from brainworks.agents.benchmark.summary import pooled
from brainworks.agents.benchmark.v2 import ladder
from brainworks.analysis.comparison.run import method_statistics
from brainworks.analysis.comparison.tables import estimate_text, markdown_rows, markdown_text
from brainworks.bots.skill import BOT_VERSION
from brainworks.core.io.files import atomic_write
from brainworks.core.io.toml_files import Schema, read_toml

FOLDER = Path(__file__).parent
PAGE, README = FOLDER.parent / "docs" / "leaderboard.md", FOLDER.parent / "README.md"
BEGIN, END = "<!-- leaderboard -->\n", "<!-- end -->\n"  # of what is written, in both
LEAST_RUNS = 3  # on a track with a budget
PRETRAINED, CONTROL = "pretrained", "control"


class Entry(Schema):
    name: str
    result: str = Field(pattern=r"^[\w.-]+\.json$")  # in results/
    command: str  # that makes one run
    kind: str = Field(default="method", pattern=f"^(method|{PRETRAINED}|{CONTROL})$")
    ticks: int | None = Field(default=None, ge=1)  # these two, where the result does not know them
    teacher: bool | None = None


class Entries(Schema):
    entry: list[Entry]


class Row(NamedTuple):
    entry: Entry
    result: dict
    track: tuple[str, bool, str] | None  # budget, teacher, observation; a control has none

    @property
    def scores(self):
        return np.array(
            [[own[g]["equivalent_skill"] for g in ARENAS] for own in self.result["agents"]]
        )


def read_rows(folder):
    rows = []
    for entry in read_toml(folder / "entries.toml", Entries, 1).entry:
        result = read_result(folder / "results" / entry.result)
        try:
            check_result(result)
            track = None if entry.kind == CONTROL else track_of(entry, result)
            check_figures(result)
            rows.append(Row(entry, result, track))
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"{entry.result}: {error}") from None
    return sorted(rows, key=lambda row: -row.scores.mean())


def check_result(result):
    if (result["versions"]["protocol"], result["versions"]["bots"]) != (LATEST, BOT_VERSION):
        raise InputError(f"it must be of protocol {LATEST} and bot version {BOT_VERSION}.")
    if result["quick"] or result["outside_protocol"] or "mode" in result:
        raise InputError("it is quick, or outside the protocol.")
    if len(result["agents"]) > 1 and not result["pooled"]:
        raise InputError("its runs are not pooled.")
    if len({own["sha256"] for own in result["agents"]}) < len(result["agents"]):
        raise InputError("two of its runs are the same.")
    for own in result["agents"]:
        if own["forfeits"]:
            raise InputError(f"{own['agent']} forfeited matches.")


def check_figures(result):
    for own in result["agents"]:
        for group in wording.rated_groups(own):
            check_group(own[group])
    for group in ARENAS:
        runs = [own[group] for own in result["agents"]]
        whole = pooled(runs, ladder.LOWEST, ladder.HIGHEST) if result["pooled"] else runs[0]
        if not np.allclose(figures_of(whole), figures_of(result[group])):
            raise InputError("its headline does not follow from its runs.")


def figures_of(group):
    return [group["equivalent_skill"], *group["skill_interval"]]


def check_group(group):
    """The figures must follow from the margins that are listed."""
    rungs = {
        row["skill"]: ladder.Rung(*map(row.get, ladder.Rung._fields)) for row in group["rungs"]
    }
    if not np.allclose(ladder.estimate(rungs), figures_of(group)):
        raise InputError("an equivalent skill does not follow from its margins.")


def track_of(entry, result):
    found = set()
    for own in result["agents"]:
        ticks = known("ticks", own["training_ticks"], entry.ticks)
        taught = known("teacher", own["demonstrations"], entry.teacher)
        found.add((tracks.budget_of(ticks), taught, own["observation"]))
    (track, *others), runs = found, len(result["agents"])
    if others or track[2] not in tracks.OBSERVATIONS:
        raise InputError("its runs must all be on one track, with the usual senses.")
    if runs < LEAST_RUNS and track[0] != tracks.UNLIMITED and entry.kind != PRETRAINED:
        raise InputError(f"a track with a budget needs {LEAST_RUNS} runs, and it has {runs}.")
    return track


def known(what, recorded, declared):
    if (recorded is None) == (declared is None):
        raise InputError(f"the entry gives {what} if, and only if, the result does not know that.")
    return declared if recorded is None else recorded


def name_of(row):
    declared = row.entry.ticks is not None or row.entry.teacher is not None
    return markdown_text(row.entry.name) + " (track as declared)" * declared


def skills_of(row):
    """For several runs: their mean and Student's interval. For one: its own interval."""
    return [wording.skill_text(row.result[group]) for group in ARENAS]


def method_tables(rows):
    methods = [row for row in rows if row.entry.kind == "method"]
    budgets = [*tracks.BUDGETS, tracks.UNLIMITED]
    for track in sorted({row.track for row in methods}, key=lambda t: (budgets.index(t[0]), t)):
        table = [["Method", "Runs", "IQM", "Seen", "Held out", "One run"]]
        for row in (row for row in methods if row.track == track):
            overall = estimate_text(method_statistics(row.scores), "iqm")
            table += [
                [name_of(row), str(len(row.scores)), overall, *skills_of(row), command_of(row)]
            ]
        yield f"## {wording.capital(tracks.track_name(*track))}\n\n{markdown_rows(table)}"


def command_of(row):
    return "`" + row.entry.command.replace("`", "'").replace("|", r"\|").replace("\n", " ") + "`"


def pretrained_table(rows):
    agents = [row for row in rows if row.entry.kind == PRETRAINED]
    results = [row.result["agents"][0] for row in agents]
    table = [
        ["", *map(name_of, agents)],
        ["Track", *(tracks.track_name(*row.track) for row in agents)],
    ]
    for group, name in wording.GROUP_NAMES.items():
        if all(own.get(group) for own in results):
            table += [[wording.capital(name), *(wording.skill_text(own[group]) for own in results)]]
    for scene, (name, _) in wording.SCENE_NAMES.items():
        if all(own["scenes"] for own in results):
            scores = (f"{own['scenes'][scene]['score']:.0%}" for own in results)
            table += [[wording.capital(name), *scores]]
    return f"## Pretrained agents\n\n{markdown_rows(table)}"


def control_table(rows):
    controls = [row for row in rows if row.entry.kind == CONTROL]
    table = [[name_of(row), *skills_of(row), command_of(row)] for row in controls]
    return f"## Controls\n\n{markdown_rows([['Player', 'Seen', 'Held out', 'From'], *table])}"


def summary_table(rows):
    table = [["Agent", "Track", "Runs", "Seen arenas", "Held-out arenas"]]
    for row in (row for row in rows if row.track):
        table += [
            [name_of(row), tracks.track_name(*row.track), str(len(row.scores)), *skills_of(row)]
        ]
    return markdown_rows(table)


def pages(folder=FOLDER):
    """Return the new text of each page."""
    rows = read_rows(folder)
    whole = "\n".join([*method_tables(rows), pretrained_table(rows), control_table(rows)])
    texts = {}
    for page, tables in ((PAGE, whole), (README, summary_table(rows))):
        before, _, rest = page.read_text(encoding="utf-8").partition(BEGIN)
        texts[page] = before + BEGIN + tables + END + rest.partition(END)[2]
    return texts


if __name__ == "__main__":
    try:
        for path, text in pages().items():
            with atomic_write(path) as file:
                file.write(text.encode())
    except InputError as mistake:
        sys.exit(str(mistake))
