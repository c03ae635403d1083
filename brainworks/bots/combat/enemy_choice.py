"""Whom to shoot at, and whom to pursue."""

import math
from typing import Final

from brainworks.arena.kinds import BATTLE_SUIT, GAUNTLET, QUAD, WEAPON_COUNT
from brainworks.bots.combat.accuracy import (
    TargetPosition,
    damage_rate,
    form_at,
    place_of,
    useful_range,
)
from brainworks.bots.mind import NO_ENEMY, Bot, own_origin, uses, weapon_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import load, sub
from brainworks.senses.percept import Enemy, Percept
from brainworks.senses.team.state import OURS
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import CARRIED, QUAD_FACTOR, SPAWN_HEALTH

AMPLE_AMMO_MS: Final = 2000  # of firing
CARRIER_WORTH: Final = 8.0  # kills
WATCH_MS: Final = 1500
LOYALTY: Final = 1.3  # how much better another target must be, as turning to it takes time


@kernel
def choose_enemies(bot: Bot) -> None:
    focus, percept = bot.mind.focus, bot.percept
    focus.target, focus.quarry = _best_target(bot), NO_ENEMY
    focus.target_tag = 0 if focus.target == NO_ENEMY else percept.enemies[focus.target].tag
    if focus.target != NO_ENEMY:
        place = _place(bot, percept.enemies[focus.target])
        focus.quarry, focus.range, focus.pitch = focus.target, place.range, place.pitch
        focus.sighted_at = percept.time
        return
    weakest = math.inf
    for slot in range(percept.enemy_count):
        enemy = percept.enemies[slot]
        if enemy.noticed_at > focus.searched_at and toughness(bot, enemy) < weakest:
            focus.quarry, weakest = slot, toughness(bot, enemy)


@kernel
def expects_quarry(bot: Bot) -> bool:
    """Tell whether the quarry may still be where it last was, and so is worth watching for."""
    quarry, percept = bot.mind.focus.quarry, bot.percept
    return quarry != NO_ENEMY and percept.time - percept.enemies[quarry].noticed_at <= WATCH_MS


@kernel
def carries(enemy: Enemy, powerup: int) -> bool:
    return (enemy.powerups >> powerup) & 1 == 1


@kernel
def toughness(bot: Bot, enemy: Enemy) -> float:
    """Return the damage that a kill is thought to need."""
    health = enemy.health if uses(bot, bot.mind.traits.health_tracking) else 1.0 * SPAWN_HEALTH
    return health * (2.0 if carries(enemy, BATTLE_SUIT) else 1.0)


@kernel
def _best_target(bot: Bot) -> int:
    """Prefer the enemy that is easiest to hurt, most dangerous, and nearest to death."""
    percept, mind = bot.percept, bot.mind
    if percept.enemy_count < 2 or not percept.enemies[1].in_sight:
        return 0 if percept.enemy_count > 0 and percept.enemies[0].in_sight else NO_ENEMY
    best, highest = NO_ENEMY, -1.0
    for slot in range(percept.enemy_count):
        enemy = percept.enemies[slot]
        if not enemy.in_sight:
            break
        current = enemy.tag == mind.focus.target_tag
        if current and mind.trigger.wished and (enemy.has_flag or not _sees_carrier(percept)):
            return slot
        place = _place(bot, enemy)
        mine = best_damage_rate(bot, place)
        score = mine * max(mine, threat(bot, enemy, place)) / toughness(bot, enemy)
        score *= LOYALTY if current else 1.0
        score *= CARRIER_WORTH if enemy.has_flag else 1.0
        if score > highest:
            best, highest = slot, score
    return best


@kernel
def _sees_carrier(percept: Percept) -> bool:
    flag = percept.team.flag_beliefs[OURS]
    return percept.in_team and flag.state == CARRIED and flag.in_sight


@kernel
def _place(bot: Bot, enemy: Enemy) -> TargetPosition:
    return place_of(sub(load(enemy.origin), own_origin(bot.percept)))


@kernel
def _rate_with(bot: Bot, weapon: int, place: TargetPosition) -> float:
    if place.range > useful_range(weapon):
        return 0.0
    rules = rules_of(bot.percept)
    return damage_rate(form_at(bot.mind.history, rules, weapon, place), rules, weapon)


@kernel
def best_damage_rate(bot: Bot, place: TargetPosition) -> float:
    me, best = bot.percept.me, 0.1
    for weapon in range(WEAPON_COUNT):
        ample = (
            weapon == GAUNTLET or me.ammo[weapon] * weapon_of(bot, weapon).reload >= AMPLE_AMMO_MS
        )
        if me.owns[weapon] and ample:
            best = max(best, _rate_with(bot, weapon, place))
    return best


@kernel
def threat(bot: Bot, enemy: Enemy, place: TargetPosition) -> float:
    """Return the damage rate that the bot itself would have in a visible enemy's place."""
    rate = _rate_with(bot, enemy.weapon, TargetPosition(place.range, -place.pitch))
    return rate * QUAD_FACTOR if carries(enemy, QUAD) else rate
