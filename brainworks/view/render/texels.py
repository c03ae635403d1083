"""Smooth look-ups in textures and light maps, on all of a texel's bytes at once."""

from typing import Final

from brainworks.core.jit.kernels import inlined_kernel, kernel
from brainworks.core.jit.records import Array, widen
from brainworks.core.vec import Vec3, clamp
from brainworks.view.render.lighting import LightMapRegion
from brainworks.view.render.raster import unsigned
from brainworks.view.render.textures import LEVEL_STARTS, SIDE

LANES: Final = 0x00FF00FF00FF00FF  # four bytes with room between them: red, blue, green, glow
GLOW_SHIFT: Final = 48
STEPS: Final = 256  # to a texel, in fixed point


@inlined_kernel
def texel_at(texture: Array[int], level: int, u: int, v: int) -> int:
    """`u` and `v` are in steps of the finest level, and the texture repeats."""
    side, first = SIDE >> level, LEVEL_STARTS[level]
    x, y = (u >> level) - STEPS // 2, (v >> level) - STEPS // 2
    left, right = x >> 8 & side - 1, (x >> 8) + 1 & side - 1
    low, high = first + (y >> 8 & side - 1) * side, first + ((y >> 8) + 1 & side - 1) * side
    below = _mix(_fetch(texture, low + left), _fetch(texture, low + right), x)
    return _mix(below, _mix(_fetch(texture, high + left), _fetch(texture, high + right), x), y)


@kernel
def light_at(texels: Array[int], region: LightMapRegion, u: float, v: float) -> Vec3:
    x = int(clamp((u - region.u) * region.density, 0.0, region.columns - 1.01) * STEPS)
    y = int(clamp((v - region.v) * region.density, 0.0, region.rows - 1.01) * STEPS)
    low = region.first + (y >> 8) * region.columns + (x >> 8)
    high = low + region.columns
    below = _mix(_fetch(texels, low), _fetch(texels, low + 1), x)
    return colour_of(_mix(below, _mix(_fetch(texels, high), _fetch(texels, high + 1), x), y))


@kernel
def _fetch(texels: Array[int], index: int) -> int:
    return spread(widen(texels[unsigned(index)]))


@kernel
def spread(texel: int) -> int:
    return (texel | texel << 24) & LANES


@kernel
def _mix(a: int, b: int, share: int) -> int:
    """Blend all four lanes, by the low byte of `share`."""
    return (a * (STEPS - (share & 255)) + b * (share & 255)) >> 8 & LANES


@kernel
def colour_of(lanes: int) -> Vec3:
    return Vec3(float(lanes & 255), float(lanes >> 32 & 255), float(lanes >> 16 & 255))
