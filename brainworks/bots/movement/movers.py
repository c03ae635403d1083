"""Doors, lifts, bobbers and trains on the route: waiting, riding, and pressing their buttons."""

from typing import Final

from brainworks.arena.collision.trace import STANDING, is_beside_part, part_of, sweep_of
from brainworks.arena.level import NO_MOVER, mover_bounds, offset_of
from brainworks.arena.timetable import goes_by_clock, offset_at
from brainworks.bots.mind import OPENER, Bot, own_origin, set_goal
from brainworks.bots.trace_budget import feel
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import Vec3, add, distance, lerp, load, raised, store, sub
from brainworks.nav.exploring.gates import FOOTING, is_gated
from brainworks.nav.graph import (
    MAX_HOPS,
    NO_GATE,
    RIDE,
    UNREACHABLE,
    Link,
    Opener,
    gate_is_far,
    gate_mover,
    gate_of,
    gate_offset,
    goal_origin,
    route_of,
    travel_time,
)

AT_END: Final = 16.0  # u
BOBBER_SLACK: Final = 0.12  # of its travel
ERRAND_MS: Final = 15_000
START_MS: Final = 600  # for a mover to show that a button has started it
NEAR_OPENER: Final = 0.4  # s
AT_OPENER: Final = 13.0  # u


@kernel
def on_mover(bot: Bot) -> Vec3:
    """Return the bot's origin; on a mover, where it would be at the nearest end that has spots."""
    origin, entities, travel = own_origin(bot.percept), bot.level.entities, bot.mind.travel
    if entities.mover_count == 0 or not bot.percept.me.body.on_ground:
        return origin
    part = _part_underfoot(bot, origin)
    travel.riding = is_gated(entities, part)
    if not travel.riding:
        return origin
    mover, offset = entities.movers[part], offset_of(bot.level.solids, part)
    home, far = distance(offset, load(mover.home)), distance(offset, load(mover.far))
    at_far = far < home if goes_by_clock(mover) else far < AT_END
    return add(origin, sub(gate_offset(entities, gate_of(part, at_far)), offset))


@kernel
def _part_underfoot(bot: Bot, origin: Vec3) -> int:
    """Spend a trace only where a mover is near enough."""
    below = raised(origin, -FOOTING)
    sweep = sweep_of(STANDING, origin, below)
    for index in range(bot.level.entities.mover_count):
        if not is_beside_part(bot.level.solids, index, sweep):
            return part_of(feel(bot, STANDING, origin, below))
    return NO_MOVER


@kernel
def is_between_ends(bot: Bot, gate: int) -> bool:
    index = gate_mover(gate)
    return not (_is_open(bot, gate_of(index, False), 0) or _is_open(bot, gate_of(index, True), 0))


@kernel
def is_under_mover(bot: Bot) -> bool:
    """Tell whether the bot stands where a mover that is away will come back to."""
    spot, travel = bot.nav.spots[bot.mind.travel.spot], bot.mind.travel
    in_way = spot.gate != NO_GATE and (spot.carried or not gate_is_far(widen(spot.gate)))
    in_pit = in_way and bot.percept.me.body.on_ground and not travel.riding
    return in_pit and not _is_open(bot, widen(spot.gate), 0)


@kernel
def awaited_point(bot: Bot) -> Vec3:
    index = bot.mind.travel.awaited
    low, high = mover_bounds(bot.level.solids, index, offset_of(bot.level.solids, index))
    return lerp(low, high, 0.5)


@kernel
def waiting_place(bot: Bot, index: int) -> Vec3:
    """Return where a spot is now, if it moves."""
    spot = bot.nav.spots[index]
    if not spot.carried:
        return load(spot.origin)
    now = offset_of(bot.level.solids, gate_mover(widen(spot.gate)))
    return add(load(spot.origin), sub(now, gate_offset(bot.level.entities, widen(spot.gate))))


@kernel
def is_held_up(bot: Bot, link: Link) -> bool:
    """Tell whether a link must wait for a mover. One that needs starting becomes a goal."""
    gate, travel, now = _closed_gate(bot, link), bot.mind.travel, bot.percept.time
    if gate == NO_GATE:
        return False
    offset = offset_of(bot.level.solids, gate_mover(gate))
    bobs = goes_by_clock(bot.level.entities.movers[gate_mover(gate)])
    if now - travel.held_at > START_MS or (offset != load(travel.awaited_at) and not bobs):
        travel.held_since = now
    travel.held_at, travel.awaited = now, gate_mover(gate)
    store(travel.awaited_at, offset)
    mover, waited = bot.level.entities.movers[gate_mover(gate)], now - travel.held_since
    if bobs:  # two of them may never line up
        return link.kind == RIDE or waited < 3 * mover.travel
    if not gate_is_far(gate):  # by then it is home, even if that cannot be seen from here
        return link.kind == RIDE or waited < 2 * mover.travel + mover.wait
    if link.kind != RIDE and _must_be_open(bot, gate_mover(gate)):
        return False
    if _is_at_home(bot, gate_mover(gate)) or waited > mover.travel + mover.wait + START_MS:
        _choose_opener(bot, mover.leader)
    return True


