"""Turns a floor plan into floors, ceilings, walls and the stairs in its passages."""

from typing import Final

from brainworks.arena.generator.draft import Draft
from brainworks.arena.generator.grid import SIDES, FloorTile, TileRect, enclosing
from brainworks.arena.generator.layout import RISE, FloorPlan, Passage, Room
from brainworks.arena.generator.rng import HashRng

PASSAGE_HEIGHT: Final = 128  # u
DOORWAY_DEPTH: Final = 2  # tiles kept clear inside a room
RAMP_CHANCE: Final = 50  # %; a ramp is one brush, and stairs are one for each step


def build_shell(draft: Draft, rng: HashRng, layout: FloorPlan) -> None:
    """Put one big room round the plan, and fill in what the plan leaves solid."""
    spaces = layout.rooms + [
        Room(passage.rect, passage.low.z, passage.high.z + PASSAGE_HEIGHT)
        for passage in layout.passages
    ]
    bounds = enclosing(layout.rects)
    bottom, top = min(s.floor for s in spaces), max(s.ceiling for s in spaces)
    draft.add_shape("room", bounds, bottom, top)
    for rect in _walls(bounds, layout.rects):
        draft.add_shape("box", rect, bottom, top)
    for space in spaces:
        draft.floor.update(space.rect.places(space.floor))
        for low, high in ((bottom, space.floor), (space.ceiling, top)):
            if low < high:
                draft.add_shape("box", space.rect, low, high)
    for passage in layout.passages:
        _fit_passage(draft, rng, passage)


def flood(draft: Draft, depth: int) -> None:
    """Fill the arena with water from its lowest floor up. Low passages become tunnels."""
    low, high = (draft.entries["room"][0][corner] for corner in ("min", "max"))
    draft.add("box", min=low, max=[*high[:2], low[2] + depth], material="water")


def _fit_passage(draft: Draft, rng: HashRng, passage: Passage) -> None:
    rect, low, high = passage
    for door in (low, high):
        draft.kept_clear.update(rect.beyond(door.side.opposite, DOORWAY_DEPTH).places(door.z))
    if high.z > low.z:
        name = "ramp" if rng.chance(RAMP_CHANCE) else "stairs"
        flight = rect.inside(low.side, (high.z - low.z) // RISE)
        draft.add_slope(name, flight, low.side, low.z, high.z)
    if high.z > low.z + RISE and low.room.is_tall:
        # Without a lintel, the stairwell would open onto any balcony above its door.
        mouth = rect.inside(high.side, 1)
        draft.add_shape("box", mouth, low.z + PASSAGE_HEIGHT, high.z + PASSAGE_HEIGHT)


def _walls(bounds: TileRect, spaces: list[TileRect]) -> list[TileRect]:
    """Cover the solid tiles with few rectangles, by letting them overlap."""
    solid = set(bounds.places(0)).difference(*(space.places(0) for space in spaces))
    bare, walls = set(solid), []
    for place in sorted(solid):
        if place in bare:
            options = [_spread(place, solid, order) for order in ((0, 2, 1, 3), (1, 3, 0, 2))]
            walls.append(max(options, key=lambda rect: len(bare.intersection(rect.places(0)))))
            bare.difference_update(walls[-1].places(0))
    return walls


def _spread(start: FloorTile, solid: set[FloorTile], order: tuple[int, ...]) -> TileRect:
    """Grow a rectangle as far as it can go towards each side in turn."""
    rect = start.rect
    for side in (SIDES[index] for index in order):
        while solid.issuperset(rect.beyond(side, 1).places(0)):
            rect = rect.inside(side, rect.length(side) + 1, -1)
    return rect
