"""The floor plan: rooms at different heights, and the passages between them."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

from brainworks.arena.generator.grid import SIDES, Rect, Side, enclosing
from brainworks.arena.generator.rng import Dice
from brainworks.arena.generator.settings import Settings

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


class Shape(NamedTuple):
    shortest: int  # tiles
    longest: int
    heights: tuple[int, ...]  # u


HALL: Final = Shape(10, 15, (384, 448))
COURT: Final = Shape(8, 11, (352, 384))
CHAMBER: Final = Shape(5, 9, (192, 224, 256))
NOOK: Final = Shape(3, 4, (160,))  # a bend or a fork in a corridor


class Room(NamedTuple):
    rect: Rect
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


class Door(NamedTuple):
    room: Room
    side: Side  # of the room
    z: int


class Passage(NamedTuple):
    rect: Rect
    low: Door
    high: Door


@dataclass
class Layout:
    rooms: list[Room]  # the first is the hall
    passages: list[Passage] = field(default_factory=list)

    @property
    def rects(self) -> list[Rect]:
        return [room.rect for room in self.rooms] + [passage.rect for passage in self.passages]

    @property
    def doors(self) -> list[Door]:
        return [door for passage in self.passages for door in (passage.low, passage.high)]


def draw_layout(dice: Dice, settings: Settings) -> Layout | None:
    """Grow a plan from a hall, or give up.

    A new room joins two others, or else the next room joins it and another. So every room lies on
    a loop, and no passage is the only way to anywhere.
    """
    width, depth = (dice.roll(HALL.shortest, HALL.longest) for _ in range(2))
    layout = Layout([Room(Rect(0, 0, width, depth), 0, dice.choice(HALL.heights))])
    least = AREAS[settings.size]
    area, most, loose = width * depth, least + least * AREA_SLACK // 100, None
    for _ in range(TRIES * settings.size):
        room = _draw_room(dice, settings, loose or dice.choice(layout.rooms))
        if not _fits(room.rect, layout, SPANS[settings.size]):
            continue
        passages = _draw_passages(dice, settings, layout, room)
        joined = {door.room for way in passages for door in (way.low, way.high)} - {room}
        added = room.rect.area + sum(passage.rect.area for passage in passages)
        on_loop = len(joined) >= 2 and (loose is None or loose in joined)
        may_wait = len(joined) == 1 and loose is None and area + added < least
        if area + added <= most and (on_loop or (may_wait and dice.chance(LOOSE_ROOM_CHANCE))):
            layout.rooms.append(room)
            layout.passages += passages
            area, loose = area + added, None if on_loop else room
            if area >= least:
                return layout if _is_hall_a_thoroughfare(layout) else None
    return None


def _is_hall_a_thoroughfare(layout: Layout) -> bool:
    """With fewer than two doors on its floor, the largest room would be a pit."""
    hall = layout.rooms[0]
    return sum(door.room == hall and door.z == hall.floor for door in layout.doors) >= 2


def _fits(rect: Rect, layout: Layout, span: int) -> bool:
    walled, taken = rect.grown(1), layout.rects
    if any(walled.overlaps(other) for other in taken):
        return False
    bounds = enclosing([rect, *taken])
    return all(bounds.length(side) <= span for side in SIDES)


def _draw_room(dice: Dice, settings: Settings, neighbour: Room) -> Room:
    shape = dice.choice((CHAMBER, CHAMBER, NOOK))
    if dice.chance(settings.graded(15, 45)):
        shape = COURT
    width, depth = (dice.roll(shape.shortest, shape.longest) for _ in range(2))
    side = dice.choice(SIDES)
    span = neighbour.rect.along(side)
    first = dice.roll(span.start - width + MIN_WIDTH, span.stop - MIN_WIDTH)
    rect = neighbour.rect.beyond(side, depth, dice.roll(1, MAX_GAP)).lane(side, first, width)
    steps = settings.graded(1, STOREY // RISE)
    level = neighbour.levels[-1] if dice.chance(UPSTAIRS_CHANCE) else neighbour.floor
    floor = level + RISE * dice.roll(-steps, steps)
    return Room(rect, floor, floor + dice.choice(shape.heights))


def _draw_passages(dice: Dice, settings: Settings, layout: Layout, room: Room) -> list[Passage]:
    """Join a new room to every room that it faces, where stairs can make up the height."""
    passages: list[Passage] = []
    for other in layout.rooms:
        if (facing := _between(room.rect, other.rect)) is None:
            continue
        side, gap = facing
        ends = [
            (Door(room, side, here), Door(other, side.opposite, there))
            for here in room.levels
            for there in other.levels
            if abs(here - there) <= RISE * gap.length(side)
        ]
        for doors in dice.shuffled(ends)[: 1 + dice.chance(SECOND_PASSAGE_CHANCE)]:
            width = MIN_WIDTH + dice.chance(settings.graded(100, 0))
            taken = layout.rects + [passage.rect for passage in passages]
            lanes = _clear_lanes(gap, side, min(width, len(gap.along(side))), taken)
            if lanes:
                passages.append(Passage(dice.choice(lanes), *sorted(doors, key=lambda d: d.z)))
    return passages


def _between(start: Rect, end: Rect) -> tuple[Side, Rect] | None:
    """Return the side at which one room faces another, and the rock between them."""
    for side in SIDES:
        gap = -end.reach(side.opposite) - start.reach(side)
        first = max(start.along(side).start, end.along(side).start)
        width = min(start.along(side).stop, end.along(side).stop) - first
        if 1 <= gap <= MAX_GAP and width >= MIN_WIDTH:
            return side, start.beyond(side, gap).lane(side, first, width)
    return None


def _clear_lanes(gap: Rect, side: Side, width: int, taken: list[Rect]) -> list[Rect]:
    """Return the passages that would have a wall on either hand."""

    def is_clear(lane: Rect) -> bool:
        walled = lane.lane(side, lane.along(side).start - 1, width + 2)
        return not any(walled.overlaps(rect) for rect in taken)

    return [lane for lane in gap.lanes(side, width) if is_clear(lane)]
