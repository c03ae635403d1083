"""The rasteriser: fills convex polygons with a paint and a depth.

The arena is drawn front to back, and a bit for each pixel says whether it is covered yet. So no
pixel is written twice, and what is hidden is skipped in bulk. All else is tested against depth.
"""

import math
from typing import Annotated, Any, Final, NamedTuple

import numpy as np

from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.records import F64, I32, I64, Array, new
from brainworks.core.jit.simd import LANES, lane_numbers, lowest_bit, put_lanes, single, whole
from brainworks.core.vec import Slot3, Vec3, dot, greater, lerp, lesser, load, sub
from brainworks.view.geometry.mesh import MAX_CORNERS, Face
from brainworks.view.palette import LABEL_SHIFT, PLAYER
from brainworks.view.render.projection import NEAR, Lens, PixelRect, pixel, rect_of, to_lens
from brainworks.view.settings import MAX_SIDE

WORD: Final = 60  # pixels to a word of coverage; so few that no shift overflows
HALVES: Final = 0x7F7F7F


class Outline:
    """The polygon that is being drawn."""

    count: I64
    xs: Annotated[Array[F64], 2 * MAX_CORNERS]  # pixels from the middle
    ys: Annotated[Array[F64], 2 * MAX_CORNERS]
    ends: Annotated[Array[I32], 2 * MAX_SIDE]  # where each row of it starts and stops


class Canvas(NamedTuple):
    paint: Array[Array[int]]
    closeness: Array[Array[float]]  # one over the depth; 0 where nothing is
    uncovered: Array[Array[int]]  # [words, rows]
    outline: Outline
    detailed: bool  # a textured pixel's paint is the complement of its surface's index


