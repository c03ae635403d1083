"""Sight: enemies and missiles that are in the view cone, in range, and behind no wall."""

import math
from typing import Final

from brainworks.arena.collision.sight_lines import clear_lines
from brainworks.arena.collision.trace import Sweep
from brainworks.arena.kinds import INVISIBILITY
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.records import clear_record, copy_record, widen
from brainworks.core.jit.simd import Lanes3, bits, gathered, lanes_at, lowest_bit, single, where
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
from brainworks.core.vec_lanes import minus, spread, vector_in_lane
from brainworks.senses.awareness import (
    GLIMPSES,
    NO_TRACK,
    Glimpse,
    Observer,
    Track,
    identify,
    is_in_sight,
    sees,
    track_named,
)
from brainworks.senses.gaze import Gaze, are_in_field, widened
from brainworks.senses.percept import MAX_SEEN_MISSILES, SIGHT_RANGE, VIEW_CONE, Percept
from brainworks.senses.roster import Roster
from brainworks.sim.physics.body import Body, shape_of, view_of
from brainworks.sim.ruleset import gravity_of, rules_of
from brainworks.sim.status import Status, has, powerup_bits
from brainworks.sim.world import Game, Missile

FOLLOW_RANGE: Final = 4096.0  # u; an enemy already in sight can be followed this far
FIRING_RANGE_FACTOR: Final = 1.5
INVISIBLE_CONE: Final = math.cos(math.radians(27.0))
INVISIBLE_RANGE_FACTOR: Final = 0.25
SAME_MISSILE: Final = 40.0  # u from where one was expected, which allows for a bounce

# Four points on the near side of an enemy's box are looked at, halfway out from its centre.
SAMPLE_SIDES: Final = (-1.0, 1.0, -1.0, 1.0)
SAMPLE_LEVELS: Final = (-1.0, -1.0, 1.0, 1.0)
ALL_SAMPLES: Final = 2 ** len(SAMPLE_SIDES) - 1
SAMPLE_RADIUS: Final = 22.0  # u; none is further from the enemy's origin


@kernel
def scan_enemies(game: Game, roster: Roster, observer: Observer) -> None:
    awareness, in_sight = observer.awareness, 0
    friends = 1 << observer.seat | observer.percept.teammate_bits
    others = _near_the_field(roster, observer.gaze) & roster.alive & ~friends
    while others != 0:
        other, others = lowest_bit(others), others & (others - 1)
        in_sight |= int(_look_at(game, observer, other)) << other
    lost, awareness.in_sight = awareness.in_sight & ~in_sight, in_sight
    while lost != 0:
        index, lost = track_named(awareness, lowest_bit(lost)), lost & (lost - 1)
        if index != NO_TRACK:
            awareness.tracks[index].enemy.in_sight = False


@hot_kernel
def _near_the_field(roster: Roster, gaze: Gaze) -> int:
    """Return a bit for each seat of which some sample may be in the cone."""
    wide = widened(Gaze(gaze.eye, gaze.ahead, VIEW_CONE, math.inf), SAMPLE_RADIUS)
    origins = Lanes3(lanes_at(roster.x, 0), lanes_at(roster.y, 0), lanes_at(roster.z, 0))
    return bits(are_in_field(wide, minus(origins, spread(wide.eye))))


@kernel
def _look_at(game: Game, observer: Observer, other: int) -> bool:
    """Note what can be seen of a living enemy, and tell whether anything can."""
    awareness, status = observer.awareness, game.players[other].status
    gaze, origin = _gaze_for(observer, status, other), load(status.body.origin)
    bundle = _bundle_to(gaze.eye, status.body)
    offsets = _samples(bundle)
    travels = minus(offsets, spread(sub(gaze.eye, bundle.end)))
    seen, blockers = bits(are_in_field(gaze, travels)) & ALL_SAMPLES, awareness.blockers.enemies
    if seen != 0:
        seen, blockers[other] = clear_lines(
            game.level.solids, bundle, travels, seen, widen(blockers[other])
        )
    if seen == 0:
        return False
    track = awareness.tracks[identify(observer, other, origin)]
    _note_looks(track, status, observer.percept.time)
    gravity = gravity_of(rules_of(game.world), game.level.entities)
    _note_motion(track, status.body, awareness.acuity.course_lag, gravity)
    track.enemy.whole = seen == ALL_SAMPLES
    middle = ZERO if track.enemy.whole else _mean_of(offsets, seen)
    store(track.enemy.exposed, add(sub(bundle.end, origin), middle))
    return True


