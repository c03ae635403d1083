"""Things that stand on a room's floor: a dais, pillars, screens and crates."""

from typing import Final, NamedTuple

from brainworks.arena.generator.balconies import SLAB
from brainworks.arena.generator.draft import Draft
from brainworks.arena.generator.grid import SIDES, FloorTile, TileRect
from brainworks.arena.generator.layout import RISE, FloorPlan, Room
from brainworks.arena.generator.rng import HashRng
from brainworks.arena.generator.settings import GeneratorSettings

DAIS_CHANCE: Final = 70  # %
DAIS_STRAY: Final = 2  # tiles from the middle of the hall
TRIES: Final = 12  # places to try for each piece


class CoverPiece(NamedTuple):
    width: int  # tiles
    depth: int
    height: int | None  # u; None reaches whatever is overhead


PILLAR: Final = CoverPiece(1, 1, None)
PIER: Final = CoverPiece(2, 2, None)
SCREEN: Final = CoverPiece(3, 1, 112)
CRATE: Final = CoverPiece(2, 1, 48)  # hides a crouching player, and can be jumped onto
PIECES: Final = (PILLAR, PILLAR, PILLAR, PIER, SCREEN, CRATE)


def add_dais(draft: Draft, rng: HashRng, hall: Room) -> FloorTile | None:
    """Perhaps raise a platform between two ramps, and return its middle."""
    if not rng.chance(DAIS_CHANCE):
        return None
    side, top = rng.choice(SIDES), hall.floor + RISE
    middle = hall.rect.middle(hall.floor)
    near = middle.rect.grown(DAIS_STRAY).places(hall.floor)
    for centre in sorted(near, key=middle.squared_distance):
        dais = centre.rect.grown(1)
        whole = dais.inside(side, dais.length(side) + 2, -1)
        if _stands_free(draft, hall, whole) and draft.floor.isdisjoint(whole.places(hall.upstairs)):
            draft.add_block(dais, hall.floor, top)
            draft.floor.update(dais.places(top))
            for end in (side, side.opposite):
                draft.add_slope("ramp", dais.beyond(end, 1), end.opposite, hall.floor, top)
            return centre.at_height(top)
    return None


def add_cover(draft: Draft, rng: HashRng, settings: GeneratorSettings, layout: FloorPlan) -> None:
    for room in layout.rooms:
        wanted = room.rect.area // settings.graded(48, 20)
        for _ in range(TRIES * wanted):
            piece, side = rng.choice(PIECES), rng.choice(SIDES)
            corner = rng.choice(room.rect.places(room.floor)).rect
            rect = corner.inside(side, piece.depth).lane(side, corner.along(side)[0], piece.width)
            # Pieces come in mirrored pairs where they can, as if someone had planned the room.
            for placed in (rect, _mirrored(rect, room.rect)):
                if wanted == 0 or not _add_piece(draft, room, placed, piece.height):
                    break
                wanted -= 1


def _add_piece(draft: Draft, room: Room, rect: TileRect, height: int | None) -> bool:
    roofed = [place in draft.floor for place in rect.places(room.upstairs)]
    if not _stands_free(draft, room, rect) or any(roofed) != all(roofed):
        return False
    overhead = room.upstairs - SLAB if all(roofed) else room.ceiling
    draft.add_block(rect, room.floor, room.floor + height if height else overhead)
    return True


def _stands_free(draft: Draft, room: Room, rect: TileRect) -> bool:
    """Tell whether one could walk all round it, in which case it cuts nothing off."""
    around = rect.grown(1).places(room.floor)
    within = rect.overlaps(room.rect)
    return within and draft.is_free(rect.places(room.floor)) and draft.is_floor(around)


def _mirrored(rect: TileRect, room: TileRect) -> TileRect:
    """Reflect in the line that cuts a room's longer walls in half."""
    if room.east - room.west >= room.north - room.south:
        both = room.west + room.east
        return TileRect(both - rect.east, rect.south, both - rect.west, rect.north)
    both = room.south + room.north
    return TileRect(rect.west, both - rect.north, rect.east, both - rect.south)
