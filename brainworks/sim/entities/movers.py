"""One tick of the doors, lifts and other movers, with whatever they carry or run into."""

from brainworks.arena.collision.space import Space, trace_space
from brainworks.arena.collision.trace import Shape, pivot_of, touches_part
from brainworks.arena.level import BOBBER, BUTTON, NO_MOVER, PENDULUM, Mover, offset_of
from brainworks.arena.timetable import goes_by_clock, place_by_clock
from brainworks.core.angles import FULL_TURN, STEP_DEGREES, wrap
from brainworks.core.clock import TICK_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import copy_record, widen
from brainworks.core.rotation import rotated, rotated_back, rotation_of
from brainworks.core.vec import ZERO, Vec3, add, clamp, lerp, load, store, sub
from brainworks.sim import events
from brainworks.sim.combat.damage import LETHAL, hurt_by_map
from brainworks.sim.entities.motion import AT_FAR, AT_HOME, GOING, RETURNING, set_course
from brainworks.sim.entities.wiring import set_off
from brainworks.sim.physics.body import shape_of
from brainworks.sim.physics.slide import blockers_of
from brainworks.sim.status import DROPPED, NOBODY
from brainworks.sim.world import Drop, Game, Motion, update_box, walking_space

HEART = Shape(Vec3(-1.0, -1.0, -1.0), Vec3(1.0, 1.0, 1.0))  # of a flag


@kernel
def move_movers(game: Game) -> None:
    entities = game.level.entities
    for leader in range(entities.mover_count):
        motion = game.world.motions[leader]
        if entities.movers[leader].leader != leader:
            continue
        if motion.stage == AT_FAR and game.world.time > motion.leaves_at:
            set_course(game, leader, RETURNING)
        if not _shift(game, leader):
            continue
        blocker = _blocker(game, leader)
        if blocker == NOBODY:
            _displace(game, leader)
            _advance(game, leader)
        else:
            _give_way(game, leader, blocker)


@kernel
def _next_progress(mover: Mover, motion: Motion) -> int:
    if motion.stage == GOING:
        return min(motion.progress + TICK_MS, mover.travel)
    return max(motion.progress - TICK_MS, 0) if motion.stage == RETURNING else motion.progress


@kernel
def _shift(game: Game, leader: int) -> bool:
    """Put a group where it would be after this tick, and tell whether it is under way."""
    under_way = False
    for index in range(leader, game.level.entities.mover_count):
        mover, motion = game.level.entities.movers[index], game.world.motions[index]
        if mover.leader != leader:
            continue
        part = game.world.placement.parts[index]
        copy_record(motion.before, part.offset)
        copy_record(motion.angles_before, part.angles)
        if goes_by_clock(mover):
            place_by_clock(part, game.level.entities, mover, game.world.time)
        else:
            share = clamp(_next_progress(mover, motion) / mover.travel, 0.0, 1.0)
            store(part.offset, lerp(load(mover.home), load(mover.far), share))
        under_way |= goes_by_clock(mover) or motion.stage == GOING or motion.stage == RETURNING
    return under_way


@kernel
def _step_of(game: Game, index: int) -> Vec3:
    return sub(offset_of(game.level.solids, index), load(game.world.motions[index].before))


@kernel
def _push_on(game: Game, index: int, seat: int) -> Vec3:
    """Return the step of the point of a mover at which a player is."""
    before, now = load(game.world.motions[index].angles_before), _angles_of(game, index)
    if before == now:
        return _step_of(game, index)
    origin, pivot = load(game.players[seat].status.body.origin), pivot_of(game.level.solids, index)
    built = rotated_back(rotation_of(before), origin, pivot)
    return sub(rotated(rotation_of(now), built, pivot), origin)


@kernel
def _angles_of(game: Game, index: int) -> Vec3:
    return load(game.world.placement.parts[index].angles)


@kernel
def _pusher(game: Game, leader: int, seat: int) -> int:
    """Return the member of a group that a player rides or is in the way of."""
    player = game.players[seat]
    shape, origin = shape_of(player.status.body), load(player.status.body.origin)
    for index in range(leader, game.level.entities.mover_count):
        if game.level.entities.movers[index].leader == leader and (
            player.carrier == index or touches_part(game.level.solids, index, shape, origin)
        ):
            return index
    return NO_MOVER


