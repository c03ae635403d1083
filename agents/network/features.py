"""What the network is shown: the observation, regrouped and put into handier units.

It is a fixed function of the observation alone. Stored weights depend on every part of it.
"""

import math
from typing import Annotated, Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.core.jit.kernels import kernel, vectorised_entry_point
from brainworks.core.jit.records import F32, Array, clear_record, copy_record, viewed_as, zeros
from brainworks.envs.spaces.v0 import layout
from brainworks.envs.spaces.v0.encode import BLANK
from brainworks.envs.spaces.v0.frame import (
    DISTANCE,
    DURATION,
    HEADROOM,
    SPEED,
    TURN_SPEED,
    squash,
    unsquashed,
)
from brainworks.envs.spaces.v0.items import WAIT
from brainworks.envs.spaces.v0.layout import (
    EnemySlot,
    LastAction,
    MissileSlot,
    Observation,
    Offset,
    PlayerSlot,
    Way,
)
from brainworks.sim.combat.weapons import WEAPONS

ITEMS: Final = len(layout.ITEM_SLOTS)
CHASE, GOAL, PLACES = ITEMS, ITEMS + 1, ITEMS + 2  # the places after the items, and their number
BARRED: Final = -20.0  # added to the logit of a choice that would do nothing
FORESIGHT: Final = 0.1  # s over which a speed is turned into an angle
HALF_BODY: Final = 24.0  # u
LONGEST_FLIGHT: Final = 1.0  # s for which a missile is led
FAR: Final = 30.0  # s of travel, from which a place counts as out of reach
NEAR_ANGLE: Final = 16.0  # degrees that squash to one half
NEAR_HEALTH: Final = 0.25  # of the most
NEAREST: Final = 32.0  # u; nothing is taken to be nearer


class Sighting:
    """One axis of the aim at the first enemy, in degrees."""

    error: F32
    drift: F32  # of its bearing, over the foresight
    swing: F32  # of the view, likewise
    lead: F32  # for the missile of the weapon in hand
    breadth: F32  # of half a body


class TrunkInputs:
    """What the first layer is shown."""

    me: PlayerSlot
    last_action: LastAction
    enemy: EnemySlot
    missile: MissileSlot
    walls: Annotated[Array[F32], layout.BEARINGS]
    drops: Annotated[Array[F32], layout.BEARINGS]
    nearness: Annotated[Array[F32], PLACES]  # 1 for what can be had at once
    misses: Annotated[Array[F32], 4]  # yaw and pitch, now and soon, in body widths
    dodge: Offset  # away from where missiles will pass
    frailty: F32
    pace: F32
    tilt: F32  # the pitch, magnified


class Places:
    """Each item slot, the first enemy and a task's goal, as somewhere to go."""

    ahead: Annotated[Array[F32], PLACES]  # of the route's first step
    right: Annotated[Array[F32], PLACES]
    turn: Annotated[Array[F32], PLACES]  # towards that step
    along: Annotated[Array[F32], PLACES]  # the player's velocity that way
    hostile: Annotated[Array[F32], PLACES]  # 1 if the enemy is that way too
    log_time: Annotated[Array[F32], PLACES]
    time: Annotated[Array[F32], PLACES]
    idle: Annotated[Array[F32], PLACES]  # the wait after arriving
    straight_ahead: Annotated[Array[F32], PLACES]
    straight_right: Annotated[Array[F32], PLACES]
    straight_up: Annotated[Array[F32], PLACES]


class EnemyInputs:
    known: F32
    seen: F32
    offset: Offset
    on_target: F32
    facing: F32
    health: F32


class Features:
    scene: TrunkInputs
    places: Places
    barred_places: Annotated[Array[F32], PLACES]
    rivals: Annotated[Array[EnemyInputs], layout.ENEMY_SLOTS]
    sightings: Annotated[Array[Sighting], 2]  # yaw, then pitch
    aiming: F32  # 1 if there is an enemy to aim at
    held: Annotated[Array[F32], WEAPON_COUNT]
    barred_weapons: Annotated[Array[F32], WEAPON_COUNT]


