"""Creates the files of videos and replays, and never in the place of one that exists."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from brainworks.core.errors import InputError


class NameTakenError(InputError):
    """Something of that name exists."""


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
