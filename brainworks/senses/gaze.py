"""A player's field of view. This is geometry alone, and knows nothing of the World."""

import math
from typing import NamedTuple

from brainworks.arena.collision.solids import Solids
from brainworks.arena.collision.trace import line_is_clear
from brainworks.core.angles import direction_of
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.simd import Lanes, Lanes3
from brainworks.core.vec import Vec3, along, dot, sub
from brainworks.senses.percept import SIGHT_RANGE, VIEW_CONE
from brainworks.sim.physics.body import Body, eye_of, view_of


class Gaze(NamedTuple):
    eye: Vec3
    ahead: Vec3
    cone: float  # the cosine of its half angle
    reach: float  # u


@kernel
def gaze_of(body: Body) -> Gaze:
    return Gaze(eye_of(body), direction_of(view_of(body)), VIEW_CONE, SIGHT_RANGE)


@kernel
def in_field(gaze: Gaze, point: Vec3) -> bool:
    """Tell whether a point is inside the cone and in range, walls aside."""
    offset = sub(point, gaze.eye)
    depth, square = dot(offset, gaze.ahead), dot(offset, offset)
    return (depth >= 0.0) & (depth**2 >= square * gaze.cone**2) & (square <= gaze.reach**2)


@hot_kernel
def are_in_field(gaze: Gaze, offsets: Lanes3) -> Lanes:
    """As `in_field`, for eight points that are given from the eye."""
    depth = offsets.x * gaze.ahead.x + offsets.y * gaze.ahead.y + offsets.z * gaze.ahead.z
    square = offsets.x * offsets.x + offsets.y * offsets.y + offsets.z * offsets.z
    return (depth >= 0.0) & (depth * depth >= square * gaze.cone**2) & (square <= gaze.reach**2)


@hot_kernel
def widened(gaze: Gaze, radius: float) -> Gaze:
    """Return a field that holds every point within some distance of this one."""
    back = radius / math.sqrt(1.0 - gaze.cone**2)
    return Gaze(
        along(gaze.eye, gaze.ahead, -back), gaze.ahead, gaze.cone, gaze.reach + back + radius
    )


@kernel
def can_see(gaze: Gaze, solids: Solids, point: Vec3) -> bool:
    return in_field(gaze, point) and line_is_clear(solids, gaze.eye, point)
