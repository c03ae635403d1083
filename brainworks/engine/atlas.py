"""The arenas of a batch, packed end to end for kernels."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from brainworks.arena.level import Levels
from brainworks.arena.model import Arena
from brainworks.bots.clusters import survey_arena
from brainworks.core.records import Records, raw_bytes
from brainworks.nav.build import build_nav
from brainworks.nav.graph import Navs


class Atlas:
    """Arenas are only ever added, so an arena's index stays valid."""

    levels: Levels
    navs: Navs
    surveys: Records

    def __init__(self, arenas: Sequence[Arena] = ()) -> None:
        self.arenas: list[Arena] = []
        self._indices: dict[Arena, int] = {}
        self.add(arenas)

    def __reduce__(self) -> tuple[Any, ...]:
        return Atlas, (self.arenas,)

    def add(self, arenas: Sequence[Arena]) -> None:
        added = dict.fromkeys(arena for arena in arenas if arena not in self._indices)
        if not added:
            return
        every = [*self.arenas, *added]
        self.navs = Navs(*_pack([build_nav(arena) for arena in every]))
        self.levels = Levels(*_pack([arena.tables for arena in every]))
        self.surveys = _pack([(survey_arena(arena),) for arena in every])[1]
        self.arenas = every
        self._indices = {arena: index for index, arena in enumerate(every)}

    def index(self, arena: Arena) -> int:
        self.add([arena])
        return self._indices[arena]


def _pack(tables: Sequence[Sequence[Records]]) -> list[Records]:
    """Return where each arena's rows start in each table, and then the joined tables."""
    starts = np.cumsum([[0] * len(tables[0])] + [[len(t) for t in row] for row in tables], axis=0)
    joined = [
        np.concatenate([raw_bytes(part).ravel() for part in parts]).view(parts[0].dtype)
        for parts in zip(*tables, strict=True)
    ]
    return [starts, *joined]
