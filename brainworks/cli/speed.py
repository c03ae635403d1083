"""`brainworks speed`"""

from typing import Annotated, Any

import typer

from brainworks.cli.common import AsJson, print_json, print_table
from brainworks.core.errors import InputError, check_choice, check_float, check_int
from brainworks.core.system.progress import progress_bar

MEDIAN_MAP = "oa_dm5"  # of OpenArena's, by the number of brushes
PART_NAMES = "duel, matches, teams, apis, worlds, threads, stages, pictures, start, learner"
OTHER_NAMES = {"faces": "apis"}  # released, so still taken
CAVEAT = (
    "ViZDoom draws 160x120 gray pixels every step. "
    "Our camera draws as many in colour, with depth and labels; our other set-ups draw none."
)


def speed(
    parts: Annotated[
        list[str] | None, typer.Argument(help=f"Any of: {PART_NAMES}. [default: all but the last]")
    ] = None,
    seconds: Annotated[float, typer.Option(help="A round, for each set-up.")] = 1.0,
    rounds: Annotated[int, typer.Option(help="The median round is reported.")] = 5,
    worlds: Annotated[int, typer.Option(help="In our vector environments.")] = 256,
    real_map: Annotated[
        str | None, typer.Option("--map", help=f"[default: {MEDIAN_MAP}, if installed]")
    ] = None,
    cold: Annotated[bool, typer.Option("--cold", help="Time the one-off compile too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Measure steps per CPU second, beside ViZDoom's if it is installed."""
    from brainworks.arena.library import load_arena
    from brainworks.diagnostics.speed.run import PARTS, measure_speed

    names = [OTHER_NAMES.get(part.strip().lower(), part) for part in parts or PARTS]
    chosen = {check_choice("part", name, [*PARTS, "learner"]) for name in names + ["start"] * cold}
    seconds, rounds = (
        check_float("--seconds", seconds, 0.01, 3600),
        check_int("--rounds", rounds, 1, 1000),
    )
    arena: str | None = real_map or MEDIAN_MAP
    try:
        if "matches" in chosen:
            load_arena(arena)
    except InputError:
        if real_map:
            raise
        typer.echo(f"No real map is timed, as {arena} is not installed. --map names one.", err=True)
        arena = None
    with progress_bar("Timing") as progress:
        found = measure_speed(
            chosen, check_int("--worlds", worlds, 1), arena, seconds, rounds, cold, progress
        )
        if "learner" in chosen:
            from brainworks.diagnostics.speed.learner import learner_speeds  # imports torch

            found["learner"] = learner_speeds(seconds, rounds, progress)
    if as_json:
        print_json({**found, "note": CAVEAT})
    else:
        _print_tables(found)


def _print_tables(found: dict[str, Any]) -> None:
    if found["steps"]:
        headers = "Set-up", "Steps", "Range", "Game seconds", "Times ViZDoom"
        print_table("Per CPU second, on one thread", headers, map(_step_row, found["steps"]))
        typer.echo(CAVEAT)
    if "anatomy" in found:
        _print_anatomy(found["anatomy"])
    if "threads" in found:
        rows = [
            (row["count"], f"{row['threads']:,.0f}", f"{row['processes']:,.0f}")
            for row in found["threads"]
        ]
        print_table("Steps a second", ("Cores", "As threads", "As processes"), rows)
    if "learner" in found:
        headers = "Recipe", "Stock PPO", "FastPPO", "Ratio", "Range"
        print_table("Training steps per CPU second", headers, map(_learner_row, found["learner"]))
    for key, title, unit in (
        ("frames_per_cpu_second", "640x360 frames", "Per CPU second"),
        ("start_seconds", "Start-up", "Seconds"),
    ):
        if key in found:
            print_table(title, ("", unit), [(name, f"{x:.3g}") for name, x in found[key].items()])


def _step_row(row: dict[str, Any]) -> list[str]:
    return [
        row["set_up"],
        f"{row['steps_per_cpu_second']:,.0f}",
        f"{min(row['rounds']):,.0f} to {max(row['rounds']):,.0f}",
        f"{row['game_seconds_per_cpu_second']:,.0f}",
        f"{row['times_vizdoom']:.1f}" if row["times_vizdoom"] else "-",
    ]


def _learner_row(row: dict[str, Any]) -> list[str]:
    spread = f"{min(row['ratios']):.2f} to {max(row['ratios']):.2f}"
    return [
        row["recipe"],
        f"{row['stock']:,.0f}",
        f"{row['fast']:,.0f}",
        f"{row['ratio']:.2f}",
        spread,
    ]


def _print_anatomy(found: dict[str, Any]) -> None:
    keys = "us", "traces", "fanned_rays"
    rows = [(row["stage"], *(f"{row[key]:.2f}" for key in keys)) for row in found["stages"]]
    print_table("One world's tick", ("Stage", "Microseconds", "Traces", "Rays in packets"), rows)
    typer.echo(
        "A step takes {step_us:.1f} us. At {trace_us:.2f} us a trace and {writing_us:.2f} us to "
        "write an observation, its floor is {floor_us:.1f} us. A world is {bytes:,} bytes.".format(
            **found
        )
    )
