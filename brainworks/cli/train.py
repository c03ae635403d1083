"""`brainworks train`"""

from __future__ import annotations

import contextlib
import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from brainworks.cli.common import (
    INTERRUPTED,
    Threads,
    path_option,
    print_table,
    quoted,
    thread_count,
)
from brainworks.core.errors import InputError, check_float, check_int
from brainworks.core.io.files import as_path
from brainworks.core.io.names import sanitize
from brainworks.core.system.progress import progress_bar

if TYPE_CHECKING:
    from brainworks.train.recipe import Recipe

RECIPES = "rookie, ppo, imitation, curriculum, self-play, champion, champion-1, challenger, pixels"


def train(
    recipe: Annotated[
        str | None, typer.Argument(help=f"{RECIPES}, or a .toml file. [default: rookie]")
    ] = None,
    minutes: Annotated[float | None, typer.Option(help="Overrides the recipe's.")] = None,
    ticks: Annotated[
        int | None, typer.Option(help="A budget of game ticks, in place of minutes.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Of all random draws. [default: 0]")] = None,
    out: Annotated[Path | None, path_option("A new folder. [default: runs/RECIPE-N]")] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Carry on the run in --out, or in RECIPE's place.")
    ] = False,
    threads: Threads = None,
    device: Annotated[str, typer.Option(help="auto takes a GPU if there is one.")] = "auto",
) -> None:
    """Train an agent, save it, and rate it."""
    from brainworks.agents import runs
    from brainworks.train.manifest import describe_run
    from brainworks.train.recipe import DEFAULT, load_recipe

    workers = thread_count(threads)
    budget = _budget(minutes, ticks)
    if resume:
        out, settings, seed = _earlier_run(recipe, budget, seed, out)
    else:
        name, settings = load_recipe(recipe or DEFAULT, budget)
        seed = _seed(seed or 0)

    from brainworks.train import results, run  # these import torch, so mistakes come first
    from brainworks.train.models import check_device, check_start

    device = check_device("--device", device)
    if not resume:
        check_start(settings)
    folder = out if resume and out else runs.claim_folder(out, name)
    try:
        with runs.holding(folder):
            if not resume:
                describe_run(folder, settings, seed)
            run.precompile_for(settings)
            length = (
                f"{settings.ticks:,} ticks" if settings.ticks else f"{settings.minutes:g} minutes"
            )
            typer.echo(f"Training for {length} in all, into {folder}", err=True)
            with progress_bar("Training") as progress:
                run.train(settings, seed, folder, workers, device, progress)
            manifest = results.finish(settings, folder, workers)
    except KeyboardInterrupt:
        # The manifest may not be written yet, or be edited and not yet rewritten from the model.
        with contextlib.suppress(InputError, OSError, LookupError, TypeError, ValueError):
            results.plot_curve(settings, folder)
        again = f"brainworks train --resume {quoted(folder)}"
        typer.echo(f"Interrupted, and saved. To carry on: {again}", err=True)
        raise typer.Exit(INTERRUPTED) from None
    _print_results(manifest, settings, folder)
    typer.echo(f"The agent is in {folder}")


def _budget(minutes: float | None, ticks: int | None) -> dict[str, Any]:
    """Return the keys that replace a recipe's."""
    from brainworks.train.recipe import MAX_MINUTES, MAX_TICKS, MIN_MINUTES

    if minutes is not None and ticks is not None:
        raise InputError("Give --minutes or --ticks, not both.")
    if minutes is not None:
        return {
            "ticks": None,
            "minutes": check_float("--minutes", minutes, MIN_MINUTES, MAX_MINUTES),
        }
    return {} if ticks is None else {"ticks": check_int("--ticks", ticks, 1, MAX_TICKS)}


def _seed(seed: int) -> int:
    from brainworks.train.manifest import MAX_SEED

    return check_int("--seed", seed, 0, MAX_SEED)


def _earlier_run(
    recipe: str | None, budget: dict[str, Any], seed: int | None, out: Path | None
) -> tuple[Path, Recipe, int]:
    """The command that began a run may be repeated, but not changed."""
    from brainworks.train.manifest import read_run
    from brainworks.train.recipe import load_recipe

    if out is None:
        if recipe is None:
            raise InputError("--resume needs a run: brainworks train --resume runs/rookie-1")
        out, recipe = as_path(recipe), None
    settings, own_seed = read_run(out)
    own_budget = {"ticks": settings.ticks, "minutes": settings.minutes}
    if seed not in (None, own_seed):
        raise InputError(f"{out} began with --seed {own_seed}, and resumes with the same.")
    if not budget.items() <= own_budget.items():
        began = (
            f"--ticks {settings.ticks}" if settings.ticks else f"--minutes {settings.minutes:.10g}"
        )
        raise InputError(f"{out} began with {began}, and resumes with the same.")
    if recipe and load_recipe(recipe, own_budget)[1].as_data() != settings.as_data():
        raise InputError(f"{out} began with another recipe. Leave {recipe} out to resume it.")
    return out, settings, own_seed


def _print_results(manifest: dict[str, Any], recipe: Recipe, folder: Path) -> None:
    from brainworks.agents import runs
    from brainworks.agents.benchmark.folder import stored_settings

    if rows := manifest.get("results"):
        headers = "Opponent", "Wins", "Frags a match", "Deaths a match"
        print_table(f"{rows[0]['matches']} duels against each skill", headers, map(_row, rows))
    if (skill := manifest.get("equivalent_skill")) is not None:
        names = [sanitize(arena.name) for arena in recipe.options().lineup.arenas]
        place = ", ".join(names) if len(names) <= 3 else f"the recipe's {len(names)} arenas"
        highest = rows[-1]["skill"] if rows else math.inf
        typer.echo(f"Equivalent skill on {place}: {_skill(skill, 1, highest)}")
    if rated := manifest.get("benchmark"):
        settings = stored_settings(folder / runs.BENCHMARK)
        ends = (1, 5) if settings and settings["versions"]["protocol"] == 1 else (0, 10)
        seen, held_out = _skill(rated["seen"], *ends), _skill(rated["held_out"], *ends)
        typer.echo(f"In the benchmark: {seen} on the seen arenas, {held_out} on the held-out ones")


def _skill(skill: float, lowest: float, highest: float) -> str:
    ends = {lowest: f"{lowest} or below", highest: f"{highest} or above"}
    return ends.get(skill, f"{skill:.2f}")


def _row(result: dict[str, Any]) -> list[object]:
    wins, frags, deaths = (result[key] / result["matches"] for key in ("wins", "frags", "deaths"))
    return [f"bot:{result['skill']}", f"{wins:.0%}", f"{frags:.1f}", f"{deaths:.1f}"]
