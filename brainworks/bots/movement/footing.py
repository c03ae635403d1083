"""Staying alive on dangerous ground: off deadly edges, out of lava, and up for air."""

import math
from typing import Final

from brainworks.arena.collision.solids import LAVA, SLIME
from brainworks.arena.collision.trace import CROUCHED, STANDING
from brainworks.arena.packing import GRAVITY
from brainworks.bots.mind import (
    AIR,
    IDLE,
    NO_ENEMY,
    ROAM,
    Bot,
    is_dodging,
    own_origin,
    run_speed,
    set_goal,
)
from brainworks.bots.movement.movers import waiting_place
from brainworks.bots.movement.take_off import NOT_LEAPING
from brainworks.bots.trace_budget import feel
from brainworks.core import rng
from brainworks.core.angles import heading
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import (
    Vec3,
    add,
    along,
    flat,
    length,
    load,
    raised,
    scale,
    store,
    sub,
    unit,
)
from brainworks.nav.exploring.trials import is_deadly
from brainworks.nav.graph import (
    AFLOAT,
    NOWHERE,
    UNREACHABLE,
    goal_origin,
    spot_at,
    travel_time,
)
from brainworks.nav.steering import ease_to, keys_for
from brainworks.sim.physics.movement import velocity_after
from brainworks.sim.physics.slide import MIN_FLOOR_NORMAL, STEP_HEIGHT
from brainworks.sim.physics.triggers import NO_TRIGGER, carrier_at
from brainworks.sim.physics.water import SUBMERGED
from brainworks.sim.ruleset import rules_of

STOPPING: Final = 0.08  # s of the velocity, which one tick and then braking use up
SKID_STOPPING: Final = 0.3
HOP_TIME: Final = 0.7  # s
SKIP: Final = 4.0  # u; a runner leaves the ground over a deeper step
SKIP_TIME: Final = 0.15  # s
EDGING: Final = 120.0  # u/s
ON_SPOT: Final = 3.0  # u; from there the route's next step is known to work
SURE_MS: Final = 200
TRAPPED_MS: Final = 3000
DASH_MS: Final = 1500
TRACES: Final = 8
SPARE_BREATH: Final = 2.0  # s
DEEP_BREATH_MS: Final = 6000  # with more left than this, air is not worth a thought


@kernel
def mind_footing(bot: Bot) -> None:
    """Overrule whatever the other faculties chose, if it would end in the void or in lava."""
    travel, body, origin = bot.mind.travel, bot.percept.me.body, own_origin(bot.percept)
    spot = bot.nav.spots[travel.spot]
    if body.liquid & (LAVA | SLIME):
        _overrule(bot, raised(unit(flat(sub(load(spot.origin), origin))), 1.0))
        store(travel.bearing, unit(flat(load(travel.direction))))
        travel.jump, travel.haul_until = True, bot.percept.time + 100
    elif bot.percept.time - travel.free_at > TRAPPED_MS and _is_at_a_loss(bot):
        _break_out(bot)
    elif travel.committed or travel.leap_phase != NOT_LEAPING or spot.kind == AFLOAT:
        return
    elif body.on_ground:
        _keep_off_edges(bot)
    elif spot.brink and spot_at(bot.nav, Vec3(origin.x, origin.y, spot.origin.z)) == NOWHERE:
        _overrule(bot, flat(sub(load(spot.origin), origin)))


@kernel
def _is_at_a_loss(bot: Bot) -> bool:
    aimless = bot.mind.goal.kind == IDLE or bot.mind.goal.kind == ROAM
    return aimless and bot.mind.focus.target == NO_ENEMY


