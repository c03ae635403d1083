"""View angles, in degrees. Pitch is positive downwards, and yaw turns left from +x."""

import math
from typing import Final, NamedTuple

from brainworks.core.jit.kernels import kernel
from brainworks.core.trig import atan2, cos_sin
from brainworks.core.vec import Vec3

FULL_TURN: Final = 65536  # the game stores angles as 16-bit steps
STEP_DEGREES: Final = 360 / FULL_TURN


class Angles(NamedTuple):
    pitch: float
    yaw: float


@kernel
def wrap(degrees: float) -> float:
    """Return the same angle in [-180, 180)."""
    return degrees - 360.0 * math.floor(degrees / 360.0 + 0.5)


@kernel
def angles_between(start: Angles, end: Angles) -> Angles:
    """Return the shortest turn from one view to another."""
    return Angles(end.pitch - start.pitch, wrap(end.yaw - start.yaw))


@kernel
def heading(yaw: float) -> Vec3:
    """Return the level unit vector at a yaw."""
    x, y = cos_sin(yaw)
    return Vec3(x, y, 0.0)


@kernel
def right_of(ahead: Vec3) -> Vec3:
    """Turn a level vector a quarter to the right."""
    return Vec3(ahead.y, -ahead.x, 0.0)


@kernel
def direction_of(view: Angles) -> Vec3:
    ahead = heading(view.yaw)
    level, down = cos_sin(view.pitch)
    return Vec3(ahead.x * level, ahead.y * level, -down)


@kernel
def pitch_of(v: Vec3) -> float:
    return -atan2(v.z, math.sqrt(v.x * v.x + v.y * v.y))


@kernel
def angles_of(v: Vec3) -> Angles:
    return Angles(pitch_of(v), atan2(v.y, v.x))
