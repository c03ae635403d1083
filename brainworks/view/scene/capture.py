"""Copies what can be seen of a world into a Scene."""

import numpy as np

from brainworks.arena.collision.solids import MAX_MOVERS
from brainworks.arena.level import MAX_ITEMS, MapEntities
from brainworks.arena.modes import CAPTURE_THE_FLAG
from brainworks.core.angles import STEP_DEGREES
from brainworks.core.errors import check_int
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import Array, copy_first, copy_record, zeros
from brainworks.core.vec import Slot3
from brainworks.engine.engine import Engine
from brainworks.sim.events import MAX_EVENTS
from brainworks.sim.physics.body import eye_height
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import CARRIED, LOWERING, powerup_bits
from brainworks.sim.teams.scores import team_score
from brainworks.sim.world import MAX_DROPS, MAX_MISSILES, Player, World
from brainworks.view.scene.scene import (
    LEAST_HEALTH,
    Actor,
    Dropped,
    MoverTurn,
    Projectile,
    Scene,
    SceneEvent,
    TeamState,
)


def capture(engine: Engine, world: int = 0) -> Scene:
    """Return one world's latest tick."""
    state = engine.state
    row = check_int("world", world, 0, len(state.worlds) - 1)
    room = blank_scene(state.seats)
    time, limit, *counts = capture_scene(
        state.worlds, state.players, engine.tables.levels.map_entities, row, room
    )
    return Scene(time, limit, *map(copy_first, room[2:], counts))


def blank_scene(seats: int) -> Scene:
    """Return a scene with room for all that so many players can bring about."""
    return Scene(
        0,
        0,
        zeros(Actor, seats),
        np.zeros(MAX_ITEMS, np.bool_),
        zeros(Slot3, MAX_MOVERS),
        zeros(MoverTurn, MAX_MOVERS),
        zeros(Dropped, seats * MAX_DROPS),
        zeros(Projectile, seats * MAX_MISSILES),
        zeros(SceneEvent, MAX_EVENTS),
        zeros(TeamState, 2),
    )


@entry_point
def capture_scene(
    worlds: Array[World],
    players: Array[Array[Player]],
    map_entities: Array[MapEntities],
    row: int,
    room: Scene,
) -> tuple[int, ...]:
    world = worlds[row]
    scene = fill_scene(room, world, players[row], map_entities[world.rules.arena])
    fixed = len(scene.players), len(scene.items), len(scene.movers), len(scene.turns)
    return (
        scene.time,
        scene.time_limit,
        *fixed,
        len(scene.drops),
        len(scene.missiles),
        len(scene.events),
        len(scene.teams),
    )


@kernel
def fill_scene(room: Scene, world: World, players: Array[Player], entities: MapEntities) -> Scene:
    """Return the part of a blank scene that this tick fills."""
    drops = missiles = 0
    for seat in range(world.rules.player_count):
        player = players[seat]
        _fill_actor(room.players[seat], player)
        for index in range(player.drop_slots):
            drop = player.drops[index]
            if drop.vanishes_at > world.time:
                copy_record(room.drops[drops].origin, drop.origin)
                room.drops[drops].kind = drop.kind
                drops += 1
        for index in range(player.missile_count):
            missile, shown = player.missiles[index], room.missiles[missiles]
            copy_record(shown.origin, missile.origin)
            copy_record(shown.velocity, missile.velocity)
            shown.weapon, shown.owner = missile.weapon, seat
            missiles += 1
    for index in range(entities.item_count):
        room.items[index] = world.item_due[index] <= world.time
    for index in range(entities.mover_count):
        copy_record(room.movers[index], world.placement.parts[index].offset)
        copy_record(room.turns[index].angles, world.placement.parts[index].angles)
        copy_record(room.turns[index].pivot, entities.movers[index].pivot)
    for index in range(world.event_count):
        event, told = world.events[index], room.events[index]
        copy_record(told.origin, event.origin)
        copy_record(told.source, event.source)
        told.kind, told.actor, told.target = event.kind, event.actor, event.target
        told.what, told.amount = event.what, event.amount
    return Scene(
        world.time,
        world.rules.time_limit,
        room.players[: world.rules.player_count],
        room.items[: entities.item_count],
        room.movers[: entities.mover_count],
        room.turns[: entities.mover_count],
        room.drops[:drops],
        room.missiles[:missiles],
        room.events[: world.event_count],
        room.teams[: _fill_teams(room.teams, world, players, entities)],
    )


@kernel
def _fill_teams(
    teams: Array[TeamState], world: World, players: Array[Player], entities: MapEntities
) -> int:
    """Return how many there are."""
    rules = rules_of(world)
    count = len(teams) * (rules.team_size > 0)
    for team in range(count):
        shown, flag = teams[team], world.team_flags[team]
        shown.score = team_score(world, players, team)
        shown.has_flag = rules.mode == CAPTURE_THE_FLAG
        shown.state, shown.carrier = flag.state, flag.carrier
        carried = flag.state == CARRIED
        copy_record(
            shown.origin, players[flag.carrier].status.body.origin if carried else flag.drop.origin
        )
        copy_record(shown.stand, entities.stands[team])
    return count


@kernel
def _fill_actor(actor: Actor, player: Player) -> None:
    status, body = player.status, player.status.body
    copy_record(actor.origin, body.origin)
    copy_record(actor.velocity, body.velocity)
    actor.pitch, actor.yaw = body.pitch * STEP_DEGREES, body.yaw * STEP_DEGREES
    actor.eye, actor.score = eye_height(body), player.score
    actor.health = max(status.health, LEAST_HEALTH)
    actor.armor, actor.holdable = status.armor, status.holdable
    actor.weapon, actor.ammo = status.weapon, status.ammo[status.weapon]
    actor.crouched, actor.dead, actor.on_ground = body.crouched, body.dead, body.on_ground
    actor.firing, actor.switching = status.firing, status.weapon_phase >= LOWERING
    actor.powerups = powerup_bits(status)
