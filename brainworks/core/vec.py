"""Three-dimensional vectors: `Vec3` for arithmetic, `Slot3` for storage in a record."""

import math
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import F32, Records


class Vec3(NamedTuple):
    x: float
    y: float
    z: float


class Slot3:
    x: F32
    y: F32
    z: F32


ZERO: Final = Vec3(0.0, 0.0, 0.0)
UP: Final = Vec3(0.0, 0.0, 1.0)


@kernel
def load(slot: Slot3) -> Vec3:
    return Vec3(np.float64(slot.x), np.float64(slot.y), np.float64(slot.z))


@kernel
def store(slot: Slot3, v: Vec3) -> None:
    slot.x = v.x
    slot.y = v.y
    slot.z = v.z


@kernel
def add(a: Vec3, b: Vec3) -> Vec3:
    return Vec3(a.x + b.x, a.y + b.y, a.z + b.z)


@kernel
def sub(a: Vec3, b: Vec3) -> Vec3:
    return Vec3(a.x - b.x, a.y - b.y, a.z - b.z)


@kernel
def scale(v: Vec3, factor: float) -> Vec3:
    return Vec3(v.x * factor, v.y * factor, v.z * factor)


@kernel
def along(start: Vec3, direction: Vec3, amount: float) -> Vec3:
    """Return start + direction * amount."""
    return Vec3(
        start.x + direction.x * amount,
        start.y + direction.y * amount,
        start.z + direction.z * amount,
    )


@kernel
def lerp(a: Vec3, b: Vec3, share: float) -> Vec3:
    return along(a, sub(b, a), share)


@kernel
def raised(v: Vec3, height: float) -> Vec3:
    return Vec3(v.x, v.y, v.z + height)


@kernel
def flat(v: Vec3) -> Vec3:
    return Vec3(v.x, v.y, 0.0)


@kernel
def dot(a: Vec3, b: Vec3) -> float:
    return a.x * b.x + a.y * b.y + a.z * b.z


@kernel
def cross(a: Vec3, b: Vec3) -> Vec3:
    return Vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)


@kernel
def length(v: Vec3) -> float:
    return math.sqrt(dot(v, v))


@kernel
def distance(a: Vec3, b: Vec3) -> float:
    return length(sub(a, b))


@kernel
def is_within(a: Vec3, b: Vec3, reach: float) -> bool:
    """Tell whether two points are less than some distance apart, without a square root."""
    return dot(sub(a, b), sub(a, b)) < reach * reach


@kernel
def unit(v: Vec3) -> Vec3:
    """Return v at length 1, or zero for zero."""
    size = length(v)
    return scale(v, 1.0 / size) if size > 0.0 else ZERO


@kernel
def truncated(v: Vec3) -> Vec3:
    return Vec3(np.trunc(v.x), np.trunc(v.y), np.trunc(v.z))


@kernel
def rounded(v: Vec3) -> Vec3:
    """Round to whole numbers, ties to even."""
    return Vec3(np.rint(v.x), np.rint(v.y), np.rint(v.z))


@kernel
def lesser(a: float, b: float) -> float:
    """One instruction, where `min` spends several on NaN."""
    return a if a < b else b


@kernel
def greater(a: float, b: float) -> float:
    return a if a > b else b


@kernel
def lower_corner(a: Vec3, b: Vec3) -> Vec3:
    return Vec3(lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z))


@kernel
def upper_corner(a: Vec3, b: Vec3) -> Vec3:
    return Vec3(greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z))


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return lesser(greater(value, low), high)


@kernel
def nearest_in_box(point: Vec3, low: Vec3, high: Vec3) -> Vec3:
    x, y = clamp(point.x, low.x, high.x), clamp(point.y, low.y, high.y)
    return Vec3(x, y, clamp(point.z, low.z, high.z))


@kernel
def gap_to_box(point: Vec3, low: Vec3, high: Vec3) -> float:
    """Return the distance from a point to a box; zero inside it."""
    return distance(point, nearest_in_box(point, low, high))


def xyz(slots: Records) -> NDArray[np.float64]:
    """Return one `Slot3` record, or an array of them, as numbers with a last axis of three."""
    return np.stack([slots[axis] for axis in "xyz"], axis=-1, dtype=np.float64)
