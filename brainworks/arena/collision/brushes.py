"""Convex brushes, built from their corners."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brainworks.arena.collision.solids import SOLID
from brainworks.core.vec import Vec3

AXES = np.eye(3)
BOX_NORMALS = np.array([sign * axis for axis in AXES for sign in (-1.0, 1.0)]) + 0.0
TOLERANCE = 1e-6


@dataclass(frozen=True)
class Brush:
    """The space behind all of some planes."""

    normals: NDArray[np.float64]  # [planes, 3]
    offsets: NDArray[np.float64]  # [planes]
    surfaces: NDArray[np.int64]  # [planes]
    contents: int
    low: NDArray[np.float64]  # its bounds
    high: NDArray[np.float64]

    def shifted(self, shift: ArrayLike) -> "Brush":
        by = np.array(shift, dtype=float)
        offsets = self.offsets + self.normals @ by
        return replace(self, offsets=offsets, low=self.low + by, high=self.high + by)


def bounds_of(group: Sequence[Brush]) -> tuple[Vec3, Vec3]:
    low, high = np.min([b.low for b in group], axis=0), np.max([b.high for b in group], axis=0)
    return Vec3(*low.tolist()), Vec3(*high.tolist())


def box(low: ArrayLike, high: ArrayLike, contents: int = SOLID, surface: int = 0) -> Brush:
    return _enclose(np.array([low, high], dtype=float), BOX_NORMALS, contents, surface)


def hull(points: ArrayLike, contents: int = SOLID, surface: int = 0) -> Brush:
    """Return the smallest convex brush around some points.

    A box trace pushes each plane out by the box's size. That is exact only with bevels: the
    bounding planes, and the planes through each edge that are parallel to an axis.
    """
    from scipy.spatial import ConvexHull, QhullError  # slow to import, and boxes do without

    corners = np.array(points, dtype=float)
    try:
        shape = ConvexHull(corners)
    except QhullError:
        raise ValueError("the points lie in one plane, so they enclose nothing") from None
    normals = [*BOX_NORMALS, *shape.equations[:, :3]]
    for triangle in corners[shape.simplices]:
        for start, end in itertools.combinations(triangle, 2):
            normals += _edge_bevels(start, end, corners)
    _, first = np.unique(np.round(normals, 5) + 0.0, axis=0, return_index=True)
    return _enclose(corners, np.array(normals)[np.sort(first)], contents, surface)


def _edge_bevels(
    start: NDArray[np.float64], end: NDArray[np.float64], corners: NDArray[np.float64]
) -> list[NDArray[np.float64]]:
    across = np.cross(end - start, np.concatenate([AXES, -AXES]))
    normals = [v / np.linalg.norm(v) for v in across if np.linalg.norm(v) > TOLERANCE]
    return [normal for normal in normals if ((corners - start) @ normal).max() < TOLERANCE]


def _enclose(
    corners: NDArray[np.float64], normals: NDArray[np.float64], contents: int, surface: int
) -> Brush:
    offsets = (corners @ normals.T).max(axis=0)
    surfaces = np.full(len(normals), surface)
    return Brush(normals, offsets, surfaces, contents, corners.min(axis=0), corners.max(axis=0))
