"""The compact observation: the few values that a first agent needs, each on a scale that shows.

In the vector, an aim that misses by a body's width differs from a hit by about 0.01.
"""

from typing import Annotated, Final

from brainworks.arena.level import NO_ITEM, Level, Levels, level_at
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import F32, Array, clear_record, scratch, viewed_as, widen, zeros
from brainworks.core.vec import clamp, load
from brainworks.engine.controller import Controller
from brainworks.envs.rewards.item_approach import RAPID, has_one_of, nearest_item, needed_kinds
from brainworks.envs.spaces.fields import fields_of
from brainworks.envs.spaces.v0.encode import BLANK, ObservationOptions
from brainworks.envs.spaces.v0.frame import (
    TURN_SPEED,
    Frame,
    frame_of,
    put_route,
    squash,
    unsquashed,
)
from brainworks.envs.spaces.v0.layout import BEARINGS, EnemySlot, PlayerSlot, Way
from brainworks.envs.spaces.v0.player import put_me
from brainworks.envs.spaces.v0.terrain import put_drops, put_walls
from brainworks.envs.spaces.v0.threats import put_enemies
from brainworks.nav.graph import Nav, Navs, nav_at
from brainworks.senses.percept import Percept

FORESIGHT: Final = 0.125  # s for which the enemy's bearing is carried on
FINE, NEAR = 2.0, 10.0  # degrees that squash to one half
WIDE: Final = 45.0  # degrees at which an error is full
STEEP: Final = 30.0  # degrees of pitch, likewise


class AimAxis:
    fine: F32
    near: F32
    wide: F32
    swing: F32


class FirstEnemy:
    known: F32
    seen: F32
    on_target: F32
    distance: F32
    route: Way


class Compact:
    yaw: AimAxis
    pitch: AimAxis
    enemy: FirstEnemy
    errand: Way
    tilt: F32
    health: F32
    armor: F32
    ammo: F32
    armed: F32
    hurt: F32
    speed_ahead: F32
    speed_right: F32
    obstacles: Annotated[Array[F32], BEARINGS]


COMPACT_FIELDS: Final = fields_of(Compact)
_BLANK: Final = zeros(Compact, 1)


@entry_point
def observe_compact(
    world_ids: Array[int],
    first_seat: int,
    percepts: Array[Array[Percept]],
    controllers: Array[Array[Controller]],
    levels: Levels,
    navs: Navs,
    options: ObservationOptions,
    out: Array[Array[float]],
) -> None:
    seats = len(out) // len(percepts)
    for index in world_ids:
        for column in range(seats):
            seat, own = first_seat + column, viewed_as(_BLANK[0], out[index * seats + column])
            percept, controller = percepts[index][seat], controllers[index][seat]
            level = level_at(levels, percept.arena, percept.placement)
            nav = nav_at(navs, percept.arena)
            frame = frame_of(percept.me.body, controller.wrist, nav, options.memory, options.routes)
            _observe(own, frame, percept, controller, level, nav)


@kernel
def _observe(
    out: Compact, frame: Frame, percept: Percept, controller: Controller, level: Level, nav: Nav
) -> None:
    """Most values are the vector's, scaled anew."""
    vector = scratch(BLANK[0])
    clear_record(vector)
    clear_record(out)
    put_walls(vector, frame.origin, frame.ahead, level)
    put_drops(vector, frame.origin, frame.ahead, level)
    put_me(vector.me, frame, percept, controller)
    put_enemies(vector, frame, percept, nav)
    _put_me(out, vector.me, frame)
    _put_enemy(out, vector.enemies[0])
    out.armed = 1.0 if has_one_of(RAPID, percept.me) else -1.0
    for bearing in range(BEARINGS):
        out.obstacles[bearing] = 1.0 if vector.drops[bearing] == 1.0 else vector.walls[bearing]
    item = nearest_item(needed_kinds(RAPID, percept.me), percept, level.entities, nav, frame.spot)
    if item != NO_ITEM and frame.routes and frame.memory:
        place = load(level.entities.items[item].origin)
        put_route(out.errand, frame, nav, widen(nav.header.item_goals[item]), place)


@kernel
def _put_me(out: Compact, me: PlayerSlot, frame: Frame) -> None:
    out.tilt, out.health = clamp(frame.aim.pitch / STEEP, -1.0, 1.0), 2.0 * me.health - 1.0
    out.armor, out.ammo, out.hurt = me.armor, me.held_ammo, me.hurt
    out.speed_ahead, out.speed_right = me.velocity.ahead, me.velocity.right
    out.yaw.swing, out.pitch.swing = me.yaw_speed, me.pitch_speed


@kernel
def _put_enemy(out: Compact, enemy: EnemySlot) -> None:
    own = out.enemy
    own.known, own.seen, own.on_target = enemy.known, enemy.seen, enemy.on_target
    own.distance, own.route.time = enemy.distance, enemy.route.time
    own.route.ahead, own.route.right = enemy.route.ahead, enemy.route.right
    if enemy.known > 0.0:
        _put_aim(out.yaw, 180.0 * enemy.yaw_error, 1.0 * enemy.yaw_speed)
        _put_aim(out.pitch, 90.0 * enemy.pitch_error, 1.0 * enemy.pitch_speed)


@kernel
def _put_aim(out: AimAxis, error: float, drift: float) -> None:
    soon = error + FORESIGHT * unsquashed(drift, TURN_SPEED)
    out.fine, out.near = squash(soon, FINE), squash(soon, NEAR)
    out.wide = clamp(soon / WIDE, -1.0, 1.0)
