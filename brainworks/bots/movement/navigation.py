"""Getting to the goal: following its route on foot, through water and through the air."""

from typing import Final

from brainworks.arena.collision.trace import STANDING
from brainworks.arena.kinds import FLIGHT
from brainworks.bots.mind import (
    AMBUSH,
    IDLE,
    SETTLING,
    Bot,
    Travel,
    next_region,
    own_origin,
    rng_key,
    run_speed,
)
from brainworks.bots.movement.flying import (
    aim_for,
    fly_freely,
    is_newly_launched,
    notice_fall,
    notice_launch,
    steer_in_air,
)
from brainworks.bots.movement.movers import (
    is_between_ends,
    is_held_up,
    is_under_mover,
    on_mover,
    waiting_place,
)
from brainworks.bots.movement.take_off import (
    BACKING_OFF,
    CARE_MS,
    NOT_LEAPING,
    begin_take_off,
    judge_landing,
    take_off,
)
from brainworks.bots.trace_budget import feel
from brainworks.core import rng
from brainworks.core.angles import heading
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import (
    ZERO,
    Vec3,
    distance,
    flat,
    length,
    load,
    raised,
    scale,
    store,
    sub,
    unit,
)
from brainworks.nav.graph import (
    AFLOAT,
    BOARD,
    HAUL_OUT,
    NO_GATE,
    NOWHERE,
    SWIM,
    UNREACHABLE,
    WALK,
    goal_origin,
    locate,
    prefetch_routes,
    route_of,
    travel_time,
)
from brainworks.nav.steering import (
    Waypoint,
    bearing_of,
    ease_to,
    is_plain,
    keys_for,
    next_waypoint,
)
from brainworks.sim.items.inventory import REACH
from brainworks.sim.physics.slide import STEP_HEIGHT
from brainworks.sim.physics.triggers import NO_TRIGGER
from brainworks.sim.physics.water import SWIMMING
from brainworks.sim.status import has

ARRIVED: Final = 12.0  # u
LEVEL: Final = 2.0  # u
WARY_SPEED: Final = 180.0  # u/s
HAUL_MS: Final = 1500
PROGRESS: Final = 24.0  # u
STUCK_MS: Final = 700  # without that much progress
WRIGGLE_MS: Final = 300
SNAG_MS: Final = 3000  # after a wriggle


@kernel
def find_self(bot: Bot) -> None:
    spot = locate(bot.nav, on_mover(bot))
    if spot != NOWHERE and spot != bot.mind.travel.spot and not _is_cut_off_from(bot, spot):
        bot.mind.travel.spot = spot
    travel = bot.mind.travel
    prefetch_routes(bot.nav, travel.spot)
    if bot.nav.spots[travel.spot].gate == NO_GATE:
        travel.firm_spot = travel.spot
    if not bot.nav.spots[travel.spot].trapped or travel.free_at == 0:
        travel.free_at = bot.percept.time


@kernel
def _is_cut_off_from(bot: Bot, index: int) -> bool:
    """A spot may be near, and yet lie beyond a thin wall, or where a ride has still to arrive."""
    spot, last, origin = (
        bot.nav.spots[index],
        bot.nav.spots[bot.mind.travel.spot],
        own_origin(bot.percept),
    )
    if bot.mind.travel.riding and bot.percept.me.body.on_ground and last.carried:
        return not spot.carried and is_between_ends(bot, widen(last.gate))
    swims = bot.percept.me.body.water_level >= SWIMMING and last.kind == AFLOAT
    near = distance(origin, load(last.origin)) < 2.0 * bot.nav.header.cell
    return swims and near and not _is_clear(bot, origin, load(spot.origin))


@kernel
def _is_clear(bot: Bot, start: Vec3, end: Vec3) -> bool:
    return feel(bot, STANDING, start, end).fraction == 1.0


@kernel
def is_weightless(bot: Bot) -> bool:
    return bot.percept.me.body.water_level >= SWIMMING or has(bot.percept.me, FLIGHT)


