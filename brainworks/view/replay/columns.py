"""Turns records into bytes that compress well, and back again with every value checked.

A table is its row count, a lag, and 32-bit words. If it drifts, each word is stored less the one
`lag` rows before it, column after column, with the words' first bytes first.
"""

import io
import struct
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.core.jit.records import Records
from brainworks.view.replay.blocks import require
from brainworks.view.replay.layout import ReplayTable

SIZES: Final = struct.Struct("<II")  # rows, and the lag
WORD: Final = np.dtype("<i4")
REAL: Final = np.dtype("<f4")

Columns = dict[str, NDArray[Any]]


def columns_of(records: Records, table: ReplayTable) -> Columns:
    return {column.name: _field(records, column.name) for column in table.columns}


def fill(records: Records, columns: Columns) -> Records:
    for name, values in columns.items():
        _field(records, name)[:] = values
    return records


def _field(records: Records, path: str) -> Records:
    """A plain array is its own only column."""
    for step in path.split(".") if records.dtype.names else ():
        records = records[:, int(step)] if step.isdigit() else records[step]
    return records


def encode(columns: Columns, table: ReplayTable, lag: int = 1) -> bytes:
    """Values beyond a column's limits, which only a freak of physics gives, are held to them."""
    words = np.empty((len(table.columns), len(next(iter(columns.values())))), WORD)
    for row, column in zip(words, table.columns, strict=True):
        values = columns[column.name].astype(np.float64).clip(column.low, column.high)
        values[np.isnan(values)] = 0.0
        row[:] = values.astype(REAL).view(WORD) if column.real else values
    sizes = SIZES.pack(words.shape[1], lag)
    if not table.drifts:
        return sizes + words.T.tobytes()
    words[:, lag:] -= words[:, :-lag].copy()
    folded = ((words << 1) ^ (words >> 31)).astype(WORD)  # small negatives become small too
    return sizes + folded.view(np.uint8).reshape(-1, WORD.itemsize).T.tobytes()


def decode(stream: io.BytesIO, name: str, table: ReplayTable, most: int) -> Columns:
    rows, lag = SIZES.unpack(take(stream, SIZES.size))
    require(rows <= most, f"it has more {name} than the limit of {most}")
    require(1 <= lag <= max(rows, 1), f"its {name} are badly packed")
    width = len(table.columns)
    raw = np.frombuffer(take(stream, rows * width * WORD.itemsize), np.uint8)
    words = _undrift(raw, width, rows, lag) if table.drifts else raw.view(WORD).reshape(-1, width).T
    columns: Columns = {}
    for row, column in zip(words, table.columns, strict=True):
        values = columns[column.name] = row.view(REAL) if column.real else row
        within = not rows or (column.low <= values.min() and values.max() <= column.high)
        require(within, f"{name} {column.name} is out of range")
    return columns


def _undrift(raw: NDArray[np.uint8], width: int, rows: int, lag: int) -> NDArray[np.int32]:
    folded = raw.reshape(WORD.itemsize, -1).T.copy().view("<u4").reshape(width, rows)
    rounds = -(-rows // lag)
    steps = np.zeros((width, rounds * lag), np.uint32)
    steps[:, :rows] = (folded >> 1) ^ -(folded & 1)
    sums = steps.reshape(width, rounds, lag).cumsum(axis=1, dtype=np.uint32)
    return sums.reshape(width, -1)[:, :rows].astype(WORD)


def take(stream: io.BytesIO, count: int) -> bytes:
    taken = stream.read(count)
    require(len(taken) == count, "a block is shorter than its tables")
    return taken
