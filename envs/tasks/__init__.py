"""Five small tasks, each of one faculty. A task is only options, so users can write the like."""

from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brainworks.envs.rewards.task_state import TaskState
from brainworks.envs.spaces.v0.layout import FIELDS
from brainworks.envs.spaces.v0.player import CLOCK_MS
from brainworks.sim.physics.movement import RUN_SPEED

FOLDER: Final = Path(__file__).parent
UNDYING: Final = 10_000  # health
ENDLESS: Final = 10_000  # rounds
FOUND_WITHIN: Final = 256.0  # u
HUNT_SECONDS: Final = 20
NOISE_EVERY: Final = 30  # tenths of a second
JUMP: Final = (0, 0, 1, 0, 0, 0, 0, 0)


def items_taken(before: TaskState, now: TaskState) -> ArrayLike:
    return now.picked_up() - before.picked_up()


def ground_gained(before: TaskState, now: TaskState) -> ArrayLike:
    """In seconds of plain running."""
    return (before.goal_distance - now.goal_distance) / RUN_SPEED


def has_found(now: TaskState) -> NDArray[np.bool_]:
    return np.asarray(now.enemy_in_sight & (now.enemy_distance < FOUND_WITHIN))


def time_to_spare(before: TaskState, now: TaskState) -> ArrayLike:
    """One for finding the enemy, and up to one more for doing it soon."""
    return np.where(has_found(now), 1.0 + now.time_left / HUNT_SECONDS, 0.0)


def hopper(observations: NDArray[np.float32]) -> NDArray[np.int64]:
    """It stands where it spawned, and gives itself away by jumping now and then."""
    tenths = np.rint(observations[:, FIELDS["match.time_left"]] * CLOCK_MS / 100)
    return np.outer(tenths % NOISE_EVERY == 0, JUMP)


TASKS: Final[dict[str, dict[str, Any]]] = {
    "Aim": {
        "arena": FOLDER / "pens.toml",
        "loadout": {"weapons": {"machinegun": ENDLESS}, "spawn": 0},
        "opponent": "bot:3-no-firing-no-chasing",
        "opponent_loadout": {"health": UNDYING, "spawn": 1},
        "reward": {"damage_dealt": 1.0, "aim": 1.0},
        "time_limit": 10,
    },
    "Dodge": {
        "arena": FOLDER / "pens.toml",
        "loadout": {"health": UNDYING, "weapons": {}, "spawn": 0},
        "opponent": "bot:3",
        "opponent_loadout": {"weapons": {"rocket_launcher": ENDLESS}, "spawn": 1},
        "reward": {"damage_taken": -1.0},
        "time_limit": 20,
    },
    "Collect": {
        "arena": FOLDER / "store.toml",
        "loadout": {"health": 100},
        "reward": items_taken,
        "time_limit": 60,
    },
    "StrafeJump": {
        "arena": FOLDER / "runway.toml",
        "loadout": {"weapons": {}, "goal": 0},
        "reward": ground_gained,
        "time_limit": 10,
    },
    "Hunt": {
        "arena": FOLDER / "warren.toml",
        "loadout": {"weapons": {}},
        "opponent": hopper,
        "opponent_loadout": {"health": UNDYING, "weapons": {}},
        "reward": time_to_spare,
        "ending": has_found,
        "time_limit": HUNT_SECONDS,
    },
}
