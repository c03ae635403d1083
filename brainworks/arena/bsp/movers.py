"""Turns a map's doors, lifts, buttons, bobbers, trains, rotators and pendulums into movers."""

import itertools
import math
from dataclasses import replace
from typing import Final, NamedTuple

import numpy as np

from brainworks.arena import level, movers
from brainworks.arena.bsp.entities import Entity
from brainworks.arena.bsp.wiring import TargetResolver
from brainworks.arena.collision.brushes import Brush, bounds_of, box
from brainworks.arena.collision.solids import MAX_MOVERS
from brainworks.arena.placed import Bounds, PlacedCorner, PlacedMover
from brainworks.core.vec import ZERO, Vec3, distance, length, scale, sub

SHORTEST_PENDULUM: Final = 8.0  # u
SLOWEST_TRAIN: Final = 1.0  # u/s
OPTIONAL: Final = ("func_train", "func_rotating", "func_pendulum")

# Spawn flags.
STARTS_OPEN = ALONG_X = 1
ALONG_Y = 2
CRUSHER = ABOUT_X = 4
ABOUT_Y = 8


class Model(NamedTuple):
    """An entity with its brushes, and the bounds that the game gives it."""

    entity: Entity
    brushes: list[Brush]
    bounds: Bounds


def path_of(train: Entity, wiring: TargetResolver) -> list[Entity]:
    """Return a train's corners, or none unless they lead back to the first within the limit."""
    path: dict[Entity, None] = {}
    last: Entity | None = train
    while last and len(path) <= level.MAX_CORNERS:
        last = next((e for e in wiring.targets_of(last) if e.kind == "path_corner"), None)
        if last in path:
            return [*path] if last is next(iter(path)) else []
        path |= {last: None} if last else {}
    return []


def stalled_among(entities: list[Entity], wiring: TargetResolver) -> dict[Entity, str]:
    """Return the movers that must stand still, and why."""
    optional = [entity for entity in entities if entity.kind in OPTIONAL]
    room, corners, stalled = MAX_MOVERS - len(entities) + len(optional), level.MAX_CORNERS, {}
    for entity in optional:
        is_train = entity.kind == "func_train"
        needed = len(path_of(entity, wiring)) if is_train and room > 0 else 0
        if room <= 0 or needed > corners:
            stalled[entity] = f"{entity.kind} past the limits"
        elif is_train and not needed:
            stalled[entity] = "func_train whose path is no loop"
        else:
            room, corners = room - 1, corners - needed
    return stalled


def place_movers(models: list[Model], wiring: TargetResolver) -> list[PlacedMover]:
    placed = []
    for model in models:
        entity = model.entity
        group = [m for m in models if m is model or m.entity.team == (entity.team or 0)]
        mover, named = _mover(model, group, wiring), any(other.entity.name for other in group)
        placed.append(
            replace(
                mover,
                mover_group=entity.team,
                damage=max(0, int(entity.given("dmg", 2))),
                sensor=None if named or model is not group[0] else mover.sensor,
                actions=wiring.fired_by(entity),
            )
        )
    return placed


def _mover(model: Model, group: list[Model], wiring: TargetResolver) -> PlacedMover:
    match model.entity.kind:
        case "func_door":
            return _door(model, group)
        case "func_train":
            return _train(model, path_of(model.entity, wiring))
        case "func_pendulum":
            return _pendulum(model, wiring.gravity)
    makers = {"func_plat": _lift, "func_button": _button, "func_rotating": _rotator}
    return makers.get(model.entity.kind, _bobber)(model)


def _slider(model: Model, kind: int, lip: float, speed: float) -> PlacedMover:
    """A door or button goes its own length along its angle, less a lip."""
    entity, brushes, (low, high) = model
    run = float(np.abs(entity.direction) @ sub(high, low)) - entity.given("lip", lip)
    far = scale(entity.direction, run)
    return PlacedMover(kind, brushes, ZERO, far, length(far) / _speed(entity, speed))


