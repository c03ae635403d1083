"""Refusing work that would not fit in memory. The system would accept it, and kill us later."""

import contextlib
from pathlib import Path
from typing import Final

from brainworks.core.errors import InputError

TRIFLING: Final = 2**27  # bytes; less is not worth asking about
CONTAINER_LIMITS: Final = ("memory.max", "memory/memory.limit_in_bytes")


def check_memory(what: str, needed: int) -> None:
    if needed > TRIFLING and needed > (free := free_memory()):
        raise InputError(
            f"{what} would need {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free."
        )


def free_memory() -> int:
    import psutil  # only a large batch needs it

    free: int = psutil.virtual_memory().available
    for name in CONTAINER_LIMITS:
        with contextlib.suppress(OSError, ValueError):
            free = min(free, int(Path("/sys/fs/cgroup", name).read_text()) - used_memory())
    return free


def used_memory() -> int:
    """Return the bytes that this process holds."""
    import psutil

    return int(psutil.Process().memory_info().rss)
