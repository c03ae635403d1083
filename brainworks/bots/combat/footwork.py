"""Footwork: side steps that are hard to track, and still lead where the bot is going.

Each reversal is a draw, so its time cannot be learned. The odds rise with the length of the stride,
and when the step leads into the enemy's crosshair, off the bot's own, or against the route.
"""

import math
from typing import Final

from brainworks.arena.kinds import GAUNTLET
from brainworks.bots.belief.exposure import rival_of
from brainworks.bots.combat.accuracy import useful_range
from brainworks.bots.mind import CHASE, NO_ENEMY, RETURN_FLAG, TAKE_FLAG, Bot, own_origin, rng_key
from brainworks.core import rng
from brainworks.core.angles import heading, right_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, along, clamp, dot, flat, load, scale, store, sub, unit
from brainworks.nav.steering import clear_run
from brainworks.senses.percept import Enemy
from brainworks.sim.combat.weapons import WEAPONS

ROOM: Final = 56.0  # u of open floor that a step needs
BODY_WIDTH: Final = 30.0  # u
SHORTEST_STRIDE_MS: Final = 100
RANGE_MARGIN: Final = 64.0  # u


@kernel
def side_step(bot: Bot) -> None:
    mind, travel, state = bot.mind, bot.mind.travel, bot.mind.footwork
    if mind.focus.target == NO_ENEMY or not travel.plain or travel.committed:
        return
    enemy = bot.percept.enemies[mind.focus.target]
    line = unit(flat(sub(load(enemy.origin), own_origin(bot.percept))))
    on_errand = mind.goal.kind != CHASE
    dashing = on_errand and 0.0 < travel.time_left < _dash_time(bot)
    if dashing or mind.weapon == GAUNTLET or not _is_threatened(bot, enemy, line):
        return
    route, right = load(travel.direction), right_of(line)
    if state.side == 0.0 or _reverses(bot, enemy, scale(right, state.side)):
        _reverse(bot)
    drift = dot(route, line) * _drift(bot)
    for attempt in range(4):  # each side with the drift, and then each without
        way = unit(along(scale(right, state.side), line, drift * (attempt < 2)))
        if clear_run(bot.nav, travel.spot, way, ROOM) >= ROOM:
            store(travel.direction, way)
            state.active = True
            return
        _reverse(bot)


@kernel
def _dash_time(bot: Bot) -> float:
    """Return the seconds from its goal within which the bot runs straight there."""
    kind, traits = bot.mind.goal.kind, bot.mind.traits
    if kind == TAKE_FLAG or kind == RETURN_FLAG:
        return 1.0 * traits.team_tuning.take_dash
    return 1.0 * (
        traits.team_tuning.carry_dash if bot.percept.me.has_flag else traits.tuning.dash_time
    )


@kernel
def _drift(bot: Bot) -> float:
    tuning = bot.mind.traits.tuning
    if not bot.mind.fight.pressing:
        return tuning.retreat_drift
    return tuning.press_drift if bot.mind.goal.kind == CHASE else tuning.errand_drift


@kernel
def _reverse(bot: Bot) -> None:
    state = bot.mind.footwork
    state.side, state.reversed_at = -1.0 if state.side > 0.0 else 1.0, bot.percept.time


@kernel
def _is_threatened(bot: Bot, enemy: Enemy, line: Vec3) -> bool:
    """An enemy that looks away, is out of range or is reloading is no reason to lose ground."""
    tuning = bot.mind.traits.tuning
    watching = -dot(heading(enemy.yaw), line) > math.cos(math.radians(tuning.watched_angle))
    in_range = bot.mind.focus.range < useful_range(enemy.weapon) + RANGE_MARGIN
    ready = rival_of(bot).ready_at - bot.percept.time < 1000.0 * tuning.reload_margin
    return watching and in_range and ready


@kernel
def _reverses(bot: Bot, enemy: Enemy, step: Vec3) -> bool:
    mind, tuning = bot.mind, bot.mind.traits.tuning
    held = bot.percept.time - mind.footwork.reversed_at
    if held < SHORTEST_STRIDE_MS:
        return False
    stride = tuning.stride if WEAPONS[enemy.weapon].speed == 0.0 else tuning.missile_stride
    widths = mind.focus.range / BODY_WIDTH
    urge = tuning.stride_urge * (held / 1000.0 - stride)
    route_urge = tuning.route_urge if mind.fight.pressing else tuning.retreat_urge
    urge -= route_urge * dot(step, load(mind.travel.direction))
    urge += tuning.crosshair_urge * clamp(dot(heading(enemy.yaw), step) * widths, -1.0, 1.0)
    urge += tuning.aiming_urge * clamp(dot(heading(mind.aim.facing), step) * widths, -1.0, 1.0)
    return rng.uniform(rng_key(bot.percept, rng.FOOTWORK), 0) * (1.0 + math.exp(-urge)) < 1.0
