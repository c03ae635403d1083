"""The files of compiled code: what they were made for, and whether they are whole.

They stand in for Numba's own, which have no checksum, share an index that two writers can spoil,
and are looked for in one folder only.
"""

import contextlib
import hashlib
import os
import pickle
import sys
import warnings
import zlib
from pathlib import Path
from typing import Any, Final

import llvmlite.binding as llvm
import numba
from numba.core.codegen import get_host_cpu_features
from numba.core.serialize import dumps

from brainworks.core.io.files import atomic_write
from brainworks.core.jit.kernel_cache import kernel_folder, readable_folders

SUFFIX: Final = ".nbc"
CHECKSUM_BYTES: Final = 4


def target_digest() -> str:
    """Hash what else code is compiled for, so that a file's name shows it to be of use here.

    Virtual machines often have one CPU name and different features.
    """
    name, features = numba.config.CPU_NAME, numba.config.CPU_FEATURES
    cpu = (
        name or llvm.get_host_cpu_name(),
        get_host_cpu_features() if features is None else features,
    )
    python = sys.version_info[:2], getattr(sys, "abiflags", "")
    return _digest((python, numba.__version__, llvm.get_process_triple(), cpu))


class CacheFiles:
    """An entry point's files, one for each signature. Numba calls `load`, `save` and `flush`."""

    def __init__(self, entry: Any) -> None:
        self._prefix = (
            f"{entry.py_func.__module__.rpartition('.')[2]}.{entry.py_func.__qualname__}-"
        )

    def load(self, key: tuple[Any, ...]) -> Any:
        name = self._name(key)
        for folder in readable_folders():
            if (content := _read(folder / name)) is not None:
                return pickle.loads(content)
        return None

    def save(self, key: tuple[Any, ...], compiled: object) -> None:
        path, content = kernel_folder() / self._name(key), dumps(compiled)
        try:
            with atomic_write(path) as file:
                file.write(_checksum(content) + content)
        except OSError as error:
            message = f"Cannot cache in {path.parent}: {error.strerror}. Set NUMBA_CACHE_DIR."
            warnings.warn(message, RuntimeWarning, stacklevel=1)

    def flush(self) -> None:
        for path in self._paths(kernel_folder()):
            path.unlink(missing_ok=True)

    def exist(self) -> bool:
        """Say whether any signature has a whole file."""
        return any(_read(path) for folder in readable_folders() for path in self._paths(folder))

    def _name(self, key: tuple[Any, ...]) -> str:
        signature, *rest = key
        types = map(str, signature) if isinstance(signature, tuple) else [str(signature)]
        return f"{self._prefix}{_digest((*types, rest))}{SUFFIX}"

    def _paths(self, folder: Path) -> list[Path]:
        with contextlib.suppress(OSError):  # the cache may be deleted at any time
            names = os.listdir(folder)  # noqa: PTH208 (Paths would slow a warm start)
            return [folder / name for name in names if name.startswith(self._prefix)]
        return []


def use_cache_files(entry: Any) -> None:
    entry._cache._cache_file = CacheFiles(entry)


def _read(path: Path) -> bytes | None:
    """Damaged machine code could do anything, so anything amiss counts as a miss."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    content = stored[CHECKSUM_BYTES:]
    return content if content and stored[:CHECKSUM_BYTES] == _checksum(content) else None


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(CHECKSUM_BYTES)


def _digest(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:10]
