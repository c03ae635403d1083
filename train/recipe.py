"""Training recipes: short TOML files. `docs/training.md` describes them for users."""

import os
from pathlib import Path
from typing import Annotated, Any, Final, Self

from pydantic import Field, field_validator, model_validator

from brainworks.arena.generator import TEST_SEEDS, is_generated, parse_name
from brainworks.arena.library import is_path
from brainworks.bots.skill import STYLES
from brainworks.core.errors import InputError, unknown
from brainworks.core.toml_files import Schema, read_toml
from brainworks.envs.options import DUEL, Options
from brainworks.train.inputs import input_gains

FORMAT: Final = 1
BUILTIN: Final = Path(__file__).parent
MAX_MINUTES: Final = 100_000
MAX_ROLLOUT: Final = 2**21  # steps; their observations take about 3 GB

Share = Annotated[float, Field(strict=True, ge=0, le=1)]
Gain = Annotated[float, Field(strict=True, ge=0, le=1000)]
Count = Annotated[int, Field(strict=True, ge=1, le=MAX_ROLLOUT)]


class PpoSettings(Schema):
    """Apart from the first three, these are arguments of Stable-Baselines3's PPO."""

    layers: list[Annotated[int, Field(strict=True, ge=1, le=4096)]] = Field(
        default=[64, 64], max_length=8
    )
    sensible_start: bool = False
    inputs: dict[str, Gain] = Field(default_factory=dict, max_length=1000)
    n_steps: Count = 128
    batch_size: Count = 1024
    n_epochs: Count = 4
    learning_rate: Share = 3e-4
    gamma: Share = 0.99
    gae_lambda: Share = 0.95
    ent_coef: Share = 0.0
    clip_range: Share = 0.2

    @field_validator("inputs")
    @classmethod
    def _name_fields(cls, patterns: dict[str, float]) -> dict[str, float]:
        if patterns:
            input_gains(patterns)
        return patterns


class Evaluation(Schema):
    matches: int = Field(default=40, strict=True, ge=0, le=100_000)


class Recipe(Schema):
    minutes: float = Field(default=8, strict=True, gt=0, le=MAX_MINUTES)
    worlds: Count = 256
    env: dict[str, Any] = Field(default_factory=dict)
    ppo: PpoSettings = PpoSettings()
    evaluation: Evaluation = Evaluation()

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.env.get("camera"):
            raise ValueError("recipes train on the vector observation, and so take no camera")
        rollout = self.worlds * self.ppo.n_steps
        if rollout > MAX_ROLLOUT:
            raise ValueError(f"worlds times n_steps is {rollout}, over the limit of {MAX_ROLLOUT}")
        if self.ppo.batch_size < 2 or rollout % self.ppo.batch_size:
            raise ValueError(f"batch_size must exceed 1 and divide worlds times n_steps, {rollout}")
        return self

    @property
    def env_id(self) -> str:
        return str(self.env.get("id", f"BrainWorks/{DUEL}-v0"))

    @property
    def env_options(self) -> dict[str, Any]:
        return {key: value for key, value in self.env.items() if key != "id"}

    def options(self) -> Options:
        return Options.for_id(self.env_id, self.env_options)


def load_recipe(name: str) -> tuple[str, Recipe]:
    """Return the short name and contents of a built-in recipe, or of a `.toml` file."""
    builtin = sorted(path.stem for path in BUILTIN.glob("*.toml"))
    if name.lower() in builtin:
        path = BUILTIN / f"{name.lower()}.toml"
    elif name.lower().endswith(".toml"):
        path = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib raises for an unknown user)
    else:
        raise unknown("recipe", name, [*builtin, "the path of a .toml file"])
    recipe = read_toml(path, Recipe, FORMAT)
    if "arena" in recipe.env:
        arenas = _beside(path, recipe.env["arena"])
        recipe = recipe.model_copy(update={"env": recipe.env | {"arena": arenas}})
    try:
        lineup = recipe.options().lineup
        for opponent in lineup.opponents:
            traits = dict(getattr(opponent, "overrides", ())).items()
            if any(style.items() <= traits for style in STYLES.values()):
                raise InputError(
                    f"{opponent.name} has a style, and those are reserved for testing."
                )
        for arena in lineup.arenas:
            if is_generated(arena.name) and parse_name(arena.name).seed in TEST_SEEDS:
                seeds = f"{TEST_SEEDS[0]} to {TEST_SEEDS[-1]}"
                raise InputError(f"{arena.name} is reserved for testing, as are seeds {seeds}.")
    except InputError as error:
        raise InputError(f"{path}: env: {error}") from None
    return path.stem, recipe


def _beside(recipe: Path, arena: object) -> object:
    """An arena file is sought in the recipe's folder."""
    if isinstance(arena, list):
        return [_beside(recipe, entry) for entry in arena]
    relative = isinstance(arena, str) and is_path(arena) and not arena.startswith("~")
    return str(recipe.parent / str(arena)) if relative else arena
