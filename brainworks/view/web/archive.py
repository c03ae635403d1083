"""Packs tables for the viewer. `viewer/src/data/archive.ts` reads them."""

import base64
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brainworks.core.jit.records import Records


class Archive:
    """Each column is 32 bits wide, and holds differences, with their bytes of one rank together.

    Attributes:
        index: For each table its rows, its lag, and its columns in order, each true if it is real.
    """

    def __init__(self) -> None:
        self.index: dict[str, Any] = {}
        self._parts: list[bytes] = []

    def add(self, name: str, table: Records | Mapping[str, NDArray[Any]], lag: int = 1) -> None:
        """`lag` is the number of rows between one and its own past."""
        columns = dict(table if isinstance(table, Mapping) else _columns(table))
        kinds = {key: column.dtype.kind == "f" for key, column in columns.items()}
        rows = len(next(iter(columns.values())))
        self.index[name] = {"rows": rows, "lag": lag, "columns": list(kinds.items())}
        for key, column in columns.items():
            words = column.astype("<f4" if kinds[key] else "<i4").view("<i4")
            words[lag:] = words[lag:] - words[:-lag]
            self._parts.append(words.view(np.uint8).reshape(-1, 4).T.tobytes())

    def as_text(self) -> str:
        return base64.b64encode(zlib.compress(b"".join(self._parts))).decode()


def _columns(rows: NDArray[Any], *path: str) -> Iterator[tuple[str, NDArray[Any]]]:
    if rows.ndim > 1:
        for index in range(rows.shape[1]):
            yield from _columns(rows[:, index], *path, str(index))
    elif rows.dtype.names:
        for name in rows.dtype.names:
            yield from _columns(rows[name], *path, name)
    else:
        yield ".".join(path), rows
