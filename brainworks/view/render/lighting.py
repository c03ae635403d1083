"""Bakes light maps with the game's own ray traces: sun, lamps, and shade in corners."""

import math
from typing import Any, Final, NamedTuple

import numpy as np

from brainworks.arena import kinds, level
from brainworks.arena.collision.solids import SKY, Solids
from brainworks.arena.collision.trace import ray
from brainworks.arena.model import NO_PARTS, Arena
from brainworks.core.io.cache import cached
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import F32, I32, Array, Records, dtype_of, table, zeros
from brainworks.core.vec import (
    UP,
    Slot3,
    Vec3,
    along,
    cross,
    dot,
    length,
    load,
    scale,
    sub,
    unit,
    xyz,
)
from brainworks.view import palette
from brainworks.view.geometry.mesh import MAGMA, NONE, OOZE, RIPPLES, SUN, Surface
from brainworks.view.geometry.meshing import scenery_of
from brainworks.view.geometry.models import item_colour
from brainworks.view.geometry.props import pads_of, trigger_boxes

UNIT_LIGHT: Final = 128  # a texel's value where a surface shows its own colour
BURIED: Final = 127 << 24  # marks a texel inside a brush, which shows when roofs are cut away
FINEST_TEXEL: Final = 10.0  # u
TEXEL_BUDGET: Final = 300_000  # without the margins
MARGIN: Final = 2  # texels around a surface, which the blur reads
LIFT: Final = 1.0  # u off a surface, from which rays start
RAYS: Final = 8  # a texel; nine neighbours take turns, and the blur pools them
SHADE_REACH: Final = 128.0  # u
SUN_REACH: Final = 8192.0  # u
AMBIENT: Final = Vec3(0.70, 0.72, 0.79)
SUNLIGHT: Final = Vec3(0.62, 0.53, 0.38)
LAMP_COLOURS: Final = (0.7, 0.55, 0.36), (0.42, 0.56, 0.72)
LAMP_HEIGHT, LAMP_SPACING, LAMP_REACH = 190.0, 330.0, 520.0  # u


class Lamp:
    origin: Slot3
    colour: Slot3
    reach: F32  # u


class LightMapRegion:
    """Where a surface's light map lies."""

    u: F32  # of its first texel's centre
    v: F32
    density: F32  # texels to a u
    axis: I32  # along which the surface is projected
    first: I32
    columns: I32
    rows: I32


class Lighting(NamedTuple):
    regions: Array[LightMapRegion]
    texels: Array[int]


def lighting_of(arena: Arena) -> Lighting:
    layout = [dtype_of(LightMapRegion), np.dtype(np.uint32)]
    return Lighting(*cached(__name__, arena.digest, layout, lambda: bake_lighting(arena)))


@kernel
def flattened(point: Vec3, axis: int) -> tuple[float, float]:
    return point.y if axis == 0 else point.x, point.y if axis == 2 else point.z


@kernel
def lamplight(lamp: Lamp, point: Vec3, normal: Vec3) -> float:
    """Return the share of a lamp's colour that falls on a point, if nothing is in the way."""
    offset = sub(load(lamp.origin), point)
    if dot(offset, offset) >= lamp.reach**2 or dot(offset, normal) <= 0.0:
        return 0.0
    gap = length(offset)
    return (1.0 - (gap / lamp.reach) ** 2) ** 2 * (0.3 + 0.7 * dot(offset, normal) / gap)


def bake_lighting(arena: Arena) -> list[Records]:
    surfaces = scenery_of(arena).surfaces
    regions = _lay_out(surfaces)
    samples: Any = np.zeros(((regions["columns"] * regions["rows"]).sum(), 4), np.float32)
    texels: Any = np.zeros(len(samples), np.uint32)
    world = arena.solids._replace(placement=NO_PARTS)
    bake_surfaces(world, surfaces, regions, _lamps(arena, surfaces), samples, texels)
    return [regions, texels]


def _lay_out(surfaces: Records) -> Records:
    regions = zeros(LightMapRegion, len(surfaces))
    regions["axis"] = np.abs(xyz(surfaces["normal"])).argmax(axis=1)
    axes = np.array([[1, 2], [0, 2], [0, 1]])[regions["axis"]]
    low, high = (np.take_along_axis(xyz(surfaces[end]), axes, 1) for end in ("low", "high"))
    # The huge surfaces of a sky box or a pit must not coarsen all the others.
    areas = (high - low).prod(axis=1)
    shared = max(FINEST_TEXEL, math.sqrt(areas.clip(0, 512**2).sum() / TEXEL_BUDGET))
    size = np.maximum(shared, (high - low).max(axis=1, initial=0) / 192)[:, None]
    start, stop = np.floor(low / size - 0.5) + 1 - MARGIN, np.ceil(high / size - 0.5) + MARGIN
    regions["u"], regions["v"] = ((start + 0.5) * size).T
    regions["columns"], regions["rows"] = (stop - start).T
    counts = regions["columns"] * regions["rows"]
    regions["first"], regions["density"] = counts.cumsum() - counts, 1.0 / size[:, 0]
    return regions


