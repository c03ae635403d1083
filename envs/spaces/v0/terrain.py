"""The walls and drops around a player, on eight bearings at once."""

from typing import Final, Protocol

from brainworks.arena.collision.ray_packet import trace_ray_packet
from brainworks.arena.collision.solids import BLOCKS_PLAYERS
from brainworks.arena.collision.trace import SKIN, STANDING
from brainworks.arena.level import Level
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.records import Array
from brainworks.core.jit.simd import (
    Lanes,
    Lanes3,
    bits,
    gathered,
    highest,
    in_lane,
    lanes_at,
    least,
    lowest,
    lowest_bit,
    put_lanes,
    single,
    where,
)
from brainworks.core.vec import Vec3, add, sub
from brainworks.core.vec_lanes import spread
from brainworks.nav.exploring.trials import is_deadly, may_be_deadly

WALL_REACH: Final = 384.0  # u
DROP_REACH: Final = 64.0  # u away, where the ground is sounded
DROP_DEPTH: Final = 256.0  # u
LEGS: Final = -STANDING.low.z + SKIN  # u from the floor to the origin of one who stands on it
DIAGONAL: Final = 0.5**0.5
COSINES: Final = (1.0, DIAGONAL, 0.0, -DIAGONAL, -1.0, -DIAGONAL, 0.0, DIAGONAL)
SINES: Final = COSINES[6:] + COSINES[:6]


class HasTerrain(Protocol):
    walls: Array[float]
    drops: Array[float]


@hot_kernel
def _bearings(ahead: Vec3) -> tuple[Lanes, Lanes]:
    cosines, sines = single(gathered(COSINES)), single(gathered(SINES))
    return cosines * ahead.x - sines * ahead.y, sines * ahead.x + cosines * ahead.y


@kernel
def put_walls(out: HasTerrain, origin: Vec3, ahead: Vec3, level: Level) -> None:
    x, y = _bearings(ahead)
    travels = Lanes3(x * WALL_REACH, y * WALL_REACH, single(0.0))
    put_lanes(
        out.walls, 0, 1.0 - trace_ray_packet(level.solids, spread(origin), travels, BLOCKS_PLAYERS)
    )


@kernel
def put_drops(out: HasTerrain, origin: Vec3, ahead: Vec3, level: Level) -> None:
    """The walls must have been put."""
    x, y = _bearings(ahead)
    over = Lanes3(x * DROP_REACH + origin.x, y * DROP_REACH + origin.y, single(origin.z))
    unwalled = lanes_at(out.walls, 0) < 1.0 - DROP_REACH / WALL_REACH
    fall, reach = LEGS + DROP_DEPTH, Vec3(DROP_REACH, DROP_REACH, 0.0)
    low, high = sub(origin, reach), add(origin, reach)
    down = Lanes3(single(0.0), single(0.0), single(-fall))
    depths = trace_ray_packet(level.solids, over, down, BLOCKS_PLAYERS) * fall - LEGS
    put_lanes(out.drops, 0, where(unwalled, least(depths / DROP_DEPTH, 1.0), 0.0))
    deepest, shallowest = origin.z - highest(depths), origin.z - lowest(depths)
    risky = may_be_deadly(level, Vec3(low.x, low.y, deepest), Vec3(high.x, high.y, shallowest))
    lanes = bits(unwalled) if risky else 0
    while lanes != 0:
        lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
        stand = Vec3(in_lane(over.x, lane), in_lane(over.y, lane), origin.z - in_lane(depths, lane))
        if is_deadly(level, stand):
            out.drops[lane] = 1.0
