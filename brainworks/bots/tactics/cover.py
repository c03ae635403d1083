"""Staying out of sight: a refuge from a fight that would be lost, and cover while reloading."""

import math
from typing import Final

from brainworks.bots.belief.exposure import exposure, rival_of, route_exposure
from brainworks.bots.mind import (
    NO_ENEMY,
    RETREAT,
    Bot,
    own_origin,
    own_region,
    rng_key,
    run_speed,
    set_goal,
    time_to,
)
from brainworks.bots.trace_budget import sees_through
from brainworks.core import rng
from brainworks.core.angles import right_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import along, flat, load, raised, scale, store, sub, unit
from brainworks.nav.graph import goal_origin, is_safe_goal
from brainworks.nav.steering import clear_run, ease_to
from brainworks.sim.physics.body import STANDING_EYE
from brainworks.sim.status import RELOADING

REFUGE_DRAWS: Final = 24
REFUGE_MS: Final = 1500
REFUGE_REACH: Final = 3.0  # s
SHELTERED: Final = 0.5  # s from a refuge
SHELTER_MS: Final = 3000  # the odds only get worse for a bot that stays there
VENTURE_MS: Final = 4000
TIME_COST: Final = 0.15  # of full exposure, for each second of the way
PEEK_MS: Final = 250  # before the weapon is ready, it steps out again
SEEK_MS: Final = 400  # between searches for cover
MARGIN: Final = 24.0  # u beyond the edge of the shadow
MOST_STEPS: Final = 4


@kernel
def retreat(bot: Bot) -> None:
    """Make a refuge the purpose: a place nearby that the rival does not see, by a covered way."""
    fight, now = bot.mind.fight, bot.percept.time
    if now >= fight.refuge_until:
        fight.refuge, fight.refuge_until = _find_refuge(bot), now + REFUGE_MS
    if bot.mind.goal.kind != RETREAT or time_to(bot, fight.refuge) > SHELTERED:
        fight.sheltered_at = now
    elif now - fight.sheltered_at > SHELTER_MS:
        fight.venture_until = now + VENTURE_MS
    set_goal(bot.mind.purpose, RETREAT, fight.refuge, goal_origin(bot.nav, fight.refuge))


@kernel
def _find_refuge(bot: Bot) -> int:
    key, best, least = rng_key(bot.percept, rng.REFUGE), own_region(bot), math.inf
    for draw in range(REFUGE_DRAWS):
        region = (
            rng.pick(key, draw, bot.nav.header.goal_count) if draw > 0 else bot.mind.fight.refuge
        )
        time = time_to(bot, region)
        if not is_safe_goal(bot.nav, region) or time > REFUGE_REACH:
            continue
        cost = exposure(bot, region) + route_exposure(bot, region) + TIME_COST * time
        if cost < least:
            best, least = region, cost
    return best


@kernel
def take_cover(bot: Bot) -> bool:
    """Step out of the rival's sight while a slow weapon reloads. Tell whether the bot does."""
    mind, fight, me, now = bot.mind, bot.mind.fight, bot.percept.me, bot.percept.time
    if not mind.travel.plain or mind.travel.committed:
        return False
    long_wait = (
        me.weapon_phase == RELOADING and me.weapon_wait > 1000.0 * mind.traits.tuning.cover_wait
    )
    outgunned = rival_of(bot).ready_at < now + me.weapon_wait - PEEK_MS
    due = now >= max(fight.cover_until, fight.cover_sought_at + SEEK_MS)
    if long_wait and outgunned and due and mind.focus.target != NO_ENEMY:
        fight.cover_sought_at = now
        if _find_cover(bot):
            fight.cover_until = now + me.weapon_wait - PEEK_MS
    if now >= fight.cover_until or rival_of(bot).alive_at > now:
        return False
    store(
        mind.travel.direction,
        ease_to(me.body, flat(sub(load(fight.cover), own_origin(bot.percept))), run_speed(bot)),
    )
    mind.footwork.active = True
    return True


@kernel
def _find_cover(bot: Bot) -> bool:
    origin, reach = own_origin(bot.percept), 1.0 * bot.mind.traits.tuning.cover_reach
    eye = raised(load(bot.percept.enemies[bot.mind.focus.target].origin), STANDING_EYE)
    right = right_of(unit(flat(sub(eye, origin))))
    rooms = (
        clear_run(bot.nav, bot.mind.travel.spot, right, reach + MARGIN),
        clear_run(bot.nav, bot.mind.travel.spot, scale(right, -1.0), reach + MARGIN),
    )
    for step in range(1, MOST_STEPS + 1):
        run = reach * step / MOST_STEPS
        for side in range(2):
            way = scale(right, 1.0 - 2.0 * side)
            place = raised(along(origin, way, run), STANDING_EYE)
            if rooms[side] >= run + MARGIN and not sees_through(bot, eye, place):
                store(bot.mind.fight.cover, along(origin, way, run + MARGIN))
                return True
    return False
