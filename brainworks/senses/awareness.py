"""The senses' own memory of enemies. A track reaches the Percept only after the reaction delay."""

import math
from typing import Annotated, Final, NamedTuple

from brainworks.arena.collision.sight_lines import clear_lines
from brainworks.arena.collision.solids import Solids
from brainworks.arena.collision.trace import Sweep
from brainworks.arena.level import MAX_ITEMS
from brainworks.core import rng
from brainworks.core.clock import DT, TICK_MS, delay_ms
from brainworks.core.jit.addressed import passed_by_address
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.records import (
    F64,
    I32,
    I64,
    Array,
    Flag,
    clear_record,
    copy_record,
    widen,
)
from brainworks.core.jit.simd import (
    LANES,
    Lanes,
    bits,
    count_bits,
    in_lane,
    lane_numbers,
    single,
    where,
)
from brainworks.core.vec import ZERO, Slot3, Vec3, dot, load, sub
from brainworks.core.vec_lanes import spread
from brainworks.senses.gaze import Gaze, in_field
from brainworks.senses.percept import (
    MAX_COURSE_LAG,
    MAX_ENEMIES,
    MAX_SEEN_DROPS,
    MAX_SEEN_MISSILES,
    MAX_SOUNDS,
    UNKNOWN,
    Acuity,
    Enemy,
    Percept,
    SeenMissile,
    Sound,
)
from brainworks.senses.team.state import Message
from brainworks.sim.status import MAX_PLAYERS, NOBODY, SPAWN_HEALTH

GLIMPSES: Final = round(MAX_COURSE_LAG / DT) + 2
NO_TRACK: Final = -1
SHORTEST_NOTICE: Final = 0.2  # s for which even a player with no memory is aware of a sound
MATCH_SLACK: Final = 256.0  # u between a track and news that may still be of the same enemy
MATCH_SPEED: Final = 400.0  # u/s by which that grows


class Glimpse:
    origin: Slot3
    velocity: Slot3
    on_ground: Flag


class Track:
    enemy: Enemy
    active_at: I64  # ms at which the reaction delay ends
    glimpse_count: I64  # in this unbroken sighting
    glimpses: Annotated[Array[Glimpse], GLIMPSES]  # a ring


class Blockers:
    """The brush that last hid each thing, which `clear_lines` tries first."""

    enemies: Annotated[Array[I32], MAX_PLAYERS]
    missiles: Annotated[Array[I32], MAX_PLAYERS]  # by their owner
    drops: Annotated[Array[I32], LANES]  # by their place in the roster
    movers: Annotated[Array[I32], 2 * LANES]  # for where each is, and where it is believed to be
    known_drops: Annotated[Array[I32], MAX_SEEN_DROPS]
    items: Annotated[Array[I32], MAX_ITEMS]


class Blur:
    """The error in where sounds seem to come from, which drifts between two draws."""

    until: I64  # ms
    first: Slot3
    last: Slot3


class Awareness:
    acuity: Acuity
    started: Flag
    ignores_sound_kinds: Flag  # the seat's bot has no use for them
    tags_issued: I64
    track_count: I64
    sound_count: I64  # so far, with those that have yet to sink in
    in_sight: I64  # a bit for each seat
    blur: Blur
    health_guesses: Annotated[Array[F64], MAX_PLAYERS]  # these outlast the tracks
    sounds: Annotated[Array[Sound], MAX_SOUNDS]  # a ring
    sounds_sink_in: Annotated[Array[I32], MAX_SOUNDS]  # ms, for each of those
    blockers: Blockers
    tracks: Annotated[Array[Track], MAX_ENEMIES]
    earlier_missiles: Annotated[Array[SeenMissile], MAX_SEEN_MISSILES]  # those of a tick ago
    died_at: Annotated[Array[I32], MAX_PLAYERS]  # ms; a message from before then is of no use
    outbox: Message


@passed_by_address
class Observer(NamedTuple):
    seat: int
    gaze: Gaze
    awareness: Awareness
    percept: Percept


@kernel
def track_named(awareness: Awareness, who: int) -> int:
    found = NO_TRACK
    for index in range(awareness.track_count):
        found = index if awareness.tracks[index].enemy.who == who else found
    return found


@kernel
def is_in_sight(awareness: Awareness, who: int) -> bool:
    return who != NOBODY and (awareness.in_sight >> who) & 1 != 0


@hot_kernel
def sees(gaze: Gaze, solids: Solids, point: Vec3, blockers: Array[int], slot: int) -> bool:
    """As `can_see`, for a thing whose last blocker is kept in a slot."""
    return in_field(gaze, point) and has_clear_line(gaze.eye, solids, point, blockers, slot)


