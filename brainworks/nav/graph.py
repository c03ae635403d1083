"""Navigation data: places to stand, moves between them, and the way from each to every goal."""

import math
from typing import Annotated, Final, NamedTuple

import numpy as np

from brainworks.arena.level import MAX_ITEMS, MAX_SPAWNS, MAX_TRIGGERS, TYPICAL_ITEMS, MapEntities
from brainworks.core.jit.addressed import passed_by_address
from brainworks.core.jit.kernels import inlined_kernel, kernel
from brainworks.core.jit.prefetch import prefetch
from brainworks.core.jit.records import (
    F32,
    F64,
    I32,
    I64,
    U8,
    U16,
    Array,
    Flag,
    Records,
    dtype_of,
    size_of,
    widen,
)
from brainworks.core.vec import Slot3, Vec3, distance, flat, length, load, raised, sub

MAX_SPOTS: Final = 65535
MAX_GOALS: Final = 640
BEARINGS: Final = 8  # 45° apart, from +x
NOWHERE: Final = -1
NO_ROUTE: Final = 65535  # as a route's time
ROUTE_TIME_UNIT: Final = 0.01  # s
UNREACHABLE: Final = NO_ROUTE * ROUTE_TIME_UNIT  # s
SAME_FLOOR: Final = 24.0  # u of height

SIGHT_RAYS: Final = 4  # between each two regions

MAX_OPENERS: Final = 48
MAX_ROCKET_JUMPS: Final = 48
JUMPS_A_GOAL: Final = 2
MAX_HOPS: Final = 2000  # of a route that is followed through in thought

# Kinds of link. A climb is a jump from rest, and a leap is one with a run-up. To board is to walk
# into a pad or teleporter, from which one coasts, steers at once, or steers once high enough.
WALK, DROP, CLIMB, LEAP, BOARD, SWIM, HAUL_OUT, RIDE, COAST, STEER, STEER_LATE = range(11)

# A spot's links: on foot at each bearing, then by jumping, then straight up and down.
UPWARDS, DOWNWARDS = 2 * BEARINGS, 2 * BEARINGS + 1
LINK_COUNT: Final = DOWNWARDS + 1

# Kinds of spot. The last two are passed through in mid-air, and lie in no column of the grid.
FLOOR, AFLOAT, LAUNCH, FLY_BY = range(4)

NO_GATE: Final = 0  # any other gate names a mover, and the end at which it must be


class Link:
    to: I32  # a spot, or NOWHERE
    cost: U16  # ms
    kind: U8
    gate: U8


class Spot:
    """A place to be: one for each floor, or layer of water, of each grid cell."""

    origin: Slot3
    next_in_column: I32  # for a launch, the next of the same trigger
    region: I32  # the nearest goal on foot
    kind: U8
    gate: U8  # without which there is no such place
    trigger: U8  # of a launch
    edges: U8  # a bit for each bearing at which walking on leaves the ground
    carried: Flag  # the floor is its gate's mover
    airless: Flag
    overhangs: Flag  # only the rim of a player's box is on the floor
    trapped: Flag  # no way leads from here to the arena's main part
    brink: Flag  # walking off at some bearing is deadly
    near_edge: Flag  # it or a spot near it has edges
    roomy: Flag  # can be left on foot at every bearing
    links: Annotated[Array[Link], LINK_COUNT]


class Opener:
    """A way to start a mover that does not start by itself."""

    leader: I64  # of the movers that it starts
    goal: I64  # where to go
    point: Slot3  # what to touch or shoot from there
    button: I64  # the mover that shows it to have worked, or NO_MOVER for a switch on the floor
    shoots: Flag


class RocketJump:
    """A link that costs a rocket and health, and so is part of no stored route."""

    start: I32  # a spot, at which the jumper stands still
    landing: I32
    run_up: I32  # ticks towards the landing
    kind: I32  # STEER or STEER_LATE
    cost: I32  # ms
    damage: I32
    pitch: F32  # degrees down, at which it is fired
    turn: F32  # degrees of yaw from the landing


class Route:
    """The way from one spot to one goal."""

    time: U16  # in ROUTE_TIME_UNIT, or NO_ROUTE
    link: U16  # which of the spot's links to take
    ahead: U16  # the furthest spot on the way that can be headed for directly


