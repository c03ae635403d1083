"""The item slots of an observation: of each sort, the item that could be had soonest."""

from typing import Annotated, Final

import numpy as np

from brainworks.arena.kinds import KIND_NAMES, KINDS
from brainworks.arena.level import MAX_ITEMS, Level, item_origin
from brainworks.core.clock import NEVER
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.records import F32, I64, Array, clear_record, widen, zeros
from brainworks.core.jit.simd import LANES, lanes_at, least, lowest_bit, most, put_lanes, root
from brainworks.core.vec import Vec3, distance, load, sub
from brainworks.engine.controller import Controller
from brainworks.envs.spaces.v0.frame import (
    DISTANCE,
    DURATION,
    Frame,
    first_step,
    put_route,
    put_vector,
)
from brainworks.envs.spaces.v0.layout import ITEM_SLOTS, GoalSlot, ItemSlot, Observation
from brainworks.nav.graph import ROUTE_TIME_UNIT, Nav, region_at, route_time
from brainworks.nav.steering import prefetch_waypoint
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


SLOT_COUNT: Final = len(ITEM_SLOTS)
SLOT_LANES: Final = 2 * LANES  # room for all the slots
# An offer is one number: a time in these units, with an item's index in the bits below them.
INDEX_BITS: Final = 9  # for the map's items, and then the drops
UNITS_A_MS: Final = 2**INDEX_BITS
UNITS_A_ROUTE_TIME: Final = round(1000 * ROUTE_TIME_UNIT) * UNITS_A_MS
NO_OFFER: Final = 2**62


class Picks:
    """The chosen items, with each value side by side, so that eight are worked out at once."""

    offers: Annotated[Array[I64], SLOT_LANES]  # the soonest time, above the item's index
    x: Annotated[Array[F32], SLOT_LANES]  # from the player
    y: Annotated[Array[F32], SLOT_LANES]
    z: Annotated[Array[F32], SLOT_LANES]
    step_x: Annotated[Array[F32], SLOT_LANES]  # to the first waypoint
    step_y: Annotated[Array[F32], SLOT_LANES]
    time: Annotated[Array[F32], SLOT_LANES]
    wait: Annotated[Array[F32], SLOT_LANES]


BLANK_PICKS: Final = zeros(Picks, 1)


@kernel
def choose_items(picks: Picks, frame: Frame, percept: Percept, level: Level, nav: Nav) -> None:
    entities = level.entities
    clear_record(picks)
    for sort in range(SLOT_LANES):
        picks.offers[sort] = NO_OFFER
    for index in range(entities.item_count):
        item, due = entities.items[index], widen(percept.items[index].due)
        sort = SLOT_OF_KIND[item.kind]
        useless = (sort == AMMO_SLOT) & (percept.me.owns[KINDS[item.kind].which] == 0)
        time = _time_to(frame, nav, widen(nav.header.item_goals[index]), load(item.origin))
        time = max(time, (due - percept.time) * UNITS_A_MS * frame.memory)
        _offer(picks, sort, time | NO_OFFER * (useless | (frame.memory & (due == NEVER))), index)
    for index in range(percept.drop_count):
        drop = percept.drops[index]
        if frame.memory or drop.seen_at == percept.time:
            time = _time_to(frame, nav, region_at(nav, load(drop.origin)), load(drop.origin))
            _offer(picks, SLOT_OF_KIND[drop.kind], time, entities.item_count + index)
    for sort in range(SLOT_COUNT):
        index = min(picks.offers[sort] % 2**INDEX_BITS, MAX_ITEMS - 1)
        prefetch_waypoint(nav, frame.spot, widen(nav.header.item_goals[index]))


@kernel
def _time_to(frame: Frame, nav: Nav, region: int, place: Vec3) -> int:
    if frame.routes:
        return route_time(nav, frame.spot, region) * UNITS_A_ROUTE_TIME
    return int(distance(frame.origin, place) / RUN_SPEED * 1000.0) * UNITS_A_MS


@kernel
def _offer(picks: Picks, sort: int, time: int, index: int) -> None:
    picks.offers[sort] = min(picks.offers[sort], time | index)


@kernel
def put_items(
    out: Observation, picks: Picks, frame: Frame, percept: Percept, level: Level, nav: Nav
) -> None:
    """Fill the slots with the items that were chosen."""
    chosen = 0
    for sort in range(SLOT_COUNT):
        chosen |= int(picks.offers[sort] < NO_OFFER) << sort
    left = chosen
    while left != 0:
        _locate(out.items[lowest_bit(left)], picks, lowest_bit(left), frame, percept, level, nav)
        left &= left - 1
    for first in range(0, SLOT_LANES, LANES):
        _scale(picks, first, frame.ahead)
    while chosen != 0:
        sort, chosen = lowest_bit(chosen), chosen & (chosen - 1)
        slot, offset, route = out.items[sort], out.items[sort].offset, out.items[sort].route
        offset.ahead, offset.right, offset.up = picks.x[sort], picks.y[sort], picks.z[sort]
        route.ahead, route.right, route.time = (
            picks.step_x[sort],
            picks.step_y[sort],
            picks.time[sort],
        )
        slot.exists, slot.wait = 1.0, picks.wait[sort]


@hot_kernel
def _locate(
    slot: ItemSlot, picks: Picks, sort: int, frame: Frame, percept: Percept, level: Level, nav: Nav
) -> None:
    """Indices past the map's items are those of drops."""
    index, entities = picks.offers[sort] % 2**INDEX_BITS, level.entities
    if index < entities.item_count:
        place = item_origin(entities.items[index], entities, percept.placement)
        region, wait = (
            widen(nav.header.item_goals[index]),
            max(0, percept.items[index].due - percept.time),
        )
    else:
        place = load(percept.drops[index - entities.item_count].origin)
        region, wait = region_at(nav, place), 0
    slot.present, picks.wait[sort] = wait == 0, wait * 0.001 * frame.memory
    if not frame.memory and wait == 0:
        slot.present = can_see(gaze_of(percept.me.body), level.solids, place)
    picks.x[sort], picks.y[sort], picks.z[sort] = sub(place, frame.origin)
    if frame.routes:
        step, picks.time[sort] = first_step(frame, nav, region, place)
        picks.step_x[sort], picks.step_y[sort] = step.x, step.y


@hot_kernel
def _scale(picks: Picks, first: int, ahead: Vec3) -> None:
    """Do to eight picks what `put_vector` and `put_route` do to one."""
    x, y, z = lanes_at(picks.x, first), lanes_at(picks.y, first), lanes_at(picks.z, first)
    factor = 1.0 / (root(x * x + y * y + z * z) + DISTANCE)
    put_lanes(picks.x, first, (x * ahead.x + y * ahead.y) * factor)
    put_lanes(picks.y, first, (x * ahead.y - y * ahead.x) * factor)
    put_lanes(picks.z, first, z * factor)
    x, y = lanes_at(picks.step_x, first), lanes_at(picks.step_y, first)
    factor = 1.0 / (root(x * x + y * y) + 1e-20)
    put_lanes(picks.step_x, first, least(most((x * ahead.x + y * ahead.y) * factor, -1.0), 1.0))
    put_lanes(picks.step_y, first, least(most((x * ahead.y - y * ahead.x) * factor, -1.0), 1.0))
    time, wait = lanes_at(picks.time, first), lanes_at(picks.wait, first)
    put_lanes(picks.time, first, time / (time + DURATION))
    put_lanes(picks.wait, first, wait / (wait + WAIT))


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
