"""Simple solids, from which models are put together."""

import itertools
import math

from brainworks.core.vec import UP, Vec3, along, cross, lerp, sub, unit
from brainworks.view.geometry import polygons
from brainworks.view.geometry.mesh import UnpackedFace
from brainworks.view.geometry.polygons import Point, Polygon

Shape = list[Polygon]


def painted(shape: Shape, paint: int, finish: int = 0) -> list[UnpackedFace]:
    kept = [polygon for polygon in shape if polygons.area(polygon) > 1e-6]
    return [UnpackedFace(polygon, polygons.plane_of(polygon), paint, finish) for polygon in kept]


def block(low: Point, high: Point, taper: float = 1.0) -> Shape:
    """A box whose bottom is `taper` times the size of its top."""
    x, y = (low[0] + high[0]) / 2, (low[1] + high[1]) / 2
    rim = (low[0], low[1]), (high[0], low[1]), (high[0], high[1]), (low[0], high[1])
    bottom = [(x + (a - x) * taper, y + (b - y) * taper, low[2]) for a, b in rim]
    return _skin([bottom, [(a, b, high[2]) for a, b in rim]])


def tube(
    start: Point, end: Point, radius: float, last: float | None = None, sides: int = 8
) -> Shape:
    """A prism, or a cone if it has another radius at its end."""
    return _lathe(start, end, [(0.0, radius), (1.0, radius if last is None else last)], sides)


def ball(middle: Point, radius: float, sides: int = 8, bands: int = 4, tall: float = 1.0) -> Shape:
    x, y, z = middle
    angles = [math.pi * band / bands for band in range(bands + 1)]
    profile = [(0.5 - 0.5 * math.cos(angle), radius * math.sin(angle)) for angle in angles]
    return _lathe((x, y, z - radius * tall), (x, y, z + radius * tall), profile, sides)


def hoop(radius: float, thickness: float, links: int = 10) -> Shape:
    """A ring that stands upright around the origin."""
    angles = [2.0 * math.pi * link / links for link in range(links + 1)]
    points = [(0.0, radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
    return [face for a, b in itertools.pairwise(points) for face in tube(a, b, thickness, sides=4)]


def mirrored(shape: Shape) -> Shape:
    """Return a shape together with its image, left for right."""
    return shape + [[(x, -y, z) for x, y, z in polygon[::-1]] for polygon in shape]


def _lathe(start: Point, end: Point, profile: list[tuple[float, float]], sides: int) -> Shape:
    """`profile` lists shares of the way, each with a radius."""
    axis = unit(sub(Vec3(*end), Vec3(*start)))
    first = unit(cross(UP, axis)) if abs(axis.z) < 0.99 else Vec3(1.0, 0.0, 0.0)
    first = unit(cross(cross(axis, first), axis))  # square to an axis that is nearly upright
    second = cross(axis, first)
    angles = [2.0 * math.pi * (side + 0.5) / sides for side in range(sides)]
    rings: list[Polygon] = []
    for share, radius in profile:
        middle = lerp(Vec3(*start), Vec3(*end), share)
        offsets = [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
        rings.append([along(along(middle, first, a), second, b) for a, b in offsets])
    return _skin(rings)


def _skin(rings: list[Polygon]) -> Shape:
    walls = [
        [below[index - 1], below[index], above[index], above[index - 1]]
        for below, above in itertools.pairwise(rings)
        for index in range(len(below))
    ]
    return [rings[0][::-1], *walls, rings[-1]]
