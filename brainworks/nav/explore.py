"""Finds every spot and link by playing moves outwards from the spawn points."""

import math
from typing import Final, NamedTuple

from brainworks.arena import level
from brainworks.arena.level import SPAWN_LIFT, Plan
from brainworks.arena.solids import BLOCKS_PLAYERS
from brainworks.arena.space import Space, overlaps
from brainworks.arena.trace import STANDING, trace
from brainworks.core.clock import DT
from brainworks.core.kernels import entry_point, kernel
from brainworks.core.records import clear_record, widen
from brainworks.core.vec import ZERO, Vec3, along, distance, flat, lerp, load, raised, store, sub
from brainworks.nav.graph import (
    BEARINGS,
    CLIMB,
    DROP,
    LEAP,
    NOWHERE,
    PAD,
    PORTAL,
    SAME_FLOOR,
    WALK,
    Chart,
    Nav,
    column_at,
    spot_at,
)
from brainworks.nav.steering import at_take_off, bearing_of, press_towards, reversed_link
from brainworks.sim.body import Body
from brainworks.sim.command import FULL, Command
from brainworks.sim.movement import JUMP_SPEED, RUN_SPEED, Physics, fall_damage, move
from brainworks.sim.slide import MIN_FLOOR_NORMAL, STEP_HEIGHT
from brainworks.sim.triggers import NO_TRIGGER, apply_trigger

MAX_FLIGHT_TICKS: Final = 400
SPARE_TICKS: Final = 3  # beyond what a cell takes at full speed; then the way counts as blocked
DAMAGE_COST: Final = 0.1  # s of detour that a point of fall damage is worth
JUMP_COST: Final = 0.2  # s; a jump is noisy and can go wrong
FAILED, LOST = -1, -2  # a move that led nowhere, and one that never landed


class Explorer(NamedTuple):
    nav: Nav
    space: Space
    plan: Plan
    body: Body
    command: Command


class Attempt(NamedTuple):
    kind: int  # of link, or negative
    seconds: float


@entry_point("navigation")
def explore(explorer: Explorer) -> None:
    """Fill in the spots and their links. If they run out, `spot_count` ends at their number."""
    nav, plan = explorer.nav, explorer.plan
    for index in range(plan.spawn_count):
        _stand_at(explorer, raised(load(plan.spawns[index].origin), SPAWN_LIFT))
        explorer.body.on_ground = False
        if _land(explorer, DROP, ZERO).kind >= 0:
            _spot_here(explorer)
    index = 0
    while index < nav.chart.spot_count < len(nav.spots):
        _link_spot(explorer, index)
        index += 1


@kernel
def _link_spot(explorer: Explorer, index: int) -> None:
    spot, edges = explorer.nav.spots[index], 0
    for bearing in range(BEARINGS):
        attempt = _walk(explorer, load(spot.origin), bearing)
        spot.brink = spot.brink or attempt.kind == LOST
        edges |= (attempt.kind == DROP or attempt.kind == LOST) << bearing
        _record(explorer, index, bearing, attempt)
    spot.roomy = True
    for bearing in range(BEARINGS):
        link, back = spot.links[bearing], spot.links[reversed_link(bearing)]
        spot.roomy = spot.roomy and link.to != NOWHERE and link.kind == WALK
        at_edge = (edges >> bearing) & 1
        if at_edge and back.to != NOWHERE and back.kind == WALK:
            run_up = load(explorer.nav.spots[back.to].origin)
            attempt = _leap(explorer, run_up, load(spot.origin), bearing)
        elif link.to == NOWHERE and not at_edge:
            attempt = _climb(explorer, load(spot.origin), bearing)
        else:
            continue
        _record(explorer, index, BEARINGS + bearing, attempt)


