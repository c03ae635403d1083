"""Locks between processes that compile. Without one, work may only be done twice.

Where there is no `flock`, as on some clusters' file systems, a lock is a file that outlives a
killed holder. So a holder keeps touching it, and one that is left untouched is taken over.
"""

import contextlib
import os
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Final

TOUCH_SECONDS: Final = 1.0
ABANDONED_SECONDS: Final = 15.0


@contextlib.contextmanager
def lock(path: Path, wait: bool) -> Iterator[bool]:
    """Hold a lock. Yield False if another process has it, and there is no waiting."""
    with contextlib.ExitStack() as stack:
        yield _acquire(stack, path, wait)


def _acquire(stack: contextlib.ExitStack, path: Path, wait: bool) -> bool:
    import filelock  # only a first run needs it

    with contextlib.suppress(OSError, NotImplementedError):  # then go on without a lock
        while True:
            try:
                stack.enter_context(filelock.FileLock(path).acquire(TOUCH_SECONDS if wait else 0))
            except filelock.Timeout:
                if _is_abandoned(path):
                    path.unlink(missing_ok=True)
                elif not wait:
                    return False
            else:
                stack.enter_context(_kept_fresh(path))
                break
    return True


@contextlib.contextmanager
def _kept_fresh(path: Path) -> Iterator[None]:
    released = threading.Event()

    def touch() -> None:
        while True:
            with contextlib.suppress(OSError):
                os.utime(path)
            if released.wait(TOUCH_SECONDS):
                return

    toucher = threading.Thread(target=touch, daemon=True)
    toucher.start()
    try:
        yield
    finally:
        released.set()
        toucher.join()


def _is_abandoned(path: Path) -> bool:
    """Another machine's clock may be ahead of ours."""
    try:
        return abs(time.time() - path.stat().st_mtime) > ABANDONED_SECONDS
    except OSError:
        return False
