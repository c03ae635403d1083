"""A demo: a server's messages, as one client received them."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Final, Self

from brainworks.client.protocol.bits import ProtocolError
from brainworks.client.protocol.from_server import MessageReader, ServerMessage
from brainworks.client.protocol.packets import MAX_MESSAGE
from brainworks.core.io.files import check_new, create_new, partial_of, publish, writing
from brainworks.core.system.progress import Progress

RECORD: Final = struct.Struct("<ii")  # a message's number and its length
END_MARK: Final = (-1, -1)


class DemoCutOffError(ProtocolError):
    """A demo ends without its mark. The messages before that are sound."""


def demo_messages(data: bytes, progress: Progress = lambda share: None) -> Iterator[ServerMessage]:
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
        progress(at / len(data))
        yield message
        at += RECORD.size + length
    raise DemoCutOffError(f"it is cut off at byte {at}")


class DemoWriter:
    """The file grows as NAME.partial, and takes its name at the end if it holds anything."""

    def __init__(self, path: Path) -> None:
        check_new(path)
        self._path, self._file = path, create_new(partial_of(path))

    def __enter__(self) -> Self:
        return self

    def add(self, sequence: int, body: bytes) -> None:
        with writing(self._path):
            self._file.write(RECORD.pack(sequence, len(body)) + body)

    def __exit__(self, *error: object) -> None:
        with writing(self._path):
            with self._file:
                is_empty = not self._file.tell()
                self._file.write(RECORD.pack(*END_MARK))
            if is_empty:
                partial_of(self._path).unlink()
            else:
                publish(partial_of(self._path), self._path)
