"""Where the movers that never stop are at any time: bobbers, trains, rotators and pendulums."""

import math

from brainworks.arena.collision.solids import Part
from brainworks.arena.level import BOBBER, PENDULUM, ROTATOR, TRAIN, MapEntities, Mover
from brainworks.core.angles import wrap
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, along, lerp, load, scale, store


@kernel
def goes_by_clock(mover: Mover) -> bool:
    return mover.kind >= BOBBER


@kernel
def place_by_clock(part: Part, entities: MapEntities, mover: Mover, time: int) -> None:
    own_time = time - part.lateness
    store(part.offset, offset_at(entities, mover, own_time))
    if mover.kind == ROTATOR:
        turn = scale(load(mover.turn), own_time / 1000.0)
        store(part.angles, Vec3(wrap(turn.x), wrap(turn.y), wrap(turn.z)))
    elif mover.kind == PENDULUM:
        store(part.angles, along(load(mover.angles), load(mover.turn), _swing(mover, own_time)))


@kernel
def offset_at(entities: MapEntities, mover: Mover, time: int) -> Vec3:
    if mover.kind == TRAIN:
        return _along_path(entities, mover, time)
    return lerp(load(mover.home), load(mover.far), 0.5 + 0.5 * _swing(mover, time))


@kernel
def _swing(mover: Mover, time: int) -> float:
    return math.sin(2.0 * math.pi * (0.5 * time / mover.travel - mover.phase))


@kernel
def _along_path(entities: MapEntities, train: Mover, time: int) -> Vec3:
    corners, cycle = entities.corners[train.first_corner :][: train.corner_count], 0
    for corner in corners:
        cycle += corner.wait + corner.travel
    left = time % cycle
    for index, corner in enumerate(corners):
        left -= corner.wait
        if left < corner.travel:
            onward = corners[(index + 1) % len(corners)]
            return lerp(load(corner.offset), load(onward.offset), max(left, 0) / corner.travel)
        left -= corner.travel
    return load(train.home)
