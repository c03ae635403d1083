"""Match statistics, counted from events."""

from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.core.jit.kernels import kernel
from brainworks.sim import events
from brainworks.sim.status import NOBODY
from brainworks.sim.world import Game


@kernel
def count_events(game: Game) -> None:
    shot_has_hit = False  # a shot's damage directly follows its FIRE or EXPLOSION
    for index in range(game.world.event_count):
        event = game.world.events[index]
        by_opponent = event.actor != NOBODY and event.actor != event.target
        stats = game.players[max(event.actor, 0)].stats
        if event.kind == events.FIRE:
            stats.shots[event.what] += 1
        elif event.kind == events.PICKUP:
            stats.pickups[event.what] += 1
        elif event.kind == events.DAMAGE and by_opponent and event.what < WEAPON_COUNT:
            stats.hits[event.what] += not shot_has_hit
            stats.damage[event.what] += event.amount
            shot_has_hit = True
        elif event.kind == events.DEATH:
            game.players[event.target].stats.deaths += 1
            if by_opponent:
                stats.frags[event.what] += 1
            else:
                game.players[event.target].stats.suicides += 1
                game.players[event.target].stats.map_deaths += event.actor == NOBODY
        if event.kind < events.DAMAGE:
            shot_has_hit = False
