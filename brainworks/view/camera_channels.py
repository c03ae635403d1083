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
def shade_arena(canvas: Canvas, lens: Lens, dimming: Array[int]) -> None:
    """Chequer the walls, floors and ceilings, and dim them with distance.

    Each loop along a row is short, so that its constants stay in registers.
    """
    eye = add(scale(lens.eye, 1.0 / CHECKER), CHECKER_SHIFT)
    step = scale(lens.right, 1.0 / (lens.focal * CHECKER))
    for y in range(len(canvas.paint)):
        ray = scale(ray_through(lens, 0.5, y + 0.5), 1.0 / CHECKER)
        _find_dimming(canvas.closeness[y], eye, ray, step, dimming)
        _dim_row(canvas.paint[y], dimming)


@kernel
def _find_dimming(
    closeness: Array[float], eye: Vec3, ray: Vec3, step: Vec3, dimming: Array[int]
) -> None:
    """The eye, the row's first ray and its step for each pixel are in squares."""
    last, columns = len(closeness) - LANES, lane_numbers()  # the last eight may overlap
    ray_x, ray_y = columns * step.x + ray.x, columns * step.y + ray.y
    for x in range(0, last, LANES):
        put_lanes(dimming, x, _dimming(lanes_at(closeness, x), eye, ray_x, ray_y, ray.z))
        ray_x, ray_y = ray_x + LANES * step.x, ray_y + LANES * step.y
    ray_x, ray_y = (columns + last) * step.x + ray.x, (columns + last) * step.y + ray.y
    put_lanes(dimming, last, _dimming(lanes_at(closeness, last), eye, ray_x, ray_y, ray.z))


@hot_kernel
def _dimming(closeness: Lanes, eye: Vec3, ray_x: Lanes, ray_y: Lanes, ray_z: float) -> Lanes:
    depth = 1.0 / (closeness + 1e-7)
    square = raw_words(depth * ray_x + eye.x) ^ raw_words(depth * ray_y + eye.y)
    odd = ((square ^ raw_words(depth * ray_z + eye.z)) << (31 - ODD_BIT)) >> 31
    return whole(least(depth * (GLOOM / GLOOM_DEPTH), GLOOM)) + (odd & CHECKER_SHADE)


@kernel
def _dim_row(paints: Array[int], dimming: Array[int]) -> None:
    last = len(paints) - LANES
    last_eight = _dimmed(lanes_at(paints, last), lanes_at(dimming, last))
    for x in range(0, last, LANES):
        put_lanes(paints, x, _dimmed(lanes_at(paints, x), lanes_at(dimming, x)))
    put_lanes(paints, last, last_eight)


@hot_kernel
def _dimmed(paint: Lanes, dimming: Lanes) -> Lanes:
    is_arena = (paint >= (SKY + 1) << LABEL_SHIFT) & (paint < (CEILING + 1) << LABEL_SHIFT)
    light = FULL_LIGHT - where(is_arena, dimming, 0)
    red_blue = multiply_halves(paint & 0xFF00FF, light | light << 16) >> 8 & 0xFF00FF
    green_label = multiply_halves(paint >> 8 & 0xFF00FF, light | FULL_LIGHT << 16) & ~0xFF00FF
    return red_blue | green_label


@kernel
def write_channels(
    paints: Array[int], closeness: Array[float], layout: ChannelLayout, out: Array[Array[int]]
) -> None:
    """All the arrays run through the picture row by row."""
    for block in range(0, len(paints), 2 * LANES):
        at = min(block, len(paints) - 2 * LANES)
        first, second = lanes_at(paints, at), lanes_at(paints, at + LANES)
        if layout.rgb != NONE:
            for byte in range(3):
                put_bytes(out[layout.rgb + byte], at, first >> 8 * byte, second >> 8 * byte)
        if layout.labels != NONE:
            put_bytes(out[layout.labels], at, first >> LABEL_SHIFT, second >> LABEL_SHIFT)
        if layout.gray != NONE:
            put_bytes(out[layout.gray], at, _gray(first), _gray(second))
        if layout.depth != NONE:
            near, next_near = lanes_at(closeness, at), lanes_at(closeness, at + LANES)
            put_bytes(out[layout.depth], at, _depth(first, near), _depth(second, next_near))


@hot_kernel
def _gray(paint: Lanes) -> Lanes:
    return ((paint & 255) * 77 + (paint >> 8 & 255) * 150 + (paint >> 16 & 255) * 29) >> 8


@hot_kernel
def _depth(paint: Lanes, closeness: Lanes) -> Lanes:
    level = whole(255.0 / (closeness * HALF_DEPTH + 1.0) + 0.5)
    return where(paint >= (SKY + 1) << LABEL_SHIFT, level, 255)
