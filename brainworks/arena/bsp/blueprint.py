"""Turns a BSP file's entities into an arena's spawns, items, triggers and movers."""

import math
from dataclasses import replace
from typing import Final

import numpy as np

from brainworks.arena import level, movers
from brainworks.arena.bsp import classes
from brainworks.arena.bsp.entities import Entity, read_entities
from brainworks.arena.bsp.geometry import Geometry
from brainworks.arena.bsp.lumps import damaged, read_lumps
from brainworks.arena.bsp.wiring import TargetResolver, amount_of
from brainworks.arena.collision.brushes import Brush, bounds_of
from brainworks.arena.collision.solids import MAX_MOVERS
from brainworks.arena.packing import GRAVITY, MAX_GRAVITY, MIN_GRAVITY, Blueprint, check_count
from brainworks.arena.placed import (
    Bounds,
    PlacedAction,
    PlacedItem,
    PlacedMover,
    PlacedSpawn,
    PlacedTrigger,
)
from brainworks.core.errors import check_float
from brainworks.core.vec import ZERO, Vec3, add, length, lerp, scale, sub

MARGIN: Final = Vec3(1.0, 1.0, 1.0)  # u; the game sizes a model this much larger each way
MIN_APEX: Final = 1e-3  # u

# Spawn flags.
HANGING = STARTS_OPEN = STARTS_OFF = SPECTATORS_ONLY = ALONG_X = 1
ALONG_Y, CRUSHER, SLOW = 2, 4, 16


def read_blueprint(data: bytes) -> tuple[Blueprint, list[str], list[str]]:
    """Return a map, the classes of entity that are left out of it, and those that stand still."""
    lumps = read_lumps(data)
    entities = read_entities(lumps.entities)
    present = sorted({entity.kind for entity in entities})
    left_out = [kind for kind in present if classes.is_left_out(kind)]
    stilled = [kind for kind in present if kind in classes.STILLED]
    reader = _Reader(entities, Geometry(lumps))
    return reader.blueprint(), left_out + sorted(reader.aimless), stilled


