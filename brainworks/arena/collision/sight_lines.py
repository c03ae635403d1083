"""Lines of sight from one eye to a few points that lie close together.

What hid a thing a tick ago mostly hides it still, so the caller remembers that brush.
"""

from typing import Final

from brainworks.arena.collision.ray_packet import (
    Rays,
    against_brush,
    against_parts,
    inverse_of,
    span_in_lane,
)
from brainworks.arena.collision.solids import SOLID, Solids, WideBvhNode
from brainworks.arena.collision.trace import SKIN, Sweep, probe_of
from brainworks.arena.collision.traversal import FINISHED, next_brush, start_walk
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.simd import LANES, Lanes, Lanes3, bits, least, single, where
from brainworks.core.vec_lanes import spread

NO_BLOCKER: Final = 0  # any other is 1 + a brush's place among the wide nodes' lanes


@hot_kernel
def clear_lines(
    solids: Solids, bundle: Sweep, travels: Lanes3, lanes: int, blocker: int
) -> tuple[int, int]:
    """Return which of some lines are clear, and the blocker to try first the next time.

    Args:
        solids: What may be in the way.
        bundle: A box that holds all the lines, as it is swept from the eye.
        travels: From the eye to each point.
        lanes: A bit for each line that is asked about.
        blocker: One that this returned for the same world. It changes only the time taken.
    """
    rays = Rays(spread(bundle.start), travels)
    if blocker != NO_BLOCKER:
        lanes &= ~_hidden_by(
            solids, solids.wide_nodes[(blocker - 1) // LANES], (blocker - 1) % LANES, rays
        )
    return (0, blocker) if lanes == 0 else _search(solids, bundle, rays, lanes)


@hot_kernel
def _hidden_by(solids: Solids, wide_node: WideBvhNode, lane: int, rays: Rays) -> int:
    """Return a bit for each ray that one brush stops."""
    if (wide_node.plain >> lane) & 1 == 0:
        return bits(against_brush(solids, solids.nodes[~wide_node.children[lane]], rays) < 1.0)
    # A trace meets every side a skin early, as if it had started that much further on.
    starts, travels = rays
    x, y = starts.x + _skin_along(travels.x), starts.y + _skin_along(travels.y)
    enter, leave = span_in_lane(
        wide_node, lane, Lanes3(x, y, starts.z + _skin_along(travels.z)), inverse_of(travels)
    )
    return bits((enter > 0.0) & (enter < least(leave, 1.0)))


@hot_kernel
def _skin_along(travel: Lanes) -> Lanes:
    return where(travel < 0.0, -SKIN, single(SKIN))


@kernel
def _search(solids: Solids, bundle: Sweep, rays: Rays, lanes: int) -> tuple[int, int]:
    probe = probe_of(bundle, SOLID)
    walk = next_brush(solids, probe, 1.0, start_walk(solids, probe))
    while walk.lane != FINISHED:
        lanes &= ~_hidden_by(solids, solids.wide_nodes[walk.wide_node], walk.lane, rays)
        if lanes == 0:
            return 0, 1 + walk.wide_node * LANES + walk.lane
        walk = next_brush(solids, probe, 1.0, walk)
    if solids.placement.count > 0:
        lanes &= bits(
            against_parts(solids, rays, inverse_of(rays.travels), SOLID, single(1.0)) == 1.0
        )
    return lanes, NO_BLOCKER
