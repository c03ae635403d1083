"""The entry point. Subcommands import the heavy parts only when they run, so that help is quick."""

import sys
import warnings

import typer

from brainworks.cli import (
    arenas,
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
from brainworks.cli.common import INTERRUPTED, plain_warning
from brainworks.cli.rating import benchmark, compare, exploit
from brainworks.cli.server import connect, spar
from brainworks.core.errors import InputError, MissingExtraError
from brainworks.core.io.disk import FULL
from brainworks.core.jit.first_run import end_if_interrupted
from brainworks.core.system.signals import ending_tidily
from brainworks.core.system.stdout import private_stdout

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
app.command()(compare.compare)
app.command()(exploit.exploit)
app.command()(collect.collect)
app.command()(spar.spar)
app.command()(connect.connect)
app.command()(arenas.arenas)
app.command()(speed.speed)
app.command()(study.study)
app.command()(tune.tune)
app.command()(soak.soak)


def main() -> None:
    warnings.formatwarning = plain_warning  # type: ignore[assignment]
    end_if_interrupted()
    try:
        with ending_tidily(), private_stdout():
            app(prog_name="brainworks")
    except KeyboardInterrupt:  # one that came before or after the command itself
        sys.exit(INTERRUPTED)
    except (InputError, MissingExtraError) as error:
        _fail(str(error))
    except BrokenPipeError:  # the reader has left
        sys.exit(1)
    except OSError as error:
        if error.errno not in FULL:
            raise
        _fail(f"Cannot write {error.filename or 'the output'}: {error.strerror}.")


def _fail(message: str) -> None:
    print(f"brainworks: {message}", file=sys.stderr)
    sys.exit(USER_MISTAKE)
