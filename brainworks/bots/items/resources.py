"""Resource prediction: the points that a bot expects from what it carries, over a stretch of time.

Everything changes linearly until something runs out, so a stretch is solved exactly, as a few
segments, with no time stepping.
"""

import math
from typing import Annotated, Final, NamedTuple

from brainworks.arena import kinds
from brainworks.arena.kinds import GAUNTLET, KINDS, POWERUP_COUNT, WEAPON_COUNT
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import F64, I64, Array, Flag, clear_record
from brainworks.core.vec import lesser
from brainworks.sim.items.inventory import (
    REGENERATION_HIGH,
    REGENERATION_HIGH_CAP,
    REGENERATION_LOW,
    rounds_from_weapon,
)
from brainworks.sim.status import ARMOR_PERCENT, FULL_HEALTH, HASTE_FACTOR, QUAD_FACTOR, Status

ABSORBED: Final = ARMOR_PERCENT / 100
FULL: Final = float(FULL_HEALTH)
DECAY: Final = 1.0  # a second, above full
INVISIBLE_EXPOSURE: Final = 0.4  # share of the usual damage that is taken
SUIT_EXPOSURE: Final = 0.35
MEDKIT_POINTS, TELEPORTER_POINTS = 0.6, 0.5
TINY: Final = 1e-9
MAX_SEGMENTS: Final = 32  # more than weapons, powerups, health and armour can cut a stretch into


class Resources:
    """A predicted player."""

    health: F64
    armor: F64
    clock: F64  # s since the prediction began
    dealt: F64  # damage
    bonus: F64  # points that come from no damage, such as a holdable's
    first_toughness: F64
    owned: I64  # a bit for each weapon
    has_holdable: Flag
    ammo: Annotated[Array[F64], WEAPON_COUNT]
    powerups: Annotated[Array[F64], POWERUP_COUNT]  # s left


class Outlook:
    """What a bot expects of its fights."""

    damage_per_kill: F64
    damage_per_death: F64
    damage_taken: F64  # a second of contact
    opponents: F64
    priority: Annotated[Array[I64], WEAPON_COUNT]  # the weapons, best first
    damage: Annotated[Array[F64], WEAPON_COUNT]  # a pull of the trigger
    interval: Annotated[Array[F64], WEAPON_COUNT]  # s of contact between pulls


class PredictedSegment:
    end: F64  # s
    weapon: I64
    dealt: F64
    health: F64  # at its end
    armor: F64


class Rates(NamedTuple):
    """Changes a second."""

    health: float
    armor: float
    weapon: int
    rounds: float
    damage: float


@kernel
def effective_health(health: float, armor: float) -> float:
    """Return the damage that it takes to kill. Armour outlasting the health is of no use."""
    return health + min(armor, health * ABSORBED / (1.0 - ABSORBED)) if health > 0.0 else 0.0


@kernel
def take_stock(state: Resources, me: Status, now: int) -> None:
    clear_record(state)
    state.health, state.armor = me.health, me.armor
    state.first_toughness = effective_health(state.health, state.armor)
    state.has_holdable = me.holdable != kinds.NO_HOLDABLE
    for weapon in range(WEAPON_COUNT):
        state.owned |= me.owns[weapon] << weapon
        state.ammo[weapon] = me.ammo[weapon]
    for powerup in range(POWERUP_COUNT):
        state.powerups[powerup] = max(0, me.powerup_ends[powerup] - now) / 1000.0


@kernel
def rank_weapons(outlook: Outlook) -> None:
    for weapon in range(WEAPON_COUNT):
        slot, rate = weapon, outlook.damage[weapon] / outlook.interval[weapon]
        while slot > 0:
            ahead = outlook.priority[slot - 1]
            if outlook.damage[ahead] / outlook.interval[ahead] >= rate:
                break
            outlook.priority[slot] = ahead
            slot -= 1
        outlook.priority[slot] = weapon


@kernel
def score(state: Resources, outlook: Outlook) -> float:
    """Return the points expected so far. Death gives one opponent a point; no wound is worse."""
    change = effective_health(state.health, state.armor) - state.first_toughness
    lives = max(-1.0, change / outlook.damage_per_death) if state.health > 0.0 else -1.0
    return state.dealt / outlook.damage_per_kill + state.bonus + lives / outlook.opponents


@kernel
def acquire(state: Resources, kind: int, amount: float, dropped: bool) -> bool:
    """Give an item to a predicted player, and tell whether it could be taken."""
    item = KINDS[kind]
    if state.health <= 0.0:
        return False
    if item.family == kinds.WEAPON:
        state.owned |= 1 << item.which
        amount = rounds_from_weapon(amount, state.ammo[item.which], dropped)
    if item.family <= kinds.AMMO:
        room = item.cap - state.ammo[item.which]
        state.ammo[item.which] += min(amount, room)
        return room > 0.0 or item.family == kinds.WEAPON
    if item.family == kinds.POWERUP:
        state.powerups[item.which] += amount
        return True
    if item.family == kinds.HOLDABLE:
        free, state.has_holdable = not state.has_holdable, True
        state.bonus += free * (MEDKIT_POINTS if item.which == kinds.MEDKIT else TELEPORTER_POINTS)
        return free
    is_armor = item.family == kinds.ARMOR
    gain = max(0.0, min(amount, item.cap - (state.armor if is_armor else state.health)))
    state.armor += gain * is_armor
    state.health += gain * (not is_armor)
    return gain > 0.0


