"""What a bot has learned of its own shooting, by weapon, range and pitch, from hit beeps."""

import math
from typing import Annotated, Final, NamedTuple

import numpy as np

from brainworks.arena.kinds import GAUNTLET, GRENADE, QUAD, WEAPON_COUNT
from brainworks.core.angles import pitch_of
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import F32, F64, I32, Array, table
from brainworks.core.jit.simd import lowest_bit
from brainworks.core.vec import Vec3, clamp, length
from brainworks.senses.percept import Percept
from brainworks.sim.combat.weapons import MUZZLE_REACH, WEAPONS
from brainworks.sim.ruleset import Ruleset, damage_gain, rules_of
from brainworks.sim.status import QUAD_FACTOR, has

RANGES: Final = np.array([192.0, 384.0, 768.0, 1280.0])  # u at the middle of each zone
RANGE_ZONES: Final = len(RANGES)
PITCH_ZONES: Final = 3  # up, level, down
PITCH_STEP: Final = 30.0  # degrees
ZONES: Final = RANGE_ZONES * PITCH_ZONES
ENOUGH_FIRING: Final = 8.0  # s; a shorter record is topped up with the prior
SETTLING_FIRING: Final = 4.0  # s after which the record elsewhere counts as much as the prior
PRIOR_RANGE: Final = 384.0  # u up to which a prior holds in full
CAREFUL_RELOAD_MS: Final = 500  # a slower weapon is aimed with care
CAREFUL_SHARE, CARELESS_SHARE = 0.55, 0.65  # of a fight that is spent firing, at first
GRENADE_RANGE: Final = 547.0  # u
TARGET_RADIUS: Final = 21.0  # u from a player's middle to a corner


class Prior:
    hit_rate: F64  # a pellet, splash included
    damage: F64  # a hit
    falloff: F64  # the hit rate falls with range to this power


PRIORS: Final[Array[Prior]] = table(
    Prior,
    [
        (0.027, 25.0, 0.0),  # gauntlet
        (0.304, 7.0, 0.5),  # machinegun
        (0.463, 10.0, 1.7),  # shotgun
        (0.650, 66.7, 2.0),  # grenade launcher
        (0.969, 66.7, 1.0),  # rocket launcher
        (0.304, 8.0, 0.3),  # lightning gun
        (0.760, 100.0, 0.3),  # railgun
        (0.287, 20.0, 1.0),  # plasma gun
        (0.513, 66.7, 0.5),  # BFG
    ],
)


class Zone:
    shots: F32
    hits: F32
    damage: F32
    fighting: F32  # s with this weapon in hand and a target in sight


class WeaponHistory:
    zones: Annotated[Array[Zone], ZONES]
    overall: Zone
    expected_hits: F64  # of all its shots, by the prior
    last_range: F64  # of the latest shot, to which the next beep is credited
    last_pitch: F64
    damage_counted: I32  # of the Percept's running total


class History:
    shots_counted: Annotated[Array[I32], WEAPON_COUNT]  # of the Percept's running totals
    hits_counted: Annotated[Array[I32], WEAPON_COUNT]
    weapons: Annotated[Array[WeaponHistory], WEAPON_COUNT]


class TargetPosition(NamedTuple):
    """Where a target is, from the shooter."""

    range: float  # u
    pitch: float  # degrees


class Totals(NamedTuple):
    shots: float
    hits: float
    damage: float
    fighting: float


class Form(NamedTuple):
    """How well a weapon is expected to do."""

    hit_rate: float  # a pellet
    damage: float  # a hit
    share: float  # of a fight that is spent firing


@kernel
def place_of(offset: Vec3) -> TargetPosition:
    return TargetPosition(length(offset), pitch_of(offset))


@kernel
def is_careful(rules: Ruleset, weapon: int) -> bool:
    return rules.weapons[weapon].reload > CAREFUL_RELOAD_MS


@kernel
def useful_range(weapon: int) -> float:
    """Return how far away the middle of a target may be."""
    if weapon == GRENADE:
        return GRENADE_RANGE
    reach = WEAPONS[weapon].reach
    return reach + MUZZLE_REACH + TARGET_RADIUS if reach > 0.0 else math.inf


@kernel
def learn_accuracy(
    history: History, percept: Percept, place: TargetPosition, fighting: bool
) -> None:
    """Enter this tick's shots and beeps. `place` is that of the latest target."""
    tally, news = percept.tally, int(fighting) << percept.me.weapon
    for weapon in range(WEAPON_COUNT):
        fired, hit = (
            tally.shots[weapon] > history.shots_counted[weapon],
            tally.hits[weapon] > history.hits_counted[weapon],
        )
        news |= int(fired | hit) << weapon
    while news != 0:
        weapon, news = lowest_bit(news), news & (news - 1)
        seconds = DT if fighting and weapon == percept.me.weapon else 0.0
        _enter_shots(
            history, weapon, tally.shots[weapon] - history.shots_counted[weapon], seconds, place
        )
        if tally.hits[weapon] > history.hits_counted[weapon]:
            _enter_hits(history, weapon, percept)


@kernel
def _enter_shots(
    history: History, weapon: int, shots: int, seconds: float, place: TargetPosition
) -> None:
    past = history.weapons[weapon]
    if shots > 0:
        history.shots_counted[weapon] += shots
        past.expected_hits += shots * WEAPONS[weapon].pellets * _prior_rate(weapon, place.range)
        past.last_range, past.last_pitch = place.range, place.pitch
    _enter(past, place, Totals(1.0 * shots, 0.0, 0.0, seconds))


