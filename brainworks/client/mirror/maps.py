"""A server's map, found among those that are installed."""

import functools
from typing import NamedTuple

from brainworks.arena.bsp.archives import SEARCH_PATH, MapFile, installed_maps
from brainworks.arena.bsp.blueprint import MapNumbering, read_numbering
from brainworks.arena.library import load_map_file
from brainworks.arena.model import Arena
from brainworks.client.protocol.text import plain
from brainworks.core.errors import InputError


class ServedMap(NamedTuple):
    arena: Arena  # as a free-for-all has it; the rules make it that of their mode
    numbering: MapNumbering


def find_map(name: str, mode: int) -> ServedMap:
    """The name is only ever looked up in a list, so a server cannot name a path."""
    file = installed_maps().get(name)
    if file is None:
        raise InputError(
            f"The map {plain(name)!r} is not installed, and nothing is downloaded. "
            f"{SEARCH_PATH} adds folders of maps."
        )
    return served_map(file, mode)


def served_map(file: MapFile, mode: int) -> ServedMap:
    arena = load_map_file(file)
    return ServedMap(arena, _numbering(arena, file, mode))


@functools.lru_cache(maxsize=8)
def _numbering(_arena: Arena, file: MapFile, mode: int) -> MapNumbering:
    return read_numbering(file.read(), mode)
