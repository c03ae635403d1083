"""Where a player believes the doors and lifts to be: where it last perceived them."""

from typing import Final

from brainworks.arena.level import BOBBER, bobbing_offset, mover_bounds, offset_of
from brainworks.arena.trace import part_of, ray
from brainworks.core.kernels import kernel
from brainworks.core.vec import Vec3, distance, gap_to_box, lerp, load, nearest_in_box, store
from brainworks.senses.awareness import Observer
from brainworks.senses.gaze import can_see, in_field
from brainworks.sim.world import Game

NEAR: Final = 128.0  # u from the eye, within which a mover is felt or heard


@kernel
def scan_movers(game: Game, observer: Observer) -> None:
    solids = game.level.solids
    for index in range(game.level.plan.mover_count):
        mover, belief = game.level.plan.movers[index], observer.percept.placement.parts[index]
        truth, believed = offset_of(solids, index), load(belief.offset)
        if mover.kind == BOBBER:  # it goes by the clock
            store(belief.offset, bobbing_offset(mover, game.world.time))
        elif truth == believed:
            continue
        elif _is_perceived(game, observer, index, truth):
            store(belief.offset, truth)
        elif _is_seen_gone(game, observer, index, believed):
            home, far = load(mover.home), load(mover.far)
            store(
                belief.offset, far if distance(believed, home) < distance(believed, far) else home
            )


@kernel
def _is_perceived(game: Game, observer: Observer, index: int, offset: Vec3) -> bool:
    solids, gaze = game.level.solids, observer.gaze
    low, high = mover_bounds(solids, index, offset)
    if gap_to_box(gaze.eye, low, high) < NEAR:
        return True
    middle = lerp(low, high, 0.5)
    for point in (middle, lerp(nearest_in_box(gaze.eye, low, high), middle, 0.05)):
        if in_field(gaze, point) and part_of(ray(solids, gaze.eye, point)) == index:
            return True
    return False


@kernel
def _is_seen_gone(game: Game, observer: Observer, index: int, offset: Vec3) -> bool:
    low, high = mover_bounds(game.level.solids, index, offset)
    return can_see(observer.gaze, game.level.solids, lerp(low, high, 0.5))