class NavHeader:
    """The size of an arena's grid and tables, and where its goals, items and spawns lie in them."""

    west: F64  # u; the grid's corner
    south: F64
    cell: F64  # u
    width: I64  # cells
    height: I64
    spot_count: I64
    goal_count: I64
    goal_spots: Annotated[Array[I32], MAX_GOALS]
    item_goals: Annotated[Array[I32], MAX_ITEMS]  # NOWHERE if no spot is within the item's reach
    stand_goals: Annotated[Array[I32], 2]  # likewise, for each team's flag at home
    launches: Annotated[Array[I32], MAX_TRIGGERS]  # the first spot of each pad and teleporter
    spawn_spots: Annotated[Array[I32], MAX_SPAWNS]  # where a new life lands; NOWHERE if it dies
    opener_count: I64
    openers: Annotated[Array[Opener], MAX_OPENERS]
    rocket_jump_count: I64
    rocket_jumps: Annotated[Array[RocketJump], MAX_ROCKET_JUMPS]
    goal_jumps: Annotated[Array[U8], MAX_GOALS * JUMPS_A_GOAL]  # 1 + each that saves most, or 0


ITEM_ROUTE_BYTES: Final = TYPICAL_ITEMS * size_of(Route)  # the first goals are the items' spots
SPOT_BYTES: Final = size_of(Spot)


@passed_by_address
class Nav(NamedTuple):
    spots: Array[Spot]
    columns: Array[int]  # the first spot in each cell
    routes: Array[Route]  # [spot * goal_count + goal]
    sights: Array[int]  # [region * goal_count + region]: how many of the rays are clear
    header: NavHeader


class NavTables(NamedTuple):
    spots: Records
    columns: Records
    routes: Records
    sights: Records
    headers: Records

    @property
    def nav(self) -> Nav:
        return Nav(self.spots, self.columns, self.routes, self.sights, self.headers[0])


NAV_LAYOUT: Final = (
    dtype_of(Spot),
    np.dtype(np.int32),
    dtype_of(Route),
    np.dtype(np.uint8),
    dtype_of(NavHeader),
)


class Navs(NamedTuple):
    """Several arenas' navigation end to end, like `Levels`."""

    starts: Array[Array[int]]
    spots: Array[Spot]
    columns: Array[int]
    routes: Array[Route]
    sights: Array[int]
    headers: Array[NavHeader]


@inlined_kernel
def nav_at(navs: Navs, index: int) -> Nav:
    start, end = navs.starts[index], navs.starts[index + 1]
    spots, columns = navs.spots[start[0] : end[0]], navs.columns[start[1] : end[1]]
    routes, sights = navs.routes[start[2] : end[2]], navs.sights[start[3] : end[3]]
    return Nav(spots, columns, routes, sights, navs.headers[index])


@kernel
def gate_of(mover: int, far: bool) -> int:
    return 1 + 2 * mover + far


@kernel
def gate_mover(gate: int) -> int:
    return (widen(gate) - 1) // 2


@kernel
def gate_is_far(gate: int) -> bool:
    return gate != NO_GATE and gate % 2 == 0


@kernel
def gate_offset(entities: MapEntities, gate: int) -> Vec3:
    mover = entities.movers[gate_mover(gate)]
    return load(mover.far) if gate_is_far(gate) else load(mover.home)


@kernel
def column_at(header: NavHeader, x: float, y: float) -> int:
    """Return the grid cell that holds a point, or NOWHERE."""
    across = 1.0 / header.cell
    i, j = math.floor((x - header.west) * across), math.floor((y - header.south) * across)
    return j * header.width + i if 0 <= i < header.width and 0 <= j < header.height else NOWHERE


@kernel
def first_in_column(nav: Nav, x: float, y: float) -> int:
    column = column_at(nav.header, x, y)
    return NOWHERE if column == NOWHERE else widen(nav.columns[column])


@kernel
def prefetch_column(nav: Nav, origin: Vec3) -> None:
    prefetch(nav.spots[max(first_in_column(nav, origin.x, origin.y), 0)], 1)


@kernel
def spot_at(nav: Nav, origin: Vec3) -> int:
    """Return the spot in an origin's own cell that is nearest in height, if it is on its floor."""
    index, best, least = first_in_column(nav, origin.x, origin.y), NOWHERE, SAME_FLOOR
    while index != NOWHERE:
        gap = abs(nav.spots[index].origin.z - origin.z)
        if gap <= least:
            best, least = index, gap
        index = widen(nav.spots[index].next_in_column)
    return best


