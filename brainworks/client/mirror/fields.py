"""Reads a snapshot's fields. Kernels check no bounds, so every value is brought within ours."""

import functools
import math
from typing import Final

from brainworks.client.protocol import numbers
from brainworks.client.protocol.states import Fields
from brainworks.core.vec import Vec3

FURTHEST: Final = 65_536.0  # u, or u/s
ELSEWHERE: Final = Vec3(0.0, 0.0, -100_000.0)  # the place of all that a snapshot leaves out
GRAVITY: Final = 800.0  # u/s², of everything that is thrown, whatever the map's


def whole(fields: Fields, name: str) -> int:
    return int(fields.get(name, 0))


def within(value: float, low: int, high: int) -> int:
    return int(max(low, min(value, high)))


@functools.cache
def _parts(name: str) -> tuple[str, ...]:
    return tuple(f"{name}[{axis}]" for axis in range(3))


def vector(fields: Fields, name: str) -> Vec3:
    return bounded(*[fields.get(part, 0.0) for part in _parts(name)])


def bounded(x: float, y: float, z: float) -> Vec3:
    if abs(x) + abs(y) + abs(z) < FURTHEST:
        return Vec3(x, y, z)
    return Vec3(*(max(-FURTHEST, min(own, FURTHEST)) for own in (x, y, z)))


def course_of(entity: Fields, time: int) -> tuple[Vec3, Vec3]:
    """Return an entity's position and velocity at a time on the server's clock."""
    kind, base = whole(entity, "pos.trType"), vector(entity, "pos.trBase")
    (x, y, z), duration = vector(entity, "pos.trDelta"), whole(entity, "pos.trDuration")
    seconds, fall = (time - whole(entity, "pos.trTime")) / 1000, 0.0
    if kind == numbers.STOPPING:
        seconds = max(0.0, min(seconds, duration / 1000))
    elif kind == numbers.SWINGING:
        seconds = math.sin(2000 * math.pi * seconds / (duration or 1))
    elif kind == numbers.FALLING:
        fall = GRAVITY * seconds
    elif kind != numbers.STEADY:
        return base, Vec3(0.0, 0.0, 0.0)
    place = base.x + x * seconds, base.y + y * seconds, base.z + (z - fall / 2) * seconds
    return bounded(*place), bounded(x, y, z - fall)
