"""Finds an arena by its name or path."""

import difflib
import functools
import os
import re
from pathlib import Path

from brainworks.arena.bsp.archives import SEARCH_PATH, MapFile, installed_maps, map_in_archive
from brainworks.arena.bsp.load import load_map
from brainworks.arena.model import Arena
from brainworks.arena.toml_format import read_arena
from brainworks.core.errors import InputError

BUILTIN = Path(__file__).with_name("builtin")
FORMS = "a built-in or installed name, random:SEED, or the path of a .toml, .bsp or .pk3 file"
_ARCHIVE = re.compile(r"(.*\.pk3)(?::(.*))?", re.IGNORECASE | re.DOTALL)


def builtin_names() -> list[str]:
    return sorted(path.stem for path in BUILTIN.glob("*.toml"))


def load_arena(arena: object) -> Arena:
    """Return the arena that a name or path stands for. An `Arena` passes through."""
    if isinstance(arena, Arena):
        return arena
    if not isinstance(arena, str | os.PathLike) or "\0" in os.fsdecode(arena):
        raise InputError(f"An arena is {FORMS}, not {arena!r}.")
    name = os.fsdecode(arena)
    if name.lower() in builtin_names():
        return _builtin(name.lower())
    if name.lower().endswith(".toml"):
        return read_arena(_path(name))
    if archive := _ARCHIVE.fullmatch(name):
        return _map(map_in_archive(_path(archive[1]), archive[2] or ""))
    if name.lower().endswith(".bsp"):
        return _map(MapFile(_path(name).stem, _path(name)))
    installed = installed_maps()
    if name.lower() not in installed:
        raise _unknown(name, list(installed))
    return _map(installed[name.lower()])


def is_path(name: str) -> bool:
    return name.lower().endswith((".toml", ".bsp")) or _ARCHIVE.fullmatch(name) is not None


def _path(name: str) -> Path:
    # Path.expanduser would raise on a file that is merely named like ~draft.toml.
    return Path(os.path.expanduser(name))  # noqa: PTH111


def _unknown(name: str, installed: list[str]) -> InputError:
    close = difflib.get_close_matches(name.lower(), [*builtin_names(), *installed], n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return InputError(
        f"Unknown arena {name!r}.{hint} An arena is {FORMS}. "
        f"Built in: {', '.join(builtin_names())}. {len(installed)} maps are installed, which "
        f"`brainworks arenas` lists; {SEARCH_PATH} adds folders."
    )


@functools.cache
def _builtin(name: str) -> Arena:
    return read_arena(BUILTIN / f"{name}.toml")


def _map(file: MapFile) -> Arena:
    """A curriculum may name a map at every episode, so an unchanged file is read once."""
    try:
        found = file.path.stat()
    except OSError:
        return load_map(file)
    return _unchanged_map(file, (found.st_dev, found.st_ino, found.st_mtime_ns, found.st_size))


@functools.lru_cache(maxsize=256)
def _unchanged_map(file: MapFile, _stamp: object) -> Arena:
    return load_map(file)
