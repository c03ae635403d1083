"""The action spaces.

Each decodes an action into the same controls, which `engine/controller.py` turns into Commands.
"""

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.bots.wrist import MAX_PITCH, MAX_YAW
from brainworks.core.errors import InputError
from brainworks.core.jit.calls import direct
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import Array
from brainworks.engine.controller import (
    BEST_WEAPON,
    CONTROL_COUNT,
    FIRE,
    FORWARD,
    LEVEL_VIEW,
    PITCH,
    RIGHT,
    SAY,
    UP,
    USE,
    WEAPON,
    YAW,
    Controls,
)
from brainworks.sim.command import FULL, KEEP_WEAPON, NOTHING
from brainworks.sim.physics.movement import WALK_INPUT

KEYS: Final = slice(FORWARD, RIGHT + 1)
WALKING: Final = 3  # the stance
IDLE_PACE, WALKING_PACE = 0.25, 0.75  # of full keys: nearer to standing, and to walking
DIAGONAL: Final = np.tan(np.pi / 8)  # the lesser key's share from which both are pressed
CURVE: Final = 127.0  # a continuous turn's largest is this many times what a straight scale gives
LOG_CURVE: Final = math.log1p(CURVE)
FINE_KEYS: Final = [step / 16 for step in range(1, 17)]
FINE_TURNS: Final = [*(round(2 ** (step / 4), 4) for step in range(-16, 30)), 180.0]  # degrees
_INDEX: Final = np.dtype(np.int64)


def _both_ways(sizes: Iterable[float]) -> list[float]:
    return [0.0, *(sign * size for size in sizes for sign in (1, -1))]


def _turns(largest: float) -> list[float]:
    """No turn, then left and right by 0.5°, 1°, 2° and so on."""
    return _both_ways(0.5 * 2.0 ** np.arange(np.log2(largest) + 2))


class ActionSet(ABC):
    """An action space, with the way from its actions to controls and back."""

    @abstractmethod
    def space(self) -> spaces.Space[Any]:
        """Return a new space for one agent."""

    @abstractmethod
    def _decode_batch(self, actions: NDArray[Any]) -> Controls:
        """Check the values of a batch of the right shape, and decode it."""

    @abstractmethod
    def encode(self, controls: Controls) -> NDArray[Any]:
        """Return the nearest actions to controls whose turns are among `yaws` and `pitches`."""

    shape: tuple[int, ...]
    eight_ways = True  # of moving
    is_fine = False  # enough to give a bot's own keys and turns, tick by tick
    yaws: NDArray[np.float64]  # degrees
    pitches: NDArray[np.float64]

    def check(self, actions: object, count: int | None) -> NDArray[Any]:
        """Return a batch of `count` actions, or a single one if that is None, as a batch."""
        expected = self.shape if count is None else (count, *self.shape)
        try:
            array = np.asarray(actions)
        except (ValueError, TypeError, RuntimeError):
            array = np.asarray(None)
        kind = array.dtype.kind
        if kind not in "biuf":
            raise InputError(f"An action must be an array of numbers, not {actions!r:.80}.")
        if array.shape != expected:
            raise InputError(f"Expected actions of shape {expected}, and got {array.shape}.")
        if kind == "f" and not np.isfinite(array).all():
            raise InputError("An action holds NaN or infinity.")
        return array[None] if count is None else array

    def decode(self, actions: object, count: int | None) -> Controls:
        """Check actions as `check` does, and return a row of controls for each."""
        return self._decode_batch(self.check(actions, count))


def _choices(actions: NDArray[Any], counts: NDArray[np.int64], names: list[str]) -> NDArray[Any]:
    """Return a batch as indices, each of which is below its column's count."""
    wrong = (actions < 0) | (actions >= counts)
    if actions.dtype.kind == "f":
        wrong |= actions != np.floor(actions)
    if wrong.any():
        row, column = np.argwhere(wrong)[0]
        raise InputError(
            f"The action's {names[column]} must be a whole number from 0 to "
            f"{counts[column] - 1}, not {actions[row, column]}"
            + (f" (in row {row})." if len(actions) > 1 else ".")
        )
    return np.array(actions).astype(_INDEX)