@kernel
def locate(nav: Nav, origin: Vec3) -> int:
    """Return the spot that best stands for any origin, even in mid-air; NOWHERE if none is near."""
    best = spot_at(nav, origin)
    if best == NOWHERE:
        best = _jumped_from(nav, origin)
    for radius in range(1, 4):
        if best == NOWHERE:
            best = _nearest_within(nav, origin, radius)
    return best


@kernel
def _jumped_from(nav: Nav, origin: Vec3) -> int:
    """Return open floor that lies just below an origin, or NOWHERE."""
    index = spot_at(nav, raised(origin, -2.0 * SAME_FLOOR))
    return index if index != NOWHERE and nav.spots[index].roomy else NOWHERE


@kernel
def _nearest_within(nav: Nav, origin: Vec3, radius: int) -> int:
    best, least, cell = NOWHERE, math.inf, nav.header.cell
    for j in range(-radius, radius + 1):
        for i in range(-radius, radius + 1):
            index = first_in_column(nav, origin.x + i * cell, origin.y + j * cell)
            while index != NOWHERE:
                gap = sub(load(nav.spots[index].origin), origin)
                # One falls to a spot below, but does not rise to a spot above.
                cost = length(flat(gap)) + (8.0 * gap.z if gap.z > SAME_FLOOR else abs(gap.z))
                if cost < least:
                    best, least = index, cost
                index = widen(nav.spots[index].next_in_column)
    return best


@kernel
def launch_near(nav: Nav, trigger: int, origin: Vec3, within: float) -> int:
    """Return the nearest of a trigger's spots, or NOWHERE."""
    best, index = NOWHERE, widen(nav.header.launches[trigger])
    while index != NOWHERE:
        gap = distance(load(nav.spots[index].origin), origin)
        if gap < within:
            best, within = index, gap
        index = widen(nav.spots[index].next_in_column)
    return best


@kernel
def region_at(nav: Nav, origin: Vec3) -> int:
    spot = locate(nav, origin)
    return NOWHERE if spot == NOWHERE else widen(nav.spots[spot].region)


@kernel
def route_of(nav: Nav, spot: int, goal: int) -> Route:
    return nav.routes[spot * nav.header.goal_count + goal]


@kernel
def prefetch_routes(nav: Nav, spot: int) -> None:
    prefetch(route_of(nav, spot, 0), ITEM_ROUTE_BYTES)
    prefetch(nav.spots[spot], SPOT_BYTES)


@kernel
def route_time(nav: Nav, spot: int, goal: int) -> int:
    """Return the time from a spot to a goal in ROUTE_TIME_UNIT, or NO_ROUTE."""
    return NO_ROUTE if spot == NOWHERE or goal == NOWHERE else widen(route_of(nav, spot, goal).time)


@kernel
def travel_time(nav: Nav, spot: int, goal: int) -> float:
    """Return the seconds from a spot to a goal, or UNREACHABLE."""
    return route_time(nav, spot, goal) * ROUTE_TIME_UNIT


@kernel
def time_between(nav: Nav, start: int, goal: int) -> float:
    """Return the seconds from one goal to another."""
    return travel_time(
        nav, NOWHERE if start == NOWHERE else widen(nav.header.goal_spots[start]), goal
    )


@kernel
def visibility(nav: Nav, region: int, other: int) -> float:
    """Return how well two regions see each other, from 0 to 1."""
    return widen(nav.sights[region * nav.header.goal_count + other]) / SIGHT_RAYS


@kernel
def region_of(nav: Nav, spot: int) -> int:
    """Return a spot's region, or the first if it has none."""
    return max(0, widen(nav.spots[spot].region))


@kernel
def is_safe_goal(nav: Nav, goal: int) -> bool:
    """Tell whether a goal is on plain, still floor, where one could stand and wait."""
    spot = nav.spots[nav.header.goal_spots[goal]]
    return not spot.brink and spot.kind == FLOOR and spot.gate == NO_GATE


@kernel
def goal_origin(nav: Nav, goal: int) -> Vec3:
    return load(nav.spots[nav.header.goal_spots[goal]].origin)
