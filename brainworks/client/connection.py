"""A client's connection to one server: joining, staying and leaving."""

import collections
import contextlib
import math
import re
import secrets
import select
import socket
import time
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple, Self

from brainworks.client.protocol.bits import ProtocolError
from brainworks.client.protocol.demos import DemoWriter
from brainworks.client.protocol.from_client import ClientMessage, ClientMove
from brainworks.client.protocol.from_server import ServerMessage
from brainworks.client.protocol.link import ServerLink
from brainworks.client.protocol.packets import MAX_MESSAGE, Channel, outside_packet, outside_text
from brainworks.client.protocol.text import (
    check_info_value,
    number_in,
    plain,
    words_of,
    write_info,
)
from brainworks.client.server_state import ServerState
from brainworks.core.errors import InputError

REPEAT_SECONDS: Final = 1.0  # between requests that get no answer
SILENCE_SECONDS: Final = 10.0  # after which a server is given up
JOINING_SECONDS: Final = 60.0  # within which a server that answers must send a gamestate
MOST_PACKETS: Final = 256  # that are read before they are answered
FAREWELLS: Final = 3  # as none is acknowledged
OLD_PROTOCOL: Final = 68
MAX_NAME: Final = 35  # characters
BOT_MARK: Final = " [bot]"
USER_INFO: Final = {
    "rate": 25000,
    "snaps": 20,
    "model": "sarge",
    "handicap": 100,
    "cg_predictItems": 1,
    "cg_delag": 1,
    "teamoverlay": 1,
}


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    found = re.fullmatch(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+)):([0-9]{1,5})", text.strip(), re.ASCII)
    if not found or not 0 < int(found[3]) < 2**16:
        raise InputError(f"A server is HOST:PORT, such as 127.0.0.1:27960, not {text!r:.80}.")
    return Address(found[1] or found[2], int(found[3]))


def name_for(agent: str) -> str:
    """Return an agent's name in letters that the game takes, and without its folders."""
    last = re.split(r"[/\\]", agent.rstrip("/\\"))[-1]
    return re.sub(r"[^\w.:@-]", "_", last, flags=re.ASCII)[: MAX_NAME - len(BOT_MARK)]


def name_of_bot(name: str) -> str:
    """People on the server must be able to tell."""
    name = check_info_value("--name", name.strip(), MAX_NAME)
    if re.search(r"\bbot\b", plain(name), re.IGNORECASE):
        return name
    return (check_info_value("--name", name, MAX_NAME - len(BOT_MARK)) + BOT_MARK).strip()


