"""Polygons as the rasteriser reads them."""

from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from brainworks.core.jit.kernels import inlined_kernel
from brainworks.core.jit.records import F32, I32, Array, Flag, Records, table
from brainworks.core.vec import Slot3, Vec3
from brainworks.view.geometry.polygons import Plane, Polygon, bounds

MAX_CORNERS: Final = 24
NONE: Final = -1  # in place of an index
SUN: Final = Vec3(0.48, 0.36, 0.8)  # the way to it

# Bits of a face's finish.
GLOWING, TINTED, SHEER = 1, 2, 4

# The looks of surfaces, each of which has a texture.
TILES, PANELS, BLOCKS, TRIM, RAFTERS, GRATING, ICE, HAZARD, RIPPLES, OOZE, MAGMA, SWIRL = range(12)
LOOK_COUNT: Final = SWIRL + 1


class Face:
    """A convex polygon, which is seen from the front alone unless it is sheer."""

    normal: Slot3
    offset: F32
    first: I32  # of its corners
    count: I32
    paint: I32
    finish: I32
    surface: I32  # or NONE, if its paint is all there is to it


class Surface:
    """A side of a brush, which one or more faces cover."""

    normal: Slot3
    offset: F32
    low: Slot3
    high: Slot3
    look: I32
    mover: I32  # or NONE


class BspNode:
    """A node of a binary space partition. It holds the faces that lie in its plane."""

    normal: Slot3
    offset: F32
    low: Slot3  # of all that is below it
    high: Slot3
    first: I32  # of its faces
    count: I32
    parent: I32
    front: I32
    back: I32
    worth_testing: Flag  # so much is below it that its bounds can save time


class Group:
    """Faces outside the partition: a mover, a pool, a pad, or a model."""

    low: Slot3
    high: Slot3
    first: I32
    count: I32
    mover: I32  # or NONE


class Mesh(NamedTuple):
    corners: Array[Slot3]
    faces: Array[Face]
    bsp_nodes: Array[BspNode]
    groups: Array[Group]


class Meshes(NamedTuple):
    """Several arenas' meshes end to end."""

    starts: Array[Array[int]]
    corners: Array[Slot3]
    faces: Array[Face]
    bsp_nodes: Array[BspNode]
    groups: Array[Group]


@inlined_kernel
def mesh_at(meshes: Meshes, index: int) -> Mesh:
    start, end = meshes.starts[index], meshes.starts[index + 1]
    corners, faces = meshes.corners[start[0] : end[0]], meshes.faces[start[1] : end[1]]
    return Mesh(
        corners, faces, meshes.bsp_nodes[start[2] : end[2]], meshes.groups[start[3] : end[3]]
    )


class UnpackedFace(NamedTuple):
    """A face that is not yet packed."""

    polygon: Polygon
    plane: Plane
    paint: int
    finish: int = 0
    surface: int = NONE


@dataclass
class Packer:
    corners: list[Any] = field(default_factory=list)
    faces: list[Any] = field(default_factory=list)
    bsp_nodes: list[Any] = field(default_factory=list)
    groups: list[Any] = field(default_factory=list)

    def add_faces(self, pieces: list[UnpackedFace]) -> tuple[int, int]:
        """Return the first of the new faces, and their number."""
        first = len(self.faces)
        for polygon, plane, *rest in pieces:
            for start in range(1, len(polygon) - 1, MAX_CORNERS - 2):
                fan = [polygon[0], *polygon[start : start + MAX_CORNERS - 1]]
                self.faces.append((plane[:3], plane[3], len(self.corners), len(fan), *rest))
                self.corners += fan
        return first, len(self.faces) - first

    def add_group(self, pieces: list[UnpackedFace], mover: int = NONE) -> None:
        low, high = bounds(point for piece in pieces for point in piece.polygon)
        self.groups.append((low, high, *self.add_faces(pieces), mover))

    def tables(self) -> list[Records]:
        rows = self.corners, self.faces, self.bsp_nodes, self.groups
        return list(map(table, (Slot3, Face, BspNode, Group), rows))
