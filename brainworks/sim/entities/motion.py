"""What sets doors, lifts and buttons going, and where along their way they are."""

from typing import Final

from brainworks.arena.collision.space import overlaps, trace_space
from brainworks.arena.collision.trace import Shape, is_beside_part, part_of, sweep_of, touches_part
from brainworks.arena.level import BUTTON, LIFT, NO_MOVER, Mover
from brainworks.arena.timetable import goes_by_clock
from brainworks.core.clock import TICK_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import Vec3, add, load, raised, sub
from brainworks.sim.physics.body import Body, shape_of
from brainworks.sim.physics.movement import GROUND_PROBE
from brainworks.sim.physics.slide import blockers_of
from brainworks.sim.world import Game, walking_space

AT_HOME, GOING, AT_FAR, RETURNING = range(4)
START_LAG_MS: Final = 50
BUMP: Final = Vec3(1.0, 1.0, 1.0)  # u around a player, who never quite touches what it runs into


@kernel
def start_mover(game: Game, index: int, seat: int) -> None:
    """Use a mover's group: send it off, keep it at the far end for longer, or turn it round."""
    entities, world = game.level.entities, game.world
    leader = entities.movers[index].leader
    motion = world.motions[leader]
    stage, motion.user = motion.stage, seat
    if stage == AT_FAR:
        motion.leaves_at = world.time + entities.movers[leader].wait
    elif not goes_by_clock(entities.movers[leader]):
        set_course(game, leader, RETURNING if stage == GOING else GOING)


@kernel
def set_course(game: Game, leader: int, stage: int) -> None:
    for index in range(leader, game.level.entities.mover_count):
        motion = game.world.motions[index]
        if game.level.entities.movers[index].leader == leader:
            if motion.stage == AT_HOME:
                motion.progress = -START_LAG_MS - TICK_MS  # this tick's step is still to come
            motion.stage = stage


@kernel
def shoot_mover(game: Game, part: int, seat: int) -> None:
    if is_shootable(game, part) and _stage_of(game, game.level.entities.movers[part]) == AT_HOME:
        start_mover(game, part, seat)


@kernel
def is_shootable(game: Game, part: int) -> bool:
    return (
        0 <= part < game.level.entities.mover_count and game.level.entities.movers[part].shootable
    )


@kernel
def _stage_of(game: Game, mover: Mover) -> int:
    return widen(game.world.motions[mover.leader].stage)


@kernel
def note_footing(game: Game, seat: int) -> None:
    """Find the mover, if any, that a player stands on."""
    player, touching = game.players[seat], False
    body, player.carrier = player.status.body, NO_MOVER
    shape, origin = shape_of(body), load(body.origin)
    below = raised(origin, -GROUND_PROBE)
    for index in range(game.level.entities.mover_count):
        touching |= not is_beside_part(game.level.solids, index, sweep_of(shape, origin, below))
    if body.on_ground and touching:
        hit = trace_space(walking_space(game, seat), shape, origin, below, blockers_of(body))
        player.carrier = part_of(hit)


@kernel
def within_touch(body: Body) -> Shape:
    shape = shape_of(body)
    return Shape(sub(shape.low, BUMP), add(shape.high, BUMP))


@kernel
def touch_movers(game: Game, seat: int) -> None:
    player, entities = game.players[seat], game.level.entities
    shape, origin = shape_of(player.status.body), load(player.status.body.origin)
    for index in range(entities.mover_count):
        mover = entities.movers[index]
        stage = _stage_of(game, mover)
        sensed = mover.senses and overlaps(shape, origin, mover.sensor_low, mover.sensor_high)
        if mover.kind == BUTTON:
            grown = within_touch(player.status.body)
            ready = stage == AT_HOME and not mover.shootable
            used = ready and touches_part(game.level.solids, index, grown, origin)
        elif mover.kind == LIFT:
            used = (sensed and stage == AT_HOME) or (player.carrier == index and stage == AT_FAR)
        else:
            used = sensed and stage != GOING
        if used:
            start_mover(game, index, seat)
