"""`brainworks study`"""

from typing import Annotated

import typer

from brainworks.cli.common import (
    ArenaName,
    AsJson,
    Seed,
    Threads,
    print_json,
    print_table,
    thread_count,
)
from brainworks.core.errors import check_choice, check_int
from brainworks.core.system.progress import progress_bar

MAX_MATCHES = 100_000
TITLES = {
    "ladder": "Duels between skills, with 99% intervals",
    "crowd": "Eight skills in one free-for-all",
    "faculties": "Skill 5 against itself with one faculty off, with 95% intervals",
    "habits": "Duels between equal skills",
    "tasks": "Scores in the tasks, and a duel's rewards",
}


def study(
    subject: Annotated[str, typer.Argument(help=f"One of: {', '.join(TITLES)}.")],
    arena: ArenaName = "atrium",
    matches: Annotated[int, typer.Option(help="Five-minute matches for each comparison.")] = 400,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Measure the bots: their ladder, what each faculty is worth, how they play, or the tasks."""
    from brainworks.arena.library import load_arena
    from brainworks.diagnostics.studies import duels, habits, task_scores

    subject = check_choice("study", subject, TITLES)
    count, first = check_int("--matches", matches, 2, MAX_MATCHES), check_int("--seed", seed, 0)
    settings = duels.StudySettings(load_arena(arena), count, first, thread_count(threads))
    measure = {
        "ladder": duels.ladder,
        "crowd": duels.crowd,
        "faculties": duels.faculties,
        "habits": habits.habits,
        "tasks": task_scores.task_table,
    }[subject]
    with progress_bar("Playing") as progress:
        rows = measure(settings, progress)
    place = None if subject == "tasks" else settings.arena.name  # each task has its own
    if as_json:
        header = {"study": subject, "arena": place, "matches": count, "seed": first}
        print_json({**header, "rows": rows})
        return
    cells = [[key.replace("_", " ") for key in rows[0]]]
    cells += [[_text(key, value) for key, value in row.items()] for row in rows]
    if subject == "habits":  # it has more measures than bots
        cells = [list(column) for column in zip(*cells, strict=True)]
    where = f", on {place}" if place else ""
    print_table(f"{TITLES[subject]} ({count} each{where})", cells[0], cells[1:])


def _text(key: str, value: object) -> str:
    if isinstance(value, tuple):
        return " to ".join(f"{end:.1%}" for end in value)
    if isinstance(value, float):
        return f"{value:.1%}" if key == "wins" or key.endswith("share") else f"{value:.2f}"
    return "-" if value is None else str(value)
