"""The map's background: floors seen from above, cut away over the player's head."""

import functools
import math
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.collision.solids import LAVA, LIQUID, SLIME, WATER, Solids
from brainworks.arena.model import Arena
from brainworks.core.jit.records import Records
from brainworks.core.vec import xyz
from brainworks.view.mind.canvas import Picture, pictures
from brainworks.view.mind.floor_traces import NO_FLOOR, SPREAD, Grid, drop_covered, find_floors
from brainworks.view.mind.symbols import BACKGROUND

WIDEST_VIEW: Final = 3300.0  # u; over a larger arena the map follows the player
VIEW_CELLS: Final = 800  # across the view
MAX_CELLS: Final = 1500  # across the arena
MIN_CELL: Final = 1.5  # u
STOREYS: Final = 6
CUT_STEP: Final = 48.0  # u; the cut moves in steps, since each height takes a new picture
HEADROOM: Final = 56.0  # u from the player's floor to the cut, at least
STEP, LEDGE = 6.0, 28.0  # u of difference in height that gets a faint line, and a bold one
MIN_RELIEF: Final = 192.0  # u of height that the shades span, at least
MAX_POOLS: Final = 256
HATCH: Final = 9  # cells between the lines that mark a floor overhead

LOW_FLOOR, HIGH_FLOOR, OUTLINE = (33, 42, 62), (84, 101, 132), (138, 158, 192)
POOL_COLOURS: Final = {WATER: (30, 92, 160), SLIME: (70, 132, 40), LAVA: (190, 66, 24)}

Heights = NDArray[np.float32]


