"""Fighting distance: close in, stand off or back away, by whose weapon does better where."""

from typing import Final

from brainworks.arena.kinds import GAUNTLET
from brainworks.bots.combat.accuracy import RANGES, TargetPosition, useful_range
from brainworks.bots.combat.enemy_choice import best_damage_rate, threat
from brainworks.bots.mind import CHASE, NO_ENEMY, Bot, Travel, is_due, own_origin, uses
from brainworks.bots.movement.navigation import is_weightless
from brainworks.bots.tactics.fight_choice import best_range
from brainworks.bots.trace_budget import sees_through
from brainworks.core.angles import right_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import ZERO, Vec3, along, flat, load, scale, store, sub, unit
from brainworks.nav.graph import SAME_FLOOR
from brainworks.nav.steering import clear_run, is_safe_step
from brainworks.senses.percept import Enemy
from brainworks.sim.combat.weapons import WEAPONS
from brainworks.sim.physics.body import eye_of

NEAREST: Final = 184.0  # u
BLAST_MARGIN: Final = 1.25  # of a blast's radius
REACH_SHARE: Final = 0.8  # of a weapon's range
TOLERANCE: Final = 32.0  # u
ESCAPE: Final = 128.0  # u to either side; cover that near an enemy makes the bot press on
CHARGE: Final = 320.0  # u of open floor towards an enemy, which makes a route needless
REVIEW_TICKS: Final = 8


@kernel
def keep_distance(bot: Bot) -> None:
    """While the goal is an enemy in sight, go no nearer than suits the bot."""
    mind, focus = bot.mind, bot.mind.focus
    if mind.goal.kind != CHASE or focus.target == NO_ENEMY or not bot.percept.me.body.on_ground:
        return
    if is_weightless(bot):
        return
    enemy = bot.percept.enemies[focus.target]
    if is_due(bot.percept, REVIEW_TICKS) or enemy.sighted_at == bot.percept.time:
        focus.wanted_range = _wanted_range(bot, enemy)
    offset = sub(load(enemy.origin), own_origin(bot.percept))
    towards, spot = unit(flat(offset)), mind.travel.spot
    if focus.range > focus.wanted_range + TOLERANCE or mind.weapon == GAUNTLET:
        run = min(focus.range - TOLERANCE, CHARGE)
        if abs(offset.z) < SAME_FLOOR and clear_run(bot.nav, spot, towards, run) >= run:
            _leave_route(mind.travel, towards)
        return
    away = scale(towards, -1.0)
    backs = focus.range < focus.wanted_range - TOLERANCE and is_safe_step(bot.nav, spot, away)
    _leave_route(mind.travel, away if backs else ZERO)


@kernel
def _leave_route(travel: Travel, direction: Vec3) -> None:
    store(travel.direction, direction)
    travel.plain, travel.jump, travel.committed, travel.leap_until = True, False, False, 0


@kernel
def _wanted_range(bot: Bot, enemy: Enemy) -> float:
    weapon, focus = bot.mind.weapon, bot.mind.focus
    nearest = max(NEAREST, BLAST_MARGIN * WEAPONS[weapon].radius + TOLERANCE)
    furthest = REACH_SHARE * useful_range(weapon)
    if bot.mind.traits.fighting_distance > 0.0:
        return min(bot.mind.traits.fighting_distance, furthest)
    if uses(bot, bot.mind.traits.fight_choice):
        return max(nearest, min(best_range(bot), furthest))
    if _could_escape(bot, enemy):
        return nearest
    best, least = focus.range, _peril(bot, enemy, focus.range)
    for distance in RANGES:
        peril = _peril(bot, enemy, distance)
        if peril < least:
            best, least = distance, peril
    return max(nearest, min(best, furthest))


@kernel
def _peril(bot: Bot, enemy: Enemy, distance: float) -> float:
    place = TargetPosition(distance, bot.mind.focus.pitch)
    return threat(bot, enemy, place) / best_damage_rate(bot, place)


@kernel
def _could_escape(bot: Bot, enemy: Enemy) -> bool:
    eye, origin = eye_of(bot.percept.me.body), load(enemy.origin)
    side = scale(right_of(unit(flat(sub(origin, eye)))), ESCAPE)
    return not (
        sees_through(bot, eye, along(origin, side, 1.0))
        and sees_through(bot, eye, along(origin, side, -1.0))
    )
