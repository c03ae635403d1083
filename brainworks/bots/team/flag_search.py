"""Finding a flag that is out of sight: cutting its carrier off, and searching where it may be."""

from typing import Final

from brainworks.bots.mind import (
    CUT_OFF,
    RETURN_FLAG,
    SEEK_FLAG,
    TAKE_FLAG,
    Bot,
    is_due,
    set_goal,
    time_to,
)
from brainworks.bots.tactics.sweeping import begin_pass, look_around
from brainworks.bots.team.places import meeting_region, reckoned_spot, stand_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import load
from brainworks.nav.graph import (
    UNREACHABLE,
    goal_origin,
    is_safe_goal,
    region_at,
    region_of,
    time_between,
    travel_time,
)
from brainworks.senses.team.state import OURS, THEIRS, lies_in_known_place
from brainworks.sim.status import CARRIED

REVIEW_MS: Final = 500
LOOK_TICKS: Final = 4
SPREAD_COST: Final = 2.0  # of a second from the search's centre, against one from the bot
LAST_STRETCH: Final = 1.0  # s from its stand, from where a carrier may turn aside to hide
HIDING_REACH: Final = 5.0  # s from its stand


@kernel
def seek_flag(bot: Bot, which: int) -> None:
    """Make a flag that lies somewhere, or that an enemy carries, the purpose."""
    flag = bot.percept.team.flag_beliefs[which]
    if flag.state == CARRIED:
        _hunt_carrier(bot)
    elif not go_to_flag(bot, which, UNREACHABLE):
        _search(bot, which, widen(flag.changed_at))


@kernel
def go_to_flag(bot: Bot, which: int, reach: float) -> bool:
    """Make for a flag whose place is known, and tell whether that is within some seconds."""
    flag = bot.percept.team.flag_beliefs[which]
    if not lies_in_known_place(flag):
        return False
    place = load(flag.origin)
    at_home = place == load(bot.level.entities.stands[bot.percept.team.side ^ which])
    region = stand_of(bot, which) if at_home else region_at(bot.nav, place)
    if time_to(bot, region) >= reach:
        return False
    set_goal(bot.mind.purpose, RETURN_FLAG if which == OURS else TAKE_FLAG, region, place)
    return True


@kernel
def _hunt_carrier(bot: Bot) -> None:
    plan, now, stand = bot.mind.team_plan, bot.percept.time, stand_of(bot, THEIRS)
    if now >= plan.post_until or (plan.post_kind != CUT_OFF and plan.post_kind != SEEK_FLAG):
        spot = reckoned_spot(bot, OURS, now)
        running = LAST_STRETCH < travel_time(bot.nav, spot, stand) < UNREACHABLE
        plan.post_kind, plan.post_until = CUT_OFF if running else SEEK_FLAG, now + REVIEW_MS
        plan.post = meeting_region(bot, spot, stand) if running else stand
    if plan.post_kind == CUT_OFF:
        region = widen(plan.post)
        set_goal(bot.mind.purpose, CUT_OFF, region, goal_origin(bot.nav, region))
    else:
        _search(bot, OURS, now)


@kernel
def _search(bot: Bot, which: int, moment: int) -> None:
    """Look into the regions round where a flag should have been at a moment, the nearest first."""
    mind, flag, state = bot.mind, bot.percept.team.flag_beliefs[which], bot.mind.sweep
    news = max(flag.noticed_at, flag.changed_at)
    if news != mind.team_plan.searched_for:
        mind.team_plan.searched_for, state.thorough = news, False
        begin_pass(bot)
        state.region = _next_region(bot, _centre(bot, which, moment))
    state.active = time_to(bot, state.region) < HIDING_REACH
    if state.active and (is_due(bot.percept, LOOK_TICKS) or news == bot.percept.time):
        look_around(bot)
    if mind.cleared[state.region] or time_to(bot, state.region) >= UNREACHABLE:
        state.region = _next_region(bot, _centre(bot, which, moment))
    set_goal(mind.purpose, SEEK_FLAG, state.region, goal_origin(bot.nav, state.region))


@kernel
def _centre(bot: Bot, which: int, moment: int) -> int:
    """A carrier that was last known near its own stand is sought there, and not at the stand."""
    flag = bot.percept.team.flag_beliefs[which]
    last = region_at(bot.nav, load(flag.origin))
    if flag.state == CARRIED and time_between(bot.nav, last, stand_of(bot, THEIRS)) < HIDING_REACH:
        return last
    return region_of(bot.nav, max(reckoned_spot(bot, which, moment), 0))


@kernel
def _next_region(bot: Bot, centre: int) -> int:
    """When all within reach are cleared, start again, and go right up to each."""
    best, least = centre, UNREACHABLE
    for region in range(bot.nav.header.goal_count):
        spread = time_between(bot.nav, centre, region)
        cost = time_to(bot, region) + SPREAD_COST * spread
        open_to_it = spread < HIDING_REACH and cost < least and not bot.mind.cleared[region]
        if open_to_it and is_safe_goal(bot.nav, region):
            best, least = region, cost
    if least == UNREACHABLE:
        bot.mind.sweep.thorough = True
        begin_pass(bot)
    return best
