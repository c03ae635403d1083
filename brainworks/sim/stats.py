"""Match statistics, counted from events."""

from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.sim import events
from brainworks.sim.events import Event
from brainworks.sim.ruleset import are_teammates, rules_of
from brainworks.sim.status import NOBODY
from brainworks.sim.world import Game


@kernel
def count_events(game: Game) -> None:
    shot_has_hit = False  # a shot's damage directly follows its FIRE or EXPLOSION
    for index in range(game.world.event_count):
        event = game.world.events[index]
        stats = game.players[max(event.actor, 0)].stats
        if event.kind == events.FIRE:
            stats.shots[event.what] += 1
        elif event.kind == events.PICKUP:
            stats.pickups[event.what] += 1
        elif event.kind == events.DAMAGE:
            if event.what < WEAPON_COUNT and _is_by_opponent(game, event):
                stats.hits[event.what] += not shot_has_hit
                stats.damage[event.what] += event.amount
                shot_has_hit = True
        elif event.kind == events.DEATH:
            _count_death(game, event)
        elif event.kind > events.DEATH and event.actor != NOBODY:
            stats.flags_taken += event.kind == events.FLAG_TAKEN
            stats.flags_returned += event.kind == events.FLAG_RETURNED
            stats.captures += event.kind == events.CAPTURE
        if event.kind < events.DAMAGE:
            shot_has_hit = False


@kernel
def _is_by_opponent(game: Game, event: Event) -> bool:
    by_another = event.actor != NOBODY and event.actor != event.target
    rules = rules_of(game.world)
    return by_another and not are_teammates(rules, widen(event.actor), widen(event.target))


@kernel
def _count_death(game: Game, event: Event) -> None:
    victim = game.players[event.target].stats
    victim.deaths += 1
    if event.actor == NOBODY or event.actor == event.target:
        victim.suicides += 1
        victim.map_deaths += event.actor == NOBODY
    elif _is_by_opponent(game, event):
        game.players[event.actor].stats.frags[event.what] += 1
    else:
        game.players[event.actor].stats.team_kills += 1
