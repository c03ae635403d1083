"""What a task's reward and ending are given: what each learner knows, in game units."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brainworks.arena.kinds import KIND_NAMES
from brainworks.core.errors import InputError, check_choice
from brainworks.core.vec import xyz
from brainworks.engine.engine import Engine
from brainworks.envs.rewards.compute import REWARD
from brainworks.envs.rewards.terms import TASK


Floats = NDArray[np.float64]


class TaskState:
    """Each field has a row for each learner. `docs/tasks.md` lists them."""

    def __init__(self, engine: Engine, learners: int, goal: int | None) -> None:
        percepts = engine.state.percepts[:, :learners]
        me, tally, enemy = percepts["me"], percepts["tally"], percepts["enemies"][:, :, 0]
        self.time_left = _rows(percepts["time_left"]) / 1000.0
        self.origin, self.velocity = (_vectors(me["body"][key]) for key in ("origin", "velocity"))
        self.alive = ~_rows(me["body"]["dead"])
        self.health, self.armor = _rows(me["health"]), _rows(me["armor"])
        self.score, self.frags = _rows(percepts["score"]), _rows(tally["frags"])
        self.deaths, self.suicides = _rows(tally["deaths"]), _rows(tally["suicides"])
        self.damage_dealt = _rows(tally["damage_dealt"]).sum(axis=1)
        self.damage_taken = _rows(tally["damage_taken"])
        known = _rows(percepts["enemy_count"]) > 0
        self.enemy_in_sight = known & _rows(enemy["in_sight"])
        self.enemy_distance = np.where(known, self._distance_to(enemy["origin"]), np.inf)
        self.goal_distance = np.zeros(len(known))
        if goal is not None:
            places = engine.tables.levels.map_entities["items"]["origin"][:, goal]  # type: ignore[call-overload]
            self.goal_distance = self._distance_to(places[percepts["arena"]])
        self._pickups = _rows(engine.state.players["stats"]["pickups"][:, :learners])

    def picked_up(self, *kinds: str) -> NDArray[np.int64]:
        """Return how many items of these kinds, or of any, the learner has taken."""
        columns = [
            KIND_NAMES.index(check_choice("item", k, KIND_NAMES)) for k in kinds or KIND_NAMES
        ]
        counts: NDArray[np.int64] = self._pickups[:, columns].sum(axis=1)
        return counts

    def _distance_to(self, places: Any) -> Floats:
        distances: Floats = np.linalg.norm(_vectors(places) - self.origin, axis=1)
        return distances


RewardFunction = Callable[[TaskState, TaskState], ArrayLike]  # before a step, and after it
EndingFunction = Callable[[TaskState], ArrayLike]


def apply_task_functions(
    buffers: Any,
    reward: RewardFunction | None,
    ending: EndingFunction | None,
    before: TaskState | None,
    now: TaskState,
) -> None:
    """Enter a task's own reward and ending. It ends a world for all if it does for one."""
    rows, worlds = len(buffers.rewards), len(buffers.ended)
    if reward and before:
        rewards = _one_each("reward", reward(before, now), rows) + 0.0
        buffers.rewards[:, TASK] = buffers.rewards[:, REWARD] = rewards
    if ending:
        over = _one_each("ending", ending(now), rows).reshape(worlds, -1).any(axis=1)
        buffers.terminated[over] = buffers.ended[over] = True


def _one_each(what: str, values: object, count: int) -> Floats:
    """Check what a task's function has returned."""
    try:
        array = np.broadcast_to(np.asarray(values, float), (count,))
    except (TypeError, ValueError):
        array = np.full(count, np.nan)
    if not np.isfinite(array).all():
        raise InputError(
            f"The {what} function must return {count} finite values, not {values!r:.80}."
        )
    return array


def _rows(field: Any) -> NDArray[Any]:
    return np.array(field).reshape(-1, *field.shape[2:])


def _vectors(field: Any) -> Floats:
    return xyz(field).reshape(-1, 3)
