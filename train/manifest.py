"""What a run folder says of how it was made, which is all that resuming needs to be told."""

import importlib.metadata
from pathlib import Path
from typing import Final

from brainworks.agents import runs
from brainworks.bots.skill import BOT_VERSION
from brainworks.core.errors import InputError, check_int
from brainworks.core.io.files import check_format
from brainworks.core.version import VERSION
from brainworks.train import recipe as recipes
from brainworks.train.recipe import Recipe, check_recipe

LIBRARIES: Final = ("gymnasium", "numba", "numpy", "stable-baselines3", "torch")
MAX_SEED: Final = 2**32 - 1


def describe_run(folder: Path, recipe: Recipe, seed: int) -> None:
    versions = {name: importlib.metadata.version(name) for name in LIBRARIES}
    manifest = {
        "layout": recipe.options().interface.spaces.version,
        "seed": seed,
        "recipe": {"format": recipes.FORMAT, **recipe.as_data()},
        "versions": {"package": VERSION, "bots": BOT_VERSION} | versions,
    }
    runs.write_manifest(folder, manifest)


def read_run(folder: Path) -> tuple[Recipe, int]:
    """Return a run's recipe and seed."""
    manifest, path = runs.read_manifest(folder), folder / runs.MANIFEST
    try:
        data = dict(manifest["recipe"])
        check_format(path, data.pop("format", None), recipes.FORMAT)
        recipe, seed = (
            Recipe.model_validate(data),
            check_int("Its seed", manifest["seed"], 0, MAX_SEED),
        )
        check_recipe(recipe)
    except InputError:
        raise
    except (KeyError, TypeError, ValueError):
        raise InputError(f"{path} holds no recipe and seed to resume with.") from None
    if manifest.get("steps") and not (folder / runs.MODEL).is_file():
        raise InputError(f"{folder} has lost its {runs.MODEL}. A recipe can still `start` from it.")
    return recipe, seed
