"""Convex polygons, for building meshes. Seen from the front, their corners run anticlockwise."""

import math
from collections.abc import Iterable, Sequence

from brainworks.core.vec import Vec3, cross, dot, sub, unit

Point = tuple[float, float, float]
Plane = tuple[float, float, float, float]  # a normal and an offset
Polygon = list[Point]

ON_PLANE = 0.01  # u
MIN_AREA = 0.05  # u²


def split(polygon: Polygon, plane: Plane) -> tuple[Polygon, Polygon]:
    """Return the parts in front and behind. Both are empty if the polygon lies in the plane."""
    a, b, c, offset = plane
    heights = [a * x + b * y + c * z - offset for x, y, z in polygon]
    above, below = max(heights) > ON_PLANE, min(heights) < -ON_PLANE
    if not (above and below):
        return polygon if above else [], polygon if below else []
    front: Polygon = []
    back: Polygon = []
    last, before = polygon[-1], heights[-1]
    for point, height in zip(polygon, heights, strict=True):
        if min(before, height) < -ON_PLANE and max(before, height) > ON_PLANE:
            share = before / (before - height)
            x, y, z = last
            cut = x + (point[0] - x) * share, y + (point[1] - y) * share, z + (point[2] - z) * share
            front.append(cut)
            back.append(cut)
        if height >= -ON_PLANE:
            front.append(point)
        if height <= ON_PLANE:
            back.append(point)
        last, before = point, height
    return front, back


def behind(polygon: Polygon, planes: Iterable[Plane]) -> Polygon:
    """Return the part that is in front of none of the planes."""
    for plane in planes:
        front, back = split(polygon, plane)
        if front:
            polygon = back
        if not polygon:
            break
    return polygon


def box_planes(low: Sequence[float], high: Sequence[float]) -> list[Plane]:
    return [
        (-1.0, 0.0, 0.0, -low[0]),
        (1.0, 0.0, 0.0, high[0]),
        (0.0, -1.0, 0.0, -low[1]),
        (0.0, 1.0, 0.0, high[1]),
        (0.0, 0.0, -1.0, -low[2]),
        (0.0, 0.0, 1.0, high[2]),
    ]


def across_box(plane: Plane, low: Sequence[float], high: Sequence[float]) -> Polygon:
    """Return a piece of a plane that covers a box, seen along the plane's main axis."""
    axis = max(range(3), key=lambda index: abs(plane[index]))
    u, v = (axis + 1) % 3, (axis + 2) % 3
    polygon = []
    for first, second in (low, low), (high, low), (high, high), (low, high):
        point = [0.0] * 3
        point[u], point[v] = first[u], second[v]
        point[axis] = (plane[3] - plane[u] * point[u] - plane[v] * point[v]) / plane[axis]
        polygon.append((point[0], point[1], point[2]))
    return polygon if plane[axis] > 0.0 else polygon[::-1]


def bounds(points: Iterable[Point]) -> tuple[Point, Point]:
    xs, ys, zs = zip(*points, strict=True)
    return (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs))


def area(polygon: Polygon) -> float:
    return math.hypot(*_area_vector(polygon))


def plane_of(polygon: Polygon) -> Plane:
    normal = unit(_area_vector(polygon))
    return *normal, dot(normal, Vec3(*polygon[0]))


def _area_vector(polygon: Polygon) -> Vec3:
    x = y = z = 0.0
    spokes = [sub(Vec3(*point), Vec3(*polygon[0])) for point in polygon[1:]]
    for index in range(1, len(spokes)):
        twice = cross(spokes[index - 1], spokes[index])
        x, y, z = x + twice.x, y + twice.y, z + twice.z
    return Vec3(x / 2, y / 2, z / 2)


def grown(polygon: Polygon, margin: float) -> Polygon:
    """Push each corner away from the middle."""
    x, y, z = middle = [sum(axis) / len(polygon) for axis in zip(*polygon, strict=True)]
    shares = [margin / max(math.dist(point, middle), margin) for point in polygon]
    return [
        (a + (a - x) * share, b + (b - y) * share, c + (c - z) * share)
        for (a, b, c), share in zip(polygon, shares, strict=True)
    ]
