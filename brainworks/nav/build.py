"""An arena's navigation data, from the disk cache if they are there."""

import functools
import hashlib

from brainworks.arena.model import Arena
from brainworks.arena.variants import RestockedArena
from brainworks.core.io.cache import cached
from brainworks.core.jit.digests import source_digest
from brainworks.core.jit.records import copy_first
from brainworks.nav.explored import explored_file
from brainworks.nav.graph import NAV_LAYOUT, NavTables


@functools.lru_cache(maxsize=16)
def build_nav(arena: Arena) -> NavTables:
    def derive() -> NavTables:
        from brainworks.nav.derive import derive_nav  # imports SciPy, which is slow

        return derive_nav(arena)

    if isinstance(arena, RestockedArena):
        return _for_kept_items(build_nav(arena.base), arena.kept)
    return NavTables(*cached("brainworks.nav.derive", _source_of(arena), NAV_LAYOUT, derive))


def nav_digest(arena: Arena) -> str:
    """Return a key that changes whenever an arena's navigation data could."""
    return source_digest("brainworks.nav.derive") + _source_of(arena)


def _for_kept_items(tables: NavTables, kept: list[int]) -> NavTables:
    headers = copy_first(tables.headers, 1)
    headers["item_goals"][0, : len(kept)] = headers["item_goals"][0, kept]
    return tables._replace(headers=headers)


def _source_of(arena: Arena) -> str:
    if isinstance(arena, RestockedArena):
        return hashlib.sha256((_source_of(arena.base) + arena.digest).encode()).hexdigest()
    path = explored_file(arena)
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else arena.digest
