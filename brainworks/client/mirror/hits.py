"""Infers the hits that the player dealt and took, for which the game has no event."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from brainworks.arena import kinds
from brainworks.arena.collision.trace import STANDING
from brainworks.arena.kinds import KINDS
from brainworks.client.mirror.deeds import Deed, deed
from brainworks.client.mirror.fields import ELSEWHERE, vector, whole
from brainworks.client.mirror.news import GameEvent
from brainworks.client.mirror.players import vitals_of
from brainworks.client.mirror.seats import Seating
from brainworks.client.protocol import numbers
from brainworks.client.protocol.states import PlayerState
from brainworks.core.angles import Angles, direction_of
from brainworks.core.vec import Vec3, add, distance, dot, sub, unit
from brainworks.sim import events
from brainworks.sim.combat.blasts import splash_share
from brainworks.sim.combat.weapons import WEAPONS
from brainworks.sim.ruleset import Ruleset
from brainworks.sim.status import FULL_HEALTH, NOBODY, QUAD_FACTOR

BLAST_REACH: Final = 200.0  # u from a player's origin, beyond which no explosion hurts
MOST_HITS: Final = 100  # between two snapshots


class SentPlayer(NamedTuple):
    """A player, as a snapshot has it."""

    origin: Vec3
    weapon: int


class Evidence(NamedTuple):
    """Two states of one life, and what came between them."""

    before: PlayerState
    now: PlayerState
    seat: int
    told: Sequence[GameEvent]
    deeds: Sequence[Deed]
    sightings: Mapping[int, SentPlayer]  # by seat

    @property
    def blasts(self) -> list[Deed]:
        return [own for own in self.deeds if own.kind == events.EXPLOSION]

    def own_deeds(self, kind: int) -> list[Deed]:
        return [own for own in self.deeds if own.kind == kind and own.actor == self.seat]


def hits_dealt(evidence: Evidence, seating: Seating, rules: Ruleset) -> Iterator[Deed]:
    """The game counts hits, and the rest is worked out from the weapon and who was in its way."""
    before, now = (own.arrays["persistant"][numbers.HITS] for own in evidence[:2])
    side = seating.side_of(evidence.seat)
    enemies = [seat for seat in range(len(seating.clients)) if seating.side_of(seat) != side]
    if not 0 < now - before <= MOST_HITS:
        return
    places = {seat: evidence.sightings[seat].origin for seat in enemies & evidence.sightings.keys()}
    places = places or {enemies[0]: ELSEWHERE}
    power = QUAD_FACTOR if evidence.now.arrays["powerups"][1 + kinds.QUAD] else 1
    weapon = evidence.sightings[evidence.seat].weapon
    has_shot = WEAPONS[weapon].speed == 0.0 and evidence.own_deeds(events.FIRE)
    blasts = [own for own in evidence.blasts if own.actor in (evidence.seat, NOBODY)]
    if blasts and not has_shot:
        pairs = [(blast, seat) for blast in blasts for seat in places]
        blast, victim = min(pairs, key=lambda pair: distance(pair[0].origin, places[pair[1]]))
        weapon, amount = blast.what, _blast_damage(blast, places[victim], rules)
    else:
        victim = _in_line_of_fire(evidence, seating, places)
        amount = (now - before) * int(rules.weapons[weapon].damage)
    yield deed(events.DAMAGE, evidence.seat, places[victim], weapon, victim, amount * power)


def _blast_damage(blast: Deed, victim: Vec3, rules: Ruleset) -> int:
    weapon = rules.weapons[blast.what]
    box = add(victim, STANDING.low), add(victim, STANDING.high)
    share = splash_share(blast.origin, *box, float(weapon.radius))
    return max(1, math.ceil(weapon.damage * share))


def _in_line_of_fire(evidence: Evidence, seating: Seating, places: Mapping[int, Vec3]) -> int:
    client, eye = seating.clients[evidence.seat], evidence.sightings[evidence.seat].origin
    for event in evidence.told:
        is_ours = whole(event.fields, "otherEntityNum") == client
        victim = seating.seat_of(event.parameter)
        if event.number == numbers.BULLET_HIT and is_ours and victim in places:
            return victim
    ahead = direction_of(Angles(*vector(evidence.now.fields, "viewangles")[:2]))
    return max(places, key=lambda seat: dot(unit(sub(places[seat], eye)), ahead))


def hits_taken(evidence: Evidence, seating: Seating) -> Iterator[Deed]:
    if (amount := _points_lost(evidence)) <= 0:
        return
    origin = evidence.sightings[evidence.seat].origin
    attacker = seating.seat_of(evidence.now.arrays["persistant"][numbers.ATTACKER])
    shooter = evidence.sightings.get(attacker, SentPlayer(ELSEWHERE, kinds.ROCKET))
    blasts = [own for own in evidence.blasts if distance(own.origin, origin) < BLAST_REACH]
    cause = blasts[0].what if blasts else shooter.weapon
    if attacker == NOBODY:
        cause = events.FALL if evidence.own_deeds(events.LANDING) else events.HAZARD
    hit = deed(events.DAMAGE, attacker, origin, cause, evidence.seat, amount)
    yield hit._replace(source=shooter.origin)


def _points_lost(evidence: Evidence) -> int:
    """Allow for pickups, and for the decay of whatever exceeds full."""
    before, now = vitals_of(evidence.before), vitals_of(evidence.now)
    if before.health <= 0:
        return 0
    due = {kinds.HEALTH: before.health, kinds.ARMOR: before.armor}
    for item in (KINDS[own.what] for own in evidence.own_deeds(events.PICKUP)):
        if item.family in due:
            due[item.family] = max(due[item.family], min(due[item.family] + item.amount, item.cap))
    pairs = [*zip(due.values(), (now.health, now.armor), strict=True)]
    if all(expected - found <= (expected > FULL_HEALTH) for expected, found in pairs):
        return 0
    return int(sum(max(0, expected - found) for expected, found in pairs))
