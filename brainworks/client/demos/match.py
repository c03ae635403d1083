"""The match in a demo, played through a mirror."""

import collections
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from brainworks.client.mirror.fields import whole
from brainworks.client.mirror.maps import find_map
from brainworks.client.mirror.mirror import ONLOOKER, Mirror, follows_on
from brainworks.client.mirror.players import is_in_play
from brainworks.client.mirror.seats import seat_players
from brainworks.client.protocol import numbers
from brainworks.client.protocol.bits import ProtocolError
from brainworks.client.protocol.demos import DemoCutOffError, demo_messages
from brainworks.client.protocol.from_server import ServerSnapshot
from brainworks.client.server_state import ClientInfo, ServerState
from brainworks.core.clock import DT, TICK_MS
from brainworks.core.errors import InputError
from brainworks.core.io.files import reading
from brainworks.core.system.progress import PATIENCE, Progress, progress_bar
from brainworks.engine.match_config import Occupant
from brainworks.view.replay.layout import MAX_SECONDS
from brainworks.view.replay.reader import ReplayWarning

MAX_BYTES: Final = 2**26
MAX_MESSAGES: Final = 40 * MAX_SECONDS
MAX_ENTITIES: Final = 100 * MAX_MESSAGES  # in all its snapshots
WARM_UP_SECONDS: Final = 60  # a stretch that is shorter is left out without a word


@dataclass
class Stretch:
    """Snapshots with no new map, restart, long gap or change of sides among them."""

    first: int  # the number of its first snapshot among the demo's
    map_name: str
    mode: int
    time_limit: float  # s
    began: int  # ms on the server's clock
    count: int = 0
    ticks: int = 0
    players: dict[int, ClientInfo] = field(default_factory=dict)
    shown: collections.Counter[int] = field(default_factory=collections.Counter)  # by client
    followed: collections.Counter[int] = field(default_factory=collections.Counter)

    def has_sides_of(self, server: ServerState) -> bool:
        return all(self.players.get(c, own).team == own.team for c, own in server.players.items())

    def add(self, snapshot: ServerSnapshot, server: ServerState) -> None:
        self.count, self.ticks = self.count + 1, (snapshot.time - self.began) // TICK_MS + 1
        self.players |= server.players
        self.shown.update(server.players.keys() & snapshot.entities)
        self.followed[whole(snapshot.player.fields, "clientNum")] += is_in_play(snapshot.player)


class DemoMatch:
    """A demo's longest stretch, as the player whom it follows most had it.

    Attributes:
        seating: If seats are short, they go to those whom the demo shows most.
        names: By seat.
        ticks: How many there are.
        complete: False if the file was cut off.
        is_all: False if players or other matches were left out.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.complete, self.is_all = path, True, True
        with reading(path):
            if path.stat().st_size > MAX_BYTES:
                raise InputError(f"{path} is larger than the limit of {MAX_BYTES // 2**20} MiB.")
            self._data = path.read_bytes()
        try:
            self._stretch = stretch = self._longest_stretch()
            self._served = find_map(stretch.map_name, stretch.mode)
        except ProtocolError as error:
            raise InputError(f"{path} is damaged, or is no demo: {error}.") from None
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        ranked = sorted(stretch.players, key=lambda c: (-stretch.followed[c], -stretch.shown[c]))
        players = {client: stretch.players[client] for client in ranked}
        seating = seat_players(stretch.mode, players, ranked[0]) if ranked else None
        if seating is None:
            raise InputError(f"Nobody plays in {path}.")
        self.seating, self.names, self.ticks = seating, seating.names(players), stretch.ticks
        if seating.left_out:
            self._warn(f"has more players than seats, so the {seating.left_out} least seen are")

    def play(self, occupant: Occupant = ONLOOKER) -> Iterator[Mirror]:
        """Yield the mirror after each tick."""
        stretch, mirror = self._stretch, None
        with progress_bar("Reading the demo", PATIENCE) as progress:
            for number, (snapshot, server) in enumerate(self._snapshots(progress), -stretch.first):
                if number == 0:
                    mirror = Mirror(server, self._served, self.seating, snapshot, occupant)
                    mirror.end_at(stretch.time_limit or mirror.now / 1000 + (self.ticks - 1) * DT)
                elif number >= stretch.count:
                    return
                elif mirror:
                    mirror.take(snapshot)
                while mirror and mirror.ticks_due:
                    mirror.write()
                    mirror.sense()
                    yield mirror

    def _longest_stretch(self) -> Stretch:
        longest: Stretch | None = None
        stretch: Stretch | None = None
        latest, gamestates, ticks = None, 0, 0
        with progress_bar("Opening the demo", PATIENCE) as progress:
            for number, (snapshot, server) in enumerate(self._snapshots(progress)):
                runs_on = (
                    latest and gamestates == server.gamestates and follows_on(latest, snapshot)
                )
                if not (runs_on and stretch and stretch.has_sides_of(server)):
                    facts = server.map_name, server.mode, server.time_limit
                    stretch = Stretch(number, *facts, snapshot.time)
                latest, gamestates, ticks = snapshot, server.gamestates, ticks - stretch.ticks
                stretch.add(snapshot, server)
                ticks += stretch.ticks
                if stretch.ticks * DT > MAX_SECONDS:
                    raise InputError(f"Its match is longer than the limit of {MAX_SECONDS} s.")
                longest = stretch if longest is None or stretch.ticks > longest.ticks else longest
        if longest is None:
            raise ProtocolError("it holds no snapshot")
        self.is_all = ticks == longest.ticks
        if (others := (ticks - longest.ticks) * DT) > WARM_UP_SECONDS:
            self._warn(f"holds several matches, so {others:.0f} s outside the longest are")
        return longest

    def _snapshots(self, progress: Progress) -> Iterator[tuple[ServerSnapshot, ServerState]]:
        server, entities = ServerState(), 0
        try:
            for count, message in enumerate(demo_messages(self._data, progress)):
                server.take(message)
                entities += len(message.snapshot.entities) if message.snapshot else 0
                if count > MAX_MESSAGES or entities > MAX_ENTITIES:
                    raise InputError(f"It holds more than {MAX_SECONDS} s of play could.")
                if message.snapshot and not message.snapshot.flags & numbers.NOT_IN_GAME:
                    yield message.snapshot, server
        except DemoCutOffError:
            self.complete = False

    def _warn(self, what: str) -> None:
        self.is_all = False
        warnings.warn(f"{self.path} {what} left out.", ReplayWarning, stacklevel=1)
