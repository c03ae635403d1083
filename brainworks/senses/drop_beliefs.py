"""What a player has seen of dropped weapons and powerups."""

from typing import Final

from brainworks.arena.level import NO_ITEM
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import clear_record, copy_record, widen
from brainworks.core.jit.simd import LANES, bits, first_lanes, lowest_bit
from brainworks.core.vec import Vec3, distance, is_within, load, store
from brainworks.core.vec_lanes import minus, spread, vector_in_lane
from brainworks.senses.awareness import Observer, sees
from brainworks.senses.gaze import are_in_field
from brainworks.senses.percept import MAX_SEEN_DROPS, Percept
from brainworks.senses.roster import Roster, drop_places
from brainworks.sim.items.drops import LIFETIME_MS
from brainworks.sim.items.inventory import within_reach
from brainworks.sim.world import Game

SAME_DROP: Final = 48.0  # u that a falling drop may have moved since it was last seen


@kernel
def scan_drops(game: Game, roster: Roster, observer: Observer) -> None:
    gaze, blockers = observer.gaze, observer.awareness.blockers.drops
    for first in range(0, roster.drop_count, LANES):
        places = drop_places(roster, first)
        ahead = bits(are_in_field(gaze, minus(places, spread(gaze.eye)))) & first_lanes(
            roster.drop_count - first
        )
        while ahead != 0:
            lane, ahead = lowest_bit(ahead), ahead & (ahead - 1)
            origin = vector_in_lane(places, lane)
            if sees(gaze, game.level.solids, origin, blockers, lane):
                _remember_drop(
                    observer.percept, widen(roster.drop_kinds[first + lane]), origin, gaze.eye
                )
    _forget_drops(game, roster, observer)


@kernel
def _forget_drops(game: Game, roster: Roster, observer: Observer) -> None:
    """Let go of those that are found to be gone, or must be by now."""
    percept, now, blockers = (
        observer.percept,
        game.world.time,
        observer.awareness.blockers.known_drops,
    )
    for slot in range(percept.drop_count - 1, -1, -1):
        known = percept.drops[slot]
        origin, unseen = load(known.origin), known.seen_at < now
        gone = unseen & (
            (now - known.seen_at > LIFETIME_MS) | within_reach(load(percept.me.body.origin), origin)
        )
        # If it is still there, its line of sight has just been tried.
        doubtful = unseen & (not _lies_at(roster, origin))
        if gone or (doubtful and sees(observer.gaze, game.level.solids, origin, blockers, slot)):
            percept.drop_count -= 1
            copy_record(known, percept.drops[percept.drop_count])
            clear_record(percept.drops[percept.drop_count])


@kernel
def _lies_at(roster: Roster, origin: Vec3) -> bool:
    found = 0
    for first in range(0, roster.drop_count, LANES):
        x, y, z = drop_places(roster, first)
        found |= bits((x == origin.x) & (y == origin.y) & (z == origin.z)) & first_lanes(
            roster.drop_count - first
        )
    return found != 0


@kernel
def _remember_drop(percept: Percept, kind: int, origin: Vec3, eye: Vec3) -> None:
    slot = _slot_for(percept, kind, origin, eye)
    if slot != NO_ITEM:
        percept.drop_count = max(percept.drop_count, slot + 1)
        store(percept.drops[slot].origin, origin)
        percept.drops[slot].kind, percept.drops[slot].seen_at = kind, percept.time


@kernel
def _slot_for(percept: Percept, kind: int, origin: Vec3, eye: Vec3) -> int:
    """Return a known drop's own slot, or a free one. With no room left, the nearest are kept."""
    for index in range(percept.drop_count):
        known = percept.drops[index]
        if (known.kind == kind) & is_within(load(known.origin), origin, SAME_DROP):
            return index
    if percept.drop_count < MAX_SEEN_DROPS:
        return percept.drop_count
    slot, furthest = NO_ITEM, distance(eye, origin)
    for index in range(MAX_SEEN_DROPS):
        gap = distance(eye, load(percept.drops[index].origin))
        if gap > furthest:
            slot, furthest = index, gap
    return slot
