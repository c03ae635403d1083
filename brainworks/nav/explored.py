"""The built-in arenas come explored, which spares a first run the compiling of the explorer.

Each file is named by its arena's digest. `python tests/explored_arenas.py` writes them.
"""

from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.model import Arena
from brainworks.core.io.files import atomic_write
from brainworks.core.jit.records import Records, raw_bytes
from brainworks.nav.graph import NAV_LAYOUT, NavTables

FOLDER: Final = Path(__file__).with_name("builtin")


class Explored(NamedTuple):
    """An arena's navigation data, and the costs of its links, from which the routes follow."""

    tables: NavTables
    cost: NDArray[np.float64]


def explored_file(arena: Arena) -> Path:
    return FOLDER / f"{arena.digest[:16]}.npz"


def write_explored(path: Path, explored: Explored) -> None:
    """The routes are left out, as they are large and quick to find."""
    tables = explored.tables._replace(routes=explored.tables.routes[:0])
    with atomic_write(path) as file:
        np.savez_compressed(file, *(raw_bytes(table).ravel() for table in tables), explored.cost)


def read_explored(path: Path) -> Explored:
    with np.load(path) as file:
        *raw, cost = file.values()
    tables: list[Records] = [own.view(kind) for own, kind in zip(raw, NAV_LAYOUT, strict=True)]
    return Explored(NavTables(*tables), cost)
