"""Turns a detailed canvas into a picture: textures, light, haze and smooth edges.

A canvas may have 2 x 2 samples to a pixel. Each row is cut into short runs of pixels whose samples
lie on the same surfaces. Light and perspective are worked out at a run's ends, and blended between.
"""

import math
from typing import Annotated, Final, NamedTuple

from brainworks.core.jit.kernels import inlined_kernel, kernel
from brainworks.core.jit.records import F32, Array, widen
from brainworks.core.rotation import rotated_back, rotation_of
from brainworks.core.vec import ZERO, Slot3, Vec3, along, clamp, dot, length, lerp, load, scale, sub
from brainworks.view.geometry.mesh import LOOK_COUNT, NONE, RIPPLES, Surface
from brainworks.view.palette import SKY_PAINT
from brainworks.view.render.lighting import UNIT_LIGHT, Lamp, LightMapRegion, flattened, lamplight
from brainworks.view.render.projection import Lens, ray_through
from brainworks.view.render.raster import Canvas, unsigned
from brainworks.view.render.texels import GLOW_SHIFT, STEPS, colour_of, light_at, spread, texel_at
from brainworks.view.render.textures import FULL_GLOW, LEVELS, SIDE, SPAN
from brainworks.view.scene.scene import MoverTurn
from brainworks.view.settings import MAX_SIDE

HAZE_DEPTH: Final = 7000.0  # u at which half is haze
VIGNETTE: Final = 0.22  # darkness at the corners
FLOW: Final = 0.014  # u a ms, of liquids
WAVE: Final = 5.0  # u
RUN_WIDTH: Final = 14.0  # u, over which light changes little
SHORTEST_RUN, LONGEST_RUN = 5.0, 24.0  # pixels
RUN_SLANT: Final = 0.05  # by which the depth may change along a run


class Line:
    """A row of the picture, while its samples are added up."""

    red: Annotated[Array[F32], MAX_SIDE]
    green: Annotated[Array[F32], MAX_SIDE]
    blue: Annotated[Array[F32], MAX_SIDE]


class SurfaceStyles(NamedTuple):
    """How an arena's surfaces look."""

    surfaces: Array[Surface]
    regions: Array[LightMapRegion]
    light: Array[int]
    textures: Array[Array[int]]
    haze: Vec3


class FrameLighting(NamedTuple):
    time: int  # ms
    movers: Array[Slot3]
    turns: Array[MoverTurn]
    lamps: Array[Lamp]  # that come and go; a shadow is one of negative colour
    wash: Vec3  # a colour over the whole picture
    washed: float  # its share


class Run(NamedTuple):
    start: int  # columns of the picture
    stop: int
    x: int  # its first sample on the canvas
    y: int
    grain: int  # samples from one column to the next
    weight: float  # the share of each pixel's samples that it stands for


class RunEnd(NamedTuple):
    """One end of a run."""

    u: float  # texels
    v: float
    footprint: float  # texels to a pixel
    light: Vec3
    haze: float  # a share


@kernel
def shade(
    picture: Array[Array[int]],
    line: Line,
    canvas: Canvas,
    lens: Lens,
    decor: SurfaceStyles,
    now: FrameLighting,
) -> None:
    grain, width = len(canvas.paint) // len(picture), len(picture[0]) // 3
    for row in range(len(picture)):
        upper, lower = canvas.paint[row * grain], canvas.paint[row * grain + grain - 1]
        start = 0
        while start < width:
            stop = _run_end(upper, lower, canvas.closeness[row * grain], start, grain, lens.focal)
            x, beside = start * grain, start * grain + grain - 1
            paints = upper[x], lower[beside], upper[beside], lower[x]
            for sample in range(4):
                paint, copies, first = paints[sample], 0, True
                for other in range(4):
                    copies += paints[other] == paint
                    first &= other >= sample or paints[other] != paint
                if first:
                    y = row * grain + (sample & 1) * (grain - 1)
                    run = Run(start, stop, beside if 0 < sample < 3 else x, y, grain, copies / 4)
                    _add_run(line, canvas.closeness[y], lens, decor, now, widen(paint), run)
            start = stop
        _finish(picture[row], line, row, len(picture), now)