class Connection:
    """It joins as `messages` is called, so that one thread can serve several.

    Attributes:
        state: What the server has told, up to the latest message that was yielded.
    """

    def __init__(
        self, address: Address, name: str, password: str = "", demo: DemoWriter | None = None
    ) -> None:
        self.address, self.state, self._demo = address, ServerState(), demo
        self.name = name_of_bot(name)
        self._user = USER_INFO | {"name": self.name, "cl_guid": secrets.token_hex(16)}
        self._user |= {"password": check_info_value("--password", password)} if password else {}
        self._qport, self._nonce = secrets.randbits(16), 1 + secrets.randbits(30)
        self._request = f"getchallenge {self._nonce}"
        self._challenge: int | None = None
        self._link: ServerLink | None = None
        self._commands: collections.deque[tuple[int, str]] = collections.deque()
        self._command_count, self._has_snapshot = 0, False
        self._began = self._heard_at = self._sent_at = -math.inf
        with self._talking():
            family, kind, _, _, place = socket.getaddrinfo(*address, type=socket.SOCK_DGRAM)[0]
            self._socket = socket.socket(family, kind)
            self._socket.connect(place)  # so that nobody else's packets are taken

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with self._socket, contextlib.suppress(InputError):
            if self._link and self.state.farewell is None:
                self.command("disconnect")
                for _ in range(FAREWELLS):
                    self.send()

    @property
    def received(self) -> int:
        """Return the number of the latest message. Those that were lost count."""
        return self._link.channel.received if self._link else 0

    def has_mail(self, wait: float = 0.0) -> bool:
        return bool(select.select([self._socket], [], [], wait)[0])

    def messages(self, wait: float) -> Iterator[ServerMessage]:
        """Yield those that have come, after waiting up to so many seconds for a packet."""
        if self._began == -math.inf:
            self._began = self._heard_at = time.monotonic()
        if time.monotonic() - self._sent_at >= REPEAT_SECONDS:
            self.send()
        for count in range(MOST_PACKETS):
            if not self.has_mail(0.0 if count else wait):
                break
            with self._talking():
                message = self._take(self._socket.recv(MAX_MESSAGE))
            if self.state.farewell is not None:
                raise InputError(f"{self.address} ended the connection: {self.state.farewell}")
            if message:
                yield message
                self._heard_at = time.monotonic()  # loading a map is no silence of the server's
        self._check_patience()

    def command(self, text: str) -> None:
        """It goes with each message until the server has it."""
        self._command_count += 1
        self._commands.append((self._command_count, text))

    @property
    def has_commands_under_way(self) -> bool:
        return bool(self._commands)

    def send(self, moves: Sequence[ClientMove] = ()) -> None:
        self._sent_at = time.monotonic()
        with self._talking():
            if self._link is None:
                self._socket.send(outside_packet(self._request))
                return
            acks = self.state.server_id, self._link.channel.received, self._link.command_ack
            message = ClientMessage(*acks, self._commands, moves, not self._has_snapshot)
            for packet in self._link.packets_of(message):
                self._socket.send(packet)

    def _take(self, packet: bytes) -> ServerMessage | None:
        text = outside_text(packet)
        if self._link is None:
            self._shake_hands(text or "")
        if self._link is None or text is not None:
            return None
        self._link.channel.choose_framing(packet)
        message = self._link.receive(packet)
        if message:
            self._note(self._link, message)
        return message

    def _note(self, link: ServerLink, message: ServerMessage) -> None:
        self._heard_at, self._has_snapshot = time.monotonic(), message.snapshot is not None
        while self._commands and self._commands[0][0] <= message.command_ack:
            self._commands.popleft()
        self.state.take(message)
        if self._demo and self.state.gamestates:
            self._demo.add(link.channel.received, link.body)
        if message.gamestate and number_in(self.state.system.get("sv_pure", "")):
            from brainworks.client.protocol.pure import pure_command  # loads a cipher library

            listed = [*map(number_in, self.state.system.get("sv_paks", "").split())]
            feed = message.gamestate.checksum_feed
            self.command(pure_command(listed, self.state.server_id, feed))

    def _shake_hands(self, text: str) -> None:
        match words_of(text):
            case ["challengeResponse", challenge, *more] if self._challenge is None:
                if more and number_in(more[0]) != self._nonce:
                    return
                self._challenge = number_in(challenge)
                protocol = number_in(more[1]) if len(more) > 1 else OLD_PROTOCOL
                keys = {"protocol": protocol, "challenge": self._challenge, "qport": self._qport}
                self._request = f'connect "{write_info(self._user | keys)}"'
            case ["connectResponse", *_] if self._challenge is not None:
                self._link = ServerLink(Channel(self._challenge, self._qport, checksummed=False))
            case ["print", *_]:
                raise InputError(f"{self.address} refused us: {plain(text.removeprefix('print'))}")
            case _:
                return
        self._heard_at = time.monotonic()
        self.send()

    def _check_patience(self) -> None:
        now = time.monotonic()
        if now - self._heard_at > SILENCE_SECONDS:
            raise InputError(f"{self.address} has not answered for {SILENCE_SECONDS:g} s.")
        if not self.state.gamestates and now - self._began > JOINING_SECONDS:
            raise InputError(f"{self.address} has not named its map in {JOINING_SECONDS:g} s.")

    @contextlib.contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except ProtocolError as error:
            raise InputError(f"{self.address} sent a faulty message: {error}.") from None
        except ConnectionError:
            raise InputError(f"No server is listening at {self.address}.") from None
        except (OSError, UnicodeError) as error:  # the latter is a host's name that is malformed
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"Cannot reach {self.address}: {cause}.") from None
