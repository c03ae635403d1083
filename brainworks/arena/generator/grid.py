"""The tiles on which a plan is drawn. x and y count tiles, and heights are in u."""

from typing import Final, NamedTuple

TILE: Final = 64  # u


class CompassSide(NamedTuple):
    dx: int
    dy: int
    label: str
    yaw: int

    @property
    def opposite(self) -> "CompassSide":
        return SIDES[(SIDES.index(self) + 2) % 4]


SIDES: Final = (
    CompassSide(1, 0, "+x", 0),
    CompassSide(0, 1, "+y", 90),
    CompassSide(-1, 0, "-x", 180),
    CompassSide(0, -1, "-y", 270),
)


class FloorTile(NamedTuple):
    """One tile of one floor."""

    x: int
    y: int
    z: int

    @property
    def point(self) -> list[int]:
        return [self.x * TILE + TILE // 2, self.y * TILE + TILE // 2, self.z]

    @property
    def rect(self) -> "TileRect":
        return TileRect(self.x, self.y, self.x + 1, self.y + 1)

    def step(self, side: CompassSide, tiles: int = 1) -> "FloorTile":
        return FloorTile(self.x + side.dx * tiles, self.y + side.dy * tiles, self.z)

    def at_height(self, z: int) -> "FloorTile":
        return FloorTile(self.x, self.y, z)

    def squared_distance(self, other: "FloorTile") -> int:
        """In u²."""
        flat = (self.x - other.x) ** 2 + (self.y - other.y) ** 2
        return flat * TILE**2 + (self.z - other.z) ** 2


class TileRect(NamedTuple):
    """The tiles from (west, south) up to but not including (east, north)."""

    west: int
    south: int
    east: int
    north: int

    @property
    def area(self) -> int:
        return (self.east - self.west) * (self.north - self.south)

    def places(self, z: int) -> list[FloorTile]:
        rows, columns = range(self.south, self.north), range(self.west, self.east)
        return [FloorTile(x, y, z) for y in rows for x in columns]

    def middle(self, z: int) -> FloorTile:
        return FloorTile((self.west + self.east) // 2, (self.south + self.north) // 2, z)

    def grown(self, tiles: int) -> "TileRect":
        return TileRect(
            self.west - tiles, self.south - tiles, self.east + tiles, self.north + tiles
        )

    def overlaps(self, other: "TileRect") -> bool:
        in_x = self.west < other.east and other.west < self.east
        return in_x and self.south < other.north and other.south < self.north

    def reach(self, side: CompassSide) -> int:
        """Return how far towards a side its edge lies, from the origin."""
        return (self.east, self.north, -self.west, -self.south)[SIDES.index(side)]

    def length(self, side: CompassSide) -> int:
        """Return the tiles from a side to the opposite one."""
        return self.reach(side) + self.reach(side.opposite)

    def along(self, side: CompassSide) -> range:
        """Return the rows or columns that end at a side."""
        return range(self.south, self.north) if side.dx else range(self.west, self.east)

    def inside(self, side: CompassSide, depth: int, skip: int = 0) -> "TileRect":
        """Return a strip along a side, which starts `skip` tiles in from it."""
        sign, outer = side.dx + side.dy, self.reach(side) - skip
        low, high = sorted((sign * outer, sign * (outer - depth)))
        if side.dx:
            return TileRect(low, self.south, high, self.north)
        return TileRect(self.west, low, self.east, high)

    def beyond(self, side: CompassSide, depth: int, skip: int = 0) -> "TileRect":
        """Return a strip outside a side, which starts `skip` tiles out from it."""
        return self.inside(side, depth, -skip - depth)

    def lane(self, side: CompassSide, first: int, width: int) -> "TileRect":
        """Return the same extent towards a side, in some other rows or columns."""
        if side.dx:
            return TileRect(self.west, first, self.east, first + width)
        return TileRect(first, self.south, first + width, self.north)

    def lanes(self, side: CompassSide, width: int) -> list["TileRect"]:
        """Return every part of one width that runs all the way to a side."""
        span = self.along(side)
        return [self.lane(side, first, width) for first in range(span.start, span.stop - width + 1)]


def enclosing(rects: list[TileRect]) -> TileRect:
    wests, souths, easts, norths = zip(*rects, strict=True)
    return TileRect(min(wests), min(souths), max(easts), max(norths))
