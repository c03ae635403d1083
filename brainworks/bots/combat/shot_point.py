"""Where to shoot: ahead of a moving target, or at the floor under it."""

import math
from typing import Final

from brainworks.arena.collision.trace import CROUCHED, STANDING, Shape
from brainworks.arena.kinds import BFG, GRENADE, ROCKET
from brainworks.bots.combat.tracking import missile_step, shot_step
from brainworks.bots.combat.weapon_choice import safe_distance
from brainworks.bots.mind import Bot, match_gravity, run_speed, uses, weapon_of
from brainworks.bots.trace_budget import feel, look, look_end, sees_through
from brainworks.core.clock import DT, TICK_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import (
    Vec3,
    add,
    along,
    clamp,
    distance,
    dot,
    flat,
    gap_to_box,
    length,
    lerp,
    load,
    raised,
    scale,
    store,
    sub,
)
from brainworks.senses.percept import Enemy
from brainworks.sim.combat.weapons import GRENADE_GRAVITY, GRENADE_LOFT, WEAPONS
from brainworks.sim.physics.body import CROUCHED_EYE, STANDING_EYE, eye_of
from brainworks.sim.physics.movement import velocity_with_grip
from brainworks.sim.physics.slide import MIN_FLOOR_NORMAL, STEP_HEIGHT, clip
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import top_speed

STEADY_TIME: Final = 0.5  # s for which a runner is trusted to hold its course
UNSTEADY_SHARE: Final = 0.2  # of the time beyond that which is still led
HALF_TICK: Final = 0.5 * DT
HEAD_RANGE: Final = (256.0, 512.0)  # u; the aim sinks from the eyes to the middle over this
USEFUL_BLAST_SHARE: Final = 0.8  # of a blast's radius: how near to the target it must go off


@kernel
def foresee_eye(bot: Bot) -> None:
    """Work out where this tick's keys will take the bot, walls aside."""
    me, wish = bot.percept.me, load(bot.mind.travel.direction)
    skids = me.body.knocked_back
    if uses(bot, bot.mind.traits.tracking):  # the skid from a light hit is over by the next move
        skids = skids and me.body.timer > TICK_MS
    push, air_control = (
        scale(wish, top_speed(me, run_speed(bot))),
        rules_of(bot.percept).air_control,
    )
    velocity = velocity_with_grip(me.body, push, me.body.on_ground and not skids, air_control)
    store(bot.mind.aim.eye, along(eye_of(me.body), velocity, DT))


@kernel
def next_eye(bot: Bot) -> Vec3:
    """Return where the bot's eye will be when its shot is fired, which is after it has moved."""
    return load(bot.mind.aim.eye)


@kernel
def shape_of_enemy(enemy: Enemy) -> Shape:
    return CROUCHED if enemy.crouched else STANDING


@kernel
def lead_time(speed: float, gap: float, steers: bool) -> float:
    seconds = max(DT, gap / speed)
    if steers and seconds > STEADY_TIME:
        return STEADY_TIME + UNSTEADY_SHARE * (seconds - STEADY_TIME)
    return seconds


@kernel
def _lead(bot: Bot, enemy: Enemy, eye: Vec3) -> float:
    origin, weapon, leading = (
        load(enemy.origin),
        bot.mind.weapon,
        uses(bot, bot.mind.traits.leading),
    )
    speed = weapon_of(bot, weapon).speed
    if speed == 0.0 or not leading:
        return HALF_TICK  # the target is as likely to move before the shot as after it
    if _follows_course(bot, enemy):
        return distance(eye, origin) / speed
    first = lead_time(speed, distance(eye, origin), enemy.on_ground)
    meeting = along(origin, load(enemy.velocity), first)
    # Missiles fly after everyone has moved, so on average they arrive half a tick late.
    return lead_time(speed, distance(eye, meeting), enemy.on_ground) + HALF_TICK


@kernel
def _follows_course(bot: Bot, enemy: Enemy) -> bool:
    """Tell whether the lead comes from the fitted course, and not from the velocity alone."""
    traits, instant = bot.mind.traits, WEAPONS[bot.mind.weapon].speed == 0.0
    return enemy.on_ground and uses(bot, traits.tracking if instant else traits.missile_shots)


@kernel
def _travel(bot: Bot, enemy: Enemy, seconds: float) -> Vec3:
    velocity, traits = load(enemy.velocity), bot.mind.traits
    if not _follows_course(bot, enemy):
        fall = 0.0 if enemy.on_ground else 0.5 * match_gravity(bot) * seconds**2
        return raised(scale(velocity, seconds), -fall)
    lag = traits.senses.course_lag
    if WEAPONS[bot.mind.weapon].speed == 0.0:
        step = scale(shot_step(bot.mind.course), 1.0 * traits.tuning.lead_gain)
    else:
        step = scale(
            missile_step(bot.mind.course, lag + seconds), 1.0 * traits.tuning.missile_lead_gain
        )
    return along(step, flat(velocity), -lag)


