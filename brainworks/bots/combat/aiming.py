"""Where to look, and how the bot's judgement of that reaches its wrist."""

from typing import Final

from brainworks.bots.combat.enemy_choice import expects_quarry
from brainworks.bots.combat.missile_shots import aim_at_landing, corner_point, corner_to_shell
from brainworks.bots.combat.shot_point import choose_shot_point, next_eye
from brainworks.bots.mind import (
    ATTACKING,
    AWAITING,
    CLIMBING_OUT,
    HOLDING,
    HOPPING,
    NO_ENEMY,
    OPENING,
    PRE_AIMING,
    ROCKET_JUMPING,
    SCOUTING,
    SETTLING,
    SHELLING,
    SUSPECTING,
    SWEEPING,
    TRAVELLING,
    Bot,
    Mind,
    reaction_ms,
    rng_key,
    trigger_delay_ms,
    uses,
)
from brainworks.bots.movement.movers import awaited_point, shoots_opener
from brainworks.bots.movement.navigation import walk_ahead
from brainworks.bots.movement.rocket_jumping import jump_view
from brainworks.bots.movement.take_off import NOT_LEAPING
from brainworks.bots.tactics.scouting import scouting_point
from brainworks.bots.tactics.sweeping import swept_point
from brainworks.bots.wrist import Grip, believed_view, turn_that_tracks, turn_view
from brainworks.core import rng
from brainworks.core.angles import Angles, angles_between, angles_of
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import ZERO, Vec3, along, clamp, flat, length, load, raised, store, sub
from brainworks.nav.graph import NOWHERE
from brainworks.sim.physics.body import STANDING_EYE, eye_of
from brainworks.sim.physics.water import SWIMMING

FAR_GOAL: Final = 1.2  # s; on a longer way, watching the route finds more than scouting
BANK_LOOK: Final = 256.0  # u
FAR_LOOK: Final = 8192.0  # u; a point so far off keeps its direction as the bot moves
GLANCE_HOPS: Final = 3
REJUDGE_REACTIONS: Final = 3
STEEPEST: Final = 85.0  # degrees of pitch
MAX_TRACKING_SPEED: Final = 360.0  # °/s; a point that passes close by would ask for any speed
NEAR_POINT: Final = 24.0  # u; the direction to anything nearer means little


@kernel
def choose_aim(bot: Bot) -> None:
    mind, percept = bot.mind, bot.percept
    dazed = percept.time - percept.teleported_at < trigger_delay_ms(mind)
    mind.aim.too_early = False
    if percept.time < mind.travel.haul_until:  # only a player who faces the bank can climb it
        _look_at(bot, CLIMBING_OUT, along(next_eye(bot), load(mind.travel.bearing), BANK_LOOK))
    elif mind.jump_plan.phase >= SETTLING:
        _look_at(bot, ROCKET_JUMPING, along(next_eye(bot), jump_view(bot), FAR_LOOK))
    elif mind.focus.target != NO_ENEMY and not dazed:
        mind.aim.reason = ATTACKING
        choose_shot_point(bot, percept.enemies[mind.focus.target])
        aim_at_landing(bot, percept.enemies[mind.focus.target])
    elif shoots_opener(bot):
        _look_at(bot, OPENING, load(bot.nav.header.openers[mind.travel.opener].point))
    elif _needs_steady_view(bot):
        mind.aim.reason = HOLDING
    else:
        _look_for_enemies(bot)


@kernel
def _needs_steady_view(bot: Bot) -> bool:
    """Keys go by the view, so a wrist that errs must not swing beside a deadly fall."""
    mind, travel = bot.mind, bot.mind.travel
    risky = travel.leap_phase != NOT_LEAPING or bot.nav.spots[travel.spot].brink
    unhurried = mind.focus.quarry == NO_ENEMY and not travel.waiting
    return mind.traits.agent_wrist and risky and unhurried and bot.percept.me.body.on_ground


@kernel
def _look_for_enemies(bot: Bot) -> None:
    mind, percept = bot.mind, bot.percept
    if corner_to_shell(bot):
        _look_at(bot, SHELLING, corner_point(bot))
    elif mind.scout.expects and not (mind.travel.waiting or mind.sweep.active):
        _look_at(bot, PRE_AIMING, load(mind.scout.expected))
    elif expects_quarry(bot):
        _look_at(bot, SUSPECTING, raised(load(percept.enemies[mind.focus.quarry].origin), 12.0))
    else:
        _look_along_way(bot)


