"""A callback that notes in a Stable-Baselines3 model how it must be played."""

import contextlib
import re
from typing import Any, Final

import numpy as np
from gymnasium.wrappers import ClipAction, RescaleAction, StickyAction

from brainworks.core.clock import TICK_MS
from brainworks.core.errors import InputError, needs_extra
from brainworks.envs.spaces.forms import shapes_of
from brainworks.envs.spaces.interface import STAMP
from brainworks.envs.spaces.rows import arrays_of, map_arrays
from brainworks.envs.spaces.training import (
    RECORD,
    SHARED_NEEDS_RAW,
    TrainingRecord,
    UnwrappedStep,
    restamp,
)

with needs_extra("train"):
    from stable_baselines3.common.callbacks import BaseCallback, CallbackList

UNWRAPPED_STEP: Final = "_unwrapped_step"  # the method of our envs
FIRST_CHECKS: Final = 16  # steps in a row
PERIOD: Final = 64  # steps between later checks, as a wrapper may act only at times
# Each leaves an action's meaning alone, or else changes the space, which a model's file shows.
HARMLESS_TO_ACTIONS: Final = (ClipAction, RescaleAction, StickyAction)
USUAL_WRAPPERS: Final = {"Monitor", "OrderEnforcing", "TimeLimit", "VecMonitor"}


def with_record(model: Any, callback: BaseCallback) -> BaseCallback:
    """Add ours to a model's callback, unless its env is someone else's."""
    reachable = False
    with contextlib.suppress(Exception):  # any library's adapter may be in the way
        reachable = model.env.has_attr(UNWRAPPED_STEP) and isinstance(
            model.env.env_method(UNWRAPPED_STEP, indices=[0])[0], UnwrappedStep
        )
    if not reachable and not hasattr(getattr(model.env, "observation_space", None), STAMP):
        return callback
    own = RecordTraining(reachable)
    own.init_callback(model)
    both = CallbackList([own, callback])  # ours first: another may save the model, or step the env
    both.model = model
    return both


def normalises_observations(model: Any) -> bool:
    return bool(getattr(model.get_vec_normalize_env(), "norm_obs", False))


class RecordTraining(BaseCallback):
    """Compares what the model is shown with what the env gave, whichever wrappers lie between.

    Where an adapter hides the env, so that it is not `reachable`, its space is taken on trust.
    """

    reads_endings_only = True  # of the infos, so FastPPO need make no others

    def __init__(self, reachable: bool) -> None:
        super().__init__()
        self._reachable, self._obstacle, self._first_time = reachable, "", 0

    def _on_step(self) -> bool:
        if not self._obstacle and (self.n_calls <= FIRST_CHECKS or self.n_calls % PERIOD == 0):
            self._record()
        return True

    def _record(self) -> None:
        model, env = self.model, self.training_env
        normalised, changed = normalises_observations(model), False
        if self._reachable and "new_obs" in self.locals:
            step = env.env_method(UNWRAPPED_STEP, indices=[0])[0]
            restamp(model, step.stamp)
            changed = self._changes_observations(step)
            if deed := "changes the observations" if changed else self._effect_on_actions(step):
                self._obstacle = f"a wrapper that {deed} (among {_wrapper_names(env)})"
        elif stamp := getattr(env.observation_space, STAMP, None):
            restamp(model, stamp)
        if (normalised or changed) and getattr(model.policy, "needs_raw_observations", False):
            raise InputError(SHARED_NEEDS_RAW)
        setattr(model, RECORD, TrainingRecord(normalised, self._obstacle)._asdict())

    def _changes_observations(self, step: UnwrappedStep) -> bool:
        expected, shown = step.observations, self.locals["new_obs"]
        if isinstance(shown, dict) != isinstance(expected, dict):
            return True
        if normaliser := self.model.get_vec_normalize_env():
            if shapes_of(normaliser.observation_space) != map_arrays(_row_shape, expected):
                return True
            expected = normaliser.normalize_obs(expected)
        wanted, given = arrays_of(expected), arrays_of(shown)
        return wanted.keys() != given.keys() or not all(
            _begins(given[k], wanted[k]) for k in wanted
        )

    def _effect_on_actions(self, step: UnwrappedStep) -> str:
        if self.n_calls == 1:
            self._first_time = step.time
        received = np.ravel(step.actions)
        sent = np.ravel(self.locals.get("clipped_actions", self.locals["actions"]))[: len(received)]
        if sent.shape != received.shape or not np.allclose(sent, received, atol=1e-6):
            harmless: Any = HARMLESS_TO_ACTIONS
            if not self.training_env.env_is_wrapped(harmless, indices=[0])[0]:
                return "changes the actions"
        too_long = step.time - self._first_time > step.stamp["ticks_per_step"] * TICK_MS
        if self.n_calls == 2 and too_long and not self.locals["dones"][0]:
            return "repeats each action, in place of ticks_per_step"
        return ""


def _row_shape(array: Any) -> tuple[int, ...]:
    return tuple(array.shape[1:])


def _begins(shown: Any, expected: Any) -> bool:
    """The library puts a picture's channels first, and does so again when it plays."""
    if not isinstance(shown, np.ndarray):
        return False
    first = shown[: len(expected)]
    if first.shape != expected.shape and expected.ndim == 4:
        expected = np.moveaxis(expected, -1, 1)
    return first.shape == expected.shape and np.allclose(first, expected, atol=1e-6)


def _wrapper_names(env: Any) -> str:
    names = []
    while hasattr(env, "venv"):
        names.append(type(env).__name__)
        env = env.venv
    with contextlib.suppress(AttributeError):  # Gymnasium's wrappers, even in another process
        names += re.findall(r"<(\w+)(?=<+\w+[< ])", env.env_method("__str__", indices=[0])[0])
    return ", ".join(name for name in names if name not in USUAL_WRAPPERS) or type(env).__name__
