"""A client's messages: what it has received, its commands, and its moves."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from brainworks.client.protocol.bits import BitWriter, signed
from brainworks.client.protocol.packets import key_bytes

MOVES, MOVES_FOR_WHOLE_SNAPSHOT, COMMAND, END = range(2, 6)
WIDTHS: Final = (16, 16, 16, 8, 8, 8, 16, 8)  # bits, of a move's fields after its time
HASHED_CHARACTERS, HASH_BASE = 32, 119


class ClientMove(NamedTuple):
    time: int = 0  # ms on the server's clock
    pitch: int = 0  # 1/65536 turns, less the player's `delta_angles`
    yaw: int = 0
    roll: int = 0
    forward: int = 0
    right: int = 0
    up: int = 0
    buttons: int = 0
    weapon: int = 0


class ClientMessage(NamedTuple):
    server_id: int
    message_ack: int
    command_ack: int
    commands: Sequence[tuple[int, str]] = ()  # all that the server has not acknowledged
    moves: Sequence[ClientMove] = ()  # up to 32
    wants_whole_snapshot: bool = False


def write_message(message: ClientMessage, checksum_feed: int, acknowledged: str) -> bytes:
    """`acknowledged` is the text of the server command that the message acknowledges."""
    writer = BitWriter()
    for value in (message.server_id, message.message_ack, message.command_ack):
        writer.field(value, 32)
    for number, text in message.commands:
        writer.field(COMMAND, 8)
        writer.field(number, 32)
        writer.text(text)
    if message.moves:
        writer.field(MOVES_FOR_WHOLE_SNAPSHOT if message.wants_whole_snapshot else MOVES, 8)
        writer.field(len(message.moves), 8)
    key = checksum_feed ^ message.message_ack ^ _hash_of(acknowledged)
    for before, move in zip([ClientMove(), *message.moves], message.moves, strict=False):
        _write_move(writer, before, move, key)
    writer.field(END, 8)
    return writer.body()


def _hash_of(command: str) -> int:
    characters = key_bytes(command[:HASHED_CHARACTERS])
    total = signed(sum(own * place for place, own in enumerate(characters, HASH_BASE)), 32)
    return total ^ total >> 10 ^ total >> 20


def _write_move(writer: BitWriter, before: ClientMove, move: ClientMove, key: int) -> None:
    soon = 0 <= move.time - before.time <= 255
    writer.raw(soon, 1)
    writer.field(*((move.time - before.time, 8) if soon else (move.time, 32)))
    writer.raw(move[1:] != before[1:], 1)
    if move[1:] == before[1:]:
        return
    for old, new, bits in zip(before[1:], move[1:], WIDTHS, strict=True):
        writer.raw(new != old, 1)
        if new != old:
            writer.field(new ^ key ^ move.time, bits)
