"""The game's events. Each lingers in several snapshots, and is taken once."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from brainworks.client.mirror.fields import course_of, vector, whole
from brainworks.client.protocol import numbers
from brainworks.client.protocol.from_server import MAX_CLIENTS, ServerSnapshot
from brainworks.client.protocol.states import Fields
from brainworks.core.vec import Vec3
from brainworks.sim.status import NOBODY

EVENT_BITS: Final = 255  # the two above them only count
LINGER_MS: Final = 300
KEPT_EVENTS: Final = 2  # in the player's own state


class GameEvent(NamedTuple):
    number: int
    parameter: int
    client: int  # whose it is, or NOBODY
    origin: Vec3
    entity: int  # the number of the one that bears it
    fields: Fields  # that entity's, or the player's own


class EventReader:
    """Whatever lingers in its first snapshot is old."""

    def __init__(self, first: ServerSnapshot) -> None:
        self._before = first
        # Each entity's event, and when it was last sent.
        self._borne = {n: (whole(own, "event"), first.time) for n, own in first.entities.items()}

    def read(self, snapshot: ServerSnapshot) -> list[GameEvent]:
        found = [*self._own(snapshot.player.fields), *self._others(snapshot)]
        self._before = snapshot
        return found

    def _own(self, now: Fields) -> Iterator[GameEvent]:
        before, client = self._before.player.fields, whole(now, "clientNum")
        if client != whole(before, "clientNum"):  # a spectator has turned to another player
            return
        latest = whole(now, "eventSequence")
        count = min((latest - whole(before, "eventSequence")) % 2**16, KEPT_EVENTS)
        slots = [index % KEPT_EVENTS for index in range(latest - count, latest)]
        names = [(f"events[{slot}]", f"eventParms[{slot}]") for slot in slots]
        if now.get("externalEvent") != before.get("externalEvent"):
            names.append(("externalEvent", "externalEventParm"))
        for event, parameter in names:
            told = whole(now, event) & EVENT_BITS, whole(now, parameter)
            yield GameEvent(*told, client, vector(now, "origin"), client, now)

    def _others(self, snapshot: ServerSnapshot) -> Iterator[GameEvent]:
        for number, entity in snapshot.entities.items():
            kind, event = whole(entity, "eType"), whole(entity, "event")
            client = number if number < MAX_CLIENTS else NOBODY
            if kind > numbers.FIRST_EVENT:
                is_new = self._before.entities.get(number, {}).get("eType") != kind
                event = kind - numbers.FIRST_EVENT
                if whole(entity, "eFlags") & numbers.SPARE_EVENT:
                    client = whole(entity, "otherEntityNum")
            else:
                old, sent_at = self._borne.get(number, (0, 0))
                was_away = sent_at < min(self._before.time, snapshot.time - LINGER_MS)
                is_new, self._borne[number] = event != old or was_away, (event, snapshot.time)
            if event and is_new:
                told = event & EVENT_BITS, whole(entity, "eventParm")
                yield GameEvent(*told, client, course_of(entity, snapshot.time)[0], number, entity)
