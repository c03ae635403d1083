"""Finds an arena by its name or path."""

import dataclasses
import functools
import hashlib
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeAlias, TypeVar

import numpy as np

from brainworks.arena import generator
from brainworks.arena.bsp.archives import SEARCH_PATH, MapFile, installed_maps, map_in_archive
from brainworks.arena.model import Arena
from brainworks.arena.modes import CAPTURE_THE_FLAG, FREE_FOR_ALL
from brainworks.arena.packing import TABLE_LAYOUT, Tables
from brainworks.core.errors import InputError, did_you_mean, suggestion
from brainworks.core.io.cache import cached
from brainworks.core.io.files import as_path, files_named, is_path_like
from brainworks.core.jit.digests import source_digest
from brainworks.core.system.progress import PATIENCE, progress_bar

BUILTIN = Path(__file__).with_name("builtin")
FLAG_ARENAS = ("forts", "crossing")  # of the built-in ones; the first is the default
FORMS = "a built-in or installed name, random:SEED, or the path of a .toml, .bsp or .pk3 file"
MAX_ARENAS = 1024  # in one list; a generated one takes about 4 MB
T = TypeVar("T")
_RANGE = re.compile(r"random:([0-9]{1,19})\.\.([0-9]{1,19})((?::.*)?)", re.IGNORECASE)
_ARCHIVE = re.compile(r"(.*\.pk3(?:dir)?)[/\\]?(?::(.*))?", re.IGNORECASE | re.DOTALL)


ArenaLike: TypeAlias = str | os.PathLike[str] | Arena  # a name, a path, or one that is loaded


def builtin_names() -> list[str]:
    return sorted(path.stem for path in BUILTIN.glob("*.toml"))


def load_arena(arena: object) -> Arena:
    """Return the arena that a name or path stands for. An `Arena` passes through."""
    if isinstance(arena, Arena):
        return arena
    if not is_path_like(arena):
        raise InputError(f"An arena is {FORMS}, not {arena!r}.")
    name = os.fsdecode(arena)
    if name.lower() in builtin_names():
        return _builtin(name.lower())
    if generator.is_generated(name):
        return _generated(generator.parse_name(name))
    if name.lower().endswith(".toml"):
        return _read(as_path(name))
    if archive := _ARCHIVE.fullmatch(name):
        return load_map_file(map_in_archive(as_path(archive[1]), archive[2] or ""))
    if name.lower().endswith(".bsp"):
        return load_map_file(MapFile(as_path(name).stem, as_path(name)))
    if name.lower().endswith(".map"):
        raise InputError(
            f"{name} is a map's source. Compile it first, with q3map2 or your editor's build "
            "command, and give the .bsp file that this makes."
        )
    installed = installed_maps()
    if name.lower() not in installed:
        raise _unknown(name, list(installed))
    return load_map_file(installed[name.lower()])


def expand_names(names: Iterable[T]) -> list[T | str]:
    """Spell out each range of generated arenas, such as `random:0..99`."""
    expanded: list[T | str] = []
    for name in names:
        found = _RANGE.fullmatch(name.strip()) if isinstance(name, str) else None
        seeds = range(int(found[1]), int(found[2]) + 1) if found else range(1)
        if not seeds:
            raise InputError(f"{name!r} is an empty range. Write its first seed first.")
        if len(expanded) + seeds.stop - seeds.start > MAX_ARENAS:
            raise InputError(f"That is more than the limit of {MAX_ARENAS} arenas.")
        expanded += [f"random:{seed}{found[3]}" for seed in seeds] if found else [name]
    return expanded


def load_arenas(given: object) -> tuple[Arena, ...]:
    """Load one arena, or a list of them."""
    names = given.tolist() if isinstance(given, np.ndarray) else given
    names = expand_names(names if isinstance(names, list | tuple) else [names])
    if not names:
        raise InputError("The list of arenas is empty.")
    if len(names) == 1:
        return (load_arena(names[0]),)
    loaded: list[Arena] = []
    with progress_bar("Loading arenas", PATIENCE) as progress:
        for name in names:
            progress(len(loaded) / len(names))
            loaded.append(load_arena(name))
    return tuple(loaded)


