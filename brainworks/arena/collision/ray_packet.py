"""Eight rays at once, in single precision. Each brush near them is met by all in one test."""

from typing import Final, NamedTuple

from brainworks.arena.collision.solids import FACET, Node, Solids, WideBvhNode
from brainworks.arena.collision.trace import (
    MISS,
    PROBE_MARGIN,
    SKIN,
    Sweep,
    against_part,
)
from brainworks.arena.collision.traversal import ALL_LANES, Probe, lanes_met, slab_span
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.records import widen
from brainworks.core.jit.simd import (
    LANES,
    Lanes,
    Lanes3,
    bits,
    highest,
    in_lane,
    lane_numbers,
    lanes_at,
    least,
    lowest,
    lowest_bit,
    most,
    single,
    where,
)
from brainworks.core.vec import ZERO, Slot3, Vec3, add, load, sub
from brainworks.core.vec_lanes import minus, spread, vector_in_lane

NO_LANE: Final = -1
FACET_SEAM: Final = 0.01  # u by which facets overlap, so that no ray slips between two


class Rays(NamedTuple):
    starts: Lanes3
    travels: Lanes3


@hot_kernel
def trace_ray_packet(solids: Solids, starts: Lanes3, travels: Lanes3, mask: int) -> Lanes:
    """Return the fraction that each ray travels, to within the skin."""
    rays, inverse = Rays(starts, travels), inverse_of(travels)
    probe, best = _bounds(rays, mask), single(1.0)
    index, above = 0, 0  # as in a Walk
    while True:
        wide_node = solids.wide_nodes[index]
        met, leaves = lanes_met(wide_node, probe, 1.0), bits(lanes_at(wide_node.children, 0) < 0)
        best = _against_leaves(solids, wide_node, met & leaves, rays, inverse, best)
        branches, lane = met & ~leaves, NO_LANE
        while lane == NO_LANE and branches | above != 0:
            if branches == 0:
                wide_node = solids.wide_nodes[wide_node.parent]
                branches, above = above & ALL_LANES, above >> LANES
                continue
            lane = _nearest_lane(wide_node, branches, starts)
            branches ^= 1 << lane
            enter, leave = span_in_lane(wide_node, lane, starts, inverse)
            lane = lane if bits(enter <= least(leave, best)) != 0 else NO_LANE
        if lane == NO_LANE:
            return against_parts(solids, rays, inverse, mask, best)
        index, above = widen(wide_node.children[lane]), above << LANES | branches


@hot_kernel
def _nearest_lane(wide_node: WideBvhNode, lanes: int, starts: Lanes3) -> int:
    """Prefer a box around the rays' start: what they meet there may spare them the others."""
    x, y = in_lane(starts.x, 0), in_lane(starts.y, 0)
    across = (lanes_at(wide_node.low, 0) < x) & (lanes_at(wide_node.high, 0) > x)
    along = (lanes_at(wide_node.low, LANES) < y) & (lanes_at(wide_node.high, LANES) > y)
    around = lanes & bits(across & along)
    return lowest_bit(around if around != 0 else lanes)


@hot_kernel
def _against_leaves(
    solids: Solids, wide_node: WideBvhNode, lanes: int, rays: Rays, inverse: Lanes3, best: Lanes
) -> Lanes:
    plain, others = lanes & wide_node.plain, lanes & ~wide_node.plain
    while plain != 0:
        enter, leave = span_in_lane(wide_node, lowest_bit(plain), rays.starts, inverse)
        best, plain = where(enter <= leave, least(enter, best), best), plain & (plain - 1)
    while others != 0:
        lane, others = lowest_bit(others), others & (others - 1)
        enter, leave = span_in_lane(wide_node, lane, rays.starts, inverse)
        if bits(enter <= least(leave, best)) != 0:
            best = least(best, against_brush(solids, solids.nodes[~wide_node.children[lane]], rays))
    return best


@kernel
def against_brush(solids: Solids, leaf: Node, rays: Rays) -> Lanes:
    """Return the fraction at which each ray hits one brush, or 1, by the rule of `trace`."""
    if leaf.contents & FACET != 0:
        return _against_facet(solids, leaf, rays)
    enter, leave = single(-1.0), single(1.0)
    for side in range(leaf.first_plane, leaf.first_plane + leaf.plane_count):
        plane = solids.planes[side]
        before, approach = (
            _along(plane.normal, rays.starts) - plane.offset,
            0.0 - _along(plane.normal, rays.travels),
        )
        after, outside = before - approach, before > 0.0
        crossing = (before - where(outside, SKIN, single(-SKIN))) / where(
            approach != 0.0, approach, 1.0
        )
        enter = where(outside, most(enter, most(crossing, 0.0)), enter)
        leave = where((before <= 0.0) & (after > 0.0), least(leave, crossing), leave)
        leave = where(outside & (after >= least(before, SKIN)), -1.0, leave)
    # A ray that starts inside is stopped only if it never gets out.
    return where((enter < leave) & ((enter >= 0.0) | (leave == 1.0)), most(enter, 0.0), 1.0)


