"""When to fire. The wish goes by the believed view, and the finger follows a reaction later."""

import math
from typing import Final

from brainworks.arena.collision.space import against_box
from brainworks.arena.collision.trace import MISS, Sweep, part_of
from brainworks.arena.kinds import GRENADE
from brainworks.bots.combat.accuracy import is_careful, useful_range
from brainworks.bots.combat.missile_shots import is_aimed_at_corner
from brainworks.bots.combat.shot_point import (
    blast_would_serve,
    is_safe_from,
    next_eye,
    shape_of_enemy,
)
from brainworks.bots.combat.weapon_choice import safe_distance
from brainworks.bots.mind import (
    ATTACKING,
    FIRING,
    OPENING,
    SHELLING,
    Bot,
    trigger_delay_ms,
    uses,
)
from brainworks.bots.trace_budget import look, look_end
from brainworks.core.angles import Angles, direction_of
from brainworks.core.clock import NEVER
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import ZERO, Vec3, add, along, distance, lerp, load, scale, sub
from brainworks.senses.percept import Enemy
from brainworks.sim.combat.weapons import WEAPONS, is_loaded
from brainworks.sim.ruleset import rules_of

CARELESS_SCALE: Final = 5.0  # of the target's width, within which a fast weapon is worth firing
RELEASE_REACTIONS: Final = 2.5  # that a fast weapon goes on firing for
RANGE_SLACK: Final = 1.05
BLAST_OVERSHOOT: Final = 256.0  # u beyond the target within which a wall may serve


@kernel
def work_trigger(bot: Bot) -> None:
    mind, trigger, now = bot.mind, bot.mind.trigger, bot.percept.time
    weapon, reaction = bot.percept.me.weapon, trigger_delay_ms(mind)
    wished, careful = wants_to_fire(bot), is_careful(rules_of(bot.percept), weapon)
    if wished and not trigger.wished:
        if now >= trigger.up_at:
            trigger.down_at = now + reaction
        trigger.up_at = NEVER
    elif trigger.wished and not wished:
        linger = int(
            1000.0 * RELEASE_REACTIONS * mind.traits.senses.reaction * mind.traits.trigger_delay
        )
        trigger.up_at = now if careful else now + linger
    trigger.wished = wished
    # A finger that is still down must not set off the next weapon, or a blast at close quarters.
    heedless = weapon == mind.weapon and safe_distance(weapon) == 0.0 and not careful
    pressed = trigger.down_at <= now < trigger.up_at and (wished or heedless)
    bot.command.fire = (
        pressed or mind.jump_plan.phase == FIRING
    ) and not bot.percept.me.must_release


@kernel
def wants_to_fire(bot: Bot) -> bool:
    mind, me = bot.mind, bot.percept.me
    if mind.aim.reason == OPENING:
        return _would_open(bot)
    if not mind.traits.firing or not uses(bot, mind.traits.shooting):
        return False
    if me.weapon != mind.weapon or not is_loaded(me, me.weapon):
        return False
    if mind.aim.reason == SHELLING:
        return is_aimed_at_corner(bot)
    return mind.aim.reason == ATTACKING and _is_on_target(bot)


@kernel
def _is_on_target(bot: Bot) -> bool:
    mind, me = bot.mind, bot.percept.me
    enemy, eye, body = bot.percept.enemies[mind.focus.target], next_eye(bot), load(mind.aim.body)
    gap = distance(eye, body)
    if bot.percept.time - enemy.sighted_at < trigger_delay_ms(mind) or mind.aim.too_early:
        return False
    if gap > RANGE_SLACK * useful_range(me.weapon):
        return False
    half = _judged_size(bot, enemy, sub(body, eye))
    ahead = direction_of(Angles(mind.aim.believed_pitch, mind.aim.believed_yaw))
    end = along(eye, ahead, gap + BLAST_OVERSHOOT)
    on_body = against_box(sub(body, half), add(body, half), Sweep(eye, end, ZERO), MISS, 0)
    fraction = 0.0 if on_body.start_solid else on_body.fraction
    if fraction < 1.0:
        contact = lerp(eye, end, fraction)
        if look(bot, eye, contact).fraction == 1.0:
            return is_safe_from(bot, contact)
    if safe_distance(me.weapon) == 0.0 or me.weapon == GRENADE:
        return False
    impact = look_end(bot, eye, end)
    return distance(impact, end) > 1.0 and blast_would_serve(
        bot, impact, sub(body, half), add(body, half)
    )


@kernel
def _would_open(bot: Bot) -> bool:
    aim, eye = bot.mind.aim, next_eye(bot)
    ahead = direction_of(Angles(aim.believed_pitch, aim.believed_yaw))
    hit = look(bot, eye, along(eye, ahead, distance(eye, load(aim.point)) + BLAST_OVERSHOOT))
    on_target = part_of(hit) == bot.nav.header.openers[bot.mind.travel.opener].button
    return on_target and is_safe_from(bot, load(aim.point))


@kernel
def _judged_size(bot: Bot, enemy: Enemy, offset: Vec3) -> Vec3:
    """Return the half size of the box that the bot counts as on target.

    It is wider than the target across the line of fire, and takes in the weapon's spread.
    """
    weapon, shape = bot.percept.me.weapon, shape_of_enemy(enemy)
    half = scale(sub(shape.high, shape.low), 0.5)
    careful = is_careful(rules_of(bot.percept), weapon)
    factor = 2.0 - bot.mind.traits.aim_accuracy if careful else CARELESS_SCALE
    if uses(bot, bot.mind.traits.tracking):
        tuning = bot.mind.traits.tuning
        factor = 1.0 * (tuning.careful_width if careful else tuning.spray_width)
    spread = WEAPONS[weapon].spread / max(WEAPONS[weapon].reach, 1.0)
    scatter = spread * math.hypot(offset.x, offset.y) - half.x
    width, height = max(half.x * factor, scatter), max(half.z, scatter)
    if abs(offset.x) > abs(offset.y):
        return Vec3(half.x, width, height)
    return Vec3(width, half.y, height)
