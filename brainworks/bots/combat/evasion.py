"""Evasion: dodging that reckons with where a missile will burst, and with momentum."""

import math
from typing import Final, NamedTuple

from brainworks.arena.collision.trace import STANDING
from brainworks.bots.combat.dodging import WAYS, closest_approach, is_tracked
from brainworks.bots.combat.weapon_choice import safe_distance
from brainworks.bots.mind import Bot, own_origin, run_speed, weapon_of
from brainworks.bots.trace_budget import look
from brainworks.core.angles import heading
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import (
    ZERO,
    Vec3,
    add,
    along,
    clamp,
    dot,
    flat,
    gap_to_box,
    length,
    load,
    scale,
    store,
    sub,
    unit,
)
from brainworks.nav.steering import clear_run
from brainworks.senses.percept import SeenMissile
from brainworks.sim.combat.weapons import WEAPONS

FORESIGHT: Final = 0.9  # s
MOMENTUM: Final = 0.1  # s for which a runner in effect keeps its old velocity
LEAST_ROOM: Final = 48.0  # u
NEGLIGIBLE: Final = 4.0  # damage


class Threat(NamedTuple):
    """A missile, as seen from the bot's origin."""

    weapon: int
    gap: Vec3
    velocity: Vec3
    bursts_in: float  # s; infinite if it meets no wall soon


NO_THREAT: Final = Threat(0, ZERO, ZERO, -1.0)


@kernel
def faces_blast(bot: Bot) -> bool:
    """Against a stream of plasma, a plain dodge that is held does better."""
    return bot.percept.missile_count > 0 and safe_distance(bot.percept.missiles[0].weapon) > 0.0


@kernel
def evade(bot: Bot) -> None:
    """Leave the chosen direction for a safer one, if the two nearest threats call for that."""
    travel = bot.mind.travel
    if not travel.plain or travel.committed or not bot.percept.me.body.on_ground:
        return
    first, second = _threats(bot)
    if first.bursts_in < 0.0:
        return
    course = unit(load(travel.direction))
    least = _damage(bot, first, second, course)
    if least < NEGLIGIBLE:
        return
    for way in range(WAYS):
        direction = heading(way * 360.0 / WAYS)
        cost = _damage(bot, first, second, direction)
        cost += 0.5 * bot.mind.traits.tuning.evasion_inertia * (1.0 - dot(direction, course))
        if cost < least and clear_run(bot.nav, travel.spot, direction, LEAST_ROOM) >= LEAST_ROOM:
            least, bot.mind.footwork.active = cost, True
            store(travel.direction, direction)


@kernel
def _threats(bot: Bot) -> tuple[Threat, Threat]:
    first = NO_THREAT
    for missile in bot.percept.missiles[: bot.percept.missile_count]:
        gap, velocity = sub(load(missile.origin), own_origin(bot.percept)), load(missile.velocity)
        reach = WEAPONS[missile.weapon].radius + run_speed(bot) * MOMENTUM
        if is_tracked(bot, missile) and closest_approach(gap, velocity, FORESIGHT) < 2.0 * reach:
            threat = Threat(missile.weapon, gap, velocity, _time_to_wall(bot, missile))
            if first.bursts_in >= 0.0:
                return first, threat
            first = threat
    return first, NO_THREAT


@kernel
def _time_to_wall(bot: Bot, missile: SeenMissile) -> float:
    origin, velocity = load(missile.origin), load(missile.velocity)
    if length(velocity) == 0.0:  # a grenade at rest may go off at any moment
        return 0.5 * FORESIGHT
    fraction = look(bot, origin, along(origin, velocity, FORESIGHT)).fraction
    return FORESIGHT * fraction if fraction < 1.0 else math.inf


@kernel
def _damage(bot: Bot, first: Threat, second: Threat, direction: Vec3) -> float:
    room = (
        clear_run(bot.nav, bot.mind.travel.spot, direction, 0.5 * FORESIGHT * run_speed(bot))
        if length(direction) > 0.0
        else 0.0
    )
    total = _damage_of(bot, first, direction, room)
    return total + _damage_of(bot, second, direction, room) if second.bursts_in >= 0.0 else total


@kernel
def _damage_of(bot: Bot, threat: Threat, direction: Vec3, room: float) -> float:
    weapon, flight = weapon_of(bot, threat.weapon), min(threat.bursts_in, FORESIGHT)
    passing = -dot(threat.gap, threat.velocity) / max(dot(threat.velocity, threat.velocity), 1.0)
    passing = clamp(passing, 0.0, flight)
    gap = sub(threat.gap, _run(bot, direction, room, passing))
    miss = closest_approach(gap, threat.velocity, flight) / bot.mind.traits.tuning.evasion_radius
    direct = weapon.damage * clamp(2.0 * (1.25 - miss), 0.0, 1.0)
    if threat.bursts_in > FORESIGHT:
        return direct
    place = _run(bot, direction, room, flight)
    burst = gap_to_box(
        along(threat.gap, threat.velocity, flight),
        add(place, STANDING.low),
        add(place, STANDING.high),
    )
    return max(direct, weapon.splash * (1.0 - burst / weapon.radius))


@kernel
def _run(bot: Bot, direction: Vec3, room: float, seconds: float) -> Vec3:
    """Return how far the bot gets in a time."""
    coasting = MOMENTUM * seconds / (seconds + MOMENTUM)
    carried = scale(flat(load(bot.percept.me.body.velocity)), coasting)
    return along(carried, direction, min(run_speed(bot) * (seconds - coasting), room))
