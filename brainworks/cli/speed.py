"""`brainworks speed`"""

import contextlib
import statistics
from typing import Annotated, Any

import typer

from brainworks.cli.common import AsJson, print_json, print_table
from brainworks.core.errors import MissingExtraError, real, whole
from brainworks.core.progress import progress_bar

FORMAT = 1  # of the JSON
CAVEAT = (
    "ViZDoom draws 160x120 gray pixels every step. "
    "Our camera draws as many in colour, with depth and labels; the plain duel draws none."
)
VIEW_SHARE = 0.25  # of --seconds, for each arena's view

Rates = dict[str, list[float]]  # of each round


def speed(
    seconds: Annotated[float, typer.Option(help="CPU seconds a round, for each duel.")] = 2.0,
    rounds: Annotated[int, typer.Option(help="The median round is reported.")] = 5,
    worlds: Annotated[int, typer.Option(help="In our vector environment.")] = 128,
    pictures: Annotated[bool, typer.Option(help="Time the camera and the view too.")] = True,
    as_json: AsJson = False,
) -> None:
    """Measure steps per CPU second in a duel, beside ViZDoom's if it is installed."""
    from brainworks.arena.library import builtin_names
    from brainworks.envs import timing

    seconds, rounds = real("--seconds", seconds, 0.01, 3600), whole("--rounds", rounds, 1, 1000)
    arenas = builtin_names() if pictures else []
    with contextlib.ExitStack() as stack:
        duels = {"brainworks": stack.enter_context(timing.our_duel(worlds))}
        if pictures:
            duels["camera"] = stack.enter_context(timing.our_duel(worlds, camera=True))
        views = {arena: timing.first_person_view(arena) for arena in arenas}
        try:
            duels["vizdoom"] = stack.enter_context(timing.vizdoom_duel())
        except MissingExtraError as error:
            typer.echo(f"No comparison with ViZDoom. {error}", err=True)
        steps: Rates = {name: [] for name in duels}
        frames: Rates = {name: [] for name in views}
        with progress_bar("Timing") as progress:
            for done in range(rounds):  # in turn, so that all meet the same machine
                for name, runner in duels.items():
                    steps[name].append(timing.steps_per_cpu_second(runner, seconds))
                for name, runner in views.items():
                    frames[name].append(timing.steps_per_cpu_second(runner, seconds * VIEW_SHARE))
                progress((done + 1) / rounds)
    medians = _medians(steps)
    ratio, camera_ratio = (
        medians[name] / medians["vizdoom"] if {name, "vizdoom"} <= medians.keys() else None
        for name in ("brainworks", "camera")
    )
    if as_json:
        figures: dict[str, Any] = {"steps_per_cpu_second": medians, "rounds": steps, "ratio": ratio}
        figures |= {"camera_ratio": camera_ratio, "frames_per_cpu_second": _medians(frames)}
        print_json({"format": FORMAT, "worlds": worlds, **figures, "note": CAVEAT})
        return
    _print("Steps per CPU second, on one thread", {duels[n].title: steps[n] for n in steps})
    if ratio:
        seeing = f", and {camera_ratio:.1f} times with the camera" if camera_ratio else ""
        typer.echo(f"{ratio:.1f} times ViZDoom's steps{seeing}. {CAVEAT}")
    if frames:
        _print("640x360 frames per CPU second", frames)


def _medians(rates: Rates) -> dict[str, float]:
    return {name: statistics.median(found) for name, found in rates.items()}


def _print(title: str, rates: Rates) -> None:
    rows = [
        (name, f"{median:,.0f}", f"{min(rates[name]):,.0f} to {max(rates[name]):,.0f}")
        for name, median in _medians(rates).items()
    ]
    print_table(title, ("", "Median", "Range"), rows)
