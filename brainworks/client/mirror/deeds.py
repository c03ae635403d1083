"""Turns the game's events into the project's."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from brainworks.arena.level import NO_ITEM
from brainworks.client.mirror.fields import whole
from brainworks.client.mirror.news import GameEvent
from brainworks.client.mirror.seats import Seating
from brainworks.client.mirror.things import MapItems
from brainworks.client.protocol import numbers
from brainworks.core.jit.records import Records
from brainworks.core.vec import ZERO, Vec3
from brainworks.sim import events
from brainworks.sim.combat.weapons import WEAPONS
from brainworks.sim.status import NOBODY


class Deed(NamedTuple):
    """An Event's fields, in its order."""

    kind: int
    splash: bool
    actor: int
    target: int
    what: int
    amount: int
    origin: Vec3
    source: Vec3


def deed(
    kind: int, actor: int, origin: Vec3, what: int = 0, target: int = NOBODY, amount: int = 0
) -> Deed:
    return Deed(kind, False, actor, target, what, amount, origin, ZERO)


class DeedReader:
    """It remembers who is dead, since a spawn and a teleport are one event to the game.

    Attributes:
        fallen: The seats that have died, and have not been seen alive since.
    """

    def __init__(self, seating: Seating, items: MapItems) -> None:
        self._seating, self._items = seating, items
        self.fallen: set[int] = set()

    def read(
        self, told: Iterable[GameEvent], sent: Records, owners: Mapping[int, int], own: int
    ) -> Iterator[Deed]:
        """`sent` marks the items that are there, and `owners` has each missile's client."""
        for event in told:
            seat = self._seating.seat_of(event.client)
            if event.number == numbers.DEATH:
                yield from self._death(event)
            elif event.number == numbers.ARRIVAL:
                seat = self._seating.seat_of(whole(event.fields, "clientNum"))
                if seat not in (NOBODY, own):  # its own state tells more surely
                    kind = events.SPAWN if seat in self.fallen else events.TELEPORT
                    yield deed(kind, seat, event.origin)
            elif event.number == numbers.ITEM_RESPAWN:
                if (index := self._items.index_of(event.entity, event.fields)) != NO_ITEM:
                    yield self._at_item(events.ITEM_RESPAWN, NOBODY, index)
            elif event.number in numbers.IMPACTS:
                weapon = numbers.weapon_of(whole(event.fields, "weapon"))
                if not whole(event.fields, "eType") and WEAPONS[weapon].speed > 0.0:
                    owner = self._seating.seat_of(owners.get(event.entity, NOBODY))
                    yield deed(events.EXPLOSION, owner, event.origin, weapon)
            elif seat != NOBODY:
                yield from self._by_player(event, seat, sent)

    def pickup(self, event: GameEvent, seat: int, sent: Records) -> Iterator[Deed]:
        """The game tells the item's kind. It was the nearest of those that are gone."""
        if (kind := numbers.ITEM_KINDS.get(event.parameter)) is None:
            return
        index = self._items.nearest(kind, event.origin, sent == 0)
        if index == NO_ITEM:
            yield deed(events.PICKUP, seat, event.origin, kind)
        else:
            yield self._at_item(events.PICKUP, seat, index)

    def _by_player(self, event: GameEvent, seat: int, sent: Records) -> Iterator[Deed]:
        weapon = numbers.weapon_of(whole(event.fields, "weapon"))
        if event.number in numbers.NOISES:
            yield deed(numbers.NOISES[event.number], seat, event.origin)
        elif event.number == numbers.FIRE:
            yield deed(events.FIRE, seat, event.origin, weapon)
        elif event.number == numbers.EMPTY_CLICK:
            yield deed(events.EMPTY_CLICK, seat, event.origin, weapon)
        elif event.number in numbers.USES:
            yield deed(events.USE, seat, event.origin, numbers.USES[event.number])
        elif event.number == numbers.PAIN:
            yield deed(events.PAIN, seat, event.origin, amount=events.pain_band(event.parameter))
        elif event.number == numbers.PICKUP:
            yield from self.pickup(event, seat, sent)

    def _death(self, event: GameEvent) -> Iterator[Deed]:
        victim = self._seating.seat_of(whole(event.fields, "otherEntityNum"))
        killer = self._seating.seat_of(whole(event.fields, "otherEntityNum2"))
        if victim != NOBODY:
            cause = numbers.CAUSES.get(event.parameter, events.HAZARD)
            yield deed(events.DEATH, killer, event.origin, cause, victim)

    def _at_item(self, kind: int, actor: int, index: int) -> Deed:
        origin = Vec3(*self._items.origins[index].tolist())
        return deed(kind, actor, origin, int(self._items.kinds[index]), index)
