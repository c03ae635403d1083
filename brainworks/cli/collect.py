"""`brainworks collect`"""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from brainworks.cli.common import Seed, Threads, path_option, quoted, thread_count
from brainworks.core.errors import InputError, check_int
from brainworks.core.io.files import as_path
from brainworks.core.system.progress import progress_bar

MAX_STEPS = 10**9
USUAL_ENV = "BrainWorks/Duel-v0"


def collect(
    agent: Annotated[
        str, typer.Argument(help="As for `match`; or a demo, named .dm_68 or .dm_71.")
    ],
    out: Annotated[Path, path_option("A folder of Minari datasets, which gains one.")],
    steps: Annotated[
        int | None, typer.Option(help="How many to keep. [required; of a demo, all by default]")
    ] = None,
    env: Annotated[str, typer.Option(help="An environment's id.")] = USUAL_ENV,
    against: Annotated[
        list[str] | None, typer.Option(help="A bot, once for each opponent. [default: the env's]")
    ] = None,
    arena: Annotated[str | None, typer.Option(help="[default: the env's]")] = None,
    reward: Annotated[
        str | None, typer.Option(help="score or shaped. [default: the env's]")
    ] = None,
    seed: Seed = 0,
    threads: Threads = None,
) -> None:
    """Write an agent's transitions, or a demo's, as a Minari dataset."""
    from brainworks.agents.collect import collect as write
    from brainworks.agents.resolve import for_dataset
    from brainworks.client.demos.datasets import collect_demo
    from brainworks.view.replay.reader import is_demo

    count = MAX_STEPS if steps is None else check_int("--steps", steps, 1, MAX_STEPS)
    first, workers = check_int("--seed", seed, 0, 2**62), thread_count(threads)
    chosen = {"skill": against, "arena": arena, "reward": reward}
    options = {key: value for key, value in chosen.items() if value is not None}
    if is_demo(as_path(agent)):
        if against or arena or env != USUAL_ENV:
            raise InputError("A demo has its own arena, players and mode. Give it no others.")
        with contextlib.redirect_stdout(sys.stderr):
            name = collect_demo(as_path(agent), options, count, out)
    elif steps is None:
        raise InputError("Say how many steps to keep, with --steps.")
    else:
        player = for_dataset(agent)
        with progress_bar("Collecting") as progress, contextlib.redirect_stdout(sys.stderr):
            name = write(player, env, options, count, first, out, workers, progress)
    typer.echo(f"With MINARI_DATASETS_PATH={quoted(out)}, minari.load_dataset({name!r}) loads it.")
