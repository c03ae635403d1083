"""Following a route. Exploring and playing share these, so that a link found can be taken."""

import math
from typing import Final, NamedTuple

from brainworks.core.angles import Angles, heading, right_of
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.prefetch import prefetch
from brainworks.core.jit.records import widen
from brainworks.core.vec import ZERO, Vec3, along, dot, flat, length, load, scale, sub, unit
from brainworks.nav.graph import (
    BEARINGS,
    BOARD,
    COAST,
    LAUNCH,
    NO_GATE,
    NOWHERE,
    ROUTE_TIME_UNIT,
    SAME_FLOOR,
    STEER_LATE,
    UNREACHABLE,
    WALK,
    Link,
    Nav,
    Spot,
    route_of,
    travel_time,
)
from brainworks.sim.command import FULL, Command
from brainworks.sim.items.inventory import REACH, within_reach
from brainworks.sim.physics.body import Body
from brainworks.sim.physics.movement import GROUND_ACCELERATION, velocity_after

TAKE_OFF_LEAD: Final = 16.0  # u: jump once the next tick's run would pass the spot
RUN_OUT: Final = 96.0  # u past an edge, where a run-up is aimed
EASING: Final = 0.07  # s in which an eased run would cover what is left of it
AIR_SLACK: Final = 24.0  # u/s off the ideal flight, which is not worth steering for
HALF_BEARING: Final = math.tan(math.pi / BEARINGS)  # as a slope
LONG_FALL: Final = 256.0  # u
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
def bearing_nearest(direction: Vec3) -> int:
    x, y = abs(direction.x), abs(direction.y)
    eighths = int(y > HALF_BEARING * x) + int(y * HALF_BEARING > x)
    eighths = BEARINGS // 2 - eighths if direction.x < 0.0 else eighths
    return (BEARINGS - eighths) % BEARINGS if direction.y < 0.0 else eighths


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
def keys_for(body: Body, wanted: Vec3, run_speed: float) -> Vec3:
    """Return the push that brings a runner nearest a velocity. At length 1 it is full keys."""
    velocity = flat(velocity_after(body, ZERO))
    change = sub(wanted, velocity)
    way, size = unit(change), length(change)
    speed = max(size / (GROUND_ACCELERATION * DT), size + dot(velocity, way))
    return scale(way, min(1.0, speed / run_speed))


@kernel
def ease_to(body: Body, gap: Vec3, run_speed: float) -> Vec3:
    """Return the push that brings a runner to rest at the end of a level gap."""
    if length(gap) < 1.0 and length(flat(load(body.velocity))) < 30.0:
        return ZERO
    return keys_for(body, scale(unit(gap), min(run_speed, length(gap) / EASING)), run_speed)


@kernel
def swim_towards(command: Command, direction: Vec3, view: Angles) -> None:
    """As `press_towards`, in water or flight, where the forward key follows the view's pitch."""
    ahead, pitch = heading(view.yaw), math.radians(view.pitch)
    forward, right = dot(direction, ahead) / math.cos(pitch), dot(direction, right_of(ahead))
    up = direction.z + forward * math.sin(pitch)
    gain = FULL / max(abs(forward), abs(right), abs(up), 1e-6)
    command.forward, command.right = round(gain * forward), round(gain * right)
    command.up = round(gain * up)


@kernel
def air_push(body: Body, kind: int, landing: Spot, gravity: float) -> Vec3:
    """Return which way to push, on a link of some kind, so as to come down on a spot."""
    velocity, gap = load(body.velocity), sub(load(landing.origin), load(body.origin))
    if kind == COAST or (kind == STEER_LATE and gap.z > 0.0 and velocity.z > 0.0):
        return ZERO
    room = velocity.z**2 - 2.0 * gravity * gap.z
    spread = math.sqrt(max(room, 0.0))
    seconds, rising = (velocity.z + spread) / gravity, (velocity.z - spread) / gravity
    if seconds <= 0.0 or (room <= 0.0 and landing.kind < LAUNCH):
        return gap
    change = flat(sub(scale(gap, 1.0 / seconds), velocity))
    if landing.kind >= LAUNCH and rising > 0.0:  # this can be passed on the way up too
        sooner = flat(sub(scale(gap, 1.0 / rising), velocity))
        change = sooner if length(sooner) < length(change) else change
    return change if length(change) > AIR_SLACK else ZERO


