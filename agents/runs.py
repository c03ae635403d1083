"""The run folder that training leaves: its files, and the manifest that describes them."""

import contextlib
import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final, NamedTuple

from brainworks.core.errors import InputError, check_bool, check_int
from brainworks.core.io.files import atomic_write, check_format, is_empty

FORMAT: Final = 1
MANIFEST: Final = "run.json"
MODEL: Final = "model.zip"
WEIGHTS: Final = "weights.safetensors"
CHECKPOINTS: Final = "checkpoints"
LOGS: Final = "tensorboard"
CURVE: Final = "curve.png"
BENCHMARK: Final = "benchmark"
VIDEO: Final = "video.mp4"
PAGE: Final = "match.html"
EXPLOIT: Final = "exploit.json"
LOCK: Final = ".lock"


class Provenance(NamedTuple):
    """What an agent has learned from, with all that it started from. None is not known."""

    steps: int | None = None
    ticks: int | None = None  # of the game, for each learner
    demonstrations: bool | None = None  # it imitated a teacher


def claim_folder(out: Path | None, name: str) -> Path:
    """Create a folder for a new run, by default the next free `runs/NAME-N`."""
    try:
        if out is None:
            return _next_free(Path("runs"), name)
        out.mkdir(parents=True, exist_ok=True)
        if not is_empty(out):
            raise InputError(f"{out} is not empty, and a run is never overwritten. Choose another.")
        (out / LOGS).mkdir()  # fails if another run has got here first
    except OSError as error:
        raise InputError(f"Cannot create the folder {error.filename}: {error.strerror}.") from None
    return out


def _next_free(parent: Path, name: str) -> Path:
    parent.mkdir(exist_ok=True)
    number = 1
    while True:
        try:
            (parent / f"{name}-{number}").mkdir()
        except FileExistsError:
            number += 1
        else:
            return parent / f"{name}-{number}"


@contextlib.contextmanager
def holding(folder: Path) -> Iterator[None]:
    """Keep other processes from training in a folder. The system frees it if this one dies."""
    from filelock import FileLock, Timeout  # slow to import

    try:
        with FileLock(folder / LOCK, blocking=False):
            for abandoned in list(folder.glob("**/.*.partial")):
                (shutil.rmtree if abandoned.is_dir() else os.unlink)(abandoned)
            yield
    except Timeout:
        raise InputError(f"Another process is training in {folder}.") from None
    except OSError as error:
        kept = "What was saved before is whole, and can be resumed."
        raise InputError(
            f"Cannot use {error.filename or folder}: {error.strerror or error}. {kept}"
        ) from None


def agent_name(folder: Path) -> str:
    """Keep it as the user wrote it, since results are shared. The dot tells it from an agent."""
    return str(folder) if folder.is_absolute() else f".{os.sep}{folder}"


def update_manifest(folder: Path, changes: dict[str, Any]) -> None:
    write_manifest(folder, read_manifest(folder) | changes)


def write_manifest(folder: Path, contents: dict[str, Any]) -> None:
    with atomic_write(folder / MANIFEST) as file:
        file.write(json.dumps({"format": FORMAT, **contents}, indent=2).encode() + b"\n")


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        contents = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise InputError(f"{folder} is not a run folder: it has no {MANIFEST}.") from None
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"Cannot read {path}: {error}") from None
    if not isinstance(contents, dict):
        raise InputError(f"{path} must hold one JSON object, in braces.")
    check_format(path, contents.get("format"), FORMAT)
    return contents


def read_provenance(folder: Path, ticks_per_step: int) -> Provenance:
    """A manifest that does not count ticks is taken to have kept to one pace."""
    manifest, path = read_manifest(folder), folder / MANIFEST
    steps, taught = manifest.get("steps"), manifest.get("demonstrations")
    steps = None if steps is None else check_int(f"{path}: steps", steps, 0)
    ticks = manifest.get("ticks", None if taught is None else steps and steps * ticks_per_step)
    return Provenance(
        steps,
        None if ticks is None else check_int(f"{path}: ticks", ticks, 0),
        None if taught is None else check_bool(f"{path}: demonstrations", taught),
    )
