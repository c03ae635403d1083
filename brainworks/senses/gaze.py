"""A player's field of view. This is geometry alone, and knows nothing of the World."""

from typing import NamedTuple

from brainworks.arena.solids import Solids
from brainworks.arena.trace import line_is_clear
from brainworks.core.angles import direction_of
from brainworks.core.kernels import kernel
from brainworks.core.vec import Vec3, dot, sub
from brainworks.senses.percept import SIGHT_RANGE, VIEW_CONE
from brainworks.sim.body import Body, eye_of, view_of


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
    return depth >= 0.0 and depth**2 >= square * gaze.cone**2 and square <= gaze.reach**2


@kernel
def can_see(gaze: Gaze, solids: Solids, point: Vec3) -> bool:
    return in_field(gaze, point) and line_is_clear(solids, gaze.eye, point)
