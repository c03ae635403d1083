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


@functools.cache
def _usual_folder() -> Path:
    """Clusters and containers often have a home that cannot be written."""
    folder = Path(platformdirs.user_cache_dir("brainworks", appauthor=False))
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    return private_folder()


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
