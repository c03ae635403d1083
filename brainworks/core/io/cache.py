"""A disk cache for tables that are slow to derive. Losing any of it costs only time."""

import contextlib
import os
import struct
import time
import warnings
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Final

import numpy as np

from brainworks.core.io.files import atomic_write
from brainworks.core.io.folders import FOLDER_SETTING, cache_folder, preferred_folder
from brainworks.core.jit.digests import source_digest
from brainworks.core.jit.records import Records, allocate, raw_bytes

MAX_BYTES: Final = 8 * 2**30  # beyond this, the entries that were used longest ago go
SUFFIX: Final = ".tables"
ABANDONED: Final = 3600.0  # s after which a half-written entry's writer is taken to be dead

Layout = Sequence[np.dtype[Any]]


def cached(
    module: str, key: str, layout: Layout, build: Callable[[], Sequence[Records]]
) -> Sequence[Records]:
    """Return flat arrays of the given types, which `module` builds from content that `key` names.

    An entry is tied to that module's source, with all that it imports.
    """
    path = cache_folder() / f"{key[:32]}-{source_digest(module)}{SUFFIX}"
    tables = _read(path, layout)
    if tables is None:
        tables = _read(preferred_folder() / path.name, layout)
    if tables is None:
        tables = build()
        try:
            _write(path, tables)
        except OSError as error:
            message = f"Cannot cache in {path.parent}: {error.strerror}. Set {FOLDER_SETTING}."
            warnings.warn(message, RuntimeWarning, stacklevel=1)
    return tables


def _checksum(name: str, tables: Sequence[Records]) -> int:
    total = zlib.crc32(repr((name, [len(table) for table in tables])).encode())
    for table in tables:
        total = zlib.crc32(raw_bytes(table).ravel(), total)
    return total


def _read(path: Path, layout: Layout) -> Sequence[Records] | None:
    """Kernels trust these tables blindly, so anything amiss counts as a miss."""
    header = struct.Struct(f"<{len(layout) + 1}Q")
    try:
        with path.open("rb") as file:
            checksum, *lengths = header.unpack(file.read(header.size))
            rows = list(zip(lengths, layout, strict=True))
            expected = header.size + sum(length * dtype.itemsize for length, dtype in rows)
            if expected != os.fstat(file.fileno()).st_size:
                return None
            tables = [allocate(dtype, length) for length, dtype in rows]
            for table in tables:
                file.readinto(raw_bytes(table).ravel())
    except (OSError, struct.error):
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    return tables if _checksum(path.name, tables) == checksum else None


def _write(path: Path, tables: Sequence[Records]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    numbers = _checksum(path.name, tables), *map(len, tables)
    with atomic_write(path) as file:
        file.write(struct.pack(f"<{len(numbers)}Q", *numbers))
        for table in tables:
            file.write(raw_bytes(table).ravel())
    with contextlib.suppress(OSError):  # another process may be trimming too
        _trim(path.parent)


def _trim(folder: Path) -> None:
    for partial in folder.glob(f".*{SUFFIX}.*.partial"):
        if time.time() - partial.stat().st_mtime > ABANDONED:
            partial.unlink()
    entries = [(path.stat(), path) for path in folder.glob(f"*{SUFFIX}")]
    total = 0
    for found, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        total += found.st_size
        if total > MAX_BYTES:
            path.unlink()
