"""What each of the map's symbols means."""

from collections.abc import Callable
from typing import Final

from brainworks.arena.kinds import KIND_NAMES
from brainworks.view.mind import symbols
from brainworks.view.mind.canvas import MapCanvas, Point, faded, towards
from brainworks.view.mind.knowledge import HEARD, REMEMBERED, SEEN

ROW: Final = 26.0  # points
TEXT_SIZE: Final = 14.0
SAMPLE_ITEM: Final = KIND_NAMES.index("yellow_armor")

Sample = Callable[[MapCanvas, Point], None]


def _stroke(draw: Callable[[MapCanvas, Point, Point], None]) -> Sample:
    return lambda canvas, at: draw(canvas, towards(at, 0, -13), towards(at, 0, 13))


def _item(there: bool, expected: bool) -> Sample:
    return lambda canvas, at: symbols.item(canvas, at, SAMPLE_ITEM, there, expected)


def _cone(canvas: MapCanvas, at: Point) -> None:
    eye = towards(at, 0, -12)
    for reach in (26, 26, 26, 21, 16, 11):
        symbols.cone(canvas, [eye, *(towards(eye, yaw, reach) for yaw in range(-30, 31, 10))])


def _overhead(canvas: MapCanvas, at: Point) -> None:
    for shift in range(-8, 9, 4):
        middle = towards(at, 0, shift)
        canvas.line([towards(middle, 45, -8), towards(middle, 45, 8)], faded(symbols.GREY, 0.6), 1)


def _launchers(canvas: MapCanvas, at: Point) -> None:
    symbols.pad(canvas, towards(at, 0, -8), symbols.LAUNCH)
    symbols.portal(canvas, towards(at, 0, 8), symbols.LAUNCH)


ENTRIES: Final[dict[str, Sample]] = {
    "really here": lambda canvas, at: symbols.player(canvas, at, 0, symbols.GREY),
    "seen here": lambda canvas, at: symbols.suspect(canvas, at, SEEN),
    "heard here": lambda canvas, at: symbols.suspect(canvas, at, HEARD),
    "remembered": lambda canvas, at: symbols.suspect(canvas, at, REMEMBERED),
    "may be here": symbols.guess,
    "view cone": _cone,
    "true aim": _stroke(symbols.true_aim),
    "believed aim": _stroke(symbols.believed_aim),
    "floor above": _overhead,
    "expected, there": _item(True, True),
    "expected, gone": _item(False, True),
    "there, unexpected": _item(True, False),
    "known gone": _item(False, False),
    "route": _stroke(symbols.route),
    "planned pickup": lambda canvas, at: symbols.stop(canvas, (at[0] + 11, at[1] + 11), 1),
    "scouting ray": _stroke(symbols.scouting_ray),
    "pad, teleporter": _launchers,
    "flag": lambda canvas, at: symbols.flag(canvas, (at[0] - 6, at[1] + 11), symbols.GREY),
}
ROWS: Final = (len(ENTRIES) + 1) // 2
FIRST_COLUMN: Final = 136.0  # points wide


def draw_legend(canvas: MapCanvas, corner: Point) -> None:
    left, top = corner
    canvas.text((left, top), "Solid is the truth. An outline is a belief.", symbols.WHITE, 15)
    for index, (words, draw) in enumerate(ENTRIES.items()):
        column, row = divmod(index, ROWS)
        x, y = left + FIRST_COLUMN * column, top + ROW * (row + 1) + 2
        draw(canvas, (x + 14, y))
        canvas.text((x + 35, y), words, symbols.GREY, TEXT_SIZE)