def blank_canvas(width: int, height: int, detailed: bool) -> Canvas:
    shape, words = (height, width), -(-width // WORD)
    layers: Any = np.zeros(shape, np.int32), np.zeros(shape, np.float32)
    uncovered: Any = np.zeros((words, height), np.int64)
    return Canvas(layers[0], layers[1], uncovered, new(Outline), detailed)


@kernel
def unsigned(index: int) -> Any:
    """An index that cannot be negative needs no code to wrap it around."""
    return np.uint64(index)


@kernel
def _bits(start: int, stop: int, word: int) -> int:
    """Return the bits of one word that stand for a run of pixels."""
    low, high = min(max(start - word * WORD, 0), WORD), min(max(stop - word * WORD, 0), WORD)
    return ((1 << high) - 1) & -(1 << low)


@kernel
def uncover(canvas: Canvas, width: int) -> None:
    for word in range(len(canvas.uncovered)):
        rows, bits = canvas.uncovered[word], _bits(0, width, word)
        for y in range(len(rows)):
            rows[y] = bits


@kernel
def is_covered(uncovered: Array[Array[int]], rect: PixelRect) -> bool:
    for word in range(rect.left // WORD, (rect.right + WORD - 1) // WORD):
        rows, found = uncovered[word], 0
        for y in range(unsigned(rect.top), unsigned(rect.bottom)):
            found |= rows[y]
        if found & _bits(rect.left, rect.right, word):
            return False
    return True


@kernel
def is_behind(closeness: Array[Array[float]], rect: PixelRect, depth: float) -> bool:
    limit = np.float32(1.0 / depth)
    for y in range(rect.top, rect.bottom):
        row, shows = closeness[y], False
        for x in range(unsigned(rect.left), unsigned(rect.right)):
            shows |= bool(row[x] < limit)
        if shows:
            return False
    return True


@kernel
def height_over(face: Face, point: Vec3) -> float:
    return dot(load(face.normal), point) - face.offset


@kernel
def project(outline: Outline, lens: Lens, corners: Array[Slot3], face: Face) -> PixelRect:
    """Put a face's corners in the outline, and return the pixels that it may cover."""
    count = 0
    last = to_lens(lens, sub(load(corners[face.first + face.count - 1]), lens.eye))
    for index in range(face.first, face.first + face.count):
        point = to_lens(lens, sub(load(corners[index]), lens.eye))
        if (point.z < NEAR) != (last.z < NEAR):
            cut = lerp(last, point, (NEAR - last.z) / (point.z - last.z))
            outline.xs[count], outline.ys[count] = cut.x / NEAR, cut.y / NEAR
            count += 1
        if point.z >= NEAR:
            outline.xs[count], outline.ys[count] = point.x / point.z, point.y / point.z
            count += 1
        last = point
    outline.count = count
    left = top = math.inf
    right = bottom = -math.inf
    for index in range(count):
        left, right = lesser(left, outline.xs[index]), greater(right, outline.xs[index])
        top, bottom = lesser(top, outline.ys[index]), greater(bottom, outline.ys[index])
    rect = rect_of(lens, left, top, right, bottom)
    return rect if rect.left < rect.right and rect.top < rect.bottom else PixelRect(0, 0, 0, 0)


@kernel
def scan(outline: Outline, lens: Lens, face: Face) -> Vec3:
    """Find the ends of the outline's rows. Return its closeness: per x, per y, and at pixel 0."""
    height = height_over(face, lens.eye)
    before = outline.count - 1
    for index in range(outline.count):
        x, y = outline.xs[before], outline.ys[before]
        start, stop = pixel(y, lens.height), pixel(outline.ys[index], lens.height)
        if start != stop:
            slope = (outline.xs[index] - x) / (outline.ys[index] - y)
            at_top = x + slope * (0.5 - 0.5 * lens.height - y)
            side = MAX_SIDE * ((start > stop) == (height > 0.0))
            for row in range(min(start, stop), max(start, stop)):
                outline.ends[unsigned(side + row)] = pixel(at_top + slope * row, lens.width)
        before = index
    normal, factor = load(face.normal), -lens.nearness / height
    per_x = dot(normal, lens.right) * factor / lens.focal
    per_y = dot(normal, lens.down) * factor / lens.focal
    corner = 0.5 * (per_x * (1.0 - lens.width) + per_y * (1.0 - lens.height))
    return Vec3(per_x, per_y, dot(normal, lens.ahead) * factor + corner)


@kernel
def fill_uncovered(canvas: Canvas, rect: PixelRect, slopes: Vec3, paint: int) -> None:
    ends = canvas.outline.ends
    for word in range(rect.left // WORD, (rect.right + WORD - 1) // WORD):
        rows = canvas.uncovered[word]
        for y in range(rect.top, rect.bottom):
            fresh = rows[y] & _bits(ends[y], ends[MAX_SIDE + y], word)
            rows[y] ^= fresh
            while fresh:
                # The lowest run of ones becomes one bit above it.
                carried = fresh + (fresh & -fresh)
                start, stop = word * WORD + lowest_bit(fresh), word * WORD + lowest_bit(carried)
                fresh &= carried
                _fill_run(canvas, y, start, stop, slopes, paint)


@hot_kernel
def _fill_run(canvas: Canvas, y: int, start: int, stop: int, slopes: Vec3, paint: int) -> None:
    paints, closeness = canvas.paint[y], canvas.closeness[y]
    first, per_x = np.float32(slopes.z + slopes.y * y), np.float32(slopes.x)
    if stop - start < LANES:
        for x in range(start, min(stop, start + LANES - 1)):  # so few are not worth vectorising
            paints[x], closeness[x] = paint, first + per_x * np.float32(x)  # type: ignore[assignment]
        return
    last, columns, eight = stop - LANES, lane_numbers() + start, whole(single(0.0)) + paint
    for x in range(start, last, LANES):
        put_lanes(paints, x, eight)
        put_lanes(closeness, x, columns * per_x + first)
        columns = columns + LANES
    put_lanes(paints, last, eight)  # these may overlap those before them
    put_lanes(closeness, last, (lane_numbers() + last) * per_x + first)


@kernel
def fill_rest(canvas: Canvas, width: int, paint: int) -> None:
    height = len(canvas.paint)
    for y in range(height):
        canvas.outline.ends[y], canvas.outline.ends[MAX_SIDE + y] = 0, width
    fill_uncovered(canvas, PixelRect(0, 0, width, height), Vec3(0.0, 0.0, 0.0), paint)


@kernel
def fill_nearer(canvas: Canvas, rect: PixelRect, slopes: Vec3, paint: int, sheer: bool) -> None:
    """What is sheer takes every other pixel of a detailed canvas, and tints a plain one."""
    ends, per_x = canvas.outline.ends, np.float32(slopes.x)
    for y in range(rect.top, rect.bottom):
        paints, closeness = canvas.paint[y], canvas.closeness[y]
        first = np.float32(slopes.z + slopes.y * y)
        for x in range(ends[y], ends[MAX_SIDE + y]):
            own = first + per_x * np.float32(np.int32(x))
            if own <= closeness[x]:
                continue
            if sheer and not canvas.detailed:
                paints[x] = _tinted(paints[x], paint)
            elif not sheer or (x + y) & 1:
                paints[x], closeness[x] = paint, own  # type: ignore[assignment]


@kernel
def _tinted(under: int, sheer: int) -> int:
    """Things keep their labels."""
    named = under if under >> LABEL_SHIFT >= PLAYER else sheer
    return (under >> 1 & HALVES) + (sheer >> 1 & HALVES) | named & ~0xFFFFFF
