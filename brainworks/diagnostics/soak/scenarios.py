"""The soak's scenarios: kinds of rough play."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

import numpy as np

from brainworks.arena.kinds import WEAPON_NAMES
from brainworks.engine.controller import FIRE, WEAPON
from brainworks.engine.loadout import MAX_POINTS, MAX_ROUNDS
from brainworks.envs.batch.env import BatchedEnv
from brainworks.envs.config.ids import (
    CAPTURE_THE_FLAG_V0,
    FREE_FOR_ALL_V0,
    TEAM_DEATHMATCH_V0,
    EnvType,
)
from brainworks.envs.spaces.actions import ChoiceActions

CHANGE: Final = 0.1  # the chance that a part of an action changes; steady keys get somewhere
EXTREMES: Final = np.array([-1e30, -1.0, -1e-30, 0.0, 1.0, 1e30])
ARSENAL: Final = dict.fromkeys(WEAPON_NAMES, MAX_ROUNDS)

Driver = Callable[[BatchedEnv, np.random.Generator, Any], Any]  # gets the last actions, or None


class SoakScenario(NamedTuple):
    name: str
    worlds: int
    drive: Driver
    options: dict[str, Any]
    env_type: EnvType = FREE_FOR_ALL_V0


def _held(fresh: Any, np_random: np.random.Generator, last: Any) -> Any:
    return fresh if last is None else np.where(np_random.random(fresh.shape) < CHANGE, fresh, last)


def _random(batch: BatchedEnv, np_random: np.random.Generator, last: Any) -> Any:
    assert isinstance(batch.action_set, ChoiceActions)
    counts = batch.action_set.counts
    actions = _held(np_random.integers(counts, size=(batch.num_envs, len(counts))), np_random, last)
    actions[:, WEAPON] *= np_random.random(batch.num_envs) < CHANGE  # or it would never get to fire
    return actions


def _extreme(batch: BatchedEnv, np_random: np.random.Generator, last: Any) -> Any:
    return _held(
        np_random.choice(EXTREMES, (batch.num_envs, *batch.action_set.shape)), np_random, last
    )


def _expert(batch: BatchedEnv, np_random: np.random.Generator, last: Any) -> Any:
    return batch.expert_actions(5)


def _firing(batch: BatchedEnv, np_random: np.random.Generator, last: Any) -> Any:
    actions = _random(batch, np_random, last)
    actions[:, FIRE], actions[:, WEAPON] = 1, 0
    return actions


_PLASMA: Final = {"health": MAX_POINTS, "weapons": {"plasma_gun": MAX_ROUNDS}}
_FRAIL: Final = {"health": 1, "weapons": ARSENAL}
_BRAWL: Final = {"team_size": 4, "learners": 2, "skill": 5, "friendly_fire": True}
SCENARIOS: Final = (
    SoakScenario("random", 256, _random, {"skill": [5], "reward": "shaped"}),
    SoakScenario("extreme", 256, _extreme, {"learners": 2, "skill": [], "actions": "continuous"}),
    SoakScenario("bots", 128, _expert, {"skill": [2.5], "loadout": {"weapons": ARSENAL}}),
    SoakScenario("crowd", 32, _random, {"learners": 4, "skill": [1, 2, 4, 5], "loadout": _FRAIL}),
    SoakScenario("plasma", 16, _firing, {"learners": 8, "skill": [], "loadout": _PLASMA}),
    SoakScenario("teams", 16, _random, _BRAWL | {"loadout": _FRAIL}, TEAM_DEATHMATCH_V0),
    SoakScenario("flags", 32, _expert, {"team_size": 3, "skill": 8}, CAPTURE_THE_FLAG_V0),
)
