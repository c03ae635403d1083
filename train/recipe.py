"""Training recipes: short TOML files. `docs/training.md` describes them for users."""

import os
from pathlib import Path
from typing import Annotated, Any, Final, Self

from pydantic import Field, model_validator

from brainworks.core.errors import InputError, unknown
from brainworks.core.files import Schema, read_toml
from brainworks.envs.options import DUEL, Options, mode_of

FORMAT: Final = 1
BUILTIN: Final = Path(__file__).parent
MAX_MINUTES: Final = 100_000
MAX_ROLLOUT: Final = 2**21  # steps; their observations take about 3 GB

Share = Annotated[float, Field(strict=True, ge=0, le=1)]
Count = Annotated[int, Field(strict=True, ge=1, le=MAX_ROLLOUT)]


class PpoSettings(Schema):
    """Apart from the first two, these are arguments of Stable-Baselines3's PPO."""

    layers: list[Annotated[int, Field(strict=True, ge=1, le=4096)]] = Field(
        default=[64, 64], max_length=8
    )
    sensible_start: bool = False
    n_steps: Count = 128
    batch_size: Count = 1024
    n_epochs: Count = 4
    learning_rate: Share = 3e-4
    gamma: Share = 0.99
    gae_lambda: Share = 0.95
    ent_coef: Share = 0.0
    clip_range: Share = 0.2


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
        return Options.parse(mode_of(self.env_id), self.env_options)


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
    arena = recipe.env.get("arena")
    if isinstance(arena, str) and arena.lower().endswith(".toml") and not arena.startswith("~"):
        recipe = recipe.model_copy(update={"env": recipe.env | {"arena": str(path.parent / arena)}})
    try:
        recipe.options()
    except InputError as error:
        raise InputError(f"{path}: env: {error}") from None
    return path.stem, recipe
