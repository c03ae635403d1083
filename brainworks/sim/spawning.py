"""Beginning a life, and what is left of the last one."""

import math
from typing import Final

from brainworks.arena.collision.solids import BLOCKS_PLAYERS, BODY, CORPSE
from brainworks.arena.collision.space import overlaps, place_box
from brainworks.arena.collision.trace import LYING, STANDING, trace
from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.arena.level import SPAWN_LIFT, MapEntities, SpawnSpot, spawn_choices
from brainworks.arena.modes import CAPTURE_THE_FLAG, DEATHMATCH_SPAWN, FIRST_SPAWNS, RESPAWNS
from brainworks.core import rng
from brainworks.core.clock import TICK_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import clear_record
from brainworks.core.vec import ZERO, Vec3, distance, lerp, load, raised, store
from brainworks.sim import events
from brainworks.sim.combat.damage import telefrag
from brainworks.sim.command import Command
from brainworks.sim.entities.motion import note_footing
from brainworks.sim.entities.wiring import set_off
from brainworks.sim.physics.body import face, start_skid
from brainworks.sim.physics.movement import move
from brainworks.sim.ruleset import rules_of, team_of
from brainworks.sim.status import BREATH_MS, MAX_PLAYERS, Status
from brainworks.sim.world import (
    MAX_CORPSES,
    Game,
    Loadout,
    World,
    emit_by,
    physics_of,
    rng_key,
    update_box,
    walking_space,
)

FORCED_RESPAWN_MS: Final = 20_000  # after the delay
SPAWN_SKID_MS: Final = 100
FIRST_MOVE_MS: Final = 100
NO_SPOT: Final = -1
MOST_TEAM_SPOTS: Final = 32  # that are drawn from
CORPSE_MS: Final = 6500
CORPSE_FALL: Final = 4096.0  # u


@kernel
def wants_respawn(status: Status, command: Command, now: int, delay: int) -> bool:
    waited = now - status.died_at - delay
    asked = command.fire or command.use
    return (asked and waited > 0) or waited > FORCED_RESPAWN_MS


@kernel
def spawn(game: Game, seat: int) -> None:
    world, status, command = game.world, game.players[seat].status, game.commands[seat]
    spot = _spot_for_new_life(game, seat)
    if world.boxes[seat].contents == CORPSE:
        _leave_corpse(game, status)
    clear_record(status)
    _equip(status, game.players[seat].loadout)
    status.spawned_at, status.breath_ends = world.time, world.time + BREATH_MS
    status.must_release = command.fire or command.use
    store(status.body.origin, raised(load(spot.origin), SPAWN_LIFT))
    face(status.body, spot.yaw)
    start_skid(status.body, SPAWN_SKID_MS)
    telefrag(game, seat)
    command.up = command.pitch_turn = command.yaw_turn = 0
    physics = physics_of(game, status)
    for _ in range(FIRST_MOVE_MS // TICK_MS):
        move(status.body, command, walking_space(game, seat), physics)
    update_box(game, seat)
    note_footing(game, seat)
    emit_by(game, events.SPAWN, seat, 0)
    set_off(game, spot.wiring, seat)


@kernel
def _spot_for_new_life(game: Game, seat: int) -> SpawnSpot:
    rules, player = rules_of(game.world), game.players[seat]
    if rules.mode != CAPTURE_THE_FLAG or player.loadout.spot > 0:
        return choose_spot(game, seat, load(player.status.body.origin))
    team = team_of(rules, seat)
    index = _team_spot(game, seat, RESPAWNS[team] if player.stats.deaths else FIRST_SPAWNS[team])
    return choose_spot(game, seat, ZERO) if index == NO_SPOT else game.level.entities.spawns[index]


@kernel
def _team_spot(game: Game, seat: int, use: int) -> int:
    """Draw from the free spots of one use, by reservoir sampling. With none, take its first."""
    entities, key = game.level.entities, rng_key(game.world, seat, rng.SPAWN_SPOT)
    chosen, free = NO_SPOT, 0
    for index in range(entities.spawn_count):
        if entities.spawns[index].uses & use and chosen == NO_SPOT:
            chosen = index
        if free < MOST_TEAM_SPOTS and _is_free(game.world, entities.spawns[index], use):
            free += 1
            chosen = index if rng.pick(key, index, free) == 0 else chosen
    return chosen


@kernel
def choose_spot(game: Game, seat: int, avoid: Vec3) -> SpawnSpot:
    """Draw from the free deathmatch spots that are furthest from a place."""
    entities = game.level.entities
    if game.players[seat].loadout.spot > 0:
        return entities.spawns[game.players[seat].loadout.spot - 1]
    free = 0
    for index in range(entities.spawn_count):
        free += _is_free(game.world, entities.spawns[index], DEATHMATCH_SPAWN)
    chosen = NO_SPOT
    for _ in range(1 + rng.pick(rng_key(game.world, seat, rng.SPAWN_SPOT), 0, spawn_choices(free))):
        chosen = _next_furthest(game.world, entities, chosen, avoid)
    return entities.spawns[max(chosen, 0)]


@kernel
def remove_old_corpses(world: World) -> None:
    for index in range(MAX_CORPSES):
        if world.corpses[index].vanishes_at <= world.time:
            world.boxes[MAX_PLAYERS + index].contents = 0


@kernel
def _is_free(world: World, spot: SpawnSpot, use: int) -> bool:
    for seat in range(world.rules.player_count):
        box = world.boxes[seat]
        if box.contents == BODY and overlaps(STANDING, load(spot.origin), box.low, box.high):
            return False
    return spot.uses & use != 0


@kernel
def _next_furthest(world: World, entities: MapEntities, last: int, avoid: Vec3) -> int:
    """Return the free spot that comes after another, the furthest first. The earlier wins a tie."""
    limit = math.inf if last == NO_SPOT else distance(load(entities.spawns[last].origin), avoid)
    best, furthest = NO_SPOT, -1.0
    for index in range(entities.spawn_count):
        gap = distance(load(entities.spawns[index].origin), avoid)
        comes_after = gap < limit or (gap == limit and index > last)
        further = comes_after and gap > furthest
        if further and _is_free(world, entities.spawns[index], DEATHMATCH_SPAWN):
            best, furthest = index, gap
    return best


@kernel
def _equip(status: Status, loadout: Loadout) -> None:
    status.health, status.armor = loadout.health, loadout.armor
    status.weapon = status.selected = loadout.weapon
    for weapon in range(WEAPON_COUNT):
        status.owns[weapon] = loadout.owns[weapon]
        status.ammo[weapon] = loadout.ammo[weapon]


@kernel
def _leave_corpse(game: Game, status: Status) -> None:
    world, origin = game.world, load(status.body.origin)
    slot = world.corpses_made % MAX_CORPSES
    world.corpses_made += 1
    floor = raised(origin, -CORPSE_FALL)
    hit = trace(game.level.solids, LYING, origin, floor, BLOCKS_PLAYERS)
    place_box(world.boxes[MAX_PLAYERS + slot], LYING, lerp(origin, floor, hit.fraction), CORPSE)
    world.corpses[slot].health = status.health
    world.corpses[slot].vanishes_at = world.time + CORPSE_MS
