"""From where the rival may be: which places it sees, and how soon it can reach them."""

from typing import Final

from brainworks.bots.belief.state import EnemyBelief
from brainworks.bots.mind import Bot
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import clamp
from brainworks.nav.graph import NO_ROUTE, UNREACHABLE, region_of, route_of, travel_time, visibility

SAMPLE: Final = 8  # of the guesses, which are in no order
ROUTE_HOPS: Final = 6  # of up to four cells
FORESIGHT: Final = 2.0  # s beyond which there is no telling where the rival will go
LONGEST: Final = 20.0  # s; any longer way counts as this


@kernel
def rival_of(bot: Bot) -> EnemyBelief:
    return bot.mind.beliefs.enemies[bot.mind.beliefs.rival]


@kernel
def exposure(bot: Bot, region: int) -> float:
    """Return the chance that the rival sees a region."""
    rival, total = rival_of(bot), 0.0
    count = min(rival.count, SAMPLE)
    for particle in rival.particles[:count]:
        total += visibility(bot.nav, widen(particle.region), region)
    return total / max(count, 1)


@kernel
def route_exposure(bot: Bot, goal: int) -> float:
    """Return the mean danger at a goal, and along the first seconds of the bot's route to it."""
    nav, spot = bot.nav, bot.mind.travel.spot
    whole = travel_time(nav, spot, goal)
    total, count = _danger(bot, goal, whole), 1
    for hop in range(ROUTE_HOPS):
        route = route_of(nav, spot, goal)
        if route.time == 0 or route.time == NO_ROUTE:
            break
        spot = widen(route.ahead)
        if hop % 2 == 0:
            total += _danger(bot, region_of(nav, spot), whole - travel_time(nav, spot, goal))
            count += 1
    return total / count


@kernel
def _danger(bot: Bot, region: int, seconds: float) -> float:
    """A place is dangerous if the rival sees it now, or could be there as soon as the bot."""
    share = bot.mind.traits.tuning.meeting_share
    late = rival_arrival(bot, region) - min(seconds, FORESIGHT)
    met = clamp(1.0 - late / bot.mind.traits.tuning.meeting_margin, 0.0, 1.0)
    return (1.0 - share) * exposure(bot, region) + share * met


@kernel
def rival_arrival(bot: Bot, goal: int) -> float:
    """Return the seconds in which the rival could be at a goal, on average."""
    rival, total = rival_of(bot), 0.0
    count = min(rival.count, SAMPLE)
    for particle in rival.particles[:count]:
        total += min(travel_time(bot.nav, widen(particle.spot), goal), LONGEST)
    dead_for = max(0, rival.alive_at - bot.percept.time) / 1000.0
    return dead_for + total / count if count > 0 else UNREACHABLE