@kernel
def follow_route(bot: Bot) -> None:
    """Choose the direction that leads to the goal, and whether to jump."""
    travel, body, now = bot.mind.travel, bot.percept.me.body, bot.percept.time
    travel.jump = travel.plain = travel.waiting = False
    _end_finished_moves(bot)
    if has(bot.percept.me, FLIGHT) and fly_freely(bot):
        return
    if travel.committed and (body.on_ground or is_weightless(bot)):
        travel.committed = False
        if travel.leap_phase == NOT_LEAPING:
            judge_landing(bot)
    if travel.committed and is_newly_launched(bot):
        judge_landing(bot)
    notice_launch(bot)
    notice_fall(bot)
    if travel.committed:
        direction = unit(flat(steer_in_air(bot)))
    elif now < travel.haul_until:
        direction = unit(raised(load(travel.bearing), 1.0))
    elif travel.leap_phase != NOT_LEAPING:
        direction = take_off(bot)
    else:
        direction = _next_step(bot)
    store(travel.direction, direction)


@kernel
def _end_finished_moves(bot: Bot) -> None:
    travel, body, now = bot.mind.travel, bot.percept.me.body, bot.percept.time
    # Backing off down a stair or a slope takes a runner off the ground for a moment.
    if now >= travel.leap_until or not (body.on_ground or travel.leap_phase == BACKING_OFF):
        travel.leap_phase = NOT_LEAPING
    if body.on_ground and travel.launcher == NO_TRIGGER:
        travel.flights = 0
    if body.on_ground and body.water_level < SWIMMING:
        travel.haul_until = 0


@kernel
def _next_step(bot: Bot) -> Vec3:
    travel, goal, body = bot.mind.travel, bot.mind.goal, bot.percept.me.body
    if is_under_mover(bot):
        return unit(
            flat(sub(load(bot.nav.spots[travel.firm_spot].origin), own_origin(bot.percept)))
        )
    if goal.kind == IDLE or goal.kind == AMBUSH:
        travel.time_left, travel.plain = 0.0, not is_weightless(bot)
        return ZERO
    region = next_region(bot.mind)
    place = load(goal.place) if region == goal.region else goal_origin(bot.nav, region)
    way = next_waypoint(bot.nav, travel.spot, region, place)
    travel.time_left = way.time if way.time < UNREACHABLE else 0.0
    gap = sub(way.point, own_origin(bot.percept))
    if _is_snagged(bot, way):
        gap = sub(load(bot.nav.spots[travel.spot].origin), own_origin(bot.percept))
        return unit(gap) if is_weightless(bot) else ease_to(body, flat(gap), run_speed(bot))
    if way.link != NOWHERE and (body.on_ground or is_weightless(bot)):
        return _take_link(bot, way)
    travel.plain = way.link == NOWHERE and not is_weightless(bot)
    if way.point == load(goal.place):
        travel.jump = gap.z > REACH and length(flat(gap)) < REACH
        if length(gap if is_weightless(bot) else flat(gap)) <= ARRIVED:
            return ZERO
    return _run(bot, gap)


@kernel
def _is_snagged(bot: Bot, way: Waypoint) -> bool:
    """Tell whether a swimmer, or a runner who has been stuck, must first go to its own spot."""
    travel, body, origin = bot.mind.travel, bot.percept.me.body, own_origin(bot.percept)
    spot, swims = bot.nav.spots[travel.spot], body.water_level >= SWIMMING
    if swims:
        wary = way.link != NOWHERE and spot.links[way.link].kind == SWIM
    else:
        stuck = bot.percept.time < travel.wriggle_until + SNAG_MS and travel.wriggle_until > 0
        wary = stuck and way.link == NOWHERE and body.on_ground
    lift = 0.0 if swims else STEP_HEIGHT
    end = raised(way.point, lift)
    return (
        wary
        and not _is_clear(bot, raised(origin, lift), end)
        and _is_clear(bot, raised(load(spot.origin), lift), end)
    )


