"""Finding another way, when the route has led to the same failure for a while."""

from typing import Final

from brainworks.bots.mind import NO_ENEMY, Bot
from brainworks.bots.movement.take_off import CARE_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import distance, load
from brainworks.nav.graph import (
    FLOOR,
    MAX_HOPS,
    NOWHERE,
    UNREACHABLE,
    route_of,
    time_between,
    travel_time,
)

PATIENCE_MS: Final = 4000  # without getting nearer than before
WAIT_MS: Final = 1000  # for a mover that shows no sign of coming
SETBACK: Final = 1.0  # s
GAIN: Final = 0.1  # s that count as nearer
THERE: Final = 0.3  # s from a goal
SHUNNED: Final = 160.0  # u around the furthest that the bot got


@kernel
def watch_progress(bot: Bot) -> None:
    travel, reroute, now = bot.mind.travel, bot.mind.reroute, bot.percept.time
    if reroute.goal != bot.mind.goal.region:
        reroute.goal, reroute.active, reroute.least = bot.mind.goal.region, False, UNREACHABLE
    left = travel_time(bot.nav, travel.spot, reroute.via if reroute.active else reroute.goal)
    is_patient = travel.waiting and (travel.riding or now - travel.held_since < WAIT_MS)
    if reroute.active and not THERE < left < UNREACHABLE:
        reroute.active, reroute.least = False, UNREACHABLE
    elif is_patient or bot.mind.focus.target != NO_ENEMY or not THERE < left < UNREACHABLE:
        reroute.least, reroute.gained_at = UNREACHABLE, now
    elif travel.committed or not (bot.percept.me.body.on_ground or bot.percept.me.body.water_level):
        return
    elif left < reroute.least - GAIN:
        reroute.least, reroute.gained_at, reroute.furthest = left, now, travel.spot
    elif left > reroute.least + SETBACK and now >= travel.careful_until:
        travel.careful_until = now + CARE_MS
    elif now - reroute.gained_at > PATIENCE_MS + 1000.0 * (left - reroute.least):
        via = _best_via(bot, reroute.via if reroute.active else reroute.goal)
        reroute.via, reroute.active, reroute.least = via, via != NOWHERE, UNREACHABLE


@kernel
def _best_via(bot: Bot, failed_goal: int) -> int:
    nav, here, goal = bot.nav, bot.mind.travel.spot, bot.mind.reroute.goal
    best, least = NOWHERE, UNREACHABLE
    for via in range(nav.header.goal_count):
        spot = widen(nav.header.goal_spots[via])
        first = travel_time(nav, here, via)
        total = first + time_between(nav, via, goal)
        if total >= least or first <= THERE or nav.spots[spot].kind != FLOOR:
            continue
        if not _repeats(bot, here, via, failed_goal) and not _repeats(bot, spot, goal, failed_goal):
            best, least = via, total
    return best


@kernel
def _repeats(bot: Bot, spot: int, goal: int, failed_goal: int) -> bool:
    """Tell whether a route goes on from where the bot could not."""
    nav, failure = bot.nav, bot.mind.reroute.furthest
    place, left = load(nav.spots[failure].origin), travel_time(nav, failure, failed_goal)
    for _ in range(MAX_HOPS):
        route = route_of(nav, spot, goal)
        if route.time == 0:
            return False
        onward = widen(nav.spots[spot].links[route.link].to)
        crosses = (
            travel_time(nav, onward, failed_goal)
            < left - GAIN
            <= travel_time(nav, spot, failed_goal)
        )
        if crosses and distance(load(nav.spots[spot].origin), place) < SHUNNED:
            return True
        spot = onward
    return True
