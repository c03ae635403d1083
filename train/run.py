"""One training run from start to finish: the folder, the training, and the final matches."""

import importlib.metadata
from collections.abc import Callable
from pathlib import Path
from typing import Any

from brainworks.agents import runs
from brainworks.agents.checkpoint import load_checkpoint
from brainworks.agents.match import play_matches
from brainworks.agents.resolve import resolve_agent
from brainworks.bots.skill import SKILLS
from brainworks.core.progress import Progress, part_of
from brainworks.core.version import VERSION
from brainworks.envs import layout
from brainworks.envs.options import TASK
from brainworks.train import recipe as recipes
from brainworks.train.ppo import Standing, train_ppo
from brainworks.train.recipe import Recipe

LIBRARIES = ("gymnasium", "numba", "numpy", "stable-baselines3", "torch")


def train(
    recipe: Recipe, seed: int, folder: Path, threads: int, show: Callable[[Standing], object]
) -> None:
    manifest = {
        "layout": layout.VERSION,
        "seed": seed,
        "demonstrations": False,
        "recipe": {"format": recipes.FORMAT, **recipe.model_dump()},
        "versions": {"brainworks-arena": VERSION}
        | {name: importlib.metadata.version(name) for name in LIBRARIES},
    }
    runs.write_manifest(folder, manifest)
    model = train_ppo(recipe, seed, folder, threads, show)
    runs.write_manifest(folder, manifest | {"steps": model.num_timesteps})


def evaluate(
    recipe: Recipe, folder: Path, threads: int, progress: Progress
) -> list[dict[str, Any]]:
    """Play the saved model against each skill, in duels whose seeds training never used."""
    agent, options = load_checkpoint(str(folder), folder / runs.MODEL), recipe.options()
    matches, rows = recipe.evaluation.matches, []
    for done, skill in enumerate(SKILLS if matches and options.mode != TASK else ()):
        overall = part_of(progress, done, len(SKILLS))
        pair = agent, resolve_agent(f"bot:{skill}")
        limits = options.time_limit, options.frag_limit
        played = play_matches(pair, options.lineup.arenas, matches, 0, *limits, threads, overall)
        own = played.summary()[0]
        counts = {key: own[key] for key in ("wins", "frags", "deaths", "suicides")}
        rows.append({"skill": skill, "matches": matches, **counts})
    runs.write_manifest(folder, runs.read_manifest(folder) | {"results": rows})
    return rows
