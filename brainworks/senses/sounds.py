"""The kinds of sound that a player has heard. Each reaches the Percept a reaction later."""

from typing import Final

from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import copy_record, widen
from brainworks.core.vec import distance, load, store
from brainworks.senses.awareness import Observer, reaction_delay
from brainworks.senses.hearing import blurred
from brainworks.senses.percept import MAX_SOUNDS
from brainworks.sim import events
from brainworks.sim.events import Event
from brainworks.sim.world import Game

RUN_ON_MS: Final = 500  # within which steps, or the shots of one weapon, make one sound
RUN_ON_GAP: Final = 256.0  # u


@kernel
def note_sound(game: Game, observer: Observer, event: Event) -> None:
    awareness, now = observer.awareness, game.world.time
    origin, what = blurred(game, observer, load(event.origin)), _what_it_tells(event)
    for age in range(min(awareness.sound_count, MAX_SOUNDS) * (event.kind != events.PICKUP)):
        earlier = awareness.sounds[(awareness.sound_count - 1 - age) % MAX_SOUNDS]
        if now - earlier.made_at >= RUN_ON_MS:
            break
        alike = earlier.kind == event.kind and earlier.what == what
        if alike and distance(load(earlier.origin), origin) < RUN_ON_GAP:
            return
    if awareness.sound_count - observer.percept.sound_count < MAX_SOUNDS:  # or lost in the din
        sound = awareness.sounds[awareness.sound_count % MAX_SOUNDS]
        awareness.sound_count += 1
        store(sound.origin, origin)
        sound.made_at, sound.kind, sound.what = now, event.kind, what


@kernel
def _what_it_tells(event: Event) -> int:
    if event.kind == events.PAIN:
        return widen(event.amount)
    named = (
        event.kind == events.FIRE
        or event.kind == events.WEAPON_CHANGE
        or event.kind == events.PICKUP
    )
    return widen(event.what) if named else 0


@kernel
def publish_sounds(observer: Observer) -> None:
    awareness, percept = observer.awareness, observer.percept
    while percept.sound_count < awareness.sound_count:
        slot = percept.sound_count % MAX_SOUNDS
        delay = reaction_delay(awareness.acuity, percept.key, -percept.sound_count)
        if percept.time < awareness.sounds[slot].made_at + delay:
            return
        copy_record(percept.sounds[slot], awareness.sounds[slot])
        percept.sound_count += 1