@kernel
def predict(
    state: Resources, outlook: Outlook, seconds: float, contact: float, log: Array[PredictedSegment]
) -> int:
    """Live through a stretch, in contact with an enemy for the share `contact` of it.

    As many segments as fit are written to `log`. Return how many there were.
    """
    haste = state.powerups[kinds.HASTE]  # which gets a journey done sooner
    left = max(seconds / HASTE_FACTOR, seconds - (HASTE_FACTOR - 1.0) * haste)
    count, powered = 0, False
    for powerup in range(POWERUP_COUNT):
        powered |= state.powerups[powerup] > 0.0
    while left > TINY and state.health > 0.0:
        rates = _rates(state, outlook, contact)
        span = lesser(_time_until_change(state, rates), left)
        if powered:
            span = _spend_powerups(state, span)
        _advance(state, rates, span)
        left -= span
        if count < len(log):
            segment = log[count]
            segment.end, segment.weapon, segment.dealt = (
                state.clock,
                rates.weapon,
                rates.damage * span,
            )
            segment.health, segment.armor = state.health, state.armor
        count += 1
    state.clock += left
    return count


@kernel
def _rates(state: Resources, outlook: Outlook, contact: float) -> Rates:
    powerups, taken = state.powerups, outlook.damage_taken * contact
    if powerups[kinds.INVISIBILITY] > 0.0:
        taken *= INVISIBLE_EXPOSURE
    if powerups[kinds.BATTLE_SUIT] > 0.0:
        taken *= SUIT_EXPOSURE
    absorbed = ABSORBED * taken if state.armor > 0.0 else 0.0
    health = _health_rate(state.health, absorbed - taken, powerups[kinds.REGENERATION] > 0.0)
    weapon = _best_loaded(state, outlook)
    rounds = contact / outlook.interval[weapon] * (HASTE_FACTOR if powerups[kinds.HASTE] else 1.0)
    damage = rounds * outlook.damage[weapon] * (QUAD_FACTOR if powerups[kinds.QUAD] else 1)
    armor = -absorbed - DECAY * (state.armor > FULL)
    return Rates(health, armor, weapon, rounds * (weapon != GAUNTLET), damage)


@kernel
def _health_rate(health: float, wear: float, regenerating: bool) -> float:
    above = wear + (REGENERATION_HIGH if regenerating else -DECAY)
    below = wear + REGENERATION_LOW * regenerating
    if health >= REGENERATION_HIGH_CAP:
        return min(above, 0.0)
    if health == FULL:  # it stays here if both sides push towards it
        return above if above > 0.0 else min(below, 0.0)
    return above if health > FULL else below


@kernel
def _best_loaded(state: Resources, outlook: Outlook) -> int:
    for weapon in outlook.priority:
        if weapon == GAUNTLET or ((state.owned >> weapon) & 1 and state.ammo[weapon] > 0.0):
            return weapon
    return GAUNTLET


@kernel
def _next_level(value: float, rate: float) -> float:
    """Return the next value of health or armour at which its rate of change will turn."""
    if rate > 0.0:
        return FULL if value < FULL else 1.0 * REGENERATION_HIGH_CAP
    return FULL if value > FULL else 0.0


@kernel
def _time_until_change(state: Resources, rates: Rates) -> float:
    span = state.ammo[rates.weapon] / rates.rounds if rates.rounds > TINY else math.inf
    if abs(rates.health) > TINY:
        span = lesser(span, (_next_level(state.health, rates.health) - state.health) / rates.health)
    if abs(rates.armor) > TINY:
        span = lesser(span, (_next_level(state.armor, rates.armor) - state.armor) / rates.armor)
    return span


@kernel
def _spend_powerups(state: Resources, span: float) -> float:
    """Run them down for a span, or until one ends. Return how long that was."""
    for powerup in range(kinds.FLIGHT):  # flight changes nothing
        if state.powerups[powerup] > 0.0:
            span = lesser(span, state.powerups[powerup])
    for powerup in range(POWERUP_COUNT):
        left = state.powerups[powerup] - span
        state.powerups[powerup] = left if left > TINY else 0.0
    return span


@kernel
def _moved(value: float, change: float, level: float) -> float:
    """Land exactly on a level that rounding would just miss, so that the next segment sees it."""
    return level if abs(value + change - level) < TINY else value + change


@kernel
def _advance(state: Resources, rates: Rates, span: float) -> None:
    state.clock += span
    state.dealt += rates.damage * span
    state.health = _moved(
        state.health, rates.health * span, _next_level(state.health, rates.health)
    )
    state.armor = _moved(state.armor, rates.armor * span, _next_level(state.armor, rates.armor))
    state.ammo[rates.weapon] = _moved(state.ammo[rates.weapon], -rates.rounds * span, 0.0)
