"""Sorts polygons into a binary space partition, which orders them front to back from anywhere."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.view.geometry import polygons
from brainworks.view.geometry.mesh import NONE, Packer, UnpackedFace
from brainworks.view.geometry.polygons import ON_PLANE, Plane

CANDIDATES: Final = 48  # planes that are tried at each fork
CUT_COST: Final = 6.0  # against one piece of imbalance
WORTH_TESTING: Final = 4  # pieces
OVERLAP: Final = 0.03  # u by which neighbours overlap, so that rounding opens no cracks
FRONT, BACK = 7, 8  # places in a fork's row

Numbers = NDArray[np.float64]
Boxed = tuple[UnpackedFace, tuple[float, ...]]  # with its bounds


def add_partition(packer: Packer, pieces: list[UnpackedFace]) -> None:
    rows: list[list[Any]] = []
    pending = [([_boxed(piece) for piece in pieces], NONE, FRONT)] if pieces else []
    while pending:
        members, parent, branch = pending.pop()
        boxes = np.array([box for _, box in members])
        low, high = boxes[:, :3], boxes[:, 3:]
        plane, heights, reaches = _best_plane(members, (low + high) / 2, (high - low) / 2)
        within, front, back = _divide(members, plane, heights, reaches)
        faces = packer.add_faces([_grown(piece) for piece in within])
        box = tuple(low.min(axis=0) - OVERLAP), tuple(high.max(axis=0) + OVERLAP)
        if parent != NONE:
            rows[parent][branch] = len(rows)
        pending += [(part, len(rows), at) for part, at in ((back, BACK), (front, FRONT)) if part]
        big = len(members) >= WORTH_TESTING
        rows.append([plane[:3], plane[3], *box, *faces, parent, NONE, NONE, big])
    packer.bsp_nodes += map(tuple, rows)


def _boxed(piece: UnpackedFace) -> Boxed:
    low, high = polygons.bounds(piece.polygon)
    return piece, (*low, *high)


def _grown(piece: UnpackedFace) -> UnpackedFace:
    return piece._replace(polygon=polygons.grown(piece.polygon, OVERLAP))


def _best_plane(
    members: list[Boxed], middles: Numbers, halves: Numbers
) -> tuple[Plane, Numbers, Numbers]:
    """Judge by boxes. Also return each one's height over the plane, and its reach either way."""
    step = -(-len(members) // CANDIDATES)
    planes = list(dict.fromkeys(piece.plane for piece, _ in members[::step]))
    table = np.array(planes)
    heights = middles @ table[:, :3].T - table[:, 3]
    reaches = halves @ np.abs(table[:, :3]).T
    above, below = heights + reaches > ON_PLANE, heights - reaches < -ON_PLANE
    cost = CUT_COST * (above & below).sum(axis=0) + np.abs(above.sum(axis=0) - below.sum(axis=0))
    best = int(cost.argmin())
    return planes[best], heights[:, best], reaches[:, best]


def _divide(
    members: list[Boxed], plane: Plane, heights: Numbers, reaches: Numbers
) -> tuple[list[UnpackedFace], list[Boxed], list[Boxed]]:
    within: list[UnpackedFace] = []
    front: list[Boxed] = []
    back: list[Boxed] = []
    for member, height, reach in zip(members, heights.tolist(), reaches.tolist(), strict=True):
        piece = member[0]
        if piece.plane == plane:
            within.append(piece)
        elif abs(height) > reach + ON_PLANE:
            (front if height > 0.0 else back).append(member)
        else:
            parts = polygons.split(piece.polygon, plane)
            within += [] if any(parts) else [piece]
            for part, side in zip(parts, (front, back), strict=True):
                side += [_boxed(piece._replace(polygon=part))] if part else []
    return within, front, back
