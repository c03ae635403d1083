"""The file's outer shape: a signature, a format number, and checked, compressed blocks."""

import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO, Final

from brainworks.core.errors import InputError
from brainworks.view.replay.layout import FORMAT

SIGNATURE: Final = b"\x89BrainWorks replay\r\n"
OPENING: Final = struct.Struct(f"<{len(SIGNATURE)}sI")  # the signature and the format
HEADING: Final = struct.Struct("<4sII")  # a block's tag, length and CRC-32
CHECK: Final = struct.Struct("<I")  # of a heading, so that a damaged length is not taken for a cut
MAX_FILE_BYTES: Final = 256 * 2**20
MAX_BLOCK_BYTES: Final = 32 * 2**20  # unpacked

HEAD, ARENA, TICKS, END = b"head", b"aren", b"tick", b"stop"


class DamageError(Exception):
    """The message says what is wrong with a file."""


def require(sound: object, fault: str) -> None:
    if not sound:
        raise DamageError(fault)


def write_opening(file: BinaryIO) -> None:
    file.write(OPENING.pack(SIGNATURE, FORMAT))


def write_block(file: BinaryIO, tag: bytes, content: bytes) -> None:
    packed = zlib.compress(content)
    if file.tell() + HEADING.size + CHECK.size + len(packed) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // 2**20
        raise InputError(f"The replay is cut off at its limit of {limit} MiB.")
    heading = HEADING.pack(tag, len(packed), zlib.crc32(packed))
    file.write(heading + CHECK.pack(zlib.crc32(heading)) + packed)
    file.flush()


def read_blocks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield each whole block's tag and its content, still packed."""
    at = OPENING.size
    while at + HEADING.size + CHECK.size <= len(data):
        heading, start = data[at : at + HEADING.size], at + HEADING.size + CHECK.size
        fault = f"the block at byte {at} fails its checksum"
        require(CHECK.unpack_from(data, at + HEADING.size)[0] == zlib.crc32(heading), fault)
        tag, length, check = HEADING.unpack(heading)
        at = start + length
        if at > len(data):
            return
        require(zlib.crc32(data[start:at]) == check, fault)
        yield tag, data[start:at]


def unpack(packed: bytes, limit: int = MAX_BLOCK_BYTES) -> bytes:
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(packed, limit)
    except zlib.error:
        raise DamageError("a block cannot be decompressed") from None
    require(stream.eof, f"a block is incomplete, or unpacks to more than {limit} bytes")
    return content
