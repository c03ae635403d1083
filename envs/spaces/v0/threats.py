"""The parts of an observation that describe enemies and their missiles."""

import math
from typing import Final

from brainworks.arena.kinds import QUAD
from brainworks.core.angles import angles_between, angles_of, heading
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, add, along, clamp, dot, flat, length, load, sub, unit
from brainworks.envs.spaces.v0.frame import (
    DISTANCE,
    DURATION,
    FINE_ANGLE,
    SPEED,
    TURN_SPEED,
    Frame,
    put_route,
    put_vector,
    squash,
)
from brainworks.envs.spaces.v0.layout import (
    ENEMY_SLOTS,
    MISSILE_SLOTS,
    EnemySlot,
    MissileSlot,
    Observation,
)
from brainworks.envs.spaces.v0.player import MOST_HEALTH
from brainworks.nav.graph import Nav, region_at
from brainworks.senses.percept import UNKNOWN, Enemy, Percept, SeenMissile
from brainworks.sim.combat.weapons import WEAPONS

ECHO_MS: Final = 250  # for which a sound counts as present, and not as a memory
TARGET_HALF_WIDTH, TARGET_HALF_HEIGHT = 18.0, 28.0  # u
MISSILE_SPEED: Final = 900.0  # u/s
LARGEST_BLAST: Final = 150.0  # u
NEAR_MISS: Final = 100.0  # u


@kernel
def put_enemies(out: Observation, frame: Frame, percept: Percept, nav: Nav) -> None:
    used = 0
    for enemy in percept.enemies[: percept.enemy_count]:
        if used < ENEMY_SLOTS and is_shown(enemy, frame, percept):
            put_enemy(out.enemies[used], frame, enemy, percept, nav)
            used += 1


@kernel
def is_shown(enemy: Enemy, frame: Frame, percept: Percept) -> bool:
    echoes = enemy.heard and percept.time - enemy.noticed_at <= ECHO_MS
    return enemy.in_sight or echoes or frame.memory


@kernel
def put_enemy(slot: EnemySlot, frame: Frame, enemy: Enemy, percept: Percept, nav: Nav) -> None:
    slot.known, slot.seen, slot.heard = 1.0, enemy.in_sight, enemy.heard
    slot.age = squash((percept.time - enemy.noticed_at) / 1000.0, DURATION)
    _put_aim(slot, frame, enemy, load(percept.me.body.velocity))
    if enemy.in_sight or frame.memory:
        _put_looks(slot, frame, enemy)
    if frame.routes:
        origin = load(enemy.origin)
        put_route(slot.route, frame, nav, region_at(nav, origin), origin)


@kernel
def _put_aim(slot: EnemySlot, frame: Frame, enemy: Enemy, own_velocity: Vec3) -> None:
    offset = sub(add(load(enemy.origin), load(enemy.exposed)), frame.eye)
    gap, bearing = length(offset), angles_of(offset)
    put_vector(slot.offset, frame, offset, DISTANCE)
    slot.distance = squash(gap, 2.0 * DISTANCE)
    error = angles_between(frame.aim, bearing)
    slot.yaw_error, slot.pitch_error = error.yaw / 180.0, clamp(error.pitch / 90.0, -1.0, 1.0)
    slot.yaw_error_fine = squash(error.yaw, FINE_ANGLE)
    slot.pitch_error_fine = squash(error.pitch, FINE_ANGLE)
    if enemy.in_sight:
        across = math.radians(error.yaw) * gap / TARGET_HALF_WIDTH
        down = math.radians(error.pitch) * gap / TARGET_HALF_HEIGHT
        slot.on_target = 1.0 / (1.0 + across**2 + down**2)
        later = along(offset, sub(load(enemy.velocity), own_velocity), DT)
        drift = angles_between(bearing, angles_of(later))
        slot.yaw_speed = squash(drift.yaw / DT, TURN_SPEED)
        slot.pitch_speed = squash(drift.pitch / DT, TURN_SPEED)


@kernel
def _put_looks(slot: EnemySlot, frame: Frame, enemy: Enemy) -> None:
    put_vector(slot.velocity, frame, load(enemy.velocity), SPEED)
    if enemy.in_sight:
        slot.facing = dot(heading(enemy.yaw), unit(flat(sub(frame.origin, load(enemy.origin)))))
        slot.firing = enemy.firing
    if frame.memory:
        slot.health = min(enemy.health / MOST_HEALTH, 1.0)
    slot.quad = enemy.powerups & (1 << QUAD) != 0
    slot.other_powerup = enemy.powerups & ~(1 << QUAD) != 0
    if enemy.weapon != UNKNOWN:
        slot.weapon[enemy.weapon] = 1.0


@kernel
def put_missiles(out: Observation, frame: Frame, percept: Percept) -> None:
    for index in range(min(percept.missile_count, MISSILE_SLOTS)):
        put_missile(out.missiles[index], frame, percept.missiles[index])


@kernel
def put_missile(slot: MissileSlot, frame: Frame, missile: SeenMissile) -> None:
    offset, velocity = sub(load(missile.origin), frame.origin), load(missile.velocity)
    slot.seen = 1.0
    put_vector(slot.offset, frame, offset, DISTANCE)
    put_vector(slot.velocity, frame, velocity, MISSILE_SPEED)
    slot.blast = WEAPONS[missile.weapon].radius / LARGEST_BLAST
    course = unit(velocity)
    closest = along(offset, course, max(0.0, -dot(offset, course)))
    slot.threat = 1.0 - squash(length(closest), NEAR_MISS)
