"""Sweeping a ray or a box through brushes."""

from typing import Final, NamedTuple

from brainworks.arena.collision.solids import BLOCKS_PLAYERS, FACET, SOLID, Node, Solids
from brainworks.arena.collision.traversal import FINISHED, Probe, leaf_found, next_brush, start_walk
from brainworks.core.jit.kernels import entry_point, hot_kernel, kernel
from brainworks.core.jit.records import widen
from brainworks.core.jit.simd import (
    LANES,
    Lanes,
    bits,
    double,
    highest,
    lane_numbers,
    lanes_at,
    least,
    lowest,
    lowest_bit,
    most,
    where,
)
from brainworks.core.rotation import rotated, rotated_back, rotation_of
from brainworks.core.vec import (
    ZERO,
    Slot3,
    Vec3,
    add,
    dot,
    greater,
    lerp,
    lesser,
    load,
    lower_corner,
    scale,
    sub,
    upper_corner,
)

SKIN: Final = 0.125  # u; things come to rest this far off a surface
SEARCH_MARGIN: Final = SKIN + 1e-3  # u
WIDE_MARGIN: Final = SKIN + 0.05  # u; that search is in single precision
PROBE_MARGIN: Final = Vec3(WIDE_MARGIN, WIDE_MARGIN, WIDE_MARGIN)
SHORT: Final = 64.0  # u; a sweep of no more is sought by its bounds alone
NO_BOX: Final = -1
FIRST_PART: Final = -2  # as a hit's box; further parts count down from it
FACET_SEAM: Final = 1e-3  # u by which facets overlap, so that no ray slips between two


class Shape(NamedTuple):
    """A box around an origin."""

    low: Vec3
    high: Vec3


POINT: Final = Shape(ZERO, ZERO)
STANDING: Final = Shape(Vec3(-15.0, -15.0, -24.0), Vec3(15.0, 15.0, 32.0))
CROUCHED: Final = Shape(Vec3(-15.0, -15.0, -24.0), Vec3(15.0, 15.0, 16.0))
LYING: Final = Shape(Vec3(-15.0, -15.0, -24.0), Vec3(15.0, 15.0, -8.0))
ITEM: Final = Shape(Vec3(-15.0, -15.0, -15.0), Vec3(15.0, 15.0, 15.0))


class Hit(NamedTuple):
    fraction: float  # of the way travelled; 1 if nothing was hit
    normal: Vec3
    surface: int
    start_solid: bool
    all_solid: bool
    box: int  # which loose box (a player or corpse) or which part was hit, or NO_BOX


MISS: Final = Hit(1.0, ZERO, 0, False, False, NO_BOX)


class Sweep(NamedTuple):
    """A shape's path, restated for its centre."""

    start: Vec3
    end: Vec3
    half: Vec3


class Span(NamedTuple):
    """The part of a sweep that lies behind all of a brush's sides so far."""

    enter: float
    leave: float
    side: int  # the one entered last
    starts_out: bool
    ends_out: bool


WHOLE: Final = Span(-1.0, 1.0, -1, False, False)
EMPTY: Final = Span(2.0, -1.0, -1, True, True)


@kernel
def sweep_of(shape: Shape, start: Vec3, end: Vec3) -> Sweep:
    centre = scale(add(shape.low, shape.high), 0.5)
    return Sweep(add(start, centre), add(end, centre), sub(shape.high, centre))


@hot_kernel
def narrowed(span: Span, first: int, count: int, before: Lanes, after: Lanes) -> Span:
    """Cut a span by up to eight sides, given how far in front of each the sweep starts and ends."""
    used = lane_numbers() < count
    starts_out, ends_out = used & (before > 0.0), used & (after > 0.0)
    if bits(starts_out & (after >= least(before, SKIN))) != 0:
        return EMPTY
    crossing = where(starts_out, before - SKIN, before + SKIN) / where(
        starts_out | ends_out, before - after, 1.0
    )
    enters = where(starts_out, most(crossing, 0.0), -1.0)
    enter, leave = highest(enters), lowest(where(ends_out & (before <= 0.0), crossing, 1.0))
    later = enter > span.enter
    return Span(
        enter if later else span.enter,
        leave if leave < span.leave else span.leave,
        first + lowest_bit(bits(enters == enter)) if later else span.side,
        span.starts_out | (bits(starts_out) != 0),
        span.ends_out | (bits(ends_out) != 0),
    )


@kernel
def nearer(best: Hit, span: Span, normal: Vec3, surface: int, box: int) -> Hit:
    """Merge one brush's span into the best hit so far."""
    if not span.starts_out:
        if span.ends_out:
            return Hit(best.fraction, best.normal, best.surface, True, best.all_solid, best.box)
        return Hit(0.0, ZERO, 0, True, True, box)
    if span.enter < span.leave and span.enter < best.fraction:
        return Hit(span.enter, normal, surface, best.start_solid, False, box)
    return best


@kernel
def part_of(hit: Hit) -> int:
    """Return the index of the part that was hit, or -1."""
    return max(-1, FIRST_PART - hit.box)