@kernel
def _gaze_for(observer: Observer, status: Status, who: int) -> Gaze:
    """Return the field within which one particular enemy would be seen."""
    awareness, cone = observer.awareness, observer.gaze.cone
    reach = FOLLOW_RANGE if is_in_sight(awareness, who) else SIGHT_RANGE
    if awareness.acuity.sight != 1.0 and track_named(awareness, who) == NO_TRACK:
        reach = SIGHT_RANGE * awareness.acuity.sight
    if status.firing:
        reach *= FIRING_RANGE_FACTOR
    elif has(status, INVISIBILITY) and not status.has_flag:
        cone, reach = INVISIBLE_CONE, reach * INVISIBLE_RANGE_FACTOR
    return Gaze(observer.gaze.eye, observer.gaze.ahead, cone, reach)


@kernel
def _bundle_to(eye: Vec3, body: Body) -> Sweep:
    shape = shape_of(body)
    centre = add(load(body.origin), lerp(shape.low, shape.high, 0.5))
    return Sweep(eye, centre, scale(sub(shape.high, shape.low), 0.25))


@hot_kernel
def _samples(bundle: Sweep) -> Lanes3:
    """Return the points to look at, from the enemy's centre."""
    towards, quarter = sub(bundle.start, bundle.end), bundle.half
    sides, by_x = single(gathered(SAMPLE_SIDES)), single(abs(towards.x)) > abs(towards.y)
    x = where(by_x, math.copysign(1.0, towards.x), sides)
    y = where(by_x, sides, math.copysign(1.0, towards.y))
    return Lanes3(x * quarter.x, y * quarter.y, single(gathered(SAMPLE_LEVELS)) * quarter.z)


@kernel
def _mean_of(points: Lanes3, lanes: int) -> Vec3:
    count, total = 0, ZERO
    while lanes != 0:
        count, total = count + 1, add(total, vector_in_lane(points, lowest_bit(lanes)))
        lanes &= lanes - 1
    return scale(total, 1.0 / count)


@kernel
def _note_looks(track: Track, status: Status, now: int) -> None:
    enemy = track.enemy
    if not enemy.in_sight:
        enemy.in_sight, enemy.sighted_at, track.glimpse_count = True, now, 0
    enemy.noticed_at, enemy.heard = now, False
    enemy.weapon, enemy.firing = status.weapon, status.firing
    enemy.crouched, enemy.yaw = status.body.crouched, view_of(status.body).yaw
    enemy.powerups, enemy.has_flag = powerup_bits(status), status.has_flag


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
def scan_missiles(game: Game, roster: Roster, observer: Observer) -> None:
    """Only where a missile is and how it moves can be seen: not where or when it was fired."""
    percept, awareness = observer.percept, observer.awareness
    earlier = awareness.earlier_missiles[: percept.missile_count]
    for slot in range(percept.missile_count):
        copy_record(earlier[slot], percept.missiles[slot])
        clear_record(percept.missiles[slot])
    percept.missile_count = 0
    shooters, blockers = roster.with_missiles, awareness.blockers.missiles
    while shooters != 0:
        other, shooters = lowest_bit(shooters), shooters & (shooters - 1)
        shooter = game.players[other]
        for missile in shooter.missiles[: shooter.missile_count]:
            foreign = other != observer.seat or missile.from_map
            if foreign and sees(
                observer.gaze, game.level.solids, load(missile.origin), blockers, other
            ):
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
