"""The wrist that turns a view, with its errors and their correction. Agents use it too.

It steers by where it believes the view to be. Acceleration is what errs, so the true view strays
during a fast turn; every reaction time, the player notices part of the gap.
"""

import math
from typing import Final, NamedTuple

from brainworks.core import rng
from brainworks.core.angles import STEP_DEGREES, Angles
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import F64
from brainworks.core.vec import clamp
from brainworks.sim.command import Command
from brainworks.sim.physics.body import Body, view_of

BASE_ACCELERATION: Final = 800.0  # °/s², at an aim speed of 0
SKILL_ACCELERATION: Final = 700.0  # °/s² more, at an aim speed of 1
MAX_YAW, MAX_PITCH = 64.0, 16.0  # degrees that an agent can ask for at once


class Axis:
    speed: F64  # °/s, as believed
    speed_error: F64  # true minus believed
    error: F64  # degrees, true minus believed
    slip: F64  # -1 to 1: the share of the worst case by which acceleration errs for now


class Wrist:
    pitch: Axis
    yaw: Axis
    until_correction: F64  # s


class Grip(NamedTuple):
    """How well the wrist works."""

    aim_speed: float
    aim_accuracy: float
    reaction: float  # s


@kernel
def believed_view(wrist: Wrist, body: Body) -> Angles:
    view = view_of(body)
    return Angles(view.pitch - wrist.pitch.error, view.yaw - wrist.yaw.error)


@kernel
def turn_view(
    wrist: Wrist, grip: Grip, gap: Angles, speed: Angles, key: int, command: Command
) -> Angles:
    """Turn for one tick towards an aim that is `gap` from the believed view and moves at `speed`.

    Return how far the believed view has moved. `key` is this tick's stream of draws.
    """
    pitch, command.pitch_turn = _swing(wrist.pitch, grip, gap.pitch, speed.pitch)
    yaw, command.yaw_turn = _swing(wrist.yaw, grip, gap.yaw, speed.yaw)
    wrist.until_correction -= DT
    if wrist.until_correction <= 0.0:
        wrist.until_correction = max(0.0, wrist.until_correction + grip.reaction)
        pitch += correct(wrist.pitch, rng.mix(key, 0))
        yaw += correct(wrist.yaw, rng.mix(key, 1))
    return Angles(pitch, yaw)


@kernel
def turn_that_tracks(grip: Grip, gap: Angles, speed: Angles, haste: float) -> Angles:
    """Return the turn to ask for, as an agent must, so as to follow an aim that moves.

    With `haste` above 0 it closes the gap sooner, and may overshoot. Below 0 it eases into it.
    """
    limit = acceleration(grip.aim_speed)
    pitch = _overaimed(gap.pitch, speed.pitch, limit, haste)
    yaw = _overaimed(gap.yaw, speed.yaw, limit, haste)
    return Angles(clamp(pitch, -MAX_PITCH, MAX_PITCH), clamp(yaw, -MAX_YAW, MAX_YAW))


@kernel
def _overaimed(gap: float, speed: float, limit: float, haste: float) -> float:
    """A wrist brakes to stop at the turn that it is given, so add its stopping distance.

    It pushes and then brakes within each tick, and so ends a tick a little below its mean speed.
    """
    mean = speed + haste * clamp(gap / DT, -limit * DT, limit * DT)
    ending = max(0.0, abs(mean) - 0.25 * limit * DT)
    return gap + speed * DT + math.copysign(ending**2 / (2.0 * limit), mean)


@kernel
def _swing(axis: Axis, grip: Grip, gap: float, aim_speed: float) -> tuple[float, int]:
    """Return the believed turn in degrees, and the true one in the command's steps."""
    pushed, gained = fastest_match(gap, aim_speed - axis.speed, acceleration(grip.aim_speed))
    slip = axis.slip * (1.0 - grip.aim_accuracy)
    believed = axis.speed * DT + pushed
    steps = math.floor((believed + axis.speed_error * DT + slip * pushed) / STEP_DEGREES + 0.5)
    axis.error += steps * STEP_DEGREES - believed
    axis.speed += gained
    axis.speed_error += slip * gained
    return believed, steps


@kernel
def acceleration(aim_speed: float) -> float:
    return BASE_ACCELERATION + SKILL_ACCELERATION * aim_speed


@kernel
def fastest_match(gap: float, speed_gap: float, limit: float) -> tuple[float, float]:
    """Plan to push, brake and coast; return the angle and speed that one tick of it adds."""
    overshooting = speed_gap**2 >= 2.0 * limit * abs(gap)
    push = math.copysign(limit, speed_gap if overshooting else gap)
    brake_time = math.sqrt(max(0.0, 0.5 * speed_gap**2 + push * gap)) / limit
    pushing = min(max(0.0, speed_gap / push + brake_time), DT)
    braking = min(brake_time, DT - pushing)
    angle = pushing * (DT - 0.5 * pushing) - braking * (DT - pushing - 0.5 * braking)
    return push * angle, push * (pushing - braking)


@kernel
def correct(axis: Axis, key: int) -> float:
    """Shrink each error by a uniform factor. Only the belief moves; return by how much."""
    noticed = axis.error * rng.uniform(key, 0)
    noticed_speed = axis.speed_error * rng.uniform(key, 1)
    axis.error -= noticed
    axis.speed_error -= noticed_speed
    axis.speed += noticed_speed
    axis.slip = rng.between(key, 2, -1.0, 1.0)
    return noticed
