"""Fields of any width. Whole bytes are in a fixed Huffman code, and other bits are as they are."""

import math
import struct
from pathlib import Path
from typing import Final

from brainworks.core.errors import InputError

CODES: Final = Path(__file__).with_name("huffman.txt").read_text(encoding="ascii").split()
LONGEST_CODE: Final = max(map(len, CODES))
SMALL_BITS, SMALL_BIAS = 13, 4096  # of a float that is a whole number
MAX_TEXT: Final = 8192  # bytes

# Bits fill a byte from its lowest, so a code's first bit is its value's lowest.
_WORDS: Final = [(int(code[::-1], 2), len(code)) for code in CODES]
_BY_NEXT_BITS: Final = {
    word | rest << length: (byte, length)
    for byte, (word, length) in enumerate(_WORDS)
    for rest in range(1 << LONGEST_CODE - length)
}


class ProtocolError(InputError):
    """A message breaks the protocol."""


def signed(value: int, bits: int) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


class BitReader:
    def __init__(self, body: bytes) -> None:
        self._body, self._at = body, 0

    def raw(self, bits: int) -> int:
        value = self._peek(bits)
        self._skip(bits)
        return value

    def unsigned(self, bits: int) -> int:
        value = self.raw(bits % 8)
        for shift in range(bits % 8, bits, 8):
            found = _BY_NEXT_BITS.get(self._peek(LONGEST_CODE))
            if found is None:
                raise ProtocolError("it holds a code that stands for no byte")
            self._skip(found[1])
            value |= found[0] << shift
        return value

    def signed(self, bits: int) -> int:
        return signed(self.unsigned(bits), bits)

    def real(self) -> float:
        if not self.raw(1):
            return float(self.unsigned(SMALL_BITS) - SMALL_BIAS)
        value: float = struct.unpack("<f", self.unsigned(32).to_bytes(4, "little"))[0]
        if not math.isfinite(value):
            raise ProtocolError("it holds a number that is not finite")
        return value

    def text(self) -> str:
        """Each byte is one character, so that the text can be sent back exactly."""
        found = bytearray()
        while byte := self.unsigned(8):
            found.append(byte)
            if len(found) > MAX_TEXT:
                raise ProtocolError(f"it holds a text of over {MAX_TEXT} bytes")
        return found.decode("latin-1")

    def _peek(self, bits: int) -> int:
        first = self._at >> 3
        window = int.from_bytes(self._body[first : first + 3], "little")
        return window >> (self._at & 7) & (1 << bits) - 1

    def _skip(self, bits: int) -> None:
        self._at += bits
        if self._at > 8 * len(self._body):
            raise ProtocolError("it ends too soon")


class BitWriter:
    def __init__(self) -> None:
        self._bits, self._count = 0, 0

    def raw(self, value: int, bits: int) -> None:
        self._bits |= (value & (1 << bits) - 1) << self._count
        self._count += bits

    def field(self, value: int, bits: int) -> None:
        self.raw(value, bits % 8)
        for shift in range(bits % 8, bits, 8):
            self.raw(*_WORDS[value >> shift & 255])

    def text(self, words: str) -> None:
        for byte in [*words.encode("latin-1"), 0]:
            self.field(byte, 8)

    def body(self) -> bytes:
        return self._bits.to_bytes(self._count // 8 + 1, "little")
