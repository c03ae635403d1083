"""Jump pads and teleporters, as they act on a body."""

from typing import Final

from brainworks.arena.collision.solids import TRIGGER, Solids
from brainworks.arena.collision.space import overlaps
from brainworks.arena.collision.trace import Shape, touches_tree
from brainworks.arena.level import PAD, PORTAL, PORTAL_LIFT, Level, Trigger
from brainworks.core.angles import heading
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.vec import Vec3, load, raised, scale, store
from brainworks.sim.physics.body import Body, face, start_skid

NO_TRIGGER: Final = -1
EXIT_SPEED: Final = 400.0  # u/s
EXIT_SKID_MS: Final = 160


@hot_kernel
def touches_trigger(solids: Solids, trigger: Trigger, shape: Shape, origin: Vec3) -> bool:
    if not overlaps(shape, origin, trigger.low, trigger.high):
        return False
    return trigger.root == 0 or touches_tree(solids, trigger.root, shape, origin, TRIGGER)


@kernel
def carrier_at(level: Level, shape: Shape, origin: Vec3, flight: bool) -> int:
    """Return the first pad or teleporter that acts on a player at an origin."""
    for index in range(level.entities.trigger_count):
        trigger = level.entities.triggers[index]
        acts = trigger.kind == PORTAL or (trigger.kind == PAD and not flight)
        if acts and touches_trigger(level.solids, trigger, shape, origin):
            return index
    return NO_TRIGGER


@kernel
def carry(body: Body, trigger: Trigger) -> None:
    if trigger.kind == PAD:
        store(body.velocity, load(trigger.launch))
    else:
        teleport(body, load(trigger.target), trigger.yaw)


@kernel
def teleport(body: Body, target: Vec3, yaw: float) -> None:
    store(body.origin, raised(target, PORTAL_LIFT))
    store(body.velocity, scale(heading(yaw), EXIT_SPEED))
    face(body, yaw)
    start_skid(body, EXIT_SKID_MS)
