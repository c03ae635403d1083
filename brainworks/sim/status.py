"""What a player is and carries. A player knows all of this about itself."""

from typing import Annotated, Final

from brainworks.arena.kinds import HASTE, POWERUP_COUNT, WEAPON_COUNT
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import I32, I64, Array, Flag
from brainworks.sim.physics.body import Body

MAX_PLAYERS: Final = 8
NOBODY: Final = -1
FULL_HEALTH: Final = 100
SPAWN_HEALTH: Final = 125
ARMOR_PERCENT: Final = 66  # of a hit, which armour absorbs
HASTE_FACTOR: Final = 1.3
QUAD_FACTOR: Final = 3
RESPAWN_DELAY_MS: Final = 1700
BREATH_MS: Final = 12_000

ON_STAND, CARRIED, DROPPED = range(3)  # the states of a flag
FLAG_STATES: Final = ("home", "carried", "dropped")
FLAG_RETURN_MS: Final = 30_000  # after it is dropped

READY, RELOADING, LOWERING, RAISING = range(4)


class Status:
    body: Body
    health: I64
    armor: I64
    weapon: I64  # in hand
    selected: I64  # in hand, or on its way there
    weapon_phase: I64
    weapon_wait: I64  # ms until the phase ends
    holdable: I64
    spawned_at: I64  # ms
    died_at: I64  # ms
    breath_ends: I64  # ms
    gasps: I64  # since the breath ran out
    ammo: Annotated[Array[I32], WEAPON_COUNT]
    powerup_ends: Annotated[Array[I32], POWERUP_COUNT]  # ms; 0 if not held
    owns: Annotated[Array[I32], WEAPON_COUNT]  # 0 or 1; Numba has no nested arrays of flags
    has_flag: Flag  # the other team's
    firing: Flag
    use_held: Flag
    must_release: Flag  # a new life neither jumps nor fires until fire and use are let go


@kernel
def has(status: Status, powerup: int) -> bool:
    return status.powerup_ends[powerup] > 0


@kernel
def powerup_bits(status: Status) -> int:
    bits = 0
    for powerup in range(POWERUP_COUNT):
        bits |= has(status, powerup) << powerup
    return bits


@kernel
def top_speed(status: Status, run_speed: float) -> float:
    return run_speed * HASTE_FACTOR if has(status, HASTE) else run_speed
