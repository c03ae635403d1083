"""The map's symbols, which its legend draws too. Solid is the truth, and an outline is a belief."""

from typing import Final

from brainworks.arena.kinds import KIND_NAMES
from brainworks.view.geometry.models import item_colour
from brainworks.view.mind.canvas import Ink, MapCanvas, Point, faded, towards
from brainworks.view.mind.knowledge import HEARD, SEEN
from brainworks.view.palette import INITIALS

BACKGROUND: Final = (11, 14, 22)
PAPER: Final = (18, 23, 35)
WHITE: Final = (240, 244, 252)
GREY: Final = (150, 162, 186)
SIGHT: Final = (255, 244, 170)
SOUND: Final = (255, 190, 70)
MEMORY: Final = (200, 170, 255)
ROUTE: Final = (90, 230, 160)
SCOUTING: Final = (110, 200, 255)
WRONG: Final = (255, 90, 100)
LAUNCH: Final = (120, 210, 235)

PLAYER_RADIUS: Final = 7.0  # points, as are all sizes here
SUSPECT_RADIUS: Final = 13.0
LARGE_ITEM, SMALL_ITEM = 8.5, 3.0


def player(canvas: MapCanvas, at: Point, yaw: float, ink: Ink) -> None:
    """A drop that points the way it faces."""
    turns = [(0, 1.9), *((turn, 1.0) for turn in range(60, 301, 20))]
    for grown, fill in ((1.5, faded(BACKGROUND, (*ink, 255)[3] / 255)), (0.0, ink)):
        canvas.polygon([towards(at, yaw + t, (PLAYER_RADIUS + grown) * r) for t, r in turns], fill)


def cross(canvas: MapCanvas, at: Point, reach: float, ink: Ink, width: float = 2.0) -> None:
    for yaw in (45, 135):
        canvas.line([towards(at, yaw, reach), towards(at, yaw, -reach)], ink, width)


def suspect(canvas: MapCanvas, at: Point, how: int, strength: float = 1.0) -> None:
    if how == SEEN:
        canvas.ring(at, SUSPECT_RADIUS, SIGHT, 2.0)
    elif how == HEARD:
        for radius in (5.0, 9.5, 14.0):
            for start in (-50, 130):
                canvas.arc(at, radius, start, 100, faded(SOUND, strength), 2.0)
    else:
        for start in range(0, 360, 45):
            canvas.arc(at, SUSPECT_RADIUS, start, 27, faded(MEMORY, strength), 2.0)


def guess(canvas: MapCanvas, at: Point) -> None:
    canvas.ring(at, 3.5, faded(MEMORY, 0.9), 1.2)
    canvas.disc(at, 9.0, faded(MEMORY, 0.12))


def flag(canvas: MapCanvas, at: Point, ink: Ink, believed: bool = False) -> None:
    top, tip, hem = (at[0], at[1] - 22), (at[0] + 16, at[1] - 16), (at[0], at[1] - 10)
    if not believed:
        canvas.polygon([top, tip, hem], ink)
    canvas.line([at, top, tip, hem], ink if believed else WHITE, 1.5)


def is_large(kind: int) -> bool:
    return KIND_NAMES[kind] in INITIALS


def item(
    canvas: MapCanvas, at: Point, kind: int, there: bool, expected: bool, strength: float = 1.0
) -> None:
    initials, ink = INITIALS.get(KIND_NAMES[kind]), item_colour(kind)
    radius = LARGE_ITEM if initials else SMALL_ITEM
    if initials:
        canvas.disc(at, radius, faded(PAPER, strength))
    if there:
        canvas.disc(at, radius, faded(ink, strength))
    elif not initials:
        canvas.disc(at, radius, faded(BACKGROUND, 0.45 * strength))
    if expected:
        rim = faded(WHITE if there else WRONG, 0.9 * strength)
        canvas.ring(at, radius + (3.0 if initials else 2.5), rim, 1.5 if initials else 1.0)
    if initials:
        canvas.text(at, initials, BACKGROUND if there and strength == 1 else GREY, 9.5, 0.5)


def countdown(canvas: MapCanvas, at: Point, seconds: float) -> None:
    """Beside an item whose return is being timed."""
    canvas.text((at[0] + LARGE_ITEM + 3, at[1]), f"{seconds:.0f} s", WHITE, 13)


def stop(canvas: MapCanvas, at: Point, number: int) -> None:
    """Beside an item, the order in which it is to be fetched."""
    beside = at[0] - 11, at[1] - 11
    canvas.box((beside[0] - 6, beside[1] - 7), (beside[0] + 6, beside[1] + 7), ROUTE)
    canvas.text(beside, str(number), BACKGROUND, 13, 0.5)


def route(canvas: MapCanvas, start: Point, end: Point, flown: bool = False) -> None:
    if flown:
        canvas.dashes(start, end, ROUTE, 1.5, 4.0)
    else:
        canvas.line([start, end], ROUTE, 2.5)


def scouting_ray(canvas: MapCanvas, start: Point, end: Point) -> None:
    canvas.dashes(start, end, faded(SCOUTING, 0.7), 1.0, 2.5)
    canvas.disc(end, 2.0, SCOUTING)


def true_aim(canvas: MapCanvas, start: Point, end: Point) -> None:
    canvas.line([start, end], faded(WHITE, 0.9), 1.2)


def believed_aim(canvas: MapCanvas, start: Point, end: Point) -> None:
    canvas.dashes(start, end, SOUND, 1.6, 5.0)


def aim_point(canvas: MapCanvas, at: Point) -> None:
    for yaw in range(0, 360, 90):
        canvas.line([towards(at, yaw, 2.5), towards(at, yaw, 7.0)], WHITE, 1.2)


def cone(canvas: MapCanvas, outline: list[Point]) -> None:
    canvas.polygon(outline, faded(SIGHT, 0.045))


def pad(canvas: MapCanvas, at: Point, ink: Ink) -> None:
    for rise in (0.0, 5.0):
        x, y = at[0], at[1] - rise
        canvas.line([(x - 5, y + 5), (x, y), (x + 5, y + 5)], ink)


def portal(canvas: MapCanvas, at: Point, ink: Ink) -> None:
    canvas.line([towards(at, yaw, 7.0) for yaw in range(0, 361, 90)], ink)
    canvas.disc(at, 1.8, ink)
