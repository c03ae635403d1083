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
from brainworks.core.jit.records import clear_record, copy_record
from brainworks.core.jit.simd import LANES, lowest_bit
from brainworks.core.vec import Vec3, distance, load, store
from brainworks.senses.awareness import Observer
from brainworks.senses.gaze import can_see, may_be_in_field
from brainworks.senses.hearing import BLUR, BLUR_PER_DISTANCE, blurred, earshot
from brainworks.senses.percept import MAX_SEEN_DROPS, ItemBelief, Percept
from brainworks.sim import events
from brainworks.sim.events import Event
from brainworks.sim.items.drops import LIFETIME_MS
from brainworks.sim.items.inventory import FIRST_POWERUP_SECONDS, can_take, may_reach, within_reach
from brainworks.sim.world import Game

POWERUP_RECHECK_MS: Final = 10_000  # before a powerup that has yet to appear is expected again
SAME_DROP: Final = 48.0  # u that a falling drop may have moved since it was last seen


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
    percept, entities, now = observer.percept, game.level.entities, game.world.time
    for first in range(0, entities.item_count, LANES):
        offsets, doubtful = offsets_of_items(entities, first, observer.gaze.eye), 0
        for lane in range(LANES):
            belief, present = percept.items[first + lane], game.world.item_due[first + lane] <= now
            doubtful |= int(((belief.due <= now) != present) | (present & belief.timed)) << lane
        doubtful &= sifted_items(
            entities, first, may_be_in_field(observer.gaze, offsets) | may_reach(offsets)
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
    if felt_missing or can_see(observer.gaze, game.level.solids, origin):
        if not present:
            percept.missed_at, percept.missed_item = now, index
            percept.missed_due = percept.items[index].due
        _believe(percept.items[index], now if present else _guess_due(spot, now), False)


@kernel
def _guess_due(spot: ItemSpot, now: int) -> int:
    """An item found missing was taken, on average, half its respawn time ago."""
    if spot.respawn == NO_RESPAWN:
        return NEVER
    if KINDS[spot.kind].family == POWERUP:  # taking one is announced, so this one is merely late
        return now + POWERUP_RECHECK_MS
    return now + spot.respawn // 2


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
        _believe(belief, NEVER if spot.respawn == NO_RESPAWN else now + spot.respawn, True)


@kernel
def _which_item(game: Game, observer: Observer, event: Event) -> int:
    """A sound gives an item's kind and a blurred place, so it can be put down to the wrong one."""
    origin, gaze = load(event.origin), observer.gaze
    if event.actor == observer.seat or can_see(gaze, game.level.solids, origin):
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


@kernel
def scan_drops(game: Game, observer: Observer) -> None:
    percept, solids, now = observer.percept, game.level.solids, game.world.time
    for owner in range(len(game.players)):
        for drop in game.players[owner].drops[: game.players[owner].drop_slots]:
            origin = load(drop.origin)
            if drop.vanishes_at > now and can_see(observer.gaze, solids, origin):
                _remember_drop(percept, drop.kind, origin, observer.gaze.eye)
    for slot in range(percept.drop_count - 1, -1, -1):
        known = percept.drops[slot]
        origin = load(known.origin)
        checked = within_reach(load(percept.me.body.origin), origin)
        if known.seen_at < now and not checked:
            checked = can_see(observer.gaze, solids, origin)
        if (known.seen_at < now and checked) or now - known.seen_at > LIFETIME_MS:
            percept.drop_count -= 1
            copy_record(known, percept.drops[percept.drop_count])
            clear_record(percept.drops[percept.drop_count])


@kernel
def _remember_drop(percept: Percept, kind: int, origin: Vec3, eye: Vec3) -> None:
    """Refresh a known drop, or add this one. With no room left, the nearest are kept."""
    slot, furthest = NO_ITEM, distance(eye, origin)
    if percept.drop_count < MAX_SEEN_DROPS:
        slot, furthest = percept.drop_count, math.inf
    for index in range(percept.drop_count):
        place = load(percept.drops[index].origin)
        if percept.drops[index].kind == kind and distance(place, origin) < SAME_DROP:
            slot = index
            break
        if distance(eye, place) > furthest:
            slot, furthest = index, distance(eye, place)
    if slot != NO_ITEM:
        percept.drop_count = max(percept.drop_count, slot + 1)
        store(percept.drops[slot].origin, origin)
        percept.drops[slot].kind, percept.drops[slot].seen_at = kind, percept.time
