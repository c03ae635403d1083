"""How deep a body is in liquid, and when it can heave itself out."""

from typing import Final

from brainworks.arena.collision.solids import (
    BLOCKS_PLAYERS,
    BODY,
    LAVA,
    LIQUID,
    SLIME,
    SOLID,
    WATER,
)
from brainworks.arena.collision.trace import POINT, STANDING
from brainworks.arena.collision.vicinity import (
    Surroundings,
    is_in_near,
    trace_near,
)
from brainworks.core.angles import heading
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, along, load, raised
from brainworks.sim.physics.body import Body, eye_height, view_of

DRY, WADING, SWIMMING, SUBMERGED = range(4)
FEET: Final = STANDING.low.z
BANK_REACH: Final = 30.0  # u ahead
BANK_LOW, BANK_HIGH = 4.0, 20.0  # u above the origin, between which a bank's top must lie


@kernel
def sound_depth(body: Body, near: Surroundings) -> None:
    origin, eye = load(body.origin), eye_height(body)
    feet = raised(origin, FEET + 1.0)
    body.water_level, body.liquid = DRY, 0
    if not is_in_near(near, feet, LIQUID):
        return
    for liquid in (LAVA, SLIME, WATER):
        body.liquid |= liquid * is_in_near(near, feet, liquid)
    body.water_level = WADING
    if is_in_near(near, raised(origin, 0.5 * (FEET + eye)), LIQUID):
        body.water_level = SWIMMING + is_in_near(near, raised(origin, eye), LIQUID)


@kernel
def faces_bank(body: Body, near: Surroundings) -> bool:
    if body.water_level != SWIMMING or body.timer > 0:
        return False
    ahead = along(load(body.origin), heading(view_of(body).yaw), BANK_REACH)
    return _is_filled(near, raised(ahead, BANK_LOW), SOLID) and not _is_filled(
        near, raised(ahead, BANK_HIGH), BLOCKS_PLAYERS | BODY
    )


@kernel
def _is_filled(near: Surroundings, point: Vec3, mask: int) -> bool:
    return trace_near(near, POINT, point, point, mask).start_solid
