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
RED_ONLY, BLUE_ONLY, AT_RANDOM = 1, 2, 4  # spawn flags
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
        self._found: dict[tuple[str, bool], Actions] = {}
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

    def targets_of(self, entity: Entity) -> list[Entity]:
        return self._named.get(entity.target, [])

    def target_of(self, entity: Entity) -> Entity | None:
        return next(iter(self.targets_of(entity)), None)

    def teleport_by(self, entity: Entity) -> Actions:
        """Send a player to one of an entity's targets."""
        exits = self.targets_of(entity)
        return _one_of(
            [(PlacedAction(level.SEND, 0, round(e.angles.yaw), e.origin),) for e in exits]
        )

    def is_only_given(self, item: Entity) -> bool:
        """Tell whether an item is hidden for good, as a mere pattern for a gift."""
        return bool(item.name) and item.name not in self._used

    def fired_by(self, entity: Entity, depth: int = 0) -> Actions:
        at_random = entity.kind == "target_relay" and entity.has_flag(AT_RANDOM)
        key = entity.target, at_random
        if key not in self._found:
            check_count("relays in a chain", depth, 0, MAX_CHAIN)
            self._found[key] = ()  # so that a loop ends
            branches = [self._use(target, depth + 1) for target in self.targets_of(entity)]
            self._found[key] = _one_of(branches) if at_random else _all_of(branches)
        return self._found[key]

    def _use(self, entity: Entity, depth: int) -> Actions:
        if entity in self.subjects:
            return (self.subjects[entity],)
        if entity.kind in ("target_relay", "trigger_multiple"):
            return () if is_for_one_team(entity) else self.fired_by(entity, depth)
        if entity.kind == "target_teleporter":
            return self.teleport_by(entity)
        if entity.kind == "target_delay":
            wait = round(1000 * entity.number("delay", entity.number("wait", 1.0)))
            number = self._delays.get(entity)
            if number is None:
                return ()
            spread = 1000 * abs(entity.number("random"))
            return (PlacedAction(level.DELAY, number, max(0, wait), spread=spread),)
        if entity.kind == "target_give":
            gifts = [e for e in self.targets_of(entity) if e.kind in classes.ITEMS]
            return tuple(_gift(gift) for gift in gifts)
        action = self._lone_action(entity, self.target_of(entity))
        return (action,) if action else ()

    def _lone_action(self, entity: Entity, aim: Entity | None) -> PlacedAction | None:
        if entity.kind in PLAIN:
            return PlacedAction(PLAIN[entity.kind])
        if entity.kind in SHOOTERS:
            ahead = unit(sub(aim.origin, entity.origin)) if aim else entity.direction
            spread = entity.number("random", 1.0)
            return PlacedAction(level.SHOOT, SHOOTERS[entity.kind], 0, entity.origin, ahead, spread)
        if entity.kind == "target_push":
            return PlacedAction(level.PUSH, vector=self._push(entity, aim))
        return None

    def _push(self, entity: Entity, aim: Entity | None) -> Vec3:
        if aim and aim.origin.z > entity.origin.z:
            return launch_velocity(entity.origin, aim.origin, self.gravity)
        return scale(entity.direction, entity.number("speed", PUSH_SPEED))


def is_for_one_team(entity: Entity) -> bool:
    """Routes are the same for all players, so such a relay or switch does nothing."""
    return entity.has_flag(RED_ONLY | BLUE_ONLY)


def is_teleport(actions: Actions) -> bool:
    """Tell whether actions do nothing but send a player to one of some exits."""
    exits = [(action,) for action in actions if action.kind == level.SEND]
    return bool(exits) and actions == _one_of(exits)


def _one_of(branches: Sequence[Actions]) -> Actions:
    """Chain some lists of actions so that just one is run, each as likely as any other."""
    check_count("wired actions", sum(map(len, branches)), 0, level.MAX_ACTIONS)
    rest = branches[-1] if branches else ()
    for count, branch in enumerate(reversed(branches[:-1]), 2):
        draw, done = (
            PlacedAction(level.SKIP, len(branch) + 1, count),
            PlacedAction(level.SKIP, len(rest)),
        )
        rest = (draw, *branch, done, *rest)
    return rest


def _all_of(branches: Sequence[Actions]) -> Actions:
    """A group of movers is used once, however many of its members bear the name."""
    actions: list[PlacedAction] = []
    used: set[Actions] = set()
    for branch in branches:
        if branch not in used or any(action.kind != level.MOVE for action in branch):
            actions += branch
        used.add(branch)
        check_count("wired actions", len(actions), 0, level.MAX_ACTIONS)
    return tuple(actions)


def _gift(item: Entity) -> PlacedAction:
    kind = classes.ITEMS[item.kind]
    fixed = kinds.KINDS[kind].family == kinds.ARMOR
    return PlacedAction(
        level.GIVE, kind, (not fixed and amount_of(item)) or kinds.KINDS[kind].amount
    )


def amount_of(item: Entity) -> int | None:
    return int(item.number("count")) if item.number("count") >= 1 else None
