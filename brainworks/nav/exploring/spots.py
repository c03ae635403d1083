"""Adding the spots at which trial moves end, and the links to them."""

import math
from typing import Final

from brainworks.arena.collision.solids import BLOCKS_PLAYERS, LIQUID
from brainworks.arena.collision.trace import POINT, STANDING, is_in, trace
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import Vec3, lerp, load, raised, store
from brainworks.nav.exploring.gates import carrier_gate, doorway_gate
from brainworks.nav.exploring.trials import Explorer, is_deadly, level_of
from brainworks.nav.graph import (
    AFLOAT,
    FLOOR,
    LAUNCH,
    NO_GATE,
    NOWHERE,
    SAME_FLOOR,
    Link,
    Nav,
    NavHeader,
    column_at,
    launch_near,
    spot_at,
)
from brainworks.sim.physics.body import STANDING_EYE
from brainworks.sim.physics.slide import MIN_FLOOR_NORMAL, STEP_HEIGHT
from brainworks.sim.physics.triggers import NO_TRIGGER, carrier_at
from brainworks.sim.physics.water import FEET, SWIMMING

LAYER: Final = 2.0 * SAME_FLOOR  # u between spots in water
SAME_LAUNCH: Final = 40.0  # u between places at which a trigger is touched
WAIST: Final = 0.5 * (FEET + STANDING_EYE)  # u above the origin; deeper water is swum
SHAKY_COST_MS: Final = 4000  # added to a link that works only if it is made just so
MAX_COST_MS: Final = 65_535
NO_FLOOR: Final = Vec3(0.0, 0.0, math.inf)


@kernel
def set_link(link: Link, to: int, kind: int, milliseconds: int, gate: int) -> None:
    link.to, link.kind, link.gate = to, kind, gate
    link.cost = min(max(10, milliseconds), MAX_COST_MS)


@kernel
def add_spot(nav: Nav, origin: Vec3, kind: int) -> int:
    index = nav.header.spot_count
    if index == len(nav.spots):
        return NOWHERE
    nav.header.spot_count += 1
    spot = nav.spots[index]
    store(spot.origin, origin)
    spot.kind = kind
    for link in spot.links[:]:
        link.to = NOWHERE
    return index


@kernel
def spot_here(explorer: Explorer) -> int:
    """Return the spot at which the trial has ended, adding it if it is new."""
    nav, trial = explorer.nav, explorer.trial
    origin, afloat = load(trial.body.origin), trial.body.water_level >= SWIMMING
    if trial.boarded != NO_TRIGGER:
        return _launch_spot(nav, trial.boarded, origin)
    origin = _centred_afloat(explorer, origin) if afloat else _centred(explorer, origin)
    index, column = spot_at(nav, origin), column_at(nav.header, origin.x, origin.y)
    if index != NOWHERE or column == NOWHERE:
        return index
    afloat = is_in(explorer.space.solids, raised(origin, WAIST), LIQUID)
    index = add_spot(nav, origin, AFLOAT if afloat else FLOOR)
    if index != NOWHERE:
        spot, carrier = nav.spots[index], carrier_gate(explorer, origin)
        spot.next_in_column, nav.columns[column] = widen(nav.columns[column]), index
        spot.carried = carrier != NO_GATE
        spot.gate = carrier if spot.carried else doorway_gate(explorer, origin)
        sole = raised(origin, FEET - 2.0 * STEP_HEIGHT)
        below = trace(explorer.space.solids, POINT, origin, sole, BLOCKS_PLAYERS)
        spot.overhangs = not afloat and below.fraction == 1.0
        spot.airless = is_in(explorer.space.solids, raised(origin, STANDING_EYE), LIQUID)
    return index


@kernel
def _launch_spot(nav: Nav, trigger: int, origin: Vec3) -> int:
    index = launch_near(nav, trigger, origin, SAME_LAUNCH)
    if index == NOWHERE:
        index = add_spot(nav, origin, LAUNCH)
        if index != NOWHERE:
            spot = nav.spots[index]
            spot.trigger, spot.next_in_column = trigger, widen(nav.header.launches[trigger])
            nav.header.launches[trigger] = index
    return index


@kernel
def floor_under(explorer: Explorer, origin: Vec3, depth: float) -> Vec3:
    """Return where one could stand below an origin, unharmed and unmoved; else NO_FLOOR."""
    below = raised(origin, -depth)
    hit = trace(explorer.space.solids, STANDING, origin, below, BLOCKS_PLAYERS)
    floor = lerp(origin, below, hit.fraction)
    firm = hit.normal.z >= MIN_FLOOR_NORMAL and not hit.start_solid
    return floor if firm and _is_calm(explorer, floor) else NO_FLOOR


@kernel
def _is_calm(explorer: Explorer, origin: Vec3) -> bool:
    free = carrier_at(level_of(explorer), STANDING, origin, False) == NO_TRIGGER
    return free and not is_deadly(level_of(explorer), origin)


@kernel
def is_clear(explorer: Explorer, start: Vec3, end: Vec3) -> bool:
    hit = trace(explorer.space.solids, STANDING, start, end, BLOCKS_PLAYERS)
    return hit.fraction == 1.0 and not hit.start_solid


@kernel
def _centred(explorer: Explorer, origin: Vec3) -> Vec3:
    """Move to the middle of the cell, if one can stand there."""
    for lift in (STEP_HEIGHT, 0.0):  # the second is for a low ceiling
        lifted = raised(origin, lift)
        centre = cell_centre(explorer.nav.header, lifted)
        if is_clear(explorer, lifted, centre):
            floor = floor_under(explorer, centre, lift + STEP_HEIGHT)
            return origin if floor == NO_FLOOR else floor
    return origin


@kernel
def _centred_afloat(explorer: Explorer, origin: Vec3) -> Vec3:
    centre = cell_centre(explorer.nav.header, origin)
    for height in (LAYER * math.floor(origin.z / LAYER + 0.5), origin.z):
        place = Vec3(centre.x, centre.y, height)
        wet = is_in(explorer.space.solids, raised(place, WAIST), LIQUID)
        if wet and is_clear(explorer, origin, place) and _is_calm(explorer, place):
            return place
    return origin


@kernel
def cell_centre(header: NavHeader, point: Vec3) -> Vec3:
    x = header.west + (math.floor((point.x - header.west) / header.cell) + 0.5) * header.cell
    y = header.south + (math.floor((point.y - header.south) / header.cell) + 0.5) * header.cell
    return Vec3(x, y, point.z)
