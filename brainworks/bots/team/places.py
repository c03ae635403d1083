"""Where things lie between the two stands, and where a carrier's route will have taken it."""

from typing import Final

from brainworks.bots.mind import Bot, time_to
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import load
from brainworks.nav.graph import (
    MAX_HOPS,
    NOWHERE,
    UNREACHABLE,
    is_safe_goal,
    locate,
    region_of,
    route_of,
    time_between,
    travel_time,
)
from brainworks.senses.team.state import OURS, THEIRS, FlagBelief

HEAD_START: Final = 0.3  # s by which to be on a carrier's route before it
AT_VIA: Final = 0.7  # s


@kernel
def stand_of(bot: Bot, which: int) -> int:
    """Return the region of the stand that is OURS or THEIRS."""
    return widen(bot.nav.header.stand_goals[bot.percept.team.side ^ which])


@kernel
def crossing_time(bot: Bot) -> float:
    return time_between(bot.nav, stand_of(bot, OURS), stand_of(bot, THEIRS))


@kernel
def depth_of(bot: Bot, spot: int) -> float:
    """Return 0 for a spot at the bot's own stand, and 1 for one at the other."""
    back = travel_time(bot.nav, spot, stand_of(bot, OURS))
    return back / max(back + travel_time(bot.nav, spot, stand_of(bot, THEIRS)), 0.01)


@kernel
def spot_after(bot: Bot, spot: int, goal: int, seconds: float) -> int:
    """Return where a run from a spot towards a goal has got to after some time."""
    left = travel_time(bot.nav, spot, goal)
    for _ in range(MAX_HOPS * (left < UNREACHABLE)):
        if travel_time(bot.nav, spot, goal) <= max(left - seconds, 0.0):
            break
        spot = widen(route_of(bot.nav, spot, goal).ahead)
    return spot


@kernel
def reckoned_spot(bot: Bot, which: int, moment: int) -> int:
    """Return where a flag was at a moment, if it was carried straight on from the latest news."""
    flag: FlagBelief = bot.percept.team.flag_beliefs[which]
    seconds = max(moment - flag.noticed_at, 0) / 1000.0
    return spot_after(bot, locate(bot.nav, load(flag.origin)), stand_of(bot, 1 - which), seconds)


@kernel
def meeting_region(bot: Bot, spot: int, goal: int) -> int:
    """Return the first region on a runner's route that the bot can reach sooner, or the goal."""
    whole = travel_time(bot.nav, spot, goal)
    for _ in range(MAX_HOPS * (whole < UNREACHABLE and spot != NOWHERE)):
        left, region = travel_time(bot.nav, spot, goal), region_of(bot.nav, spot)
        if left == 0.0:
            break
        if time_to(bot, region) + HEAD_START <= whole - left and is_safe_goal(bot.nav, region):
            return region
        spot = widen(route_of(bot.nav, spot, goal).ahead)
    return goal


@kernel
def has_passed(bot: Bot, via: int, goal: int) -> bool:
    """Tell whether the bot is at a region on its way, or is nearer to the goal than that is."""
    return time_to(bot, via) < AT_VIA or time_to(bot, goal) < time_between(bot.nav, via, goal)