@kernel
def holds_straight_on(edge: Spot, landing: Spot) -> bool:
    """Tell whether a pad is simply run at. Over a long fall, a slight error must be steered out."""
    return landing.kind == LAUNCH and edge.origin.z - landing.origin.z <= LONG_FALL


@kernel
def has_passed(body: Body, spot: Spot) -> bool:
    """Tell whether a flight is done with a spot in mid-air."""
    origin, place = load(body.origin), load(spot.origin)
    return within_reach(origin, place) or (body.velocity.z < 0.0 and origin.z < place.z - REACH)


@kernel
def at_take_off(origin: Vec3, edge: Vec3, link: int) -> bool:
    return dot(flat(sub(origin, edge)), bearing_of(link)) >= -TAKE_OFF_LEAD


@kernel
def is_plain(link: Link) -> bool:
    return link.to != NOWHERE and link.kind == WALK and link.gate == NO_GATE


@kernel
def run_up_of(nav: Nav, edge: Spot, link: int) -> Vec3:
    """Return where a leap's run begins: a spot back from the edge, if there is one."""
    back = edge.links[reversed_link(link)]
    return load(nav.spots[back.to].origin if is_plain(back) else edge.origin)


@kernel
def clear_run(nav: Nav, spot: int, direction: Vec3, reach: float) -> float:
    """Return how far one can run from a spot without a wall, a drop or a trigger. No traces."""
    start, covered = load(nav.spots[spot].origin), 0.0
    while covered < reach:
        here = nav.spots[spot]
        # Aim back at the line, as the links run at only eight bearings.
        step = sub(along(start, direction, covered + 1.5 * nav.header.cell), load(here.origin))
        link = here.links[bearing_nearest(step)]
        if not is_plain(link) or nav.spots[link.to].brink:
            return covered
        spot = widen(link.to)
        covered = max(covered + 1.0, dot(sub(load(nav.spots[spot].origin), start), direction))
    return reach


@kernel
def is_safe_step(nav: Nav, spot: int, direction: Vec3) -> bool:
    return clear_run(nav, spot, direction, SAFE_STEP) >= SAFE_STEP


@kernel
def is_open_to(nav: Nav, spot: int, destination: Vec3) -> bool:
    """Tell whether a straight run gets to within a cell of a place."""
    offset = sub(destination, load(nav.spots[spot].origin))
    run = length(flat(offset)) - nav.header.cell
    level = abs(offset.z) <= SAME_FLOOR + 0.5 * max(run, 0.0)
    return level and clear_run(nav, spot, unit(flat(offset)), run) >= run


@kernel
def prefetch_waypoint(nav: Nav, spot: int, goal: int) -> None:
    prefetch(nav.spots[route_of(nav, max(spot, 0), max(goal, 0)).ahead], 1)


@kernel
def next_waypoint(nav: Nav, spot: int, goal: int, destination: Vec3) -> Waypoint:
    """Return the next step from a spot to a destination in a goal's region."""
    time = travel_time(nav, spot, goal)
    if time >= UNREACHABLE:
        return Waypoint(destination, UNREACHABLE, NOWHERE)
    route, here = route_of(nav, spot, goal), nav.spots[spot]
    link = widen(route.link)
    if time < ROUTE_TIME_UNIT or (here.region == goal and is_open_to(nav, spot, destination)):
        return Waypoint(destination, time, NOWHERE)
    if is_plain(here.links[link]) and not here.carried:
        return Waypoint(load(nav.spots[route.ahead].origin), time, NOWHERE)
    if not WALK < here.links[link].kind <= BOARD:
        return Waypoint(load(nav.spots[here.links[link].to].origin), time, link)
    return Waypoint(along(load(here.origin), bearing_of(link), 2.0 * nav.header.cell), time, link)