@hot_kernel
def against_leaf(solids: Solids, leaf: Node, sweep: Sweep, best: Hit, box: int) -> Hit:
    facet = leaf.contents & FACET != 0
    if facet and sweep.half.x == 0.0:
        return _ray_against_facet(solids, leaf, sweep, best, box)
    first, count = widen(leaf.first_plane), widen(leaf.plane_count)
    span, end, half, start, stop = WHOLE, first + count, sweep.half, sweep.start, sweep.end
    for side in range(first, end, LANES):
        at, sides = 3 * first + side, solids.sides
        x, y = double(lanes_at(sides, at)), double(lanes_at(sides, at + count))
        z = double(lanes_at(sides, at + 2 * count))
        reach = most(x, 0.0 - x) * half.x + most(y, 0.0 - y) * half.y + most(z, 0.0 - z) * half.z
        offset = double(lanes_at(sides, at + 3 * count)) + reach
        before = x * start.x + y * start.y + z * start.z - offset
        span = narrowed(
            span, side, end - side, before, x * stop.x + y * stop.y + z * stop.z - offset
        )
        if span.enter > 1.0:
            return best
    # A facet's last side is its back, which stops nothing; nor does it hold what is moving out.
    if facet and (span.side == end - 1 or (not span.starts_out and sweep.start != sweep.end)):
        return best
    entered = solids.planes[max(span.side, 0)]
    return nearer(best, span, load(entered.normal), widen(entered.surface), box)


@kernel
def _ray_against_facet(solids: Solids, leaf: Node, sweep: Sweep, best: Hit, box: int) -> Hit:
    face = solids.planes[leaf.first_plane]
    normal = load(face.normal)
    before, after = dot(normal, sweep.start) - face.offset, dot(normal, sweep.end) - face.offset
    if before <= 0.0 or before > best.fraction * (before - after):
        return best
    crossing = lerp(sweep.start, sweep.end, before / (before - after))
    for side in range(leaf.first_plane + 1, leaf.first_plane + leaf.plane_count - 1):
        if (
            dot(load(solids.planes[side].normal), crossing)
            > solids.planes[side].offset + FACET_SEAM
        ):
            return best
    fraction = max(0.0, (before - SKIN) / (before - after))
    return Hit(fraction, normal, widen(face.surface), best.start_solid, False, box)


@kernel
def reciprocal(delta: float) -> float:
    return 1.0 / delta if abs(delta) > 1e-12 else 1e12


@kernel
def may_touch(node: Node, front: Vec3, back: Vec3, inverse: Vec3, limit: float) -> bool:
    """Slab test. `front` and `back` are the start's high and low corners, with a margin."""
    low, high = sub(load(node.low), front), sub(load(node.high), back)
    x0, x1 = low.x * inverse.x, high.x * inverse.x
    y0, y1 = low.y * inverse.y, high.y * inverse.y
    z0, z1 = low.z * inverse.z, high.z * inverse.z
    enter = greater(greater(lesser(x0, x1), lesser(y0, y1)), greater(lesser(z0, z1), 0.0))
    leave = lesser(lesser(greater(x0, x1), greater(y0, y1)), lesser(greater(z0, z1), limit))
    return enter <= leave


@kernel
def _search_tree(
    solids: Solids, root: int, sweep: Sweep, mask: int, enough: float, best: Hit, box: int
) -> Hit:
    """Find the nearest hit, or stop early at one whose fraction is `enough` or less."""
    delta = sub(sweep.end, sweep.start)
    inverse = Vec3(reciprocal(delta.x), reciprocal(delta.y), reciprocal(delta.z))
    reach = add(sweep.half, Vec3(SEARCH_MARGIN, SEARCH_MARGIN, SEARCH_MARGIN))
    front, back = add(sweep.start, reach), sub(sweep.start, reach)
    index, end = root, solids.nodes[root].skip
    while index < end:
        node = solids.nodes[index]
        if node.contents & mask == 0 or not may_touch(node, front, back, inverse, best.fraction):
            index = node.skip
            continue
        if node.plane_count > 0:
            best = against_leaf(solids, node, sweep, best, box)
            if best.fraction <= enough:
                break
        index += 1
    return best


@hot_kernel
def probe_of(sweep: Sweep, mask: int) -> Probe:
    start, end = sweep.start, sweep.end
    delta, reach = sub(end, start), add(sweep.half, PROBE_MARGIN)
    if dot(delta, delta) > SHORT * SHORT:
        inverse = Vec3(reciprocal(delta.x), reciprocal(delta.y), reciprocal(delta.z))
        return Probe(sub(start, reach), add(start, reach), inverse, True, mask)
    low, high = lower_corner(start, end), upper_corner(start, end)
    return Probe(sub(low, reach), add(high, reach), ZERO, False, mask)


