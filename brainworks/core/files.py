"""Stored files: their format versions, and writing one without ever leaving half of it."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from brainworks.core.errors import InputError


def check_format(path: Path, found: object, version: int) -> None:
    """Refuse a file that states no format version, or one from a later release."""
    if found is None:
        raise InputError(f"{path} must state its format version, such as: format = {version}")
    if type(found) is not int or found < 1:
        raise InputError(f"{path}: format must be a whole number such as {version}, not {found!r}.")
    if found > version:
        raise InputError(
            f"{path} has format {found}, and this release reads up to {version}. "
            "Upgrade BrainWorks Arena."
        )


@contextlib.contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Open a file that appears under its name only once it is whole."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        # A writer may have closed the file itself, so it is opened again to reach the disk.
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