@kernel
def _take_link(bot: Bot, way: Waypoint) -> Vec3:
    travel, origin, body = bot.mind.travel, own_origin(bot.percept), bot.percept.me.body
    link = bot.nav.spots[travel.spot].links[way.link]
    if is_held_up(bot, link):
        travel.waiting = True
        gap = sub(waiting_place(bot, travel.spot), origin)
        return unit(gap) if is_weightless(bot) else ease_to(body, flat(gap), run_speed(bot))
    if link.kind == WALK:
        return _run(bot, sub(waiting_place(bot, widen(link.to)), origin))
    if link.kind <= BOARD and not is_weightless(bot):
        begin_take_off(bot, way.link)
        return take_off(bot)
    aim_for(bot, link, bearing_of(way.link))
    if link.kind == HAUL_OUT:
        travel.haul_until = bot.percept.time + HAUL_MS
    travel.committed = link.kind <= BOARD and has(bot.percept.me, FLIGHT)
    return _run(bot, sub(way.point, origin))


@kernel
def _run(bot: Bot, gap: Vec3) -> Vec3:
    """Head for a point. Beside an edge, push against any drift too."""
    body, travel = bot.percept.me.body, bot.mind.travel
    if is_weightless(bot):
        return unit(gap)
    way, spot = unit(flat(gap)), bot.nav.spots[travel.spot]
    careful = bot.percept.time < travel.careful_until
    risky = spot.near_edge or gap.z < -LEVEL
    if not body.on_ground or not (spot.edges != 0 or (careful and risky)):
        return way
    # On a stair or a crest a runner leaves the ground, and cannot steer.
    wary = careful or (spot.brink and abs(gap.z) > LEVEL)
    return keys_for(body, scale(way, WARY_SPEED if wary else run_speed(bot)), run_speed(bot))


@kernel
def get_unstuck(bot: Bot) -> None:
    """Hop aside, if pushing on has led nowhere for a while."""
    travel, now, origin = bot.mind.travel, bot.percept.time, own_origin(bot.percept)
    resting = (
        length(load(travel.direction)) == 0.0
        or travel.waiting
        or bot.mind.footwork.active
        or bot.mind.jump_plan.phase >= SETTLING
    )
    if resting or distance(origin, load(travel.checkpoint)) > PROGRESS:
        _note_progress(travel, origin, now)
    elif now - travel.checkpoint_at >= STUCK_MS:
        store(
            travel.wriggle,
            heading(rng.between(rng_key(bot.percept, rng.UNSTICKING), 0, 0.0, 360.0)),
        )
        travel.careful_until = now + CARE_MS
        travel.wriggle_until, travel.leap_phase, travel.jump = now + WRIGGLE_MS, NOT_LEAPING, True
        _note_progress(travel, origin, now)
    if now < travel.wriggle_until:
        store(travel.direction, load(travel.wriggle))
        travel.committed = False


@kernel
def _note_progress(travel: Travel, origin: Vec3, now: int) -> None:
    store(travel.checkpoint, origin)
    travel.checkpoint_at = now


@kernel
def walk_ahead(bot: Bot, hops: int) -> Vec3:
    if travel_time(bot.nav, bot.mind.travel.spot, next_region(bot.mind)) >= UNREACHABLE:
        return own_origin(bot.percept)
    return load(bot.nav.spots[spot_ahead(bot, hops)].origin)


@kernel
def spot_ahead(bot: Bot, hops: int) -> int:
    """Follow the route for some hops of up to four cells, as far as it is mere walking."""
    nav, spot, region = bot.nav, bot.mind.travel.spot, next_region(bot.mind)
    for _ in range(hops * (travel_time(nav, spot, region) < UNREACHABLE)):
        route = route_of(nav, spot, region)
        if is_plain(nav.spots[spot].links[route.link]):
            spot = widen(route.ahead)
    return spot
