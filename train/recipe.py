"""Training recipes: short TOML files, checked before any long work."""

import math
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, Final, Self

from pydantic import Field, model_validator

from brainworks.agents.network.weights import pretrained_files
from brainworks.agents.resolve import model_file, names_a_path, resolve_agent
from brainworks.agents.runs import MANIFEST
from brainworks.arena.generator import TEST_SEEDS, is_generated, parse_name
from brainworks.arena.library import is_path, load_arenas
from brainworks.bots.skill import STYLES
from brainworks.core.errors import InputError, check_choice, suggestion, unknown_name
from brainworks.core.io.files import as_path
from brainworks.core.io.toml_files import Schema, located, read_toml
from brainworks.core.system.memory import check_memory
from brainworks.envs.config.ids import DUEL, TASK
from brainworks.envs.config.limits import MAX_WORLDS, check_batch_memory, worlds_for
from brainworks.envs.config.lineup import OPPONENT_OPTIONS, Opponent, changed, parse_player
from brainworks.envs.config.options import Options, over_defaults
from brainworks.envs.spaces.actions import ChoiceActions
from brainworks.envs.spaces.forms import observation_forms
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.parts import ENTITIES
from brainworks.train.settings import (
    MAX_ROWS,
    STAGE_KINDS,
    AnyStage,
    CurriculumSettings,
    EvaluationSettings,
    ImitationSettings,
    LeagueSettings,
    LearnerSettings,
    NetworkSettings,
    PpoSettings,
    StageSettings,
    Width,
)

FORMAT: Final = 1
BUILTIN: Final = Path(__file__).parent
DEFAULT: Final = "rookie"
MIN_MINUTES, MAX_MINUTES = 0.01, 100_000
MAX_TICKS: Final = 10**12
# The keys whose values may be paths, each with its test for one.
NAMING_FILES: Final[dict[str, Callable[[str], bool]]] = {
    **dict.fromkeys(("arena", "arenas"), is_path),
    **dict.fromkeys(("opponent", "teammate", "teacher"), names_a_path),
    "rules": lambda text: text.lower().endswith(".toml"),
}
BYTES_A_FEATURE: Final = 4
BYTES_A_UNIT: Final = 24  # of a layer, for each row of a batch: two networks, forward and back


class Recipe(Schema):
    minutes: float = Field(default=5, strict=True, ge=MIN_MINUTES, le=MAX_MINUTES)
    ticks: int | None = Field(default=None, strict=True, ge=1, le=MAX_TICKS)  # in place of minutes
    worlds: int = Field(default=256, strict=True, ge=1, le=MAX_WORLDS)
    start: str | None = Field(default=None, min_length=1)
    widen: list[Width] | None = Field(default=None, min_length=1, max_length=8)
    env: dict[str, Any] = Field(default_factory=dict)
    network: NetworkSettings = NetworkSettings()
    ppo: LearnerSettings = LearnerSettings()
    stage: list[Annotated[AnyStage, Field(discriminator="kind")]] = Field(
        min_length=1, max_length=32
    )
    evaluation: EvaluationSettings = EvaluationSettings()

    @model_validator(mode="before")
    @classmethod
    def _fill_stages(cls, given: dict[str, Any]) -> dict[str, Any]:
        """With no stages, a recipe is plain PPO. A stage's `ppo` lies over the recipe's."""
        stages, common = given.get("stage", [{"kind": "ppo"}]), given.get("ppo", {})
        if not isinstance(stages, list) or not all(isinstance(one, dict) for one in stages):
            return given
        try:
            LearnerSettings.model_validate(common)
        except ValueError:  # it is reported once, in its own place
            common = {}
        return given | {"stage": [_filled(stage, common) for stage in stages]}

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.start is not None and "network" in self.model_fields_set:
            raise ValueError("start brings its own network, so leave out [network]")
        if self.widen and self.start is None:
            raise ValueError("widen is for the network that start brings")
        for stage in self.stage:
            rollout = self.worlds * stage.ppo.n_steps
            if rollout > MAX_ROWS:
                raise ValueError(f"worlds times n_steps is {rollout}, over the limit of {MAX_ROWS}")
            if stage.ppo.batch_size < 2 or rollout % stage.ppo.batch_size:
                raise ValueError(
                    f"batch_size must exceed 1 and divide worlds times n_steps, {rollout}"
                )
        return self

    @property
    def env_id(self) -> str:
        return str(self.env.get("id", f"BrainWorks/{DUEL}-v0"))

    @property
    def imitates(self) -> bool:
        return any(isinstance(stage, ImitationSettings) or _swims(stage) for stage in self.stage)

    def env_options(self, stage: StageSettings | None = None) -> dict[str, Any]:
        options = over_defaults(self.env, stage.env if stage else {})
        return {key: value for key, value in options.items() if key != "id"}

    def options(self, stage: StageSettings | None = None) -> Options:
        return Options.for_id(self.env_id, self.env_options(stage))

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(exclude={"network"} if self.start else {"start"})


