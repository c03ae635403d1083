"""The arenas of a batch, packed end to end for kernels."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from brainworks.arena.collision.solids import WideBvhNode
from brainworks.arena.level import Levels
from brainworks.arena.model import Arena
from brainworks.arena.packing import TABLE_LAYOUT
from brainworks.bots.items.clusters import survey_arena
from brainworks.bots.items.survey import Survey
from brainworks.core.jit.records import Records, allocate, dtype_of, raw_bytes, zeros
from brainworks.core.system.progress import PATIENCE, progress_bar
from brainworks.nav.build import build_nav
from brainworks.nav.graph import NAV_LAYOUT, Navs, NavTables


class PackedArenas(NamedTuple):
    levels: Levels
    navs: Navs
    surveys: Records


class ArenaTables:
    """The geometry, routes and item surveys of a batch's arenas.

    Arenas are only added, so an arena's index stays valid for as long as the tables last.
    """

    def __init__(self, arenas: Sequence[Arena] = ()) -> None:
        self.arenas: list[Arena] = []
        self.levels = Levels(
            *empty_tables((*TABLE_LAYOUT, dtype_of(WideBvhNode), np.dtype(np.float32)))
        )
        self.navs = Navs(*empty_tables(NAV_LAYOUT))
        self.surveys: Records = zeros(Survey, 0)
        self.packed = PackedArenas(self.levels, self.navs, self.surveys)
        self._indices: dict[Arena, int] = {}
        self.add(arenas)

    def __reduce__(self) -> tuple[Any, ...]:
        return ArenaTables, (self.arenas,)

    @property
    def nbytes(self) -> int:
        tables: tuple[Records, ...] = (*self.navs, *self.levels) if self.arenas else ()
        return sum(table.nbytes for table in tables)

    def __contains__(self, arena: Arena) -> bool:
        return arena in self._indices

    def add(self, arenas: Sequence[Arena]) -> None:
        added = list(dict.fromkeys(arena for arena in arenas if arena not in self._indices))
        if not added:
            return
        navs: list[NavTables] = []
        surveys = []
        with progress_bar("Preparing arenas", PATIENCE if len(added) > 1 else math.inf) as progress:
            for arena in added:
                progress(len(navs) / len(added))
                navs.append(build_nav(arena))
                surveys.append(survey_arena(arena))
        self.navs = Navs(*pack_tables(self.navs, navs))
        self.levels = Levels(
            *pack_tables(
                self.levels,
                [(*a.tables, a.solids.wide_nodes, a.solids.sides) for a in added],
            )
        )
        self.surveys = _join([self.surveys, *surveys])
        self.packed = PackedArenas(self.levels, self.navs, self.surveys)
        self.arenas = [*self.arenas, *added]
        self._indices = {arena: index for index, arena in enumerate(self.arenas)}

    def index(self, arena: Arena) -> int:
        if arena not in self._indices:
            self.add([arena])
        return self._indices[arena]


def empty_tables(layout: Sequence[np.dtype[Any]]) -> list[Records]:
    """Return packed tables of these types, with no arena in them."""
    return [np.zeros((1, len(layout)), np.int64), *(np.zeros(0, dtype) for dtype in layout)]


def pack_tables(packed: Sequence[Records], added: Sequence[Sequence[Records]]) -> list[Records]:
    """Append arenas. Return where each one's rows start in each table, then the joined tables."""
    starts, *tables = packed
    ends = starts[-1] + np.cumsum([[len(table) for table in row] for row in added], axis=0)
    return [np.concatenate([starts, ends]), *map(_join, zip(tables, *added, strict=True))]


def _join(parts: Sequence[Records]) -> Records:
    parts = [part for part in parts if len(part)] or parts[:1]
    if len(parts) == 1:  # so that every batch in one arena shares its tables
        return parts[0]
    joined = allocate(parts[0].dtype, sum(map(len, parts)))
    np.concatenate([raw_bytes(part).ravel() for part in parts], out=raw_bytes(joined).ravel())
    return joined
