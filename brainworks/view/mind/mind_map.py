"""Frames the map, and draws its layers in order."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from brainworks.core.vec import xyz
from brainworks.view.mind.canvas import FINENESS, MapCanvas, Picture, Point, pictures
from brainworks.view.mind.floors import Floors
from brainworks.view.mind.knowledge import MatchFrame, MatchInfo
from brainworks.view.mind.map_layers import MapLayers
from brainworks.view.mind.symbols import BACKGROUND
from brainworks.view.scene.scene import Scene, place_movers

SIDE: Final = 640.0  # points, along the map's shorter side


class MindMap:
    def __init__(self, match_info: MatchInfo) -> None:
        self._match_info, self._floors = match_info, Floors(match_info.arena, match_info.spots)
        self._solids = match_info.arena.own_solids()
        self._kept: tuple[object, Picture] | None = None  # the last background, after its framing

    def draw(
        self,
        match_frame: MatchFrame,
        seat: int,
        size: tuple[int, int],
        recent: Sequence[Scene] = (),
    ) -> Picture:
        floors, scene, entities = self._floors, match_frame.scene, self._match_info.arena.entities
        me, scale = scene.players[seat], min(size) / SIDE
        place_movers(self._solids, scene)
        density = max(min(size / floors.extent), min(size) / floors.view)  # pixels to a unit
        origin = xyz(me.origin)
        corner, cut = self._corner(origin[:2].tolist(), size, density), floors.cut_above(origin)
        canvas = MapCanvas(self._background(cut, corner, size, density), scale)
        layers = MapLayers(canvas, floors, cut, corner, density / scale, seat)
        layers.draw_fittings(entities, self._solids)
        if not me.dead:
            layers.draw_sight(match_frame, self._solids)
            layers.draw_route(match_frame)
        layers.draw_items(match_frame, entities)
        layers.draw_drops(match_frame)
        layers.draw_plan(match_frame)
        layers.draw_fire(scene, recent)
        layers.draw_players(scene, self._match_info.names)
        layers.draw_flags(match_frame)
        layers.draw_suspects(match_frame)
        return canvas.finish()

    def _corner(self, focus: list[float], size: tuple[int, int], density: float) -> Point:
        """Centre on the player, but show no more beyond the arena's edge than must be."""
        (west, north, _), extent = self._floors.grid, self._floors.extent
        shown, middle = np.divide(size, density), (west, north) + extent * (0.5, -0.5)
        slack = np.maximum(extent - shown, 0.0) / 2
        centre = np.clip(focus, middle - slack, middle + slack)
        x, y = np.round((centre + shown * (-0.5, 0.5)) * density) / density  # or it would shimmer
        return float(x), float(y)

    def _background(
        self, cut: float, corner: Point, size: tuple[int, int], density: float
    ) -> Picture:
        framing = cut, corner, size
        if self._kept is None or self._kept[0] != framing:
            west, north, cell = self._floors.grid
            left, top = (corner[0] - west) / cell, (north - corner[1]) / cell
            box = left, top, left + size[0] / density / cell, top + size[1] / density / cell
            smooth = _cut_out(self._floors.picture(cut), box, size)
            fine = size[0] * FINENESS, size[1] * FINENESS
            self._kept = framing, smooth.resize(fine, pictures.Resampling.NEAREST)
        return self._kept[1].copy()


def _cut_out(picture: Picture, box: tuple[float, ...], size: tuple[int, int]) -> Picture:
    """Return a part of a picture at a new size. The box may reach beyond the picture."""
    left, top = int(np.floor(box[0])), int(np.floor(box[1]))
    part = pictures.new("RGB", (int(box[2] - left) + 1, int(box[3] - top) + 1), BACKGROUND)
    part.paste(picture, (-left, -top))
    inner = box[0] - left, box[1] - top, box[2] - left, box[3] - top
    return part.resize(size, pictures.Resampling.BILINEAR, inner)