BLANK_FEATURES: Final = zeros(Features, 1)
SIZE: Final[int] = BLANK_FEATURES.itemsize // 4
COLUMNS: Final[dict[str, slice]] = {
    name: slice(start // 4, (start + kind.itemsize) // 4)
    for name, (kind, start) in BLANK_FEATURES.dtype.fields.items()
}


def features_of(observations: Any) -> NDArray[np.float32]:
    rows: Any = np.require(observations, np.float32, ("C", "W"))
    if rows.ndim != 2 or rows.shape[1] != layout.SIZE:
        raise ValueError(f"Expected observations of shape [n, {layout.SIZE}], not {rows.shape}.")
    features: Any = np.empty((len(rows), SIZE), np.float32)
    write_features(rows, features)
    return features  # type: ignore[no-any-return]


@vectorised_entry_point
def write_features(observations: Array[Array[float]], features: Array[Array[float]]) -> None:
    for row in range(len(observations)):
        seen = viewed_as(BLANK[0], observations[row])
        out = viewed_as(BLANK_FEATURES[0], features[row])
        clear_record(out)
        _put_scene(out.scene, seen)
        _put_places(out, seen)
        _put_rivals(out, seen)
        _put_weapons(out, seen.me)
        if seen.enemies[0].known > 0.0:
            _put_sightings(out, seen.me, seen.enemies[0])


@kernel
def _length(v: Offset) -> float:
    return math.sqrt(1.0 * v.ahead * v.ahead + v.right * v.right + v.up * v.up)


@kernel
def _put_scene(scene: TrunkInputs, seen: Observation) -> None:
    copy_record(scene.me, seen.me)
    copy_record(scene.last_action, seen.last_action)
    copy_record(scene.enemy, seen.enemies[0])
    copy_record(scene.missile, seen.missiles[0])
    for bearing in range(layout.BEARINGS):
        scene.walls[bearing], scene.drops[bearing] = seen.walls[bearing], seen.drops[bearing]
    scene.frailty = 1.0 - squash(seen.me.health + 0.5 * seen.me.armor, NEAR_HEALTH)
    scene.pace, scene.tilt = _length(seen.me.velocity), squash(90.0 * seen.me.pitch, NEAR_ANGLE)
    for missile in seen.missiles[:]:
        if missile.seen > 0.0:
            _add_dodge(scene.dodge, missile)


@kernel
def _add_dodge(dodge: Offset, missile: MissileSlot) -> None:
    at, v = missile.offset, missile.velocity
    share = (at.ahead * v.ahead + at.right * v.right + at.up * v.up) / (_length(v) ** 2 + HEADROOM)
    ahead, right, up = share * v.ahead - at.ahead, share * v.right - at.right, share * v.up - at.up
    gain = missile.threat / (math.sqrt(ahead * ahead + right * right + up * up) + 0.01)
    dodge.ahead += gain * ahead
    dodge.right += gain * right
    dodge.up += gain * up


@kernel
def _put_places(out: Features, seen: Observation) -> None:
    enemy, goal = seen.enemies[0], seen.goal
    for index in range(ITEMS):
        item = seen.items[index]
        put_place(out, seen, index, item.exists > 0.0, item.route, item.offset, 1.0 * item.wait)
    put_place(out, seen, int(CHASE), enemy.known > 0.0, enemy.route, enemy.offset, 0.0)
    put_place(out, seen, int(GOAL), goal.exists > 0.0, goal.route, goal.offset, 0.0)


@kernel
def put_place(
    out: Features, seen: Observation, index: int, exists: bool, way: Way, at: Offset, wait: float
) -> None:
    places, velocity, chase = out.places, seen.me.velocity, seen.enemies[0].route
    travel = unsquashed(1.0 * way.time, DURATION)
    if not exists or travel > FAR:
        out.barred_places[index], out.scene.nearness[index] = BARRED, 0.0
        return
    out.barred_places[index] = 0.0
    soonest = max(travel, unsquashed(wait, WAIT), 0.0)
    out.scene.nearness[index] = 1.0 - squash(soonest, DURATION)
    places.ahead[index], places.right[index] = way.ahead, way.right
    # The tangent of half an angle grows with it all the way round, and needs no arc tangent.
    places.turn[index] = squash(way.right / (1.0 + HEADROOM + way.ahead), 0.25)
    places.along[index] = way.ahead * velocity.ahead + way.right * velocity.right
    places.hostile[index] = way.ahead * chase.ahead + way.right * chase.right
    places.log_time[index] = 0.5 * math.log(0.25 + 0.25 * soonest)
    places.time[index], places.idle[index] = way.time, squash(soonest - travel, DURATION)
    places.straight_ahead[index], places.straight_right[index] = at.ahead, at.right
    places.straight_up[index] = at.up


@kernel
def _put_rivals(out: Features, seen: Observation) -> None:
    for index in range(layout.ENEMY_SLOTS):
        rival, enemy = out.rivals[index], seen.enemies[index]
        rival.known, rival.seen, rival.on_target = enemy.known, enemy.seen, enemy.on_target
        rival.facing, rival.health = enemy.facing, enemy.health
        copy_record(rival.offset, enemy.offset)


@kernel
def _put_weapons(out: Features, me: PlayerSlot) -> None:
    for weapon in range(WEAPON_COUNT):
        out.held[weapon] = me.weapon[weapon]
        out.barred_weapons[weapon] = BARRED * (me.weapon[weapon] > 0.0 or me.arsenal[weapon] <= 0.0)


@kernel
def _put_sightings(out: Features, me: PlayerSlot, enemy: EnemySlot) -> None:
    yaw, pitch, at, v = out.sightings[0], out.sightings[1], enemy.offset, enemy.velocity
    gap = max(unsquashed(1.0 * enemy.distance, 2.0 * DISTANCE), NEAREST)
    out.aiming, yaw.error, pitch.error = 1.0, 180.0 * enemy.yaw_error, 90.0 * enemy.pitch_error
    yaw.drift, pitch.drift = _soon(enemy.yaw_speed), _soon(enemy.pitch_speed)
    yaw.swing, pitch.swing = _soon(me.yaw_speed), _soon(me.pitch_speed)
    yaw.breadth = pitch.breadth = math.degrees(HALF_BODY / gap)
    flight = 0.0
    for weapon in range(WEAPON_COUNT):
        if me.weapon[weapon] > 0.0 and WEAPONS[weapon].speed > 0.0:
            flight = min(gap / WEAPONS[weapon].speed, LONGEST_FLIGHT)
    swept = math.degrees(flight * SPEED / max(1.0 - _length(v), HEADROOM) / gap) * enemy.seen
    yaw.lead = swept * (at.right * v.ahead - at.ahead * v.right) / (_length(at) + HEADROOM)
    pitch.lead = -swept * v.up
    for axis in range(2):
        own = out.sightings[axis]
        now = 1.0 * own.error + own.lead
        out.scene.misses[axis] = squash(now, 1.0 * own.breadth)
        out.scene.misses[2 + axis] = squash(now + own.drift - own.swing, 1.0 * own.breadth)


@kernel
def _soon(squashed_speed: float) -> float:
    return FORESIGHT * unsquashed(1.0 * squashed_speed, TURN_SPEED)
