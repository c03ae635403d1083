"""Soft round sprites, of which fire, smoke and beams are made."""

from typing import Final

from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import Array
from brainworks.core.vec import Vec3, along, clamp, greater, scale, sub
from brainworks.view.render.projection import Lens, rect_of, to_lens
from brainworks.view.render.raster import Canvas
from brainworks.view.render.shading import put

# A puff is a row of numbers: x, y, z, radius, the red, green and blue that it adds, and the share
# of what is behind it that it hides.
PUFF_SIZE: Final = 8
MIN_RADIUS: Final = 1.2  # pixels; a smaller puff is drawn this big, and fainter
MIN_DEPTH: Final = 6.0  # u


@kernel
def draw_sprite(picture: Array[Array[int]], canvas: Canvas, lens: Lens, puff: Array[float]) -> None:
    """`lens` is the picture's, and the canvas may be finer."""
    grain = len(canvas.paint) // len(picture)
    middle = to_lens(lens, sub(Vec3(puff[0], puff[1], puff[2]), lens.eye))
    if middle.z < MIN_DEPTH:
        return
    x, y, true_radius = middle.x / middle.z, middle.y / middle.z, puff[3] * lens.focal / middle.z
    radius = greater(true_radius, MIN_RADIUS)
    rect = rect_of(lens, x - radius, y - radius, x + radius, y + radius)
    x, y = x + 0.5 * lens.width - 0.5, y + 0.5 * lens.height - 0.5
    colour, strength, per_area = Vec3(puff[4], puff[5], puff[6]), true_radius / radius, radius**-2
    for row in range(rect.top, rect.bottom):
        line, closeness = picture[row], canvas.closeness[row * grain]
        for column in range(rect.left, rect.right):
            inside = 1.0 - ((column - x) ** 2 + (row - y) ** 2) * per_area
            if inside > 0.0:
                # It fades into a wall, rather than being cut by it.
                clear = 0.8 + (1.0 / closeness[column * grain] - middle.z) / puff[3]
                share = strength * inside * inside * clamp(clear, 0.0, 1.0)
                old = Vec3(
                    float(line[3 * column]),
                    float(line[3 * column + 1]),
                    float(line[3 * column + 2]),
                )
                put(line, column, along(scale(old, 1.0 - share * puff[7]), colour, share))
