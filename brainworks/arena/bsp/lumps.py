"""Reads the tables of a BSP file, and refuses any that a later step could not trust."""

import struct
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.core.errors import InputError

MAX_BYTES: Final = 128 * 2**20
MAX_ENTITY_BYTES: Final = 2**20
LIMIT: Final = 131_072.0  # u from the origin
MAGIC: Final = b"IBSP"
VERSIONS: Final = (46, 47)  # Quake Live's adds a last lump, for advertisements
LUMP_COUNT: Final = 17
HEADER: Final = 8 + 8 * LUMP_COUNT  # bytes

Table = NDArray[Any]

_OTHER_GAMES: Final = {
    b"VBSP": "a Source engine map",
    b"RBSP": "a Jedi Knight or Soldier of Fortune map",
    b"FBSP": "a Warsow map",
    b"BSP2": "a Quake 1 map",
    struct.pack("<i", 29): "a Quake 1 map",
    struct.pack("<i", 30): "a Half-Life map",
    MAGIC + struct.pack("<i", 38): "a Quake 2 map",
    b"PK\x03\x04": "a zip archive, which should be named .pk3",
}

# name: (the lump's number, its record)
_TABLES: Final[dict[str, tuple[int, list[Any]]]] = {
    "shaders": (1, [("name", "S64"), ("surface", "<u4"), ("contents", "<u4")]),
    "planes": (2, [("normal", "<f4", 3), ("offset", "<f4")]),
    "models": (7, [("bounds", "<f4", (2, 3)), ("surfaces", "<i4", 2), ("brushes", "<i4", 2)]),
    "brushes": (8, [("sides", "<i4", 2), ("shader", "<i4")]),
    "sides": (9, [("plane", "<i4"), ("shader", "<i4")]),
    "vertices": (10, [("position", "<f4", 3), ("rest", "V32")]),
    "surfaces": (
        13,
        [
            ("shader", "<i4"),
            ("fog", "<i4"),
            ("type", "<i4"),
            ("vertices", "<i4", 2),
            ("rest", "V76"),
            ("size", "<i4", 2),
        ],
    ),
}


class Lumps(NamedTuple):
    """A pair of numbers in a record is a range of another table: its first row, and a count."""

    entities: str
    shaders: Table
    planes: Table
    models: Table
    brushes: Table
    sides: Table
    vertices: Table
    surfaces: Table


def read_lumps(data: bytes) -> Lumps:
    _check_header(data)
    text = _lump(data, 0, "entities").tobytes().split(b"\0")[0]
    if len(text) > MAX_ENTITY_BYTES:
        raise InputError(f"its entities exceed the limit of {MAX_ENTITY_BYTES // 2**20} MiB.")
    tables = {name: _table(data, name) for name in _TABLES}
    lumps = Lumps(text.decode("latin-1"), **tables)
    if len(lumps.models) == 0:
        raise damaged("it has no world model")
    check_ranges("a model's brushes", lumps.models["brushes"], lumps.brushes)
    check_ranges("a model's surfaces", lumps.models["surfaces"], lumps.surfaces)
    check_ranges("a brush's sides", lumps.brushes["sides"], lumps.sides)
    check_indices("a brush's shader", lumps.brushes["shader"], lumps.shaders)
    check_indices("a side's shader", lumps.sides["shader"], lumps.shaders)
    check_indices("a side's plane", lumps.sides["plane"], lumps.planes)
    check_numbers("a model's corner", lumps.models["bounds"], 8 * LIMIT)
    used = lumps.planes[lumps.sides["plane"]]
    check_numbers("a plane", used["offset"], 8 * LIMIT)
    check_numbers("a plane's normal", used["normal"], 1.01)
    return lumps


def damaged(fault: str) -> InputError:
    return InputError(f"the map is damaged: {fault}.")


def check_ranges(what: str, ranges: Table, table: Table) -> None:
    first, count = ranges.astype(np.int64).T
    if ((count < 0) | ((count > 0) & ((first < 0) | (first + count > len(table))))).any():
        raise damaged(f"{what} lie outside their table")


def check_indices(what: str, indices: Table, table: Table) -> None:
    if ((indices < 0) | (indices >= len(table))).any():
        raise damaged(f"{what} does not exist")


def check_numbers(what: str, numbers: Table, limit: float) -> None:
    with np.errstate(invalid="ignore"):
        if not (np.abs(numbers) <= limit).all():
            raise damaged(f"{what} is not a number, or is out of range")


def _check_header(data: bytes) -> None:
    for start, other in _OTHER_GAMES.items():
        if data.startswith(start):
            raise InputError(f"this is {other}. Only Quake 3 and Quake Live maps can be loaded.")
    if not data.startswith(MAGIC):
        raise InputError(f"this is not a Quake 3 map, which begins with {MAGIC.decode()}.")
    if len(data) < HEADER:
        raise damaged("it is cut off in its header")
    (version,) = struct.unpack_from("<i", data, len(MAGIC))
    if version not in VERSIONS:
        raise InputError(f"this is IBSP version {version}, and Quake 3 maps have 46 or 47.")


def _lump(data: bytes, number: int, name: str) -> memoryview:
    start, size = struct.unpack_from("<ii", data, 8 + 8 * number)
    if size < 0 or start < 0 or start + size > len(data):
        raise damaged(f"its {name} lie outside the file, which may be cut off")
    return memoryview(data)[start : start + size]


def _table(data: bytes, name: str) -> Table:
    number, fields = _TABLES[name]
    lump, record = _lump(data, number, name), np.dtype(fields)
    if len(lump) % record.itemsize:
        raise damaged(f"its {name} are not a whole number of records")
    return np.frombuffer(lump, record)
