"""Healing before a long fall that the bot would not survive."""

from brainworks.arena.kinds import HEALTH, KINDS
from brainworks.arena.level import NO_ITEM
from brainworks.bots.items.resources import effective_health
from brainworks.bots.items.timing import expected_at
from brainworks.bots.mind import Bot, time_to
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.nav.graph import (
    FLOOR,
    LAUNCH,
    MAX_HOPS,
    NO_ROUTE,
    NOWHERE,
    UNREACHABLE,
    route_of,
)
from brainworks.nav.steering import LONG_FALL
from brainworks.sim.physics.movement import FELL_FAR, fall_damage


@kernel
def first_aid(bot: Bot) -> int:
    """If the way to the goal may end in a fatal fall, return the nearest health short of one."""
    me, entities = bot.percept.me, bot.level.entities
    frail = effective_health(1.0 * me.health, 1.0 * me.armor) <= fall_damage(FELL_FAR)
    if not frail or not _has_long_fall(bot, bot.mind.goal.region):
        return NO_ITEM
    best, least = NO_ITEM, UNREACHABLE
    for index in range(entities.item_count):
        goal = widen(bot.nav.header.item_goals[index])
        time = time_to(bot, goal)
        heals = KINDS[entities.items[index].kind].family == HEALTH
        there = expected_at(bot, index) <= bot.percept.time + 1000.0 * time
        if heals and there and time < least and not _has_long_fall(bot, goal):
            best, least = index, time
    return best


@kernel
def _has_long_fall(bot: Bot, goal: int) -> bool:
    nav, entities, index = bot.nav, bot.level.entities, bot.mind.travel.spot
    top = 1.0 * nav.spots[index].origin.z
    for _ in range(MAX_HOPS * (goal != NOWHERE)):
        route, spot = route_of(nav, index, goal), nav.spots[index]
        if spot.kind == FLOOR and top - spot.origin.z > LONG_FALL:
            return True
        if route.time == 0 or route.time == NO_ROUTE:
            break
        if spot.kind <= LAUNCH:
            rise = entities.triggers[spot.trigger].launch.z * (spot.kind == LAUNCH)
            top = spot.origin.z + max(rise, 0.0) ** 2 / (2.0 * entities.gravity)
        index = widen(spot.links[route.link].to)
    return False
