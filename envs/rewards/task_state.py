"""What a task's reward and ending are given: what each learner knows, in game units."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brainworks.arena.kinds import KIND_NAMES
from brainworks.core.errors import InputError, check_choice
from brainworks.core.jit.records import Records
from brainworks.core.vec import xyz
from brainworks.engine.arena_tables import ArenaTables
from brainworks.envs.rewards.compute import REWARD, StepBuffers
from brainworks.envs.rewards.terms import TASK

Floats = NDArray[np.float64]


class TaskState:
    """What each learner knows, in game units. Every attribute has a row for each learner.

    Attributes:
        time_left: Seconds.
        origin, velocity: (n_learners, 3)
        alive, health, armor: Its own.
        score, frags, deaths, suicides, damage_dealt, damage_taken: Totals of the episode.
        enemy_in_sight, enemy_distance: Of the first enemy; infinitely far if none is known.
        goal_distance: In a straight line; 0 with no goal.
    """

    def __init__(self, percepts: Records, tables: ArenaTables, goal: int | None) -> None:
        """`percepts` are the learners' own, by world and seat."""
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
            entities: Records = tables.levels.map_entities
            places = entities["items"]["origin"][:, goal]
            self.goal_distance = self._distance_to(places[percepts["arena"]])
        self._pickups = _rows(percepts["pickups"])

    def picked_up(self, *kinds: str) -> NDArray[np.int64]:
        """Return how many items of these kinds, or of any, the learner has taken."""
        columns = [
            KIND_NAMES.index(check_choice("item", k, KIND_NAMES)) for k in kinds or KIND_NAMES
        ]
        counts: NDArray[np.int64] = self._pickups[:, columns].sum(axis=1)
        return counts

    def _distance_to(self, places: Records) -> Floats:
        distances: Floats = np.linalg.norm(_vectors(places) - self.origin, axis=1)
        return distances


RewardFunction = Callable[[TaskState, TaskState], ArrayLike]  # before a step, and after it
EndingFunction = Callable[[TaskState], ArrayLike]


def apply_task_functions(
    buffers: StepBuffers,
    reward: RewardFunction | None,
    ending: EndingFunction | None,
    before: TaskState | None,
    now: TaskState,
) -> None:
    """Enter a task's own reward and ending. It ends a world for all if it does for one."""
    rows, worlds = len(buffers.rewards), len(buffers.done)
    if reward and before:
        rewards = _one_each("reward", reward(before, now), rows) + 0.0
        buffers.rewards[:, TASK] = buffers.rewards[:, REWARD] = rewards
    if ending:
        over = _one_each("ending", ending(now), rows).reshape(worlds, -1).any(axis=1)
        buffers.terminated[over] = buffers.done[over] = True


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


def _rows(field: Records) -> NDArray[Any]:
    return np.array(field).reshape(-1, *field.shape[2:])


def _vectors(field: Records) -> Floats:
    return xyz(field).reshape(-1, 3)
