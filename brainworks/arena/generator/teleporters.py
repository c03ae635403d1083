"""Short cuts from a corner of one room to a far part of the arena."""

from typing import Final

from brainworks.arena.generator.draft import Draft
from brainworks.arena.generator.grid import Place
from brainworks.arena.generator.layout import Layout, Room
from brainworks.arena.generator.rng import Dice
from brainworks.arena.generator.settings import Settings

EXIT_RUN: Final = 3  # tiles of floor that a player is thrown along
MIN_LEAP: Final = 900  # u from gate to exit
MIN_AREA: Final = 25  # tiles; in a smaller room, a gate would be run into by accident


def add_teleporters(draft: Draft, dice: Dice, settings: Settings, layout: Layout) -> None:
    rooms = dice.shuffled(room for room in layout.rooms if room.rect.area >= MIN_AREA)
    for room in rooms[: settings.size // 2 + 1]:
        gates = [place for place in _corners(room) if _has_room(draft, room, place)]
        if gates and dice.chance(settings.graded(0, 90)):
            _add_teleporter(draft, dice, dice.choice(gates))


def _corners(room: Room) -> list[Place]:
    west, south, east, north = room.rect
    return [Place(x, y, room.floor) for x in (west, east - 1) for y in (south, north - 1)]


def _has_room(draft: Draft, room: Room, gate: Place) -> bool:
    around = gate.rect.grown(1).places(gate.z)
    return draft.is_free(place for place in around if place.rect.overlaps(room.rect))


def _add_teleporter(draft: Draft, dice: Dice, gate: Place) -> None:
    for place in dice.shuffled(draft.free_places()):
        side = draft.best_view(place)
        if place.squared_distance(gate) >= MIN_LEAP**2 and draft.run(place, side) > EXIT_RUN:
            draft.add("teleporter", at=gate.point, to=place.point, yaw=side.yaw)
            draft.floor.remove(gate)
            draft.kept_clear.update(gate.rect.grown(1).places(gate.z))
            draft.kept_clear.update(place.step(side, tiles) for tiles in range(EXIT_RUN + 1))
            return
