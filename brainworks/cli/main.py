"""The entry point. Subcommands import the heavy parts only when they run, so that help is quick."""

import sys
import warnings

import typer

from brainworks.cli import (
    arenas,
    benchmark,
    collect,
    match,
    play,
    replay,
    soak,
    speed,
    study,
    train,
    tune,
    watch,
)
from brainworks.cli.common import plain_warning
from brainworks.core.errors import InputError, MissingExtraError
from brainworks.core.jit.first_run import end_if_interrupted

USER_MISTAKE = 2  # the exit status

app = typer.Typer(
    help="Train agents against BrainWorks bots, and pit them against each other.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(train.train)
app.command()(match.match)
app.command()(watch.watch)
app.command()(replay.replay)
app.command()(play.play)
app.command()(benchmark.benchmark)
app.command()(collect.collect)
app.command()(arenas.arenas)
app.command()(speed.speed)
app.command()(study.study)
app.command()(tune.tune)
app.command()(soak.soak)


def main() -> None:
    warnings.formatwarning = plain_warning  # type: ignore[assignment]
    end_if_interrupted()
    try:
        app(prog_name="brainworks")
    except (InputError, MissingExtraError) as error:
        print(f"brainworks: {error}", file=sys.stderr)
        sys.exit(USER_MISTAKE)
