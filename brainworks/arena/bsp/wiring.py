"""Follows entities' targets, to find what each sets off."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from brainworks.arena import kinds, level
from brainworks.arena.bsp import classes
from brainworks.arena.bsp.entities import Entity
from brainworks.arena.packing import check_count
from brainworks.arena.placed import Actions, PlacedAction, launch_velocity
from brainworks.core.vec import Vec3, scale, sub, unit

PUSH_SPEED: Final = 1000.0  # u/s
MAX_CHAIN: Final = 32  # relays, one after another
SHOOTERS: Final = {
    "shooter_grenade": kinds.GRENADE,
    "shooter_plasma": kinds.PLASMA,
    "shooter_rocket": kinds.ROCKET,
}
PLAIN: Final = {"target_remove_powerups": level.STRIP, "target_kill": level.KILL}


class TargetResolver:
    def __init__(self, entities: Sequence[Entity], gravity: float) -> None:
        self.gravity = gravity
        self.subjects: dict[Entity, PlacedAction] = {}  # what using a mover, trigger or item does
        self._named: dict[str, list[Entity]] = defaultdict(list)
        self._found: dict[str, Actions] = {}
        for entity in entities:
            if entity.name:
                self._named[entity.name].append(entity)
        self._used = {entity.target for entity in entities if entity.kind != "target_give"}
        modelled = {e.name for e in entities if e.kind in classes.USABLE and e.name}
        delays = [e for e in entities if e.kind == "target_delay" and e.target in modelled]
        check_count("delays", len(delays), 0, level.MAX_DELAYS)
        self._delays = {entity: number for number, entity in enumerate(delays)}

    def delays(self) -> list[Actions]:
        return [self.fired_by(entity) for entity in self._delays]

    def target_of(self, entity: Entity) -> Entity | None:
        return next(iter(self._named.get(entity.target, ())), None)

    def is_only_given(self, item: Entity) -> bool:
        """Tell whether an item is hidden for good, as a mere pattern for a gift."""
        return bool(item.name) and item.name not in self._used

    def fired_by(self, entity: Entity, depth: int = 0) -> Actions:
        name = entity.target
        if name not in self._found:
            check_count("relays in a chain", depth, 0, MAX_CHAIN)
            self._found[name] = ()  # so that a loop ends
            actions: list[PlacedAction] = []
            for target in self._named.get(name, ()):
                used = self._use(target, depth + 1)
                # A group is used once, however many of its members bear the name.
                actions += [a for a in used if a.kind != level.MOVE or a not in actions]
                check_count("wired actions", len(actions), 0, level.MAX_ACTIONS)
            self._found[name] = tuple(actions)
        return self._found[name]

    def _use(self, entity: Entity, depth: int) -> Actions:
        if entity in self.subjects:
            return (self.subjects[entity],)
        if entity.kind == "target_relay":
            return self.fired_by(entity, depth)
        if entity.kind == "target_delay":
            wait = round(1000 * entity.number("delay", entity.number("wait", 1.0)))
            number = self._delays.get(entity)
            return () if number is None else (PlacedAction(level.DELAY, number, max(0, wait)),)
        if entity.kind == "target_give":
            gifts = [e for e in self._named.get(entity.target, ()) if e.kind in classes.ITEMS]
            return tuple(_gift(gift) for gift in gifts)
        action = self._lone_action(entity, self.target_of(entity))
        return (action,) if action else ()

    def _lone_action(self, entity: Entity, aim: Entity | None) -> PlacedAction | None:
        if entity.kind in PLAIN:
            return PlacedAction(PLAIN[entity.kind])
        if entity.kind in SHOOTERS:
            ahead = unit(sub(aim.origin, entity.origin)) if aim else entity.direction
            return PlacedAction(level.SHOOT, SHOOTERS[entity.kind], 0, entity.origin, ahead)
        if entity.kind == "target_teleporter" and aim:
            return PlacedAction(level.SEND, 0, round(aim.angles.yaw), aim.origin)
        if entity.kind == "target_push":
            return PlacedAction(level.PUSH, vector=self._push(entity, aim))
        return None

    def _push(self, entity: Entity, aim: Entity | None) -> Vec3:
        if aim and aim.origin.z > entity.origin.z:
            return launch_velocity(entity.origin, aim.origin, self.gravity)
        return scale(entity.direction, entity.number("speed", PUSH_SPEED))


def _gift(item: Entity) -> PlacedAction:
    kind = classes.ITEMS[item.kind]
    fixed = kinds.KINDS[kind].family == kinds.ARMOR
    return PlacedAction(
        level.GIVE, kind, (not fixed and amount_of(item)) or kinds.KINDS[kind].amount
    )


def amount_of(item: Entity) -> int | None:
    return int(item.number("count")) if item.number("count") >= 1 else None