@kernel
def _must_be_open(bot: Bot, index: int) -> bool:
    """A door that the bot has shot may slide out of sight before it is seen to arrive."""
    travel, mover = bot.mind.travel, bot.level.entities.movers[index]
    shot = travel.pressed_at > 0 and bot.nav.header.openers[travel.opener].button == index
    return shot and 0 <= bot.percept.time - travel.pressed_at < mover.wait


@kernel
def _closed_gate(bot: Bot, link: Link) -> int:
    here, gate = bot.nav.spots[bot.mind.travel.spot], widen(link.gate)
    if gate != NO_GATE and (link.kind == RIDE or not _is_open(bot, gate, widen(link.cost))):
        return gate
    steps_off = here.carried and bot.nav.spots[link.to].gate != here.gate
    return widen(here.gate) if steps_off and not _is_open(bot, widen(here.gate), 0) else NO_GATE


@kernel
def _is_open(bot: Bot, gate: int, in_ms: int) -> bool:
    entities = bot.level.entities
    mover, end = entities.movers[gate_mover(gate)], gate_offset(entities, gate)
    if not goes_by_clock(mover):
        return distance(offset_of(bot.level.solids, gate_mover(gate)), end) < AT_END
    slack = max(AT_END, BOBBER_SLACK * distance(load(mover.home), load(mover.far)))
    time = bot.percept.time + in_ms - bot.percept.placement.parts[gate_mover(gate)].lateness
    return distance(offset_at(entities, mover, time), end) < slack


@kernel
def _is_at_home(bot: Bot, index: int) -> bool:
    return offset_of(bot.level.solids, index) == load(bot.level.entities.movers[index].home)


@kernel
def _choose_opener(bot: Bot, leader: int) -> None:
    travel, nav, least = bot.mind.travel, bot.nav, UNREACHABLE
    if bot.percept.time < max(travel.opener_until, travel.pressed_at + START_MS):
        return
    for index in range(nav.header.opener_count):
        opener = nav.header.openers[index]
        time = travel_time(nav, travel.spot, opener.goal)
        if opener.leader == leader and time < least and not _needs(bot, opener.goal, leader):
            least, travel.opener, travel.opener_until = time, index, bot.percept.time + ERRAND_MS


@kernel
def _needs(bot: Bot, goal: int, leader: int) -> bool:
    """Tell whether the way to a goal needs a mover started."""
    nav, spot = bot.nav, bot.mind.travel.spot
    for _ in range(MAX_HOPS):
        route = route_of(nav, spot, goal)
        link = nav.spots[spot].links[route.link]
        gate, spot = widen(link.gate), widen(link.to)
        if route.time == 0:
            return False
        if gate_is_far(gate) and bot.level.entities.movers[gate_mover(gate)].leader == leader:
            return True
    return True


@kernel
def go_to_opener(bot: Bot) -> bool:
    """Make a button the goal for as long as it wants pressing, and tell whether it does."""
    travel, now = bot.mind.travel, bot.percept.time
    if now >= travel.opener_until:
        return False
    opener = bot.nav.header.openers[travel.opener]
    if _has_worked(bot, opener):
        lag = 0 if opener.button == NO_MOVER else bot.level.entities.movers[opener.button].travel
        travel.opener_until, travel.pressed_at = 0, now + lag
        return False
    place = goal_origin(bot.nav, opener.goal) if opener.shoots else load(opener.point)
    set_goal(bot.mind.goal, OPENER, opener.goal, place)
    return True


@kernel
def _has_worked(bot: Bot, opener: Opener) -> bool:
    if _is_open(bot, gate_of(opener.leader, True), 0):
        return True
    if travel_time(bot.nav, bot.mind.travel.spot, opener.goal) > NEAR_OPENER:
        return False
    if opener.button == NO_MOVER:
        return distance(own_origin(bot.percept), load(opener.point)) < AT_OPENER
    # A door that was last seen on its way may have closed since.
    offset, travel = offset_of(bot.level.solids, opener.button), bot.mind.travel
    stale = opener.button == travel.awaited and offset == load(travel.awaited_at)
    return not _is_at_home(bot, opener.button) and not stale


@kernel
def shoots_opener(bot: Bot) -> bool:
    travel = bot.mind.travel
    opener = bot.nav.header.openers[travel.opener]
    there = bot.mind.goal.kind == OPENER and travel.time_left < 0.2
    return there and opener.shoots and bot.percept.time < travel.opener_until