@kernel
def _search_world(solids: Solids, sweep: Sweep, mask: int, enough: float) -> Hit:
    """As `_search_tree`, by the wide hierarchy."""
    probe, best = probe_of(sweep, mask), MISS
    walk = start_walk(solids, probe)
    while best.fraction > enough:
        walk = next_brush(solids, probe, best.fraction, walk)
        if walk.lane == FINISHED:
            break
        best = against_leaf(solids, solids.nodes[leaf_found(solids, walk)], sweep, best, NO_BOX)
    return best


@hot_kernel
def against_part(solids: Solids, index: int, sweep: Sweep, mask: int, best: Hit) -> Hit:
    if is_beside_part(solids, index, sweep):
        return best
    part, local = solids.placement.parts[index], seen_from_part(solids, index, sweep)
    if load(part.angles) != ZERO:
        return _against_turned_part(solids, index, local, mask, best)
    return _search_tree(solids, widen(part.root), local, mask, 0.0, best, FIRST_PART - index)


@kernel
def _against_turned_part(solids: Solids, index: int, sweep: Sweep, mask: int, best: Hit) -> Hit:
    """As in the game, the swept box turns with the part."""
    part, pivot = solids.placement.parts[index], pivot_of(solids, index)
    rotation = rotation_of(load(part.angles))
    start, end = (
        rotated_back(rotation, sweep.start, pivot),
        rotated_back(rotation, sweep.end, pivot),
    )
    local = Sweep(start, end, sweep.half)
    hit = _search_tree(solids, widen(part.root), local, mask, 0.0, best, FIRST_PART - index)
    normal = rotated(rotation, hit.normal, ZERO) if part_of(hit) == index else hit.normal
    return Hit(hit.fraction, normal, hit.surface, hit.start_solid, hit.all_solid, hit.box)


@kernel
def pivot_of(solids: Solids, index: int) -> Vec3:
    root = solids.nodes[solids.placement.parts[index].root]
    return lerp(load(root.low), load(root.high), 0.5)


@hot_kernel
def is_beside(low: Slot3, high: Slot3, sweep: Sweep) -> bool:
    """A quick first test of a box, which needs no division and has one branch."""
    start, end, reach = sweep.start, sweep.end, add(sweep.half, Vec3(SKIN, SKIN, SKIN))
    back = sub(lower_corner(start, end), reach)
    front = add(upper_corner(start, end), reach)
    gaps = upper_corner(sub(back, load(high)), sub(load(low), front))
    return greater(greater(gaps.x, gaps.y), gaps.z) >= 0.0


@hot_kernel
def is_beside_part(solids: Solids, index: int, sweep: Sweep) -> bool:
    root = solids.nodes[solids.placement.parts[index].root]
    return is_beside(root.low, root.high, seen_from_part(solids, index, sweep))


@hot_kernel
def seen_from_part(solids: Solids, index: int, sweep: Sweep) -> Sweep:
    offset = load(solids.placement.parts[index].offset)
    return Sweep(sub(sweep.start, offset), sub(sweep.end, offset), sweep.half)


@kernel
def _search(solids: Solids, sweep: Sweep, mask: int, enough: float) -> Hit:
    best = _search_world(solids, sweep, mask, enough)
    for index in range(solids.placement.count):
        if best.fraction > enough:
            best = against_part(solids, index, sweep, mask, best)
    return best


@kernel
def touches_tree(solids: Solids, root: int, shape: Shape, origin: Vec3, mask: int) -> bool:
    """Tell whether a shape overlaps a brush of the hierarchy under one root."""
    sweep = sweep_of(shape, origin, origin)
    return _search_tree(solids, root, sweep, mask, 0.0, MISS, NO_BOX).start_solid


@kernel
def touches_part(solids: Solids, index: int, shape: Shape, origin: Vec3) -> bool:
    sweep = sweep_of(shape, origin, origin)
    return against_part(solids, index, sweep, BLOCKS_PLAYERS, MISS).start_solid


@kernel
def is_in(solids: Solids, point: Vec3, mask: int) -> bool:
    """Tell whether a point of the world itself has any of some contents."""
    if solids.nodes[0].contents & mask == 0:
        return False
    return _search_world(solids, Sweep(point, point, ZERO), mask, 0.0).start_solid


@kernel
def trace(solids: Solids, shape: Shape, start: Vec3, end: Vec3, mask: int) -> Hit:
    """Move a shape from start to end, until it meets a brush whose contents are in the mask."""
    return _search(solids, sweep_of(shape, start, end), mask, 0.0)


@entry_point
def trace_shape(solids: Solids, shape: Shape, start: Vec3, end: Vec3, mask: int) -> Hit:
    return trace(solids, shape, start, end, mask)


@kernel
def ray(solids: Solids, start: Vec3, end: Vec3) -> Hit:
    return _search(solids, Sweep(start, end, ZERO), SOLID, 0.0)


@kernel
def ray_end(solids: Solids, start: Vec3, end: Vec3) -> Vec3:
    """Return where a ray stops."""
    return lerp(start, end, ray(solids, start, end).fraction)


@kernel
def line_is_clear(solids: Solids, start: Vec3, end: Vec3) -> bool:
    return _search(solids, Sweep(start, end, ZERO), SOLID, 1.0 - 1e-12).fraction == 1.0
