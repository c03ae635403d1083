"""The v0 observation's layout. `docs/observations.md` gives each field's meaning and scale."""

from typing import Annotated, Any, Final

import numpy as np
from numpy.typing import ArrayLike

from brainworks.arena.kinds import POWERUP_COUNT, WEAPON_COUNT
from brainworks.core.errors import InputError
from brainworks.core.jit.records import F32, Array, Records, dtype_of
from brainworks.envs.spaces.fields import fields_of, slices_of

ENEMY_SLOTS: Final = 3
MISSILE_SLOTS: Final = 3
BEARINGS: Final = 8  # 45° apart, turning left from straight ahead
ITEM_SLOTS: Final = (
    "shotgun",
    "grenade_launcher",
    "rocket_launcher",
    "lightning_gun",
    "railgun",
    "plasma_gun",
    "bfg",
    "ammo",
    "armor_shard",
    "armor",
    "health",
    "mega_health",
    "powerup",
    "holdable",
)


class Offset:
    """A vector in the player's level frame."""

    ahead: F32
    right: F32
    up: F32


class Way:
    """The first step of a route, and its length."""

    ahead: F32
    right: F32
    time: F32


class PlayerSlot:
    alive: F32
    health: F32
    armor: F32
    velocity: Offset
    on_ground: F32
    crouched: F32
    water_level: F32
    breath_spent: F32
    pitch: F32
    yaw_speed: F32
    pitch_speed: F32
    hurt: F32
    hit: F32
    reloading: F32
    switching: F32
    held_ammo: F32
    medkit: F32
    teleporter: F32
    weapon: Annotated[Array[F32], WEAPON_COUNT]
    arsenal: Annotated[Array[F32], WEAPON_COUNT]
    powerups: Annotated[Array[F32], POWERUP_COUNT]


class MatchSlot:
    time_left: F32
    lead: F32
    opponents: F32


class LastAction:
    forward: F32
    right: F32
    up: F32
    yaw: F32
    pitch: F32
    fire: F32


class EnemySlot:
    known: F32
    seen: F32
    heard: F32
    age: F32
    offset: Offset
    distance: F32
    yaw_error: F32
    yaw_error_fine: F32
    pitch_error: F32
    pitch_error_fine: F32
    on_target: F32
    yaw_speed: F32
    pitch_speed: F32
    velocity: Offset
    facing: F32
    firing: F32
    health: F32
    quad: F32
    other_powerup: F32
    route: Way
    weapon: Annotated[Array[F32], WEAPON_COUNT]


class MissileSlot:
    seen: F32
    offset: Offset
    velocity: Offset
    blast: F32
    threat: F32


class ItemSlot:
    exists: F32
    present: F32
    wait: F32
    offset: Offset
    route: Way


class GoalSlot:
    """A task's goal. A match leaves it zero."""

    exists: F32
    offset: Offset
    route: Way


class Observation:
    me: PlayerSlot
    match: MatchSlot
    last_action: LastAction
    enemies: Annotated[Array[EnemySlot], ENEMY_SLOTS]
    missiles: Annotated[Array[MissileSlot], MISSILE_SLOTS]
    items: Annotated[Array[ItemSlot], len(ITEM_SLOTS)]
    walls: Annotated[Array[F32], BEARINGS]
    drops: Annotated[Array[F32], BEARINGS]
    goal: GoalSlot


FIELDS: Final = fields_of(Observation)
SLICES: Final = slices_of(Observation)
SIZE: Final = len(FIELDS)


def decode(observation: ArrayLike) -> Records:
    """View an observation by the names of its fields.

    Args:
        observation: One vector of SIZE values, or any batch of them.

    Returns:
        NumPy records with the fields `me`, `match`, `last_action`, `enemies` (3), `missiles` (3),
        `items` (14, named by ITEM_SLOTS), `walls` (8), `drops` (8) and `goal`. FIELDS lists every
        part of these, and `docs/observations.md` gives their scales.

    Raises:
        InputError: If the last axis is not SIZE long.

    Example:
        >>> import gymnasium as gym
        >>> observation, info = gym.make("BrainWorks/Duel-v0").reset(seed=0)
        >>> float(decode(observation)["me"]["health"])  # 125 of 200
        0.625
        >>> decode(observation)["enemies"]["distance"].shape
        (3,)
    """
    try:
        values = np.ascontiguousarray(observation, dtype=np.float32)
    except (TypeError, ValueError):
        raise InputError(
            f"An observation is an array of numbers, not {observation!r:.80}."
        ) from None
    if values.shape[-1] != SIZE:
        raise InputError(f"An observation has {SIZE} values, and this has shape {values.shape}.")
    return values.view(dtype_of(Observation))[..., 0][()]


def split(observation: Any) -> dict[str, Any]:
    """Return views of an observation's groups. It can be a NumPy array or a torch tensor.

    Args:
        observation: One vector of SIZE values, or any batch of them.

    Returns:
        An entry for each of `decode`'s fields. `enemies`, `missiles` and `items` have an axis of
        slots before the last.

    Raises:
        InputError: If the last axis is not SIZE long.

    Example:
        >>> split(np.zeros((64, SIZE)))["enemies"].shape
        (64, 3, 35)
    """
    shape, dtype = tuple(getattr(observation, "shape", ())), dtype_of(Observation)
    if shape[-1:] != (SIZE,):
        raise InputError(f"An observation is an array of {SIZE} values, not {observation!r:.80}.")
    groups = {name: observation[..., SLICES[name]] for name in dtype.names or ()}
    for name in ("enemies", "missiles", "items"):
        (slots,) = dtype[name].shape
        groups[name] = groups[name].reshape(*shape[:-1], slots, groups[name].shape[-1] // slots)
    return groups
