"""Where Numba keeps our compiled code, and when it takes that code to be stale."""

import contextlib
import functools
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

import numba

from brainworks.core.io.folders import preferred_folder, private_folder


def kernel_folder() -> Path:
    """Return the folder that new code is written to."""
    return readable_folders()[0]


@functools.cache
def readable_folders() -> tuple[Path, ...]:
    """Return the first place that can be written, and then those that can only be read.

    The places are NUMBA_CACHE_DIR, the package's own `__pycache__`, and the user's cache folder.
    A container's image may have any of them filled, and read-only.
    """
    parents = numba.config.CACHE_DIR, Path(__file__).parents[2] / "__pycache__"
    places = [Path(parent, "brainworks-kernels") for parent in parents if parent]
    places.append(preferred_folder() / "kernels")
    own = next(filter(_can_write, places), None) or _last_resort() or places[0]
    others = (place for place in places if place != own and os.access(place, os.R_OK))
    return own, *(place for place in others if not _can_write(place))


def _last_resort() -> Path | None:
    with contextlib.suppress(OSError):  # there may be no temporary folder either
        if _can_write(folder := private_folder() / "kernels"):
            return folder
    return None


def _can_write(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


class DigestLocator:
    """A Numba cache locator for functions whose qualified name holds a digest of their code.

    Numba's own go by the bytes of one file: they miss an edit to a callee in another, and start
    afresh for a reworded comment.
    """

    def __init__(self, source: str) -> None:
        self._py_file = source

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> Self:
        return cls(source)

    def ensure_cache_path(self) -> None:
        with contextlib.suppress(OSError):  # the write that follows will report it
            kernel_folder().mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(kernel_folder())

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return "0"


@contextlib.contextmanager
def located_by_digest() -> Iterator[None]:
    """Give our locator to the caches that are made meanwhile. Others' functions keep their own."""
    usual = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{DigestLocator.__name__}"
    try:
        yield
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = usual
