"""The kinds of sound that a player has heard. Each reaches the Percept a reaction later."""

from typing import Final

from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import copy_record, widen
from brainworks.core.jit.simd import bits, lane_numbers, lanes_at, lowest_bit
from brainworks.core.vec import Vec3, is_within, load, store
from brainworks.senses.awareness import Awareness, Observer, reaction_delay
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
    if event.kind != events.PICKUP and _runs_on(awareness, widen(event.kind), what, origin, now):
        return
    if awareness.sound_count - observer.percept.sound_count < MAX_SOUNDS:  # or lost in the din
        sound = awareness.sounds[awareness.sound_count % MAX_SOUNDS]
        delay = reaction_delay(awareness.acuity, observer.percept.key, -awareness.sound_count)
        awareness.sounds_sink_in[awareness.sound_count % MAX_SOUNDS] = now + delay
        awareness.sound_count += 1
        store(sound.origin, origin)
        sound.made_at, sound.kind, sound.what = now, event.kind, what


@kernel
def _runs_on(awareness: Awareness, kind: int, what: int, origin: Vec3, now: int) -> bool:
    sounds = awareness.sounds
    same = (lanes_at(sounds["kind"], 0) == kind) & (lanes_at(sounds["what"], 0) == what)
    recent = (lanes_at(sounds["made_at"], 0) > now - RUN_ON_MS) & (
        lane_numbers() < awareness.sound_count
    )
    alike = bits(same & recent)
    while alike != 0:
        if is_within(load(sounds[lowest_bit(alike)].origin), origin, RUN_ON_GAP):
            return True
        alike &= alike - 1
    return False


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
        if percept.time < awareness.sounds_sink_in[slot]:
            return
        copy_record(percept.sounds[slot], awareness.sounds[slot])
        percept.sound_count += 1