def _swims(stage: StageSettings) -> bool:
    return isinstance(stage, PpoSettings) and stage.swimming > 0


def _filled(stage: dict[str, Any], common: dict[str, Any]) -> dict[str, Any]:
    own = stage.get("ppo", {})
    if "kind" not in stage:
        raise InputError(f"each [[stage]] needs a kind, one of: {', '.join(STAGE_KINDS)}")
    kind = check_choice("kind of stage", stage["kind"], STAGE_KINDS)
    return stage | {"kind": kind, "ppo": common | own if isinstance(own, dict) else own}


def load_recipe(name: str, budget: dict[str, Any] | None = None) -> tuple[str, Recipe]:
    """Return the short name and contents of a built-in recipe, or of a `.toml` file.

    `budget` replaces its `minutes` or `ticks`.
    """
    builtin = sorted(path.stem for path in BUILTIN.glob("*.toml"))
    if name.lower() in builtin:
        path = BUILTIN / f"{name.lower()}.toml"
    elif name.lower().endswith(".toml"):
        path = as_path(name)
    elif os.path.lexists(as_path(name) / MANIFEST):
        raise InputError(f"{name} is a run, not a recipe. Add --resume to carry it on.")
    else:
        raise unknown_name("recipe", name, [*builtin, "the path of a .toml file"])
    recipe = with_full_paths(read_toml(path, Recipe, FORMAT), path.absolute().parent)
    try:
        recipe = with_its_agents_interface(recipe).model_copy(update=budget)
        check_recipe(recipe)
    except InputError as error:
        raise located(path, str(error)) from None
    return path.stem, recipe


def check_recipe(recipe: Recipe) -> None:
    """Check what the schema cannot: the env's options, and that the stages suit them."""
    place = "env"
    try:
        options = recipe.options()
        if options.autopilot or options.render_mode:
            raise InputError("recipes do not take autopilot or render_mode.")
        if options.flat_info or options.max_episode_steps:  # stages read names and outcomes
            raise InputError("recipes do not take flat_info or max_episode_steps.")
        _check_lineup(options, {})
        worlds_for(options, recipe.worlds)
        check_batch_memory(options, recipe.worlds, len(options.lineup.seated))
        _check_network(None if recipe.start else recipe.network, options.interface)
        for number, stage in enumerate(recipe.stage, 1):
            place = f"stage #{number}"
            _check_stage(stage, recipe.options(stage))
            _check_room(recipe, stage, options.interface)
            _check_ticks(recipe, stage, options.interface)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _check_network(network: NetworkSettings | None, interface: AgentInterface) -> None:
    """There is none if the recipe starts from an agent."""
    if interface.camera and interface.camera.channels_last:
        raise InputError("a recipe's camera has its channels first.")
    if network is None:
        return
    suited = "cnn" if interface.camera else "attention" if ENTITIES in interface.parts else "mlp"
    if network.kind == "shared" and not interface.is_plain_vector:
        raise InputError(f'this observation needs [network] kind = "{suited}".')
    if network.kind == "shared" and interface.actions != AgentInterface().actions:
        raise InputError('these actions need [network] kind = "mlp".')
    if network.kind == "cnn" and not interface.camera:
        raise InputError("the cnn network needs a camera.")
    if network.kind == "attention" and ENTITIES not in interface.parts:
        raise InputError('the attention network needs observation = "entities".')
    if network.inputs and not interface.is_plain_vector:
        raise InputError("[network.inputs] names the fields of the plain vector observation.")


def _check_room(recipe: Recipe, stage: StageSettings, interface: AgentInterface) -> None:
    rows = stage.ppo.batch_size
    check_memory(
        f"batch_size {rows:,}", rows * sum(recipe.widen or recipe.network.layers) * BYTES_A_UNIT
    )
    if not interface.is_plain_vector:
        features = sum(math.prod(form.shape) for form in observation_forms(interface).values())
        kept = recipe.worlds * stage.ppo.n_steps + getattr(stage, "memory", 0)
        size = kept * features * BYTES_A_FEATURE
        check_memory(f"Keeping {kept:,} steps, by n_steps and memory,", size)


def _check_ticks(recipe: Recipe, stage: StageSettings, interface: AgentInterface) -> None:
    rollout = recipe.worlds * stage.ppo.n_steps * interface.ticks_per_step
    share = stage.share / sum(other.share for other in recipe.stage)
    if recipe.ticks is not None and recipe.ticks * share < rollout:
        raise InputError(
            f"its share of {recipe.ticks:,} ticks is less than a rollout, {rollout:,}."
        )


