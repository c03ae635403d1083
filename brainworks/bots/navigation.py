"""Getting to the goal: following its route on foot and through the air."""

import math
from typing import Final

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
    scale,
    store,
    sub,
    unit,
)
from brainworks.nav.graph import (
    CLIMB,
    LEAP,
    NOWHERE,
    UNREACHABLE,
    WALK,
    locate,
    route_of,
    travel_time,
)
from brainworks.nav.steering import at_take_off, bearing_of, next_waypoint, reversed_link

ARRIVED: Final = 12.0  # u
LEAP_SPEED: Final = 290.0  # u/s along a leap's bearing, at which no run-up is needed
LEAP_PATIENCE_MS: Final = 1500
AIR_SLACK: Final = 24.0  # u/s off the ideal flight, which is not worth steering for
PROGRESS: Final = 24.0  # u
STUCK_MS: Final = 700  # without that much progress
WRIGGLE_MS: Final = 300

NOT_LEAPING, BACKING_OFF, RUNNING_UP = range(3)


@kernel
def find_self(bot: Bot) -> None:
    spot = locate(bot.nav, own_origin(bot.percept))
    if spot != NOWHERE:
        bot.mind.travel.spot = spot


@kernel
def follow_route(bot: Bot) -> None:
    """Choose the direction that leads to the goal, and whether to jump."""
    travel, body = bot.mind.travel, bot.percept.me.body
    travel.jump = travel.plain = False
    if bot.percept.time >= travel.leap_until or not body.on_ground:
        travel.leap_phase = NOT_LEAPING
    if bot.percept.teleported_at == bot.percept.time or body.on_ground:
        travel.committed = False
    if travel.committed:
        direction = _steer_in_air(bot)
    elif travel.leap_phase != NOT_LEAPING:
        direction = _leap(bot)
    else:
        direction = _next_step(bot)
    store(travel.direction, unit(flat(direction)))


@kernel
def _next_step(bot: Bot) -> Vec3:
    travel, goal, origin = bot.mind.travel, bot.mind.goal, own_origin(bot.percept)
    if goal.kind == IDLE:
        travel.time_left, travel.plain = 0.0, True
        return ZERO
    way = next_waypoint(bot.nav, travel.spot, goal.region, load(goal.place))
    travel.time_left = way.time if way.time < UNREACHABLE else 0.0
    direction = flat(sub(way.point, origin))
    if way.link == NOWHERE or not bot.percept.me.body.on_ground:
        travel.plain = way.link == NOWHERE
        arrived = length(direction) <= ARRIVED and way.point == load(goal.place)
        return ZERO if arrived else direction
    link = bot.nav.spots[travel.spot].links[way.link]
    store(travel.landing, load(bot.nav.spots[link.to].origin))
    if link.kind == LEAP:
        fast = dot(load(bot.percept.me.body.velocity), bearing_of(way.link)) >= LEAP_SPEED
        travel.leap_spot, travel.leap_link = travel.spot, way.link
        travel.leap_phase = RUNNING_UP if fast else BACKING_OFF
        travel.leap_until = bot.percept.time + LEAP_PATIENCE_MS
        return _leap(bot)
    travel.committed, travel.jump = True, link.kind == CLIMB
    return direction


@kernel
def _leap(bot: Bot) -> Vec3:
    travel, origin = bot.mind.travel, own_origin(bot.percept)
    edge = bot.nav.spots[travel.leap_spot]
    if travel.leap_phase == BACKING_OFF:
        run_up = load(bot.nav.spots[edge.links[reversed_link(travel.leap_link)].to].origin)
        if length(flat(sub(run_up, origin))) > ARRIVED:
            return sub(run_up, origin)
        travel.leap_phase = RUNNING_UP
    travel.committed = True
    travel.jump = at_take_off(origin, load(edge.origin), travel.leap_link)
    return sub(along(load(edge.origin), bearing_of(travel.leap_link), 96.0), origin)


@kernel
def _steer_in_air(bot: Bot) -> Vec3:
    """Push towards the velocity that would come down on the landing."""
    velocity, gravity = load(bot.percept.me.body.velocity), bot.level.plan.gravity
    gap = sub(load(bot.mind.travel.landing), own_origin(bot.percept))
    room = velocity.z**2 - 2.0 * gravity * gap.z
    seconds = (velocity.z + math.sqrt(max(room, 0.0))) / gravity
    if room <= 0.0 or seconds <= 0.0:
        return gap
    change = flat(sub(scale(gap, 1.0 / seconds), velocity))
    return change if length(change) > AIR_SLACK else ZERO


@kernel
def get_unstuck(bot: Bot) -> None:
    """Hop aside, if pushing on has led nowhere for a while."""
    travel, now, origin = bot.mind.travel, bot.percept.time, own_origin(bot.percept)
    resting = length(load(travel.direction)) == 0.0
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
        if nav.spots[spot].links[route.link].kind == WALK:
            spot = widen(route.ahead)
    return load(nav.spots[spot].origin)
