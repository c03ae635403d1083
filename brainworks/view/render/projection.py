"""Perspective: from points of the world to pixels."""

import math
from typing import Final, NamedTuple

from brainworks.core.angles import Angles, direction_of, heading, right_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, along, clamp, cross, dot, greater, lesser, scale, sub

NEAR: Final = 0.5  # u; nothing nearer is drawn


class Pose(NamedTuple):
    origin: Vec3
    ahead: Vec3
    left: Vec3
    up: Vec3


class Lens(NamedTuple):
    eye: Vec3
    right: Vec3
    down: Vec3
    ahead: Vec3
    focal: float  # pixels
    width: float  # pixels
    height: float
    nearness: float  # a factor that lets the weapon in hand pass in front of walls


class PixelRect(NamedTuple):
    """Pixels, up to but without `right` and `bottom`."""

    left: int
    top: int
    right: int
    bottom: int


@kernel
def pose_of(origin: Vec3, view: Angles) -> Pose:
    ahead, left = direction_of(view), scale(right_of(heading(view.yaw)), -1.0)
    return Pose(origin, ahead, left, cross(ahead, left))


@kernel
def placed(pose: Pose, point: Vec3) -> Vec3:
    """Return where a point of a model is in the world."""
    level = along(along(pose.origin, pose.ahead, point.x), pose.left, point.y)
    return along(level, pose.up, point.z)


@kernel
def turned(pose: Pose, v: Vec3) -> Vec3:
    """Return a direction of the world in a model's own axes."""
    return Vec3(dot(v, pose.ahead), dot(v, pose.left), dot(v, pose.up))


@kernel
def lens_of(eye: Vec3, view: Angles, focal: float, width: float, height: float) -> Lens:
    pose = pose_of(eye, view)
    right, down = scale(pose.left, -1.0), scale(pose.up, -1.0)
    return Lens(eye, right, down, pose.ahead, focal, width, height, 1.0)


@kernel
def lens_within(lens: Lens, pose: Pose, nearness: float) -> Lens:
    """Moving the lens into a model's axes spares moving each of its corners."""
    eye, ahead = turned(pose, sub(lens.eye, pose.origin)), turned(pose, lens.ahead)
    right, down = turned(pose, lens.right), turned(pose, lens.down)
    return Lens(eye, right, down, ahead, lens.focal, lens.width, lens.height, nearness)


@kernel
def to_lens(lens: Lens, v: Vec3) -> Vec3:
    """Return an offset from the eye as x and y, which over z are pixels from the middle."""
    x, y = dot(v, lens.right) * lens.focal, dot(v, lens.down) * lens.focal
    return Vec3(x, y, dot(v, lens.ahead))


@kernel
def ray_through(lens: Lens, x: float, y: float) -> Vec3:
    """Return the way through a point of the picture, at a depth of 1."""
    across, down = (x - 0.5 * lens.width) / lens.focal, (y - 0.5 * lens.height) / lens.focal
    return along(along(lens.ahead, lens.right, across), lens.down, down)


@kernel
def pixel(offset: float, size: float) -> int:
    """Return the first pixel whose centre lies beyond an offset from the middle of the picture."""
    return int(clamp(offset + 0.5 * size + 0.5, 0.0, size))


@kernel
def rect_of(lens: Lens, left: float, top: float, right: float, bottom: float) -> PixelRect:
    width, height = lens.width, lens.height
    return PixelRect(
        pixel(left, width), pixel(top, height), pixel(right, width), pixel(bottom, height)
    )


@kernel
def box_on_screen(lens: Lens, low: Vec3, high: Vec3) -> tuple[PixelRect, float]:
    """Return pixels that hold all of a box, and its least depth."""
    half = scale(sub(high, low), 0.5)
    middle = to_lens(lens, sub(along(low, half, 1.0), lens.eye))
    a = to_lens(lens, Vec3(half.x, 0.0, 0.0))
    b = to_lens(lens, Vec3(0.0, half.y, 0.0))
    c = to_lens(lens, Vec3(0.0, 0.0, half.z))
    for side in range(4):
        sign = 2.0 * (side & 1) - 1.0
        across, down = Vec3(sign, 0.0, 0.5 * lens.width), Vec3(0.0, sign, 0.5 * lens.height)
        inward = across if side < 2 else down
        reach = abs(dot(inward, a)) + abs(dot(inward, b)) + abs(dot(inward, c))
        if dot(inward, middle) + reach < 0.0:
            return PixelRect(0, 0, 0, 0), NEAR
    nearest = middle.z - abs(a.z) - abs(b.z) - abs(c.z)
    if nearest < NEAR:
        return PixelRect(0, 0, int(lens.width), int(lens.height)), NEAR
    left = top = math.inf
    right = bottom = -math.inf
    for corner in range(8):
        point = along(along(middle, a, (corner & 1) * 2.0 - 1.0), b, (corner & 2) - 1.0)
        point = along(point, c, (corner & 4) * 0.5 - 1.0)
        inverse = 1.0 / point.z
        x, y = point.x * inverse, point.y * inverse
        left, right = lesser(left, x), greater(right, x)
        top, bottom = lesser(top, y), greater(bottom, y)
    return rect_of(lens, left, top, right, bottom), nearest
