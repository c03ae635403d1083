"""Turning about a pivot, by the game's three angles: pitch, yaw and roll, in degrees."""

import math
from typing import NamedTuple

from brainworks.core.angles import Angles, direction_of, heading, right_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, add, along, cross, dot, scale, sub


class Rotation(NamedTuple):
    """Where the three axes point once they are turned."""

    x: Vec3
    y: Vec3
    z: Vec3


@kernel
def rotation_of(angles: Vec3) -> Rotation:
    ahead, roll = direction_of(Angles(angles.x, angles.y)), math.radians(angles.z)
    level = scale(right_of(heading(angles.y)), -1.0)
    left = along(scale(level, math.cos(roll)), cross(ahead, level), math.sin(roll))
    return Rotation(ahead, left, cross(ahead, left))


@kernel
def rotated(rotation: Rotation, point: Vec3, pivot: Vec3) -> Vec3:
    arm = sub(point, pivot)
    return along(along(along(pivot, rotation.x, arm.x), rotation.y, arm.y), rotation.z, arm.z)


@kernel
def rotated_back(rotation: Rotation, point: Vec3, pivot: Vec3) -> Vec3:
    arm = sub(point, pivot)
    return add(pivot, Vec3(dot(arm, rotation.x), dot(arm, rotation.y), dot(arm, rotation.z)))
