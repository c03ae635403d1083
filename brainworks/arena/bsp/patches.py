"""Curved surfaces, as the coarse one-sided facets that the game collides with."""

import itertools
from collections.abc import Iterator
from typing import Final

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.collision.brushes import AXES, BOX_NORMALS, Brush
from brainworks.arena.collision.solids import FACET
from brainworks.core.errors import InputError

MAX_SAG: Final = 16.0  # u between a span's curve and its chord
CLOSE: Final = 0.1  # u within which points and planes count as the same
SAME_NORMAL, SAME_OFFSET = 1e-4, 0.02
MAX_GRID: Final = 129  # points a side, after subdivision
MAX_CELLS: Final = 2048

Points = NDArray[np.float64]
Plane = NDArray[np.float64]  # a normal and an offset

# A cell's two triangles as (row, column) steps, and which triangle lies across each of their edges.
CORNERS: Final = (((0, 0), (1, 0), (1, 1)), ((1, 1), (0, 1), (0, 0)))
ACROSS: Final = (((0, -1), (1, 0), (0, 0)), ((0, 1), (-1, 0), (0, 0)))


def facets_of(controls: Points, contents: int, surface: int) -> Iterator[Brush]:
    """`controls` has an odd number of rows and of columns."""
    columns, wraps_across = _flatten(controls.swapaxes(0, 1))
    grid, wraps_down = _flatten(columns.swapaxes(0, 1))
    if (grid.shape[0] - 1) * (grid.shape[1] - 1) > MAX_CELLS:
        raise InputError(f"a curved surface has more than the limit of {MAX_CELLS} pieces.")
    mesh = _Mesh(grid, (wraps_down, wraps_across))
    for row, column in np.ndindex(mesh.faces.shape[:2]):
        first, second = mesh.faces[row, column]
        for halves in [(0, 1)] if first == second else [(0,), (1,)]:
            found = mesh.facet(row, column, halves)
            if found is not None:
                planes, corners = found
                bounds = corners.min(axis=0) - 1.0, corners.max(axis=0) + 1.0
                surfaces = np.full(len(planes), surface)
                yield Brush(planes[:, :3], planes[:, 3], surfaces, contents | FACET, *bounds)


def _flatten(lines: Points) -> tuple[Points, bool]:
    """Replace control lines by lines on the curve, and tell whether it closes on itself."""
    done, pending = [lines[0]], list(lines[:0:-1])
    while pending:
        start, control, end = done[-1], pending.pop(), pending.pop()
        if np.linalg.norm(2.0 * control - start - end, axis=1).max() / 4.0 < MAX_SAG:
            done.append(end)
        else:
            before, after = (start + control) / 2.0, (control + end) / 2.0
            pending += [end, after, (before + after) / 2.0, before]
        if len(done) > MAX_GRID:
            raise InputError(f"a curved surface needs over the limit of {MAX_GRID} points a side.")
    kept = done[:1]
    for line in done[1:]:
        if np.abs(line - kept[-1]).max() > CLOSE:
            kept.append(line)
    return np.array(kept), bool(np.abs(lines[0] - lines[-1]).max() <= CLOSE)


