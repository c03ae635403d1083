"""`brainworks speed`"""

import contextlib
import statistics
from typing import Annotated, Any

import typer

from brainworks.cli.common import AsJson, print_json, print_table
from brainworks.core.errors import MissingExtraError, real, whole
from brainworks.core.progress import progress_bar

FORMAT = 1  # of the JSON
CAVEAT = "ViZDoom draws 160x120 pixels every step. BrainWorks Arena draws none."


def speed(
    seconds: Annotated[float, typer.Option(help="CPU seconds a round, for each.")] = 2.0,
    rounds: Annotated[int, typer.Option(help="The median round is reported.")] = 5,
    worlds: Annotated[int, typer.Option(help="In our vector environment.")] = 256,
    as_json: AsJson = False,
) -> None:
    """Measure steps per CPU second in a duel, beside ViZDoom's if it is installed."""
    from brainworks.envs import timing

    seconds, rounds = real("--seconds", seconds, 0.01, 3600), whole("--rounds", rounds, 1, 1000)
    with contextlib.ExitStack() as stack:
        runners = {"brainworks": stack.enter_context(timing.our_duel(worlds))}
        try:
            runners["vizdoom"] = stack.enter_context(timing.vizdoom_duel())
        except MissingExtraError as error:
            typer.echo(f"No comparison with ViZDoom. {error}", err=True)
        rates: dict[str, list[float]] = {name: [] for name in runners}
        with progress_bar("Timing") as progress:
            for done in range(rounds):  # in turn, so that both meet the same machine
                for name, runner in runners.items():
                    rates[name].append(timing.steps_per_cpu_second(runner, seconds))
                progress((done + 1) / rounds)
    medians = {name: statistics.median(found) for name, found in rates.items()}
    ratio = medians["brainworks"] / medians["vizdoom"] if "vizdoom" in medians else None
    if as_json:
        figures: dict[str, Any] = {"steps_per_cpu_second": medians, "rounds": rates, "ratio": ratio}
        print_json({"format": FORMAT, "worlds": worlds, **figures, "note": CAVEAT})
        return
    rows = [
        (runners[name].title, f"{medians[name]:,.0f}", f"{min(found):,.0f} to {max(found):,.0f}")
        for name, found in rates.items()
    ]
    print_table("Steps per CPU second, on one thread", ("", "Median", "Range"), rows)
    if ratio:
        typer.echo(f"{ratio:.1f} times ViZDoom's steps. {CAVEAT}")
