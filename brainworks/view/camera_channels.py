"""Turns a plain canvas into the camera's channels. The compiler vectorises each loop."""

from typing import Any, Final, NamedTuple

import numpy as np

from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import Array
from brainworks.view.geometry.mesh import NONE
from brainworks.view.palette import CEILING, LABEL_SHIFT, SKY
from brainworks.view.render.projection import Lens, ray_through
from brainworks.view.render.raster import Canvas

HALF_DEPTH: Final = 256.0  # u at which the depth channel is half way
CHECKER: Final = 64.0  # u; the size of the squares that let motion be seen on a bare wall
CHECKER_SHIFT: Final = 1024.37  # squares; keeps the count positive, and their edges off most walls
CHECKER_SHADE: Final = 28  # of 256
GLOOM: Final = 110.0  # of 256, taken from what is far away

# Narrow numbers fit twice as many to an instruction.
f32: Any = np.float32
i32: Any = np.int32


class ChannelLayout(NamedTuple):
    """The first layer of each kind of channel, or NONE."""

    rgb: int
    gray: int
    depth: int
    labels: int


@kernel
def shade_arena(canvas: Canvas, lens: Lens) -> None:
    """Chequer the walls, floors and ceilings, and dim them with distance."""
    eye, step = lens.eye, 1.0 / (lens.focal * CHECKER)
    x0, y0 = f32(eye.x / CHECKER + CHECKER_SHIFT), f32(eye.y / CHECKER + CHECKER_SHIFT)
    z0, dx, dy = (
        f32(eye.z / CHECKER + CHECKER_SHIFT),
        f32(lens.right.x * step),
        f32(lens.right.y * step),
    )
    for y in range(len(canvas.paint)):
        paints, closeness, ray = (
            canvas.paint[y],
            canvas.closeness[y],
            ray_through(lens, 0.5, y + 0.5),
        )
        rx, ry, rz = f32(ray.x / CHECKER), f32(ray.y / CHECKER), f32(ray.z / CHECKER)
        for x in range(len(paints)):
            paint, column = paints[x], f32(i32(x))
            depth = f32(1.0) / (closeness[x] + f32(1e-7))
            square = i32(x0 + (rx + dx * column) * depth) ^ i32(y0 + (ry + dy * column) * depth)
            square ^= i32(z0 + rz * depth)
            far = depth * f32(1.0 / 2048.0)
            gloom = i32(f32(GLOOM) * (far if far < f32(1.0) else f32(1.0)))
            light = i32(256 - gloom - (square & 1) * CHECKER_SHADE)
            red_blue = i32((paint & 0xFF00FF) * light) >> 8 & 0xFF00FF
            green = i32((paint & 0xFF00) * light) >> 8 & 0xFF00
            label = paint >> LABEL_SHIFT
            shaded = i32(red_blue | green | label << LABEL_SHIFT)
            paints[x] = shaded if (label > SKY) & (label <= CEILING) else paint


@kernel
def write_channels(
    paints: Array[int], closeness: Array[float], layout: ChannelLayout, out: Array[Array[int]]
) -> None:
    """All the arrays run through the picture row by row."""
    for channel in range(3 if layout.rgb != NONE else 0):
        _take_byte(paints, 8 * channel, out[layout.rgb + channel])
    if layout.labels != NONE:
        _take_byte(paints, LABEL_SHIFT, out[layout.labels])
    if layout.gray != NONE:
        layer = out[layout.gray]
        for index in range(len(layer)):
            paint = paints[index]
            layer[index] = (
                77 * (paint & 255) + 150 * (paint >> 8 & 255) + 29 * (paint >> 16 & 255) >> 8
            )
    if layout.depth != NONE:
        layer = out[layout.depth]
        for index in range(len(layer)):
            level = i32(f32(255.0) / (f32(1.0) + f32(HALF_DEPTH) * closeness[index]) + f32(0.5))
            layer[index] = level if paints[index] >> LABEL_SHIFT != SKY else i32(255)


@kernel
def _take_byte(paints: Array[int], shift: int, layer: Array[int]) -> None:
    for index in range(len(layer)):
        layer[index] = paints[index] >> shift & 255
