"""The upper floor of tall rooms: balconies, bridges, and the stairs and pads that lead up."""

from typing import Final

from brainworks.arena.generator.draft import Draft
from brainworks.arena.generator.grid import SIDES, TILE, CompassSide, TileRect
from brainworks.arena.generator.layout import RISE, STOREY, FloorPlan, Room
from brainworks.arena.generator.rng import HashRng
from brainworks.arena.generator.settings import GeneratorSettings

SLAB: Final = 16  # u thick
DEEP_ROOM: Final = 11  # tiles; from here on a balcony is three tiles deep, not two
WALKWAY: Final = 2  # tiles across stairs and bridges
MAX_WAYS_UP: Final = 2  # in a room
PAD_DISTANCE: Final = 3  # tiles out; from any nearer, a rider would hit the balcony from below
PAD_CLEARANCE: Final = 64  # u above the balcony's edge
EXTRA_BALCONY_CHANCE: Final = 50  # %
BRIDGE_CHANCE: Final = 70  # %


def build_balconies(
    draft: Draft, rng: HashRng, settings: GeneratorSettings, layout: FloorPlan
) -> None:
    for room in layout.rooms:
        if room.is_tall:
            decks = {side: _deck(room, side) for side in _choose_sides(rng, layout, room)}
            _lay_decks(draft, rng, room, decks)
            _add_ways_up(draft, rng, settings, room, decks)


def _choose_sides(rng: HashRng, layout: FloorPlan, room: Room) -> list[CompassSide]:
    """Every upstairs door needs a balcony."""
    needed = {door.side for door in layout.doors if door.room == room and door.z > room.floor}
    count = max(len(needed), 1 + rng.chance(EXTRA_BALCONY_CHANCE))
    return sorted(rng.shuffled(SIDES), key=lambda side: side not in needed)[:count]


def _deck(room: Room, side: CompassSide) -> TileRect:
    return room.rect.inside(side, 3 if room.rect.length(side) >= DEEP_ROOM else 2)


def _lay_decks(draft: Draft, rng: HashRng, room: Room, decks: dict[CompassSide, TileRect]) -> None:
    slabs: list[tuple[TileRect, dict[str, str]]] = [(deck, {}) for deck in decks.values()]
    side = next(iter(decks))
    if set(decks) == {side, side.opposite} and rng.chance(BRIDGE_CHANCE):
        well = room.rect.length(side) - 2 * decks[side].length(side)
        lanes = decks[side].beyond(side.opposite, well).lanes(side, WALKWAY)
        slabs.append((rng.choice(lanes[WALKWAY:-WALKWAY]), {"material": "metal"}))
    for rect, options in slabs:
        draft.add_shape("box", rect, room.upstairs - SLAB, room.upstairs, **options)
        draft.floor.update(rect.places(room.upstairs))
    for rect, _ in slabs:
        draft.add_drops(rect, room.upstairs, room.floor)


def _add_ways_up(
    draft: Draft,
    rng: HashRng,
    settings: GeneratorSettings,
    room: Room,
    decks: dict[CompassSide, TileRect],
) -> None:
    """Give each balcony stairs or a pad, as far as they fit."""
    built = 0
    for side, deck in decks.items():
        pad_first = rng.chance(settings.graded(0, 70))
        for add in (_add_pad, _add_stairs) if pad_first else (_add_stairs, _add_pad):
            if built < MAX_WAYS_UP and add(draft, rng, room, side, deck):
                built += 1
                break


def _add_stairs(draft: Draft, rng: HashRng, room: Room, side: CompassSide, deck: TileRect) -> bool:
    lanes = deck.beyond(side.opposite, STOREY // RISE).lanes(side, WALKWAY)
    # Against a wall, stairs leave the room open.
    for flight in rng.shuffled((lanes[0], lanes[-1])) + rng.shuffled(lanes[1:-1]):
        landing = flight.beyond(side.opposite, 1)
        fits = draft.is_free(flight.places(room.floor)) and _is_open_above(draft, room, flight)
        if fits and draft.is_floor(landing.places(room.floor)):
            draft.add_slope("stairs", flight, side, room.floor, room.upstairs)
            return True
    return False


def _add_pad(draft: Draft, rng: HashRng, room: Room, side: CompassSide, deck: TileRect) -> bool:
    for lane in rng.shuffled(deck.beyond(side.opposite, PAD_DISTANCE).lanes(side, 1)):
        pad = lane.inside(side.opposite, 1).middle(room.floor)
        # A rider is thrown from wherever they touch the pad, so the flight needs room all round.
        airspace = lane.grown(1).inside(side, PAD_DISTANCE + 1, 1)
        clear = draft.is_floor(airspace.places(room.floor)) and draft.is_free([pad])
        if clear and _is_open_above(draft, room, airspace):
            landing = pad.step(side, PAD_DISTANCE).at_height(room.upstairs)
            x, y, z = landing.point
            apex = [x - side.dx * TILE // 2, y - side.dy * TILE // 2, z + PAD_CLEARANCE]
            draft.add("pad", at=pad.point, apex=apex)
            draft.floor.remove(pad)
            draft.kept_clear.update(airspace.places(room.floor), (landing, landing.step(side)))
            draft.links.append((pad.step(side), landing))
            return True
    return False


def _is_open_above(draft: Draft, room: Room, rect: TileRect) -> bool:
    return draft.floor.isdisjoint(rect.places(room.upstairs))