@hot_kernel
def _against_facet(solids: Solids, leaf: Node, rays: Rays) -> Lanes:
    face, starts, travels = solids.planes[leaf.first_plane], rays.starts, rays.travels
    before, approach = _along(face.normal, starts) - face.offset, 0.0 - _along(face.normal, travels)
    hit = (before > 0.0) & (before <= approach)
    pace = 1.0 / where(hit, approach, 1.0)
    crossing = _points_at(rays, before * pace)
    for side in range(leaf.first_plane + 1, leaf.first_plane + leaf.plane_count - 1):
        if bits(hit) == 0:
            break
        plane = solids.planes[side]
        hit = hit & (_along(plane.normal, crossing) - plane.offset <= FACET_SEAM)
    return where(hit, most((before - SKIN) * pace, 0.0), 1.0)


@hot_kernel
def against_parts(solids: Solids, rays: Rays, inverse: Lanes3, mask: int, best: Lanes) -> Lanes:
    for index in range(solids.placement.count):
        part = solids.placement.parts[index]
        starts = minus(rays.starts, spread(load(part.offset)))
        lanes = _meeting(solids.nodes[part.root], starts, inverse, best)
        if lanes != 0 and load(part.angles) != ZERO:
            best = _against_turned_part(solids, index, rays, lanes, mask, best)
        elif lanes != 0:
            best = _against_tree(
                solids, widen(part.root), Rays(starts, rays.travels), inverse, mask, best
            )
    return best


@kernel
def _against_tree(
    solids: Solids, root: int, rays: Rays, inverse: Lanes3, mask: int, best: Lanes
) -> Lanes:
    index, end = root, widen(solids.nodes[root].skip)
    while index < end:
        node = solids.nodes[index]
        met = node.contents & mask != 0 and _meeting(node, rays.starts, inverse, best) != 0
        if met and node.plane_count > 0:
            best = least(best, against_brush(solids, node, rays))
        index = index + 1 if met else widen(node.skip)
    return best


@kernel
def _against_turned_part(
    solids: Solids, index: int, rays: Rays, lanes: int, mask: int, best: Lanes
) -> Lanes:
    while lanes != 0:
        lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
        start = vector_in_lane(rays.starts, lane)
        ray = Sweep(start, add(start, vector_in_lane(rays.travels, lane)), ZERO)
        hit = against_part(solids, index, ray, mask, MISS)
        best = where(lane_numbers() == lane, least(best, single(hit.fraction)), best)
    return best


@hot_kernel
def _meeting(node: Node, starts: Lanes3, inverse: Lanes3, best: Lanes) -> int:
    """Return a bit for each ray that meets a node's bounds before it is stopped."""
    low, high = sub(load(node.low), PROBE_MARGIN), add(load(node.high), PROBE_MARGIN)
    enter, leave = slab_span(minus(spread(low), starts), minus(spread(high), starts), inverse)
    return bits(enter <= least(leave, best))


@hot_kernel
def span_in_lane(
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
def _bounds(rays: Rays, mask: int) -> Probe:
    starts, (x, y, z) = rays.starts, _points_at(rays, single(1.0))
    low = Vec3(lowest(least(x, starts.x)), lowest(least(y, starts.y)), lowest(least(z, starts.z)))
    high = Vec3(highest(most(x, starts.x)), highest(most(y, starts.y)), highest(most(z, starts.z)))
    return Probe(sub(low, PROBE_MARGIN), add(high, PROBE_MARGIN), ZERO, False, mask)


@hot_kernel
def _points_at(rays: Rays, shares: Lanes) -> Lanes3:
    starts, travels = rays
    return Lanes3(
        starts.x + travels.x * shares, starts.y + travels.y * shares, starts.z + travels.z * shares
    )


@hot_kernel
def _along(normal: Slot3, v: Lanes3) -> Lanes:
    return v.x * normal.x + v.y * normal.y + v.z * normal.z


@hot_kernel
def inverse_of(travels: Lanes3) -> Lanes3:
    return Lanes3(_inverse(travels.x), _inverse(travels.y), _inverse(travels.z))


@hot_kernel
def _inverse(travel: Lanes) -> Lanes:
    return 1.0 / where(travel != 0.0, travel, 1e-20)
