"""Eight rays at once. Each brush near them is met by all in one test."""

from brainworks.arena.collision.solids import Solids, WideBvhNode
from brainworks.arena.collision.trace import (
    MISS,
    NO_BOX,
    PROBE_MARGIN,
    Sweep,
    against_leaf,
    against_part,
)
from brainworks.arena.collision.traversal import (
    ALL_LANES,
    FINISHED,
    Probe,
    leaf_found,
    next_brush,
    slab_span,
    spread,
    start_walk,
)
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.simd import (
    LANES,
    Lanes,
    Lanes3,
    bits,
    highest,
    in_lane,
    lane_numbers,
    least,
    lowest,
    lowest_bit,
    most,
    single,
    where,
)
from brainworks.core.vec import ZERO, Vec3, add, load, sub


@hot_kernel
def trace_ray_packet(solids: Solids, starts: Lanes3, travels: Lanes3, mask: int) -> Lanes:
    """Return the fraction that each ray travels, in single precision and to within the skin."""
    probe = _bounds(starts, travels, single(1.0), mask)
    inverse = Lanes3(_inverse(travels.x), _inverse(travels.y), _inverse(travels.z))
    best, walk = single(1.0), start_walk(solids, probe)
    while True:
        if walk.lanes == 0 and walk.above > ALL_LANES:  # in a deep hierarchy, narrowing down pays
            probe = _bounds(starts, travels, best, mask)
        walk = next_brush(solids, probe, 1.0, walk)
        if walk.lane == FINISHED:
            break
        wide_node = solids.wide_nodes[walk.wide_node]
        enter, leave = _span(wide_node, walk.lane, starts, inverse)
        met = enter <= least(leave, best)
        if (wide_node.plain >> walk.lane) & 1:
            best = where(met, enter, best)
        elif bits(met) != 0:
            best = _against_brush(
                solids, leaf_found(solids, walk), starts, travels, bits(met), best
            )
    return _against_movers(solids, starts, travels, inverse, mask, best)


@hot_kernel
def _against_movers(
    solids: Solids, starts: Lanes3, travels: Lanes3, inverse: Lanes3, mask: int, best: Lanes
) -> Lanes:
    for index in range(solids.placement.count):
        part = solids.placement.parts[index]
        root, offset = solids.nodes[part.root], load(part.offset)
        near, far = spread(add(load(root.low), offset)), spread(add(load(root.high), offset))
        enter, leave = slab_span(_from(starts, near), _from(starts, far), inverse)
        lanes = bits(enter <= least(leave, best))
        if lanes != 0:
            best = _against_part(solids, index, starts, travels, lanes, mask, best)
    return best


@hot_kernel
def _from(starts: Lanes3, corner: Lanes3) -> Lanes3:
    return Lanes3(corner.x - starts.x, corner.y - starts.y, corner.z - starts.z)


@hot_kernel
def _bounds(starts: Lanes3, travels: Lanes3, shares: Lanes, mask: int) -> Probe:
    """Return the box around some share of each ray."""
    x, y, z = (
        starts.x + travels.x * shares,
        starts.y + travels.y * shares,
        starts.z + travels.z * shares,
    )
    low = Vec3(lowest(least(x, starts.x)), lowest(least(y, starts.y)), lowest(least(z, starts.z)))
    high = Vec3(highest(most(x, starts.x)), highest(most(y, starts.y)), highest(most(z, starts.z)))
    return Probe(sub(low, PROBE_MARGIN), add(high, PROBE_MARGIN), ZERO, False, mask)


@hot_kernel
def _inverse(travel: Lanes) -> Lanes:
    return 1.0 / where(most(travel, 0.0 - travel) > 1e-6, travel, 1e-6)


@hot_kernel
def _span(
    wide_node: WideBvhNode, lane: int, starts: Lanes3, inverse: Lanes3
) -> tuple[Lanes, Lanes]:
    x, y, z = lane, lane + LANES, lane + 2 * LANES
    low = Lanes3(
        wide_node.low[x] - starts.x, wide_node.low[y] - starts.y, wide_node.low[z] - starts.z
    )
    high = Lanes3(
        wide_node.high[x] - starts.x, wide_node.high[y] - starts.y, wide_node.high[z] - starts.z
    )
    return slab_span(low, high, inverse)


@hot_kernel
def _ray(starts: Lanes3, travels: Lanes3, lane: int) -> Sweep:
    start = Vec3(in_lane(starts.x, lane), in_lane(starts.y, lane), in_lane(starts.z, lane))
    travel = Vec3(in_lane(travels.x, lane), in_lane(travels.y, lane), in_lane(travels.z, lane))
    return Sweep(start, add(start, travel), ZERO)


@kernel
def _against_brush(
    solids: Solids, leaf: int, starts: Lanes3, travels: Lanes3, lanes: int, best: Lanes
) -> Lanes:
    while lanes != 0:
        lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
        hit = against_leaf(solids, solids.nodes[leaf], _ray(starts, travels, lane), MISS, NO_BOX)
        best = where(lane_numbers() == lane, least(best, single(hit.fraction)), best)
    return best


@kernel
def _against_part(
    solids: Solids, index: int, starts: Lanes3, travels: Lanes3, lanes: int, mask: int, best: Lanes
) -> Lanes:
    while lanes != 0:
        lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
        hit = against_part(solids, index, _ray(starts, travels, lane), mask, MISS)
        best = where(lane_numbers() == lane, least(best, single(hit.fraction)), best)
    return best
