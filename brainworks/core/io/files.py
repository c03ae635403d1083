"""Users' files: plain errors, format versions, and writes that lose nothing."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Final, TypeGuard

from brainworks.core.errors import InputError

REPLACE_TRIES: Final = 40 if sys.platform == "win32" else 1
REPLACE_PAUSE: Final = 0.05  # s
LITTER: Final = (".DS_Store", "Thumbs.db", "desktop.ini", ".*.partial")


class NameTakenError(InputError):
    """Something of that name exists."""


def as_path(name: str) -> Path:
    # Path.expanduser would raise on a file that is merely named like ~draft.toml.
    return Path(os.path.expanduser(name))  # noqa: PTH111


def is_path_like(value: object) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(value, str | os.PathLike) and "\0" not in os.fsdecode(value)


def files_named(stem: str, *suffixes: str) -> list[str]:
    """Return the files that a user may have meant, had they left out the suffix."""
    # Path.is_file would raise for a name that is too long.
    return [stem + suffix for suffix in suffixes if os.path.isfile(stem + suffix)]  # noqa: PTH113


def check_path(what: str, value: object) -> Path:
    if not is_path_like(value):
        raise InputError(f"{what} must be a path, not {value!r:.80}.")
    return as_path(os.fsdecode(value))


def is_empty(folder: Path) -> bool:
    """What a file manager or a killed write left behind does not count."""
    return all(any(map(entry.match, LITTER)) for entry in folder.iterdir())


@contextlib.contextmanager
def reading(path: Path) -> Iterator[None]:
    """Put the system's refusals into plain words. A pipe or device is refused, as it could hang."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot read {path}: it is not a file.")
        yield
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Put the system's refusals into plain words."""
    try:
        yield
    except FileExistsError:
        raise NameTakenError(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def create_new(path: Path) -> BinaryIO:
    with writing(path):
        if os.path.lexists(path):  # Windows would call a folder forbidden
            raise FileExistsError
        return path.open("xb")


def check_new(path: Path) -> None:
    """Fail now, if creating the file would fail after long work."""
    create_new(path).close()
    path.unlink()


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
    partial = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_native_id()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        _sync(partial)
        _replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def partial_of(path: Path) -> Path:
    """Return the name under which a recording grows."""
    return path.with_name(f"{path.name}.partial")


def publish(finished: Path, path: Path) -> None:
    """Give a file its name in one step, unless something else has that name."""
    _sync(finished)
    try:
        os.link(finished, path)
    except OSError:  # the name is taken, or the file system has no links
        if os.path.lexists(path):
            raise FileExistsError from None
        _replace(finished, path)
    finished.unlink(missing_ok=True)


def _sync(path: Path) -> None:
    """A writer may have closed the file itself, so it is opened again to reach the disk."""
    with path.open("rb+") as written:
        os.fsync(written.fileno())


def _replace(source: Path, target: Path) -> None:
    """Windows refuses while anything has the target open, such as a virus scanner."""
    for _ in range(REPLACE_TRIES - 1):
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(REPLACE_PAUSE)
    source.replace(target)
