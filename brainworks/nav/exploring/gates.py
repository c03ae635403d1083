"""How exploring treats movers: it plays each move with them at either end of their travel."""

from typing import Final

from brainworks.arena.collision.solids import BLOCKS_PLAYERS
from brainworks.arena.collision.trace import (
    MISS,
    STANDING,
    Shape,
    against_part,
    part_of,
    sweep_of,
    trace,
)
from brainworks.arena.level import BOBBER, BUTTON, DOOR, LIFT, MapEntities, mover_bounds, offset_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, distance, gap_to_box, lerp, load, raised, store, sub
from brainworks.nav.exploring.trials import Explorer
from brainworks.nav.graph import NO_GATE, gate_is_far, gate_mover, gate_of
from brainworks.sim.physics.slide import STEP_HEIGHT

SLIGHT_TRAVEL: Final = 18.0  # u; a mover that goes no further is merely a floor or a wall
ABOVE_A_STEP: Final = Shape(raised(STANDING.low, STEP_HEIGHT), STANDING.high)
FOOTING: Final = 1.0  # u


@kernel
def opens_by_itself(entities: MapEntities, index: int) -> bool:
    leader = entities.movers[entities.movers[index].leader]
    return leader.kind == DOOR and leader.senses


@kernel
def is_gated(entities: MapEntities, index: int) -> bool:
    """Tell whether routes must reckon with where a part is."""
    if not 0 <= index < entities.mover_count:
        return False
    mover = entities.movers[index]
    slight = distance(load(mover.home), load(mover.far)) <= SLIGHT_TRAVEL
    return not (slight or mover.kind == BUTTON or opens_by_itself(entities, index))


@kernel
def arrange(explorer: Explorer, first: int, second: int) -> None:
    """Put the movers of two gates where those need them, and the rest where they usually are."""
    entities = explorer.entities
    for index in range(entities.mover_count):
        mover = entities.movers[index]
        far = (
            opens_by_itself(entities, index)
            or _moves(entities, first, index)
            or _moves(entities, second, index)
        )
        share = 0.5 if mover.kind == BOBBER and not is_gated(entities, index) else 1.0 * far
        offset = lerp(load(mover.home), load(mover.far), share)
        part = explorer.space.solids.placement.parts[index]
        store(part.offset, offset)
        store(part.angles, load(mover.angles))


@kernel
def _moves(entities: MapEntities, gate: int, index: int) -> bool:
    return gate_is_far(gate) and same_mover_group(entities, gate, index)


@kernel
def same_mover_group(entities: MapEntities, gate: int, index: int) -> bool:
    return (
        gate != NO_GATE
        and entities.movers[gate_mover(gate)].leader == entities.movers[index].leader
    )


@kernel
def may_matter(explorer: Explorer, index: int, origin: Vec3, reach: float) -> bool:
    """Tell whether a move from an origin could go otherwise with a mover at its far end.

    A lift is there only under whoever rode it.
    """
    mover, solids = explorer.entities.movers[index], explorer.space.solids
    if not is_gated(explorer.entities, index) or mover.kind == LIFT:
        return False
    low, high = mover_bounds(solids, index, load(mover.home))
    far_low, far_high = mover_bounds(solids, index, load(mover.far))
    return min(gap_to_box(origin, low, high), gap_to_box(origin, far_low, far_high)) < reach


@kernel
def carrier_gate(explorer: Explorer, origin: Vec3) -> int:
    """Return the gate of the mover that one stands on at an origin."""
    if explorer.entities.mover_count == 0:
        return NO_GATE
    below = raised(origin, -FOOTING)
    part = part_of(trace(explorer.space.solids, STANDING, origin, below, BLOCKS_PLAYERS))
    return gate_of(part, _is_far(explorer, part)) if is_gated(explorer.entities, part) else NO_GATE


@kernel
def doorway_gate(explorer: Explorer, origin: Vec3) -> int:
    """Return the gate of a mover that would run into a player on the way to its other end."""
    solids = explorer.space.solids
    for index in range(explorer.entities.mover_count):
        mover, far = explorer.entities.movers[index], _is_far(explorer, index)
        way = sub(load(mover.home) if far else load(mover.far), offset_of(solids, index))
        sweep = sweep_of(ABOVE_A_STEP, origin, sub(origin, way))  # as the mover sees it
        hit = against_part(solids, index, sweep, BLOCKS_PLAYERS, MISS)
        if is_gated(explorer.entities, index) and hit.fraction < 1.0:
            return gate_of(index, far)
    return NO_GATE


@kernel
def _is_far(explorer: Explorer, index: int) -> bool:
    return offset_of(explorer.space.solids, index) == load(explorer.entities.movers[index].far)
