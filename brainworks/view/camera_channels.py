"""Turns a plain canvas into the camera's channels, eight pixels at a time."""

from typing import Final, NamedTuple

from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.records import Array
from brainworks.core.jit.simd import (
    LANES,
    Lanes,
    lane_numbers,
    lanes_at,
    least,
    multiply_halves,
    put_bytes,
    put_lanes,
    raw_words,
    where,
    whole,
)
from brainworks.core.vec import Vec3, add, scale
from brainworks.view.geometry.mesh import NONE
from brainworks.view.palette import CEILING, LABEL_SHIFT, SKY
from brainworks.view.render.projection import Lens, ray_through
from brainworks.view.render.raster import Canvas

HALF_DEPTH: Final = 256.0  # u at which the depth channel is half way
CHECKER: Final = 64.0  # u; the size of the squares that let motion be seen on a bare wall
# Squares are counted from here, which keeps their edges off most walls. From 2,048 to 4,096,
# one bit of a float says whether its whole part is odd.
CHECKER_SHIFT: Final = Vec3(3072.37, 3072.37, 3072.37)
ODD_BIT: Final = 12
CHECKER_SHADE: Final = 28  # of 256
GLOOM: Final = 110.0  # of 256, taken from what is far away
GLOOM_DEPTH: Final = 2048.0  # u
FULL_LIGHT: Final = 256


class ChannelLayout(NamedTuple):
    """The first layer of each kind of channel, or NONE."""

    rgb: int
    gray: int
    depth: int
    labels: int


@kernel
def shade_arena(canvas: Canvas, lens: Lens) -> None:
    """Chequer the walls, floors and ceilings, and dim them with distance."""
    eye = add(scale(lens.eye, 1.0 / CHECKER), CHECKER_SHIFT)
    step, width = scale(lens.right, 1.0 / (lens.focal * CHECKER)), len(canvas.paint[0])
    for y in range(len(canvas.paint)):
        paints, closeness = canvas.paint[y], canvas.closeness[y]
        ray = scale(ray_through(lens, 0.5, y + 0.5), 1.0 / CHECKER)
        last = lanes_at(paints, width - LANES)  # which may overlap the eight before them
        for x in range(0, width - LANES, LANES):
            put_lanes(
                paints, x, _shaded(lanes_at(paints, x), lanes_at(closeness, x), x, eye, ray, step)
            )
        x = width - LANES
        put_lanes(paints, x, _shaded(last, lanes_at(closeness, x), x, eye, ray, step))


@hot_kernel
def _shaded(paint: Lanes, closeness: Lanes, x: int, eye: Vec3, ray: Vec3, step: Vec3) -> Lanes:
    """The eye, the row's first ray and its step for each pixel are in squares."""
    depth, column = 1.0 / (closeness + 1e-7), lane_numbers() + x
    square = raw_words((column * step.x + ray.x) * depth + eye.x) ^ raw_words(
        (column * step.y + ray.y) * depth + eye.y
    )
    odd = ((square ^ raw_words(depth * ray.z + eye.z)) << (31 - ODD_BIT)) >> 31
    dimming = whole(least(depth * (GLOOM / GLOOM_DEPTH), GLOOM)) + (odd & CHECKER_SHADE)
    label = paint >> LABEL_SHIFT
    light = FULL_LIGHT - where((label > SKY) & (label <= CEILING), dimming, 0)
    red_blue = multiply_halves(paint & 0xFF00FF, light | light << 16) >> 8 & 0xFF00FF
    green_label = multiply_halves(paint >> 8 & 0xFF00FF, light | FULL_LIGHT << 16) & ~0xFF00FF
    return red_blue | green_label


@kernel
def write_channels(
    paints: Array[int], closeness: Array[float], layout: ChannelLayout, out: Array[Array[int]]
) -> None:
    """All the arrays run through the picture row by row."""
    for block in range(0, len(paints), LANES):
        at = min(block, len(paints) - LANES)
        paint = lanes_at(paints, at)
        if layout.rgb != NONE:
            for channel in range(3):
                put_bytes(out[layout.rgb + channel], at, paint >> 8 * channel)
        if layout.labels != NONE:
            put_bytes(out[layout.labels], at, paint >> LABEL_SHIFT)
        if layout.gray != NONE:
            gray = (paint & 255) * 77 + (paint >> 8 & 255) * 150 + (paint >> 16 & 255) * 29
            put_bytes(out[layout.gray], at, gray >> 8)
        if layout.depth != NONE:
            level = whole(255.0 / (lanes_at(closeness, at) * HALF_DEPTH + 1.0) + 0.5)
            put_bytes(out[layout.depth], at, where(paint >> LABEL_SHIFT != SKY, level, 255))
