"""An arena in the making: its entries so far, and where a player can stand and go."""

from collections.abc import Iterable
from typing import Any, Final

from brainworks.arena.generator.grid import SIDES, TILE, Place, Rect, Side

Entry = dict[str, Any]
LISTS: Final = ("room", "box", "ramp", "stairs", "pad", "teleporter", "spawn", "item")


class Draft:
    def __init__(self) -> None:
        self.entries: dict[str, list[Entry]] = {name: [] for name in LISTS}
        self.floor: set[Place] = set()
        self.kept_clear: set[Place] = set()  # doorways, landings and flight paths
        self.links: list[tuple[Place, Place]] = []  # one-way moves, other than a step on the level

    def add(self, name: str, **entry: object) -> None:
        self.entries[name].append(entry)

    def add_shape(self, name: str, rect: Rect, bottom: int, top: int, **more: str) -> None:
        low = [rect.west * TILE, rect.south * TILE, bottom]
        self.add(name, min=low, max=[rect.east * TILE, rect.north * TILE, top], **more)

    def add_block(self, rect: Rect, bottom: int, top: int) -> None:
        """Stand a box on a floor."""
        self.add_shape("box", rect, bottom, top)
        self.floor.difference_update(rect.places(bottom))

    def add_slope(self, name: str, rect: Rect, rises: Side, bottom: int, top: int) -> None:
        """Stand stairs or a ramp on a floor."""
        self.add_shape(name, rect, bottom, top, rises=rises.label)
        self.floor.difference_update(rect.places(bottom))
        feet, heads = rect.beyond(rises.opposite, 1), rect.beyond(rises, 1)
        for foot, head in zip(feet.places(bottom), heads.places(top), strict=True):
            self.links += [(foot, head), (head, foot)]
            self.kept_clear.update((foot, head))

    def add_drops(self, rect: Rect, top: int, bottom: int) -> None:
        """Note that one can step off the edges of a raised floor, wherever they are open."""
        for side in SIDES:
            for edge in rect.inside(side, 1).places(top):
                if edge.step(side) not in self.floor:
                    self.links.append((edge, edge.step(side).at_height(bottom)))

    def is_floor(self, places: Iterable[Place]) -> bool:
        return self.floor.issuperset(places)

    def is_free(self, places: Iterable[Place]) -> bool:
        return all(place in self.floor and place not in self.kept_clear for place in places)

    def free_places(self) -> list[Place]:
        return sorted(self.floor - self.kept_clear)

    def run(self, place: Place, side: Side) -> int:
        """Return the tiles of level floor that lie ahead."""
        tiles = 0
        while place.step(side, tiles + 1) in self.floor:
            tiles += 1
        return tiles

    def best_view(self, place: Place) -> Side:
        return max(SIDES, key=lambda side: self.run(place, side))

    def is_connected(self) -> bool:
        """Tell whether every place can be reached from every other."""
        backwards = [(end, start) for start, end in self.links]
        return self._reached(self.links) == self.floor == self._reached(backwards)

    def _reached(self, links: list[tuple[Place, Place]]) -> set[Place]:
        onward: dict[Place, list[Place]] = {}
        for start, end in links:
            onward.setdefault(start, []).append(end)
        reached, pending = set(), [min(self.floor)]
        while pending:
            place = pending.pop()
            if place in self.floor and place not in reached:
                reached.add(place)
                pending += [place.step(side) for side in SIDES] + onward.get(place, [])
        return reached
