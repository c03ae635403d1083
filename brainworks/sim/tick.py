"""The simulation's stage: one tick of the rules, for some of a batch's worlds."""

from typing import Final

from brainworks.arena.collision.space import Box
from brainworks.arena.level import TYPICAL_ITEMS, Levels, level_at
from brainworks.arena.modes import CAPTURE_THE_FLAG
from brainworks.core.clock import TICK_MS
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.prefetch import next_world, prefetch
from brainworks.core.jit.records import Array, bytes_between, copy_record, size_of
from brainworks.sim.combat.damage import cry_out
from brainworks.sim.combat.missiles import fly_missiles
from brainworks.sim.command import Command
from brainworks.sim.entities.hazards import stock_triggers, suffer_liquids
from brainworks.sim.entities.movers import move_movers
from brainworks.sim.entities.wiring import run_delays
from brainworks.sim.events import Event
from brainworks.sim.items.drops import move_drops
from brainworks.sim.items.inventory import expire_powerups
from brainworks.sim.items.pickups import announce_respawns, stock_items
from brainworks.sim.player_turn import take_turn
from brainworks.sim.ruleset import rules_of
from brainworks.sim.spawning import remove_old_corpses, spawn
from brainworks.sim.stats import count_events
from brainworks.sim.teams.flags import move_flags, put_home
from brainworks.sim.teams.scores import team_match_has_ended
from brainworks.sim.world import Game, Player, World

# What a tick mostly reads, in bytes.
WORLD_BYTES: Final = bytes_between(World, "rules", "boxes")
BOX_BYTES: Final = size_of(Box)
CORPSE_BYTES: Final = bytes_between(World, "corpses", "item_due") + 4 * TYPICAL_ITEMS  # and items
EVENT_BYTES: Final = 5 * size_of(Event)
PLAYER_BYTES: Final = bytes_between(Player, "status", "stats")


@entry_point
def advance_worlds(
    world_ids: Array[int],
    worlds: Array[World],
    players: Array[Array[Player]],
    commands: Array[Array[Command]],
    levels: Levels,
) -> None:
    """Play one tick. A world that is zero but for its rules is started instead."""
    for index in world_ids:
        world, ahead = worlds[index], next_world(index, len(worlds))
        count, level = (
            world.rules.player_count,
            level_at(levels, world.rules.arena, world.placement),
        )
        game = Game(world, players[index][:count], commands[index][:count], level)
        if not world.started:
            start(game)
        elif not world.over:
            tick(game, worlds[ahead], players[ahead])


@kernel
def start(game: Game) -> None:
    game.world.started = True
    game.world.first_seat = game.world.rules.seed % len(game.players)
    game.world.time = game.world.rules.start_time
    copy_record(game.world.placement, game.level.entities.placement)
    stock_items(game.world, game.level.entities)
    stock_triggers(game)
    for team in range(len(game.world.team_flags)):
        put_home(game, team)
    for seat in range(len(game.players)):
        game.players[seat].status.body.dead = True  # so that nobody is telefragged before birth
    for turn in range(len(game.players)):
        spawn(game, _seat_at(game, turn))
    count_events(game)


@kernel
def tick(game: Game, world_ahead: World, players_ahead: Array[Player]) -> None:
    """The next world and its players are only fetched from memory meanwhile."""
    world = game.world
    world.time += TICK_MS
    world.event_count = 0
    prefetch(world.events[0], EVENT_BYTES)
    announce_respawns(world, game.level.entities)
    for turn in range(len(game.players)):
        prefetch(players_ahead[turn], PLAYER_BYTES)
        prefetch(players_ahead[turn].drops[0], 1)
        take_turn(game, _seat_at(game, turn))
    _prefetch(world_ahead, len(game.players))
    move_movers(game)
    run_delays(game)
    for turn in range(len(game.players)):
        fly_missiles(game, _seat_at(game, turn))
        move_drops(game, _seat_at(game, turn))
    for seat in range(len(game.players)):
        expire_powerups(game.players[seat].status, world.time)
        suffer_liquids(game, seat)
        cry_out(game, seat)
    if rules_of(world).mode == CAPTURE_THE_FLAG:
        move_flags(game)
    remove_old_corpses(world)
    count_events(game)
    world.over = _has_ended(game)


@kernel
def _prefetch(world: World, players: int) -> None:
    prefetch(world, WORLD_BYTES + players * BOX_BYTES)
    prefetch(world.corpses[0], CORPSE_BYTES)
    prefetch(world.placement, 1)


@kernel
def _seat_at(game: Game, turn: int) -> int:
    """Whoever moves first also shoots first, so the seed decides which seat that is."""
    seat = game.world.first_seat + turn
    return seat if seat < len(game.players) else seat - len(game.players)


@kernel
def _has_ended(game: Game) -> bool:
    if rules_of(game.world).team_size > 0:
        return team_match_has_ended(game)
    rules = game.world.rules
    for seat in range(len(game.players)):
        if 0 < rules.frag_limit <= game.players[seat].score:
            return True
    return game.world.time >= rules.time_limit
