"""A user's class as a policy. It may keep a memory for each row, so it is shown every world."""

import contextlib
import copy
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brainworks.core.errors import USER_CODE_ERRORS, InputError
from brainworks.envs.policies.base import PolicyContext
from brainworks.envs.spaces.actions import ActionSet
from brainworks.envs.spaces.rows import Observations, copied, put, row_count, take

Rows = NDArray[np.bool_]


class StatefulPolicy:
    """Where it may forfeit, it does so only in the worlds whose rows make it fail.

    Those are found by trials on copies of it. From then on they are muted: in their place it is
    shown observations that it has accepted before.
    """

    def __init__(self, kind: Callable[[int], Any], seed: int) -> None:
        self._kind, self._seed = kind, seed
        self._made: Any = None
        self._accepted: Observations | None = None
        self._muted: Rows = np.zeros(0, bool)

    def __call__(self, context: PolicyContext) -> ArrayLike:
        all_worlds, world_ids = context.view.all_worlds, context.world_ids
        action_set = context.interface.action_set
        if self._made is None:  # here, a failure counts as the agent's own
            self._made, self._muted = self._kind(self._seed), np.zeros(len(all_worlds), bool)
        if context.fresh.any():
            _reset(self._made, np.isin(all_worlds, world_ids[context.fresh]))
        observations = context._replace(world_ids=all_worlds).observations()
        if context.forfeit is None:
            return action_set.check(self._made(observations), len(all_worlds))[world_ids]
        shown = self._shown(observations, self._muted)
        try:
            actions = self._made(copied(shown))  # it may write on what it is given
        except USER_CODE_ERRORS as error:
            culprits = self._culprits(observations)
            if not culprits.any():  # no row is to blame
                raise
            for world in world_ids[culprits[world_ids]].tolist():
                context.forfeit(world, error)
            self._muted |= culprits
            _reset(self._made, culprits)
            shown = self._shown(observations, self._muted)
            actions = self._made(copied(shown))
        self._accepted = shown
        return self._possible(action_set, actions, context)

    def _shown(self, observations: Observations, muted: Rows) -> Observations:
        if self._accepted is None or not muted.any():
            return observations
        shown = copied(observations)
        put(shown, muted, take(self._accepted, muted))
        return shown

    def _culprits(self, observations: Observations) -> Rows:
        """Halve the rows under suspicion, muting all the others, until each stands alone."""
        rows = np.arange(row_count(observations))
        culprits = np.zeros(len(rows), bool)
        if self._accepted is None:  # on a first call, any row that it accepts must serve for all
            tiled = (take(observations, np.full(len(rows), row)) for row in rows)
            self._accepted = next((own for own in tiled if self._accepts(own, culprits)), None)

        def fails_on(suspects: NDArray[np.int64]) -> bool:
            others = ~np.isin(rows, suspects)
            return not self._accepts(self._shown(observations, others | self._muted), others)

        groups = [] if self._accepted is None or fails_on(rows[:0]) else [rows]
        while groups:
            if not fails_on(group := groups.pop()):
                continue
            if len(group) == 1:
                culprits[group] = True
            else:
                groups += np.array_split(group, 2)
        return culprits

    def _accepts(self, observations: Observations, forgotten: Rows) -> bool:
        """Try a copy, so that no memory is disturbed. If there can be none, try a new one."""
        trial = None
        with contextlib.suppress(*USER_CODE_ERRORS):
            trial = copy.deepcopy(self._made)
        try:
            if trial is None:
                trial, forgotten = self._kind(self._seed), np.ones_like(forgotten)
            _reset(trial, forgotten)
            trial(copied(observations))
        except USER_CODE_ERRORS:
            return False
        return True

    def _possible(self, action_set: ActionSet, actions: Any, context: PolicyContext) -> ArrayLike:
        """Return the due worlds' actions. One that is impossible forfeits its own world."""
        count, world_ids = len(self._muted), context.world_ids
        with contextlib.suppress(InputError):
            due = action_set.check(actions, count)[world_ids]
            action_set.decode(due, len(due))
            return due
        if not _has_shape(actions, (count, *action_set.shape)):
            action_set.check(actions, count)  # which says what is wrong with the whole
        assert context.forfeit
        batch, due = np.asarray(actions), np.zeros((len(world_ids), *action_set.shape))
        for row, world in enumerate(world_ids.tolist()):
            try:
                action_set.decode(batch[world], None)
                due[row] = batch[world]
            except InputError as error:
                context.forfeit(world, error)
        return due


def _has_shape(actions: Any, shape: tuple[int, ...]) -> bool:
    with contextlib.suppress(ValueError, TypeError, RuntimeError):
        return bool(np.shape(actions) == shape)
    return False


def _reset(made: Any, rows: Rows) -> None:
    if rows.any() and hasattr(made, "reset"):
        made.reset(rows.copy())