@kernel
def _run_end(
    upper: Array[int],
    lower: Array[int],
    closeness: Array[float],
    start: int,
    grain: int,
    focal: float,
) -> int:
    x, own = start * grain, closeness[start * grain]
    longest = clamp(RUN_WIDTH * own * focal / grain, SHORTEST_RUN, LONGEST_RUN)
    limit = min(start + int(LONGEST_RUN if upper[x] == SKY_PAINT else longest), len(upper) // grain)
    a, b, c, d = upper[x], lower[x], upper[x + grain - 1], lower[x + grain - 1]
    for column in range(start + 1, limit):
        left, right = unsigned(column * grain), unsigned(column * grain + grain - 1)
        same = (upper[left] == a) & (lower[left] == b) & (upper[right] == c) & (lower[right] == d)
        if not same or abs(closeness[left] - own) > RUN_SLANT * own:
            return column
    return limit


@inlined_kernel
def _add_run(
    line: Line,
    closeness: Array[float],
    lens: Lens,
    decor: SurfaceStyles,
    now: FrameLighting,
    paint: int,
    run: Run,
) -> None:
    if paint >= 0 and paint != SKY_PAINT:
        colour = lerp(colour_of(spread(paint)), decor.haze, _haze(closeness[run.x] + 0.0))
        for column in range(run.start, run.stop):
            _add(line, column, scale(colour, run.weight))
        return
    steps = run.stop - 1 - run.start
    first = last = RunEnd(0.0, 0.0, 0.0, ZERO, 0.0)
    way = ZERO
    for end in range(2 if steps else 1):
        x = run.x + end * steps * run.grain
        way, angle = ray_through(lens, x + 0.5, run.y + 0.5), run.grain / lens.focal
        if paint == SKY_PAINT:
            last = _probe_sky(way)
        else:
            last = _probe(decor, now, ~paint, lens.eye, way, closeness[x] + 0.0, angle)
        first = first if end else last
    look = LOOK_COUNT + (way.z < 0.0) if paint == SKY_PAINT else widen(decor.surfaces[~paint].look)
    _add_texture(line, decor.textures[look], run, first, last, decor.haze)


@kernel
def _add_texture(
    line: Line, texture: Array[int], run: Run, first: RunEnd, last: RunEnd, haze: Vec3
) -> None:
    level, footprint = 0, first.footprint
    while footprint > 1.5 and level < LEVELS - 1:
        footprint, level = 0.5 * footprint, level + 1
    per_pixel, clear = 1.0 / max(run.stop - 1 - run.start, 1), (1.0 - first.haze) * run.weight
    u, du = int(first.u * STEPS), int((last.u - first.u) * STEPS * per_pixel)
    v, dv = int(first.v * STEPS), int((last.v - first.v) * STEPS * per_pixel)
    light, change = (
        scale(first.light, clear),
        scale(sub(last.light, first.light), clear * per_pixel),
    )
    veil = scale(haze, first.haze * run.weight)
    for column in range(run.start, run.stop):
        texel, own = texel_at(texture, level, u, v), light
        if texel >> GLOW_SHIFT:
            own = lerp(light, Vec3(clear, clear, clear), (texel >> GLOW_SHIFT) / FULL_GLOW)
        colour = colour_of(texel)
        lit = Vec3(colour.x * own.x + veil.x, colour.y * own.y + veil.y, colour.z * own.z + veil.z)
        _add(line, column, lit)
        u, v, light = u + du, v + dv, along(light, change, 1.0)


@inlined_kernel
def _probe(
    decor: SurfaceStyles,
    now: FrameLighting,
    index: int,
    eye: Vec3,
    way: Vec3,
    closeness: float,
    angle: float,
) -> RunEnd:
    """`angle` is that of a pixel, in radians."""
    surface, region, depth = decor.surfaces[index], decor.regions[index], 1.0 / closeness
    point, normal = along(eye, way, depth), load(surface.normal)
    own = point if surface.mover == NONE else _as_built(now, widen(surface.mover), point)
    u, v = flattened(own, widen(region.axis))
    light = scale(light_at(decor.light, region, u, v), 1.0 / UNIT_LIGHT)
    for slot in range(len(now.lamps)):
        lamp = now.lamps[slot]
        light = along(light, load(lamp.colour), lamplight(lamp, point, normal))
    if surface.look >= RIPPLES:
        drift = now.time * FLOW
        u, v = u + WAVE * math.sin((v + drift * 3) / 24), v - drift + WAVE * math.sin(u / 31)
    footprint, density = depth * angle / math.sqrt(abs(dot(normal, way)) + 1e-3), SIDE / SPAN
    return RunEnd(u * density, v * density, footprint * density, light, _haze(closeness))


@kernel
def _as_built(now: FrameLighting, mover: int, point: Vec3) -> Vec3:
    """A mover takes its texture and its light along."""
    turn, unmoved = now.turns[mover], sub(point, load(now.movers[mover]))
    return rotated_back(rotation_of(load(turn.angles)), unmoved, load(turn.pivot))


@kernel
def _probe_sky(way: Vec3) -> RunEnd:
    factor = (SIDE / 2 - 1) / (length(way) + abs(way.z))
    return RunEnd(
        SIDE / 2 + way.x * factor, SIDE / 2 + way.y * factor, 0.0, Vec3(1.0, 1.0, 1.0), 0.0
    )


@kernel
def _haze(closeness: float) -> float:
    return 1.0 / (1.0 + HAZE_DEPTH * closeness)


@kernel
def _add(line: Line, column: int, colour: Vec3) -> None:
    line.red[unsigned(column)] += colour.x
    line.green[unsigned(column)] += colour.y
    line.blue[unsigned(column)] += colour.z


@kernel
def _finish(out: Array[int], line: Line, row: int, height: int, now: FrameLighting) -> None:
    """Move a line to the picture, with darker corners and the wash, which is strongest there."""
    width = len(out) // 3
    factor, down = 4.0 / (width**2 + height**2), (row - 0.5 * height) ** 2
    for column in range(width):
        edge = ((column - 0.5 * width) ** 2 + down) * factor
        colour = Vec3(line.red[column] + 0.0, line.green[column] + 0.0, line.blue[column] + 0.0)
        line.red[column] = line.green[column] = line.blue[column] = 0.0
        washed = now.washed * (0.4 + 1.6 * edge)
        put(out, column, lerp(scale(colour, 1.0 - VIGNETTE * edge), now.wash, washed))


@kernel
def put(row: Array[int], column: int, colour: Vec3) -> None:
    row[unsigned(3 * column)] = int(clamp(colour.x, 0.0, 255.0))
    row[unsigned(3 * column + 1)] = int(clamp(colour.y, 0.0, 255.0))
    row[unsigned(3 * column + 2)] = int(clamp(colour.z, 0.0, 255.0))