class ChoiceActions(ActionSet):
    """A choice of value for each control. One that has a single value is no part of the action."""

    CONTROLS: ClassVar[dict[str, list[float]]]  # in the order of the controls
    counts: ClassVar[NDArray[np.int64]]  # of each part's choices
    _all_counts: ClassVar[NDArray[np.int64]]
    _values: ClassVar[NDArray[np.float64]]

    def __init_subclass__(cls) -> None:
        controls = [*cls.CONTROLS.values()]
        controls += [[NOTHING]] * (CONTROL_COUNT - len(controls))  # most have no message
        cls._all_counts = np.array([len(values) for values in controls])
        cls._values = np.concatenate(controls)
        cls.counts = cls._all_counts[cls._all_counts > 1]
        cls.shape, cls.yaws = cls.counts.shape, np.array(cls.CONTROLS["yaw"])
        cls.pitches = np.array([own for own in cls.CONTROLS["pitch"] if own != LEVEL_VIEW])

    def space(self) -> spaces.Space[Any]:
        return spaces.MultiDiscrete(self.counts)

    def decode(self, actions: object, count: int | None) -> Controls:
        """What the space itself yields needs no checks but those that the kernel makes."""
        expected = self.shape if count is None else (count, *self.shape)
        if type(actions) is np.ndarray and actions.dtype is _INDEX and actions.shape == expected:
            controls = np.empty((count or 1, CONTROL_COUNT))
            if _look_up_controls(actions.ravel(), self._all_counts, self._values, controls):
                return controls
        return super().decode(actions, count)

    def _decode_batch(self, actions: NDArray[Any]) -> Controls:
        names = [name for name, values in self.CONTROLS.items() if len(values) > 1]
        return self.decode(_choices(actions, self.counts, names), len(actions))

    def encode(self, controls: Controls) -> NDArray[Any]:
        wanted = controls.copy()
        if self.eight_ways:
            wanted[:, KEYS] = _nearest_keys(controls[:, KEYS])
        parts = ((at, own) for at, own in enumerate(self.CONTROLS.values()) if len(own) > 1)
        return np.column_stack([np.abs(wanted[:, [at]] - own).argmin(axis=1) for at, own in parts])


class MultiDiscreteActions(ChoiceActions):
    """The default. All zeros does nothing."""

    CONTROLS: ClassVar[dict[str, list[float]]] = {
        "forward": [0, 1, -1],
        "right": [0, 1, -1],
        "stance": [0, 1, -1, 0],  # run, jump, crouch, walk
        "yaw": _turns(MAX_YAW),
        "pitch": _turns(MAX_PITCH),
        "fire": [0, 1],
        "use": [0, 1],
        "weapon": [KEEP_WEAPON, *range(WEAPON_COUNT)],
    }

    def encode(self, controls: Controls) -> NDArray[Any]:
        choices, pace = super().encode(controls), np.abs(controls[:, KEYS]).max(axis=1)
        choices[(pace >= IDLE_PACE) & (pace < WALKING_PACE) & (choices[:, UP] == 0), UP] = WALKING
        return choices


class SimpleActions(ChoiceActions):
    """Few enough for random play to find a frag: it holds the best weapon, and can look level."""

    CONTROLS: ClassVar[dict[str, list[float]]] = {
        "forward": [0, 1, -1],
        "right": [0, 1, -1],
        "stance": [0],
        "yaw": _both_ways((1, 4, 16, 64)),
        "pitch": [*_both_ways((1, 4)), LEVEL_VIEW],
        "fire": [0, 1],
        "use": [0],
        "weapon": [BEST_WEAPON],
    }


class FineActions(ChoiceActions):
    """Keys in sixteenths, and four turns to each doubling, from 1/16° to any direction."""

    eight_ways, is_fine = False, True
    CONTROLS: ClassVar[dict[str, list[float]]] = MultiDiscreteActions.CONTROLS | {
        "forward": _both_ways(FINE_KEYS),
        "right": _both_ways(FINE_KEYS),
        "stance": [0, 1, -1],
        "yaw": _both_ways(FINE_TURNS),
        "pitch": _both_ways(FINE_TURNS),
    }


@entry_point
def look_up_controls(
    choices: Array[int], counts: Array[int], values: Array[float], out: Array[Array[float]]
) -> bool:
    """Write each control's value. Return False at a choice that does not exist."""
    taken = 0
    for row in range(len(out)):
        start = 0
        for part in range(CONTROL_COUNT):
            choice = choices[taken] if counts[part] > 1 else 0
            if not 0 <= choice < counts[part]:
                return False
            out[row][part] = values[start + choice]
            start, taken = start + counts[part], taken + (counts[part] > 1)
            if part == UP and choice == WALKING:
                out[row][FORWARD] *= WALK_INPUT / FULL
                out[row][RIGHT] *= WALK_INPUT / FULL
    return True


_look_up_controls = direct(look_up_controls)


def _nearest_keys(keys: Controls) -> Controls:
    """Return the nearest of the eight directions, or none for the gentlest push."""
    pace = np.abs(keys).max(axis=1, keepdims=True)
    pressed: Controls = np.sign(keys) * (np.abs(keys) > DIAGONAL * pace) * (pace >= IDLE_PACE)
    return pressed


