"""Where a player believes the doors and lifts to be: where it last perceived them."""

from typing import Final

from brainworks.arena.collision.solids import SOLID, Solids
from brainworks.arena.collision.trace import (
    MISS,
    Sweep,
    against_part,
    line_is_clear,
    part_of,
    touches_part,
)
from brainworks.arena.level import mover_bounds, offset_of
from brainworks.arena.timetable import goes_by_clock, place_by_clock
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import (
    ZERO,
    Vec3,
    along,
    distance,
    dot,
    gap_to_box,
    lerp,
    load,
    nearest_in_box,
    store,
    sub,
    unit,
)
from brainworks.senses.awareness import Observer, has_clear_line
from brainworks.senses.gaze import in_field
from brainworks.sim.entities.motion import within_touch
from brainworks.sim.world import Game

SHORT_OF: Final = 0.9999  # of the way to a mover, so that it does not hide itself
NEAR: Final = 128.0  # u from the eye, within which a mover in the open is noticed, in view or not


@kernel
def scan_movers(game: Game, observer: Observer) -> None:
    solids = game.level.solids
    for index in range(game.level.entities.mover_count):
        mover, belief = game.level.entities.movers[index], observer.percept.placement.parts[index]
        truth, believed = offset_of(solids, index), load(belief.offset)
        if goes_by_clock(mover):
            lateness = solids.placement.parts[index].lateness
            if lateness != belief.lateness and _is_perceived(game, observer, index, truth):
                belief.lateness = lateness
            place_by_clock(belief, game.level.entities, mover, game.world.time)
        elif truth == believed:
            continue
        elif _is_perceived(game, observer, index, truth):
            store(belief.offset, truth)
        elif _is_seen_gone(game, observer, index):
            _guess_again(game, observer, index)


@kernel
def _is_perceived(game: Game, observer: Observer, index: int, offset: Vec3) -> bool:
    solids, gaze = game.level.solids, observer.gaze
    low, high = mover_bounds(solids, index, offset)
    middle, gap = lerp(low, high, 0.5), gap_to_box(gaze.eye, low, high)
    for point in (middle, lerp(nearest_in_box(gaze.eye, low, high), middle, 0.05)):
        looked_at = gap < NEAR or in_field(gaze, point)
        if looked_at and _meets_first(observer, solids, index, point, gap, 2 * index):
            return True
    body = game.players[observer.seat].status.body
    return gap < NEAR and touches_part(solids, index, within_touch(body), load(body.origin))


@kernel
def _meets_first(
    observer: Observer, solids: Solids, index: int, point: Vec3, gap: float, slot: int
) -> bool:
    """Tell whether a mover, whose bounds are `gap` away, is the first thing on a line of sight."""
    eye, blockers = observer.gaze.eye, observer.awareness.blockers.movers
    slot %= len(blockers)
    on_the_way = along(eye, unit(sub(point, eye)), gap * SHORT_OF)
    if gap >= NEAR and not has_clear_line(eye, solids, on_the_way, blockers, slot):
        return False
    hit = against_part(solids, index, Sweep(eye, point, ZERO), SOLID, MISS)
    if part_of(hit) != index:
        return False
    return has_clear_line(eye, solids, lerp(eye, point, hit.fraction * SHORT_OF), blockers, slot)


@kernel
def _is_seen_gone(game: Game, observer: Observer, index: int) -> bool:
    """Tell whether the view is clear where the mover is believed to block it."""
    solids, gaze = game.level.solids, observer.gaze
    placement = observer.percept.placement
    believed = Solids(solids.nodes, solids.planes, solids.wide_nodes, solids.sides, placement)
    low, high = mover_bounds(believed, index, offset_of(believed, index))
    gap, middle = gap_to_box(gaze.eye, low, high), lerp(low, high, 0.5)
    mover = game.level.entities.movers[index]
    way = unit(sub(load(mover.far), load(mover.home)))
    half = 0.5 * abs(dot(way, sub(high, low)))
    for share in (0.0, 0.8, -0.8):  # a door that is nearly open shows only its edge
        point = along(middle, way, share * half)
        looked_at = gap < NEAR or in_field(gaze, point)
        expected = looked_at and _meets_first(observer, believed, index, point, gap, 2 * index + 1)
        if expected and line_is_clear(solids, gaze.eye, point):
            return True
    return False


@kernel
def _guess_again(game: Game, observer: Observer, index: int) -> None:
    """Take it to be at the nearer end that is not seen to be empty; else keep the old belief."""
    mover, belief = game.level.entities.movers[index], observer.percept.placement.parts[index]
    home, far, before = load(mover.home), load(mover.far), load(belief.offset)
    for end in (home, far) if distance(before, home) < distance(before, far) else (far, home):
        store(belief.offset, end)
        if not _is_seen_gone(game, observer, index):
            return
    store(belief.offset, before)