@kernel
def _record(explorer: Explorer, index: int, slot: int, attempt: Attempt) -> None:
    """Link a spot to where the body now stands."""
    reached = NOWHERE if attempt.kind < 0 else _spot_here(explorer)
    if reached == NOWHERE or reached == index:
        return
    spots, seconds = explorer.nav.spots, attempt.seconds
    if attempt.kind == WALK:
        seconds = distance(load(spots[index].origin), load(spots[reached].origin)) / RUN_SPEED
    elif slot >= BEARINGS:
        seconds += JUMP_COST
    link = spots[index].links[slot]
    link.to, link.kind, link.cost = reached, attempt.kind, max(10, int(seconds * 1000.0))


@kernel
def _walk(explorer: Explorer, start: Vec3, bearing: int) -> Attempt:
    """Run towards the middle of the next cell, and see what comes of it."""
    body, chart = explorer.body, explorer.nav.chart
    target = _cell_centre(chart, along(_cell_centre(chart, start), bearing_of(bearing), chart.cell))
    _stand_at(explorer, start)
    for tick in range(_patience(chart)):
        press_towards(explorer.command, sub(target, load(body.origin)), 0.0)
        kind, _ = _step(explorer, WALK)
        if kind == WALK and not body.on_ground and not _step_down(explorer):
            kind = DROP
        if kind != WALK:
            flight = _land(explorer, kind, bearing_of(bearing))
            return Attempt(flight.kind, flight.seconds + tick * DT)
        here = load(body.origin)
        if column_at(chart, here.x, here.y) == column_at(chart, target.x, target.y):
            return Attempt(WALK, 0.0)
    return Attempt(FAILED, 0.0)


@kernel
def _climb(explorer: Explorer, start: Vec3, bearing: int) -> Attempt:
    """Jump onto whatever is in the way, unless it is plainly too high."""
    top = raised(start, _jump_height(explorer.plan) + STEP_HEIGHT)
    beyond = along(top, bearing_of(bearing), explorer.nav.chart.cell)
    solids = explorer.space.solids
    if trace(solids, STANDING, top, beyond, BLOCKS_PLAYERS).fraction < 1.0:
        return Attempt(FAILED, 0.0)
    _stand_at(explorer, start)
    attempt = _jump(explorer, CLIMB, bearing)
    return attempt if explorer.body.origin.z > start.z + SAME_FLOOR else Attempt(FAILED, 0.0)


@kernel
def _leap(explorer: Explorer, run_up: Vec3, edge: Vec3, bearing: int) -> Attempt:
    """Jump from an edge after a run-up."""
    _stand_at(explorer, run_up)
    press_towards(explorer.command, bearing_of(bearing), 0.0)
    for _ in range(_patience(explorer.nav.chart)):
        if not at_take_off(load(explorer.body.origin), edge, bearing):
            _step(explorer, WALK)
    if not explorer.body.on_ground:
        return Attempt(FAILED, 0.0)
    return _jump(explorer, LEAP, bearing)


@kernel
def _jump(explorer: Explorer, kind: int, bearing: int) -> Attempt:
    press_towards(explorer.command, bearing_of(bearing), 0.0)
    explorer.command.up = FULL
    carried, _ = _step(explorer, kind)
    explorer.command.up = 0
    attempt = _land(explorer, carried, bearing_of(bearing))
    return attempt if attempt.kind == kind else Attempt(FAILED, 0.0)


@kernel
def _land(explorer: Explorer, kind: int, direction: Vec3) -> Attempt:
    """Fly on until the body stands. Pads and teleporters are ridden with no keys."""
    body, seconds = explorer.body, DT
    for _ in range(MAX_FLIGHT_TICKS):
        if body.on_ground:
            return Attempt(kind, seconds)
        if body.origin.z < explorer.plan.void_below:
            break
        press_towards(explorer.command, ZERO if kind >= PAD else direction, 0.0)
        kind, damage = _step(explorer, kind)
        seconds += DT + DAMAGE_COST * damage
    return Attempt(LOST, 0.0)


