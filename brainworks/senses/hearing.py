"""Hearing: a sound in range tells roughly where someone is, through any wall, but not who."""

from typing import Final

import numpy as np

from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.core import rng
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import ZERO, Vec3, add, distance, is_within, lerp, load, store
from brainworks.senses.awareness import NO_TRACK, Observer, is_in_sight, likeliest_track, open_track
from brainworks.senses.percept import Enemy
from brainworks.sim import events
from brainworks.sim.combat.weapons import WEAPONS
from brainworks.sim.events import Event
from brainworks.sim.world import Game

QUIET, MODERATE, LOUD = 128.0, 512.0, 1024.0  # u within which a new enemy is heard
FAMILIAR_FACTOR: Final = 2.0  # an enemy that is already known is heard from further away
SHOOTER_RANGE: Final = 1024.0  # u within which a hit gives its shooter away
BLUR: Final = 16.0  # u of error on each level axis, at most, for a sound close by
BLUR_PER_DISTANCE: Final = 0.12
VERTICAL_BLUR_SHARE: Final = 0.25
DRIFT_MS: Final = 4000  # the error changes this slowly, so averaging does not remove it

SOUND_RANGES: Final = np.zeros(events.KIND_COUNT)
SOUND_RANGES[events.FOOTSTEP] = QUIET
SOUND_RANGES[[events.METAL_FOOTSTEP, events.PAIN, events.PICKUP, events.ITEM_RESPAWN]] = MODERATE
SOUND_RANGES[[events.WEAPON_CHANGE, events.USE, events.SPLASH]] = MODERATE
SOUND_RANGES[[events.FIRE, events.EMPTY_CLICK, events.JUMP, events.LANDING]] = LOUD
SOUND_RANGES[[events.PAD, events.TELEPORT, events.SPAWN]] = LOUD


@kernel
def earshot(observer: Observer, event: Event) -> float:
    """Return how far a sound carries to a player who is not listening for it."""
    return float(SOUND_RANGES[event.kind]) * observer.awareness.acuity.hearing


@kernel
def blurred(game: Game, observer: Observer, origin: Vec3) -> Vec3:
    """Return where a sound seems to come from."""
    blur, now = observer.awareness.blur, game.world.time
    if now >= blur.until:
        key, period = rng.player_key(game.world.rules.seed, observer.seat), now // DRIFT_MS
        store(blur.first, _error_at(key, period))
        store(blur.last, _error_at(key, period + 1))
        blur.until = (period + 1) * DRIFT_MS
    error = lerp(load(blur.last), load(blur.first), (blur.until - now) * (1.0 / DRIFT_MS))
    size = BLUR + BLUR_PER_DISTANCE * distance(observer.gaze.eye, origin)
    return add(origin, Vec3(error.x * size, error.y * size, error.z * size * VERTICAL_BLUR_SHARE))


@kernel
def _error_at(key: int, period: int) -> Vec3:
    np_random = rng.stream(key, period, rng.HEARING)
    x, y = rng.between(np_random, 0, -1.0, 1.0), rng.between(np_random, 1, -1.0, 1.0)
    return Vec3(x, y, rng.between(np_random, 2, -1.0, 1.0))


@kernel
def hear(game: Game, observer: Observer, event: Event) -> bool:
    """Take in a noise that another player made, and tell whether it was heard."""
    origin, reach = load(event.origin), earshot(observer, event)
    if not is_within(observer.gaze.eye, origin, reach * FAMILIAR_FACTOR):
        return False
    if is_in_sight(observer.awareness, event.actor):
        return True
    index = _suspect(game, observer, origin, reach)
    if index != NO_TRACK and (event.kind == events.FIRE or event.kind == events.WEAPON_CHANGE):
        observer.awareness.tracks[index].enemy.weapon = event.what
    return index != NO_TRACK


@kernel
def infer_shooter(game: Game, observer: Observer, hit: Event) -> None:
    """An instant hit tells roughly where its shooter stands. A missile has outlived that news."""
    source = load(hit.source)
    instant = hit.what < WEAPON_COUNT and WEAPONS[hit.what].speed == 0.0
    hidden = not is_in_sight(observer.awareness, hit.actor)
    alive = not game.players[hit.actor].status.body.dead  # deaths are public
    if instant and hidden and alive and distance(observer.gaze.eye, source) < SHOOTER_RANGE:
        _suspect(game, observer, source, SHOOTER_RANGE)


@kernel
def _suspect(game: Game, observer: Observer, origin: Vec3, reach: float) -> int:
    """Put a hidden enemy near an origin. A new one must be within reach to be noticed."""
    place = blurred(game, observer, origin)
    index = likeliest_track(observer, place, False)
    if index == NO_TRACK:
        if distance(observer.gaze.eye, origin) >= reach:
            return NO_TRACK
        index = open_track(observer)
    place_hidden(observer.awareness.tracks[index].enemy, place, game.world.time)
    return index


@kernel
def place_hidden(enemy: Enemy, place: Vec3, moment: int) -> None:
    store(enemy.origin, place)
    store(enemy.velocity, ZERO)
    store(enemy.exposed, ZERO)
    enemy.noticed_at, enemy.heard = moment, True
    enemy.firing, enemy.on_ground = False, True