@kernel
def choose_shot_point(bot: Bot, enemy: Enemy) -> None:
    aim, weapon, eye = bot.mind.aim, bot.mind.weapon, next_eye(bot)
    origin, shape = load(enemy.origin), shape_of_enemy(enemy)
    gap = distance(eye, origin)
    seconds = _lead(bot, enemy, eye)
    future = _predict(bot, enemy, seconds)
    offset = _reference_offset(enemy, gap)
    point, reference = add(future, offset), add(origin, offset)
    velocity = load(enemy.velocity)
    if uses(bot, bot.mind.traits.blast_shots) and (weapon == ROCKET or weapon == BFG):
        floor, worthwhile = _floor_shot(bot, eye, future, shape)
        if worthwhile:
            point, reference, velocity = floor, floor, flat(velocity)
    if seconds > DT and point.z == future.z + offset.z and not sees_through(bot, eye, point):
        future, point = origin, reference  # it is running behind cover: shoot while there is a line
    if _follows_course(bot, enemy):  # a fitted lead is not misjudged as a guessed one is
        reference, velocity = point, scale(velocity, 1.0 * bot.mind.traits.tuning.speed_gain)
    store(aim.point, point)
    store(aim.reference, reference)
    store(aim.velocity, velocity)
    store(aim.body, add(future, lerp(shape.low, shape.high, 0.5)))
    aim.loft = _grenade_loft(bot, sub(point, eye)) if weapon == GRENADE else 0.0


@kernel
def _reference_offset(enemy: Enemy, gap: float) -> Vec3:
    exposed = load(enemy.exposed)
    if not enemy.whole:
        return exposed
    # A little under the eyes, which are too near the top of the box to leave any margin.
    head = Vec3(0.0, 0.0, 0.5 * (CROUCHED_EYE if enemy.crouched else STANDING_EYE))
    far = clamp((gap - HEAD_RANGE[0]) / (HEAD_RANGE[1] - HEAD_RANGE[0]), 0.0, 1.0)
    return lerp(head, exposed, far)


@kernel
def _predict(bot: Bot, enemy: Enemy, seconds: float) -> Vec3:
    """Carry the enemy on along its course, sliding along the first thing that it meets."""
    origin, travel = load(enemy.origin), _travel(bot, enemy, seconds)
    if seconds < DT or dot(travel, travel) < 1.0:
        return add(origin, travel)
    lift = STEP_HEIGHT if enemy.on_ground else 1.0
    start, shape = raised(origin, lift), shape_of_enemy(enemy)
    hit = feel(bot, shape, start, add(start, travel))
    reached = along(start, travel, hit.fraction)
    if hit.fraction < 1.0:
        rest = clip(scale(travel, 1.0 - hit.fraction), hit.normal)
        reached = along(reached, rest, feel(bot, shape, reached, add(reached, rest)).fraction)
    return raised(reached, -lift)


@kernel
def _floor_shot(bot: Bot, eye: Vec3, target: Vec3, shape: Shape) -> tuple[Vec3, bool]:
    """Return the floor under a target, and whether a shot at it would do the job."""
    radius = WEAPONS[bot.mind.weapon].radius
    depth = radius - shape.low.z
    below = look(bot, target, raised(target, -depth))
    floor = raised(target, -depth * below.fraction)
    if below.normal.z < MIN_FLOOR_NORMAL or eye.z < target.z + shape.low.z - radius:
        return floor, False
    impact = look_end(bot, eye, along(floor, sub(floor, eye), 1.0))
    return floor, blast_would_serve(bot, impact, add(target, shape.low), add(target, shape.high))


@kernel
def is_safe_from(bot: Bot, impact: Vec3) -> bool:
    body = bot.percept.me.body
    origin = along(load(body.origin), load(body.velocity), 2.0 * DT)
    gap = gap_to_box(impact, add(origin, STANDING.low), add(origin, STANDING.high))
    return gap >= safe_distance(bot.mind.weapon) or rules_of(bot.percept).self_damage == 0.0


@kernel
def blast_would_serve(bot: Bot, impact: Vec3, low: Vec3, high: Vec3) -> bool:
    """Tell whether a blast would hurt a target's box and spare the bot."""
    reach, traits = USEFUL_BLAST_SHARE * WEAPONS[bot.mind.weapon].radius, bot.mind.traits
    if uses(bot, traits.missile_shots):
        reach = min(reach, 1.0 * traits.tuning.blast_tolerance)
    near = gap_to_box(impact, low, high) <= reach
    return near and is_safe_from(bot, impact) and sees_through(bot, impact, lerp(low, high, 0.5))


@kernel
def _grenade_loft(bot: Bot, offset: Vec3) -> float:
    """Return the pitch that makes up for a grenade's drop, less the launcher's own loft."""
    drop = 0.5 * GRENADE_GRAVITY * length(flat(offset)) / weapon_of(bot, GRENADE).speed ** 2
    return math.degrees(math.atan(GRENADE_LOFT) - math.atan(drop))
