"""Turns a BSP file's entities into an arena's spawns, items, triggers and movers."""

import math
from dataclasses import replace
from typing import Final, NamedTuple

from brainworks.arena import level
from brainworks.arena.bsp import classes
from brainworks.arena.bsp.entities import Entity, read_entities
from brainworks.arena.bsp.geometry import Geometry
from brainworks.arena.bsp.lumps import damaged, read_lumps
from brainworks.arena.bsp.movers import Model, path_of, place_movers, stalled_among
from brainworks.arena.bsp.spawns import spawn_spots
from brainworks.arena.bsp.wiring import TargetResolver, amount_of, is_for_one_team, is_teleport
from brainworks.arena.collision.brushes import Brush, bounds_of
from brainworks.arena.collision.solids import MAX_MOVERS
from brainworks.arena.modes import CAPTURE_THE_FLAG, FREE_FOR_ALL
from brainworks.arena.packing import GRAVITY, MAX_GRAVITY, MIN_GRAVITY, Blueprint, check_count
from brainworks.arena.placed import (
    Actions,
    Bounds,
    PlacedAction,
    PlacedFlag,
    PlacedItem,
    PlacedSpawn,
    PlacedTrigger,
)
from brainworks.core.errors import check_float
from brainworks.core.vec import Vec3, add, lerp, sub

MARGIN: Final = Vec3(1.0, 1.0, 1.0)  # u; the game sizes a model this much larger each way
MIN_APEX: Final = 1e-3  # u

# Spawn flags.
HANGING = STARTS_OFF = SPECTATORS_ONLY = 1
SLOW = 16


def read_blueprint(data: bytes, mode: int = FREE_FOR_ALL) -> tuple[Blueprint, list[str], list[str]]:
    """Return a map, the classes of entity that are left out of it, and those that stand still."""
    reader = _Reader(data, mode)
    left_out = sorted(filter(classes.is_left_out, {entity.kind for entity in reader.entities}))
    blueprint = reader.blueprint(spawn_spots(reader.of_every_mode, mode))
    if mode == CAPTURE_THE_FLAG:
        blueprint = replace(blueprint, flags=reader.flags())
    return blueprint, left_out + sorted(reader.aimless), sorted({*reader.stalled.values()})


class MapNumbering(NamedTuple):
    """How a server names the parts of a map.

    Attributes:
        movers: By a model's number, its mover's index and the position at which its offset is zero.
        locations: The places that the map names, of which the first has the number 1.
    """

    movers: dict[int | None, tuple[int, Vec3]]
    locations: list[Vec3]


def read_numbering(data: bytes, mode: int) -> MapNumbering:
    return _Reader(data, mode).numbering()


class _Reader:
    def __init__(self, data: bytes, mode: int) -> None:
        lumps = read_lumps(data)
        world, *self.of_every_mode = read_entities(lumps.entities)
        entities = [world, *(entity for entity in self.of_every_mode if entity.is_in(mode))]
        self.entities, self.geometry = entities, Geometry(lumps)
        gravity = world.number("gravity", GRAVITY)
        self.gravity = check_float("its gravity", gravity, MIN_GRAVITY, MAX_GRAVITY)
        self.wiring = TargetResolver(entities, self.gravity)
        self.aimless: set[str] = set()
        self.stalled = stalled_among(self._all(*classes.MOVERS), self.wiring)

    def blueprint(self, spawns: dict[Entity, int]) -> Blueprint:
        world, wiring = self.geometry.solid_model(0), self.wiring
        items = [e for e in self._all(*classes.ITEMS) if not wiring.is_only_given(e)]
        solid = self._moving()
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
        fixtures = [*self._all(*classes.FIXTURES), *self.stalled]
        return Blueprint(
            world,
            [self._spawn(entity, uses) for entity, uses in spawns.items()],
            [self._item(entity) for entity in items],
            [*hurts.values(), *filter(None, others)],
            self.gravity,
            place_movers([Model(e, own, self._bounds(e)) for e, own in solid.items()], wiring),
            [brush for entity in fixtures for brush in self._solid(entity)],
            wiring.delays(),
            buried=[],
            locations=self._locations(),
        )

    def flags(self) -> list[PlacedFlag]:
        """Return each team's first, or none unless both have one."""
        found = [self._all(kind) for kind in classes.FLAGS]
        return [PlacedFlag(e.origin, e.has_flag(HANGING)) for e, *_ in found] if all(found) else []

    def numbering(self) -> MapNumbering:
        movers = {}
        for index, entity in enumerate(self._moving()):
            start = path_of(entity, self.wiring)[0] if entity.kind == "func_train" else entity
            movers[self._model(entity)] = index, start.origin
        return MapNumbering(movers, self._locations())

    def _moving(self) -> dict[Entity, list[Brush]]:
        moving = [e for e in self._all(*classes.MOVERS) if e not in self.stalled]
        return {e: found for e in moving if (found := self._solid(e))}

    def _locations(self) -> list[Vec3]:
        return [entity.origin for entity in self._all("target_location")]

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
        if entity.kind == "func_train" and entity in self.stalled:
            shift = (self.wiring.target_of(entity) or entity).origin
        return [b.shifted(shift) for b in self.geometry.solid_model(model)] if model else []

    def _bounds(self, entity: Entity) -> Bounds:
        low, high = self.geometry.lumps.models["bounds"][self._model(entity)].tolist()
        return sub(add(Vec3(*low), entity.origin), MARGIN), add(
            add(Vec3(*high), entity.origin), MARGIN
        )

    def _spawn(self, entity: Entity, uses: int) -> PlacedSpawn:
        return PlacedSpawn(entity.origin, entity.angles.yaw, self.wiring.fired_by(entity), uses)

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
            portal = _portal(volume, self.wiring.teleport_by(entity))
            return None if entity.has_flag(SPECTATORS_ONLY) else portal
        return self._switch(entity, volume)

    def _switch(self, entity: Entity, volume: PlacedTrigger) -> PlacedTrigger | None:
        actions, wait = self.wiring.fired_by(entity), entity.given("wait", 0.5)
        if not actions or is_for_one_team(entity):
            return None
        rest = wait if wait > 0 else math.inf
        switch = replace(volume, rest=rest, jitter=abs(entity.number("random")) * (wait > 0))
        # As pads and portals, routes can use these.
        if len(actions) == 1 and wait > 0 and actions[0].kind == level.PUSH:
            return replace(switch, kind=level.PAD, launch=actions[0].vector)
        if wait > 0 and is_teleport(actions):
            return _portal(switch, actions)
        return replace(switch, actions=actions)


def _portal(volume: PlacedTrigger, teleport: Actions) -> PlacedTrigger:
    first = next(action for action in teleport if action.kind == level.SEND)
    choice = teleport if len(teleport) > 1 else ()
    return replace(volume, kind=level.PORTAL, target=first.point, yaw=first.amount, actions=choice)
