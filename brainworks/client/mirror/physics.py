"""What a snapshot leaves out and the rules can supply: liquids, timetables and moves in flight."""

from typing import Final

from brainworks.arena.collision.space import Space
from brainworks.arena.collision.trace import line_is_clear
from brainworks.arena.collision.vicinity import BLANK_VICINITY, Surroundings, survey
from brainworks.arena.level import NO_RESPAWN, Levels, item_origin, level_at
from brainworks.arena.timetable import goes_by_clock, place_by_clock
from brainworks.core.clock import NEVER
from brainworks.core.jit.calls import direct
from brainworks.core.jit.kernels import entry_point, inlined_kernel, kernel
from brainworks.core.jit.records import Array, scratch
from brainworks.core.vec import Vec3, load
from brainworks.sim.command import Command
from brainworks.sim.items.inventory import within_reach
from brainworks.sim.physics.body import eye_of
from brainworks.sim.physics.movement import move
from brainworks.sim.physics.water import SUBMERGED, sound_depth
from brainworks.sim.ruleset import respawn_of, rules_of
from brainworks.sim.stats import count_events
from brainworks.sim.status import BREATH_MS
from brainworks.sim.world import Game, Player, World, physics_of, update_box

AROUND_A_BODY: Final = Vec3(40.0, 40.0, 40.0)  # u each way


@entry_point
def complete_worlds(
    world_ids: Array[int],
    worlds: Array[World],
    players: Array[Array[Player]],
    commands: Array[Array[Command]],
    levels: Levels,
    seat: int,
    sent: Array[int],
) -> None:
    """`seat` is that of the snapshot's player, and `sent` marks the items that it holds."""
    for index in world_ids:
        game = _game_of(worlds[index], players[index], commands[index], levels)
        _keep_timetables(game)
        for other in range(len(game.players)):
            update_box(game, other)
        _feel_liquids(game, seat)
        _settle_items(game, seat, sent)
        count_events(game)


@entry_point
def move_ahead(
    world_ids: Array[int],
    worlds: Array[World],
    players: Array[Array[Player]],
    commands: Array[Array[Command]],
    levels: Levels,
    seat: int,
    keys: Array[Command],
) -> None:
    """Make a move that the server has yet to. It meets no player, who may be one unseen."""
    for index in world_ids:
        game = _game_of(worlds[index], players[index], commands[index], levels)
        status = game.players[seat].status
        move(status.body, keys[0], _empty_space(game), physics_of(game, status))


@inlined_kernel
def _game_of(
    world: World, players: Array[Player], commands: Array[Command], levels: Levels
) -> Game:
    count, level = world.rules.player_count, level_at(levels, world.rules.arena, world.placement)
    return Game(world, players[:count], commands[:count], level)


@inlined_kernel
def _empty_space(game: Game) -> Space:
    return Space(game.level.solids, game.world.boxes[:0], 0)


@kernel
def _keep_timetables(game: Game) -> None:
    entities, world = game.level.entities, game.world
    for index in range(entities.mover_count):
        if goes_by_clock(entities.movers[index]):
            place_by_clock(
                world.placement.parts[index], entities, entities.movers[index], world.time
            )


@kernel
def _feel_liquids(game: Game, seat: int) -> None:
    status = game.players[seat].status
    near = Surroundings(_empty_space(game), scratch(BLANK_VICINITY[0]))
    survey(near, load(status.body.origin), AROUND_A_BODY)
    sound_depth(status.body, near)
    if status.body.water_level < SUBMERGED:
        status.breath_ends = game.world.time + BREATH_MS


@kernel
def _settle_items(game: Game, seat: int, sent: Array[int]) -> None:
    """An item that was not sent is taken or far off. Only if it would show is it surely taken."""
    entities, world, body = game.level.entities, game.world, game.players[seat].status.body
    for index in range(entities.item_count):
        spot = entities.items[index]
        if sent[index]:
            world.item_due[index] = min(world.item_due[index], world.time)
        elif world.item_due[index] <= world.time:
            origin = item_origin(spot, entities, world.placement)
            touched = within_reach(load(body.origin), origin)
            if touched or line_is_clear(game.level.solids, eye_of(body), origin):
                wait = respawn_of(rules_of(world), spot)
                world.item_due[index] = NEVER if wait == NO_RESPAWN else world.time + wait


complete = direct(complete_worlds)
predict = direct(move_ahead)
