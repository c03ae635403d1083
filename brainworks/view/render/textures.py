"""Procedural textures and skies."""

import functools
import zlib
from typing import Any, Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from brainworks.view.geometry import mesh
from brainworks.view.palette import PORTAL_COLOUR
from brainworks.view.render.text import Colour

SIDE: Final = 512  # texels
SPAN: Final = 256.0  # u that a texture covers
LEVELS: Final = 9  # of detail, each half the size of the last
LEVEL_STARTS: Final = np.cumsum([0] + [(SIDE >> level) ** 2 for level in range(LEVELS)])
FULL_GLOW: Final = 127  # in a texel's top byte: it ignores the light

Field: TypeAlias = NDArray[Any]  # [SIDE, SIDE], or something that broadcasts to it
Texture: TypeAlias = tuple[Field, Field]  # colours, and a glow from 0 to 1

U: Final = ((np.arange(SIDE, dtype=np.float32) + 0.5) * SPAN / SIDE)[None, :]  # u
V: Final = U.T  # on a wall, this is the height
MATTE: Final = np.zeros((1, 1), np.float32)


class Theme(NamedTuple):
    floor: Colour
    wall: Colour
    stone: Colour
    lamp: Colour
    zenith: Colour
    horizon: Colour


THEMES: Final = (
    Theme(
        (128, 138, 152),
        (196, 186, 168),
        (190, 128, 88),
        (90, 225, 255),
        (30, 72, 150),
        (250, 196, 150),
    ),
    Theme(
        (156, 142, 126),
        (132, 154, 178),
        (186, 176, 160),
        (255, 176, 70),
        (38, 92, 180),
        (190, 216, 238),
    ),
    Theme(
        (122, 134, 138),
        (178, 186, 190),
        (108, 146, 158),
        (255, 128, 70),
        (34, 36, 104),
        (244, 150, 128),
    ),
)


def theme_of(name: str) -> Theme:
    return THEMES[zlib.crc32(name.encode()) % len(THEMES)]


@functools.cache
def textures(theme: Theme) -> NDArray[np.uint32]:
    """Return a row for each look, and then the upper and lower sky, with all levels of detail."""
    made = {
        mesh.TILES: _tiles(theme),
        mesh.PANELS: _panels(theme),
        mesh.BLOCKS: (_dyed(theme.stone, _slabs(64, 32, True) * _grime(0.2)), MATTE),
        mesh.TRIM: (_dyed(theme.stone, 0.85 * _slabs(32, SPAN) * _grime(0.12)), MATTE),
        mesh.RAFTERS: _rafters(theme),
        mesh.GRATING: (_dyed((132, 140, 150), _slabs(64, 64) * _slots() * _grime(0.15)), MATTE),
        mesh.ICE: (_dyed((185, 222, 242), _slabs(128, 128) * (0.85 + 0.3 * _veins(5))), MATTE),
        mesh.HAZARD: _hazard(),
        mesh.RIPPLES: _fluid((16, 84, 150), (130, 215, 245), 0.6),
        mesh.OOZE: _fluid((30, 120, 10), (180, 255, 70), 0.9),
        mesh.MAGMA: _fluid((190, 30, 0), (255, 215, 70), 1.0),
        mesh.SWIRL: _fluid(PORTAL_COLOUR, (245, 230, 255), 1.0),
    }
    skies = [(_sky(theme, above), MATTE) for above in (True, False)]
    return np.stack([_levels(*t) for t in [*map(made.__getitem__, range(mesh.LOOK_COUNT)), *skies]])


def _levels(colours: Field, glow: Field) -> NDArray[np.uint32]:
    texels = np.empty((SIDE, SIDE, 4), np.float32)
    texels[..., :3], texels[..., 3] = colours.clip(0, 255), glow * FULL_GLOW
    levels = []
    for _ in range(LEVELS):
        levels.append(texels.astype(np.uint8).view("<u4").ravel())
        texels = (texels[::2] + texels[1::2]) / 2
        texels = (texels[:, ::2] + texels[:, 1::2]) / 2
    return np.concatenate(levels)


def _dyed(colour: Colour, shade: Field) -> Field:
    return shade[..., None] * np.array(colour, np.float32)


def _blend(under: Any, over: Any, share: Field) -> Field:
    start, end = np.asarray(under, np.float32), np.asarray(over, np.float32)
    mixed: Field = start + (end - start) * share.clip(0, 1).astype(np.float32)[..., None]
    return mixed


@functools.cache
def _noise(seed: int, roughness: float) -> Field:
    """Return noise that tiles, with a deviation of 1."""
    spectrum = np.fft.rfft2(np.random.default_rng(seed).standard_normal((SIDE, SIDE)))
    frequency = np.hypot(np.fft.fftfreq(SIDE)[:, None], np.fft.rfftfreq(SIDE)) * SIDE
    noise = np.fft.irfft2(spectrum * (frequency > 0) / (frequency + 2.0) ** (3.0 - roughness))
    field: Field = (noise / noise.std()).astype(np.float32)
    return field


def _grime(strength: float) -> Field:
    return 1.0 + 0.3 * strength * _noise(1, 1.7)


def _veins(seed: int) -> Field:
    veins: Field = np.exp(-3.0 * np.abs(_noise(seed, 0.3)))
    return veins


