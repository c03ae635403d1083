"""The nine weapons, and the countdown that paces firing and switching."""

from typing import Final

import numpy as np

from brainworks.arena.kinds import GAUNTLET, HASTE
from brainworks.core.clock import TICK_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import F64, I64, Array, table
from brainworks.sim.status import HASTE_FACTOR, LOWERING, RAISING, READY, RELOADING, Status, has

LOWER_MS: Final = 200
RAISE_MS: Final = 250
EMPTY_CLICK_MS: Final = 500
MUZZLE_REACH: Final = 14.0  # u ahead of the eye
GRENADE_LOFT: Final = 0.2  # added to the launch direction's z
GRENADE_GRAVITY: Final = 800.0  # u/s², whatever the arena's

NO_SHOT, SHOT, EMPTY_CLICK = range(3)


class Weapon:
    damage: I64  # a pellet
    pellets: I64
    reload: I64  # ms
    reach: F64  # u; 0 for a missile
    spread: F64  # u sideways, at full reach
    speed: F64  # u/s; 0 unless a missile
    fuse: I64  # ms
    splash: I64
    radius: F64  # u


# The standard figures. Those that rules can change are read from a Ruleset.
WEAPONS: Final[Array[Weapon]] = table(
    Weapon,
    [
        (50, 1, 400, 32, 0, 0, 0, 0, 0),  # gauntlet
        (7, 1, 100, 131072, 3200, 0, 0, 0, 0),  # machinegun
        (10, 11, 1000, 131072, 11200, 0, 0, 0, 0),  # shotgun
        (100, 1, 800, 0, 0, 700, 2500, 100, 150),  # grenade launcher
        (100, 1, 800, 0, 0, 900, 15000, 100, 120),  # rocket launcher
        (8, 1, 50, 768, 0, 0, 0, 0, 0),  # lightning gun
        (100, 1, 1500, 8192, 0, 0, 0, 0, 0),  # railgun
        (20, 1, 100, 0, 0, 2000, 10000, 15, 20),  # plasma gun
        (100, 1, 200, 0, 0, 2000, 10000, 100, 120),  # BFG
    ],
)


@kernel
def is_loaded(status: Status, weapon: int) -> bool:
    return (status.owns[weapon] > 0) & ((weapon == GAUNTLET) | (status.ammo[weapon] > 0))


@kernel
def is_switching(status: Status) -> bool:
    return status.weapon_phase >= LOWERING or status.selected != status.weapon


@kernel
def select_weapon(status: Status, weapon: int) -> None:
    if weapon >= 0 and status.owns[weapon]:
        status.selected = weapon


@kernel
def gauntlet_can_strike(status: Status, fire: bool) -> bool:
    return fire and status.weapon == GAUNTLET and status.weapon_wait <= 0


@kernel
def step_weapon(status: Status, trigger: bool, reload: int) -> int:
    """Run the countdown for one tick, and tell whether a round was fired."""
    if status.weapon_wait > 0:
        status.weapon_wait -= TICK_MS
    busy = status.weapon_phase == RELOADING and status.weapon_wait > 0
    if status.selected != status.weapon and status.weapon_phase != LOWERING and not busy:
        status.weapon_phase = LOWERING
        status.weapon_wait += LOWER_MS
    if status.weapon_wait > 0:
        return NO_SHOT
    if status.weapon_phase == LOWERING:
        status.weapon = status.selected
        status.weapon_phase = RAISING
        status.weapon_wait += RAISE_MS
    elif status.weapon_phase == RAISING:
        status.weapon_phase = READY
    elif trigger:
        return _spend_round(status, reload)
    else:
        status.weapon_phase = READY
        status.weapon_wait = 0
    return NO_SHOT


@kernel
def _spend_round(status: Status, reload: int) -> int:
    status.weapon_phase = RELOADING
    if not is_loaded(status, status.weapon):
        status.weapon_wait += EMPTY_CLICK_MS
        return EMPTY_CLICK
    if status.weapon != GAUNTLET:
        status.ammo[status.weapon] -= 1
    status.weapon_wait += int(np.trunc(reload / HASTE_FACTOR)) if has(status, HASTE) else reload
    return SHOT
