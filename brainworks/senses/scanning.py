"""Sight: enemies and missiles that are in the view cone, in range, and behind no wall."""

import math
from typing import Final

from brainworks.arena.collision.solids import Solids
from brainworks.arena.kinds import INVISIBILITY
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import clear_record, copy_record
from brainworks.core.vec import (
    ZERO,
    Vec3,
    add,
    along,
    distance,
    lerp,
    load,
    raised,
    scale,
    store,
    sub,
)
from brainworks.senses.awareness import (
    GLIMPSES,
    NO_TRACK,
    Glimpse,
    Observer,
    Track,
    close_track,
    likeliest_track,
    open_track,
    track_named,
)
from brainworks.senses.gaze import Gaze, can_see
from brainworks.senses.percept import MAX_SEEN_MISSILES, SIGHT_RANGE, Percept
from brainworks.sim.physics.body import Body, shape_of, view_of
from brainworks.sim.status import Status, has, powerup_bits
from brainworks.sim.world import Game, Missile

FOLLOW_RANGE: Final = 4096.0  # u; an enemy already in sight can be followed this far
FIRING_RANGE_FACTOR: Final = 1.5
INVISIBLE_CONE: Final = math.cos(math.radians(27.0))
INVISIBLE_RANGE_FACTOR: Final = 0.25
SAME_MISSILE: Final = 40.0  # u from where one was expected, which allows for a bounce
SAMPLES: Final = 4  # points of an enemy's box


@kernel
def scan_enemies(game: Game, observer: Observer) -> None:
    awareness = observer.awareness
    for other in range(len(game.players)):
        if other == observer.seat:
            continue
        status, index = game.players[other].status, track_named(awareness, other)
        count, middle = _visible_part(_gaze_for(observer, status, index), game.level.solids, status)
        if count > 0:
            track = awareness.tracks[_identify(observer, other, load(status.body.origin))]
            _note_looks(track, status, observer.percept.time)
            _note_motion(
                track, status.body, awareness.acuity.course_lag, game.level.entities.gravity
            )
            store(track.enemy.exposed, sub(middle, load(status.body.origin)))
            track.enemy.whole = count == SAMPLES
        elif index != NO_TRACK:
            awareness.tracks[index].enemy.in_sight = False


@kernel
def _gaze_for(observer: Observer, status: Status, track: int) -> Gaze:
    """Return the field within which one particular enemy would be seen."""
    awareness, cone = observer.awareness, observer.gaze.cone
    if track == NO_TRACK:
        reach = SIGHT_RANGE * awareness.acuity.sight
    else:
        reach = FOLLOW_RANGE if awareness.tracks[track].enemy.in_sight else SIGHT_RANGE
    if status.firing:
        reach *= FIRING_RANGE_FACTOR
    elif has(status, INVISIBILITY):
        cone, reach = INVISIBLE_CONE, reach * INVISIBLE_RANGE_FACTOR
    return Gaze(observer.gaze.eye, observer.gaze.ahead, cone, reach)


@kernel
def _visible_part(gaze: Gaze, solids: Solids, status: Status) -> tuple[int, Vec3]:
    """Count the visible points among four on a player's near side, and return their middle."""
    if status.body.dead:
        return 0, ZERO
    shape = shape_of(status.body)
    centre = add(load(status.body.origin), lerp(shape.low, shape.high, 0.5))
    quarter, towards = scale(sub(shape.high, shape.low), 0.25), sub(gaze.eye, centre)
    count, total = 0, ZERO
    for sample in range(SAMPLES):
        side, level = (sample & 1) * 2.0 - 1.0, (sample & 2) - 1.0
        if abs(towards.x) > abs(towards.y):
            x, y = math.copysign(1.0, towards.x), side
        else:
            x, y = side, math.copysign(1.0, towards.y)
        point = add(centre, Vec3(x * quarter.x, y * quarter.y, level * quarter.z))
        if can_see(gaze, solids, point):
            count, total = count + 1, add(total, point)
    return count, centre if count == SAMPLES else scale(total, 1.0 / max(count, 1))


@kernel
def _identify(observer: Observer, who: int, origin: Vec3) -> int:
    """Return the track of an enemy in sight, merging it with a noise that it may have made."""
    awareness = observer.awareness
    named = track_named(awareness, who)
    if named != NO_TRACK and awareness.tracks[named].enemy.in_sight:
        return named
    noise = likeliest_track(observer, origin, True)
    if named != NO_TRACK:
        close_track(awareness, noise)
        return track_named(awareness, who)
    index = open_track(observer) if noise == NO_TRACK else noise
    awareness.tracks[index].enemy.who = who
    return index


