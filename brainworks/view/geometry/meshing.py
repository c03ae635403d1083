"""Derives an arena's mesh from its collision tables."""

import functools
from typing import Any, Final, NamedTuple

import numpy as np

from brainworks.arena import level
from brainworks.arena.collision import solids
from brainworks.arena.model import Arena
from brainworks.core.io.cache import cached
from brainworks.core.jit.records import Records, dtype_of, table
from brainworks.core.vec import Slot3, Vec3, dot
from brainworks.view import palette
from brainworks.view.geometry import mesh, polygons
from brainworks.view.geometry.bsp_tree import add_partition
from brainworks.view.geometry.mesh import (
    NONE,
    SHEER,
    SUN,
    BspNode,
    Face,
    Group,
    Mesh,
    Surface,
    UnpackedFace,
)
from brainworks.view.geometry.props import pad_model, pads_of, trigger_boxes
from brainworks.view.geometry.sides import BrushSide, ConvexHull, hulls_under, open_sides
from brainworks.view.palette import paint_of

LEVEL: Final = 0.7  # the least z of a floor's normal
TRIM_HEIGHT: Final = 34.0  # u; a lower wall is a step or a kerb
BLOCK_WIDTH: Final = 200.0  # u; a narrower brush is a pillar or a crate

# The label and the flat colour of each look.
FLAT: Final = {
    mesh.TILES: (palette.FLOOR, (138, 146, 156)),
    mesh.PANELS: (palette.WALL, (196, 176, 150)),
    mesh.BLOCKS: (palette.WALL, (186, 146, 112)),
    mesh.TRIM: (palette.WALL, (132, 120, 108)),
    mesh.RAFTERS: (palette.CEILING, (150, 150, 168)),
    mesh.GRATING: (palette.FLOOR, (108, 124, 138)),
    mesh.ICE: (palette.FLOOR, (176, 216, 236)),
    mesh.HAZARD: (palette.MOVER, (214, 176, 70)),
    mesh.RIPPLES: (palette.WATER, (40, 120, 210)),
    mesh.OOZE: (palette.SLIME, (90, 230, 40)),
    mesh.MAGMA: (palette.LAVA, (255, 90, 10)),
    mesh.SWIRL: (palette.PORTAL, palette.PORTAL_COLOUR),
}
LIQUIDS: Final = {solids.LAVA: mesh.MAGMA, solids.SLIME: mesh.OOZE, solids.WATER: mesh.RIPPLES}


class Scenery(NamedTuple):
    mesh: Mesh
    surfaces: Records


@functools.lru_cache(maxsize=16)
def scenery_of(arena: Arena) -> Scenery:
    layout = [dtype_of(record) for record in (Slot3, Face, BspNode, Group, Surface)]
    *tables, surfaces = cached(__name__, arena.digest, layout, _Builder(arena).build)
    return Scenery(Mesh(*tables), surfaces)


class _Builder:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.packer = mesh.Packer()
        self.surfaces: list[tuple[Any, ...]] = []

    def build(self) -> list[Records]:
        nodes, planes, (entities,) = self.arena.tables
        roots = entities["placement"]["parts"]["root"][: entities["placement"]["count"]].tolist()
        still = [0, *roots[entities["mover_count"] :]]
        sides = list(open_sides([h for root in still for h in hulls_under(nodes, planes, root)]))
        add_partition(
            self.packer, [self._piece(s) for s in sides if s.hull.contents & solids.SOLID]
        )
        for mover, root in enumerate(roots[: entities["mover_count"]]):
            hulls = [h for h in hulls_under(nodes, planes, root) if h.contents & solids.SOLID]
            if pieces := [self._piece(side, mover) for side in open_sides(hulls)]:
                self.packer.add_group(pieces, mover)
        for pad in pads_of(self.arena):
            self.packer.add_group(pad_model(pad))
        # What is sheer comes last, as it needs what lies behind it.
        for side in sides:
            if not side.hull.contents & solids.SOLID and side.plane[2] > LEVEL:
                self.packer.add_group([self._piece(side)])
        for low, high in trigger_boxes(self.arena, level.PORTAL):
            hull = ConvexHull(polygons.box_planes(low, high), [0] * 6, solids.TRIGGER, low, high)
            walls = [side for side in open_sides([hull]) if side.plane[2] == 0.0]
            self.packer.add_group([self._piece(side) for side in walls])
        return [*self.packer.tables(), table(Surface, self.surfaces)]

    def _piece(self, side: BrushSide, mover: int = NONE) -> UnpackedFace:
        solid = side.hull.contents & solids.SOLID
        if solid and side.flags & solids.SKY:
            return UnpackedFace(side.polygon, side.plane, palette.SKY_PAINT)
        low, high = polygons.bounds(side.polygon)
        look = mesh.HAZARD if mover != NONE else _look(side, high[2] - low[2])
        self.surfaces.append((side.plane[:3], side.plane[3], low, high, look, mover))
        label, colour = FLAT[look]
        light = 0.7 + 0.34 * dot(Vec3(*side.plane[:3]), SUN) if solid else 1.0
        red, green, blue = (min(round(channel * light), 255) for channel in colour)
        paint, finish = paint_of((red, green, blue), label), 0 if solid else SHEER
        return UnpackedFace(side.polygon, side.plane, paint, finish, len(self.surfaces) - 1)


def _look(side: BrushSide, height: float) -> int:
    hull, rise = side.hull, side.plane[2]
    if not hull.contents & solids.SOLID:
        return next((look for bit, look in LIQUIDS.items() if hull.contents & bit), mesh.SWIRL)
    if rise > LEVEL:
        if side.flags & solids.SLICK:
            return mesh.ICE
        return mesh.GRATING if side.flags & solids.METAL else mesh.TILES
    if rise < -LEVEL:
        return mesh.RAFTERS
    if hull.contents & solids.FACET:
        return mesh.BLOCKS
    if height < TRIM_HEIGHT:
        return mesh.TRIM
    narrow = np.subtract(hull.high, hull.low)[:2].max() < BLOCK_WIDTH
    return mesh.BLOCKS if narrow else mesh.PANELS
