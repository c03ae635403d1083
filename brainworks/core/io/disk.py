"""Finding out that a disk is full before work is lost to it."""

import contextlib
import errno
import os
import shutil
from pathlib import Path
from typing import Final

from brainworks.core.errors import InputError

FULL: Final = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
PIECE_BYTES: Final = 2**20


def check_disk(what: str, folder: Path, needed: int) -> None:
    """The folder need not exist yet. A quota does not show here: only `reserve` meets that."""
    place = folder.absolute()
    free = shutil.disk_usage(next(p for p in (place, *place.parents) if p.exists())).free
    if needed > free:
        raise InputError(
            f"The disk of {folder} has no room for {what}: it needs {_size(needed)} of space, "
            f"and {_size(free)} is free."
        )


def reserve(path: Path, more: int) -> None:
    """Lengthen a file by real blocks of zeros. Raise OSError if a disk, quota or limit forbids."""
    with path.open("ab") as file:
        if hasattr(os, "posix_fallocate"):
            end = file.tell()
            with contextlib.suppress(OSError):  # the writing below tells a full disk from the rest
                os.posix_fallocate(file.fileno(), end, more)
                return
            file.truncate(end)
        for done in range(0, more, PIECE_BYTES):
            file.write(bytes(min(PIECE_BYTES, more - done)))
        file.flush()
        os.fsync(file.fileno())  # a network's file system may refuse only now


def _size(count: int) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{count / 1e6:,.1f} MB"
