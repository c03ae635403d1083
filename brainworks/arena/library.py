"""Finds an arena by its name or path."""

import functools
import os
from pathlib import Path

from brainworks.arena import generator
from brainworks.arena.model import Arena
from brainworks.arena.toml_format import ArenaFile, build_arena, read_arena
from brainworks.core.errors import InputError, unknown

BUILTIN = Path(__file__).with_name("builtin")


def builtin_names() -> list[str]:
    return sorted(path.stem for path in BUILTIN.glob("*.toml"))


def load_arena(arena: object) -> Arena:
    """Return an arena by name, or read a `.toml` file. An `Arena` passes through."""
    if isinstance(arena, Arena):
        return arena
    if not isinstance(arena, str | os.PathLike):
        raise InputError(f"An arena is a name or the path of a .toml file, not {arena!r}.")
    name = os.fsdecode(arena)
    if name.lower() in builtin_names():
        return _builtin(name.lower())
    if generator.is_generated(name):
        return _generated(generator.parse_name(name))
    if name.lower().endswith(".toml"):
        # Path.expanduser would raise on a file that is merely named like ~draft.toml.
        return read_arena(Path(os.path.expanduser(name)))  # noqa: PTH111
    raise unknown("arena", name, [*builtin_names(), "random:SEED", "the path of a .toml file"])


@functools.cache
def _builtin(name: str) -> Arena:
    return read_arena(BUILTIN / f"{name}.toml")


@functools.lru_cache(maxsize=64)
def _generated(settings: generator.Settings) -> Arena:
    return build_arena(ArenaFile.model_validate(generator.generate(settings)), settings.name)
