"""Finding the world's brushes whose bounds a sweep meets, eight boxes at a time."""

from typing import Final, NamedTuple

from brainworks.arena.collision.solids import Solids, WideBvhNode
from brainworks.core.jit.kernels import hot_kernel
from brainworks.core.jit.records import widen
from brainworks.core.jit.simd import (
    LANES,
    Lanes,
    Lanes3,
    bits,
    lanes_at,
    least,
    lowest_bit,
    most,
    single,
)
from brainworks.core.vec import Vec3
from brainworks.core.vec_lanes import spread

ALL_LANES: Final = 2**LANES - 1
FINISHED: Final = -1


class Probe(NamedTuple):
    """A box, which may move. Both corners have a margin, as the tests are in single precision."""

    back: Vec3  # the low corner
    front: Vec3
    inverse: Vec3  # one over its travel on each axis
    moves: bool
    mask: int


class Walk(NamedTuple):
    wide_node: int
    lane: int  # of the brush that has been found, or FINISHED
    lanes: int  # a bit for each that is still to be visited
    above: int  # likewise, a byte for each wide node on the way here


@hot_kernel
def slab_span(low: Lanes3, high: Lanes3, inverse: Lanes3) -> tuple[Lanes, Lanes]:
    """Return the fractions at which rays enter and leave boxes, given from the rays' starts."""
    x0, x1 = low.x * inverse.x, high.x * inverse.x
    y0, y1 = low.y * inverse.y, high.y * inverse.y
    z0, z1 = low.z * inverse.z, high.z * inverse.z
    enter = most(most(least(x0, x1), least(y0, y1)), most(least(z0, z1), 0.0))
    return enter, least(least(most(x0, x1), most(y0, y1)), most(z0, z1))


@hot_kernel
def lanes_met(wide_node: WideBvhNode, probe: Probe, limit: float) -> int:
    front, back = spread(probe.front), spread(probe.back)
    low = Lanes3(
        lanes_at(wide_node.low, 0) - front.x,
        lanes_at(wide_node.low, LANES) - front.y,
        lanes_at(wide_node.low, 2 * LANES) - front.z,
    )
    high = Lanes3(
        lanes_at(wide_node.high, 0) - back.x,
        lanes_at(wide_node.high, LANES) - back.y,
        lanes_at(wide_node.high, 2 * LANES) - back.z,
    )
    wanted = lanes_at(wide_node.contents, 0) & probe.mask != 0
    if not probe.moves:
        apart = most(most(low.x, low.y), low.z)
        return bits(wanted & (apart <= 0.0) & (least(least(high.x, high.y), high.z) >= 0.0))
    enter, leave = slab_span(low, high, spread(probe.inverse))
    return bits(wanted & (enter <= least(leave, single(limit))))


@hot_kernel
def start_walk(solids: Solids, probe: Probe) -> Walk:
    return Walk(0, 0, lanes_met(solids.wide_nodes[0], probe, 1.0), 0)


@hot_kernel
def next_brush(solids: Solids, probe: Probe, limit: float, walk: Walk) -> Walk:
    """Go on to the next brush that the probe may meet within a fraction of its travel."""
    index, lanes, above = walk.wide_node, walk.lanes, walk.above
    while lanes | above != 0:
        wide_node = solids.wide_nodes[index]
        if lanes == 0:
            index, lanes, above = widen(wide_node.parent), above & ALL_LANES, above >> LANES
            continue
        lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
        if wide_node.children[lane] < 0:
            return Walk(index, lane, lanes, above)
        index, above = widen(wide_node.children[lane]), above << LANES | lanes
        lanes = lanes_met(solids.wide_nodes[index], probe, limit)
    return Walk(0, FINISHED, 0, 0)


@hot_kernel
def leaf_found(solids: Solids, walk: Walk) -> int:
    return ~widen(solids.wide_nodes[walk.wide_node].children[walk.lane])
