"""What a run folder says of how it was made, which is all that resuming needs to be told."""

import importlib.metadata
from pathlib import Path
from typing import Any, Final

import pydantic

from brainworks.agents import runs
from brainworks.bots.skill import BOT_VERSION, MAX_SKILL
from brainworks.core.errors import InputError
from brainworks.core.io.files import check_format
from brainworks.core.io.toml_files import S, Schema, describe_mistakes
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


class _Part(Schema):
    """A part of a manifest, which users may have edited. Keys of their own do no harm."""

    model_config = pydantic.ConfigDict(extra="ignore", strict=True)


class _Result(_Part):
    skill: float
    matches: int = pydantic.Field(ge=1)
    wins: float
    frags: float
    deaths: float


class _Benchmarked(_Part):
    seen: float
    held_out: float


class _Manifest(_Part):
    """What resuming reads. The progress is not here, as it is written anew from the model."""

    seed: int = pydantic.Field(ge=0, le=MAX_SEED)
    recipe: dict[str, Any]
    results: list[_Result] = pydantic.Field(default_factory=list)
    equivalent_skill: float = pydantic.Field(default=1, ge=1, le=MAX_SKILL)
    benchmark: _Benchmarked | None = None


def read_run(folder: Path) -> tuple[Recipe, int]:
    """Return a run's recipe and seed."""
    contents, path = runs.read_manifest(folder), folder / runs.MANIFEST
    manifest = _checked(_Manifest, contents, f"{path}:")
    check_format(path, manifest.recipe.pop("format", None), recipes.FORMAT)
    recipe = _checked(Recipe, manifest.recipe, f"{path}: recipe")
    try:
        check_recipe(recipe)
    except InputError as error:
        raise InputError(f"{path}: recipe: {error}") from None
    if contents.get("steps") and not (folder / runs.MODEL).is_file():
        raise InputError(f"{folder} has lost its {runs.MODEL}. A recipe can still `start` from it.")
    return recipe, manifest.seed


def _checked(schema: type[S], data: dict[str, Any], place: str) -> S:
    try:
        return schema.model_validate(data)
    except pydantic.ValidationError as error:
        raise InputError(f"{place} {describe_mistakes(error, schema)}") from None