@kernel
def _step(explorer: Explorer, kind: int) -> tuple[int, int]:
    """Play one tick. Return the kind of link that this now is, and any fall damage."""
    body, plan = explorer.body, explorer.plan
    happened = move(body, explorer.command, explorer.space, Physics(plan.gravity, RUN_SPEED, False))
    touched = apply_trigger(body, plan, False)
    if touched != NO_TRIGGER:
        body.on_ground, body.yaw = False, 0
        kind = PAD if plan.triggers[touched].kind == level.PAD else PORTAL
    return kind, fall_damage(happened)


@kernel
def _step_down(explorer: Explorer) -> bool:
    """Settle onto a floor that is a stair's height below. A runner would skip down it."""
    origin = load(explorer.body.origin)
    floor = _floor_under(explorer, origin, STEP_HEIGHT + 1.0)
    if floor.z < origin.z:
        store(explorer.body.origin, floor)
        store(explorer.body.velocity, flat(load(explorer.body.velocity)))
        explorer.body.on_ground = True
    return explorer.body.on_ground


@kernel
def _floor_under(explorer: Explorer, origin: Vec3, depth: float) -> Vec3:
    """Return where one would stand below an origin, clear of triggers; else infinitely high."""
    below, plan = raised(origin, -depth), explorer.plan
    hit = trace(explorer.space.solids, STANDING, origin, below, BLOCKS_PLAYERS)
    floor = lerp(origin, below, hit.fraction)
    usable = hit.normal.z >= MIN_FLOOR_NORMAL and not hit.start_solid
    for trigger in plan.triggers[: plan.trigger_count]:
        usable = usable and not overlaps(STANDING, floor, trigger.low, trigger.high)
    return floor if usable else raised(origin, math.inf)


@kernel
def _spot_here(explorer: Explorer) -> int:
    """Return the spot where the body stands, adding it if it is new."""
    nav, chart = explorer.nav, explorer.nav.chart
    origin = _centred(explorer, load(explorer.body.origin))
    index, column = spot_at(nav, origin), column_at(chart, origin.x, origin.y)
    if index != NOWHERE or column == NOWHERE or chart.spot_count == len(nav.spots):
        return index
    index = chart.spot_count
    chart.spot_count += 1
    spot = nav.spots[index]
    store(spot.origin, origin)
    spot.next_in_column = widen(nav.columns[column])
    nav.columns[column] = index
    for link in spot.links[:]:
        link.to = NOWHERE
    return index


@kernel
def _centred(explorer: Explorer, origin: Vec3) -> Vec3:
    """Move to the middle of the cell, if one can stand there."""
    lifted = raised(origin, STEP_HEIGHT)
    centre = _cell_centre(explorer.nav.chart, lifted)
    across = trace(explorer.space.solids, STANDING, lifted, centre, BLOCKS_PLAYERS)
    floor = _floor_under(explorer, centre, 2.0 * STEP_HEIGHT)
    return floor if across.fraction == 1.0 and floor.z <= centre.z else origin


@kernel
def _cell_centre(chart: Chart, point: Vec3) -> Vec3:
    x = chart.west + (math.floor((point.x - chart.west) / chart.cell) + 0.5) * chart.cell
    y = chart.south + (math.floor((point.y - chart.south) / chart.cell) + 0.5) * chart.cell
    return Vec3(x, y, point.z)


@kernel
def _stand_at(explorer: Explorer, origin: Vec3) -> None:
    clear_record(explorer.body)
    store(explorer.body.origin, origin)
    explorer.body.on_ground = True


@kernel
def _patience(chart: Chart) -> int:
    return int(chart.cell * math.sqrt(2.0) / (RUN_SPEED * DT)) + SPARE_TICKS


@kernel
def _jump_height(plan: Plan) -> float:
    return JUMP_SPEED**2 / (2.0 * plan.gravity)
