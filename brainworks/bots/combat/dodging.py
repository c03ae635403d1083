"""Dodging: stepping out of the way of missiles that were seen, and being hard to predict."""

import math
from typing import Final

from brainworks.arena.kinds import GAUNTLET
from brainworks.bots.mind import CHASE, NO_ENEMY, STRAIGHT, Bot, own_origin, rng_key, run_speed
from brainworks.core import rng
from brainworks.core.angles import heading, right_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, along, clamp, dot, length, load, scale, store, sub, unit
from brainworks.nav.steering import SAFE_STEP, clear_run
from brainworks.senses.percept import Percept, SeenMissile
from brainworks.sim.physics.body import view_of
from brainworks.sim.ruleset import rules_of

WAYS: Final = 8  # 45° apart, from straight on
FORESIGHT: Final = 0.7  # s
BODY_RADIUS: Final = 32.0  # u; a missile that passes nearer than this may hit outright
HOLD_MS: Final = (600.0, 1000.0)
HURRIED_HOLD_MS: Final = (200.0, 350.0)
DETOUR_COST: Final = 4.0  # damage worth taking for each 45° less of a turn, in a hurry
WEAVE_CHANCE: Final = 0.35  # of a random dodge, when on the move with a target


@kernel
def dodge(bot: Bot) -> None:
    mind, state, travel = bot.mind, bot.mind.dodge, bot.mind.travel
    threats = _threat_count(bot)
    fighting = mind.focus.target != NO_ENEMY and mind.weapon != GAUNTLET
    fresh_threat, state.threats = threats > state.threats, threats
    if (
        not travel.plain
        or travel.committed
        or not (fighting or threats > 0 or state.way != STRAIGHT)
    ):
        state.way, state.until = STRAIGHT, 0
        return
    course = unit(load(travel.direction))
    moving = length(course) > 0.0
    if not moving:
        course = heading(view_of(bot.percept.me.body).yaw)
    lapsed = bot.percept.time >= state.until or fresh_threat
    if lapsed or _cost(bot, course, state.way, moving) > 0.0:
        key = rng_key(bot.percept, rng.DODGING)
        chance = WEAVE_CHANCE * fighting if moving else 1.0 * (fighting or threats > 0)
        weaves = rng.uniform(key, 0) < chance or (
            moving and _cost(bot, course, STRAIGHT, True) > 0.0
        )
        state.way = _safest_way(bot, course, moving, key) if weaves else STRAIGHT
        shortest, longest = HURRIED_HOLD_MS if _is_hurrying(bot, moving) else HOLD_MS
        state.until = bot.percept.time + int(rng.between(key, 1, shortest, longest))
    wanted = fighting or threats > 0 or state.way != STRAIGHT
    if (moving and state.way != STRAIGHT) or (
        not moving and wanted and _cost(bot, course, state.way, moving) < math.inf
    ):
        store(travel.direction, _turned(course, state.way))


@kernel
def _is_hurrying(bot: Bot, moving: bool) -> bool:
    """On the way to an item, a dodge that gives up ground loses the race for it."""
    return moving and bot.mind.goal.kind != CHASE


@kernel
def _turned(course: Vec3, way: int) -> Vec3:
    turn = heading(way * 360.0 / WAYS)
    return along(scale(course, turn.x), right_of(course), turn.y)


@kernel
def is_tracked(bot: Bot, missile: SeenMissile) -> bool:
    return missile.age >= bot.mind.traits.dodge_delay


@kernel
def _threat_count(bot: Bot) -> int:
    count = 0
    for missile in bot.percept.missiles[: bot.percept.missile_count]:
        count += is_tracked(bot, missile)
    return count


@kernel
def _safest_way(bot: Bot, course: Vec3, moving: bool, key: int) -> int:
    """Draw uniformly among the ways that tie for the least danger."""
    best, least, ties = STRAIGHT, math.inf, 0
    for way in range(WAYS):
        cost = _cost(bot, course, way, moving)
        if _is_hurrying(bot, moving):
            cost += DETOUR_COST * max(0, min(way, WAYS - way) - 1)
        if cost < least:
            least, ties = cost, 0
        if cost == least and cost < math.inf:
            ties += 1
            if rng.pick(key, 2 + way, ties) == 0:
                best = way
    return best


@kernel
def _cost(bot: Bot, course: Vec3, way: int, moving: bool) -> float:
    """Return the damage expected from going one way, or infinity if it is not a safe step."""
    direction, on_route = _turned(course, way), moving and way == STRAIGHT
    reach = run_speed(bot) * FORESIGHT if bot.percept.missile_count > 0 else SAFE_STEP
    room = reach if on_route else clear_run(bot.nav, bot.mind.travel.spot, direction, reach)
    if room < SAFE_STEP:
        return math.inf
    total = 0.0
    for missile in bot.percept.missiles[: bot.percept.missile_count]:
        if is_tracked(bot, missile):
            total += danger(bot.percept, missile, direction, room / run_speed(bot))
    return total


@kernel
def danger(percept: Percept, missile: SeenMissile, direction: Vec3, run_time: float) -> float:
    """Return the damage that a missile threatens, if the bot runs for a while and then stands."""
    run_time = min(run_time, FORESIGHT)
    gap, flight = sub(load(missile.origin), own_origin(percept)), load(missile.velocity)
    closing = along(flight, direction, -rules_of(percept).run_speed)
    nearest = min(
        closest_approach(gap, closing, run_time),
        closest_approach(along(gap, closing, run_time), flight, FORESIGHT - run_time),
    )
    weapon = rules_of(percept).weapons[missile.weapon]
    if weapon.radius < BODY_RADIUS:
        return weapon.damage * max(0.0, 1.0 - nearest / BODY_RADIUS)
    return weapon.splash * max(0.0, 1.0 - nearest / weapon.radius)


@kernel
def closest_approach(gap: Vec3, velocity: Vec3, seconds: float) -> float:
    time = clamp(-dot(gap, velocity) / max(dot(velocity, velocity), 1e-9), 0.0, seconds)
    return length(along(gap, velocity, time))
