"""Eight level rays from one point. They share one search, which is far quicker than eight."""

import math
from typing import Final

import numpy as np

from brainworks.arena.solids import Node, Solids
from brainworks.arena.trace import (
    MISS,
    NO_BOX,
    SEARCH_MARGIN,
    Sweep,
    against_leaf,
    against_part,
    may_touch,
    reciprocal,
)
from brainworks.core.kernels import kernel
from brainworks.core.records import Array
from brainworks.core.vec import ZERO, Vec3, add, gap_to_box, load, scale, sub

RAYS: Final = 8  # 45° apart, turning left
MARGIN: Final = Vec3(SEARCH_MARGIN, SEARCH_MARGIN, SEARCH_MARGIN)
HALF_ROOT: Final = math.sqrt(0.5)


@kernel
def eighth_left(v: Vec3) -> Vec3:
    return scale(Vec3(v.x - v.y, v.x + v.y, 0.0), HALF_ROOT)


@kernel
def _quarter_left(v: Vec3) -> Vec3:
    return Vec3(-v.y, v.x, v.z)


@kernel
def trace_fan(solids: Solids, start: Vec3, first: Vec3, mask: int, fractions: Array[float]) -> None:
    """Write how far each ray gets. `first` is the first ray, from its start to its end."""
    reach = math.hypot(first.x, first.y) + SEARCH_MARGIN
    for ray in range(RAYS):
        fractions[ray] = 1.0
    index = 0
    while index < solids.nodes[0].skip:
        node = solids.nodes[index]
        low, high = load(node.low), load(node.high)
        level = low.z - SEARCH_MARGIN <= start.z <= high.z + SEARCH_MARGIN
        if not level or node.contents & mask == 0 or gap_to_box(start, low, high) > reach:
            index = node.skip
            continue
        if node.plane_count > 0:
            _cross_against(solids, node, start, first, fractions, 0)
            _cross_against(solids, node, start, eighth_left(first), fractions, 1)
        index += 1
    for ray in range(RAYS):
        for part in range(solids.placement.count):
            hit = against_part(solids, part, Sweep(start, add(start, first), ZERO), mask, MISS)
            fractions[ray] = min(np.float64(fractions[ray]), hit.fraction)
        first = eighth_left(first)


@kernel
def _cross_against(
    solids: Solids, leaf: Node, start: Vec3, ray: Vec3, fractions: Array[float], offset: int
) -> None:
    """Try every second ray, which are a quarter turn apart, against one brush."""
    inverse = Vec3(reciprocal(ray.x), reciprocal(ray.y), reciprocal(0.0))
    front, back = add(start, MARGIN), sub(start, MARGIN)
    for slot in range(offset, RAYS, 2):
        if may_touch(leaf, front, back, inverse, np.float64(fractions[slot])):
            hit = against_leaf(solids, leaf, Sweep(start, add(start, ray), ZERO), MISS, NO_BOX)
            fractions[slot] = min(np.float64(fractions[slot]), hit.fraction)
        ray, inverse = _quarter_left(ray), _quarter_left(inverse)
