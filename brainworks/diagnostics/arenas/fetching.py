"""Sends one bot to each of an arena's items in turn, to see which it really gets."""

from typing import Final

from brainworks.arena import kinds
from brainworks.arena.model import Arena
from brainworks.bots.movement.rocket_jumping import quickest_way
from brainworks.core.clock import NEVER, TICKS_PER_SECOND
from brainworks.core.jit.records import Records
from brainworks.core.system.progress import Progress
from brainworks.core.vec import ZERO
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MAX_TIME_LIMIT, MatchConfig
from brainworks.nav.graph import NOWHERE, UNREACHABLE, travel_time

FETCHED, NO_ROUTE, HIDDEN = "fetched", "no route", "hidden until the map reveals it"
DIED, TOO_SLOW = "the bot died", "the bot did not arrive"
SLACK, SPARE_SECONDS = 2.0, 20.0  # a bot has this many times its route's time, and this much more
NEEDY_HEALTH: Final = 99  # so that it can take any item
SETTLE_TICKS: Final = 10 * TICKS_PER_SECOND
LOOK_TICKS: Final = 5


def fetch_each(arena: Arena, skill: float, seed: int, progress: Progress) -> list[str]:
    """Return an outcome for each item. Only the item that is wanted is there."""
    count, outcomes = int(arena.entities.item_count), []
    with Engine.start([MatchConfig(arena, (skill, skill), seed, MAX_TIME_LIMIT)]) as engine:
        _remove_opponent(engine, arena)
        for index in range(count):
            progress(index / count)
            outcomes.append(_fetch(engine, index))
    return outcomes


def _remove_opponent(engine: Engine, arena: Arena) -> None:
    state = engine.state
    status = state.players[0, 1].status
    status.body.dead, status.died_at, state.minds[0, 1].awake = True, NEVER, False
    status.body.origin.z = arena.entities.void_below - 1.0
    state.worlds[0].boxes[1].contents = 0


def _fetch(engine: Engine, index: int) -> str:
    world, player, bot = engine.state.worlds[0], engine.state.players[0, 0], engine.bot(0, 0)
    world.item_due[:] = NEVER
    goal = int(bot.nav.header.item_goals[index])
    if bot.level.entities.items[index].hidden:
        return HIDDEN
    if goal == NOWHERE:
        return NO_ROUTE
    bot.mind.sent_for = 1 + index
    _settle(engine, player)
    _make_needy(player.status, bot.level.entities)
    seconds = quickest_way(engine.bot(0, 0), goal)[0]
    if seconds >= UNREACHABLE:
        seconds = _move_to_spawn(engine, goal)
    if seconds >= UNREACHABLE:
        return NO_ROUTE
    world.item_due[index], deaths = 0, int(player.stats.deaths)
    for _ in range(round((SLACK * seconds + SPARE_SECONDS) * TICKS_PER_SECOND / LOOK_TICKS)):
        engine.step(LOOK_TICKS)
        if world.item_due[index] != 0:
            return FETCHED
        if player.stats.deaths > deaths:
            return DIED
    return TOO_SLOW


def _move_to_spawn(engine: Engine, goal: int) -> float:
    """Start from the spawn that is nearest a goal, which only a new life may be able to reach."""
    bot, body = engine.bot(0, 0), engine.state.players[0, 0].status.body
    landings = [int(spot) for spot in bot.nav.header.spawn_spots[: bot.level.entities.spawn_count]]
    seconds, spot = min((travel_time(bot.nav, spot, goal), spot) for spot in landings)
    if seconds < UNREACHABLE:
        body.origin, body.velocity = bot.nav.spots[spot].origin, ZERO
    return seconds


def _settle(engine: Engine, player: Records) -> None:
    """Let the bot come back to life, or down to the ground."""
    body = player.status.body
    for _ in range(SETTLE_TICKS):
        engine.step()
        if not body.dead and (body.on_ground or body.water_level):
            break
    engine.step()


def _make_needy(status: Records, entities: Records) -> None:
    """It has what a rocket jump takes only if the arena has a launcher."""
    status.health, status.armor, status.holdable = NEEDY_HEALTH, 0, kinds.NO_HOLDABLE
    status.ammo[:], status.powerup_ends[:] = 0, 0
    status.ammo[kinds.MACHINEGUN] = 100
    if kinds.ROCKET in entities.items["kind"][: entities.item_count]:
        status.owns[kinds.ROCKET], status.ammo[kinds.ROCKET] = 1, kinds.KINDS[kinds.ROCKET].amount