@kernel
def _look_along_way(bot: Bot) -> None:
    mind, percept = bot.mind, bot.percept
    if mind.travel.waiting and not mind.travel.riding:
        _look_at(bot, AWAITING, awaited_point(bot))
    elif mind.sweep.active and mind.sweep.watched != NOWHERE and not mind.hop.active:
        _look_at(bot, SWEEPING, swept_point(bot))
    elif mind.hop.wanted:
        _look_at(bot, HOPPING, raised(load(mind.hop.towards), STANDING_EYE))
    elif uses(bot, mind.traits.scouting) and mind.travel.time_left <= FAR_GOAL:
        _look_at(bot, SCOUTING, scouting_point(bot))
    elif mind.travel.plain:
        _look_at(bot, TRAVELLING, raised(walk_ahead(bot, GLANCE_HOPS), STANDING_EYE))
    elif percept.me.body.water_level >= SWIMMING:
        _look_at(
            bot, TRAVELLING, along(next_eye(bot), flat(load(mind.travel.direction)), BANK_LOOK)
        )
    else:
        mind.aim.reason = HOLDING


@kernel
def _look_at(bot: Bot, reason: int, point: Vec3) -> None:
    aim = bot.mind.aim
    aim.reason, aim.loft = reason, 0.0
    store(aim.point, point)
    store(aim.reference, point)
    store(aim.velocity, ZERO)


@kernel
def turn_to_aim(bot: Bot) -> None:
    mind, aim, body = bot.mind, bot.mind.aim, bot.percept.me.body
    believed, offset = believed_view(mind.wrist, body), sub(load(aim.point), next_eye(bot))
    gap = speed = bias = Angles(0.0, 0.0)
    turning = aim.reason != HOLDING and length(offset) > NEAR_POINT
    grip = _grip(mind, turning and aim.reason == ATTACKING)
    if turning:
        ideal = angles_of(offset)
        now = angles_of(sub(along(load(aim.point), load(aim.velocity), -DT), eye_of(body)))
        error = 0.0
        if aim.reason == ATTACKING:
            error = _misjudgement(bot)
            direct = sub(load(aim.reference), next_eye(bot))
            lead = angles_between(ideal if direct == offset else angles_of(direct), ideal)
            bias = Angles(error * lead.pitch + aim.loft, error * lead.yaw)
        selected = Angles(clamp(now.pitch + bias.pitch, -STEEPEST, STEEPEST), now.yaw + bias.yaw)
        gap, speed = angles_between(believed, selected), _speed(angles_between(now, ideal), error)
    aim.pitch.gap, aim.pitch.speed = gap.pitch, speed.pitch
    aim.yaw.gap, aim.yaw.speed = gap.yaw, speed.yaw
    if mind.traits.agent_wrist:
        haste = mind.traits.tuning.haste * (
            aim.reason == ATTACKING and uses(bot, mind.traits.tracking)
        )
        gap, speed = turn_that_tracks(grip, gap, speed, 1.0 * haste), Angles(0.0, 0.0)
        aim.pitch.named, aim.yaw.named = gap.pitch, gap.yaw
    moved = turn_view(mind.wrist, grip, gap, speed, rng_key(bot.percept, rng.WRIST), bot.command)
    aim.facing = believed.yaw + moved.yaw
    aim.believed_pitch = believed.pitch + moved.pitch - bias.pitch
    aim.believed_yaw = believed.yaw + moved.yaw - bias.yaw


@kernel
def _grip(mind: Mind, fighting: bool) -> Grip:
    """Up to an agent's skill, errors show only in a fight: anyone can look around."""
    traits = mind.traits
    if fighting or traits.agent_wrist:
        return Grip(traits.aim_speed, traits.aim_accuracy, traits.senses.reaction)
    return Grip(1.0, 1.0, traits.senses.reaction)


@kernel
def _speed(turn: Angles, error: float) -> Angles:
    limit, rate = MAX_TRACKING_SPEED, (1.0 + error) / DT
    return Angles(clamp(turn.pitch * rate, -limit, limit), clamp(turn.yaw * rate, -limit, limit))


@kernel
def _misjudgement(bot: Bot) -> float:
    """Return the share by which the bot misjudges leads and speeds, drawn anew now and then."""
    mind, aim, now = bot.mind, bot.mind.aim, bot.percept.time
    if now >= aim.rejudge_at or aim.judged_tag != mind.focus.target_tag:
        worst = 0.5 * (1.0 - mind.traits.aim_accuracy)
        aim.misjudgement = rng.between(rng_key(bot.percept, rng.JUDGEMENT), 0, -worst, worst)
        aim.rejudge_at = now + REJUDGE_REACTIONS * reaction_ms(mind)
        aim.judged_tag = mind.focus.target_tag
    return aim.misjudgement