class Floors:
    def __init__(self, arena: Arena, spots: NDArray[np.float64]) -> None:
        low, high = spots.min(axis=0) - 2 * SPREAD, spots.max(axis=0) + 2 * SPREAD
        self.extent = high[:2] - low[:2]  # u
        span = float(self.extent.max())
        self.view = min(span, WIDEST_VIEW)  # u
        self.grid = Grid(low[0], high[1], max(self.view / VIEW_CELLS, span / MAX_CELLS, MIN_CELL))
        columns, rows = np.ceil(self.extent / self.grid.cell).astype(int)
        heights: Any = np.full((rows, columns, STOREYS), NO_FLOOR, np.float32)
        places: Any = np.ascontiguousarray(spots)
        fixed = _without_movers(arena)
        find_floors(fixed, places, self.grid, heights)
        heights.sort(axis=2)
        used = max(1, int(np.isfinite(heights).any(axis=(0, 1)).sum()))
        self._storeys: Heights = np.moveaxis(heights[:, :, :used], 2, 0).copy()
        self._range = np.percentile(spots[:, 2], [2, 98]) - 24.0
        self._pool_tops, self._pool_colours = self._find_pools(arena)
        self._open_pools: Any = np.isfinite(self._pool_tops)
        tops: Any = self._pool_tops
        drop_covered(fixed, self.grid, tops, self._open_pools)
        self.picture = functools.lru_cache(16)(self._paint)

    def cut_above(self, origin: NDArray[np.float64]) -> float:
        """Return the height above which floors are left out, for a player at some origin."""
        storeys = self._at(origin)
        beneath = storeys[storeys <= origin[2]]
        ground = float(max(beneath.max(initial=-math.inf), origin[2] - 2 * HEADROOM))
        return math.ceil((ground + HEADROOM) / CUT_STEP) * CUT_STEP

    def hides(self, origin: NDArray[np.float64], cut: float) -> bool:
        """Tell whether something is on another storey than the one that shows at its place."""
        storeys = self._at(origin).tolist()
        shown, own = (max(1, sum(floor <= z for floor in storeys)) for z in (cut, origin[2]))
        return bool(shown != own)

    def _at(self, origin: NDArray[np.float64]) -> Heights:
        west, north, cell = self.grid
        row, column = int((north - origin[1]) // cell), int((origin[0] - west) // cell)
        _, rows, columns = self._storeys.shape
        inside = 0 <= row < rows and 0 <= column < columns
        return self._storeys[:, row, column] if inside else np.empty(0, np.float32)

    def _paint(self, cut: float) -> Picture:
        shown, covered = self._storeys[0], np.zeros(self._storeys[0].shape, bool)
        for storey in self._storeys[1:]:
            shown = np.where(storey <= cut, storey, shown)
            covered |= (storey > cut) & (storey < NO_FLOOR)
        there = shown < NO_FLOOR
        shown = np.where(there, shown, np.float32(-1e7))
        middle, relief = self._range.mean(), max(np.ptp(self._range), MIN_RELIEF)
        shades = ((shown - np.float32(middle)) * np.float32(254 / relief) + 128).clip(1, 255)
        palette = np.linspace(LOW_FLOOR, HIGH_FLOOR, 256).astype(np.uint8)
        palette[0] = BACKGROUND
        colours = palette.take((shades * there).astype(np.uint8), axis=0)
        wet = (self._pool_tops > shown) & (self._pool_tops < np.maximum(cut, shown + HEADROOM))
        wet = np.where(there, wet, self._open_pools)
        _blend(colours, wet, self._pool_colours[wet], 0.5)
        rows, columns = np.ogrid[: shown.shape[0], : shown.shape[1]]
        _blend(colours, covered & (rows % HATCH == -columns % HATCH), OUTLINE, 0.3)
        open_beside = ~np.roll(covered, 1, 0) | ~np.roll(covered, 1, 1)
        open_beside |= ~np.roll(covered, -1, 0) | ~np.roll(covered, -1, 1)
        _blend(colours, covered & open_beside, OUTLINE, 0.35)
        _draw_edges(colours, shown, there)
        return pictures.fromarray(colours)

    def _find_pools(self, arena: Arena) -> tuple[Heights, NDArray[np.uint8]]:
        nodes, planes, _ = arena.tables
        tops: Heights = np.full(self._storeys.shape[1:], -NO_FLOOR, np.float32)
        colours = np.zeros((*tops.shape, 3), np.uint8)
        west, north, cell = self.grid
        xs = west + (np.arange(tops.shape[1]) + 0.5) * cell
        ys = north - (np.arange(tops.shape[0]) + 0.5) * cell
        pools = nodes[(nodes["plane_count"] > 0) & (nodes["contents"] & LIQUID != 0)][:MAX_POOLS]
        for pool in pools[np.argsort(pools["high"]["z"])]:
            across = (pool.low.x <= xs) & (xs <= pool.high.x)
            rows, columns = np.ix_((pool.low.y <= ys) & (ys <= pool.high.y), across)
            sides = planes[pool.first_plane : pool.first_plane + pool.plane_count]
            inside = _within(sides, xs[columns], ys[rows], pool.high.z - 1.0)
            where = tuple(axis[inside] for axis in np.broadcast_arrays(rows, columns))
            tops[where] = pool.high.z
            colours[where] = next(c for kind, c in POOL_COLOURS.items() if pool.contents & kind)
        return tops, colours


def _within(planes: Records, x: Any, y: Any, z: float) -> NDArray[np.bool_]:
    inside = np.ones(np.broadcast(x, y).shape, bool)
    for (east, north, up), offset in zip(xyz(planes["normal"]), planes["offset"], strict=True):
        inside &= east * x + (north * y + up * z) <= offset
    return inside


def _without_movers(arena: Arena) -> Solids:
    solids, movers = arena.own_solids(), arena.entities.mover_count
    parts: Records = solids.placement.parts
    solids.placement.count -= movers
    parts[0] = parts[movers]  # the fixtures, if there are any
    return solids


def _blend(colours: NDArray[np.uint8], where: NDArray[np.bool_], ink: Any, share: float) -> None:
    flat, chosen = colours.reshape(-1, 3), np.flatnonzero(where)
    flat[chosen] = flat[chosen] * (1 - share) + np.asarray(ink) * share


def _draw_edges(colours: NDArray[np.uint8], shown: Heights, there: NDArray[np.bool_]) -> None:
    """A ledge is bright on its high side, and casts a shadow on its low side."""
    beside = [np.roll(shown, shift, axis) for shift in (-1, 1) for axis in (0, 1)]
    drop = shown - functools.reduce(np.minimum, beside)
    for reach in (2, 4, 6):
        _blend(colours, there & (np.roll(shown, (reach, reach), (0, 1)) - shown > LEDGE), 0, 0.13)
    _blend(colours, (drop > STEP) & (drop <= LEDGE), OUTLINE, 0.25)
    _blend(colours, drop > LEDGE, OUTLINE, 0.85)
