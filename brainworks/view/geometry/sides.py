"""The sides of an arena's brushes that can be seen."""

from collections.abc import Iterator
from typing import Final, NamedTuple

import numpy as np

from brainworks.arena.collision.solids import FACET, LIQUID, SOLID
from brainworks.core.jit.records import Records
from brainworks.view.geometry import polygons
from brainworks.view.geometry.polygons import MIN_AREA, ON_PLANE, Plane, Point, Polygon

MAX_SCRAPS: Final = 48  # a side that is cut into more than these is kept whole


class ConvexHull(NamedTuple):
    """A brush or a facet."""

    planes: list[Plane]
    flags: list[int]  # of each plane's surface
    contents: int
    low: Point
    high: Point


class BrushSide(NamedTuple):
    polygon: Polygon
    plane: Plane
    flags: int
    hull: ConvexHull


def hulls_under(nodes: Records, planes: Records, root: int) -> list[ConvexHull]:
    """Return what blocks sight, and the liquids, in one hierarchy."""
    below = nodes[root : nodes[root]["skip"]]
    leaves = below[(below["plane_count"] > 0) & (below["contents"] & (SOLID | LIQUID) != 0)]
    hulls = []
    for low, high, contents, _, first, count in leaves.tolist():
        rows = planes[first : first + count].tolist()
        own = [(*normal, offset) for normal, offset, _ in rows]
        hulls.append(ConvexHull(own, [row[2] for row in rows], contents, low, high))
    return hulls


def open_sides(hulls: list[ConvexHull]) -> Iterator[BrushSide]:
    """Yield each side that is not buried, trimmed to the bounds of what shows."""
    low = np.array([hull.low for hull in hulls]) - ON_PLANE
    high = np.array([hull.high for hull in hulls]) + ON_PLANE
    contents = np.array([hull.contents for hull in hulls])
    for index, hull in enumerate(hulls):
        buries = (contents & (SOLID | hull.contents & LIQUID) != 0) & (contents & FACET == 0)
        buries[index] = False
        near = np.flatnonzero(buries & (low <= hull.high).all(1) & (high >= hull.low).all(1))
        for side in _sides(hull):
            least, most = polygons.bounds(side.polygon)
            touching = near[(low[near] <= most).all(1) & (high[near] >= least).all(1)]
            scraps = _outside(side, [hulls[other] for other in touching])
            if scraps:
                box = polygons.box_planes(*polygons.bounds(p for scrap in scraps for p in scrap))
                trimmed = polygons.behind(side.polygon, box)  # empty if it is but a sliver
                yield side._replace(polygon=trimmed or side.polygon)


def _sides(hull: ConvexHull) -> Iterator[BrushSide]:
    """Bevels touch a brush only along an edge, and so yield nothing."""
    box = polygons.box_planes(hull.low, hull.high)
    for index, plane in enumerate(hull.planes[:1] if hull.contents & FACET else hull.planes):
        if max(map(abs, plane[:3])) < 0.5:  # not a unit vector, in a damaged map
            continue
        others = [*hull.planes[:index], *hull.planes[index + 1 :], *box]
        polygon = polygons.behind(polygons.across_box(plane, hull.low, hull.high), others)
        if polygons.area(polygon) > MIN_AREA:
            yield BrushSide(polygon, plane, hull.flags[index], hull)


def _outside(side: BrushSide, hulls: list[ConvexHull]) -> list[Polygon]:
    scraps = [side.polygon]
    for hull in hulls:
        scraps = [left for scrap in scraps for left in _subtract(scrap, side.plane, hull)]
        if len(scraps) > MAX_SCRAPS:
            return [side.polygon]
    return [scrap for scrap in scraps if polygons.area(scrap) > MIN_AREA]


def _subtract(polygon: Polygon, own: Plane, hull: ConvexHull) -> list[Polygon]:
    """A polygon that is flush with a side of the hull is buried only if they face each other."""
    left, rest = [], polygon
    for plane in hull.planes:
        front, back = polygons.split(rest, plane)
        if back:
            left += [front] if front else []
            rest = back
        elif front or plane[0] * own[0] + plane[1] * own[1] + plane[2] * own[2] > 0.0:
            return [polygon]
    return left
