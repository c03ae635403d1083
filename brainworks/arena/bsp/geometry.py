"""The brushes and curves of a BSP file's models."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from brainworks.arena.bsp.lumps import (
    LIMIT,
    Lumps,
    check_indices,
    check_numbers,
    check_ranges,
    damaged,
)
from brainworks.arena.bsp.patches import facets_of
from brainworks.arena.collision import solids
from brainworks.arena.collision.brushes import Brush
from brainworks.arena.packing import MAX_BRUSHES
from brainworks.core.errors import InputError

PATCH: Final = 2  # a type of surface
MAX_CONTROLS: Final = 1024  # points of one patch
MAX_SIDES: Final = 500_000  # in all
BSP_NO_DROP: Final = 0x80000000
SURFACE_FLAGS: Final = (
    solids.NO_FALL_DAMAGE | solids.SLICK | solids.SKY | solids.METAL | solids.SILENT
)


class Geometry:
    """Counts all that it builds, since a file can name the same rows again and again."""

    def __init__(self, lumps: Lumps) -> None:
        self.lumps = lumps
        raw = lumps.shaders["contents"].astype(np.int64)
        # Bot clip is left out: everyone plays by one set of rules.
        self.contents = raw & (solids.BLOCKS_PLAYERS | solids.LIQUID)
        self.contents |= np.where(raw & BSP_NO_DROP, solids.NO_DROP, 0)
        self.surfaces = lumps.shaders["surface"].astype(np.int64) & SURFACE_FLAGS
        self.pieces = self.sides = 0

    def solid_model(self, model: int) -> list[Brush]:
        return [*self._brushes(model, None), *self._facets(model)]

    def trigger_model(self, model: int) -> list[Brush]:
        return list(self._brushes(model, solids.TRIGGER))

    def _count(self, pieces: int, sides: int) -> None:
        self.pieces, self.sides = self.pieces + pieces, self.sides + sides
        if self.pieces > MAX_BRUSHES or self.sides > MAX_SIDES:
            raise InputError(
                f"the map exceeds the limit of {MAX_BRUSHES} brushes and pieces of curves, "
                f"or of {MAX_SIDES} sides."
            )

    def _brushes(self, model: int, contents: int | None) -> Iterator[Brush]:
        first, count = self.lumps.models["brushes"][model].tolist()
        rows = self.lumps.brushes[first : first + count]
        self._count(count, int(rows["sides"][:, 1].sum(dtype=np.int64)))
        for (start, size), shader in zip(rows["sides"].tolist(), rows["shader"], strict=True):
            made_of = contents or int(self.contents[shader])
            if made_of and size >= 6:
                sides = self.lumps.sides[start : start + size]
                planes = self.lumps.planes[sides["plane"]]
                normals, offsets = planes["normal"].astype(float), planes["offset"].astype(float)
                check_numbers("a brush's corner", offsets[:6], LIMIT)
                low, high = -offsets[0:6:2], offsets[1:6:2]  # its first sides are its bounds
                if (low <= high).all():
                    yield Brush(
                        normals, offsets, self.surfaces[sides["shader"]], made_of, low, high
                    )

    def _facets(self, model: int) -> Iterator[Brush]:
        first, count = self.lumps.models["surfaces"][model].tolist()
        self._count(0, count)
        surfaces = self.lumps.surfaces[first : first + count]
        patches = surfaces[surfaces["type"] == PATCH]
        check_indices("a curve's shader", patches["shader"], self.lumps.shaders)
        check_ranges("a curve's points", patches["vertices"], self.lumps.vertices)
        for patch in patches[self.contents[patches["shader"]] & solids.BLOCKS_PLAYERS != 0]:
            (start, size), (width, height) = patch["vertices"].tolist(), patch["size"].tolist()
            odd = min(width, height) >= 3 and width % 2 == height % 2 == 1
            if not odd or width * height != size or size > MAX_CONTROLS:
                raise damaged(f"a curve has {size} points in a grid of {width} by {height}")
            points = self.lumps.vertices["position"][start : start + size]
            check_numbers("a curve's point", points, LIMIT)
            self._count(1, size)
            contents = int(self.contents[patch["shader"]]) & solids.BLOCKS_PLAYERS
            controls = points.astype(float).reshape(height, width, 3)
            for facet in facets_of(controls, contents, int(self.surfaces[patch["shader"]])):
                self._count(1, len(facet.offsets))
                yield facet
