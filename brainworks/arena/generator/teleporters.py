"""Short cuts from a corner of one room to a far part of the arena."""

from typing import Final

from brainworks.arena.generator.draft import Draft
from brainworks.arena.generator.grid import FloorTile
from brainworks.arena.generator.layout import FloorPlan, Room
from brainworks.arena.generator.rng import HashRng
from brainworks.arena.generator.settings import GeneratorSettings

EXIT_RUN: Final = 3  # tiles of floor that a player is thrown along
MIN_LEAP: Final = 900  # u from gate to exit
MIN_AREA: Final = 25  # tiles; in a smaller room, a gate would be run into by accident


def add_teleporters(
    draft: Draft, rng: HashRng, settings: GeneratorSettings, layout: FloorPlan
) -> None:
    rooms = rng.shuffled(room for room in layout.rooms if room.rect.area >= MIN_AREA)
    for room in rooms[: settings.size // 2 + 1]:
        gates = [place for place in _corners(room) if _has_room(draft, room, place)]
        if gates and rng.chance(settings.graded(0, 90)):
            _add_teleporter(draft, rng, rng.choice(gates))


def _corners(room: Room) -> list[FloorTile]:
    west, south, east, north = room.rect
    return [FloorTile(x, y, room.floor) for x in (west, east - 1) for y in (south, north - 1)]


def _has_room(draft: Draft, room: Room, gate: FloorTile) -> bool:
    around = gate.rect.grown(1).places(gate.z)
    return draft.is_free(place for place in around if place.rect.overlaps(room.rect))


def _add_teleporter(draft: Draft, rng: HashRng, gate: FloorTile) -> None:
    for place in rng.shuffled(draft.free_places()):
        side = draft.best_view(place)
        if place.squared_distance(gate) >= MIN_LEAP**2 and draft.run(place, side) > EXIT_RUN:
            draft.add("teleporter", at=gate.point, to=place.point, yaw=side.yaw)
            draft.floor.remove(gate)
            draft.kept_clear.update(gate.rect.grown(1).places(gate.z))
            draft.kept_clear.update(place.step(side, tiles) for tiles in range(EXIT_RUN + 1))
            return
