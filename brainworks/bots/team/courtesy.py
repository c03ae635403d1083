"""Keeping out of teammates' way, and them out of the line of fire; and keeping them company."""

from typing import Final

from brainworks.arena.kinds import RAILGUN
from brainworks.bots.mind import JOIN, Bot, own_origin, set_goal, time_to, uses, weapon_of
from brainworks.core.angles import right_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import along, clamp, distance, dot, flat, length, load, store, sub, unit
from brainworks.nav.graph import UNREACHABLE, region_at
from brainworks.nav.steering import clear_run
from brainworks.sim.physics.body import eye_of
from brainworks.sim.ruleset import rules_of

BERTH: Final = 30.0  # u that a shot must pass a teammate's middle by
GLIMPSE_MS: Final = 200  # for which a teammate is taken to be where it was noticed
IN_THE_WAY: Final = 80.0  # u
AHEAD: Final = 0.6  # a cosine
SIDE_ROOM: Final = 48.0  # u
COMPANY: Final = 1.5  # s from a teammate


@kernel
def endangers_teammate(bot: Bot) -> bool:
    """Without friendly fire a shot is only wasted on one, and a rail goes on through."""
    percept, harmful = bot.percept, rules_of(bot.percept).friendly_fire
    eye, point = eye_of(percept.me.body), load(bot.mind.aim.point)
    ahead, blast = unit(sub(point, eye)), weapon_of(bot, percept.me.weapon).radius * harmful
    if percept.me.weapon == RAILGUN and not harmful:
        return False
    for mate in percept.team.teammates[: percept.team.teammate_count]:
        if (
            not mate.dead
            and (mate.in_sight or mate.heard)
            and percept.time - mate.noticed_at < GLIMPSE_MS
        ):
            origin = load(mate.origin)
            depth = dot(sub(origin, eye), ahead)
            beyond = depth > distance(eye, point) and not harmful  # where a miss would go
            crosses = depth > 0.0 and distance(along(eye, ahead, depth), origin) < BERTH
            if (crosses and not beyond) or distance(origin, point) < blast:
                return True
    return False


@kernel
def give_way(bot: Bot) -> None:
    """Step round a teammate who stands in the way. Two who meet both keep to the right."""
    travel, team, origin = bot.mind.travel, bot.percept.team, own_origin(bot.percept)
    for mate in team.teammates[: team.teammate_count * (travel.plain and not travel.committed)]:
        gap, way = flat(sub(load(mate.origin), origin)), load(travel.direction)
        if mate.in_sight and length(gap) < IN_THE_WAY and dot(unit(gap), way) > AHEAD:
            side = clamp(1.0 - dot(gap, right_of(way)), -1.0, 1.0)
            aside = unit(along(way, right_of(way), side))
            if clear_run(bot.nav, travel.spot, aside, SIDE_ROOM) >= SIDE_ROOM:
                store(travel.direction, aside)


@kernel
def join_teammate(bot: Bot) -> bool:
    """In team deathmatch two fight better than one. Tell whether there is a teammate to go to."""
    team, least = bot.percept.team, UNREACHABLE
    for mate in team.teammates[: team.teammate_count * uses(bot, bot.mind.traits.roles)]:
        region = region_at(bot.nav, load(mate.origin))
        if not mate.dead and time_to(bot, region) < least:
            least = time_to(bot, region)
            set_goal(bot.mind.purpose, JOIN, region, load(mate.origin))
    return COMPANY < least < UNREACHABLE
