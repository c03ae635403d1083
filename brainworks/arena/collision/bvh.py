"""Packs brushes into the hierarchy that traces search."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.collision.brushes import Brush
from brainworks.arena.collision.solids import Node, Plane
from brainworks.core.jit.records import Records, table

PADDING = 32.0  # u added to a box's size when judging it, as traces are fat and brushes thin
MAX_UNEVEN_DEPTH = 48  # deeper than this, split in half, so that recursion stays bounded


def build_trees(groups: Sequence[Sequence[Brush]]) -> tuple[Records, Records, list[int]]:
    """Return the nodes and planes of a hierarchy for each group, end to end, and their roots."""
    brushes = [brush for group in groups for brush in group]
    low = np.array([brush.low for brush in brushes])
    high = np.array([brush.high for brush in brushes])
    contents = np.array([brush.contents for brush in brushes])
    nodes: list[tuple[Any, ...]] = []
    planes: list[tuple[Any, ...]] = []

    def add_subtree(members: NDArray[np.intp], depth: int) -> None:
        index, first_plane, plane_count = len(nodes), len(planes), 0
        nodes.append(())
        if len(members) == 1:
            brush = brushes[members[0]]
            plane_count = len(brush.offsets)
            normals = map(tuple, brush.normals)
            planes.extend(zip(normals, brush.offsets, brush.surfaces, strict=True))
        else:
            order, cut = _best_split(low[members], high[members])
            cut = cut if depth < MAX_UNEVEN_DEPTH else len(members) // 2
            add_subtree(members[order[:cut]], depth + 1)
            add_subtree(members[order[cut:]], depth + 1)
        bounds = tuple(low[members].min(axis=0)), tuple(high[members].max(axis=0))
        below = np.bitwise_or.reduce(contents[members])
        nodes[index] = (*bounds, below, len(nodes), first_plane, plane_count)

    roots, first = [], 0
    for group in groups:
        roots.append(len(nodes))
        add_subtree(np.arange(first, first + len(group)), 0)
        first += len(group)
    return table(Node, nodes), table(Plane, planes), roots


def _best_split(
    low: NDArray[np.float64], high: NDArray[np.float64]
) -> tuple[NDArray[np.intp], int]:
    """Return the order and cut with the lowest surface area cost.

    Sorting by size as well as by place lets a room's big shell split off from its furniture.
    """
    keys = np.column_stack([low + high, padded_area(high - low)])
    orders = np.argsort(keys, axis=0, kind="stable").T
    counts = np.arange(1, len(low))
    before = _running_area(low[orders], high[orders])[:, :-1]
    after = _running_area(low[orders[:, ::-1]], high[orders[:, ::-1]])[:, -2::-1]
    cost = before * counts + after * counts[::-1]
    best, cut = np.unravel_index(cost.argmin(), cost.shape)
    return orders[best], int(cut) + 1


def _running_area(low: NDArray[np.float64], high: NDArray[np.float64]) -> NDArray[np.float64]:
    return padded_area(np.maximum.accumulate(high, axis=1) - np.minimum.accumulate(low, axis=1))


def padded_area(size: NDArray[np.float64]) -> NDArray[np.float64]:
    padded = size + PADDING
    area: NDArray[np.float64] = (padded * np.roll(padded, 1, axis=-1)).sum(axis=-1)
    return area
