"""The player's own frame of reference, and the scales that keep every value within ±1."""

from typing import Final, NamedTuple

from brainworks.bots.wrist import Wrist, believed_view
from brainworks.core.angles import Angles, heading, right_of
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.vec import ZERO, Vec3, dot, flat, length, load, sub, unit
from brainworks.envs.spaces.v0.layout import Offset, Way
from brainworks.nav.graph import UNREACHABLE, Nav, locate, prefetch_routes
from brainworks.nav.steering import next_waypoint
from brainworks.sim.physics.body import Body, eye_of

# Each is the size that squashes to one half.
DISTANCE: Final = 256.0  # u
SPEED: Final = 320.0  # u/s
TURN_SPEED: Final = 90.0  # °/s
FINE_ANGLE: Final = 4.0  # degrees
DURATION: Final = 2.0  # s
HEADROOM: Final = 1e-4  # keeps the inverse of a squash finite


class Frame(NamedTuple):
    origin: Vec3
    eye: Vec3
    aim: Angles  # the view, as the player believes it to be
    ahead: Vec3  # level
    spot: int  # of the navigation graph
    memory: bool
    routes: bool


@hot_kernel
def frame_of(body: Body, wrist: Wrist, nav: Nav, memory: bool, routes: bool) -> Frame:
    origin, view = load(body.origin), believed_view(wrist, body)
    spot = locate(nav, origin)
    prefetch_routes(nav, max(spot, 0))
    return Frame(origin, eye_of(body), view, heading(view.yaw), spot, memory, routes)


@kernel
def squash(value: float, half: float) -> float:
    return value / (abs(value) + half)


@kernel
def put_vector(slot: Offset, frame: Frame, v: Vec3, half: float) -> None:
    """Squash a vector's length, and keep its direction."""
    factor = 1.0 / (length(v) + half)
    slot.ahead = dot(v, frame.ahead) * factor
    slot.right = dot(v, right_of(frame.ahead)) * factor
    slot.up = v.z * factor


@hot_kernel
def first_step(frame: Frame, nav: Nav, region: int, place: Vec3) -> tuple[Vec3, float]:
    """Return the way to a route's first waypoint, or zero, and the seconds of the whole route."""
    way = next_waypoint(nav, frame.spot, region, place)
    return sub(way.point, frame.origin) if way.time < UNREACHABLE else ZERO, way.time


@kernel
def put_route(slot: Way, frame: Frame, nav: Nav, region: int, place: Vec3) -> None:
    step, time = first_step(frame, nav, region, place)
    step = unit(flat(step))
    slot.ahead, slot.right = dot(step, frame.ahead), dot(step, right_of(frame.ahead))
    slot.time = squash(time, DURATION)


@kernel
def unsquashed(value: float, half: float) -> float:
    return half * value / max(1.0 - abs(value), HEADROOM)
