"""Items in the arena: when they appear, and who takes them."""

from typing import Final

from brainworks.arena.kinds import KINDS, POWERUP
from brainworks.arena.level import NO_RESPAWN, Plan, item_origin, offsets_of_items, sifted_items
from brainworks.core import rng
from brainworks.core.clock import NEVER, delay_ms
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.simd import LANES, bits, lanes_at, lowest_bit
from brainworks.core.vec import Vec3, load
from brainworks.sim import events
from brainworks.sim.entities.wiring import set_off
from brainworks.sim.items.inventory import (
    FIRST_POWERUP_SECONDS,
    can_take,
    give,
    may_reach,
    within_reach,
)
from brainworks.sim.status import NOBODY
from brainworks.sim.world import Game, World, draws, emit

MIN_RESPAWN_SECONDS: Final = 1


@kernel
def stock_items(world: World, plan: Plan) -> None:
    key = draws(world, NOBODY, rng.ITEM_DELAY)
    for index in range(plan.item_count):
        spot = plan.items[index]
        if spot.team != index or spot.hidden:
            world.item_due[index] = NEVER
        elif KINDS[spot.kind].family == POWERUP:
            wait = rng.between(key, index, FIRST_POWERUP_SECONDS[0], FIRST_POWERUP_SECONDS[1])
            world.item_due[index] = delay_ms(wait)
        else:
            world.item_due[index] = 0


@kernel
def announce_respawns(world: World, plan: Plan) -> None:
    for first in range(0, plan.item_count, LANES):
        due = bits(lanes_at(world.item_due, first) == world.time)
        while due != 0:
            index, due = first + lowest_bit(due), due & (due - 1)
            spot = plan.items[index]
            place = item_origin(spot, plan, world.placement)
            emit(world, events.ITEM_RESPAWN, NOBODY, place, spot.kind).target = index


@kernel
def take_items(game: Game, seat: int) -> None:
    plan, origin = game.level.plan, load(game.players[seat].status.body.origin)
    for first in range(0, plan.item_count, LANES):
        near = sifted_items(plan, first, may_reach(offsets_of_items(plan, first, origin)))
        while near != 0:
            _take_item(game, seat, first + lowest_bit(near), origin)
            near &= near - 1


@kernel
def _take_item(game: Game, seat: int, index: int, origin: Vec3) -> None:
    world, plan, status = game.world, game.level.plan, game.players[seat].status
    spot = plan.items[index]
    place = item_origin(spot, plan, world.placement)
    touched = within_reach(origin, place) and world.item_due[index] <= world.time
    if touched and can_take(status, spot.kind):
        give(status, spot.kind, spot.amount, False, world.time)
        emit(world, events.PICKUP, seat, place, spot.kind).target = index
        _schedule_respawn(world, plan, index)
        set_off(game, spot.wiring, seat)


@kernel
def take_drops(game: Game, seat: int) -> None:
    world, status = game.world, game.players[seat].status
    origin = load(status.body.origin)
    for owner in range(len(game.players)):
        for index in range(game.players[owner].drop_slots):
            drop = game.players[owner].drops[index]
            if drop.vanishes_at > world.time and within_reach(origin, load(drop.origin)):
                give(status, drop.kind, drop.amount, True, world.time)
                emit(world, events.PICKUP, seat, load(drop.origin), drop.kind)
                drop.vanishes_at = 0


@kernel
def _schedule_respawn(world: World, plan: Plan, taken: int) -> None:
    spot = plan.items[taken]
    world.item_due[taken] = NEVER
    if spot.respawn == NO_RESPAWN:
        return
    jitter = rng.between(draws(world, NOBODY, rng.ITEM_DELAY), taken, -1.0, 1.0) * spot.jitter
    seconds = max(MIN_RESPAWN_SECONDS, int((spot.respawn + jitter) / 1000.0))
    world.item_due[_next_of_team(world, plan, taken)] = world.time + seconds * 1000


@kernel
def _next_of_team(world: World, plan: Plan, taken: int) -> int:
    """Draw the member that comes next, uniformly, by reservoir sampling."""
    key = rng.mix(draws(world, NOBODY, rng.ITEM_TEAM), taken)
    chosen, members = taken, 0
    for index in range(plan.item_count):
        if plan.items[index].team == plan.items[taken].team:
            members += 1
            if rng.pick(key, index, members) == 0:
                chosen = index
    return chosen