class _Reader:
    def __init__(self, entities: list[Entity], geometry: Geometry) -> None:
        self.entities, self.geometry = entities, geometry
        gravity = entities[0].number("gravity", GRAVITY)
        self.gravity = check_float("its gravity", gravity, MIN_GRAVITY, MAX_GRAVITY)
        self.wiring = TargetResolver(entities, self.gravity)
        self.aimless: set[str] = set()

    def blueprint(self) -> Blueprint:
        world, wiring = self.geometry.solid_model(0), self.wiring
        items = [e for e in self._all(*classes.ITEMS) if not wiring.is_only_given(e)]
        solid = {e: found for e in self._all(*classes.MOVERS) if (found := self._solid(e))}
        check_count("doors, lifts and other movers", len(solid), 0, MAX_MOVERS)
        hurts = {e: hurt for e in self._all("trigger_hurt") if (hurt := self._hurt(e))}
        for kind, subjects in (level.REVEAL, items), (level.MOVE, solid), (level.TOGGLE, hurts):
            wiring.subjects |= {e: PlacedAction(kind, index) for index, e in enumerate(subjects)}
        leaders: dict[str, Entity] = {}
        for entity in (entity for entity in solid if entity.team):
            wiring.subjects[entity] = wiring.subjects[leaders.setdefault(str(entity.team), entity)]
        others = [
            self._trigger(e) for e in self._all(*classes.TRIGGERS) if e.kind != "trigger_hurt"
        ]
        return Blueprint(
            world,
            [self._spawn(entity) for entity in self._all(*classes.SPAWNS)],
            [self._item(entity) for entity in items],
            [*hurts.values(), *filter(None, others)],
            self.gravity,
            self._movers(solid),
            [brush for entity in self._all(*classes.FIXTURES) for brush in self._solid(entity)],
            wiring.delays(),
            forgiving=True,
        )

    def _all(self, *kinds: str) -> list[Entity]:
        return [entity for entity in self.entities if entity.kind in kinds]

    def _model(self, entity: Entity) -> int | None:
        name = entity.text("model")
        if not name.startswith("*"):
            return None
        digits = name[1:10].isascii() and name[1:10].isdigit()
        if not digits or not 0 < int(name[1:10]) < len(self.geometry.lumps.models):
            raise damaged(f"a {entity.kind} has the model {name[:20]!r}, which does not exist")
        return int(name[1:10])

    def _solid(self, entity: Entity) -> list[Brush]:
        model, shift = self._model(entity), entity.origin
        if entity.kind == "func_train" and (corner := self.wiring.target_of(entity)):
            shift = corner.origin
        return [b.shifted(shift) for b in self.geometry.solid_model(model)] if model else []

    def _bounds(self, entity: Entity) -> Bounds:
        low, high = self.geometry.lumps.models["bounds"][self._model(entity)].tolist()
        return sub(add(Vec3(*low), entity.origin), MARGIN), add(
            add(Vec3(*high), entity.origin), MARGIN
        )

    def _spawn(self, entity: Entity) -> PlacedSpawn:
        return PlacedSpawn(entity.origin, entity.angles.yaw, self.wiring.fired_by(entity))

    def _item(self, entity: Entity) -> PlacedItem:
        return PlacedItem(
            classes.ITEMS[entity.kind],
            entity.origin,
            entity.has_flag(HANGING),
            amount_of(entity),
            entity.number("wait") or None,
            abs(entity.number("random")),
            entity.team,
            bool(entity.name),
            self.wiring.fired_by(entity),
        )

    def _volume(self, entity: Entity, kind: int) -> PlacedTrigger | None:
        model = self._model(entity)
        found = self.geometry.trigger_model(model) if model else []
        found = [brush.shifted(entity.origin) for brush in found]
        if not found:
            return None
        plain = len(found) == 1 and len(found[0].offsets) == 6
        return PlacedTrigger(kind, *bounds_of(found), brushes=() if plain else found)

    def _hurt(self, entity: Entity) -> PlacedTrigger | None:
        volume, rest = self._volume(entity, level.HURT), 1.0 if entity.has_flag(SLOW) else 0.1
        damage, off = max(1, int(entity.number("dmg", 5))), entity.has_flag(STARTS_OFF)
        return volume and replace(volume, damage=damage, rest=rest, starts_off=off)

    def _trigger(self, entity: Entity) -> PlacedTrigger | None:
        volume, aim = self._volume(entity, level.SWITCH), self.wiring.target_of(entity)
        if volume is None:
            return None
        middle = lerp(volume.low, volume.high, 0.5)
        if aim is None or (entity.kind == "trigger_push" and aim.origin.z <= middle.z + MIN_APEX):
            if entity.kind != "trigger_multiple":
                self.aimless.add(f"{entity.kind} with no usable target")
            return None
        if entity.kind == "trigger_push":
            return replace(volume, kind=level.PAD, target=aim.origin)
        if entity.kind == "trigger_teleport":
            portal = replace(volume, kind=level.PORTAL, target=aim.origin, yaw=aim.angles.yaw)
            return None if entity.has_flag(SPECTATORS_ONLY) else portal
        actions, wait = self.wiring.fired_by(entity), entity.given("wait", 0.5)
        if not actions:
            return None
        # As pads and portals, routes can use these.
        if len(actions) == 1 and wait > 0 and actions[0].kind == level.PUSH:
            return replace(volume, kind=level.PAD, launch=actions[0].vector)
        if len(actions) == 1 and wait > 0 and actions[0].kind == level.SEND:
            return replace(
                volume, kind=level.PORTAL, target=actions[0].point, yaw=actions[0].amount
            )
        return replace(volume, rest=wait if wait > 0 else math.inf, actions=actions)

    def _movers(self, solid: dict[Entity, list[Brush]]) -> list[PlacedMover]:
        makers = {"func_door": self._door, "func_plat": self._lift, "func_button": self._button}
        placed = []
        for entity, brushes in solid.items():
            group = [
                other for other in solid if other is entity or other.team == (entity.team or 0)
            ]
            mover = makers.get(entity.kind, self._bobber)(entity, brushes, group)
            named = any(other.name for other in group)
            placed.append(
                replace(
                    mover,
                    mover_group=entity.team,
                    damage=max(0, int(entity.given("dmg", 2))),
                    sensor=None if named or entity is not group[0] else mover.sensor,
                    actions=self.wiring.fired_by(entity),
                )
            )
        return placed

    def _slider(
        self, entity: Entity, kind: int, brushes: list[Brush], lip: float, speed: float
    ) -> PlacedMover:
        """A door or button goes its own length along its angle, less a lip."""
        low, high = self._bounds(entity)
        run = float(np.abs(entity.direction) @ sub(high, low)) - entity.given("lip", lip)
        far = scale(entity.direction, run)
        return PlacedMover(kind, brushes, ZERO, far, length(far) / _speed(entity, speed))

    def _door(self, entity: Entity, brushes: list[Brush], group: list[Entity]) -> PlacedMover:
        door = self._slider(entity, level.DOOR, brushes, 8.0, movers.DOOR_SPEED)
        if entity.has_flag(STARTS_OPEN):
            door = replace(door, home=door.far, far=door.home)
        corners = np.array([self._bounds(other) for other in group]).reshape(-1, 3) + door.home
        sensor = movers.door_sensor((Vec3(*corners.min(axis=0)), Vec3(*corners.max(axis=0))))
        armoured = any(other.number("health") for other in group)
        return replace(
            door,
            wait=entity.number("wait", movers.DOOR_WAIT),
            sensor=None if armoured else sensor,
            shootable=armoured or not any(other.name for other in group),
            crushes=entity.has_flag(CRUSHER),
        )

    def _button(self, entity: Entity, brushes: list[Brush], _: list[Entity]) -> PlacedMover:
        button = self._slider(entity, level.BUTTON, brushes, 4.0, 40.0)
        return replace(
            button, wait=entity.number("wait", 1.0), shootable=entity.number("health") > 0
        )

    def _lift(self, entity: Entity, brushes: list[Brush], _: list[Entity]) -> PlacedMover:
        bounds = self._bounds(entity)
        height = entity.given("height", bounds[1].z - bounds[0].z - entity.given("lip", 8.0))
        home, travel = Vec3(0.0, 0.0, -height), abs(height) / _speed(entity, movers.LIFT_SPEED)
        sensor = movers.lift_sensor(bounds, home)
        return PlacedMover(level.LIFT, brushes, home, ZERO, travel, movers.LIFT_WAIT, sensor=sensor)

    def _bobber(self, entity: Entity, brushes: list[Brush], _: list[Entity]) -> PlacedMover:
        axis = 0 if entity.has_flag(ALONG_X) else 1 if entity.has_flag(ALONG_Y) else 2
        far = Vec3(*(np.eye(3)[axis] * entity.given("height", 32.0)).tolist())
        half_cycle, phase = _speed(entity, 4.0) / 2.0, entity.number("phase")
        return PlacedMover(level.BOBBER, brushes, scale(far, -1.0), far, half_cycle, phase=phase)


def _speed(entity: Entity, default: float) -> float:
    return max(abs(entity.number("speed", default)), 1e-3)
