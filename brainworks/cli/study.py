"""`brainworks study`"""

from typing import Annotated

import typer

from brainworks.cli.common import (
    AsJson,
    Seed,
    SpawnWeapon,
    Threads,
    print_json,
    print_table,
    thread_count,
)
from brainworks.core.errors import InputError, check_choice, check_int
from brainworks.core.system.progress import progress_bar

MAX_MATCHES = 100_000
TITLES = {
    "ladder": "Duels between skills, with 99% intervals",
    "fractions": "Where skills between the whole ones stand",
    "crowd": "Eight skills in one free-for-all",
    "faculties": "Skill 5 against itself with one faculty off, with 95% intervals",
    "top-faculties": "Skill 10 against itself with one faculty off, with 95% intervals",
    "fetching": "The items that skill 10 gets when it is sent",
    "habits": "Duels between equal skills",
    "tasks": "Scores in the tasks, and a duel's rewards",
}


def study(
    subject: Annotated[str, typer.Argument(help=f"One of: {', '.join(TITLES)}.")],
    arena: Annotated[list[str], typer.Option(help="An arena or a range; repeat it.")] = ["atrium"],  # noqa: B006
    weapon: SpawnWeapon = None,
    matches: Annotated[int, typer.Option(help="Five-minute matches for each comparison.")] = 400,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Measure the bots: their ladder, what each faculty is worth, how they play, or the tasks."""
    from brainworks.arena.library import load_arenas
    from brainworks.bots.skill import BOT_VERSION
    from brainworks.diagnostics.studies import duels, habits, task_scores
    from brainworks.engine.loadout import loadout_with

    subject = check_choice("study", subject, TITLES)
    count, first = check_int("--matches", matches, 2, MAX_MATCHES), check_int("--seed", seed, 0)
    if weapon and subject in ("fetching", "tasks"):
        raise InputError(f"The {subject} study takes no --weapon.")
    arenas = load_arenas(arena)
    settings = duels.StudySettings(
        arenas, count, first, thread_count(threads), loadout_with(weapon)
    )
    measure = {
        "ladder": duels.ladder,
        "fractions": duels.fractions,
        "crowd": duels.crowd,
        "top-faculties": duels.top_faculties,
        "fetching": duels.fetching,
        "faculties": duels.faculties,
        "habits": habits.habits,
        "tasks": task_scores.task_table,
    }[subject]
    with progress_bar("Playing") as progress:
        rows = measure(settings, progress)
    # Each task has an arena of its own.
    place = None if subject == "tasks" else ", ".join(own.name for own in arenas)
    if as_json:
        header = {"study": subject, "arena": place, "matches": count, "seed": first}
        header["bots"] = BOT_VERSION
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
