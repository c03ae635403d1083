"""Makes a plan into red's half of a flag arena. Blue's is its mirror image, east of x = 0."""

from typing import Final

from brainworks.arena.generator.draft import Draft
from brainworks.arena.generator.grid import SIDES, FloorTile, TileRect, enclosing
from brainworks.arena.generator.items import CrowdedError
from brainworks.arena.generator.layout import NOOK, Doorway, FloorPlan, Passage, Room, clear_lanes
from brainworks.arena.generator.rng import HashRng

EAST: Final = SIDES[0]
CROSSINGS: Final = (2, 3)  # between the halves, each from another room: at least, and at most
CROSSING_WIDTH: Final = 3  # tiles
LONGEST_CROSSING: Final = 12  # tiles, from a room to the middle
LEAST_DEPTH: Final = 14  # steps from the middle to the flag


def with_crossings(rng: HashRng, plan: FloorPlan) -> tuple[FloorPlan, list[Room]] | None:
    """Move a plan to the west of the middle, and add passages to there. Return their ends too."""
    layout = _shifted(plan, -2 - enclosing(plan.rects).east)
    ends: list[Room] = []
    for room in rng.shuffled(layout.rooms):
        gap = room.rect.beyond(EAST, -room.rect.east)
        lanes = clear_lanes(gap, EAST, CROSSING_WIDTH, layout.rects)
        if lanes and gap.length(EAST) <= LONGEST_CROSSING and len(ends) < CROSSINGS[1]:
            lane = rng.choice(lanes)
            end = Room(lane.inside(EAST, 1), room.floor, room.floor + NOOK.heights[0])
            doors = Doorway(room, EAST, room.floor), Doorway(end, EAST.opposite, room.floor)
            layout.passages.append(Passage(lane._replace(east=-1), *doors))
            layout.rooms.append(end)
            ends.append(end)
    return (layout, ends) if len(ends) >= CROSSINGS[0] else None


def _shifted(plan: FloorPlan, tiles: int) -> FloorPlan:
    def moved(rect: TileRect) -> TileRect:
        return rect._replace(west=rect.west + tiles, east=rect.east + tiles)

    rooms = {room: room._replace(rect=moved(room.rect)) for room in plan.rooms}
    passages = [
        Passage(moved(rect), *(door._replace(room=rooms[door.room]) for door in doors))
        for rect, *doors in plan.passages
    ]
    return FloorPlan(list(rooms.values()), passages)


def add_flag(draft: Draft, ends: list[Room]) -> None:
    """It stands in the open, as far from the middle as can be."""
    middle = [place for end in ends for place in end.rect.places(end.floor)]
    steps = draft.steps_from(middle, draft.links)
    options = [place for place in draft.free_places() if draft.is_free(_around(place))]
    stand = max(options, key=steps.__getitem__, default=None)
    if stand is None or steps[stand] < LEAST_DEPTH:
        raise CrowdedError
    draft.add("flag", team="red", at=stand.point)
    draft.kept_clear.update(_around(stand))


def _around(place: FloorTile) -> list[FloorTile]:
    return place.rect.grown(1).places(place.z)


def open_to_the_east(draft: Draft) -> None:
    """Stretch the outer walls round both halves, and give this one's spawn spots to red."""
    (shell,) = draft.entries["room"]
    shell["max"][0] = -shell["min"][0]
    for spawn in draft.entries["spawn"]:
        spawn["team"] = "red"
