"""Many short traces in one place, as a move makes them: what is near is looked up only once."""

from typing import Annotated, Final, NamedTuple

from brainworks.arena.collision.solids import BLOCKS_PLAYERS, LIQUID, Solids
from brainworks.arena.collision.space import Space, against_loose_box, trace_space
from brainworks.arena.collision.trace import (
    MISS,
    NO_BOX,
    POINT,
    Hit,
    Shape,
    Sweep,
    against_leaf,
    against_part,
    is_beside,
    is_beside_part,
    probe_of,
    seen_from_part,
    sweep_of,
)
from brainworks.arena.collision.traversal import FINISHED, leaf_found, next_brush, start_walk
from brainworks.core.jit.addressed import passed_by_address
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.records import I32, I64, Array, widen, zeros
from brainworks.core.jit.simd import lowest_bit
from brainworks.core.vec import (
    ZERO,
    Slot3,
    Vec3,
    add,
    greater,
    load,
    lower_corner,
    store,
    sub,
    upper_corner,
)

MAX_NEAR_BRUSHES: Final = 48
SURVEYED: Final = BLOCKS_PLAYERS | LIQUID
ROUNDING: Final = Vec3(0.01, 0.01, 0.01)  # u; the corners are stored in single precision
NO_ROOM: Final = Vec3(-1.0, -1.0, -1.0)  # as a half size


class Vicinity:
    """All that reaches into a box. It holds for as long as nothing but the traced body moves."""

    low: Slot3
    high: Slot3
    contents: I64  # of the world's brushes
    parts: I64  # a bit for each
    boxes: I64  # likewise
    leaf_count: I64
    leaves: Annotated[Array[I32], MAX_NEAR_BRUSHES]


@passed_by_address
class Surroundings(NamedTuple):
    space: Space
    vicinity: Vicinity


BLANK_VICINITY: Final = zeros(Vicinity, 1)


@kernel
def survey(near: Surroundings, centre: Vec3, half: Vec3) -> None:
    """Fill in the vicinity of a box. Where there are too many brushes, it is left with no room."""
    space, vicinity, region = near.space, near.vicinity, Sweep(centre, centre, half)
    solids, probe = space.solids, probe_of(region, SURVEYED)
    count, contents, walk = 0, 0, start_walk(solids, probe)
    while count < MAX_NEAR_BRUSHES:
        walk = next_brush(solids, probe, 1.0, walk)
        if walk.lane == FINISHED:
            break
        vicinity.leaves[count] = leaf_found(solids, walk)
        count, contents = (
            count + 1,
            contents | solids.wide_nodes[walk.wide_node].contents[walk.lane],
        )
    parts = boxes = 0
    for index in range(solids.placement.count):
        parts |= int(_reaches_into(solids, index, region)) << index
    for index in range(len(space.boxes)):
        boxes |= (
            int(not is_beside(space.boxes[index].low, space.boxes[index].high, region)) << index
        )
    vicinity.leaf_count, vicinity.contents = count, contents
    vicinity.parts, vicinity.boxes = parts, boxes & ~space.ignored
    room = sub(half, ROUNDING) if count < MAX_NEAR_BRUSHES else NO_ROOM
    store(vicinity.low, sub(centre, room))
    store(vicinity.high, add(centre, room))


@hot_kernel
def _reaches_into(solids: Solids, index: int, region: Sweep) -> bool:
    """A part's bounds may be far wider than its brushes, as those of all the fixtures are."""
    part = solids.placement.parts[index]
    if is_beside_part(solids, index, region):
        return False
    if load(part.angles) != ZERO:
        return True
    local, node, end = (
        seen_from_part(solids, index, region),
        widen(part.root),
        solids.nodes[part.root].skip,
    )
    while node < end:
        beside = is_beside(solids.nodes[node].low, solids.nodes[node].high, local)
        if not beside and solids.nodes[node].plane_count > 0:
            return True
        node = widen(solids.nodes[node].skip) if beside else node + 1
    return False


@hot_kernel
def _covers(vicinity: Vicinity, sweep: Sweep) -> bool:
    back = sub(lower_corner(sweep.start, sweep.end), sweep.half)
    front = add(upper_corner(sweep.start, sweep.end), sweep.half)
    beyond = upper_corner(sub(load(vicinity.low), back), sub(front, load(vicinity.high)))
    return greater(greater(beyond.x, beyond.y), beyond.z) <= 0.0


@kernel
def trace_near(near: Surroundings, shape: Shape, start: Vec3, end: Vec3, mask: int) -> Hit:
    """Return what `trace_space` would. The mask may name only what is SURVEYED."""
    solids, vicinity, sweep = near.space.solids, near.vicinity, sweep_of(shape, start, end)
    if not _covers(vicinity, sweep):
        return trace_space(near.space, shape, start, end, mask)
    best = MISS
    for index in range(vicinity.leaf_count):
        leaf = solids.nodes[vicinity.leaves[index]]
        if not is_beside(leaf.low, leaf.high, sweep) and leaf.contents & mask != 0:
            best = against_leaf(solids, leaf, sweep, best, NO_BOX)
            if best.fraction == 0.0:
                break
    return best if vicinity.parts | vicinity.boxes == 0 else _against_loose(near, sweep, mask, best)


@kernel
def _against_loose(near: Surroundings, sweep: Sweep, mask: int, best: Hit) -> Hit:
    parts, boxes = near.vicinity.parts, near.vicinity.boxes
    while parts != 0 and best.fraction > 0.0:
        best = against_part(near.space.solids, lowest_bit(parts), sweep, mask, best)
        parts &= parts - 1
    while boxes != 0:
        best = against_loose_box(near.space, lowest_bit(boxes), sweep, mask, best)
        boxes &= boxes - 1
    return best


@kernel
def is_in_near(near: Surroundings, point: Vec3, mask: int) -> bool:
    """Return what `is_in` would. The mask may name only liquids."""
    if near.vicinity.contents & mask == 0 and _covers(near.vicinity, Sweep(point, point, ZERO)):
        return False
    hit = trace_near(near, POINT, point, point, mask)
    return hit.start_solid and hit.box == NO_BOX