@kernel
def _break_out(bot: Bot) -> None:
    """With no route out, run and jump at random. Even the void is a way back into the match."""
    key = rng.stream(bot.percept.key, bot.percept.time // DASH_MS, rng.UNSTICKING)
    _overrule(bot, heading(rng.between(key, 0, 0.0, 360.0)))
    bot.mind.travel.jump = True


@kernel
def _overrule(bot: Bot, direction: Vec3) -> None:
    store(bot.mind.travel.direction, unit(direction) if length(direction) > 1.0 else direction)
    bot.mind.travel.jump = bot.mind.travel.committed = bot.mind.hop.active = False


@kernel
def _keep_off_edges(bot: Bot) -> None:
    """Go slower if the next step would be a fall; failing that, back to the middle of the spot."""
    travel, body = bot.mind.travel, bot.percept.me.body
    wish, spot = load(travel.direction), bot.nav.spots[travel.spot]
    hopping = bot.percept.time < travel.wriggle_until
    sure = bot.percept.time < travel.sure_until and not is_dodging(bot.mind) and not hopping
    if (
        sure
        or not spot.near_edge
        or bot.mind.traces_left < TRACES
        or _has_footing(bot, wish, hopping)
    ):
        return
    slower, gap = (
        keys_for(body, scale(unit(wish), EDGING), run_speed(bot)),
        flat(sub(waiting_place(bot, travel.spot), own_origin(bot.percept))),
    )
    if not hopping and _has_footing(bot, slower, False):
        _overrule(bot, slower)
    elif hopping or is_dodging(bot.mind) or length(gap) > ON_SPOT:
        _overrule(bot, ease_to(body, gap, run_speed(bot)))
    else:
        travel.sure_until = bot.percept.time + SURE_MS


@kernel
def hop_time(bot: Bot) -> float:
    """Return the seconds that a jump lasts."""
    gravity = rules_of(bot.percept).gravity
    return HOP_TIME * GRAVITY / gravity if gravity > 0.0 else HOP_TIME


@kernel
def _has_footing(bot: Bot, wish: Vec3, hopping: bool) -> bool:
    """Feel for floor where one more tick of some keys would leave the bot, once it had braked."""
    body, origin = bot.percept.me.body, own_origin(bot.percept)
    velocity = flat(velocity_after(body, scale(wish, run_speed(bot))))
    seconds = hop_time(bot) if hopping else SKID_STOPPING if body.knocked_back else STOPPING
    seconds += bot.mind.lag
    drop = _drop_at(bot, origin, scale(velocity, seconds))
    if SKIP < drop < math.inf:  # it cannot brake while it skips down a step
        drop = _drop_at(bot, origin, scale(velocity, seconds + SKIP_TIME))
    return drop < math.inf


@kernel
def _drop_at(bot: Bot, origin: Vec3, run: Vec3) -> float:
    """Return how much lower the floor is after a run; infinity for none, or for a trigger."""
    start = raised(origin, STEP_HEIGHT)
    across = feel(bot, CROUCHED, start, add(start, run))
    top, depth = along(start, run, across.fraction), 2.0 * STEP_HEIGHT + 2.0 + length(run)
    down = feel(bot, CROUCHED, top, raised(top, -depth))
    floor = raised(top, -depth * down.fraction)
    if down.fraction == 1.0 or (down.normal.z < MIN_FLOOR_NORMAL and floor.z < origin.z - SKIP):
        return math.inf
    calm = carrier_at(bot.level, STANDING, floor, False) == NO_TRIGGER
    return origin.z - floor.z if calm and not is_deadly(bot.level, floor) else math.inf


@kernel
def go_for_air(bot: Bot) -> bool:
    """Make the nearest air the goal once breath is short, and tell whether it is."""
    me, nav = bot.percept.me, bot.nav
    left = me.breath_ends - bot.percept.time
    if me.body.water_level < SUBMERGED or left > DEEP_BREATH_MS:
        return False
    if bot.mind.goal.kind == AIR:
        return True
    best, least = NOWHERE, UNREACHABLE
    for goal in range(nav.header.goal_count):
        time = travel_time(nav, bot.mind.travel.spot, goal)
        if time < least and not nav.spots[nav.header.goal_spots[goal]].airless:
            best, least = goal, time
    if best == NOWHERE or least + SPARE_BREATH < left / 1000.0:
        return False
    set_goal(bot.mind.goal, AIR, best, goal_origin(nav, best))
    return True
