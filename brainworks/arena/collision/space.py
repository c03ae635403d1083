"""Traces that also meet loose boxes, such as players and corpses."""

from typing import NamedTuple

from brainworks.arena.collision.solids import Solids
from brainworks.arena.collision.trace import (
    WHOLE,
    Hit,
    Shape,
    Sweep,
    is_beside,
    narrowed,
    nearer,
    sweep_of,
    trace,
)
from brainworks.core.jit.addressed import passed_by_address
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.records import I32, Array
from brainworks.core.jit.simd import Lanes, gathered
from brainworks.core.vec import Slot3, Vec3, add, load, store, sub


class Box:
    origin: Slot3
    low: Slot3
    high: Slot3
    contents: I32  # 0 while it blocks nothing


@passed_by_address
class Space(NamedTuple):
    """All that a moving thing can run into."""

    solids: Solids
    boxes: Array[Box]
    ignored: int  # bit i set: pass through box i


@kernel
def place_box(box: Box, shape: Shape, origin: Vec3, contents: int) -> None:
    store(box.origin, origin)
    store(box.low, add(origin, shape.low))
    store(box.high, add(origin, shape.high))
    box.contents = contents


@kernel
def _distances(low: Vec3, high: Vec3, point: Vec3) -> Lanes:
    """Return how far a point is in front of each of a box's sides."""
    under, over = sub(low, point), sub(point, high)
    return gathered((under.x, over.x, under.y, over.y, under.z, over.z))


@kernel
def against_box(low: Vec3, high: Vec3, sweep: Sweep, best: Hit, index: int) -> Hit:
    """Treat a box as a six-sided brush."""
    low, high = sub(low, sweep.half), add(high, sweep.half)
    before, after = _distances(low, high, sweep.start), _distances(low, high, sweep.end)
    span = narrowed(WHOLE, 0, 6, before, after)
    if span.enter > 1.0:
        return best
    axis, sign = span.side // 2, 2.0 * (span.side % 2) - 1.0
    normal = Vec3(sign * (axis == 0), sign * (axis == 1), sign * (axis == 2))
    return nearer(best, span, normal, 0, index)


@hot_kernel
def against_loose_box(space: Space, index: int, sweep: Sweep, mask: int, best: Hit) -> Hit:
    box = space.boxes[index]
    if box.contents & mask == 0 or is_beside(box.low, box.high, sweep) or best.all_solid:
        return best
    return against_box(load(box.low), load(box.high), sweep, best, index)


@kernel
def trace_space(space: Space, shape: Shape, start: Vec3, end: Vec3, mask: int) -> Hit:
    best = trace(space.solids, shape, start, end, mask)
    sweep = sweep_of(shape, start, end)
    for index in range(len(space.boxes)):
        if (space.ignored >> index) & 1 == 0:
            best = against_loose_box(space, index, sweep, mask, best)
    return best


@kernel
def overlaps(shape: Shape, origin: Vec3, low: Slot3, high: Slot3) -> bool:
    """Tell whether a shape at an origin touches a box."""
    above, below = sub(add(origin, shape.low), load(high)), sub(load(low), add(origin, shape.high))
    return max(above.x, above.y, above.z, below.x, below.y, below.z) <= 0.0
