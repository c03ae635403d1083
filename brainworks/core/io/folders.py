"""Where caches go."""

import atexit
import contextlib
import functools
import os
import shutil
import stat
import tempfile
from pathlib import Path
from typing import Final

import platformdirs

from brainworks.core.io.files import as_path

FOLDER_SETTING: Final = "BRAINWORKS_CACHE_DIR"


def cache_folder() -> Path:
    own = os.environ.get(FOLDER_SETTING)
    return as_path(own) if own else _usual_folder()


def preferred_folder() -> Path:
    """Return the cache folder, were it writable. A read-only image may have it filled."""
    own = os.environ.get(FOLDER_SETTING)
    return as_path(own) if own else _user_folder()


def _user_folder() -> Path:
    return Path(platformdirs.user_cache_dir("brainworks", appauthor=False))


@functools.cache
def _usual_folder() -> Path:
    """Clusters and containers often have a home that cannot be written."""
    folder = _user_folder()
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    with contextlib.suppress(OSError):  # there may be no temporary folder either
        return private_folder()
    return folder


def private_folder() -> Path:
    """Compiled code will be loaded from it, so nobody else may be able to write there."""
    if hasattr(os, "getuid"):
        folder = Path(tempfile.gettempdir(), f"brainworks-{os.getuid()}")
        with contextlib.suppress(OSError):
            folder.mkdir(0o700, exist_ok=True)
            found = folder.lstat()
            if (found.st_uid, found.st_mode) == (os.getuid(), stat.S_IFDIR | 0o700):
                return folder
    folder = Path(tempfile.mkdtemp(prefix="brainworks-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
