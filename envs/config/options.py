"""The options of the environments, checked at the door."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Final, Self

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.library import load_arenas
from brainworks.bots.profile import parse_bot
from brainworks.core.errors import (
    InputError,
    check_bool,
    check_choice,
    check_float,
    check_function,
    check_int,
    unknown_name,
)
from brainworks.engine.loadout import LoadoutConfig, parse_loadout
from brainworks.engine.match_config import (
    DEFAULT_TIME_LIMIT,
    MAX_TIME_LIMIT,
    check_frag_limit,
    check_time_limit,
)
from brainworks.engine.rules import STANDARD_RULES
from brainworks.engine.rules_option import parse_mixed_rules
from brainworks.engine.teams import DEFAULT_TEAM_SIZE, TeamRules, parse_teams
from brainworks.envs.config.ids import DUEL, FREE_FOR_ALL, TASK, TEAM_MODES, EnvType, read_id
from brainworks.envs.config.lineup import (
    OPPONENT_OPTIONS,
    Lineup,
    Opponent,
    filled_seats,
    free_seats,
    named_opponents,
    parse_player,
)
from brainworks.envs.config.render_modes import RENDER_MODES
from brainworks.envs.policies.base import PolicyAgent
from brainworks.envs.rewards.task_state import EndingFunction, RewardFunction
from brainworks.envs.rewards.team_terms import TEAM_PRESETS, TEAM_TERMS
from brainworks.envs.rewards.terms import PRESETS, reward_weights
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.tasks import TASKS
from brainworks.sim.status import MAX_PLAYERS
from brainworks.view.settings import DEFAULT_SIZE, check_size

DEFAULT_BOT: Final = parse_bot(3)
USUAL_PLAYERS: Final = {DUEL: 2, FREE_FOR_ALL: 4, TASK: 1}  # bots fill up to this many
DEFAULTS: Final[dict[str, Any]] = {
    "skill": None,
    "opponent": None,
    "arena": "atrium",
    "rules": None,
    **AgentInterface().as_options(),
    "learners": 1,
    "autopilot": None,
    "loadout": None,
    "opponent_loadout": None,
    "reward": "score",
    "ending": None,
    "time_limit": DEFAULT_TIME_LIMIT,
    "frag_limit": None,
    "episode_seconds": None,
    "max_episode_steps": None,
    "privileged": False,
    "labels": False,
    "events": False,
    "flat_info": False,
    "render_mode": None,
    "render_size": DEFAULT_SIZE,
}
TEAM_DEFAULTS: Final[dict[str, Any]] = {
    "team_size": DEFAULT_TEAM_SIZE,
    "teammate": None,
    "friendly_fire": False,
    "sudden_death": False,
    "messages": True,
    "team_spirit": 1.0,
}
ELSEWHERE: Final = {
    **dict.fromkeys(TEAM_DEFAULTS, "BrainWorks/TeamDeathmatch-v0 and BrainWorks/CaptureTheFlag-v0"),
    "threads": "make_vec and make_vec_env",
    "autoreset_mode": "make_vec",
    "num_envs": "make_vec; make_vec_env calls it n_envs",
    "n_envs": "make_vec_env; make_vec calls it num_envs",
}


class OptionError(InputError, TypeError):
    """An option that is not taken. Callers that try one expect a TypeError."""


@dataclass(frozen=True)
class Options:
    """An environment's options, checked. `help_text.py` says what each means."""

    mode: str
    learners: int  # in each world; they take its first seats
    lineup: Lineup
    interface: AgentInterface
    autopilot: Opponent | None
    loadout: LoadoutConfig | None  # in place of the rules'
    opponent_loadout: LoadoutConfig | None
    weights: NDArray[np.float64]
    reward_fn: RewardFunction | None  # if the `reward` option is one, and `weights` are then zero
    ending_fn: EndingFunction | None
    time_limit: float
    frag_limit: int
    episode_seconds: float | None
    max_episode_steps: int | None
    privileged: bool
    labels: bool
    events: bool
    flat_info: bool
    render_mode: str | None
    render_size: tuple[int, int]
    teams: TeamRules | None = None
    team_spirit: float = 0.0

    def __post_init__(self) -> None:
        self.check_loadouts(self.lineup)
        self._check_steps((*self.lineup.seated, self.autopilot))
        if self.events and self.flat_info:
            raise InputError("events gives a list of any length, which flat_info cannot hold.")

    def fixed(self) -> dict[str, Any]:
        """Return the options that no curriculum can change, as plain values."""
        return self.interface.as_options() | {
            "id": self.mode,
            "learners": self.learners,
            "autopilot": self.autopilot and self.autopilot.name,
            "loadout": self.loadout,
            "opponent_loadout": self.opponent_loadout,
            "reward": _name_of(self.reward_fn) or self.weights.tolist(),
            "ending": _name_of(self.ending_fn),
            "time_limit": self.time_limit,
            "frag_limit": self.frag_limit,
            "episode_seconds": self.episode_seconds,
            "max_episode_steps": self.max_episode_steps,
            **(self.teams.as_data() | {"team_spirit": self.team_spirit} if self.teams else {}),
        }

    def lineup_changes(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Check the options of a reset or a curriculum, and return them as fields of a Lineup."""
        changes = _lineup_fields(self.mode, self.learners, self.teams, given)
        self._check_steps((*changes.get("opponents", ()), *changes.get("teammates", ())))
        return changes

    def _check_steps(self, opponents: tuple[Opponent | None, ...]) -> None:
        """Otherwise, worlds that began at different steps would be due at different ticks."""
        own = self.interface.ticks_per_step
        for opponent in opponents:
            if (
                isinstance(opponent, PolicyAgent)
                and opponent.in_step
                and own % opponent.interface.ticks_per_step
            ):
                raise InputError(
                    f"{opponent.name} is a class, so its ticks_per_step must divide "
                    f"the env's, {own}."
                )

    def check_loadouts(self, lineup: Lineup) -> None:
        arenas = (
            lineup.played_arenas() if self.teams or self.loadout or self.opponent_loadout else ()
        )
        for arena in arenas:  # a flag arena has been found for each, or refused
            for loadout in filter(None, (self.loadout, self.opponent_loadout)):
                loadout.check_against(arena)

    @classmethod
    def for_id(cls, env_id: object, given: Mapping[str, Any]) -> Self:
        env_type, registered = read_id(env_id)
        return cls.parse(env_type, registered | dict(given))

    @classmethod
    def parse(cls, env_type: EnvType, given: Mapping[str, Any]) -> Self:
        """Check a user's options, and fill in the defaults."""
        mode = env_type.mode
        given = over_defaults(_defaults_of(env_type, given), given)
        while mode == TASK and "task" in given:
            given = _over_task(dict(given))
        known = DEFAULTS | TEAM_DEFAULTS if mode in TEAM_MODES else DEFAULTS
        for name in given.keys() - known.keys():
            raise unknown_option(name, known)
        options = known | dict(given)
        teams = _teams(mode, options)
        most = 2 * teams.size if teams else 2 if mode == DUEL else MAX_PLAYERS
        learners = check_int("learners", options["learners"], 1, most)
        pilot, ending = options["autopilot"], options["ending"]
        if ending is not None:
            check_function("ending", ending, "now")
        if callable(options["reward"]):
            check_function("reward", options["reward"], "before", "now")
        shown, seconds = options["render_mode"], options["episode_seconds"]
        return cls(
            mode,
            learners,
            _first_lineup(mode, learners, teams, options),
            AgentInterface.parse(options, env_type.spaces),
            None if pilot is None else parse_player(pilot),
            _own_loadout("loadout", options),
            _own_loadout("opponent_loadout", options),
            _weights(options["reward"], teams),
            options["reward"] if callable(options["reward"]) else None,
            ending,
            check_time_limit(options["time_limit"]),
            check_frag_limit(options["frag_limit"]),
            None if seconds is None else check_float("episode_seconds", seconds, 4, MAX_TIME_LIMIT),
            _check_step_limit(options["max_episode_steps"]),
            check_bool("privileged", options["privileged"]),
            check_bool("labels", options["labels"]),
            check_bool("events", options["events"]),
            check_bool("flat_info", options["flat_info"]),
            None if shown is None else check_choice("render_mode", shown, RENDER_MODES),
            check_size("A frame's", options["render_size"]),
            teams,
            check_float("team_spirit", options.get("team_spirit", 0), 0, 1),
        )


def _teams(mode: str, options: Mapping[str, Any]) -> TeamRules | None:
    if mode not in TEAM_MODES:
        return None
    keys = "team_size", "friendly_fire", "sudden_death", "messages"
    return parse_teams(TEAM_MODES[mode], *(options[key] for key in keys))


def _weights(reward: object, teams: TeamRules | None) -> NDArray[np.float64]:
    if teams is None:
        return reward_weights(reward)
    return reward_weights(reward, TEAM_TERMS, PRESETS | TEAM_PRESETS[teams.mode])


def _first_lineup(
    mode: str, learners: int, teams: TeamRules | None, options: Mapping[str, Any]
) -> Lineup:
    """Bots of the default skill take whatever seats are not named."""
    seats = free_seats(teams.size, learners) if teams else (0, USUAL_PLAYERS[mode] - learners)
    given = {**options, "arena": load_arenas(options["arena"])}
    given["rules"] = STANDARD_RULES if options["rules"] is None else options["rules"]
    usual: Any = {"teammates": (DEFAULT_BOT,) * seats[0], "opponents": (DEFAULT_BOT,) * seats[1]}
    return Lineup(**usual | _lineup_fields(mode, learners, teams, given))


def _lineup_fields(
    mode: str, learners: int, teams: TeamRules | None, given: Mapping[str, Any]
) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    size = teams.size if teams else 0
    if (opponents := named_opponents(mode, learners, given, size)) is not None:
        fields["opponents"] = opponents
    if given.get("teammate") is not None:
        if teams is None:
            raise unknown_option("teammate")
        seats = free_seats(size, learners)[0]
        fields["teammates"] = filled_seats("teammate", given["teammate"], seats, parse_player)
    if given.get("arena") is not None:
        fields["arenas"] = load_arenas(given["arena"])
    if given.get("rules") is not None:
        fields["rules"] = tuple(own.with_teams(teams) for own in parse_mixed_rules(given["rules"]))
    return fields


def unknown_option(name: str, known: Iterable[str] = DEFAULTS) -> OptionError:
    if name in ELSEWHERE:
        return OptionError(f"{name} is taken only by {ELSEWHERE[name]}.")
    # TorchRL tries keywords, and knows a refusal only by Python's own words.
    usual = f"The env got an unexpected keyword argument {name!r}."
    return OptionError(f"{unknown_name('option', name, known)} {usual}")


def _defaults_of(env_type: EnvType, given: Mapping[str, Any]) -> dict[str, Any]:
    """An id's opponent gives way to a second learner, and its observation to a camera."""
    displaced = {"skill": given.get("learners", 1) != 1, "observation": bool(given.get("camera"))}
    return {key: value for key, value in env_type.defaults.items() if not displaced.get(key)}


def _own_loadout(name: str, options: Mapping[str, Any]) -> LoadoutConfig | None:
    return None if options[name] is None else parse_loadout(name, options[name])


def _check_step_limit(steps: object) -> int | None:
    """Gymnasium also writes no limit as -1."""
    if steps is None or (isinstance(steps, int) and steps == -1):
        return None
    return check_int("max_episode_steps", steps, 1)


def check_attribute(name: str) -> None:
    """Refuse to set an attribute that is named like an option, as the env would never see it."""
    if name in DEFAULTS or name in TEAM_DEFAULTS:
        raise InputError(
            f"set_attr cannot change {name!r}. Use set_next_episode for the skill, "
            "arena, rules and seed, and a new environment for anything else."
        )


def _over_task(given: dict[str, Any]) -> dict[str, Any]:
    """Lay options over those of a task: one of ours by name, or a user's as a dict."""
    task, tasks = given.pop("task"), {name.lower(): options for name, options in TASKS.items()}
    own = task if isinstance(task, Mapping) else tasks[check_choice("task", task, tasks)]
    return over_defaults(own, given)


def over_defaults(defaults: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Whoever is given as opponents replaces the default ones."""
    if any(given.get(key) is not None for key in OPPONENT_OPTIONS):
        defaults = {key: value for key, value in defaults.items() if key not in OPPONENT_OPTIONS}
    return {**defaults, **given}


def _name_of(function: Callable[..., Any] | None) -> str | None:
    if function is None:
        return None
    name: str = getattr(function, "__qualname__", type(function).__name__)
    return (
        f"{name} on line {function.__code__.co_firstlineno}" if name.endswith("<lambda>") else name
    )
