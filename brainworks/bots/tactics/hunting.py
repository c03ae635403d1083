"""Searching by the belief: going to where the rival is likeliest to be seen, or lying in wait."""

from typing import Final

from brainworks.bots.belief.exposure import exposure, rival_arrival, rival_of
from brainworks.bots.belief.state import NO_MAJOR
from brainworks.bots.mind import AMBUSH, CHASE, Bot, own_origin, own_region, set_goal, time_to, uses
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import load
from brainworks.nav.graph import UNREACHABLE, goal_origin, is_safe_goal, travel_time

CANDIDATES: Final = 6
REVIEW_MS: Final = 600
THERE: Final = 0.25  # s from a region's middle
LOYALTY: Final = 1.25
LATEST: Final = 1.0  # s after the rival, at an item where it is to be cut off
AMBUSH_REACH: Final = 2.0  # s in which the rival could be here


@kernel
def hunt(bot: Bot) -> bool:
    """Make the hidden rival the purpose, and tell whether there is a way."""
    fight, rival, now = bot.mind.fight, rival_of(bot), bot.percept.time
    if rival.count == 0:
        return False
    if _lies_in_wait(bot):
        set_goal(bot.mind.purpose, AMBUSH, own_region(bot), own_origin(bot.percept))
        return True
    if not is_worth_seeking(bot):
        return False
    if rival.count == 1:
        region, place = widen(rival.particles[0].region), load(rival.place)
        fight.hunted = region
    else:
        if now >= fight.review_at or time_to(bot, fight.hunted) < THERE:
            fight.hunted, fight.review_at = _best_region(bot), now + REVIEW_MS
        region, place = fight.hunted, goal_origin(bot.nav, fight.hunted)
    if not THERE <= time_to(bot, region) < UNREACHABLE:
        return False
    set_goal(bot.mind.purpose, CHASE, region, place)
    return True


@kernel
def is_worth_seeking(bot: Bot) -> bool:
    """A hunt gives up items, so it pays only while the rival is unarmed or hurt."""
    traits = bot.mind.traits
    weak = bot.mind.fight.odds >= traits.tuning.hunt_odds or bot.percept.opponents > 1
    return weak and traits.chasing and uses(bot, traits.searching)


@kernel
def _lies_in_wait(bot: Bot) -> bool:
    """With no more than even odds, it is better to have the aim ready and make no sound."""
    mind, rival, tuning = bot.mind, rival_of(bot), bot.mind.traits.tuning
    if not uses(bot, mind.traits.fight_choice) or mind.fight.odds > tuning.ambush_odds:
        return False
    recent = bot.percept.time - rival.news_at < 1000.0 * tuning.ambush_time
    here = own_region(bot)
    return recent and is_safe_goal(bot.nav, here) and rival_arrival(bot, here) < AMBUSH_REACH


@kernel
def _best_region(bot: Bot) -> int:
    """Choose where the rival is likeliest to be seen or cut off, for the time that it takes."""
    rival, hunted = rival_of(bot), bot.mind.fight.hunted
    best, highest = hunted, 0.0
    for index in range(CANDIDATES + 1):
        region = widen(rival.particles[index].region) if index < CANDIDATES else hunted
        time = time_to(bot, region)
        promise = exposure(bot, region) / (time + bot.mind.traits.tuning.hunt_overhead)
        promise *= LOYALTY if region == hunted else 1.0
        if promise > highest and time >= THERE and is_safe_goal(bot.nav, region):
            best, highest = region, promise
    for particle in rival.particles[: min(rival.count, CANDIDATES)]:
        goal = widen(particle.goal)
        promise = _meeting_promise(bot, goal) * (LOYALTY if goal == hunted else 1.0)
        if promise > highest and time_to(bot, goal) >= THERE and is_safe_goal(bot.nav, goal):
            best, highest = goal, promise
    return best


@kernel
def _meeting_promise(bot: Bot, goal: int) -> float:
    """Weigh cutting the rival off at an item that it may be making for."""
    rival, tuning, time = rival_of(bot), bot.mind.traits.tuning, time_to(bot, goal)
    promise = 0.0
    for particle in rival.particles[: rival.count]:
        if particle.goal == goal and particle.major != NO_MAJOR:
            arrival = travel_time(bot.nav, widen(particle.spot), goal)
            promise += (time < arrival + LATEST) / (max(time, arrival) + tuning.hunt_overhead)
    return tuning.interception * promise / rival.count