@kernel
def has_clear_line(eye: Vec3, solids: Solids, point: Vec3, blockers: Array[int], slot: int) -> bool:
    line, travel = Sweep(eye, point, ZERO), spread(sub(point, eye))
    clear, blockers[slot] = clear_lines(solids, line, travel, 1, widen(blockers[slot]))
    return clear != 0


@kernel
def likeliest_track(observer: Observer, place: Vec3, nameless: bool) -> int:
    """Guess which hidden enemy has turned up at a place, from where each could be by now.

    Once every opponent has a track, the news must be of one of them, however unlikely.
    """
    awareness, percept = observer.awareness, observer.percept
    best, least = NO_TRACK, math.inf if awareness.track_count == percept.opponents else 1.0
    for index in range(awareness.track_count):
        enemy = awareness.tracks[index].enemy
        leeway = MATCH_SLACK + MATCH_SPEED / 1000.0 * (percept.time - enemy.noticed_at)
        gap = sub(place, load(enemy.origin))
        strain = dot(gap, gap) / leeway**2
        excluded = enemy.in_sight | (nameless & (enemy.who != UNKNOWN))
        likelier = (strain < least) & (not excluded)
        best, least = index if likelier else best, strain if likelier else least
    return best


@kernel
def reaction_delay(acuity: Acuity, key: int, occasion: int) -> int:
    """Return the ms before some news counts: whole ticks, whose mean is the player's own."""
    draw = rng.uniform(rng.stream(key, occasion, rng.REACTION), 0)
    return math.floor(acuity.reaction_ticks + draw) * TICK_MS


@kernel
def open_track(observer: Observer) -> int:
    """Start on a new enemy. There must be an opponent who has no track."""
    awareness, percept = observer.awareness, observer.percept
    track = awareness.tracks[awareness.track_count]
    clear_record(track)
    awareness.track_count += 1
    awareness.tags_issued += 1
    track.active_at = percept.time + reaction_delay(
        awareness.acuity, percept.key, awareness.tags_issued
    )
    track.enemy.tag, track.enemy.weapon = awareness.tags_issued, UNKNOWN
    track.enemy.who = 1 - observer.seat if percept.opponents == 1 else UNKNOWN
    return awareness.track_count - 1


@kernel
def close_track(awareness: Awareness, index: int) -> None:
    if index != NO_TRACK:
        awareness.track_count -= 1
        copy_record(awareness.tracks[index], awareness.tracks[awareness.track_count])


@kernel
def identify(observer: Observer, who: int, origin: Vec3) -> int:
    """Return the track of a named enemy, merging it with a noise that it may have made."""
    awareness = observer.awareness
    named = track_named(awareness, who)
    if named != NO_TRACK and awareness.tracks[named].enemy.in_sight:
        return named
    noise = likeliest_track(observer, origin, True)
    if named != NO_TRACK:
        close_track(awareness, noise)
        return track_named(awareness, who)
    index = open_track(observer) if noise == NO_TRACK else noise
    awareness.tracks[index].enemy.who = who
    return index


@kernel
def forget(awareness: Awareness, now: int) -> None:
    span = delay_ms(max(awareness.acuity.memory, awareness.acuity.reaction + SHORTEST_NOTICE))
    for index in range(awareness.track_count - 1, -1, -1):
        if now - awareness.tracks[index].enemy.noticed_at > span:
            close_track(awareness, index)


@kernel
def publish_enemies(observer: Observer) -> None:
    """Copy out the active tracks, ordered by what is perceived and never by seat."""
    awareness, percept, count = observer.awareness, observer.percept, 0
    ranks = single(math.inf)
    for index in range(awareness.track_count):
        ranks = where(lane_numbers() == index, _rank(awareness.tracks[index], observer), ranks)
    for index in range(awareness.track_count):
        track = awareness.tracks[index]
        if track.active_at <= percept.time:
            shown, who = percept.enemies[_place_in_order(ranks, index)], track.enemy.who
            copy_record(shown, track.enemy)
            shown.health = SPAWN_HEALTH if who == UNKNOWN else awareness.health_guesses[who]
            shown.sighted_at = max(track.enemy.sighted_at, track.active_at)
            count += 1
    for slot in range(count, percept.enemy_count):
        clear_record(percept.enemies[slot])
    percept.enemy_count = count


@hot_kernel
def _place_in_order(ranks: Lanes, index: int) -> int:
    rank = in_lane(ranks, index)
    return count_bits(bits(ranks < rank) | (bits(ranks == rank) & ((1 << index) - 1)))


@kernel
def _rank(track: Track, observer: Observer) -> float:
    """Those in sight come first, below zero, and the nearest first."""
    offset = sub(load(track.enemy.origin), observer.gaze.eye)
    square = dot(offset, offset) + 1.0
    rank = -1.0 / square if track.enemy.in_sight else square
    return rank if track.active_at <= observer.percept.time else math.inf
