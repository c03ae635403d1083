"""The floor plan: rooms at different heights, and the passages between them."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

from brainworks.arena.generator.grid import SIDES, CompassSide, TileRect, enclosing
from brainworks.arena.generator.rng import HashRng
from brainworks.arena.generator.settings import GeneratorSettings

RISE: Final = 32  # u that stairs and ramps climb in a tile
STOREY: Final = 160  # u from a room's floor to its balconies; the drop does no damage
MAX_GAP: Final = 7  # tiles of passage
MIN_WIDTH: Final = 2  # tiles of passage
AREAS: Final = {1: 320, 2: 560, 3: 860, 4: 1220, 5: 1640}  # tiles of plan, at least, by size
SPANS: Final = {1: 30, 2: 38, 3: 47, 4: 56, 5: 64}  # tiles across, at most; keeps a plan compact
AREA_SLACK: Final = 20  # % by which a plan may be larger
TRIES: Final = 400  # rooms to try for each size step, before giving up on a plan
SECOND_PASSAGE_CHANCE: Final = 50  # %, between two rooms that can be joined at another height too
UPSTAIRS_CHANCE: Final = 30  # % that a new room is built near the height of a balcony
LOOSE_ROOM_CHANCE: Final = 30  # % of accepting a room whose loop the next room must close


class RoomShape(NamedTuple):
    shortest: int  # tiles
    longest: int
    heights: tuple[int, ...]  # u


HALL: Final = RoomShape(10, 15, (384, 448))
COURT: Final = RoomShape(8, 11, (352, 384))
CHAMBER: Final = RoomShape(5, 9, (192, 224, 256))
NOOK: Final = RoomShape(3, 4, (160,))  # a bend or a fork in a corridor


class Room(NamedTuple):
    rect: TileRect
    floor: int
    ceiling: int

    @property
    def upstairs(self) -> int:
        return self.floor + STOREY

    @property
    def is_tall(self) -> bool:
        return self.ceiling - self.floor > 2 * STOREY

    @property
    def levels(self) -> list[int]:
        return [self.floor, self.upstairs] if self.is_tall else [self.floor]


class Doorway(NamedTuple):
    room: Room
    side: CompassSide  # of the room
    z: int


class Passage(NamedTuple):
    rect: TileRect
    low: Doorway
    high: Doorway


@dataclass
class FloorPlan:
    rooms: list[Room]  # the first is the hall
    passages: list[Passage] = field(default_factory=list)

    @property
    def rects(self) -> list[TileRect]:
        return [room.rect for room in self.rooms] + [passage.rect for passage in self.passages]

    @property
    def doors(self) -> list[Doorway]:
        return [door for passage in self.passages for door in (passage.low, passage.high)]


def draw_layout(rng: HashRng, settings: GeneratorSettings) -> FloorPlan | None:
    """Grow a plan from a hall, or give up.

    A new room joins two others, or else the next room joins it and another. So every room lies on
    a loop, and no passage is the only way to anywhere.
    """
    width, depth = (rng.roll(HALL.shortest, HALL.longest) for _ in range(2))
    layout = FloorPlan([Room(TileRect(0, 0, width, depth), 0, rng.choice(HALL.heights))])
    least = AREAS[settings.size]
    area, most, loose = width * depth, least + least * AREA_SLACK // 100, None
    for _ in range(TRIES * settings.size):
        room = _draw_room(rng, settings, loose or rng.choice(layout.rooms))
        if not _fits(room.rect, layout, SPANS[settings.size]):
            continue
        passages = _draw_passages(rng, settings, layout, room)
        joined = {door.room for way in passages for door in (way.low, way.high)} - {room}
        added = room.rect.area + sum(passage.rect.area for passage in passages)
        on_loop = len(joined) >= 2 and (loose is None or loose in joined)
        may_wait = len(joined) == 1 and loose is None and area + added < least
        if area + added <= most and (on_loop or (may_wait and rng.chance(LOOSE_ROOM_CHANCE))):
            layout.rooms.append(room)
            layout.passages += passages
            area, loose = area + added, None if on_loop else room
            if area >= least:
                return layout if _is_hall_a_thoroughfare(layout) else None
    return None


def _is_hall_a_thoroughfare(layout: FloorPlan) -> bool:
    """With fewer than two doors on its floor, the largest room would be a pit."""
    hall = layout.rooms[0]
    return sum(door.room == hall and door.z == hall.floor for door in layout.doors) >= 2


def _fits(rect: TileRect, layout: FloorPlan, span: int) -> bool:
    walled, taken = rect.grown(1), layout.rects
    if any(walled.overlaps(other) for other in taken):
        return False
    bounds = enclosing([rect, *taken])
    return all(bounds.length(side) <= span for side in SIDES)


def _draw_room(rng: HashRng, settings: GeneratorSettings, neighbour: Room) -> Room:
    shape = rng.choice((CHAMBER, CHAMBER, NOOK))
    if rng.chance(settings.graded(15, 45)):
        shape = COURT
    width, depth = (rng.roll(shape.shortest, shape.longest) for _ in range(2))
    side = rng.choice(SIDES)
    span = neighbour.rect.along(side)
    first = rng.roll(span.start - width + MIN_WIDTH, span.stop - MIN_WIDTH)
    rect = neighbour.rect.beyond(side, depth, rng.roll(1, MAX_GAP)).lane(side, first, width)
    steps = settings.graded(1, STOREY // RISE)
    level = neighbour.levels[-1] if rng.chance(UPSTAIRS_CHANCE) else neighbour.floor
    floor = level + RISE * rng.roll(-steps, steps)
    return Room(rect, floor, floor + rng.choice(shape.heights))


def _draw_passages(
    rng: HashRng, settings: GeneratorSettings, layout: FloorPlan, room: Room
) -> list[Passage]:
    """Join a new room to every room that it faces, where stairs can make up the height."""
    passages: list[Passage] = []
    for other in layout.rooms:
        if (facing := _between(room.rect, other.rect)) is None:
            continue
        side, gap = facing
        ends = [
            (Doorway(room, side, here), Doorway(other, side.opposite, there))
            for here in room.levels
            for there in other.levels
            if abs(here - there) <= RISE * gap.length(side)
        ]
        for doors in rng.shuffled(ends)[: 1 + rng.chance(SECOND_PASSAGE_CHANCE)]:
            width = MIN_WIDTH + rng.chance(settings.graded(100, 0))
            taken = layout.rects + [passage.rect for passage in passages]
            lanes = clear_lanes(gap, side, min(width, len(gap.along(side))), taken)
            if lanes:
                passages.append(Passage(rng.choice(lanes), *sorted(doors, key=lambda d: d.z)))
    return passages


def _between(start: TileRect, end: TileRect) -> tuple[CompassSide, TileRect] | None:
    """Return the side at which one room faces another, and the rock between them."""
    for side in SIDES:
        gap = -end.reach(side.opposite) - start.reach(side)
        first = max(start.along(side).start, end.along(side).start)
        width = min(start.along(side).stop, end.along(side).stop) - first
        if 1 <= gap <= MAX_GAP and width >= MIN_WIDTH:
            return side, start.beyond(side, gap).lane(side, first, width)
    return None


def clear_lanes(
    gap: TileRect, side: CompassSide, width: int, taken: list[TileRect]
) -> list[TileRect]:
    """Return the passages that would have a wall on either hand."""

    def is_clear(lane: TileRect) -> bool:
        walled = lane.lane(side, lane.along(side).start - 1, width + 2)
        return not any(walled.overlaps(rect) for rect in taken)

    return [lane for lane in gap.lanes(side, width) if is_clear(lane)]
