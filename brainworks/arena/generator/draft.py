"""An arena in the making: its entries so far, and where a player can stand and go."""

from collections import deque
from collections.abc import Iterable
from typing import Any, Final

from brainworks.arena.generator.grid import SIDES, TILE, CompassSide, FloorTile, TileRect

Entry = dict[str, Any]
LISTS: Final = ("room", "box", "ramp", "stairs", "pad", "teleporter", "spawn", "flag", "item")


class Draft:
    def __init__(self) -> None:
        self.entries: dict[str, list[Entry]] = {name: [] for name in LISTS}
        self.floor: set[FloorTile] = set()
        self.kept_clear: set[FloorTile] = set()  # doorways, landings and flight paths
        self.links: list[
            tuple[FloorTile, FloorTile]
        ] = []  # one-way moves, other than a step on the level

    def add(self, name: str, **entry: object) -> None:
        self.entries[name].append(entry)

    def add_shape(self, name: str, rect: TileRect, bottom: int, top: int, **more: str) -> None:
        low = [rect.west * TILE, rect.south * TILE, bottom]
        self.add(name, min=low, max=[rect.east * TILE, rect.north * TILE, top], **more)

    def add_block(self, rect: TileRect, bottom: int, top: int) -> None:
        """Stand a box on a floor."""
        self.add_shape("box", rect, bottom, top)
        self.floor.difference_update(rect.places(bottom))

    def add_slope(
        self, name: str, rect: TileRect, rises: CompassSide, bottom: int, top: int
    ) -> None:
        """Stand stairs or a ramp on a floor."""
        self.add_shape(name, rect, bottom, top, rises=rises.label)
        self.floor.difference_update(rect.places(bottom))
        feet, heads = rect.beyond(rises.opposite, 1), rect.beyond(rises, 1)
        for foot, head in zip(feet.places(bottom), heads.places(top), strict=True):
            self.links += [(foot, head), (head, foot)]
            self.kept_clear.update((foot, head))

    def add_drops(self, rect: TileRect, top: int, bottom: int) -> None:
        """Note that one can step off the edges of a raised floor, wherever they are open."""
        for side in SIDES:
            for edge in rect.inside(side, 1).places(top):
                if edge.step(side) not in self.floor:
                    self.links.append((edge, edge.step(side).at_height(bottom)))

    def is_floor(self, places: Iterable[FloorTile]) -> bool:
        return self.floor.issuperset(places)

    def is_free(self, places: Iterable[FloorTile]) -> bool:
        return all(place in self.floor and place not in self.kept_clear for place in places)

    def free_places(self) -> list[FloorTile]:
        return sorted(self.floor - self.kept_clear)

    def run(self, place: FloorTile, side: CompassSide) -> int:
        """Return the tiles of level floor that lie ahead."""
        tiles = 0
        while place.step(side, tiles + 1) in self.floor:
            tiles += 1
        return tiles

    def best_view(self, place: FloorTile) -> CompassSide:
        return max(SIDES, key=lambda side: self.run(place, side))

    def is_connected(self) -> bool:
        """Tell whether every place can be reached from every other."""
        backwards = [(end, start) for start, end in self.links]
        start = [min(self.floor)]
        reached = (self.steps_from(start, links).keys() for links in (self.links, backwards))
        return all(own == self.floor for own in reached)

    def steps_from(
        self, starts: list[FloorTile], links: list[tuple[FloorTile, FloorTile]]
    ) -> dict[FloorTile, int]:
        """Return the fewest steps and links to each place that can be reached."""
        onward: dict[FloorTile, list[FloorTile]] = {}
        for start, end in links:
            onward.setdefault(start, []).append(end)
        steps, pending = dict.fromkeys(starts, 0), deque(starts)
        while pending:
            place = pending.popleft()
            for near in [place.step(side) for side in SIDES] + onward.get(place, []):
                if near in self.floor and near not in steps:
                    steps[near] = steps[place] + 1
                    pending.append(near)
        return steps
