"""The shapes of doors' and lifts' motions and sensors, shared by both kinds of arena file."""

import numpy as np

from brainworks.arena.placed import Bounds
from brainworks.core.vec import Vec3, add

DOOR_SPEED = 400.0  # u/s
DOOR_WAIT = 2.0  # s
DOOR_REACH = 120.0  # u before and behind
LIFT_SPEED = 200.0  # u/s
LIFT_WAIT = 1.0  # s
LIFT_INSET = 33.0  # u; so that a player is well on board before it starts
LIFT_HEADROOM = 8.0  # u


def door_sensor(bounds: Bounds) -> Bounds:
    low, high = np.array(bounds)
    thinnest = (high - low).argmin()
    low[thinnest] -= DOOR_REACH
    high[thinnest] += DOOR_REACH
    return Vec3(*low), Vec3(*high)


def lift_sensor(bounds: Bounds, home: Vec3) -> Bounds:
    low, high = np.array([add(corner, home) for corner in bounds])
    inset = np.minimum(LIFT_INSET, (high - low)[:2] / 2)
    return Vec3(*low + np.append(inset, 0.0)), Vec3(*high + np.append(-inset, LIFT_HEADROOM))
