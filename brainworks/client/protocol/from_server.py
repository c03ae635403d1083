"""A server's messages: the gamestate, commands and snapshots, each built on those before it."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

from brainworks.client.protocol.bits import BitReader, ProtocolError
from brainworks.client.protocol.states import (
    NO_PLAYER,
    Fields,
    PlayerState,
    read_entity,
    read_player,
)

NOTHING, GAMESTATE, CONFIG_STRING, BASELINE, COMMAND, _, SNAPSHOT, END = range(1, 9)
ENTITY_BITS: Final = 10
NO_ENTITY: Final = 2**ENTITY_BITS - 1
MAX_CONFIG_STRINGS: Final = 1024
MAX_CLIENTS: Final = 64
MAX_AREA_BYTES: Final = 32
KEPT_SNAPSHOTS: Final = 32


class Gamestate(NamedTuple):
    command_sequence: int  # the number of the latest server command before it
    config_strings: dict[int, str]
    baselines: dict[int, Fields]
    client: int
    checksum_feed: int


class ServerSnapshot(NamedTuple):
    time: int  # ms on the server's clock
    flags: int
    player: PlayerState
    entities: dict[int, Fields]


@dataclass
class ServerMessage:
    command_ack: int  # the latest client command that the server has
    commands: list[tuple[int, str]] = field(default_factory=list)  # repeated until acknowledged
    gamestate: Gamestate | None = None
    snapshot: ServerSnapshot | None = None  # also None if its base was lost


class MessageReader:
    """It must be given a connection's or a demo's messages in order."""

    def __init__(self) -> None:
        self._baselines: dict[int, Fields] = {}
        self._snapshots: dict[int, ServerSnapshot] = {}  # by their message's number

    def read(self, sequence: int, body: bytes) -> ServerMessage:
        reader = BitReader(body)
        message = ServerMessage(reader.signed(32))
        while (part := reader.unsigned(8)) != END:
            if part == COMMAND:
                message.commands.append((reader.signed(32), reader.text()))
            elif part == GAMESTATE and message.gamestate is None:
                message.gamestate = _read_gamestate(reader)
                self._baselines, self._snapshots = message.gamestate.baselines, {}
            elif part == SNAPSHOT and message.snapshot is None:
                message.snapshot = self._read_snapshot(reader, sequence)
            elif part != NOTHING:
                raise ProtocolError(f"it has an unexpected part of kind {part}")
        return message

    def _read_snapshot(self, reader: BitReader, sequence: int) -> ServerSnapshot | None:
        time, distance, flags = reader.signed(32), reader.unsigned(8), reader.unsigned(8)
        for _ in range(_at_most(reader.unsigned(8), MAX_AREA_BYTES, "an area mask's length")):
            reader.unsigned(8)
        base = self._snapshots.get(sequence - distance) if distance else None
        player = read_player(reader, base.player if base else NO_PLAYER)
        entities = self._read_entities(reader, base.entities if base else {})
        if distance and base is None:
            return None
        self._snapshots[sequence] = ServerSnapshot(time, flags, player, entities)
        if len(self._snapshots) > KEPT_SNAPSHOTS:
            del self._snapshots[next(iter(self._snapshots))]
        return self._snapshots[sequence]

    def _read_entities(self, reader: BitReader, base: dict[int, Fields]) -> dict[int, Fields]:
        entities, last = dict(base), -1
        while (number := reader.unsigned(ENTITY_BITS)) != NO_ENTITY:
            if number <= last:
                raise ProtocolError("its entities are out of order")
            state = read_entity(reader, entities.pop(number, self._baselines.get(number, {})))
            if state is not None:
                entities[number] = state
            last = number
        return entities


def _read_gamestate(reader: BitReader) -> Gamestate:
    sequence, strings, baselines = reader.signed(32), dict[int, str](), dict[int, Fields]()
    while (entry := reader.unsigned(8)) != END:
        if entry == CONFIG_STRING:
            index = _at_most(
                reader.unsigned(16), MAX_CONFIG_STRINGS - 1, "a config string's number"
            )
            strings[index] = reader.text()
        elif entry == BASELINE:
            number = reader.unsigned(ENTITY_BITS)
            baselines[number] = read_entity(reader, {}) or {}
        else:
            raise ProtocolError(f"its gamestate has an entry of kind {entry}")
    client = _at_most(reader.unsigned(32), MAX_CLIENTS - 1, "the client's number")
    return Gamestate(sequence, strings, baselines, client, reader.signed(32))


def _at_most(value: int, most: int, what: str) -> int:
    if value > most:
        raise ProtocolError(f"{what} is {value}")
    return value
