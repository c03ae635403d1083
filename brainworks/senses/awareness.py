"""The senses' own memory of enemies. A track reaches the Percept only after the reaction delay."""

import math
from typing import Annotated, Final, NamedTuple

from brainworks.core import rng
from brainworks.core.clock import DT, TICK_MS, delay_ms
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import F64, I64, Array, Flag, clear_record, copy_record
from brainworks.core.vec import Slot3, Vec3, distance, load
from brainworks.senses.gaze import Gaze
from brainworks.senses.percept import (
    MAX_COURSE_LAG,
    MAX_ENEMIES,
    MAX_SEEN_MISSILES,
    MAX_SOUNDS,
    UNKNOWN,
    Acuity,
    Enemy,
    Percept,
    SeenMissile,
    Sound,
)
from brainworks.sim.status import MAX_PLAYERS, SPAWN_HEALTH

GLIMPSES: Final = round(MAX_COURSE_LAG / DT) + 2
NO_TRACK: Final = -1
SHORTEST_NOTICE: Final = 0.2  # s for which even a player with no memory is aware of a sound
MATCH_SLACK: Final = 256.0  # u between a track and news that may still be of the same enemy
MATCH_SPEED: Final = 400.0  # u/s by which that grows
OUT_OF_SIGHT: Final = 1e7  # u added to a hidden enemy's distance, to rank it after those in sight


class Glimpse:
    origin: Slot3
    velocity: Slot3
    on_ground: Flag


class Track:
    enemy: Enemy
    active_at: I64  # ms at which the reaction delay ends
    glimpse_count: I64  # in this unbroken sighting
    glimpses: Annotated[Array[Glimpse], GLIMPSES]  # a ring


class Awareness:
    acuity: Acuity
    started: Flag
    tags_issued: I64
    track_count: I64
    sound_count: I64  # so far, with those that have yet to sink in
    health_guesses: Annotated[Array[F64], MAX_PLAYERS]  # these outlast the tracks
    tracks: Annotated[Array[Track], MAX_ENEMIES]
    earlier_missiles: Annotated[Array[SeenMissile], MAX_SEEN_MISSILES]  # those of a tick ago
    sounds: Annotated[Array[Sound], MAX_SOUNDS]  # a ring


class Observer(NamedTuple):
    seat: int
    gaze: Gaze
    awareness: Awareness
    percept: Percept


@kernel
def track_named(awareness: Awareness, who: int) -> int:
    for index in range(awareness.track_count):
        if awareness.tracks[index].enemy.who == who:
            return index
    return NO_TRACK


@kernel
def is_in_sight(awareness: Awareness, who: int) -> bool:
    index = track_named(awareness, who)
    return index != NO_TRACK and awareness.tracks[index].enemy.in_sight


@kernel
def likeliest_track(observer: Observer, place: Vec3, nameless: bool) -> int:
    """Guess which hidden enemy has turned up at a place, from where each could be by now.

    Once every opponent has a track, the news must be of one of them, however unlikely.
    """
    awareness, percept = observer.awareness, observer.percept
    best, least = NO_TRACK, math.inf if awareness.track_count == percept.opponents else 1.0
    for index in range(awareness.track_count):
        enemy = awareness.tracks[index].enemy
        if enemy.in_sight or (nameless and enemy.who != UNKNOWN):
            continue
        leeway = MATCH_SLACK + MATCH_SPEED * (percept.time - enemy.noticed_at) / 1000.0
        strain = distance(place, load(enemy.origin)) / leeway
        if strain < least:
            best, least = index, strain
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
def forget(awareness: Awareness, now: int) -> None:
    span = delay_ms(max(awareness.acuity.memory, awareness.acuity.reaction + SHORTEST_NOTICE))
    for index in range(awareness.track_count - 1, -1, -1):
        if now - awareness.tracks[index].enemy.noticed_at > span:
            close_track(awareness, index)


@kernel
def publish_enemies(observer: Observer) -> None:
    """Copy out the active tracks, ordered by what is perceived and never by seat."""
    awareness, percept = observer.awareness, observer.percept
    shown = percept.enemy_count
    percept.enemy_count = 0
    for track in awareness.tracks[: awareness.track_count]:
        if track.active_at > percept.time:
            continue
        who = track.enemy.who
        track.enemy.health = SPAWN_HEALTH if who == UNKNOWN else awareness.health_guesses[who]
        slot, rank = percept.enemy_count, _rank(track.enemy, observer.gaze.eye)
        while slot > 0 and _rank(percept.enemies[slot - 1], observer.gaze.eye) > rank:
            copy_record(percept.enemies[slot], percept.enemies[slot - 1])
            slot -= 1
        copy_record(percept.enemies[slot], track.enemy)
        percept.enemies[slot].sighted_at = max(track.enemy.sighted_at, track.active_at)
        percept.enemy_count += 1
    for slot in range(percept.enemy_count, shown):
        clear_record(percept.enemies[slot])


@kernel
def _rank(enemy: Enemy, eye: Vec3) -> float:
    return distance(eye, load(enemy.origin)) + OUT_OF_SIGHT * (not enemy.in_sight)
