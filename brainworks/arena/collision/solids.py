"""Collision data: convex brushes in bounding volume hierarchies, some of which move."""

from typing import Annotated, Final, NamedTuple

from brainworks.core.jit.addressed import passed_by_address
from brainworks.core.jit.records import F32, I32, I64, Array
from brainworks.core.jit.simd import LANES
from brainworks.core.vec import Slot3

MAX_MOVERS: Final = 63
NO_PARENT: Final = -1

# What a brush or a box is made of. A trace is stopped by the contents in its mask.
SOLID: Final = 1
LAVA: Final = 8
SLIME: Final = 16
WATER: Final = 32
PLAYER_CLIP: Final = 0x10000
BODY: Final = 0x2000000
CORPSE: Final = 0x4000000
NO_DROP: Final = 0x8000000  # dropped items vanish here
TRIGGER: Final = 0x10000000
FACET: Final = 0x20000000  # not a volume, but a one-sided piece of a curved surface
BLOCKS_PLAYERS: Final = SOLID | PLAYER_CLIP
LIQUID: Final = LAVA | SLIME | WATER

# Surface flags.
NO_FALL_DAMAGE: Final = 1
SLICK: Final = 2
SKY: Final = 0x10
METAL: Final = 0x1000
SILENT: Final = 0x2000


class Plane:
    normal: Slot3  # points out of the brush
    offset: F32  # u from the origin, along the normal
    surface: I32


class Node:
    """Nodes lie in depth-first order, so a search needs no stack. A leaf is one brush."""

    low: Slot3
    high: Slot3
    contents: I32  # of everything below
    skip: I32  # the first node that is not below this one
    first_plane: I32
    plane_count: I32  # 0 unless a leaf


class WideBvhNode:
    """Up to eight of the world's wide nodes or brushes. A corner is all x, then y, then z."""

    low: Annotated[Array[F32], 3 * LANES]
    high: Annotated[Array[F32], 3 * LANES]
    contents: Annotated[Array[I32], LANES]
    children: Annotated[Array[I32], LANES]  # a wide node, or the complement of a leaf's node
    parent: I32
    plain: I32  # a bit for each lane whose brush fills its bounds


class Part:
    """A hierarchy of its own, such as a door.

    It turns about the middle of its bounds, which must be wide enough to hold it however turned.
    """

    root: I32
    offset: Slot3  # from where it was built
    angles: Slot3  # pitch, yaw and roll
    lateness: I32  # ms that one which goes by the clock has lost by being blocked


class Placement:
    """Where the parts are: the movers in their order, and then any fixtures as one."""

    count: I64
    parts: Annotated[Array[Part], MAX_MOVERS + 1]


@passed_by_address
class Solids(NamedTuple):
    nodes: Array[Node]  # node 0 is the root of the world itself
    planes: Array[Plane]
    wide_nodes: Array[WideBvhNode]
    sides: Array[float]  # each brush's planes again: all x, then y, z, offset
    placement: Placement
