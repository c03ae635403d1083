"""Following a route. Exploring and playing share these, so that a link found can be taken."""

import math
from typing import Final, NamedTuple

from brainworks.core.angles import angles_of, heading, right_of
from brainworks.core.kernels import kernel
from brainworks.core.records import widen
from brainworks.core.vec import Vec3, along, dot, flat, length, load, sub, unit
from brainworks.nav.graph import (
    BEARINGS,
    NOWHERE,
    ROUTE_TIME_UNIT,
    SAME_FLOOR,
    UNREACHABLE,
    WALK,
    Nav,
    route_of,
    travel_time,
)
from brainworks.sim.command import FULL, Command

TAKE_OFF_LEAD: Final = 16.0  # u: jump once the next tick's run would pass the spot
SAFE_STEP: Final = 96.0  # u of open floor


class Waypoint(NamedTuple):
    """What to head for next."""

    point: Vec3
    time: float  # s for the whole route, or UNREACHABLE
    link: int  # which of the spot's links to take, or NOWHERE if the way is plain walking


@kernel
def bearing_of(link: int) -> Vec3:
    return heading(link % BEARINGS * 360.0 / BEARINGS)


@kernel
def reversed_link(link: int) -> int:
    return (link + BEARINGS // 2) % BEARINGS


@kernel
def press_towards(command: Command, direction: Vec3, yaw: float) -> None:
    """Set the movement keys to run flat out in a direction, whichever way the view faces."""
    ahead = heading(yaw)
    forward, right = dot(direction, ahead), dot(direction, right_of(ahead))
    most = max(abs(forward), abs(right))
    command.forward = math.floor(FULL * forward / most + 0.5) if most > 1e-6 else 0
    command.right = math.floor(FULL * right / most + 0.5) if most > 1e-6 else 0


@kernel
def at_take_off(origin: Vec3, edge: Vec3, link: int) -> bool:
    return dot(flat(sub(origin, edge)), bearing_of(link)) >= -TAKE_OFF_LEAD


@kernel
def clear_run(nav: Nav, spot: int, direction: Vec3, reach: float) -> float:
    """Return how far one can run from a spot without a wall, a drop or a trigger. No traces."""
    start, covered = load(nav.spots[spot].origin), 0.0
    while covered < reach:
        here = nav.spots[spot]
        # Aim back at the line, as the links run at only eight bearings.
        step = sub(along(start, direction, covered + 1.5 * nav.chart.cell), load(here.origin))
        link = here.links[math.floor(angles_of(flat(step)).yaw * BEARINGS / 360.0 + 0.5) % BEARINGS]
        if link.to == NOWHERE or link.kind != WALK or nav.spots[link.to].brink:
            return covered
        spot = widen(link.to)
        covered = max(covered + 1.0, dot(sub(load(nav.spots[spot].origin), start), direction))
    return reach


@kernel
def is_safe_step(nav: Nav, spot: int, direction: Vec3) -> bool:
    return clear_run(nav, spot, direction, SAFE_STEP) >= SAFE_STEP


@kernel
def _is_open_to(nav: Nav, spot: int, destination: Vec3) -> bool:
    """Tell whether a straight run gets to within a cell of a place."""
    offset = sub(destination, load(nav.spots[spot].origin))
    run = length(flat(offset)) - nav.chart.cell
    level = abs(offset.z) <= SAME_FLOOR + 0.5 * max(run, 0.0)
    return level and clear_run(nav, spot, unit(flat(offset)), run) >= run


@kernel
def next_waypoint(nav: Nav, spot: int, goal: int, destination: Vec3) -> Waypoint:
    """Return the next step from a spot to a destination in a goal's region."""
    time = travel_time(nav, spot, goal)
    if time >= UNREACHABLE:
        return Waypoint(destination, UNREACHABLE, NOWHERE)
    route, here = route_of(nav, spot, goal), nav.spots[spot]
    link = widen(route.link)
    if time < ROUTE_TIME_UNIT or (here.region == goal and _is_open_to(nav, spot, destination)):
        return Waypoint(destination, time, NOWHERE)
    if here.links[link].kind == WALK:
        return Waypoint(load(nav.spots[route.ahead].origin), time, NOWHERE)
    return Waypoint(along(load(here.origin), bearing_of(link), 2.0 * nav.chart.cell), time, link)
