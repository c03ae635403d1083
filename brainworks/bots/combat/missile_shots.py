"""Rockets at where an enemy will land, and at the corner that it is behind."""

import math
from typing import Final

from brainworks.arena.collision.trace import STANDING
from brainworks.arena.kinds import BFG, ROCKET
from brainworks.bots.combat.shot_point import is_safe_from, next_eye
from brainworks.bots.mind import NO_ENEMY, Bot, match_gravity, uses, weapon_of
from brainworks.bots.trace_budget import feel, look_end, sees_through
from brainworks.core.angles import Angles, direction_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import ZERO, Vec3, add, along, distance, flat, load, raised, store, sub
from brainworks.senses.percept import Enemy
from brainworks.sim.physics.slide import MIN_FLOOR_NORMAL

LONGEST_FALL: Final = 768.0  # u
EARLY: Final = 0.08  # s before a landing, at which a blast is still near enough
LATE: Final = 0.15  # s after it, by which the enemy has run on
LONGEST_WAIT: Final = 0.8  # s; a rocket could be fired and reloaded meanwhile
SPARE_ROCKETS: Final = 3  # none of the last few is spent on a guess


@kernel
def _throws_blasts(bot: Bot) -> bool:
    traits, weapon = bot.mind.traits, bot.mind.weapon
    able = uses(bot, traits.missile_shots) and uses(bot, traits.blast_shots)
    return able and (weapon == ROCKET or weapon == BFG)


@kernel
def aim_at_landing(bot: Bot, enemy: Enemy) -> None:
    """A player in the air can hardly steer, so a rocket is timed to meet it on the floor."""
    if enemy.on_ground or not _throws_blasts(bot):
        return
    aim, eye = bot.mind.aim, next_eye(bot)
    landing, seconds = _landing(bot, enemy)
    floor = raised(landing, STANDING.low.z + 1.0)
    wait = seconds - distance(eye, floor) / weapon_of(bot, bot.mind.weapon).speed
    if -LATE < wait < LONGEST_WAIT and is_safe_from(bot, floor) and sees_through(bot, eye, floor):
        store(aim.point, floor)
        store(aim.reference, floor)
        store(aim.velocity, ZERO)
        store(aim.body, landing)
        aim.too_early = wait > EARLY


@kernel
def _landing(bot: Bot, enemy: Enemy) -> tuple[Vec3, float]:
    """Return where and when it comes down. The floor is sought twice, each time further on."""
    origin, velocity, gravity = load(enemy.origin), load(enemy.velocity), match_gravity(bot)
    rise = max(0.0, velocity.z) / gravity
    top, seconds = origin.z + 0.5 * gravity * rise**2, rise
    landing = origin
    for _ in range(2):
        above = raised(along(origin, flat(velocity), seconds), top - origin.z)
        hit = feel(bot, STANDING, above, raised(above, -LONGEST_FALL))
        if hit.start_solid or hit.normal.z < MIN_FLOOR_NORMAL:
            return origin, math.inf
        height = top - LONGEST_FALL * hit.fraction - origin.z
        seconds = (
            velocity.z + math.sqrt(max(0.0, velocity.z**2 - 2.0 * gravity * height))
        ) / gravity
        landing = add(along(origin, flat(velocity), seconds), Vec3(0.0, 0.0, height))
    return landing, seconds


@kernel
def corner_to_shell(bot: Bot) -> bool:
    """Tell whether a blast could reach a quarry that is just out of sight, and aim for it."""
    mind, percept = bot.mind, bot.percept
    if mind.focus.quarry == NO_ENEMY or not _throws_blasts(bot):
        return False
    enemy = percept.enemies[mind.focus.quarry]
    fresh = percept.time - enemy.noticed_at <= 1000.0 * mind.traits.tuning.corner_time
    if not fresh or percept.me.ammo[mind.weapon] <= SPARE_ROCKETS:
        return False
    store(mind.aim.body, load(enemy.origin))
    return _blast_would_reach(bot, sub(corner_point(bot), next_eye(bot)))


@kernel
def corner_point(bot: Bot) -> Vec3:
    return raised(load(bot.mind.aim.body), STANDING.low.z)


@kernel
def is_aimed_at_corner(bot: Bot) -> bool:
    aim = bot.mind.aim
    ahead = direction_of(Angles(aim.believed_pitch, aim.believed_yaw))
    return _blast_would_reach(bot, along(ZERO, ahead, distance(next_eye(bot), corner_point(bot))))


@kernel
def _blast_would_reach(bot: Bot, shot: Vec3) -> bool:
    eye, body = next_eye(bot), load(bot.mind.aim.body)
    impact = look_end(bot, eye, along(eye, shot, 2.0))
    near = distance(impact, body) < bot.mind.traits.tuning.corner_reach
    return near and is_safe_from(bot, impact) and sees_through(bot, impact, body)
