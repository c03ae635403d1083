"""`brainworks train`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from brainworks.cli.common import INTERRUPTED, Seed, Threads, print_table, thread_count
from brainworks.core.errors import real, whole
from brainworks.core.progress import progress_bar


def train(
    recipe: Annotated[str, typer.Argument(help="A built-in recipe, or a .toml file.")] = "ppo",
    minutes: Annotated[float | None, typer.Option(help="Overrides the recipe's.")] = None,
    seed: Seed = 0,
    out: Annotated[Path | None, typer.Option(help="A new folder. [default: runs/RECIPE-N]")] = None,
    threads: Threads = None,
) -> None:
    """Train an agent, save it, and play it against each skill."""
    from brainworks.agents.runs import claim_folder
    from brainworks.train.recipe import MAX_MINUTES, load_recipe

    name, settings = load_recipe(recipe)
    if minutes is not None:
        budget = real("--minutes", minutes, 0.01, MAX_MINUTES)
        settings = settings.model_copy(update={"minutes": budget})
    seed, workers = whole("--seed", seed, 0, 2**32 - 1), thread_count(threads)

    from brainworks.train import run  # imports torch, so mistakes are reported first
    from brainworks.train.ppo import Standing

    folder = claim_folder(out, name)
    typer.echo(f"Training for {settings.minutes:g} minutes, into {folder}", err=True)
    try:
        with progress_bar("Training") as progress:

            def show(now: Standing) -> None:
                progress(now.share, f"{now.steps:,} steps, episode reward {now.reward:.2f}")

            run.train(settings, seed, folder, workers, show)
        with progress_bar("Rating") as progress:
            rows = run.evaluate(settings, folder, workers, progress)
    except KeyboardInterrupt:
        typer.echo(f"Interrupted. What was learned so far is in {folder}", err=True)
        raise typer.Exit(INTERRUPTED) from None
    if rows:
        headers = "Opponent", "Wins", "Frags a match", "Deaths a match"
        print_table(f"{rows[0]['matches']} duels against each skill", headers, map(_row, rows))
    typer.echo(f"The agent is in {folder}")


def _row(result: dict[str, Any]) -> list[object]:
    wins, frags, deaths = (result[key] / result["matches"] for key in ("wins", "frags", "deaths"))
    return [f"bot:{result['skill']}", f"{wins:.0%}", f"{frags:.1f}", f"{deaths:.1f}"]