@kernel
def _curved(value: float) -> float:
    """Return the share of the largest turn. NumPy's `expm1` would round differently by CPU."""
    return math.copysign(math.expm1(abs(value) * LOG_CURVE) / CURVE, value)


@entry_point
def curve_turns(controls: Array[Array[float]]) -> None:
    for row in controls:
        row[YAW], row[PITCH] = _curved(row[YAW]) * MAX_YAW, _curved(row[PITCH]) * MAX_PITCH


_curve_turns = direct(curve_turns)


class ContinuousActions(ActionSet):
    """The first seven controls, then a score for each weapon."""

    DEAD_ZONE: Final = 0.5  # of the jump and crouch axis, the use button and the weapon scores
    shape, eight_ways = (WEAPON + WEAPON_COUNT,), False
    yaws, pitches = np.outer((MAX_YAW, MAX_PITCH), [*map(_curved, np.linspace(-1.0, 1.0, 129))])

    def space(self) -> spaces.Space[Any]:
        return spaces.Box(-1.0, 1.0, self.shape, np.float32)

    def _decode_batch(self, actions: NDArray[Any]) -> Controls:
        values = np.clip(actions.astype(np.float64), -1.0, 1.0)
        controls = values[:, :CONTROL_COUNT].copy()
        scores, controls[:, SAY] = values[:, WEAPON : WEAPON + WEAPON_COUNT], NOTHING
        _curve_turns(controls)
        controls[:, UP] = np.sign(values[:, UP]) * (np.abs(values[:, UP]) > self.DEAD_ZONE)
        controls[:, FIRE], controls[:, USE] = values[:, FIRE] > 0.0, values[:, USE] > self.DEAD_ZONE
        chosen = scores.max(axis=1) > self.DEAD_ZONE
        controls[:, WEAPON] = np.where(chosen, scores.argmax(axis=1), KEEP_WEAPON)
        return controls

    def encode(self, controls: Controls) -> NDArray[Any]:
        actions = np.zeros((len(controls), *self.shape), np.float32)
        actions[:, :WEAPON] = controls[:, :WEAPON]
        shares = controls[:, [YAW, PITCH]] / (MAX_YAW, MAX_PITCH)
        sizes = np.log1p(np.abs(shares) * CURVE) / LOG_CURVE
        actions[:, [YAW, PITCH]] = np.sign(shares) * np.minimum(sizes, 1.0)
        actions[:, FIRE] = 2.0 * controls[:, FIRE] - 1.0
        actions[:, WEAPON:][:, :WEAPON_COUNT] = controls[:, [WEAPON]] == np.arange(WEAPON_COUNT)
        return actions


def menu_of(*more: dict[int, float]) -> Controls:
    moves: list[dict[int, float]] = [{}, {FORWARD: 1}, {FORWARD: -1}, {RIGHT: 1}, {RIGHT: -1}]
    turns: list[dict[int, float]] = [{YAW: yaw} for yaw in (0, 2, -2, 8, -8, 32, -32)]
    turns += [{PITCH: pitch} for pitch in (2, -2)]
    entries = [{FIRE: f, **m, **t} for f, m, t in itertools.product((0, 1), moves, turns)]
    entries += [{FORWARD: 1, UP: 1}, {UP: -1}, {USE: 1}]
    entries += [{WEAPON: weapon} for weapon in range(WEAPON_COUNT)]
    entries += more
    menu = np.zeros((len(entries), CONTROL_COUNT))
    menu[:, WEAPON] = KEEP_WEAPON
    for row, entry in zip(menu, entries, strict=True):
        row[list(entry)] = list(entry.values())
    return menu


class DiscreteActions(ActionSet):
    """A menu of the commonest combinations."""

    MENU: ClassVar[Controls] = menu_of()
    # What it costs to miss each control by one; the last two, by any amount.
    MISS_COSTS: Final = np.array([1.0, 1.0, 3.0, 0.5, 0.4, 4.0, 30.0, 40.0, 0.3])
    shape = ()
    # Not np.unique, which would import numpy.ma on a warm start.
    yaws, pitches = np.sort([*set(MENU[:, YAW])]), np.sort([*set(MENU[:, PITCH])])

    def space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.MENU))

    def _decode_batch(self, actions: NDArray[Any]) -> Controls:
        choices = _choices(actions[:, None], np.array([len(self.MENU)]), ["number"])
        controls: Controls = self.MENU[choices[:, 0]]
        return controls

    def encode(self, controls: Controls) -> NDArray[Any]:
        misses = np.abs(controls[:, None] - self.MENU)
        misses[..., WEAPON:] = misses[..., WEAPON:] > 0
        return np.asarray((misses @ self.MISS_COSTS).argmin(axis=1))
