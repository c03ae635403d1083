"""The tables of a recipe. `docs/training.md` describes them for users."""

from typing import Annotated, Any, Final, Literal, Self, get_args

from pydantic import BeforeValidator, Field, PlainValidator, field_validator, model_validator

from brainworks.agents.network.layers import USUAL_WIDTHS
from brainworks.bots.skill import MAX_SKILL, MIN_SKILL
from brainworks.core.errors import check_choice, check_float
from brainworks.core.io.toml_files import Schema
from brainworks.sim.status import MAX_PLAYERS
from brainworks.train.ppo.inputs import input_gains

MAX_ROWS: Final = 2**21  # of a rollout or a dataset; their observations take about 3 GB
# Stored recipes rest on these skills, so they stay as they are when the ladder grows.
DEFAULT_TEACHER: Final = 5
CURRICULUM_FLOOR, CURRICULUM_CEILING = 1, 5
STAGE_OPTIONS: Final = (
    "arena",
    "rules",
    "skill",
    "opponent",
    "teammate",
    "team_spirit",
    "reward",
    "episode_seconds",
)

Share = Annotated[float, Field(strict=True, ge=0, le=1)]
Gain = Annotated[float, Field(strict=True, ge=0, le=1000)]
Count = Annotated[int, Field(strict=True, ge=1, le=MAX_ROWS)]
Width = Annotated[int, Field(strict=True, ge=1, le=2048)]
Weight = Annotated[float, Field(strict=True, ge=1e-6, le=1e6)]  # beside those of its like
Target = Annotated[float, Field(strict=True, gt=0, lt=1)]
Snapshots = Annotated[int, Field(strict=True, ge=1, le=1000)]
Rivals = Annotated[int, Field(strict=True, ge=1, le=16)]
Skill = Annotated[float, Field(strict=True, ge=MIN_SKILL, le=MAX_SKILL)]


def _among(what: str, *names: str) -> BeforeValidator:
    return BeforeValidator(lambda name: check_choice(what, name, names))


def _skill_or_name(given: object) -> float | str:
    return given if isinstance(given, str) else check_float("a skill", given, MIN_SKILL, MAX_SKILL)


class NetworkSettings(Schema):
    kind: Annotated[str, _among("network", "shared", "mlp", "attention", "cnn")] = "shared"
    layers: list[Width] = Field(default=list(USUAL_WIDTHS), max_length=8)
    sensible_start: bool = False
    inputs: dict[str, Gain] = Field(default_factory=dict, max_length=1000)

    @field_validator("inputs")
    @classmethod
    def _name_fields(cls, patterns: dict[str, float]) -> dict[str, float]:
        if patterns:
            input_gains(patterns)
        return patterns

    @model_validator(mode="after")
    def _suits_its_kind(self) -> Self:
        if self.kind != "mlp" and (self.inputs or self.sensible_start):
            raise ValueError('inputs and sensible_start are for kind = "mlp"')
        if self.kind == "shared" and len(self.layers) < 2:
            raise ValueError("the shared network has two layers or more")
        if self.kind != "mlp" and not self.layers:
            raise ValueError("this network has one layer or more")
        return self


class LearnerSettings(Schema):
    """Apart from the last three, these are arguments of Stable-Baselines3's PPO."""

    n_steps: Count = 32
    batch_size: Count = 2048
    n_epochs: Count = 1
    learning_rate: Share = 1e-3
    gamma: Share = 0.99
    gae_lambda: Share = 0.9
    ent_coef: Share = 0.002
    vf_coef: Gain = 0.5
    clip_range: Share = 0.2
    max_grad_norm: float = Field(default=1, strict=True, gt=0)
    optimizer: Annotated[str, _among("optimizer", "soap", "adam")] = "soap"
    cooling: Share = 0.5  # of a stage, at its end, over which the learning rate falls to zero
    overlap: bool = False  # given two threads, learn from each rollout while playing the next

    def arguments(self) -> dict[str, Any]:
        return self.model_dump(exclude={"optimizer", "cooling", "overlap"})


class StageSettings(Schema):
    kind: str
    share: Weight = 1  # of the budget
    ppo: LearnerSettings = LearnerSettings()  # the recipe fills in what is not given
    env: dict[Annotated[str, _among("option of a stage", *STAGE_OPTIONS)], Any] = Field(
        default_factory=dict
    )


class ImitationSettings(StageSettings):
    kind: Literal["cloning", "dagger"]
    teacher: Annotated[float | str, PlainValidator(_skill_or_name)] = DEFAULT_TEACHER
    memory: Count = 2**18  # of the latest steps
    reuse: float = Field(default=2, strict=True, gt=0, le=1000)  # times that a step is learned from


class PpoSettings(StageSettings):
    kind: Literal["ppo"]
    anchor: Gain = 0.0
    anchor_share: Share = 0.3
    swimming: Gain = 0.0  # the weight of imitating the rule for it


class CurriculumSettings(PpoSettings):
    kind: Literal["curriculum"]  # type: ignore[assignment]
    arenas: list[str | list[str]] = Field(default_factory=list, max_length=64)
    open_at_first: Count = 1
    first_skill: Skill = CURRICULUM_FLOOR
    last_skill: Skill = CURRICULUM_CEILING
    target: Target = 0.5
    pace: Share = 0.01


class SelfPlaySettings(CurriculumSettings):
    kind: Literal["self-play"]  # type: ignore[assignment]
    bot_share: Share = 0.5
    snapshots: Snapshots = 10
    rivals: Rivals = 3


class Division(Schema):
    """One kind of match in a league."""

    arena: str | list[str] | None = None  # by default the env's, and so are the rules
    rules: str | dict[str, Any] | list[str | dict[str, Any]] | None = None
    players: int = Field(default=2, strict=True, ge=2, le=MAX_PLAYERS)
    opponent: str | None = None  # an agent that always takes the first bot's place
    share: Weight = 1  # of the episodes
    first_skill: Skill = CURRICULUM_FLOOR

    def lineup(self) -> dict[str, Any]:
        return {"arena": self.arena, "rules": self.rules}


class LeagueSettings(PpoSettings):
    kind: Literal["league"]  # type: ignore[assignment]
    division: list[Division] = Field(default=[Division()], min_length=1, max_length=64)
    target: Target = 0.5
    pace: Share = 0.01
    spread: Skill = 1  # of the bots' skills, either way from their division's
    bot_share: Share = 0.5
    snapshots: Snapshots = 10
    rivals: Rivals = 3


AnyStage = ImitationSettings | PpoSettings | CurriculumSettings | SelfPlaySettings | LeagueSettings
STAGE_KINDS: Final[list[str]] = [
    kind for stage in get_args(AnyStage) for kind in get_args(stage.model_fields["kind"].annotation)
]


class EvaluationSettings(Schema):
    matches: int = Field(default=40, strict=True, ge=0, le=100_000)
    benchmark: Annotated[str, _among("benchmark", "quick", "full", "none")] = "quick"
    video_seconds: float = Field(default=20, strict=True, ge=0, le=300)
