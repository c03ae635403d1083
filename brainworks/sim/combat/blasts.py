"""Splash and knockback, which need no World: routes try rocket jumps by these same rules."""

from typing import Final

from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, along, gap_to_box, load, raised, store, sub, unit
from brainworks.sim.physics.body import Body, start_skid

MAX_KNOCKBACK: Final = 200  # damage
KNOCKBACK_SPEED: Final = 5.0  # u/s for each point of damage
MIN_SKID_MS, MAX_SKID_MS = 50, 200
SPLASH_LIFT: Final = 24.0  # u; a blast pushes as if it were this much lower
SPLASH_GROWTH: Final = Vec3(1.0, 1.0, 1.0)  # u around a target's box


@kernel
def splash_share(blast: Vec3, low: Vec3, high: Vec3, radius: float) -> float:
    """Return the share of a blast's damage that reaches a box. It is negative beyond the radius."""
    return 1.0 - gap_to_box(blast, low, high) / radius


@kernel
def splash_push(blast: Vec3, origin: Vec3) -> Vec3:
    return raised(sub(origin, blast), SPLASH_LIFT)


@kernel
def knock_back(body: Body, push: Vec3, amount: int) -> None:
    strength = min(amount, MAX_KNOCKBACK)
    store(body.velocity, along(load(body.velocity), unit(push), KNOCKBACK_SPEED * strength))
    if body.timer == 0:
        start_skid(body, min(max(2 * strength, MIN_SKID_MS), MAX_SKID_MS))
