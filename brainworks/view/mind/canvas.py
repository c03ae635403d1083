"""Smooth, translucent shapes and text. Positions are in points, which scale with the picture."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import Final

from brainworks.core.errors import needs_extra

with needs_extra("view"):
    from PIL import Image, ImageDraw, ImageFont

pictures: Final = Image
Picture = Image.Image
Point = tuple[float, float]
Ink = tuple[int, ...]  # red, green, blue and optionally opacity

FINENESS: Final = 2  # shapes are drawn this much larger, and then averaged down
BOLDNESS: Final = 0.035  # of the size of text
MAX_DASHES: Final = 200  # of a line


def faded(ink: Ink, share: float) -> Ink:
    return (*ink[:3], round((*ink, 255)[3] * min(max(share, 0.0), 1.0)))


def towards(start: Point, yaw: float, length: float) -> Point:
    """Yaw is the game's: degrees anticlockwise from the right."""
    turn = math.radians(yaw)
    return start[0] + length * math.cos(turn), start[1] - length * math.sin(turn)


class MapCanvas:
    """`scale` is pixels to a point. The background must be FINENESS times the finished size."""

    def __init__(self, background: Picture, scale: float) -> None:
        self._fine = scale * FINENESS
        self.width, self.height = background.width / self._fine, background.height / self._fine
        self._picture, self._pen = background, ImageDraw.Draw(background, "RGBA")

    @classmethod
    def blank(cls, size: tuple[int, int], scale: float, ink: Ink) -> "MapCanvas":
        return cls(Image.new("RGB", (size[0] * FINENESS, size[1] * FINENESS), ink), scale)

    def disc(self, at: Point, radius: float, ink: Ink) -> None:
        self._pen.ellipse(self._around(at, radius), ink)

    def ring(self, at: Point, radius: float, ink: Ink, width: float = 1.5) -> None:
        self._pen.ellipse(self._around(at, radius), None, ink, self._width(width))

    def arc(
        self, at: Point, radius: float, start: float, sweep: float, ink: Ink, width: float = 1.5
    ) -> None:
        """Degrees run clockwise from the right."""
        self._pen.arc(self._around(at, radius), start, start + sweep, ink, self._width(width))

    def line(self, points: Sequence[Point], ink: Ink, width: float = 1.5) -> None:
        self._pen.line(self._pixels(points), ink, self._width(width))

    def dashes(self, start: Point, end: Point, ink: Ink, width: float, dash: float) -> None:
        count = min(max(1, round(math.dist(start, end) / (2 * dash))), MAX_DASHES)
        step = (end[0] - start[0]) / count, (end[1] - start[1]) / count
        for index in range(count):
            ends = [(start[0] + step[0] * t, start[1] + step[1] * t) for t in (index, index + 0.55)]
            self.line(ends, ink, width)

    def polygon(self, points: Sequence[Point], ink: Ink) -> None:
        self._pen.polygon(self._pixels(points), ink)

    def box(self, corner: Point, opposite: Point, ink: Ink, rim: Ink | None = None) -> None:
        xs, ys = zip(*self._pixels([corner, opposite]), strict=True)
        self._pen.rectangle((min(xs), min(ys), max(xs), max(ys)), ink, rim, self._width(1.0))

    def text(self, at: Point, words: str, ink: Ink, size: float, align: float = 0.0) -> None:
        """`at` is level with the text's middle, and `align` (0 to 1) of the way along it."""
        mask, ((x, y),) = _lettering(words, self._font_size(size)), self._pixels([at])
        corner = round(x - mask.width * align), round(y - mask.height / 2)
        self._picture.paste(ink[:3], corner, mask)

    def text_width(self, words: str, size: float) -> float:
        return _lettering(words, self._font_size(size)).width / self._fine

    def shortened(self, words: str, size: float, room: float) -> str:
        return _shortened(words, self._font_size(size), round(room * self._fine))

    def finish(self) -> Picture:
        return self._picture.reduce(FINENESS)

    def _font_size(self, size: float) -> int:
        return max(1, round(size * self._fine))

    def _width(self, width: float) -> int:
        return max(1, round(width * self._fine))

    def _around(self, at: Point, radius: float) -> list[Point]:
        return self._pixels([(at[0] - radius, at[1] - radius), (at[0] + radius, at[1] + radius)])

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._fine, y * self._fine) for x, y in points]


@functools.cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@functools.lru_cache(maxsize=1024)
def _lettering(words: str, size: int) -> Picture:
    font, height = _font(size), 2 * size
    mask = Image.new("L", (math.ceil(font.getlength(words) + BOLDNESS * size) + 1, height))
    for x in (0.0, BOLDNESS * size):  # the one weight is too thin to read when small
        ImageDraw.Draw(mask).text((x, height / 2), words, 255, font, "lm")
    return mask


@functools.lru_cache(maxsize=1024)
def _shortened(words: str, size: int, room: int) -> str:
    shorter = (f"{words[:length]}…" for length in range(len(words) - 1, 0, -1))
    fitting = (w for w in itertools.chain([words], shorter) if _font(size).getlength(w) <= room)
    return next(fitting, "")
