"""A player's physical state, which is all that movement reads or changes."""

from typing import Final

from brainworks.arena.collision.trace import CROUCHED, LYING, STANDING, Shape
from brainworks.core.angles import FULL_TURN, STEP_DEGREES, Angles
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import I64, Flag
from brainworks.core.vec import Slot3, Vec3, load, raised

MAX_PITCH: Final = 16000  # 1/65536 turns
STANDING_EYE: Final = 26.0  # u above the origin
CROUCHED_EYE: Final = 12.0
LYING_EYE: Final = -16.0


class Body:
    origin: Slot3
    velocity: Slot3  # u/s
    pitch: I64  # 1/65536 turns, positive down
    yaw: I64  # 1/65536 turns
    timer: I64  # ms left of a hard landing, a knockback or a jump out of water
    stride: I64  # the footstep counter, 0 to 255
    water_level: I64  # 0 (dry) to 3 (submerged)
    liquid: I64  # the contents at its feet
    on_ground: Flag
    crouched: Flag
    dead: Flag
    jump_held: Flag
    landed_hard: Flag  # why the timer runs; no rule reads it, but the golden data record it
    knocked_back: Flag
    water_jumping: Flag


@kernel
def shape_of(body: Body) -> Shape:
    if body.dead:
        return LYING
    return CROUCHED if body.crouched else STANDING


@kernel
def eye_height(body: Body) -> float:
    if body.dead:
        return LYING_EYE
    return CROUCHED_EYE if body.crouched else STANDING_EYE


@kernel
def eye_of(body: Body) -> Vec3:
    return raised(load(body.origin), eye_height(body))


@kernel
def view_of(body: Body) -> Angles:
    return Angles(body.pitch * STEP_DEGREES, body.yaw * STEP_DEGREES)


@kernel
def turn(body: Body, pitch_steps: int, yaw_steps: int) -> None:
    body.pitch = min(max(body.pitch + pitch_steps, -MAX_PITCH), MAX_PITCH)
    body.yaw = (body.yaw + yaw_steps) % FULL_TURN


@kernel
def face(body: Body, yaw: float) -> None:
    """Look level, at a yaw in degrees."""
    body.pitch = 0
    body.yaw = int(yaw / STEP_DEGREES) % FULL_TURN


@kernel
def start_skid(body: Body, duration_ms: int) -> None:
    body.timer = duration_ms
    body.knocked_back = True
