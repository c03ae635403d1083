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
    raw_words,
    where,
    whole,
)
from brainworks.core.vec import Vec3, add, scale
from brainworks.view.geometry.mesh import NONE
from brainworks.view.palette import CEILING, LABEL_SHIFT, SKY
from brainworks.view.render.projection import Lens, ray_through
from brainworks.view.render.raster import VEILED, Canvas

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
def write_channels(
    canvas: Canvas, lens: Lens, layout: ChannelLayout, out: Array[Array[int]]
) -> None:
    """Each of `out`'s layers runs through the picture row by row."""
    eye = add(scale(lens.eye, 1.0 / CHECKER), CHECKER_SHIFT)
    step, width = scale(lens.right, 1.0 / (lens.focal * CHECKER)), len(canvas.paint[0])
    for y in range(len(canvas.paint)):
        paints, closeness = canvas.paint[y], canvas.closeness[y]
        ray = scale(ray_through(lens, 0.5, y + 0.5), 1.0 / CHECKER)
        for block in range(0, width, LANES):
            x = min(block, width - LANES)  # the last eight may overlap those before them
            paint, near = lanes_at(paints, x), lanes_at(closeness, x)
            if layout.rgb != NONE or layout.gray != NONE:
                light = _light(paint, _dimming(near, x, eye, ray, step))
                _put_colours(out, layout, y * width + x, paint, light)
            _put_shapes(out, layout, y * width + x, (paint & ~VEILED) >> LABEL_SHIFT, near)


@hot_kernel
def _dimming(closeness: Lanes, x: int, eye: Vec3, ray: Vec3, step: Vec3) -> Lanes:
    """The eye, the row's first ray and its step for each pixel are in squares."""
    depth, column = 1.0 / (closeness + 1e-7), lane_numbers() + x
    square = raw_words((column * step.x + ray.x) * depth + eye.x) ^ raw_words(
        (column * step.y + ray.y) * depth + eye.y
    )
    odd = ((square ^ raw_words(depth * ray.z + eye.z)) << (31 - ODD_BIT)) >> 31
    return whole(least(depth * (GLOOM / GLOOM_DEPTH), GLOOM)) + (odd & CHECKER_SHADE)


@hot_kernel
def _light(paint: Lanes, dimming: Lanes) -> Lanes:
    """Only walls, floors and ceilings are dimmed, and by half behind what is sheer."""
    is_arena = (paint >= (SKY + 1) << LABEL_SHIFT) & (paint < (CEILING + 1) << LABEL_SHIFT)
    return FULL_LIGHT - where(is_arena, dimming, where(paint >= VEILED, dimming >> 1, 0))


@hot_kernel
def _put_colours(
    out: Array[Array[int]], layout: ChannelLayout, at: int, paint: Lanes, light: Lanes
) -> None:
    red_blue = multiply_halves(paint & 0xFF00FF, light | light << 16)
    red, blue = red_blue >> 8, red_blue >> 24
    green = multiply_halves(paint >> 8 & 255, light) >> 8
    if layout.rgb != NONE:
        put_bytes(out[layout.rgb], at, red)
        put_bytes(out[layout.rgb + 1], at, green)
        put_bytes(out[layout.rgb + 2], at, blue)
    if layout.gray != NONE:
        put_bytes(out[layout.gray], at, ((red & 255) * 77 + green * 150 + (blue & 255) * 29) >> 8)


@hot_kernel
def _put_shapes(
    out: Array[Array[int]], layout: ChannelLayout, at: int, label: Lanes, closeness: Lanes
) -> None:
    if layout.labels != NONE:
        put_bytes(out[layout.labels], at, label)
    if layout.depth != NONE:
        level = whole(255.0 / (closeness * HALF_DEPTH + 1.0) + 0.5)
        put_bytes(out[layout.depth], at, where(label != SKY, level, 255))
