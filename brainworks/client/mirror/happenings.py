"""All that has happened from one snapshot to the next, as the project's events."""

from collections.abc import Iterator, Sequence

from brainworks.arena.kinds import KINDS, POWERUP
from brainworks.client.mirror.deeds import Deed, DeedReader, deed
from brainworks.client.mirror.fields import vector, whole
from brainworks.client.mirror.hits import Evidence, SentPlayer, hits_dealt, hits_taken
from brainworks.client.mirror.news import EventReader, GameEvent
from brainworks.client.mirror.seats import Seating
from brainworks.client.mirror.things import MapItems
from brainworks.client.protocol import numbers
from brainworks.client.protocol.from_server import ServerSnapshot
from brainworks.core.jit.records import Records
from brainworks.sim import events
from brainworks.sim.ruleset import Ruleset
from brainworks.sim.status import FULL_HEALTH, NOBODY


class Happenings:
    """Give it each snapshot after its first.

    Attributes:
        healths: Each seat's, as its latest cry told. Only a replay shows them.
    """

    def __init__(
        self, seating: Seating, items: MapItems, rules: Ruleset, first: ServerSnapshot
    ) -> None:
        self._seating, self._rules, self._before = seating, rules, first
        self._events, self._deeds = EventReader(first), DeedReader(seating, items)
        self._sightings = self._sightings_in(first)
        self.healths = [FULL_HEALTH] * len(seating.clients)

    def up_to(self, snapshot: ServerSnapshot, sent: Records) -> list[Deed]:
        """`sent` marks the map's items that the snapshot holds."""
        told, sightings = self._events.read(snapshot), self._sightings_in(snapshot)
        own = self._seating.seat_of(whole(snapshot.player.fields, "clientNum"))
        deeds = [*self._deeds.read(told, sent, self._missile_owners(), own)]
        deeds += self._weapon_changes(sightings)
        deeds += self._distant_powerups(told, deeds, sent, sightings)
        before, now = self._before.player, snapshot.player
        if own in sightings and before.fields.get("clientNum") == now.fields.get("clientNum"):
            evidence = Evidence(before, now, own, told, deeds, sightings)
            deeds = [*deeds, *self._own_story(evidence)]
        self._follow_lives(told, deeds, snapshot)
        self._before, self._sightings = snapshot, sightings
        # As in a tick of the rules, a hit comes after its shot and before the death or the cry.
        return sorted(deeds, key=lambda own: (own.kind == events.PAIN, own.kind))

    def _sightings_in(self, snapshot: ServerSnapshot) -> dict[int, SentPlayer]:
        found, own = {}, snapshot.player.fields
        for seat, client in enumerate(self._seating.clients):
            is_own = client == whole(own, "clientNum")
            fields = own if is_own else snapshot.entities.get(client, {})
            if is_own or whole(fields, "eType") == numbers.PLAYER:
                origin = vector(fields, "origin" if is_own else "pos.trBase")
                found[seat] = SentPlayer(origin, numbers.weapon_of(whole(fields, "weapon")))
        return found

    def _missile_owners(self) -> dict[int, int]:
        """One that has exploded names its victim instead, so the snapshot before is asked."""
        return {
            number: whole(entity, "otherEntityNum")
            for number, entity in self._before.entities.items()
            if entity.get("eType") == numbers.MISSILE
        }

    def _weapon_changes(self, sightings: dict[int, SentPlayer]) -> Iterator[Deed]:
        """The game's own event comes too early to name the new weapon."""
        for seat, (origin, weapon) in sightings.items():
            changed = seat in self._sightings and self._sightings[seat].weapon != weapon
            if changed and seat not in self._deeds.fallen:
                yield deed(events.WEAPON_CHANGE, seat, origin, weapon)

    def _distant_powerups(
        self,
        told: Sequence[GameEvent],
        deeds: Sequence[Deed],
        sent: Records,
        sightings: dict[int, SentPlayer],
    ) -> list[Deed]:
        """All hear a powerup taken. If its taker was not sent, it was one of those who were not."""
        absent = [seat for seat in range(len(self._seating.clients)) if seat not in sightings]
        near = any(own.kind == events.PICKUP and KINDS[own.what].family == POWERUP for own in deeds)
        heard = [own for own in told if own.number == numbers.POWERUP_PICKUP]
        return (
            [*self._deeds.pickup(heard[0], absent[0], sent)]
            if heard and absent and not near
            else []
        )

    def _own_story(self, evidence: Evidence) -> Iterator[Deed]:
        before, now, seat = evidence[:3]
        origin = evidence.sightings[seat].origin
        yield from hits_dealt(evidence, self._seating, self._rules)
        if before.arrays["persistant"][numbers.SPAWNS] != now.arrays["persistant"][numbers.SPAWNS]:
            yield deed(events.SPAWN, seat, origin)
            return
        if (whole(before.fields, "eFlags") ^ whole(now.fields, "eFlags")) & numbers.TELEPORT_BIT:
            yield deed(events.TELEPORT, seat, origin)
        yield from hits_taken(evidence, self._seating)

    def _follow_lives(
        self, told: Sequence[GameEvent], deeds: Sequence[Deed], snapshot: ServerSnapshot
    ) -> None:
        for seat in [*self._deeds.fallen]:
            entity = snapshot.entities.get(self._seating.clients[seat], {})
            if (
                entity.get("eType") == numbers.PLAYER
                and not whole(entity, "eFlags") & numbers.IS_DEAD
            ):
                self._deeds.fallen.discard(seat)
        for event in told:
            if (
                event.number == numbers.PAIN
                and (seat := self._seating.seat_of(event.client)) != NOBODY
            ):
                self.healths[seat] = max(1, event.parameter)
        for own in deeds:
            if own.kind == events.SPAWN:
                self._deeds.fallen.discard(own.actor)
            elif own.kind == events.DEATH:
                self._deeds.fallen.add(own.target)
                self.healths[own.target] = FULL_HEALTH