def _check_stage(stage: StageSettings, options: Options) -> None:
    _check_lineup(options, {})
    has_choices = isinstance(options.interface.action_set, ChoiceActions)
    if not has_choices and (not isinstance(stage, PpoSettings) or stage.anchor):
        raise InputError("imitation and anchors need the multidiscrete, simple or fine actions.")
    if _swims(stage) and not _has_default_spaces(options.interface):
        raise InputError(
            "swimming needs the plain vector, routes, multidiscrete actions and no teams."
        )
    if isinstance(stage, ImitationSettings):
        _check_styles([parse_player(stage.teacher)])
    if isinstance(stage, CurriculumSettings):
        _check_curriculum(stage, options)
    if isinstance(stage, LeagueSettings):
        _check_league(stage, options)


def _has_default_spaces(interface: AgentInterface) -> bool:
    usual = AgentInterface()
    same = interface.spaces is usual.spaces and interface.actions == usual.actions
    return same and interface.is_plain_vector and interface.observation_options.routes


def _check_follows_wins(stage: StageSettings, options: Options) -> None:
    if options.mode == TASK or options.learners > (options.teams.size if options.teams else 1):
        raise InputError(
            "it follows a win rate, so it needs a match with one learner, or one team."
        )
    if stage.env.keys() & OPPONENT_OPTIONS:
        raise InputError("it sets the skill itself, from first_skill on.")


def _check_league(stage: LeagueSettings, options: Options) -> None:
    _check_follows_wins(stage, options)
    if options.teams:
        raise InputError("a league has no teams. Use a curriculum, or self-play.")
    for number, division in enumerate(stage.division, 1):
        bots = [division.first_skill] * (division.players - 2)
        lineup = division.lineup() | {
            "opponent": [division.opponent or division.first_skill, *bots]
        }
        try:
            if options.mode == DUEL and division.players > 2:
                raise InputError(
                    f'{division.players} players need id = "BrainWorks/FreeForAll-v0".'
                )
            _check_lineup(options, lineup)
        except InputError as error:
            raise InputError(f"division #{number}: {error}") from None


def _check_curriculum(stage: CurriculumSettings, options: Options) -> None:
    _check_follows_wins(stage, options)
    listed: set[str] = set()
    for group in stage.arenas:
        _check_lineup(options, {"arena": group})
        names = {arena.name for arena in load_arenas(group)}
        if names & listed:
            raise InputError(f"{min(names & listed)} is in two groups of arenas.")
        listed |= names


def _check_styles(players: Iterable[Opponent]) -> None:
    for player in players:
        traits = dict(getattr(player, "overrides", ())).items()
        if any(style.items() <= traits for style in STYLES.values()):
            raise InputError(f"{player.name} has a style, and those are reserved for testing.")


def _check_lineup(options: Options, changes: dict[str, Any]) -> None:
    """Refuse what the benchmark holds out."""
    lineup = changed(options.lineup, options.lineup_changes(changes))
    _check_styles(lineup.seated)
    for arena in lineup.arenas:
        if is_generated(arena.name) and parse_name(arena.name).seed in TEST_SEEDS:
            seeds = f"{TEST_SEEDS[0]} to {TEST_SEEDS[-1]}"
            raise InputError(f"{arena.name} is reserved for testing, as are seeds {seeds}.")


def with_its_agents_interface(recipe: Recipe) -> Recipe:
    """An agent goes on as it was trained, unless the recipe says otherwise."""
    if recipe.start is None:
        return recipe
    if model_file(recipe.start) is None:
        hint = suggestion(Path(recipe.start).name, pretrained_files())
        raise InputError(f"start: {recipe.start} is not a pretrained agent, run or model.{hint}")
    agent: Any = resolve_agent(recipe.start)
    return recipe.model_copy(update={"env": agent.interface.as_options() | recipe.env})


def with_full_paths(recipe: Recipe, folder: Path) -> Recipe:
    """Files are sought beside the recipe. A resumed run finds them from any working folder."""
    data = recipe.as_data()
    inner = [own for stage in data["stage"] for own in (stage["env"], *stage.get("division", ()))]
    for table in (data["env"], *data["stage"], *inner):
        for key in table.keys() & NAMING_FILES.keys():
            table[key] = _beside(folder, table[key], NAMING_FILES[key])
    if recipe.start is not None and recipe.start.strip().lower() not in pretrained_files():
        data["start"] = str(folder / as_path(recipe.start))
    return Recipe.model_validate(data)


def _beside(folder: Path, given: object, names_file: Callable[[str], bool]) -> object:
    if isinstance(given, list):
        return [_beside(folder, entry, names_file) for entry in given]
    return str(folder / as_path(given)) if isinstance(given, str) and names_file(given) else given