class _Mesh:
    def __init__(self, grid: Points, wraps: tuple[bool, bool]) -> None:
        self.grid, self.wraps = grid, wraps
        self.planes = np.empty((0, 4))
        self.faces = np.full((grid.shape[0] - 1, grid.shape[1] - 1, 2), -1)
        for row, column, half in np.ndindex(self.faces.shape):
            self.faces[row, column, half] = self._plane_through(self._corners(row, column, half))

    def facet(self, row: int, column: int, halves: tuple[int, ...]) -> tuple[Points, Points] | None:
        """Return the planes and corners of one triangle, or of both as a quad."""
        face = self.faces[row, column, halves[0]]
        if face < 0:
            return None
        edges = range(2 if len(halves) == 2 else 3)  # a quad has no diagonal
        corners = np.concatenate([self._corners(row, column, h)[: len(edges)] for h in halves])
        planes = [self.planes[face]]
        for half, edge in itertools.product(halves, edges):
            border = self._border(row, column, half, edge)
            if border < 0:
                continue
            heights = corners @ self.planes[border, :3] - self.planes[border, 3]
            if np.abs(heights).max() <= CLOSE:
                return None
            faces_in = heights.max() > CLOSE and heights.min() >= -CLOSE
            planes.append(-self.planes[border] if faces_in else self.planes[border])
        if len(planes) < 4:
            return None
        return np.array([*_bevelled(planes, corners), -planes[0]]), corners

    def _corners(self, row: int, column: int, half: int) -> Points:
        return np.array([self.grid[row + down, column + across] for down, across in CORNERS[half]])

    def _border(self, row: int, column: int, half: int, edge: int) -> int:
        """Return the plane of the triangle across an edge, or else one upright on the edge."""
        face, size = self.faces[row, column, half], np.array(self.faces.shape[:2])
        cell = np.add((row, column), ACROSS[half][edge])
        if ((cell % size == cell) | self.wraps).all():
            other = int(self.faces[(*cell % size, 1 - half)])
            if other >= 0 and other != face:
                return other
        start, end = np.roll(self._corners(row, column, half), -edge, axis=0)[:2]
        return self._plane_through(np.array([start, end, start + 4.0 * self.planes[face, :3]]))

    def _plane_through(self, points: Points) -> int:
        """Return an earlier plane that fits three points, or a new one; -1 if they are in line."""
        normal = _cross(points[2] - points[0], points[1] - points[0])
        size = np.sqrt(normal @ normal)
        if size == 0.0:
            return -1
        heights = points @ self.planes[:, :3].T - self.planes[:, 3]
        fits = (np.abs(heights) <= CLOSE).all(axis=0) & (self.planes[:, :3] @ normal >= 0.0)
        if fits.any():
            return int(fits.argmax())
        self.planes = np.vstack([self.planes, [*normal / size, normal @ points[0] / size]])
        return len(self.planes) - 1


def _cross(a: Points, b: Points) -> Points:
    """NumPy's own takes twenty times as long on single vectors."""
    (ax, ay, az), (bx, by, bz) = a.tolist(), b.tolist()
    return np.array([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])


def _bevelled(planes: list[Plane], corners: Points) -> Points:
    """Add the planes that keep a swept box from catching on thin air at the corners."""
    edges = corners - np.roll(corners, -1, axis=0)
    lengths = np.linalg.norm(edges, axis=1, keepdims=True)
    slanted = (lengths[:, 0] > 0.0) & (np.abs(edges).max(axis=1) < lengths[:, 0] * (1.0 - 1e-5))
    directions, starts = edges[slanted] / lengths[slanted], corners[slanted].repeat(6, axis=0)
    normals = np.cross(directions[:, None], np.concatenate([-AXES, AXES])).reshape(-1, 3)
    sizes = np.linalg.norm(normals, axis=1)
    normals, starts = normals[sizes >= 0.5] / sizes[sizes >= 0.5, None], starts[sizes >= 0.5]
    offsets = (normals * starts).sum(axis=1)
    outer = (corners @ normals.T - offsets).max(axis=0) <= CLOSE
    bounding = np.column_stack([BOX_NORMALS, (corners @ BOX_NORMALS.T).max(axis=0)])
    every = np.vstack([planes, bounding, np.column_stack([normals, offsets])[outer]])
    slack = np.array([SAME_NORMAL] * 3 + [SAME_OFFSET])
    same = [(np.abs(every[:, None] - sign * every) < slack).all(axis=2) for sign in (1, -1)]
    repeated = np.tril(same[0] | same[1], -1).any(axis=1)
    repeated[: len(planes)] = False
    kept: Points = every[~repeated]
    return kept
