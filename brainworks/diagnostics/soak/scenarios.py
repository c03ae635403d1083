"""The kinds of rough play."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

import numpy as np

from brainworks.arena.kinds import WEAPON_NAMES
from brainworks.engine.controller import FIRE, WEAPON
from brainworks.engine.loadout import MAX_POINTS, MAX_ROUNDS
from brainworks.envs.batch.env import Episodes
from brainworks.envs.spaces.actions import MultiDiscreteActions

CHANGE: Final = 0.1  # the chance that a part of an action changes; steady keys get somewhere
EXTREMES: Final = np.array([-1e30, -1.0, -1e-30, 0.0, 1.0, 1e30])
ARSENAL: Final = dict.fromkeys(WEAPON_NAMES, MAX_ROUNDS)

Driver = Callable[[Episodes, np.random.Generator, Any], Any]  # gets the last actions, or None


class Bout(NamedTuple):
    name: str
    worlds: int
    drive: Driver
    options: dict[str, Any]


def _held(fresh: Any, draws: np.random.Generator, last: Any) -> Any:
    return fresh if last is None else np.where(draws.random(fresh.shape) < CHANGE, fresh, last)


def _random(episodes: Episodes, draws: np.random.Generator, last: Any) -> Any:
    counts = MultiDiscreteActions.counts
    actions = _held(draws.integers(counts, size=(episodes.rows, len(counts))), draws, last)
    actions[:, WEAPON] *= draws.random(episodes.rows) < CHANGE  # or it would never get to fire
    return actions


def _extreme(episodes: Episodes, draws: np.random.Generator, last: Any) -> Any:
    return _held(draws.choice(EXTREMES, (episodes.rows, *episodes.actions.shape)), draws, last)


def _advised(episodes: Episodes, draws: np.random.Generator, last: Any) -> Any:
    return episodes.expert_actions(5)


def _firing(episodes: Episodes, draws: np.random.Generator, last: Any) -> Any:
    actions = _random(episodes, draws, last)
    actions[:, FIRE], actions[:, WEAPON] = 1, 0
    return actions


_PLASMA: Final = {"health": MAX_POINTS, "weapons": {"plasma_gun": MAX_ROUNDS}}
_FRAIL: Final = {"health": 1, "weapons": ARSENAL}
BOUTS: Final = (
    Bout("random", 256, _random, {"skill": [5], "reward": "shaped"}),
    Bout("extreme", 256, _extreme, {"learners": 2, "skill": [], "actions": "continuous"}),
    Bout("bots", 128, _advised, {"skill": [2.5], "loadout": {"weapons": ARSENAL}}),
    Bout("crowd", 32, _random, {"learners": 4, "skill": [1, 2, 4, 5], "loadout": _FRAIL}),
    Bout("plasma", 16, _firing, {"learners": 8, "skill": [], "loadout": _PLASMA}),
)