@kernel
def _enter_hits(history: History, weapon: int, percept: Percept) -> None:
    past, tally = history.weapons[weapon], percept.tally
    damage = (tally.damage_dealt[weapon] - past.damage_counted) / (
        QUAD_FACTOR if has(percept.me, QUAD) else 1
    )
    hits = 1.0 * (tally.hits[weapon] - history.hits_counted[weapon])
    if WEAPONS[weapon].pellets > 1:
        hits = damage / rules_of(percept).weapons[weapon].damage
    _enter(past, TargetPosition(past.last_range, past.last_pitch), Totals(0.0, hits, damage, 0.0))
    history.hits_counted[weapon], past.damage_counted = (
        tally.hits[weapon],
        tally.damage_dealt[weapon],
    )


@kernel
def _corner(place: TargetPosition, corner: int) -> tuple[int, float]:
    """Return one of the four zones around a place, and its bilinear weight."""
    near = int(place.range > RANGES[1]) + int(place.range > RANGES[2])
    outward = clamp((place.range - RANGES[near]) / (RANGES[near + 1] - RANGES[near]), 0.0, 1.0)
    upper = int(place.pitch > 0.0)
    downward = clamp(place.pitch / PITCH_STEP + 1.0 - upper, 0.0, 1.0)
    far, low = corner & 1, corner >> 1
    weight = (outward if far else 1.0 - outward) * (downward if low else 1.0 - downward)
    return (upper + low) * RANGE_ZONES + near + far, weight


@kernel
def _enter(past: WeaponHistory, place: TargetPosition, totals: Totals) -> None:
    _add(past.overall, totals, 1.0)
    for corner in range(4):
        zone, weight = _corner(place, corner)
        _add(past.zones[zone], totals, weight)


@kernel
def _add(zone: Zone, totals: Totals, weight: float) -> None:
    zone.shots += totals.shots * weight
    zone.hits += totals.hits * weight
    zone.damage += totals.damage * weight
    zone.fighting += totals.fighting * weight


@kernel
def _plus(totals: Totals, zone: Zone, weight: float) -> Totals:
    return Totals(
        totals.shots + weight * np.float64(zone.shots),
        totals.hits + weight * np.float64(zone.hits),
        totals.damage + weight * np.float64(zone.damage),
        totals.fighting + weight * np.float64(zone.fighting),
    )


@kernel
def form_at(history: History, rules: Ruleset, weapon: int, place: TargetPosition) -> Form:
    totals = Totals(0.0, 0.0, 0.0, 0.0)
    for corner in range(4):
        zone, weight = _corner(place, corner)
        totals = _plus(totals, history.weapons[weapon].zones[zone], weight)
    past = history.weapons[weapon]
    # A zone with little record of its own borrows from how the weapon has done elsewhere.
    settling = SETTLING_FIRING * 1000.0 / rules.weapons[weapon].reload * WEAPONS[weapon].pellets
    settling *= PRIORS[weapon].hit_rate
    knack = (past.overall.hits + settling) / (past.expected_hits + settling)
    return _topped_up(totals, rules, weapon, min(1.0, knack * _prior_rate(weapon, place.range)))


@kernel
def overall_form(history: History, rules: Ruleset, weapon: int) -> Form:
    totals = _plus(Totals(0.0, 0.0, 0.0, 0.0), history.weapons[weapon].overall, 1.0)
    return _topped_up(totals, rules, weapon, PRIORS[weapon].hit_rate)


@kernel
def _prior_rate(weapon: int, distance: float) -> float:
    prior = PRIORS[weapon]
    if distance <= PRIOR_RANGE:
        return prior.hit_rate
    return float(prior.hit_rate * (PRIOR_RANGE / distance) ** prior.falloff)


@kernel
def _topped_up(totals: Totals, rules: Ruleset, weapon: int, hit_rate: float) -> Form:
    prior, reload = PRIORS[weapon], rules.weapons[weapon].reload / 1000.0
    usual_hit = prior.damage * damage_gain(rules, weapon)
    pellets, firing = WEAPONS[weapon].pellets, totals.shots * reload
    # The gauntlet counts a shot only when it strikes, so its record would show no misses.
    if weapon == GAUNTLET:
        return Form(prior.hit_rate, usual_hit, CARELESS_SHARE)
    missing = max(0.0, ENOUGH_FIRING - firing)
    assumed_hits = missing / reload * pellets * hit_rate
    hits = max(totals.hits + assumed_hits, 0.01)
    damage = max(totals.damage + assumed_hits * usual_hit, 0.01)
    share = CAREFUL_SHARE if is_careful(rules, weapon) else CARELESS_SHARE
    fighting = totals.fighting + missing / share
    fired = (firing + missing) / reload * pellets
    return Form(hits / fired, damage / hits, min(1.0, (firing + missing) / max(fighting, DT)))


@kernel
def damage_rate(form: Form, rules: Ruleset, weapon: int) -> float:
    """Return damage a second: the most that the weapon can do, times accuracy and firing share."""
    per_pull = form.hit_rate * form.damage * WEAPONS[weapon].pellets
    return per_pull * form.share * 1000.0 / rules.weapons[weapon].reload
