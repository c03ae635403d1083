"""Getting to the goal: following its route on foot, through water and through the air."""

from typing import Final

from brainworks.arena.kinds import FLIGHT
from brainworks.bots.flying import aim_for, fly_freely, notice_launch, steer_in_air
from brainworks.bots.gates import is_held_up, on_mover, waiting_place
from brainworks.bots.mind import IDLE, Bot, Travel, draws, own_origin
from brainworks.core import rng
from brainworks.core.angles import heading
from brainworks.core.kernels import kernel
from brainworks.core.records import widen
from brainworks.core.vec import (
    ZERO,
    Vec3,
    along,
    distance,
    dot,
    flat,
    length,
    load,
    raised,
    store,
    sub,
    unit,
)
from brainworks.nav.graph import (
    BOARD,
    CLIMB,
    DROP,
    HAUL_OUT,
    LEAP,
    NOWHERE,
    UNREACHABLE,
    WALK,
    locate,
    route_of,
    travel_time,
)
from brainworks.nav.steering import (
    Waypoint,
    at_take_off,
    bearing_of,
    is_plain,
    next_waypoint,
    run_up_of,
)
from brainworks.sim.inventory import REACH
from brainworks.sim.status import has
from brainworks.sim.water import SWIMMING

ARRIVED: Final = 12.0  # u
LEAP_SPEED: Final = 290.0  # u/s along a leap's bearing, at which no run-up is needed
LEAP_PATIENCE_MS: Final = 1500
HAUL_MS: Final = 1500
PROGRESS: Final = 24.0  # u
STUCK_MS: Final = 700  # without that much progress
WRIGGLE_MS: Final = 300

NOT_LEAPING, BACKING_OFF, RUNNING_UP = range(3)


@kernel
def find_self(bot: Bot) -> None:
    spot = locate(bot.nav, on_mover(bot))
    if spot != NOWHERE:
        bot.mind.travel.spot = spot


@kernel
def is_weightless(bot: Bot) -> bool:
    return bot.percept.me.body.water_level >= SWIMMING or has(bot.percept.me, FLIGHT)


@kernel
def follow_route(bot: Bot) -> None:
    """Choose the direction that leads to the goal, and whether to jump."""
    travel, body, now = bot.mind.travel, bot.percept.me.body, bot.percept.time
    travel.jump = travel.plain = travel.waiting = False
    if now >= travel.leap_until or not body.on_ground:
        travel.leap_phase = NOT_LEAPING
    if body.on_ground and body.water_level < SWIMMING:
        travel.haul_until = 0
    if has(bot.percept.me, FLIGHT) and fly_freely(bot):
        return
    if body.on_ground or is_weightless(bot):
        travel.committed = False
    notice_launch(bot)
    if travel.committed:
        direction = steer_in_air(bot)
    elif now < travel.haul_until:
        direction = raised(load(travel.bearing), 1.0)
    elif travel.leap_phase != NOT_LEAPING:
        direction = _leap(bot)
    else:
        direction = _next_step(bot)
    rising = is_weightless(bot) or now < travel.haul_until
    store(travel.direction, unit(direction if rising else flat(direction)))


@kernel
def _next_step(bot: Bot) -> Vec3:
    travel, goal, origin = bot.mind.travel, bot.mind.goal, own_origin(bot.percept)
    if goal.kind == IDLE:
        travel.time_left, travel.plain = 0.0, not is_weightless(bot)
        return ZERO
    way = next_waypoint(bot.nav, travel.spot, goal.region, load(goal.place))
    travel.time_left = way.time if way.time < UNREACHABLE else 0.0
    direction, supported = (
        sub(way.point, origin),
        bot.percept.me.body.on_ground or is_weightless(bot),
    )
    if way.link != NOWHERE:
        return _take_link(bot, way) if supported else direction
    travel.plain = not is_weightless(bot)
    if way.point != load(goal.place):
        return direction
    travel.jump = direction.z > REACH and length(flat(direction)) < 2.0 * REACH
    gap = length(direction if is_weightless(bot) else flat(direction))
    return ZERO if gap <= ARRIVED else direction


@kernel
def _take_link(bot: Bot, way: Waypoint) -> Vec3:
    travel, origin = bot.mind.travel, own_origin(bot.percept)
    link, bearing = bot.nav.spots[travel.spot].links[way.link], bearing_of(way.link)
    if is_held_up(bot, link):
        travel.waiting = True
        gap = sub(waiting_place(bot, travel.spot), origin)
        return gap if length(flat(gap)) > ARRIVED else ZERO
    if link.kind == WALK:
        return sub(waiting_place(bot, widen(link.to)), origin)
    aim_for(bot, link, bearing)
    if link.kind == HAUL_OUT:
        travel.haul_until = bot.percept.time + HAUL_MS
    elif has(bot.percept.me, FLIGHT):
        travel.committed = True
    elif link.kind == LEAP:
        fast = dot(load(bot.percept.me.body.velocity), bearing) >= LEAP_SPEED
        travel.leap_spot, travel.leap_link = travel.spot, way.link
        travel.leap_phase = RUNNING_UP if fast else BACKING_OFF
        travel.leap_until = bot.percept.time + LEAP_PATIENCE_MS
        return _leap(bot)
    travel.committed |= link.kind == DROP or link.kind == CLIMB
    travel.jump = link.kind == CLIMB
    if link.kind == BOARD:
        return sub(
            along(load(bot.nav.spots[travel.spot].origin), bearing, 2.0 * bot.nav.chart.cell),
            origin,
        )
    return sub(way.point, origin)


@kernel
def _leap(bot: Bot) -> Vec3:
    travel, origin = bot.mind.travel, own_origin(bot.percept)
    edge = bot.nav.spots[travel.leap_spot]
    if travel.leap_phase == BACKING_OFF:
        run_up = run_up_of(bot.nav, edge, travel.leap_link)
        if length(flat(sub(run_up, origin))) > ARRIVED:
            return sub(run_up, origin)
        travel.leap_phase = RUNNING_UP
    travel.committed = True
    travel.jump = at_take_off(origin, load(edge.origin), travel.leap_link)
    return sub(along(load(edge.origin), bearing_of(travel.leap_link), 96.0), origin)


@kernel
def get_unstuck(bot: Bot) -> None:
    """Hop aside, if pushing on has led nowhere for a while."""
    travel, now, origin = bot.mind.travel, bot.percept.time, own_origin(bot.percept)
    resting = length(load(travel.direction)) == 0.0 or travel.waiting
    if resting or distance(origin, load(travel.checkpoint)) > PROGRESS:
        _note_progress(travel, origin, now)
    elif now - travel.checkpoint_at >= STUCK_MS:
        store(
            travel.wriggle, heading(rng.between(draws(bot.percept, rng.UNSTICKING), 0, 0.0, 360.0))
        )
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
    """Follow the route for some hops of up to four cells, as far as it is mere walking."""
    nav, spot, region = bot.nav, bot.mind.travel.spot, bot.mind.goal.region
    if travel_time(nav, spot, region) >= UNREACHABLE:
        return own_origin(bot.percept)
    for _ in range(hops):
        route = route_of(nav, spot, region)
        if is_plain(nav.spots[spot].links[route.link]):
            spot = widen(route.ahead)
    return load(nav.spots[spot].origin)