def _door(model: Model, group: list[Model]) -> PlacedMover:
    entity, door = model.entity, _slider(model, level.DOOR, 8.0, movers.DOOR_SPEED)
    if entity.has_flag(STARTS_OPEN):
        door = replace(door, home=door.far, far=door.home)
    corners = np.array([other.bounds for other in group]).reshape(-1, 3) + door.home
    sensor = movers.door_sensor((Vec3(*corners.min(axis=0)), Vec3(*corners.max(axis=0))))
    armoured = any(other.entity.number("health") for other in group)
    return replace(
        door,
        wait=entity.number("wait", movers.DOOR_WAIT),
        sensor=None if armoured else sensor,
        shootable=armoured or not any(other.entity.name for other in group),
        crushes=entity.has_flag(CRUSHER),
    )


def _button(model: Model) -> PlacedMover:
    entity, button = model.entity, _slider(model, level.BUTTON, 4.0, 40.0)
    return replace(button, wait=entity.number("wait", 1.0), shootable=entity.number("health") > 0)


def _lift(model: Model) -> PlacedMover:
    entity, brushes, bounds = model
    height = entity.given("height", bounds[1].z - bounds[0].z - entity.given("lip", 8.0))
    home, travel = Vec3(0.0, 0.0, -height), abs(height) / _speed(entity, movers.LIFT_SPEED)
    sensor = movers.lift_sensor(bounds, home)
    return PlacedMover(level.LIFT, brushes, home, ZERO, travel, movers.LIFT_WAIT, sensor=sensor)


def _bobber(model: Model) -> PlacedMover:
    entity = model.entity
    axis = 0 if entity.has_flag(ALONG_X) else 1 if entity.has_flag(ALONG_Y) else 2
    far = Vec3(*(np.eye(3)[axis] * entity.given("height", 32.0)).tolist())
    half_cycle, phase = _speed(entity, 4.0) / 2.0, entity.number("phase")
    return PlacedMover(level.BOBBER, model.brushes, scale(far, -1.0), far, half_cycle, phase=phase)


def _train(model: Model, path: list[Entity]) -> PlacedMover:
    corners = []
    for here, onward in itertools.pairwise([*path, path[0]]):
        speed = max(here.number("speed", model.entity.number("speed", 100.0)), SLOWEST_TRAIN)
        travel = distance(here.origin, onward.origin) / speed
        corners.append(PlacedCorner(sub(here.origin, path[0].origin), here.number("wait"), travel))
    brushes = [brush.shifted(sub(path[0].origin, model.entity.origin)) for brush in model.brushes]
    far = max((corner.offset for corner in corners), key=length)
    cycle = sum(max(corner.wait, 0.0) + corner.travel for corner in corners)
    return PlacedMover(level.TRAIN, brushes, ZERO, far, cycle / 2.0, corners=corners)


def _rotator(model: Model) -> PlacedMover:
    entity = model.entity
    angle = 2 if entity.has_flag(ABOUT_X) else 0 if entity.has_flag(ABOUT_Y) else 1
    turn = Vec3(*(np.eye(3)[angle] * entity.number("speed", 100.0)).tolist())
    return PlacedMover(level.ROTATOR, _with_room_to_turn(model), ZERO, ZERO, 0.0, turn=turn)


def _pendulum(model: Model, gravity: float) -> PlacedMover:
    entity = model.entity
    depth = max(abs(entity.origin.z - model.bounds[0].z), SHORTEST_PENDULUM)
    return PlacedMover(
        level.PENDULUM,
        _with_room_to_turn(model),
        ZERO,
        ZERO,
        math.pi * math.sqrt(3.0 * depth / gravity),
        phase=entity.number("phase"),
        angles=Vec3(*entity.angles, entity.vector("angles").z),
        turn=Vec3(0.0, 0.0, entity.given("speed", 30.0)),
    )


def _with_room_to_turn(model: Model) -> list[Brush]:
    """Add a cube of nothing around the pivot, to give the part the bounds that turning needs."""
    pivot = np.array(model.entity.origin)
    reach = np.linalg.norm(np.abs(bounds_of(model.brushes) - pivot).max(axis=0))
    return [*model.brushes, box(pivot - reach, pivot + reach, contents=0)]


def _speed(entity: Entity, default: float) -> float:
    return max(abs(entity.number("speed", default)), 1e-3)
