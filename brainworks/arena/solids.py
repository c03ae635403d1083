"""Collision data: convex brushes in a bounding volume hierarchy."""

from typing import Final, NamedTuple

from brainworks.core.records import F32, I32, Array
from brainworks.core.vec import Slot3

# What a brush or a box is made of. A trace is stopped by the contents in its mask.
SOLID: Final = 1
PLAYER_CLIP: Final = 0x10000
BODY: Final = 0x2000000
CORPSE: Final = 0x4000000
BLOCKS_PLAYERS: Final = SOLID | PLAYER_CLIP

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


class Solids(NamedTuple):
    nodes: Array[Node]
    planes: Array[Plane]
