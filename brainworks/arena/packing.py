"""Checks an arena's brushes and entities, and packs them into the tables that kernels read."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, field, replace
from typing import NamedTuple

from brainworks.arena import kinds, level
from brainworks.arena.collision.brushes import Brush
from brainworks.arena.collision.bvh import build_trees
from brainworks.arena.collision.loading import trace_on_load
from brainworks.arena.collision.solids import BLOCKS_PLAYERS, MAX_MOVERS, SOLID, Node, Plane, Solids
from brainworks.arena.collision.trace import ITEM, STANDING, part_of, pivot_of
from brainworks.arena.collision.wide_bvh import solids_of
from brainworks.arena.landmarks import choose_landmarks
from brainworks.arena.level import NO_MOVER, NO_RESPAWN, SPAWN_LIFT, MapEntities
from brainworks.arena.modes import DEATHMATCH_SPAWN, TEAM_NAMES
from brainworks.arena.placed import (
    Actions,
    PlacedAction,
    PlacedFlag,
    PlacedItem,
    PlacedMover,
    PlacedSpawn,
    PlacedTrigger,
    launch_velocity,
)
from brainworks.arena.timetable import goes_by_clock, place_by_clock
from brainworks.core.clock import NEVER
from brainworks.core.errors import InputError
from brainworks.core.jit.records import Records, dtype_of, zeros
from brainworks.core.vec import ZERO, Vec3, lerp, raised, store

MAX_BRUSHES = 20_000  # and facets of curves
GRAVITY, MIN_GRAVITY, MAX_GRAVITY = 800.0, 50, 4000  # u/s²
ITEM_FALL = 4096.0  # u
VOID_DEPTH = 256.0  # u below the lowest brush
MAX_WAIT = 100_000.0  # s; longer than any match


@dataclass(frozen=True)
class Blueprint:
    brushes: Sequence[Brush]
    spawns: Sequence[PlacedSpawn]
    items: Sequence[PlacedItem] = ()
    triggers: Sequence[PlacedTrigger] = ()
    gravity: float = GRAVITY
    movers: Sequence[PlacedMover] = ()
    fixtures: Sequence[Brush] = ()  # solid, but not part of the world itself
    delays: Sequence[Actions] = ()  # what each sets off when it runs out
    # With this, a buried item or spawn is left out and named here, and is no error.
    buried: list[str] | None = None
    flags: Sequence[PlacedFlag] = ()  # none, or red's and blue's
    locations: Sequence[Vec3] = ()  # the places that the map names


TABLE_LAYOUT = dtype_of(Node), dtype_of(Plane), dtype_of(MapEntities)


class Tables(NamedTuple):
    nodes: Records
    planes: Records
    map_entities: Records  # one

    def build_solids(self) -> Solids:
        """With the movers where they start."""
        return solids_of(self.nodes, self.planes, self.map_entities[0].placement)


def has_room(solids: Solids, origin: Vec3) -> bool:
    return not trace_on_load(solids, STANDING, origin, origin, BLOCKS_PLAYERS).start_solid


def check_room(solids: Solids, what: str, origin: Vec3) -> None:
    if not has_room(solids, origin):
        raise InputError(f"{what} has no room for a player, who is 30 u wide and 56 u tall.")


def check_count(what: str, count: int, low: int, high: int) -> None:
    if not low <= count <= high:
        found = "more" if count else "none"
        raise InputError(f"an arena needs from {low} to {high} {what}, and this has {found}.")


def pack(blueprint: Blueprint) -> Tables:
    parts = [mover.brushes for mover in blueprint.movers]
    parts += [blueprint.fixtures] if blueprint.fixtures else []
    trees = [blueprint.brushes, *parts, *(t.brushes for t in blueprint.triggers if t.brushes)]
    check_count("brushes", len(blueprint.brushes) and sum(map(len, trees)), 1, MAX_BRUSHES)
    check_count("spawns", len(blueprint.spawns), 1, level.MAX_SPAWNS)
    check_count("items", len(blueprint.items), 0, level.MAX_ITEMS)
    check_count("pads, teleporters and triggers", len(blueprint.triggers), 0, level.MAX_TRIGGERS)
    check_count("doors, lifts and other movers", len(blueprint.movers), 0, MAX_MOVERS)
    check_count("delays", len(blueprint.delays), 0, level.MAX_DELAYS)
    corners = sum(len(mover.corners) for mover in blueprint.movers)
    check_count("corners of trains' paths", corners, 0, level.MAX_CORNERS)
    nodes, planes, roots = build_trees(trees)
    tables = Tables(nodes, planes, zeros(MapEntities, 1))
    entities = tables.map_entities[0]
    entities.gravity, entities.void_below = (
        blueprint.gravity,
        nodes[roots]["low"]["z"].min() - VOID_DEPTH,
    )
    entities.placement.count = len(parts)
    entities.placement.parts["root"][: len(parts)] = roots[1 : 1 + len(parts)]
    packer = _Packer(blueprint, tables.build_solids(), entities)
    packer.add_movers()
    packer.add_items()
    packer.add_spawns()
    packer.add_triggers(roots[1 + len(parts) :])
    packer.add_flags()
    packer.add_landmarks()
    packer.wire_up()
    return tables


def note_item_places(entities: Records) -> None:
    for axis in "xyz":
        entities.item_places[axis] = entities.items["origin"][axis]
    entities.item_places["carried"] = entities.items["carrier"] != NO_MOVER


def _named(what: str, origin: Vec3) -> str:
    return f"{what} at {origin.x:g} {origin.y:g} {origin.z:g}"


def _ms(seconds: float) -> int:
    return NEVER if seconds > MAX_WAIT else round(max(seconds, 0.0) * 1000)


@dataclass
class _Packer:
    blueprint: Blueprint
    solids: Solids
    entities: Records
    item_rows: dict[int, int] = field(default_factory=dict)  # of the items that were kept
    unwired: list[tuple[Records, Actions]] = field(default_factory=list)

    def add_movers(self) -> None:
        leaders: dict[str, int] = {}
        self.entities.mover_count = len(self.blueprint.movers)
        for index, placed in enumerate(self.blueprint.movers):
            mover = self.entities.movers[index]
            mover.kind, mover.home, mover.far = placed.kind, placed.home, placed.far
            mover.travel = max(1, _ms(min(placed.travel, MAX_WAIT)))
            mover.wait, mover.phase, mover.damage = _ms(placed.wait), placed.phase, placed.damage
            group = placed.mover_group
            mover.leader = index if group is None else leaders.setdefault(group, index)
            mover.sensor_low, mover.sensor_high = placed.sensor or (ZERO, ZERO)
            mover.senses, mover.shootable = placed.sensor is not None, placed.shootable
            mover.crushes = placed.crushes
            mover.angles, mover.turn = placed.angles, placed.turn
            mover.pivot = pivot_of(self.solids, index)
            self._add_path(mover, placed)
            part = self.entities.placement.parts[index]
            store(part.offset, placed.home)
            if goes_by_clock(mover):
                place_by_clock(part, self.entities, mover, 0)
            self.unwired.append((mover.wiring, placed.actions))

    def _add_path(self, mover: Records, placed: PlacedMover) -> None:
        mover.first_corner = self.entities.movers["corner_count"].sum()
        mover.corner_count = len(placed.corners)
        for row, corner in enumerate(placed.corners, mover.first_corner):
            travel = max(1, _ms(corner.travel))
            self.entities.corners[row] = corner.offset, _ms(corner.wait), travel

    def add_items(self) -> None:
        leaders: dict[str, int] = {}
        for index, item in enumerate(self.blueprint.items):
            rest = self._resting_place(index, item)
            if rest is None:
                continue
            row = self.item_rows[index] = self.entities.item_count
            self.entities.item_count += 1
            spot, kind = self.entities.items[row], kinds.KINDS[item.kind]
            spot.origin, spot.carrier = rest
            spot.kind, spot.hidden = item.kind, item.hidden
            spot.amount = item.amount if item.amount and kind.family != kinds.ARMOR else kind.amount
            wait = item.respawn or kind.respawn
            spot.respawn = _ms(wait) if 0 <= wait <= MAX_WAIT else NO_RESPAWN
            spot.jitter = _ms(min(item.jitter, MAX_WAIT))
            group = item.spawn_group
            spot.spawn_group = row if group is None else leaders.setdefault(group, row)
            self.unwired.append((spot.wiring, item.actions))
        note_item_places(self.entities)

    def _resting_place(self, index: int, item: PlacedItem) -> tuple[Vec3, int] | None:
        if item.hanging:
            return item.origin, NO_MOVER
        floor = raised(item.origin, -ITEM_FALL)
        hit = trace_on_load(self.solids, ITEM, item.origin, floor, SOLID)
        if self.blueprint.buried is None and (hit.start_solid or hit.fraction == 1.0):
            buried = "is inside a brush; it needs a clear cube of 30 u"
            fault = buried if hit.start_solid else "has no floor below it"
            raise InputError(f"item #{index + 1} ({kinds.KIND_NAMES[item.kind]}) {fault}.")
        if hit.start_solid and self.blueprint.buried is not None:
            self.blueprint.buried.append(_named(kinds.KIND_NAMES[item.kind], item.origin))
        carrier = part_of(hit) if part_of(hit) < self.entities.mover_count else NO_MOVER
        return None if hit.start_solid else (lerp(item.origin, floor, hit.fraction), carrier)

    def add_spawns(self) -> None:
        for number, placed in enumerate(self.blueprint.spawns, 1):
            origin = raised(placed.origin, SPAWN_LIFT)
            if self.blueprint.buried is not None and not has_room(self.solids, origin):
                self.blueprint.buried.append(_named("spawn spot", placed.origin))
                continue
            check_room(self.solids, f"spawn #{number}", origin)
            spawn = self.entities.spawns[self.entities.spawn_count]
            self.entities.spawn_count += 1
            spawn.origin, spawn.yaw, spawn.uses = placed.origin, placed.yaw, placed.uses
            self.unwired.append((spawn.wiring, placed.actions))
        if self.entities.spawn_count == 0:
            raise InputError("every spawn is inside a brush.")
        uses = self.entities.spawns["uses"][: self.entities.spawn_count]
        if not (uses & DEATHMATCH_SPAWN).any():  # the personal teleporter needs one
            uses |= DEATHMATCH_SPAWN

    def add_flags(self) -> None:
        self.entities.has_flags = bool(self.blueprint.flags)
        for team, flag in enumerate(self.blueprint.flags):
            floor = flag.origin if flag.hanging else raised(flag.origin, -ITEM_FALL)
            hit = trace_on_load(self.solids, ITEM, flag.origin, floor, SOLID)
            lost = hit.start_solid or (hit.fraction == 1.0 and not flag.hanging)
            if lost and self.blueprint.buried is None:
                fault = "is inside a brush" if hit.start_solid else "has no floor below it"
                raise InputError(f"the {TEAM_NAMES[team]} flag {fault}.")
            rest = flag.origin if lost else lerp(flag.origin, floor, hit.fraction)
            store(self.entities.stands[team], rest)

    def add_landmarks(self) -> None:
        places = choose_landmarks(self.blueprint.locations, self.entities)
        self.entities.landmark_count = len(places)
        self.entities.landmarks[: len(places)] = places

    def add_triggers(self, roots: list[int]) -> None:
        self.entities.trigger_count = len(self.blueprint.triggers)
        for trigger, placed in zip(self.entities.triggers, self.blueprint.triggers, strict=False):
            trigger.low, trigger.high, trigger.kind = placed.low, placed.high, placed.kind
            trigger.root = roots.pop(0) if placed.brushes else 0
            trigger.target, trigger.yaw = placed.target, placed.yaw
            trigger.damage, trigger.rest = placed.damage, _ms(placed.rest)
            trigger.jitter, trigger.starts_off = _ms(placed.jitter), placed.starts_off
            if placed.kind == level.PAD:
                middle, gravity = lerp(placed.low, placed.high, 0.5), self.blueprint.gravity
                trigger.launch = placed.launch or launch_velocity(middle, placed.target, gravity)
            self.unwired.append((trigger.wiring, placed.actions))

    def wire_up(self) -> None:
        """Lay out each distinct list of actions once."""
        self.entities.delay_count = len(self.blueprint.delays)
        self.unwired += zip(self.entities.delays, self.blueprint.delays, strict=False)
        spans: dict[Actions, tuple[int, int]] = {}
        used = 0
        for wiring, actions in self.unwired:
            if actions not in spans:
                spans[actions] = used, len(actions)
                check_count("wired actions", used + len(actions), 0, level.MAX_ACTIONS)
                for action in actions:
                    self.entities.actions[used] = astuple(self._renumbered(action))
                    used += 1
            wiring.first, wiring.count = spans[actions]

    def _renumbered(self, action: PlacedAction) -> PlacedAction:
        """An action for an item that was left out keeps its row, since SKIP counts rows."""
        if action.kind != level.REVEAL:
            return action
        if action.subject not in self.item_rows:
            return PlacedAction(level.SKIP)
        return replace(action, subject=self.item_rows[action.subject])
