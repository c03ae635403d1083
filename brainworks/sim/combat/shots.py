"""Firing a weapon: the gauntlet's strike, instant hits, and launching missiles."""

import math
from typing import Final, NamedTuple

from brainworks.arena.collision.solids import BODY, CORPSE, SOLID
from brainworks.arena.collision.space import trace_space
from brainworks.arena.collision.trace import FIRST_PART, NO_BOX, POINT, Hit
from brainworks.arena.kinds import GAUNTLET, GRENADE, MACHINEGUN, QUAD, RAILGUN
from brainworks.core import rng
from brainworks.core.angles import direction_of, heading, right_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import (
    ZERO,
    Vec3,
    along,
    cross,
    load,
    raised,
    scale,
    store,
    truncated,
    unit,
)
from brainworks.sim import events
from brainworks.sim.combat.damage import Damage, apply_damage
from brainworks.sim.combat.weapons import GRENADE_LOFT, MUZZLE_REACH, WEAPONS
from brainworks.sim.entities.motion import is_shootable
from brainworks.sim.physics.body import eye_height, view_of
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import QUAD_FACTOR, Status, has
from brainworks.sim.world import MAX_MISSILES, Game, emit_by, rng_key, shooting_space

RAIL_BODIES: Final = 4


class Shot(NamedTuple):
    seat: int
    weapon: int
    power: int  # damage factor
    muzzle: Vec3
    ahead: Vec3
    right: Vec3


@kernel
def trace_shot(game: Game, ignored: int, start: Vec3, end: Vec3) -> Hit:
    return trace_space(shooting_space(game, ignored), POINT, start, end, SOLID | BODY | CORPSE)


@kernel
def swing_gauntlet(game: Game, seat: int) -> bool:
    """Strike whoever is in reach, and tell whether anyone was."""
    shot = _aim(game.players[seat].status, seat)
    end = along(shot.muzzle, shot.ahead, WEAPONS[GAUNTLET].reach)
    box = trace_shot(game, 1 << seat, shot.muzzle, end).box
    if can_be_hurt(game, box):
        emit_by(game, events.FIRE, seat, GAUNTLET)
        apply_damage(game, box, _damage_of(game, shot))
    return can_be_hurt(game, box)


@kernel
def can_be_hurt(game: Game, box: int) -> bool:
    return box > NO_BOX or is_shootable(game, FIRST_PART - box)


@kernel
def fire(game: Game, seat: int) -> None:
    """Fire the weapon in hand, which is not the gauntlet."""
    shot = _aim(game.players[seat].status, seat)
    emit_by(game, events.FIRE, seat, shot.weapon)
    if WEAPONS[shot.weapon].speed > 0.0:
        ahead = unit(raised(shot.ahead, GRENADE_LOFT)) if shot.weapon == GRENADE else shot.ahead
        _launch(game, Shot(seat, shot.weapon, shot.power, shot.muzzle, ahead, shot.right), False)
        return
    key = rng_key(game.world, seat, rng.SPREAD)
    for pellet in range(WEAPONS[shot.weapon].pellets):
        end, ignored = _pellet_end(shot, rng.mix(key, pellet)), 1 << seat
        for _ in range(RAIL_BODIES if shot.weapon == RAILGUN else 1):
            box = trace_shot(game, ignored, shot.muzzle, end).box
            if box != NO_BOX:
                apply_damage(game, box, _damage_of(game, shot))
            if box < 0:
                break
            ignored |= 1 << box


@kernel
def _aim(status: Status, seat: int) -> Shot:
    view = view_of(status.body)
    ahead = direction_of(view)
    eye = raised(truncated(load(status.body.origin)), eye_height(status.body))
    muzzle = truncated(along(eye, ahead, MUZZLE_REACH))
    power = QUAD_FACTOR if has(status, QUAD) else 1
    return Shot(seat, status.weapon, power, muzzle, ahead, right_of(heading(view.yaw)))


@kernel
def _damage_of(game: Game, shot: Shot) -> Damage:
    amount = rules_of(game.world).weapons[shot.weapon].damage * shot.power
    return Damage(shot.seat, shot.weapon, amount, shot.ahead, shot.muzzle, False)


@kernel
def _pellet_end(shot: Shot, key: int) -> Vec3:
    weapon = WEAPONS[shot.weapon]
    sideways = rng.between(key, 0, -weapon.spread, weapon.spread)
    upwards = rng.between(key, 1, -weapon.spread, weapon.spread)
    if shot.weapon == MACHINEGUN:
        angle = rng.between(key, 2, 0.0, 2.0 * math.pi)
        sideways *= math.cos(angle)
        upwards *= math.sin(angle)
    centre = along(shot.muzzle, shot.ahead, weapon.reach)
    return along(along(centre, shot.right, sideways), cross(shot.right, shot.ahead), upwards)


@kernel
def launch_for_map(game: Game, seat: int, weapon: int, start: Vec3, ahead: Vec3) -> None:
    _launch(game, Shot(seat, weapon, 1, start, ahead, ZERO), True)


@kernel
def _launch(game: Game, shot: Shot, from_map: bool) -> None:
    player = game.players[shot.seat]
    if player.missile_count == MAX_MISSILES:
        game.world.lost += 1
        return
    missile = player.missiles[player.missile_count]
    player.missile_count += 1
    store(missile.origin, shot.muzzle)
    store(missile.source, shot.muzzle)
    speed = rules_of(game.world).weapons[shot.weapon].speed
    store(missile.velocity, truncated(scale(shot.ahead, speed)))
    missile.weapon, missile.power = shot.weapon, shot.power
    missile.fired_at, missile.resting, missile.from_map = game.world.time, False, from_map
