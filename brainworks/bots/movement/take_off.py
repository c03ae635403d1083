"""Beginning a drop, climb or leap: in stride where that will do, else just as it was first made."""

from typing import Final

from brainworks.bots.mind import Bot, own_origin, run_speed
from brainworks.bots.movement.flying import aim_for
from brainworks.core.angles import right_of
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, along, dot, flat, length, load, sub, unit
from brainworks.nav.graph import BOARD, CLIMB, DROP, LAUNCH, LEAP, SAME_FLOOR
from brainworks.nav.steering import (
    RUN_OUT,
    at_take_off,
    bearing_of,
    ease_to,
    holds_straight_on,
    run_up_of,
)

LEAP_SPEED: Final = 290.0  # u/s along a leap's bearing, at which no run-up is needed
OFF_LINE: Final = 16.0  # u
SIDEWAYS: Final = 120.0  # u/s
SETTLED: Final = 2.0  # u from the start
STILL: Final = 30.0  # u/s
PATIENCE_MS: Final = 1500
MISSED: Final = 96.0  # u from a landing
CARE_MS: Final = 20_000  # after a miss

NOT_LEAPING, BACKING_OFF, RUNNING_UP = range(3)


@kernel
def begin_take_off(bot: Bot, link: int) -> None:
    travel = bot.mind.travel
    aim_for(bot, bot.nav.spots[travel.spot].links[link], bearing_of(link))
    travel.leap_spot, travel.leap_link = travel.spot, link
    travel.exact = not _can_go_in_stride(bot)
    travel.leap_phase = BACKING_OFF if travel.exact else RUNNING_UP
    travel.leap_until = bot.percept.time + PATIENCE_MS


@kernel
def _can_go_in_stride(bot: Bot) -> bool:
    travel, velocity = bot.mind.travel, load(bot.percept.me.body.velocity)
    edge, landing = bot.nav.spots[travel.leap_spot], bot.nav.spots[travel.landing]
    if bot.percept.time < travel.careful_until:
        return False
    if travel.link_kind == DROP and holds_straight_on(edge, landing):
        return False  # the pad may be narrow, and there is no time to steer
    if travel.link_kind == BOARD or (landing.roomy and travel.link_kind < CLIMB and not edge.brink):
        return True
    ahead = load(travel.bearing)
    off_line = dot(sub(own_origin(bot.percept), load(edge.origin)), right_of(ahead))
    straight = abs(off_line) < OFF_LINE and abs(dot(velocity, right_of(ahead))) < SIDEWAYS
    ample = dot(velocity, ahead) >= LEAP_SPEED and landing.edges == 0
    return straight and (ample or travel.link_kind != LEAP) and not landing.brink


@kernel
def take_off(bot: Bot) -> Vec3:
    travel, body, origin = bot.mind.travel, bot.percept.me.body, own_origin(bot.percept)
    edge = bot.nav.spots[travel.leap_spot]
    if travel.leap_phase == BACKING_OFF:
        leaps = travel.link_kind == LEAP
        start = run_up_of(bot.nav, edge, travel.leap_link) if leaps else load(edge.origin)
        gap = flat(sub(start, origin))
        slack = bot.mind.lag * run_speed(bot)  # late keys cannot bring it to a dead stop
        if length(gap) > SETTLED + slack or length(flat(load(body.velocity))) > STILL + slack / DT:
            return ease_to(body, gap, run_speed(bot))
        travel.leap_phase = RUNNING_UP
    travel.committed = True
    if travel.link_kind == BOARD and travel.exact:  # the way in may be narrower than a cell
        return unit(flat(sub(load(bot.nav.spots[travel.landing].origin), load(edge.origin))))
    travel.jump = travel.link_kind == CLIMB
    if travel.link_kind == LEAP:
        soon = along(origin, load(body.velocity), bot.mind.lag)
        travel.jump = at_take_off(soon, load(edge.origin), travel.leap_link)
    return unit(flat(sub(along(load(edge.origin), load(travel.bearing), RUN_OUT), origin)))


@kernel
def judge_landing(bot: Bot) -> None:
    """Take more care for a while, if a flight has ended in the wrong place."""
    travel, landing = bot.mind.travel, bot.nav.spots[bot.mind.travel.landing]
    gap = sub(load(landing.origin), own_origin(bot.percept))
    if landing.kind < LAUNCH and (abs(gap.z) > 2.0 * SAME_FLOOR or length(gap) > MISSED):
        travel.careful_until = bot.percept.time + CARE_MS
