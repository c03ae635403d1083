"""The options of the environments, checked at the door."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, Self

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.library import load_arenas
from brainworks.arena.model import Arena
from brainworks.bots.profile import Profile, parse_bot
from brainworks.core.errors import InputError, flag, one_of, real, unknown, whole
from brainworks.engine.setup import (
    DEFAULT_TIME_LIMIT,
    MAX_TIME_LIMIT,
    check_frag_limit,
    check_seed,
    check_time_limit,
)
from brainworks.envs.actions import ACTION_KINDS
from brainworks.envs.observation.encode import Aids
from brainworks.envs.rewards import reward_weights
from brainworks.envs.screen import RENDER_MODES
from brainworks.senses.percept import MAX_ENEMIES
from brainworks.view.settings import DEFAULT_SIZE, Camera, check_size, parse_camera

DUEL, FREE_FOR_ALL = "Duel", "FreeForAll"
DEFAULT_SKILL: Final = {DUEL: 3, FREE_FOR_ALL: (3, 3, 3)}
MAX_TICKS_PER_STEP: Final = 20
DEFAULTS: Final[dict[str, Any]] = {
    "skill": None,
    "arena": "atrium",
    "actions": "multidiscrete",
    "ticks_per_step": 2,
    "reward": "score",
    "time_limit": DEFAULT_TIME_LIMIT,
    "frag_limit": None,
    "episode_seconds": None,
    "memory": True,
    "routes": True,
    "camera": None,
    "privileged": False,
    "render_mode": None,
    "render_size": DEFAULT_SIZE,
}


class OptionError(InputError, TypeError):
    """An option that is not taken. Callers that try one expect a TypeError."""


@dataclass(frozen=True)
class Interface:
    """How an agent meets the game. A trained agent needs the one that it was trained with."""

    actions: str = DEFAULTS["actions"]
    ticks_per_step: int = DEFAULTS["ticks_per_step"]
    aids: Aids = Aids()  # noqa: RUF009 (a named tuple is immutable)
    camera: Camera | None = None  # whose picture takes the place of the vector

    @property
    def track(self) -> str:
        """Return the class of agents whose benchmark results can be compared with this one's."""
        if self.camera:
            return "camera"
        return "default" if self.aids.memory else "no memory aids"

    def as_options(self) -> dict[str, Any]:
        return {
            "actions": self.actions,
            "ticks_per_step": self.ticks_per_step,
            "camera": self.camera and self.camera.as_option(),
        } | self.aids._asdict()

    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> Self:
        options = DEFAULTS | dict(given)
        return cls(
            one_of("kind of actions", options["actions"], ACTION_KINDS),
            whole("ticks_per_step", options["ticks_per_step"], 1, MAX_TICKS_PER_STEP),
            Aids(flag("memory", options["memory"]), flag("routes", options["routes"])),
            parse_camera(options["camera"]),
        )


@dataclass(frozen=True)
class Lineup:
    """What a curriculum can change from one episode to the next."""

    opponents: tuple[Profile, ...]
    arenas: tuple[Arena, ...]  # the seed picks one
    seed: int | None = None  # None follows on from the last episode's


@dataclass(frozen=True)
class Options:
    mode: str
    lineup: Lineup
    interface: Interface
    weights: NDArray[np.float64]
    time_limit: float
    frag_limit: int
    episode_seconds: float | None
    privileged: bool
    render_mode: str | None
    render_size: tuple[int, int]

    def fixed(self) -> dict[str, Any]:
        """Return the options that no curriculum can change, as plain values."""
        limits = {"time_limit": self.time_limit, "frag_limit": self.frag_limit}
        rest = {"reward": self.weights.tolist(), "episode_seconds": self.episode_seconds}
        return {"id": self.mode} | self.interface.as_options() | limits | rest

    @classmethod
    def parse(cls, mode: str, given: Mapping[str, Any]) -> Self:
        for name in given.keys() - DEFAULTS.keys():
            raise OptionError(str(unknown("option", name, DEFAULTS)))
        options = DEFAULTS | dict(given)
        shown = options["render_mode"]
        skill = DEFAULT_SKILL[mode] if options["skill"] is None else options["skill"]
        seconds = options["episode_seconds"]
        return cls(
            mode,
            Lineup(_opponents(mode, skill), load_arenas(options["arena"])),
            Interface.parse(options),
            reward_weights(options["reward"]),
            check_time_limit(options["time_limit"]),
            check_frag_limit(options["frag_limit"]),
            None if seconds is None else real("episode_seconds", seconds, 4, MAX_TIME_LIMIT),
            flag("privileged", options["privileged"]),
            None if shown is None else one_of("render_mode", shown, RENDER_MODES),
            check_size("A frame's", options["render_size"]),
        )


def mode_of(env_id: object) -> str:
    modes = {f"BrainWorks/{mode}-v0": mode for mode in (DUEL, FREE_FOR_ALL)}
    name = str(env_id).removeprefix("brainworks:")
    if name not in modes:
        raise unknown("environment id", env_id, modes)
    return modes[name]


def reset_options(given: object) -> Mapping[str, Any]:
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise InputError(f"Reset options must be a dict, not {given!r}.")
    for name in given.keys() - {"skill", "arena"}:
        raise unknown("reset option", name, ("skill", "arena"))
    return given


def lineup_changes(mode: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """Check the options of a reset or a curriculum, and return them as fields of a Lineup."""
    changes: dict[str, Any] = {}
    if given.get("skill") is not None:
        changes["opponents"] = _opponents(mode, given["skill"])
    if given.get("arena") is not None:
        changes["arenas"] = load_arenas(given["arena"])
    return changes


def with_seed(changes: dict[str, Any], seed: object) -> dict[str, Any]:
    return changes if seed is None else changes | {"seed": check_seed(seed)}


def changed(lineup: Lineup, changes: Mapping[str, Any]) -> Lineup:
    return replace(lineup, **changes) if changes else lineup


def _opponents(mode: str, skill: object) -> tuple[Profile, ...]:
    if isinstance(skill, np.ndarray):
        skill = skill.tolist()
    if isinstance(skill, Sequence) and not isinstance(skill, str | bytes):
        entries = list(skill)
    elif mode == DUEL:
        entries = [skill]
    else:
        raise InputError(f"skill must list each opponent, such as [2, 3, 5], not {skill!r}.")
    if mode == DUEL and len(entries) != 1:
        raise InputError(f"A duel has one opponent, so skill must be one bot, not {skill!r}.")
    if not 1 <= len(entries) <= MAX_ENEMIES:
        raise InputError(f"skill must list 1 to {MAX_ENEMIES} opponents, not {len(entries)}.")
    return tuple(parse_bot(entry) for entry in entries)
