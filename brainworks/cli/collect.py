"""`brainworks collect`"""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from brainworks.cli.common import Seed, Threads, path_option, quoted, thread_count
from brainworks.core.errors import check_int
from brainworks.core.system.progress import progress_bar

MAX_STEPS = 10**9


def collect(
    agent: Annotated[str, typer.Argument(help="As for `match`.")],
    steps: Annotated[int, typer.Option(help="How many to keep.")],
    out: Annotated[Path, path_option("A folder of Minari datasets, which gains one.")],
    env: Annotated[str, typer.Option(help="An environment's id.")] = "BrainWorks/Duel-v0",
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
    """Write an agent's transitions as a Minari dataset."""
    from brainworks.agents.collect import collect as write
    from brainworks.agents.resolve import for_dataset

    count, first = check_int("--steps", steps, 1, MAX_STEPS), check_int("--seed", seed, 0, 2**62)
    chosen = {"skill": against, "arena": arena, "reward": reward}
    options = {key: value for key, value in chosen.items() if value is not None}
    player, workers = for_dataset(agent), thread_count(threads)
    with progress_bar("Collecting") as progress, contextlib.redirect_stdout(sys.stderr):
        name = write(player, env, options, count, first, out, workers, progress)
    typer.echo(f"With MINARI_DATASETS_PATH={quoted(out)}, minari.load_dataset({name!r}) loads it.")
