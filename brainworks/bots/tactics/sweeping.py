"""Finding a player who hides: after a long silence, look into every region in turn."""

import math
from typing import Final

from brainworks.bots.mind import SWEEP, Bot, own_region, set_goal, time_to
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, distance, length, load
from brainworks.nav.graph import (
    NOWHERE,
    UNREACHABLE,
    goal_origin,
    is_safe_goal,
    region_at,
    visibility,
)
from brainworks.senses.gaze import gaze_of, in_field
from brainworks.senses.percept import SIGHT_RANGE

SILENCE_MS: Final = 20_000
KNOWN_HIDER_MS: Final = 8000  # once a sweep has found it
STILL: Final = 100.0  # u/s; an enemy that was found moving faster was not hiding
CLOSE: Final = 200.0  # u from which a region is searched thoroughly
SURE_SIGHT: Final = 0.6  # of the range of sight
THERE: Final = 0.15  # s from a region's middle


@kernel
def note_news(bot: Bot) -> None:
    """End a sweep at any sign of an enemy, and begin one when there has long been none."""
    state, percept = bot.mind.sweep, bot.percept
    if percept.enemy_count > 0 or state.news_at == 0:
        if state.active:
            found = percept.enemies[0]
            state.lair = region_at(bot.nav, load(found.origin))
            lurking = found.in_sight and length(load(found.velocity)) < STILL
            state.knows_lair = lurking and state.lair != NOWHERE and percept.opponents == 1
        state.active, state.news_at = False, percept.time
        return
    silence = KNOWN_HIDER_MS if state.knows_lair else SILENCE_MS
    seeks = bot.mind.traits.chasing and not percept.alone and bot.mind.sent_for == 0
    if seeks and not state.active and percept.time - state.news_at > silence:
        state.active, state.thorough, state.lair_first = True, False, state.knows_lair
        begin_pass(bot)
        state.region = _nearest_uncleared(bot)


@kernel
def begin_pass(bot: Bot) -> None:
    for region in range(bot.nav.header.goal_count):
        bot.mind.cleared[region] = 0


@kernel
def sweep(bot: Bot) -> bool:
    """Make the nearest region that has not been looked into the purpose, if a sweep is on."""
    state = bot.mind.sweep
    if not state.active:
        return False
    look_around(bot)
    if state.lair_first and not THERE < time_to(bot, state.lair) < UNREACHABLE:
        state.lair_first = state.knows_lair = False
    if state.lair_first:
        state.region = state.lair
    elif bot.mind.cleared[state.region] or time_to(bot, state.region) >= UNREACHABLE:
        state.region = _nearest_uncleared(bot)
    set_goal(bot.mind.purpose, SWEEP, state.region, goal_origin(bot.nav, state.region))
    return True


@kernel
def swept_point(bot: Bot) -> Vec3:
    return goal_origin(bot.nav, bot.mind.sweep.watched)


@kernel
def look_around(bot: Bot) -> None:
    """Clear the regions in view, and choose the nearest of those that could be, to look at."""
    state, gaze, here = bot.mind.sweep, gaze_of(bot.percept.me.body), own_region(bot)
    reach = CLOSE if state.thorough else SURE_SIGHT * SIGHT_RANGE * bot.mind.traits.senses.sight
    state.watched, least = NOWHERE, math.inf
    for region in range(bot.nav.header.goal_count):
        open_share = visibility(bot.nav, here, region)
        if bot.mind.cleared[region] or (open_share == 0.0 and region != state.region):
            continue
        place = goal_origin(bot.nav, region)
        gap = distance(place, gaze.eye)
        plain = gap < CLOSE or (open_share == 1.0 and gap < reach)
        if (plain and open_share > 0.0 and in_field(gaze, place)) or time_to(bot, region) <= THERE:
            bot.mind.cleared[region] = 1
        elif plain and gap < least:
            state.watched, least = region, gap


@kernel
def _nearest_uncleared(bot: Bot) -> int:
    """When none is left, start again, and go right up to each."""
    state, best, least = bot.mind.sweep, NOWHERE, UNREACHABLE
    for region in range(bot.nav.header.goal_count):
        if (
            not bot.mind.cleared[region]
            and time_to(bot, region) < least
            and is_safe_goal(bot.nav, region)
        ):
            best, least = region, time_to(bot, region)
    if best == NOWHERE:
        state.thorough = True
        begin_pass(bot)
    return state.region if best == NOWHERE else best
