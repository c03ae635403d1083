"""What an environment id stands for: a game mode, and a version of the spaces."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final, NamedTuple

import gymnasium

from brainworks.arena.library import FLAG_ARENAS
from brainworks.core.errors import InputError, unknown_name
from brainworks.envs.spaces.spec import TEAM_V0, V0, SpacesSpec

DUEL, FREE_FOR_ALL, TASK = "Duel", "FreeForAll", "Task"  # the modes
TEAM_DEATHMATCH, CAPTURE_THE_FLAG = "TeamDeathmatch", "CaptureTheFlag"
TEAM_MODES: Final = {TEAM_DEATHMATCH: "tdm", CAPTURE_THE_FLAG: "ctf"}  # as the rules name them


class EnvType(NamedTuple):
    """An environment's mode and spaces, which no option can change, and its own defaults."""

    mode: str
    spaces: SpacesSpec
    defaults: Mapping[str, Any] = MappingProxyType({})


DUEL_V0: Final = EnvType(DUEL, V0)
FREE_FOR_ALL_V0: Final = EnvType(FREE_FOR_ALL, V0)
TASK_V0: Final = EnvType(TASK, V0)
SIMPLE_DUEL_V0: Final = EnvType(
    DUEL, V0, {"observation": "compact", "actions": "simple", "reward": "combat", "skill": 1}
)
TEAM_DEATHMATCH_V0: Final = EnvType(TEAM_DEATHMATCH, TEAM_V0)
CAPTURE_THE_FLAG_V0: Final = EnvType(CAPTURE_THE_FLAG, TEAM_V0, {"arena": FLAG_ARENAS[0]})

_BY_ENTRY_POINT: Final = {
    "brainworks.envs.single:CaptureTheFlagEnv": CAPTURE_THE_FLAG_V0,
    "brainworks.envs.single:TeamDeathmatchEnv": TEAM_DEATHMATCH_V0,
    "brainworks.envs.single:DuelEnv": DUEL_V0,
    "brainworks.envs.single:FreeForAllEnv": FREE_FOR_ALL_V0,
    "brainworks.envs.single:SimpleDuelEnv": SIMPLE_DUEL_V0,
    "brainworks.envs.single:TaskEnv": TASK_V0,
}


def known_id(env_id: object) -> str:
    """Return one of our ids as it is registered, in whatever letter case it was given."""
    specs = gymnasium.registry.items()
    ours = {key.lower(): key for key, spec in specs if spec.entry_point in _BY_ENTRY_POINT}
    wanted = str(env_id).strip().lower().removeprefix("brainworks:")
    if wanted not in ours:
        full = ours.get(f"brainworks/{wanted}-v0")
        short = InputError(f"Unknown environment id {env_id!r}. Write it in full: {full}.")
        raise short if full else unknown_name("environment id", env_id, ours.values())
    return ours[wanted]


def read_id(env_id: object) -> tuple[EnvType, dict[str, Any]]:
    """Return the type of a registered id, and the options that it was registered with."""
    spec = gymnasium.registry[known_id(env_id)]
    limit = {"max_episode_steps": spec.max_episode_steps} if spec.max_episode_steps else {}
    return _BY_ENTRY_POINT[str(spec.entry_point)], limit | spec.kwargs