def _slabs(width: float, height: float, staggered: bool = False) -> Field:
    """Return the shading of bevelled slabs with dark joints, each of its own tone."""
    row = V // height
    across = (U + staggered * row * width / 2) % SPAN
    x, y = across % width, V % height
    tones = np.random.default_rng(2).uniform(0.92, 1.06, (16, 16)).astype(np.float32)
    shade = tones[row.astype(int), (across // width).astype(int)]
    shade = shade * np.where((x < 2) | (y > height - 2), 1.16, 1.0)
    shade *= np.where((x > width - 2) | (y < 2), 0.8, 1.0)
    joint = np.minimum(np.minimum(x, width - x), np.minimum(y, height - y))
    slabs: Field = shade * np.where(joint < 0.7, 0.48, 1.0) * (0.92 + 0.08 * (joint / 8).clip(0, 1))
    return slabs.astype(np.float32)


def _within(along: Field, period: float, middle: float, reach: float) -> Field:
    inside: Field = np.abs((along - middle + period / 2) % period - period / 2) < reach
    return inside


def _rivets(width: float, height: float) -> Field:
    x, y = np.abs(U % width - width / 2), np.abs(V % height - height / 2)
    gap = np.hypot(x - (width / 2 - 6), y - (height / 2 - 6))
    return np.where(gap < 1.0, 1.25, np.where(gap < 1.7, 0.62, 1.0))


def _slots() -> Field:
    holes = _within(U, 16, 8, 5) & _within(V, 8, 4, 1.5)
    return np.where(holes & _within(U, 64, 32, 29) & _within(V, 64, 32, 26), 0.42, 1.0)


def _tiles(theme: Theme) -> Texture:
    chequer = np.where((U // 64 + V // 64) % 2, 1.0, 0.9)
    return _dyed(theme.floor, _slabs(64, 64) * chequer * _rivets(64, 64) * _grime(0.16)), MATTE


def _panels(theme: Theme) -> Texture:
    colours = _dyed(theme.wall, _slabs(128, 64) * _rivets(128, 64) * _grime(0.11))
    vent = _within(U, SPAN, 192, 24) & _within(V, SPAN, 160, 14) & _within(V, 4, 0, 1)
    colours = _blend(colours, (44, 46, 54), 0.8 * vent)
    band = _dyed(theme.floor, 0.5 * _slabs(64, SPAN) * _grime(0.12))
    colours = _blend(colours, band, _within(V, SPAN, 116, 12) | (V < 14))
    lamp = _within(V, SPAN, 116, 2.0) & _within(U, 128, 64, 42)
    halo = np.exp(-np.abs(V - 116) / 4) * ((48 - np.abs(U % 128 - 64)) / 8).clip(0, 1)
    glow = np.maximum(lamp, 0.6 * halo)
    return _blend(colours, theme.lamp, glow), glow


def _rafters(theme: Theme) -> Texture:
    beams = np.where(_within(U, 128, 0, 10) | _within(V, 128, 0, 10), 0.62, 0.9)
    lamp = _within(U, SPAN, 64, 26) & _within(V, SPAN, 64, 8)
    frame = np.where(_within(U, SPAN, 64, 30) & _within(V, SPAN, 64, 12), 0.5, 1.0)
    colours = _dyed(theme.floor, _slabs(128, 128) * beams * frame * _grime(0.12))
    return _blend(colours, (255, 246, 225), lamp), lamp


def _hazard() -> Texture:
    steel = _dyed((150, 156, 166), _slabs(32, 64) * _grime(0.15))
    stripes = _blend((40, 40, 44), (240, 190, 40), _within(U + V, 16, 0, 4))
    return _blend(steel, stripes, _within(V, 64, 32, 7)), MATTE


def _fluid(deep: Colour, crest: Colour, glow: float) -> Texture:
    return _blend(deep, crest, _veins(3)), MATTE + glow


def _sky(theme: Theme, above: bool) -> Field:
    """Return half of the sky, in a stereographic projection whose unit circle is the horizon."""
    x, y = 2.0 * U / SPAN - 1.0, 2.0 * V / SPAN - 1.0
    spread = 2.0 / (1.0 + x * x + y * y)
    rise = (spread - 1.0).clip(0, 1)
    if not above:
        depths = np.array(theme.zenith) * 0.22
        return _blend(_blend(theme.horizon, theme.zenith, (4 * rise) ** 0.6), depths, 1.6 * rise)
    colours = _blend(theme.horizon, theme.zenith, (1.5 * rise) ** 0.6)
    column, row = ((70 * c * spread / (rise + 0.25)).astype(int) % SIDE for c in (x, y))
    cloud = (0.45 * _noise(4, 1.0)[row, column] - 0.05).clip(0, 0.8) * (5 * rise).clip(0, 1)
    colours = _blend(colours, np.array(theme.horizon) * 0.45 + 140, cloud)
    nearness = (x * mesh.SUN.x + y * mesh.SUN.y) * spread + rise * mesh.SUN.z - 1.0
    return _blend(
        colours, (255, 248, 226), 0.5 * np.exp(24 * nearness) + 3 * np.exp(900 * nearness)
    )
