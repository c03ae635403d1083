"""What the game tells a player outright: hits taken, hit beeps, pickups and the list of deaths.

It also keeps the player's `Tally`, of which the reward terms are made.
"""

import math
from typing import Final

import numpy as np

from brainworks.arena import kinds
from brainworks.arena.kinds import KINDS, WEAPON_COUNT
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import add, clamp, dot, load, sub, unit
from brainworks.senses.awareness import Observer, close_track, is_in_sight, track_named
from brainworks.senses.hearing import infer_shooter
from brainworks.senses.percept import ASSUMED_HEALING, Percept, is_teammate
from brainworks.sim import events
from brainworks.sim.combat.weapons import is_loaded
from brainworks.sim.events import PAIN_BAND, TOP_PAIN_BAND, Event
from brainworks.sim.ruleset import damage_gain, rules_of
from brainworks.sim.status import FULL_HEALTH, NOBODY, QUAD_FACTOR, Status, has
from brainworks.sim.world import Game

# What a beep is taken to mean, by weapon, when the victim cannot be seen.
TYPICAL_HIT: Final = np.array([50, 7, 40, 50, 50, 8, 100, 20, 50])
HALF_CREDIT_MISS: Final = 0.1  # radians


@kernel
def can_name(observer: Observer, who: int) -> bool:
    """Tell whether a beep or a cry can be put down to a particular enemy."""
    return observer.percept.opponents == 1 or is_in_sight(observer.awareness, who)


@kernel
def notice_damage(game: Game, observer: Observer, event: Event) -> None:
    percept, guesses = observer.percept, observer.awareness.health_guesses
    if event.target == observer.seat:
        percept.hurt_at = percept.time
        percept.tally.damage_taken += min(
            event.amount, max(percept.me.health, 0) + percept.me.armor
        )
        by_another = event.actor != NOBODY and event.actor != observer.seat
        if by_another and not is_teammate(percept, widen(event.actor)):
            infer_shooter(game, observer, event)
    elif event.actor == observer.seat and is_teammate(percept, widen(event.target)):
        percept.team.hit_teammate_at = percept.time
    elif event.actor == observer.seat and event.what < WEAPON_COUNT:
        typical = TYPICAL_HIT[event.what] * damage_gain(rules_of(percept), widen(event.what))
        amount = math.ceil(typical) * (QUAD_FACTOR if has(percept.me, kinds.QUAD) else 1)
        if is_in_sight(observer.awareness, event.target) or _was_in_sight(percept, event.target):
            amount = event.amount
        percept.beeped_at = percept.time
        percept.tally.hits[event.what] += 1
        percept.tally.damage_dealt[event.what] += amount
        if can_name(observer, event.target):
            guesses[event.target] = max(1.0, guesses[event.target] - amount)


@kernel
def _was_in_sight(percept: Percept, who: int) -> bool:
    """The victim of a killing blow has already dropped out of sight."""
    seen = False
    for enemy in percept.enemies[: percept.enemy_count]:
        seen = seen or (enemy.who == who and enemy.in_sight)
    return seen


@kernel
def notice_pain(observer: Observer, event: Event) -> None:
    if can_name(observer, event.actor):
        guesses = observer.awareness.health_guesses
        low = event.amount + 0.5 * PAIN_BAND  # a guess below the band means that it has armour
        high = event.amount + PAIN_BAND if event.amount < TOP_PAIN_BAND else 2 * FULL_HEALTH
        if not event.amount <= guesses[event.actor] < high:
            guesses[event.actor] = clamp(guesses[event.actor], low, 1.0 * high)


@kernel
def notice_death(game: Game, observer: Observer, event: Event) -> None:
    tally, awareness = observer.percept.tally, observer.awareness
    observer.percept.deaths[event.target] += 1
    observer.percept.death_count += 1
    if event.target == observer.seat:
        tally.deaths += 1
        tally.suicides += event.actor == NOBODY or event.actor == observer.seat
    elif not is_teammate(observer.percept, widen(event.target)):
        awareness.died_at[event.target] = observer.percept.time
        tally.frags += event.actor == observer.seat
        awareness.health_guesses[event.target] = game.players[event.target].loadout.health
        close_track(awareness, track_named(awareness, event.target))


@kernel
def notice_own_deed(percept: Percept, event: Event) -> None:
    """`percept.me` is still the status from before this tick."""
    tally = percept.tally
    if event.kind == events.FIRE:
        tally.shots[event.what] += 1
    elif event.kind == events.TELEPORT:
        percept.teleported_at = percept.time
    elif event.kind == events.PICKUP:
        item = KINDS[event.what]
        percept.pickups[event.what] += 1
        if item.family == kinds.WEAPON:
            tally.weapons_gained += percept.me.owns[item.which] == 0
        elif item.family == kinds.ARMOR or item.family == kinds.HEALTH:
            tally.health_gained += min(item.amount, _room_for(percept.me, event.what))
        elif item.family != kinds.AMMO:
            tally.powerups_gained += 1


@kernel
def _room_for(status: Status, kind: int) -> int:
    held = status.armor if KINDS[kind].family == kinds.ARMOR else status.health
    return max(0, KINDS[kind].cap - held)


@kernel
def tally_aim(observer: Observer) -> None:
    percept, gaze, cosine = observer.percept, observer.gaze, -math.inf
    for enemy in percept.enemies[: percept.enemy_count * (not percept.me.body.dead)]:
        if not enemy.in_sight:  # nor is any after it
            break
        towards = unit(sub(add(load(enemy.origin), load(enemy.exposed)), gaze.eye))
        cosine = max(cosine, dot(towards, gaze.ahead))
    if cosine > -math.inf:
        miss = math.sqrt(max(0.0, 2.0 - 2.0 * cosine))  # the chord between the two directions
        percept.tally.aim += DT * HALF_CREDIT_MISS / (HALF_CREDIT_MISS + miss)


@kernel
def tally_armed_time(percept: Percept) -> None:
    me = percept.me
    if me.weapon > kinds.MACHINEGUN and is_loaded(me, me.weapon) and not me.body.dead:
        percept.tally.armed += DT


@kernel
def assume_healing(observer: Observer) -> None:
    guesses = observer.awareness.health_guesses
    for who in range(observer.percept.players):
        heals = (guesses[who] < FULL_HEALTH) & (not is_in_sight(observer.awareness, who))
        guesses[who] += ASSUMED_HEALING * DT * heals
