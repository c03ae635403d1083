"""The item slots of an observation: of each sort, the item that could be had soonest."""

import math
from typing import Final

import numpy as np

from brainworks.arena.kinds import KIND_NAMES, KINDS
from brainworks.arena.level import Level, item_origin
from brainworks.core.clock import NEVER
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import Vec3, distance, load, sub
from brainworks.engine.controller import Controller
from brainworks.envs.spaces.v0.frame import DISTANCE, Frame, put_route, put_vector, squash
from brainworks.envs.spaces.v0.layout import ITEM_SLOTS, GoalSlot, ItemSlot, Observation
from brainworks.nav.graph import Nav, region_at, travel_time
from brainworks.senses.gaze import can_see, gaze_of
from brainworks.senses.percept import Percept
from brainworks.sim.physics.movement import RUN_SPEED

WAIT: Final = 10.0  # s that squash to one half
AMMO_SLOT: Final = ITEM_SLOTS.index("ammo")
_FAMILY_SLOTS: Final = ("ammo", "ammo", "armor", "health", "powerup", "holdable")
SLOT_OF_KIND: Final = np.array(
    [
        ITEM_SLOTS.index(name if name in ITEM_SLOTS else _FAMILY_SLOTS[KINDS[kind].family])
        for kind, name in enumerate(KIND_NAMES)
    ]
)


@kernel
def put_items(out: Observation, frame: Frame, percept: Percept, level: Level, nav: Nav) -> None:
    """Until a slot is filled, its `wait` holds the best time so far, and `exists` whose it is."""
    entities = level.entities
    for slot in out.items[:]:
        slot.wait = math.inf
    for index in range(entities.item_count):
        item, due = entities.items[index], widen(percept.items[index].due)
        sort = SLOT_OF_KIND[item.kind]
        useless = (sort == AMMO_SLOT) & (percept.me.owns[KINDS[item.kind].which] == 0)
        time = _time_to(frame, nav, widen(nav.header.item_goals[index]), load(item.origin))
        wait = (due - percept.time) * 0.001 * frame.memory
        soonest = time if time > wait else wait
        _offer(
            out.items[sort],
            math.inf if useless | (frame.memory & (due == NEVER)) else soonest,
            index,
        )
    for index in range(percept.drop_count):
        drop = percept.drops[index]
        if frame.memory or drop.seen_at == percept.time:
            time = _time_to(frame, nav, region_at(nav, load(drop.origin)), load(drop.origin))
            _offer(out.items[SLOT_OF_KIND[drop.kind]], time, entities.item_count + index)
    for slot in out.items[:]:
        chosen = int(slot.exists) if slot.wait < math.inf else -1
        slot.exists = slot.wait = 0.0
        if chosen >= 0:
            _fill(slot, chosen, frame, percept, level, nav)


@kernel
def _time_to(frame: Frame, nav: Nav, region: int, place: Vec3) -> float:
    if frame.routes:
        return travel_time(nav, frame.spot, region)
    return distance(frame.origin, place) / RUN_SPEED


@kernel
def _offer(slot: ItemSlot, time: float, index: int) -> None:
    sooner = time < slot.wait  # as a choice and not a branch, which could not be predicted
    slot.exists = index if sooner else slot.exists
    slot.wait = time if sooner else slot.wait


@kernel
def _fill(
    slot: ItemSlot, index: int, frame: Frame, percept: Percept, level: Level, nav: Nav
) -> None:
    """Indices past the map's items are those of drops."""
    if index < level.entities.item_count:
        place, region = (
            item_origin(level.entities.items[index], level.entities, percept.placement),
            widen(nav.header.item_goals[index]),
        )
        wait = max(0, percept.items[index].due - percept.time) / 1000.0
    else:
        place, wait = load(percept.drops[index - level.entities.item_count].origin), 0.0
        region = region_at(nav, place)
    slot.exists = 1.0
    if frame.memory:
        slot.present, slot.wait = wait == 0.0, squash(wait, WAIT)
    else:
        slot.present = wait == 0.0 and can_see(gaze_of(percept.me.body), level.solids, place)
    put_vector(slot.offset, frame, sub(place, frame.origin), DISTANCE)
    if frame.routes:
        put_route(slot.route, frame, nav, region, place)


@kernel
def put_goal(
    slot: GoalSlot, frame: Frame, percept: Percept, controller: Controller, level: Level, nav: Nav
) -> None:
    if controller.goal > 0:
        place = item_origin(
            level.entities.items[controller.goal - 1], level.entities, percept.placement
        )
        slot.exists = 1.0
        put_vector(slot.offset, frame, sub(place, frame.origin), DISTANCE)
        if frame.routes:
            put_route(
                slot.route, frame, nav, widen(nav.header.item_goals[controller.goal - 1]), place
            )