@kernel
def _pushed_seats(game: Game, leader: int) -> int:
    seats = 0
    for seat in range(len(game.players)):
        seats |= (_pusher(game, leader, seat) != NO_MOVER) << seat
    return seats


@kernel
def _fits(game: Game, seat: int, step: Vec3, ignored: int) -> bool:
    body, space = game.players[seat].status.body, walking_space(game, seat)
    place = add(load(body.origin), step)
    others = Space(space.solids, space.boxes, space.ignored | ignored)
    return not trace_space(others, shape_of(body), place, place, blockers_of(body)).start_solid


@kernel
def _blocker(game: Game, leader: int) -> int:
    """Return a living player who fits neither where the group would put it, nor where it is."""
    pushed = _pushed_seats(game, leader)
    for seat in range(len(game.players)):
        if (pushed >> seat) & 1 and not game.players[seat].status.body.dead:
            step = _push_on(game, _pusher(game, leader, seat), seat)
            if not _fits(game, seat, step, pushed) and not _fits(game, seat, ZERO, pushed):
                return seat
    return NOBODY


@kernel
def _displace(game: Game, leader: int) -> None:
    pushed = _pushed_seats(game, leader)
    for seat in range(len(game.players)):
        player = game.players[seat]
        if (pushed >> seat) & 1:
            _carry(game, _pusher(game, leader, seat), seat, pushed)
        for drop in player.drops[: player.drop_slots]:
            _carry_drop(game, leader, drop)
    for flag in game.world.team_flags[:]:
        if flag.state == DROPPED:
            _carry_drop(game, leader, flag.drop)
            if _covers(game, leader, load(flag.drop.origin)):
                flag.drop.vanishes_at = game.world.time  # and so it goes home


@kernel
def _covers(game: Game, leader: int, point: Vec3) -> bool:
    for index in range(game.level.entities.mover_count):
        in_group = game.level.entities.movers[index].leader == leader
        if in_group and touches_part(game.level.solids, index, HEART, point):
            return True
    return False


@kernel
def _carry_drop(game: Game, leader: int, drop: Drop) -> None:
    if drop.carrier != NO_MOVER and game.level.entities.movers[drop.carrier].leader == leader:
        store(drop.origin, add(load(drop.origin), _step_of(game, drop.carrier)))


@kernel
def _carry(game: Game, index: int, seat: int, pushed: int) -> None:
    body, step = game.players[seat].status.body, _push_on(game, index, seat)
    if _fits(game, seat, step, pushed):
        store(body.origin, add(load(body.origin), step))
        turn = wrap(_angles_of(game, index).y - game.world.motions[index].angles_before.y)
        body.yaw = (body.yaw + round(turn / STEP_DEGREES)) % FULL_TURN
        update_box(game, seat)


@kernel
def _advance(game: Game, leader: int) -> None:
    for index in range(leader, game.level.entities.mover_count):
        mover, motion = game.level.entities.movers[index], game.world.motions[index]
        if mover.leader != leader:
            continue
        motion.progress = _next_progress(mover, motion)
        if motion.stage == RETURNING and motion.progress == 0:
            motion.stage = AT_HOME
        elif motion.stage == GOING and motion.progress == mover.travel:
            motion.stage, motion.leaves_at = AT_FAR, game.world.time + mover.wait
            set_off(game, mover.wiring, widen(game.world.motions[leader].user))


@kernel
def _give_way(game: Game, leader: int, blocker: int) -> None:
    mover = game.level.entities.movers[leader]
    kills = mover.kind == BOBBER or mover.kind == PENDULUM
    for index in range(leader, game.level.entities.mover_count):
        if game.level.entities.movers[index].leader == leader:
            part, motion = game.world.placement.parts[index], game.world.motions[index]
            copy_record(part.offset, motion.before)
            copy_record(part.angles, motion.angles_before)
            part.lateness += 0 if kills else TICK_MS
    if kills:
        hurt_by_map(game, blocker, events.CRUSH, LETHAL)
    elif mover.kind != BUTTON and not goes_by_clock(mover):
        if mover.damage > 0:
            hurt_by_map(game, blocker, events.CRUSH, mover.damage)
        if not mover.crushes:
            going = game.world.motions[leader].stage == GOING
            set_course(game, leader, RETURNING if going else GOING)
