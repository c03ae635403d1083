"""Items in the arena: when they appear, and who takes them."""

from typing import Final

from brainworks.arena.kinds import KINDS, POWERUP
from brainworks.arena.level import (
    NO_RESPAWN,
    MapEntities,
    item_origin,
    offsets_of_items,
    sifted_items,
)
from brainworks.arena.modes import TEAM_DEATHMATCH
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
from brainworks.sim.ruleset import respawn_of, rules_of
from brainworks.sim.status import NOBODY
from brainworks.sim.world import Game, World, emit, rng_key

MIN_RESPAWN_SECONDS: Final = 1


@kernel
def stock_items(world: World, entities: MapEntities) -> None:
    key = rng_key(world, NOBODY, rng.ITEM_DELAY)
    for index in range(entities.item_count):
        spot = entities.items[index]
        if spot.spawn_group != index or spot.hidden:
            world.item_due[index] = NEVER
        elif KINDS[spot.kind].family == POWERUP:
            wait = rng.between(key, index, FIRST_POWERUP_SECONDS[0], FIRST_POWERUP_SECONDS[1])
            world.item_due[index] = delay_ms(wait)
        else:
            world.item_due[index] = 0


@kernel
def announce_respawns(world: World, entities: MapEntities) -> None:
    for first in range(0, entities.item_count, LANES):
        due = bits(lanes_at(world.item_due, first) == world.time)
        while due != 0:
            index, due = first + lowest_bit(due), due & (due - 1)
            spot = entities.items[index]
            place = item_origin(spot, entities, world.placement)
            emit(world, events.ITEM_RESPAWN, NOBODY, place, spot.kind).target = index


@kernel
def take_items(game: Game, seat: int) -> None:
    entities, origin = game.level.entities, load(game.players[seat].status.body.origin)
    for first in range(0, entities.item_count, LANES):
        near = sifted_items(entities, first, may_reach(offsets_of_items(entities, first, origin)))
        while near != 0:
            _take_item(game, seat, first + lowest_bit(near), origin)
            near &= near - 1


@kernel
def _take_item(game: Game, seat: int, index: int, origin: Vec3) -> None:
    world, entities, status = game.world, game.level.entities, game.players[seat].status
    spot = entities.items[index]
    place = item_origin(spot, entities, world.placement)
    touched = within_reach(origin, place) and world.item_due[index] <= world.time
    if touched and can_take(status, spot.kind):
        in_full = rules_of(world).mode == TEAM_DEATHMATCH  # as if it had been dropped
        give(status, spot.kind, spot.amount, in_full, world.time)
        emit(world, events.PICKUP, seat, place, spot.kind).target = index
        _schedule_respawn(world, entities, index)
        set_off(game, spot.wiring, seat)


@kernel
def take_drops(game: Game, seat: int) -> None:
    world, status = game.world, game.players[seat].status
    origin = load(status.body.origin)
    for owner in range(len(game.players)):
        for index in range(game.players[owner].drop_slots):
            drop = game.players[owner].drops[index]
            if (drop.vanishes_at > world.time) & within_reach(origin, load(drop.origin)):
                give(status, drop.kind, drop.amount, True, world.time)
                emit(world, events.PICKUP, seat, load(drop.origin), drop.kind)
                drop.vanishes_at = 0


@kernel
def _schedule_respawn(world: World, entities: MapEntities, taken: int) -> None:
    spot = entities.items[taken]
    world.item_due[taken] = NEVER
    if spot.respawn == NO_RESPAWN:
        return
    jitter = rng.between(rng_key(world, NOBODY, rng.ITEM_DELAY), taken, -1.0, 1.0) * spot.jitter
    seconds = max(MIN_RESPAWN_SECONDS, int((respawn_of(rules_of(world), spot) + jitter) / 1000.0))
    world.item_due[_next_in_spawn_group(world, entities, taken)] = world.time + seconds * 1000


@kernel
def _next_in_spawn_group(world: World, entities: MapEntities, taken: int) -> int:
    """Draw the member that comes next, uniformly, by reservoir sampling."""
    key = rng.mix(rng_key(world, NOBODY, rng.SPAWN_GROUP), taken)
    chosen, members = taken, 0
    for index in range(entities.item_count):
        if entities.items[index].spawn_group == entities.items[taken].spawn_group:
            members += 1
            if rng.pick(key, index, members) == 0:
                chosen = index
    return chosen
