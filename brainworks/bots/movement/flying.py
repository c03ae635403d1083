"""Steering through the air: after a jump, off a pad, out of a teleporter, or with flight."""

import math
from typing import Final

from brainworks.arena.collision.trace import STANDING
from brainworks.arena.kinds import FLIGHT
from brainworks.arena.level import PORTAL
from brainworks.bots.mind import Bot, match_gravity, next_region, own_origin, rng_key
from brainworks.core import rng
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import Vec3, distance, flat, length, load, raised, store, sub, unit
from brainworks.nav.graph import (
    BEARINGS,
    CLIMB,
    COAST,
    DROP,
    FLY_BY,
    LAUNCH,
    NOWHERE,
    STEER,
    UNREACHABLE,
    WALK,
    Link,
    launch_near,
    route_of,
    travel_time,
)
from brainworks.nav.steering import LONG_FALL, air_push, bearing_of, has_passed, holds_straight_on
from brainworks.sim.physics.triggers import NO_TRIGGER, carrier_at
from brainworks.sim.status import has

MOST_FLIGHTS: Final = 6  # in a row; more is a loop
PLUNGE: Final = 300.0  # u/s; faster than at the end of a jump
AT_EXIT: Final = 2.0  # u from a teleporter's target
FLOWN_THERE: Final = 24.0  # u
CRUISING_HEIGHT: Final = 32.0  # u above a landing
FLIGHT_PATIENCE_MS: Final = 5000


@kernel
def aim_for(bot: Bot, link: Link, bearing: Vec3) -> None:
    travel = bot.mind.travel
    travel.landing, travel.link_kind = widen(link.to), widen(link.kind)
    travel.took_off_at = bot.percept.time
    store(travel.bearing, bearing)


@kernel
def notice_launch(bot: Bot) -> None:
    """On being thrown by a pad or a teleporter, by choice or not, choose where to come down."""
    trigger, origin = _launcher(bot), own_origin(bot.percept)
    if bot.percept.teleported_at == bot.percept.time:
        bot.mind.travel.committed, bot.mind.travel.leap_until = False, 0
    spot = NOWHERE if trigger == NO_TRIGGER else launch_near(bot.nav, trigger, origin, math.inf)
    if spot != NOWHERE and not (bot.mind.travel.committed and bot.mind.travel.launcher == trigger):
        _fly_from(bot, spot)
    bot.mind.travel.launcher = trigger


@kernel
def notice_fall(bot: Bot) -> None:
    """On leaving the ground early or by mishap, above a long fall, choose where to come down."""
    nav, travel, body = bot.nav, bot.mind.travel, bot.percept.me.body
    if travel.committed or body.on_ground or body.water_level > 0 or body.velocity.z > 0.0:
        return
    spot, region = travel.spot, next_region(bot.mind)
    if nav.spots[spot].origin.z < body.origin.z - LONG_FALL and body.velocity.z < -PLUNGE:
        travel.committed, travel.landing, travel.link_kind = True, spot, STEER
        return
    for _ in range(2 * (0.0 < travel_time(nav, spot, region) < UNREACHABLE)):
        slot = widen(route_of(nav, spot, region).link)
        link = nav.spots[spot].links[slot]
        if link.kind == DROP and nav.spots[link.to].origin.z < body.origin.z - LONG_FALL:
            aim_for(bot, link, bearing_of(slot))
            travel.committed, travel.leap_spot, travel.leap_until = True, spot, 0
        if link.kind != WALK or link.to == NOWHERE:
            return
        spot = widen(link.to)


@kernel
def is_newly_launched(bot: Bot) -> bool:
    return bot.mind.travel.launcher == NO_TRIGGER and _launcher(bot) != NO_TRIGGER


@kernel
def _launcher(bot: Bot) -> int:
    entities, origin = bot.level.entities, own_origin(bot.percept)
    if bot.percept.teleported_at != bot.percept.time:
        return carrier_at(bot.level, STANDING, origin, has(bot.percept.me, FLIGHT))
    for index in range(entities.trigger_count):
        trigger = entities.triggers[index]
        if trigger.kind == PORTAL and distance(load(trigger.target), origin) < AT_EXIT:
            return index
    return NO_TRIGGER


@kernel
def _fly_from(bot: Bot, spot: int) -> None:
    nav, region, slot = bot.nav, next_region(bot.mind), 0
    if 0.0 < travel_time(nav, spot, region) < UNREACHABLE:
        slot = widen(route_of(nav, spot, region).link)
    bot.mind.travel.flights += 1
    other = rng.pick(rng_key(bot.percept, rng.UNSTICKING), 1, BEARINGS)
    if bot.mind.travel.flights > MOST_FLIGHTS and nav.spots[spot].links[other].to != NOWHERE:
        slot = other
    link = nav.spots[spot].links[slot]
    if link.to != NOWHERE:
        aim_for(bot, link, load(bot.mind.travel.bearing))
    bot.mind.travel.committed, bot.mind.travel.leap_until = link.to != NOWHERE, 0


@kernel
def steer_in_air(bot: Bot) -> Vec3:
    travel, body = bot.mind.travel, bot.percept.me.body
    if bot.nav.spots[travel.landing].kind == FLY_BY and has_passed(
        body, bot.nav.spots[travel.landing]
    ):
        _fly_from(bot, travel.landing)
    landing = bot.nav.spots[travel.landing]
    holds_on = holds_straight_on(bot.nav.spots[travel.leap_spot], landing) or (
        travel.exact and travel.link_kind == CLIMB
    )
    if holds_on and travel.link_kind < COAST:
        return load(travel.bearing)
    return air_push(body, travel.link_kind, landing, match_gravity(bot))


@kernel
def fly_freely(bot: Bot) -> bool:
    """With flight, rise to a link's end and go straight there. Tell whether that is under way."""
    travel, origin = bot.mind.travel, own_origin(bot.percept)
    if not travel.committed or bot.percept.teleported_at == bot.percept.time:
        travel.committed = False
        return False
    landing = bot.nav.spots[travel.landing]
    gap = sub(load(landing.origin), origin)
    if length(gap) < FLOWN_THERE or bot.percept.time > travel.took_off_at + FLIGHT_PATIENCE_MS:
        travel.committed = False
        portal = (
            landing.kind == LAUNCH and bot.level.entities.triggers[landing.trigger].kind == PORTAL
        )
        if landing.kind >= LAUNCH and not portal:
            _fly_from(bot, travel.landing)
        return travel.committed
    if length(flat(gap)) > FLOWN_THERE:
        gap = raised(unit(flat(gap)), max(-1.0, (gap.z + CRUISING_HEIGHT) / CRUISING_HEIGHT))
    store(travel.direction, unit(gap))
    return True