@kernel
def _note_looks(track: Track, status: Status, now: int) -> None:
    enemy = track.enemy
    if not enemy.in_sight:
        enemy.in_sight, enemy.sighted_at, track.glimpse_count = True, now, 0
    enemy.noticed_at, enemy.heard = now, False
    enemy.weapon, enemy.firing = status.weapon, status.firing
    enemy.crouched, enemy.yaw = status.body.crouched, view_of(status.body).yaw
    enemy.powerups = powerup_bits(status)


@kernel
def _note_motion(track: Track, body: Body, lag: float, gravity: float) -> None:
    """Place the enemy where it would be, had it held its course of a moment ago.

    That is exact for a steady runner, and is what makes dodging work.
    """
    latest = track.glimpses[track.glimpse_count % GLIMPSES]
    copy_record(latest.origin, body.origin)
    copy_record(latest.velocity, body.velocity)
    latest.on_ground = body.on_ground
    ticks = min(lag / DT, 1.0 * track.glimpse_count)
    newer, older = math.floor(ticks), math.ceil(ticks)
    track.glimpse_count += 1
    origin_a, velocity_a = _projected(_glimpse(track, newer), newer * DT, gravity)
    origin_b, velocity_b = _projected(_glimpse(track, older), older * DT, gravity)
    origin = lerp(origin_a, origin_b, ticks - newer)
    velocity = lerp(velocity_a, velocity_b, ticks - newer)
    track.enemy.on_ground = _glimpse(track, older).on_ground
    if body.on_ground and not track.enemy.on_ground:  # a landing surprises nobody
        origin = Vec3(origin.x, origin.y, load(body.origin).z)
        velocity, track.enemy.on_ground = Vec3(velocity.x, velocity.y, 0.0), True
    store(track.enemy.origin, origin)
    store(track.enemy.velocity, velocity)


@kernel
def _glimpse(track: Track, ticks_ago: int) -> Glimpse:
    return track.glimpses[(track.glimpse_count - 1 - ticks_ago) % GLIMPSES]


@kernel
def _projected(glimpse: Glimpse, seconds: float, gravity: float) -> tuple[Vec3, Vec3]:
    velocity = load(glimpse.velocity)
    final = velocity if glimpse.on_ground else raised(velocity, -gravity * seconds)
    return along(load(glimpse.origin), lerp(velocity, final, 0.5), seconds), final


@kernel
def scan_missiles(game: Game, observer: Observer) -> None:
    """Only where a missile is and how it moves can be seen: not where or when it was fired."""
    percept, awareness = observer.percept, observer.awareness
    earlier = awareness.earlier_missiles[: percept.missile_count]
    for slot in range(percept.missile_count):
        copy_record(earlier[slot], percept.missiles[slot])
        clear_record(percept.missiles[slot])
    percept.missile_count = 0
    for other in range(len(game.players)):
        shooter = game.players[other]
        for missile in shooter.missiles[: shooter.missile_count]:
            foreign = other != observer.seat or missile.from_map
            if foreign and can_see(observer.gaze, game.level.solids, load(missile.origin)):
                _list_missile(percept, missile, observer.gaze.eye)
    for seen in percept.missiles[: percept.missile_count]:
        for before in earlier:
            expected = along(load(before.origin), load(before.velocity), DT)
            if distance(expected, load(seen.origin)) < SAME_MISSILE:
                seen.age = before.age + DT


@kernel
def _list_missile(percept: Percept, missile: Missile, eye: Vec3) -> None:
    gap, slot = distance(eye, load(missile.origin)), percept.missile_count
    while slot > 0 and distance(eye, load(percept.missiles[slot - 1].origin)) > gap:
        if slot < MAX_SEEN_MISSILES:
            copy_record(percept.missiles[slot], percept.missiles[slot - 1])
        slot -= 1
    if slot < MAX_SEEN_MISSILES:
        seen = percept.missiles[slot]
        copy_record(seen.origin, missile.origin)
        copy_record(seen.velocity, missile.velocity)
        seen.weapon, seen.age = missile.weapon, 0.0
        percept.missile_count = min(percept.missile_count + 1, MAX_SEEN_MISSILES)