def arena_for(arenas: Sequence[Arena], seed: int) -> Arena:
    """Consecutive seeds take the arenas in turn.

    The high half of a hashed seed is added, as the low half also decides who moves first.
    """
    return arenas[(seed + (seed >> 32)) % len(arenas)]


def has_flags(arena: Arena) -> bool:
    """Tell whether capture the flag can be played there."""
    return bool(_variant(arena, CAPTURE_THE_FLAG).entities.has_flags)


def arena_in_mode(arena: Arena, mode: int) -> Arena:
    """A map has other entities in each mode, and a seed stands for another arena with flags."""
    if mode == CAPTURE_THE_FLAG and not has_flags(arena):
        raise InputError(
            f"{arena.name} has no flags. For capture the flag, use {' or '.join(FLAG_ARENAS)}, "
            "random:SEED, or a map or file with a red and a blue flag."
        )
    return _variant(arena, mode)


def _variant(arena: Arena, mode: int) -> Arena:
    if isinstance(arena.source, MapFile) and mode != FREE_FOR_ALL:
        return load_map_file(arena.source, mode)
    if isinstance(arena.source, generator.GeneratorSettings) and mode == CAPTURE_THE_FLAG:
        return _generated(dataclasses.replace(arena.source, flags=True))
    return arena


def is_path(name: str) -> bool:
    return name.lower().endswith((".toml", ".bsp")) or _ARCHIVE.fullmatch(name) is not None


def _unknown(name: str, installed: list[str]) -> InputError:
    files = files_named(name, ".toml", ".bsp", ".pk3")
    names = [*builtin_names(), "random:SEED", *installed]
    hint = did_you_mean(files[0]) if files else suggestion(name, names)
    return InputError(
        f"Unknown arena {name!r}.{hint} An arena is {FORMS}. "
        f"Built in: {', '.join(builtin_names())}. {len(installed)} maps are installed, which "
        f"`brainworks arenas` lists; {SEARCH_PATH} adds folders."
    )


@functools.cache
def _builtin(name: str) -> Arena:
    path = BUILTIN / f"{name}.toml"
    key = hashlib.sha256(path.read_bytes()).hexdigest()
    tables = cached("brainworks.arena.toml_format", key, TABLE_LAYOUT, lambda: _read(path).tables)
    return Arena(name, Tables(*tables))


def _read(path: Path) -> Arena:
    """The readers are slow to import, and a cached arena needs none of them."""
    from brainworks.arena.toml_format import read_arena

    return read_arena(path)


def _read_map(file: MapFile, mode: int) -> Arena:
    from brainworks.arena.bsp.load import load_map

    return load_map(file, mode)


def load_map_file(file: MapFile, mode: int = FREE_FOR_ALL) -> Arena:
    """A curriculum may name a map at every episode, so an unchanged file is read once."""
    try:
        found = file.path.stat()
    except OSError:
        return _read_map(file, mode)
    return _unchanged_map(
        file, mode, (found.st_dev, found.st_ino, found.st_mtime_ns, found.st_size)
    )


@functools.lru_cache(maxsize=256)
def _unchanged_map(file: MapFile, mode: int, _stamp: object) -> Arena:
    return _read_map(file, mode)


@functools.lru_cache(maxsize=MAX_ARENAS)
def _generated(settings: generator.GeneratorSettings) -> Arena:
    def build() -> Tables:
        from brainworks.arena.toml_format import ArenaFile, build_arena

        plan = ArenaFile.model_validate(generator.generate(settings))
        return build_arena(plan, settings.name).tables

    made_by = f"{settings.name} {source_digest(generator.__name__)}"
    key = hashlib.sha256(made_by.encode()).hexdigest()
    tables = cached("brainworks.arena.toml_format", key, TABLE_LAYOUT, build)
    arena = Arena(settings.name, Tables(*tables))
    arena.source = settings
    return arena
