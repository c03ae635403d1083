"""Rockets, grenades, plasma and BFG shots: their flight, and their direct and splash damage."""

from typing import Final

import numpy as np

from brainworks.arena.collision.solids import SKY, Solids
from brainworks.arena.collision.trace import NO_BOX, line_is_clear, part_of, ray
from brainworks.arena.kinds import GRENADE
from brainworks.arena.level import mover_bounds, offset_of
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import copy_record, widen
from brainworks.core.vec import (
    ZERO,
    Vec3,
    add,
    along,
    dot,
    gap_to_box,
    length,
    lerp,
    load,
    raised,
    rounded,
    scale,
    store,
    sub,
    truncated,
)
from brainworks.sim import events
from brainworks.sim.combat.blasts import SPLASH_GROWTH, splash_push, splash_share
from brainworks.sim.combat.damage import Damage, apply_damage
from brainworks.sim.combat.shots import can_be_hurt, trace_shot
from brainworks.sim.combat.weapons import GRENADE_GRAVITY
from brainworks.sim.entities.motion import is_shootable, shoot_mover
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import NOBODY
from brainworks.sim.world import Game, Missile, emit

BOUNCE: Final = 0.65  # of a grenade's speed
REST_SPEED: Final = 40.0  # u/s
REST_NORMAL: Final = 0.2
SPLASH_PROBE: Final = 15.0  # u from the centre of a target, on each axis


@kernel
def fly_missiles(game: Game, seat: int) -> None:
    """Advance a player's missiles, closing the gaps that spent ones leave."""
    player = game.players[seat]
    kept = 0
    for index in range(player.missile_count):
        if _fly(game, seat, player.missiles[index]):
            copy_record(player.missiles[kept], player.missiles[index])
            kept += 1
    player.missile_count = kept


@kernel
def _fly(game: Game, seat: int, missile: Missile) -> bool:
    """Advance one tick, and tell whether the missile still exists."""
    owner, ignored = (NOBODY, 0) if missile.from_map else (seat, 1 << seat)
    origin, velocity = load(missile.origin), load(missile.velocity)
    falls = missile.weapon == GRENADE and not missile.resting
    final = raised(velocity, -GRENADE_GRAVITY * DT * falls)
    end = along(origin, lerp(velocity, final, 0.5), DT)
    hit = trace_shot(game, ignored, origin, end)
    if hit.start_solid:  # a trace that leaves a box does not name it, so ask what is right here
        hit = trace_shot(game, ignored, origin, origin)
    fraction = hit.fraction
    store(missile.origin, lerp(origin, end, fraction))
    store(missile.velocity, final)
    if fraction < 1.0:
        if hit.surface & SKY:
            return False
        if missile.weapon != GRENADE or can_be_hurt(game, hit.box):
            _explode(game, owner, missile, hit.box)
            return False
        _bounce(missile, lerp(velocity, final, fraction), hit.normal)
    if game.world.time >= missile.fired_at + rules_of(game.world).weapons[missile.weapon].fuse:
        _explode(game, owner, missile, NO_BOX)
        return False
    return True


@kernel
def _bounce(missile: Missile, velocity: Vec3, normal: Vec3) -> None:
    velocity = scale(along(velocity, normal, -2.0 * dot(velocity, normal)), BOUNCE)
    if normal.z > REST_NORMAL and length(velocity) < REST_SPEED:
        missile.resting = True
        store(missile.velocity, ZERO)
    else:
        store(missile.velocity, velocity)
        store(missile.origin, add(load(missile.origin), normal))


@kernel
def _round_towards(value: float, towards: float) -> float:
    return float(np.floor(value) if towards <= value else np.ceil(value))


@kernel
def _explode(game: Game, owner: int, missile: Missile, struck: int) -> None:
    """What it struck takes the weapon's full damage. Splash falls to zero at the blast's radius."""
    kind, power = widen(missile.weapon), widen(missile.power)
    weapon, at, source = (
        rules_of(game.world).weapons[kind],
        load(missile.origin),
        load(missile.source),
    )
    # Back along the flight, so that the blast stays out of the wall. A grenade's path is bent.
    arrival = Vec3(0.0, 0.0, -1.0) if missile.resting else load(missile.velocity)
    back = sub(at, arrival) if kind == GRENADE else source
    blast = Vec3(
        _round_towards(at.x, back.x), _round_towards(at.y, back.y), _round_towards(at.z, back.z)
    )
    emit(game.world, events.EXPLOSION, owner, blast, kind)
    if struck != NO_BOX:
        push = load(missile.velocity) if not missile.resting else Vec3(0.0, 0.0, 1.0)
        apply_damage(game, struck, Damage(owner, kind, weapon.damage * power, push, source, False))
    for index in range(len(game.world.boxes)):
        if index == struck or game.world.boxes[index].contents == 0:
            continue
        origin, low, high = _splash_box(game, index)
        share = splash_share(blast, low, high, weapon.radius)
        if share > 0.0 and _is_exposed(game.level.solids, blast, lerp(low, high, 0.5)):
            push = splash_push(blast, origin)
            amount = int(weapon.splash * power * share)
            apply_damage(game, index, Damage(owner, kind, amount, push, source, True))
    if owner != NOBODY:
        _shake_movers(game, owner, blast, weapon.radius)


@kernel
def _shake_movers(game: Game, owner: int, blast: Vec3, radius: float) -> None:
    solids = game.level.solids
    for index in range(game.level.entities.mover_count):
        low, high = mover_bounds(solids, index, offset_of(solids, index))
        near = is_shootable(game, index) and gap_to_box(blast, low, high) < radius
        if near and part_of(ray(solids, blast, lerp(low, high, 0.5))) == index:
            shoot_mover(game, index, owner)


@kernel
def _splash_box(game: Game, index: int) -> tuple[Vec3, Vec3, Vec3]:
    """Return a target's origin, and its box as splash sees it: on whole units, and grown."""
    box = game.world.boxes[index]
    origin = load(box.origin)
    snapped = truncated(origin)
    low = add(snapped, rounded(sub(load(box.low), origin)))
    high = add(snapped, rounded(sub(load(box.high), origin)))
    return origin, sub(low, SPLASH_GROWTH), add(high, SPLASH_GROWTH)


@kernel
def _is_exposed(solids: Solids, blast: Vec3, centre: Vec3) -> bool:
    if line_is_clear(solids, blast, centre):
        return True
    for corner in range(8):
        signs = Vec3((corner & 1) * 2.0 - 1.0, (corner & 2) - 1.0, (corner & 4) * 0.5 - 1.0)
        if line_is_clear(solids, blast, along(centre, signs, SPLASH_PROBE)):
            return True
    return False
