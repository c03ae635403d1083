"""The three action spaces. Each decodes to the same intents, which an agent's hand carries out."""

import itertools
from abc import ABC, abstractmethod
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.core.errors import InputError
from brainworks.engine.hand import FIRE, FORWARD, INTENT_SIZE, PITCH, RIGHT, UP, USE, WEAPON, YAW
from brainworks.sim.command import FULL, KEEP_WEAPON
from brainworks.sim.movement import WALK_INPUT

Intents = NDArray[np.float64]

MAX_YAW, MAX_PITCH = 64.0, 16.0  # degrees a step


def _turns(largest: float) -> list[float]:
    """No turn, then left and right by 0.5°, 1°, 2° and so on."""
    sizes = 0.5 * 2.0 ** np.arange(np.log2(largest) + 2)
    return [0.0, *(sign * size for size in sizes for sign in (1, -1))]


class Actions(ABC):
    @abstractmethod
    def space(self) -> spaces.Space[Any]:
        """Return a new space for one agent."""

    @abstractmethod
    def _intents(self, actions: NDArray[Any]) -> Intents:
        """Check the values of a batch of the right shape, and decode it."""

    shape: tuple[int, ...]

    def decode(self, actions: object, count: int | None) -> Intents:
        """Decode a batch of `count` actions, or a single one if that is None."""
        expected = self.shape if count is None else (count, *self.shape)
        try:
            array = np.asarray(actions)
        except (ValueError, TypeError, RuntimeError):
            array = np.asarray(None)
        if array.dtype.kind not in "biuf":
            raise InputError(f"An action must be an array of numbers, not {actions!r:.80}.")
        if array.shape != expected:
            raise InputError(f"Expected actions of shape {expected}, and got {array.shape}.")
        if array.dtype.kind == "f" and not np.isfinite(array).all():
            raise InputError("An action holds NaN or infinity.")
        return self._intents(array.reshape(-1, *self.shape))


def _choices(actions: NDArray[Any], counts: NDArray[np.int64], names: list[str]) -> NDArray[Any]:
    """Return a batch as indices, each of which is below its column's count."""
    wrong = (actions < 0) | (actions >= counts)
    if actions.dtype.kind == "f":
        wrong |= actions != np.floor(actions)
    if wrong.any():
        row, column = np.argwhere(wrong)[0]
        where = f" (in world {row})" if len(actions) > 1 else ""
        raise InputError(
            f"The action's {names[column]} must be a whole number from 0 to "
            f"{counts[column] - 1}, not {actions[row, column]}{where}."
        )
    return actions.astype(np.intp, copy=False)


class MultiDiscreteActions(Actions):
    """A choice for each control. All zeros does nothing."""

    # In the order of an intent's parts.
    CONTROLS: Final[dict[str, list[float]]] = {
        "forward": [0, 1, -1],
        "right": [0, 1, -1],
        "stance": [0, 1, -1, 0],  # run, jump, crouch, walk
        "yaw": _turns(MAX_YAW),
        "pitch": _turns(MAX_PITCH),
        "fire": [0, 1],
        "use": [0, 1],
        "weapon": [KEEP_WEAPON, *range(WEAPON_COUNT)],
    }
    WALKING: Final = 3
    shape = (len(CONTROLS),)
    counts = np.array([len(values) for values in CONTROLS.values()])
    _starts = np.cumsum(counts) - counts
    _values = np.concatenate(list(CONTROLS.values()))

    def space(self) -> spaces.Space[Any]:
        return spaces.MultiDiscrete(self.counts)

    def _intents(self, actions: NDArray[Any]) -> Intents:
        choices = _choices(actions, self.counts, list(self.CONTROLS))
        intents: Intents = self._values[choices + self._starts]
        intents[choices[:, UP] == self.WALKING, FORWARD : RIGHT + 1] *= WALK_INPUT / FULL
        return intents


class ContinuousActions(Actions):
    """The first seven parts of an intent, then a score for each weapon."""

    CURVE: Final = 127.0  # the largest turn is this many times what a straight scale would start at
    DEAD_ZONE: Final = 0.5  # of the jump and crouch axis, the use button and the weapon scores
    shape = (WEAPON + WEAPON_COUNT,)

    def space(self) -> spaces.Space[Any]:
        return spaces.Box(-1.0, 1.0, self.shape, np.float32)

    def _intents(self, actions: NDArray[Any]) -> Intents:
        values = np.clip(actions.astype(np.float64), -1.0, 1.0)
        intents = values[:, :INTENT_SIZE].copy()
        turns, scores = values[:, [YAW, PITCH]], values[:, WEAPON:]
        shares = np.sign(turns) * np.expm1(np.abs(turns) * np.log1p(self.CURVE)) / self.CURVE
        intents[:, [YAW, PITCH]] = shares * (MAX_YAW, MAX_PITCH)
        intents[:, UP] = np.sign(values[:, UP]) * (np.abs(values[:, UP]) > self.DEAD_ZONE)
        intents[:, FIRE], intents[:, USE] = values[:, FIRE] > 0.0, values[:, USE] > self.DEAD_ZONE
        chosen = scores.max(axis=1) > self.DEAD_ZONE
        intents[:, WEAPON] = np.where(chosen, scores.argmax(axis=1), KEEP_WEAPON)
        return intents


def _menu() -> Intents:
    moves: list[dict[int, float]] = [{}, {FORWARD: 1}, {FORWARD: -1}, {RIGHT: 1}, {RIGHT: -1}]
    turns: list[dict[int, float]] = [{YAW: yaw} for yaw in (0, 2, -2, 8, -8, 32, -32)]
    turns += [{PITCH: pitch} for pitch in (2, -2)]
    entries = [{FIRE: f, **m, **t} for f, m, t in itertools.product((0, 1), moves, turns)]
    entries += [{FORWARD: 1, UP: 1}, {UP: -1}, {USE: 1}]
    entries += [{WEAPON: weapon} for weapon in range(WEAPON_COUNT)]
    menu = np.zeros((len(entries), INTENT_SIZE))
    menu[:, WEAPON] = KEEP_WEAPON
    for row, entry in zip(menu, entries, strict=True):
        row[list(entry)] = list(entry.values())
    return menu


class DiscreteActions(Actions):
    """A menu of the commonest combinations."""

    MENU: Final = _menu()
    shape = ()

    def space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.MENU))

    def _intents(self, actions: NDArray[Any]) -> Intents:
        choices = _choices(actions[:, None], np.array([len(self.MENU)]), ["number"])
        intents: Intents = self.MENU[choices[:, 0]]
        return intents


ACTION_KINDS: Final[dict[str, Actions]] = {
    "multidiscrete": MultiDiscreteActions(),
    "continuous": ContinuousActions(),
    "discrete": DiscreteActions(),
}
