"""What a player believes about items, from sight, sound and the clock."""

import math
from typing import Final

from brainworks.arena.kinds import KINDS, POWERUP
from brainworks.arena.level import (
    NO_ITEM,
    NO_RESPAWN,
    ItemSpot,
    MapEntities,
    item_origin,
    offsets_of_items,
    sifted_items,
)
from brainworks.core.clock import NEVER
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.jit.simd import LANES, bits, lanes_at, lowest_bit
from brainworks.core.vec import Vec3, distance, load
from brainworks.senses.awareness import Observer, sees
from brainworks.senses.gaze import are_in_field
from brainworks.senses.hearing import BLUR, BLUR_PER_DISTANCE, blurred, earshot
from brainworks.senses.percept import ItemBelief, Percept
from brainworks.sim import events
from brainworks.sim.events import Event
from brainworks.sim.items.inventory import FIRST_POWERUP_SECONDS, can_take, may_reach, within_reach
from brainworks.sim.ruleset import Ruleset, respawn_of, rules_of
from brainworks.sim.world import Game

POWERUP_RECHECK_MS: Final = 10_000  # before a powerup that has yet to appear is expected again


@kernel
def assume_start(percept: Percept, entities: MapEntities) -> None:
    first_powerup = int(500.0 * (FIRST_POWERUP_SECONDS[0] + FIRST_POWERUP_SECONDS[1]))
    for index in range(entities.item_count):
        spot, belief = entities.items[index], percept.items[index]
        belief.due = first_powerup if KINDS[spot.kind].family == POWERUP else 0
        if spot.spawn_group != index or spot.hidden:
            belief.due = NEVER


@kernel
def check_items(game: Game, observer: Observer) -> None:
    """Correct the beliefs that sight or touch shows to be wrong, and confirm timed ones."""
    beliefs, entities, now = observer.percept.items, game.level.entities, game.world.time
    for first in range(0, entities.item_count, LANES):
        present, expected = (
            lanes_at(game.world.item_due, first) <= now,
            lanes_at(beliefs["due"], first) <= now,
        )
        doubtful = bits((present ^ expected) | (present & (lanes_at(beliefs["timed"], first) != 0)))
        offsets = offsets_of_items(entities, first, observer.gaze.eye)
        doubtful &= sifted_items(
            entities, first, are_in_field(observer.gaze, offsets) | may_reach(offsets)
        )
        while doubtful != 0:
            _check_item(game, observer, first + lowest_bit(doubtful))
            doubtful &= doubtful - 1


@kernel
def _check_item(game: Game, observer: Observer, index: int) -> None:
    percept, entities, now = observer.percept, game.level.entities, game.world.time
    spot, present = entities.items[index], game.world.item_due[index] <= now
    origin = item_origin(spot, entities, game.world.placement)
    reached = within_reach(load(percept.me.body.origin), origin) and not percept.me.body.dead
    felt_missing = not present and reached and can_take(percept.me, spot.kind)
    blockers = observer.awareness.blockers.items
    if felt_missing or sees(observer.gaze, game.level.solids, origin, blockers, index):
        if not present:
            percept.missed_at, percept.missed_item = now, index
            percept.missed_due = percept.items[index].due
        _believe(
            percept.items[index],
            now if present else _guess_due(rules_of(percept), spot, now),
            False,
        )


@kernel
def _guess_due(rules: Ruleset, spot: ItemSpot, now: int) -> int:
    """An item found missing was taken, on average, half its respawn time ago."""
    if spot.respawn == NO_RESPAWN:
        return NEVER
    if KINDS[spot.kind].family == POWERUP:  # taking one is announced, so this one is merely late
        return now + POWERUP_RECHECK_MS
    return now + respawn_of(rules, spot) // 2


@kernel
def _believe(belief: ItemBelief, due: int, timed: bool) -> None:
    belief.due, belief.timed, belief.fresh = due, timed, timed


@kernel
def notice_item_event(game: Game, observer: Observer, event: Event) -> None:
    """Update a belief from a pickup or respawn that was done, seen or heard."""
    index, now = _which_item(game, observer, event), game.world.time
    if index == NO_ITEM:
        return
    spot, belief = game.level.entities.items[index], observer.percept.items[index]
    if event.kind == events.ITEM_RESPAWN:
        _believe(belief, now, False)
    else:
        if observer.percept.pickup_noticed_at != now:
            for other in range(game.level.entities.item_count):
                observer.percept.items[other].fresh = False
        observer.percept.pickup_noticed_at = now
        respawn = respawn_of(rules_of(game.world), spot)
        _believe(belief, NEVER if respawn == NO_RESPAWN else now + respawn, True)


@kernel
def _which_item(game: Game, observer: Observer, event: Event) -> int:
    """A sound gives an item's kind and a blurred place, so it can be put down to the wrong one."""
    origin, gaze = load(event.origin), observer.gaze
    blockers, slot = observer.awareness.blockers.items, max(widen(event.target), 0)
    if event.actor == observer.seat or sees(gaze, game.level.solids, origin, blockers, slot):
        return event.target
    gap = distance(gaze.eye, origin)
    if gap < earshot(observer, event):
        slack = 2.0 * (BLUR + BLUR_PER_DISTANCE * gap)
        return _likeliest_item(game, observer, event, blurred(game, observer, origin), slack)
    if KINDS[event.what].family == POWERUP and observer.awareness.acuity.hearing > 0.0:
        return _likeliest_item(game, observer, event, gaze.eye, math.inf)  # heard everywhere
    return NO_ITEM


@kernel
def _likeliest_item(game: Game, observer: Observer, event: Event, place: Vec3, slack: float) -> int:
    entities, best, least = game.level.entities, NO_ITEM, math.inf
    for index in range(entities.item_count):
        gap = distance(place, load(entities.items[index].origin))
        if entities.items[index].kind != event.what or gap > slack:
            continue
        belief = observer.percept.items[index]
        known_absent = belief.timed and belief.due > game.world.time + entities.items[index].jitter
        if known_absent and event.kind == events.PICKUP:
            continue  # it must have been a dropped one
        believed_present = belief.due < game.world.time
        if believed_present != (event.kind == events.PICKUP):
            gap += 1e6  # any item whose state fits the sound is likelier
        if gap < least:
            best, least = index, gap
    return best