def _lamps(arena: Arena, surfaces: Records) -> Records:
    """Hang lamps over the places where players go, and let what glows light its surroundings."""
    entities = arena.entities
    items, spawns = (
        entities["items"][: entities["item_count"]],
        entities["spawns"][: entities["spawn_count"]],
    )
    lamps: list[tuple[Any, ...]] = []
    for x, y, z in np.concatenate([xyz(spawns["origin"]), xyz(items["origin"])]).tolist():
        room = arena.trace((x, y, z), (x, y, z + LAMP_HEIGHT)).fraction
        place = x, y, z + 0.7 * room * LAMP_HEIGHT
        if all(math.dist(place, lamp[0]) > LAMP_SPACING for lamp in lamps):
            lamps.append((place, LAMP_COLOURS[len(lamps) % 3 // 2], LAMP_REACH))

    def glow(place: Any, colour: Any, reach: float) -> None:
        lamps.append((tuple(np.add(place, (0, 0, 12))), tuple(np.array(colour) / 320), reach))

    for place, kind in zip(xyz(items["origin"]), items["kind"], strict=True):
        if (
            kinds.KINDS[kind].family in (kinds.WEAPON, kinds.POWERUP)
            or kinds.KINDS[kind].amount > 99
        ):
            glow(place, item_colour(kind), 72.0)
    for pad in pads_of(arena):
        glow(along(pad.middle, pad.normal, 12.0), palette.PAD_COLOUR, 130.0)
    for low, high in trigger_boxes(arena, level.PORTAL):
        glow(np.add(low, high) / 2, palette.PORTAL_COLOUR, 190.0)
    for look, colour in (MAGMA, (255, 90, 10)), (OOZE, (60, 160, 20)):
        for pool in surfaces[surfaces["look"] == look][:32]:
            glow((xyz(pool["low"]) + xyz(pool["high"])) / 2 + (0, 0, 24), colour, 300.0)
    return table(Lamp, lamps)


@entry_point
def bake_surfaces(
    solids: Solids,
    surfaces: Array[Surface],
    regions: Array[LightMapRegion],
    lamps: Array[Lamp],
    samples: Array[Array[float]],
    texels: Array[int],
) -> None:
    for index in range(len(surfaces)):
        surface, region = surfaces[index], regions[index]
        normal, count = load(surface.normal), region.rows * region.columns
        lit = surface.mover == NONE and surface.look < RIPPLES
        for texel in range(count * lit):
            row, column = divmod(texel, region.columns)
            point = _texel_point(surface, region, column, row)
            if not ray(solids, point, along(point, normal, 0.1)).start_solid:
                light = _light_at(solids, lamps, point, normal, row % 3 * 3 + column % 3)
                sample = samples[region.first + texel]
                sample[0], sample[1], sample[2], sample[3] = light.x, light.y, light.z, 1.0
        for texel in range(count):
            texels[region.first + texel] = _blurred(
                samples, region, texel, 0.8 + 0.2 * dot(normal, SUN)
            ) | BURIED * (lit and samples[region.first + texel][3] == 0.0)


@kernel
def _texel_point(surface: Surface, region: LightMapRegion, column: int, row: int) -> Vec3:
    u, v, normal = (
        region.u + column / region.density,
        region.v + row / region.density,
        load(surface.normal),
    )
    base = (
        Vec3(0.0, u, v)
        if region.axis == 0
        else Vec3(u, 0.0, v)
        if region.axis == 1
        else Vec3(u, v, 0.0)
    )
    axis = Vec3(1.0 * (region.axis == 0), 1.0 * (region.axis == 1), 1.0 * (region.axis == 2))
    point = along(base, axis, (surface.offset - dot(normal, base)) / dot(normal, axis))
    return along(point, normal, LIFT)


@kernel
def _light_at(solids: Solids, lamps: Array[Lamp], point: Vec3, normal: Vec3, turn: int) -> Vec3:
    facing, openness = dot(normal, SUN), _openness(solids, point, normal, turn)
    light = scale(AMBIENT, (0.3 + 0.7 * openness**2) * (0.95 + 0.2 * facing + 0.08 * normal.x))
    strength = 0.35 + 0.65 * openness
    if facing > 0.0:
        hit = ray(solids, point, along(point, SUN, SUN_REACH))
        if hit.fraction == 1.0 or hit.surface & SKY:
            light, strength = along(light, SUNLIGHT, math.sqrt(facing)), 0.4 * strength
    for index in range(len(lamps)):
        share = lamplight(lamps[index], point, normal)
        if share > 0.0 and ray(solids, point, load(lamps[index].origin)).fraction == 1.0:
            light = along(light, load(lamps[index].colour), share * strength)
    return light


@kernel
def _openness(solids: Solids, point: Vec3, normal: Vec3, turn: int) -> float:
    """Return how far rays get, as a share. They follow a sunflower's spiral over the hemisphere."""
    first = unit(cross(normal, UP if abs(normal.z) < 0.9 else Vec3(1.0, 0.0, 0.0)))
    second, total = cross(normal, first), 0.0
    for index in range(turn, 9 * RAYS, 9):
        slant, angle = math.sqrt((index + 0.5) / (9 * RAYS)), 2.399963 * index
        way = along(scale(first, slant * math.cos(angle)), second, slant * math.sin(angle))
        way = along(way, normal, math.sqrt(1.0 - slant**2))
        hit = ray(solids, point, along(point, way, SHADE_REACH))
        total += 1.0 if hit.surface & SKY else hit.fraction
    return total / RAYS


@kernel
def _blurred(
    samples: Array[Array[float]], region: LightMapRegion, texel: int, otherwise: float
) -> int:
    """Average a texel with its neighbours, leaving out those that are inside a brush."""
    row, column = divmod(texel, region.columns)
    red = green = blue = 1e-3 * otherwise
    weight = 1e-3
    for y in range(max(row - 1, 0), min(row + 2, region.rows)):
        for x in range(max(column - 1, 0), min(column + 2, region.columns)):
            sample = samples[region.first + y * region.columns + x]
            red, green, blue = red + sample[0], green + sample[1], blue + sample[2]
            weight += sample[3]
    factor = UNIT_LIGHT / weight / math.sqrt(max(1.0, max(red, green, blue) / weight / 1.15))
    return (
        min(int(red * factor), 255)
        | min(int(green * factor), 255) << 8
        | min(int(blue * factor), 255) << 16
    )
