"""Packets: text outside a connection, and within one their numbers, fragments and scrambling."""

import itertools
import struct
from typing import Final

from brainworks.client.protocol.adaptive import adaptive_code
from brainworks.client.protocol.bits import ProtocolError

OUTSIDE: Final = b"\xff\xff\xff\xff"
FRAGMENTED: Final = 1 << 31
FRAGMENT_BYTES: Final = 1300
MAX_MESSAGE: Final = 16_384  # bytes
SERVER_CLEAR, CLIENT_CLEAR = 4, 12  # the bytes at the start of a body that are not scrambled
WORD: Final = 2**32 - 1


def outside_packet(text: str) -> bytes:
    word, space, rest = text.encode("latin-1").partition(b" ")
    return OUTSIDE + word + space + (adaptive_code(rest) if word == b"connect" else rest)


def outside_text(packet: bytes) -> str | None:
    return packet[len(OUTSIDE) :].decode("latin-1") if packet.startswith(OUTSIDE) else None


def key_bytes(text: str) -> list[int]:
    return [ord(".") if own == "%" or ord(own) > 127 else ord(own) for own in text]


def scrambled(body: bytes, clear: int, seed: int, text: str) -> bytes:
    """Doing it again undoes it."""
    key, mixed = seed & 255, bytearray(body)
    characters = itertools.cycle(key_bytes(text) or [0])
    for index, character in zip(range(clear, len(body)), characters, strict=False):
        key ^= character << (index & 1) & 255
        mixed[index] ^= key
    return bytes(mixed)


def _checksum_of(challenge: int, sequence: int) -> bytes:
    return ((challenge ^ sequence * challenge) & WORD).to_bytes(4, "little")


class Channel:
    """A client's end of a connection. The newer framing has a checksum in place of scrambling."""

    def __init__(self, challenge: int, qport: int, checksummed: bool) -> None:
        self.challenge, self.checksummed, self._qport = challenge, checksummed, qport
        self.sent = self.received = 0  # the numbers of the latest whole messages
        self._gathering, self._gathered = 0, b""

    def choose_framing(self, packet: bytes) -> None:
        """Both go by the number 71, so only a server's first packet tells which it uses."""
        if not self.received:
            sequence = int.from_bytes(packet[:4], "little") & ~FRAGMENTED
            self.checksummed = packet[4:8] == _checksum_of(self.challenge, sequence)

    def packets_of(self, body: bytes) -> list[bytes]:
        self.sent += 1
        if len(body) < FRAGMENT_BYTES:
            return [self._header(self.sent) + body]
        header = self._header(self.sent | FRAGMENTED)
        starts = range(0, len(body) + 1, FRAGMENT_BYTES)
        parts = [(start, body[start : start + FRAGMENT_BYTES]) for start in starts]
        return [header + struct.pack("<HH", start, len(part)) + part for start, part in parts]

    def body_of(self, packet: bytes) -> bytes | None:
        """Return a message once it is whole. Drop what is late, repeated or meant for another."""
        number, body = int.from_bytes(packet[:4], "little"), packet[4:]
        sequence = number & ~FRAGMENTED
        checksum = self._checksum(sequence)
        if len(packet) < 4 or sequence <= self.received or not body.startswith(checksum):
            return None
        body = body[len(checksum) :]
        whole = self._gather(sequence, body) if number & FRAGMENTED else body
        if whole is not None:
            self.received = sequence
        return whole

    def _header(self, number: int) -> bytes:
        return struct.pack("<IH", number, self._qport) + self._checksum(self.sent)

    def _checksum(self, sequence: int) -> bytes:
        return _checksum_of(self.challenge, sequence) if self.checksummed else b""

    def _gather(self, sequence: int, fragment: bytes) -> bytes | None:
        start, length = (int.from_bytes(fragment[at : at + 2], "little") for at in (0, 2))
        if len(fragment) < 4 + length or length > FRAGMENT_BYTES or start + length > MAX_MESSAGE:
            raise ProtocolError("a fragment has an impossible length")
        if sequence != self._gathering:
            self._gathering, self._gathered = sequence, b""
        if start != len(self._gathered):
            return None
        self._gathered += fragment[4 : 4 + length]
        return self._gathered if length < FRAGMENT_BYTES else None
