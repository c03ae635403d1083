"""Jump pads and teleporters, as they act on a body."""

import math
from typing import Final

from brainworks.arena.level import PAD, PORTAL_LIFT, Plan, Trigger
from brainworks.arena.space import overlaps
from brainworks.core.angles import heading
from brainworks.core.kernels import kernel
from brainworks.core.vec import Vec3, lerp, load, raised, scale, store, sub
from brainworks.sim.body import Body, face, shape_of, start_skid

NO_TRIGGER: Final = -1
EXIT_SPEED: Final = 400.0  # u/s
EXIT_SKID_MS: Final = 160


@kernel
def apply_trigger(body: Body, plan: Plan, flight: bool) -> int:
    """Let the first trigger that the body touches act on it, and return its index."""
    shape, origin = shape_of(body), load(body.origin)
    for index in range(plan.trigger_count):
        trigger = plan.triggers[index]
        if not overlaps(shape, origin, trigger.low, trigger.high):
            continue
        if trigger.kind != PAD:
            teleport(body, load(trigger.target), trigger.yaw)
            return index
        if not flight:
            store(body.velocity, launch_velocity(trigger, plan.gravity))
            return index
    return NO_TRIGGER


@kernel
def launch_velocity(pad: Trigger, gravity: float) -> Vec3:
    gap = sub(load(pad.target), lerp(load(pad.low), load(pad.high), 0.5))
    rise_time = math.sqrt(2.0 * gap.z / gravity)
    return Vec3(gap.x / rise_time, gap.y / rise_time, gravity * rise_time)


@kernel
def teleport(body: Body, target: Vec3, yaw: float) -> None:
    store(body.origin, raised(target, PORTAL_LIFT))
    store(body.velocity, scale(heading(yaw), EXIT_SPEED))
    face(body, yaw)
    start_skid(body, EXIT_SKID_MS)
