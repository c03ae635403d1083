"""Writes the flags, and makes an event of each change in their states."""

from collections.abc import Iterator

from brainworks.client.mirror.deeds import Deed, deed
from brainworks.client.mirror.fields import ELSEWHERE, course_of, whole
from brainworks.client.mirror.seats import Seating
from brainworks.client.protocol import numbers
from brainworks.client.protocol.from_server import ServerSnapshot
from brainworks.client.server_state import ServerState
from brainworks.core.jit.records import Records
from brainworks.core.vec import Vec3
from brainworks.sim import events
from brainworks.sim.status import CARRIED, DROPPED, NOBODY, ON_STAND

STATES = {"1": CARRIED, "2": DROPPED}


def write_flags(
    flags: Records, stands: Records, seating: Seating, server: ServerState, snapshot: ServerSnapshot
) -> Iterator[Deed]:
    scores = [max(0, server.number_at(index)) for index in numbers.TEAM_SCORES]
    for team, flag in enumerate(flags):
        state = STATES.get(server.strings.get(numbers.FLAG_STATES, "")[team : team + 1], ON_STAND)
        before, holder = int(flag["state"]), int(flag["carrier"])
        toucher = seating.seat_of(server.flag_touchers.get(team, NOBODY))
        carrier = _carrier_of(team, seating, snapshot, toucher, holder)
        stand = Vec3(*stands[team].item())
        place = stand if state == ON_STAND else _where_it_lies(team, snapshot)
        if state == CARRIED and carrier != holder:
            yield deed(events.FLAG_TAKEN, carrier, stand, team)
        elif state == DROPPED != before:
            yield deed(events.FLAG_DROPPED, carrier if holder == NOBODY else holder, place, team)
        elif state == ON_STAND != before:
            if scores[1 - team] > flags[1 - team]["captures"]:
                yield deed(events.CAPTURE, carrier if holder == NOBODY else holder, stand, team)
            else:
                by_hand = toucher != NOBODY and seating.side_of(toucher) == team
                yield deed(events.FLAG_RETURNED, toucher if by_hand else NOBODY, stand, team)
        flag["state"], flag["carrier"] = state, carrier if state == CARRIED else NOBODY
        flag["drop"]["origin"] = place
    flags["captures"] = scores


def _carrier_of(
    team: int, seating: Seating, snapshot: ServerSnapshot, toucher: int, holder: int
) -> int:
    """Who took a flag is announced. A guess, if that was missed, is not mended by the unseen."""
    powerup, own = (
        numbers.FLAG_POWERUPS[team],
        seating.seat_of(whole(snapshot.player.fields, "clientNum")),
    )
    if own != NOBODY and snapshot.player.arrays["powerups"][powerup]:
        return own
    takers = [seat for seat in range(len(seating.clients)) if seating.side_of(seat) != team]
    others = [seat for seat in takers if seat != own and seating.clients[seat] != NOBODY]
    shown = [
        seat
        for seat in others
        if holder == NOBODY
        and whole(snapshot.entities.get(seating.clients[seat], {}), "powerups") >> powerup & 1
    ]
    return next(
        (seat for seat in (*shown, toucher, holder) if seat in others), (others or takers)[0]
    )


def _where_it_lies(team: int, snapshot: ServerSnapshot) -> Vec3:
    for entity in snapshot.entities.values():
        is_flag = whole(entity, "modelindex") == numbers.FLAG_ITEMS[team]
        if is_flag and whole(entity, "eType") == numbers.ITEM and whole(entity, "modelindex2"):
            return course_of(entity, snapshot.time)[0]
    return ELSEWHERE
