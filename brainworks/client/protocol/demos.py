"""A demo: a server's messages, as one client received them."""

import struct
from collections.abc import Iterator
from typing import Final

from brainworks.client.protocol.bits import ProtocolError
from brainworks.client.protocol.from_server import MessageReader, ServerMessage
from brainworks.client.protocol.packets import MAX_MESSAGE

RECORD: Final = struct.Struct("<ii")  # a message's number and its length
END_MARK: Final = (-1, -1)


class DemoCutOffError(ProtocolError):
    """A demo ends without its mark. The messages before that are sound."""


def demo_messages(data: bytes) -> Iterator[ServerMessage]:
    reader, at = MessageReader(), 0
    while at + RECORD.size <= len(data):
        sequence, length = RECORD.unpack_from(data, at)
        if (sequence, length) == END_MARK:
            return
        if not 0 < length <= MAX_MESSAGE:
            raise ProtocolError(f"the message at byte {at} has a length of {length}")
        body = data[at + RECORD.size : at + RECORD.size + length]
        if len(body) < length:
            break
        message = reader.read(sequence, body)
        if at == 0 and message.gamestate is None:
            raise ProtocolError("it does not begin with a gamestate")
        yield message
        at += RECORD.size + length
    raise DemoCutOffError(f"it is cut off at byte {at}")
