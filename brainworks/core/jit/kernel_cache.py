"""Where Numba keeps our compiled code, and when it takes that code to be stale."""

import contextlib
import functools
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

import numba

from brainworks.core.io.folders import cache_folder, private_folder


@functools.cache
def kernel_folder() -> Path:
    """Return NUMBA_CACHE_DIR, the package's own `__pycache__`, or else the user's cache folder."""
    beside_source = Path(__file__).parents[2] / "__pycache__"
    for parent in filter(None, (numba.config.CACHE_DIR, beside_source)):
        if _can_write(folder := Path(parent, "brainworks-kernels")):
            return folder
    if _can_write(folder := cache_folder() / "kernels"):
        return folder
    return private_folder()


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
