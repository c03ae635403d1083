"""An arena's navigation data, from the disk cache if they are there."""

import functools

import numpy as np

from brainworks.arena.model import Arena
from brainworks.core.io.cache import cached
from brainworks.core.jit.records import dtype_of
from brainworks.nav.graph import NavHeader, NavTables, Route, Spot

NAV_LAYOUT = (
    dtype_of(Spot),
    np.dtype(np.int32),
    dtype_of(Route),
    np.dtype(np.uint8),
    dtype_of(NavHeader),
)


@functools.lru_cache(maxsize=16)
def build_nav(arena: Arena) -> NavTables:
    def derive() -> NavTables:
        from brainworks.nav.derive import derive_nav  # imports SciPy, which is slow

        return derive_nav(arena)

    return NavTables(*cached("brainworks.nav.derive", arena.digest, NAV_LAYOUT, derive))
