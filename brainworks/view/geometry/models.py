"""The models of items, players and missiles. Each faces +x, with z up, and is measured in u."""

import functools
from typing import Final

from brainworks.arena import kinds
from brainworks.view import palette
from brainworks.view.geometry.mesh import GLOWING, TINTED, Mesh, Packer, UnpackedFace
from brainworks.view.geometry.shapes import Shape, ball, block, hoop, mirrored, painted, tube
from brainworks.view.palette import POWERUP_COLOURS, WEAPON_COLOURS, paint_of
from brainworks.view.render.text import Colour

# An item's model has the number of its kind, and these follow.
TORSO, LEG, FLASH, ROCKET, GRENADE, BOLT, FLAG, STAND = range(
    kinds.KIND_COUNT, kinds.KIND_COUNT + 8
)

MUZZLE: Final = 16.0  # u ahead of a weapon's middle

DARK: Final = (58, 62, 72)
STEEL: Final = (150, 158, 172)
WHITE: Final = (240, 242, 246)
ARMORS: Final = {5: (110, 235, 200), 50: (255, 210, 50), 100: (245, 55, 45)}  # by amount
HEALTHS: Final = {5: (110, 240, 110), 25: (255, 225, 70), 50: (255, 140, 40), 100: (80, 150, 255)}

Model = list[UnpackedFace]


@functools.cache
def models() -> Mesh:
    packer = Packer()
    items = [_item(kind) for kind in range(kinds.KIND_COUNT)]
    flash = _lit((255, 235, 160), tube((MUZZLE, 0, 0), (MUZZLE + 3, 0, 0), 1.0, 4.0, 5))
    bolt = _tinted(ball((0, 0, 0), 5, 6, 3), GLOWING)
    for model in *items, _torso(), _leg(), flash, _rocket(), _grenade(), bolt, _flag(), _stand():
        packer.add_group(model)
    return Mesh(*packer.tables())


def item_colour(kind: int) -> Colour:
    item = kinds.KINDS[kind]
    if item.family in (kinds.WEAPON, kinds.AMMO):
        return WEAPON_COLOURS[item.which]
    if item.family == kinds.POWERUP:
        return POWERUP_COLOURS[item.which]
    if item.family == kinds.HOLDABLE:
        return (240, 60, 60) if item.which == kinds.MEDKIT else palette.PORTAL_COLOUR
    return (ARMORS if item.family == kinds.ARMOR else HEALTHS)[item.amount]


def _matte(colour: Colour, shape: Shape) -> Model:
    return painted(shape, paint_of(colour))


def _lit(colour: Colour, shape: Shape) -> Model:
    return painted(shape, paint_of(colour), GLOWING)


def _tinted(shape: Shape, finish: int = 0) -> Model:
    return painted(shape, 0, TINTED | finish)


def _rod(start: float, end: float, radius: float, last: float | None = None) -> Shape:
    return tube((start, 0, 0), (end, 0, 0), radius, last)


def _item(kind: int) -> Model:
    item, colour = kinds.KINDS[kind], item_colour(kind)
    if item.family == kinds.WEAPON:
        return _weapon(item.which, colour)
    if item.family == kinds.AMMO:
        band = _lit(colour, block((-6.4, -8.4, -5), (6.4, 8.4, -1)))
        rounds = mirrored(tube((0, 3.5, 2), (0, 3.5, 9), 2.6, 1.2, 4))
        return _matte(DARK, block((-6, -8, -9), (6, 8, 2))) + band + _matte(colour, rounds)
    if item.family == kinds.ARMOR:
        return _matte(colour, ball((0, 0, 0), 6, 4, 2, 1.7)) if item.amount < 50 else _vest(colour)
    if item.family == kinds.HEALTH:
        size = 6.0 if item.amount < 25 else 10.0
        halo = _lit(WHITE, hoop(14, 1.0)) if item.amount >= 100 else []
        return _matte(colour, _cross(size, size / 3)) + halo
    if item.family == kinds.POWERUP:
        return _matte(colour, ball((0, 0, 0), 8, 4, 2, 1.3)) + _lit(colour, hoop(14, 1.8))
    if item.which == kinds.MEDKIT:
        return _matte(WHITE, block((-4, -10, -8), (4, 10, 8))) + _lit(colour, _cross(6, 4.5))
    return _matte(STEEL, tube((0, 0, -11), (0, 0, 11), 3)) + _lit(colour, ball((0, 0, 0), 7))


def _cross(size: float, depth: float) -> Shape:
    arm = size / 3
    upright = block((-depth, -arm, -size), (depth, arm, size))
    return upright + block((-depth, -size, -arm), (depth, size, arm))


def _vest(colour: Colour) -> Model:
    plates = block((-5, -10, -9), (5, 10, 8), 0.7) + mirrored(block((-5.5, 6, 6), (5.5, 14, 12)))
    belt = _matte(DARK, block((-4.5, -8, -12), (4.5, 8, -8)))
    return _matte(colour, plates) + belt + _lit(WHITE, block((-5.3, -2.5, 0), (5.3, 2.5, 4)))


def _weapon(weapon: int, colour: Colour) -> Model:
    dark, steel, bright, glowing = _weapon_parts(weapon)
    grip = block((-11, -1.3, -8), (-7, 1.3, -1), 0.8)
    body = _matte(DARK, dark + grip) + _matte(STEEL, steel)
    return body + _matte(colour, bright) + _lit(colour, glowing)


def _weapon_parts(weapon: int) -> tuple[Shape, Shape, Shape, Shape]:
    """Return what is dark, what is steel, what has the weapon's colour, and what glows in it."""
    stock = block((-14, -2.4, -2.6), (-1, 2.4, 2.6))
    sight = block((-9, -0.6, 2.6), (-3, 0.6, 3.3))
    if weapon == kinds.GAUNTLET:
        blade = tube((8, -0.4, 0), (8, 0.4, 0), 7, sides=10)
        return stock, blade, _rod(-2, 6, 3, 1.5), tube((8, -1, 0), (8, 1, 0), 2.5)
    if weapon == kinds.MACHINEGUN:
        spots = (0, 1.3), (1.2, -0.7), (-1.2, -0.7)
        barrels = [f for y, z in spots for f in tube((0, y, z), (16, y, z), 0.9, sides=5)]
        return stock + _rod(12, 13.5, 2.6), barrels, _rod(-1, 4, 3.1, 2.7), sight
    if weapon == kinds.SHOTGUN:
        barrels = mirrored(tube((-2, 1.4, 1), (16, 1.4, 1), 1.4, sides=6))
        return stock, barrels, block((1, -3.1, -2.6), (9, 3.1, 0.6), 0.7), sight
    if weapon == kinds.GRENADE:
        return stock + _rod(11, 14, 3.4), _rod(3, 11, 2.7), _rod(-4, 4, 4.5), sight
    if weapon == kinds.ROCKET:
        dark = _rod(-14, -4, 3.0, 3.6) + _rod(12, 16, 3.3, 4.2)
        return dark, _rod(6, 12, 2.9), _rod(-4, 6, 3.7), block((-2, -0.6, 3), (4, 0.6, 4.3))
    if weapon == kinds.LIGHTNING:
        prongs = mirrored(tube((4, 3.2, 0), (16, 1.6, 0), 1.2, 0.4, 4))
        return stock + _rod(-1, 6, 3.4, 2.2), prongs, _rod(-3, -1, 3.9), _rod(6, 14, 1.0) + sight
    if weapon == kinds.RAILGUN:
        coils = [face for x in (2, 6.5, 11) for face in _rod(x, x + 0.8, 2.2)]
        return stock + _rod(13, 16, 2.0), _rod(-1, 13, 1.6), sight, coils
    if weapon == kinds.PLASMA:
        return stock + _rod(9, 14, 3.3, 1.8), _rod(-2, 2, 3.8), sight, _rod(2, 9, 2.7)
    pods = mirrored(tube((-6, 4.4, 0), (12, 4.4, 0), 1.8, sides=6))
    return stock + _rod(-4, 11, 4.2), pods, _rod(11, 15, 4.6, 3.4), _rod(2, 5, 4.5)


def _torso() -> Model:
    """From the hips, which are at the player's origin."""
    chest = block((-6, -9, 4), (6, 9, 20), 0.7) + mirrored(block((-5, 8, 15), (5, 14, 22), 0.8))
    arms = tube((0, -11, 16), (3, -11, 8), 2.6, sides=5) + tube(
        (0, 11, 16), (7, 8, 9), 2.6, sides=5
    )
    arms += tube((7, 8, 9), (12, -4, 11), 2.2, sides=5)
    dark = arms + block((-4.5, -7, -2), (4.5, 7, 4)) + block((-10, -6, 8), (-5, 6, 20), 0.8)
    lamps = block((2.5, -3.8, 25), (5.8, 3.8, 27.8)) + block((5, -2, 14), (6.2, 2, 17))
    helmet = ball((0, 0, 26), 5.6, 8, 4, 1.05)
    return _tinted(chest + helmet) + _matte(DARK, dark) + _lit((215, 250, 255), lamps)


def _leg() -> Model:
    armour = block((-3.8, -3.4, -11), (3.8, 3.4, -1), 0.8) + block((-3.5, -3, -24), (6, 3, -20))
    return _tinted(armour) + _matte(DARK, block((-3, -2.8, -20), (3.2, 2.8, -11), 0.85))


def _rocket() -> Model:
    nose, flame = _rod(2, 8, 2.6, 0.3), _rod(-16, -8, 0.4, 2.4)
    return _matte(STEEL, _rod(-8, 2, 2.6)) + _tinted(nose) + _lit((255, 220, 130), flame)


def _grenade() -> Model:
    return _matte(DARK, _rod(-4, 4, 3)) + _tinted(_rod(-1.5, 1.5, 3.5), GLOWING)


def _flag() -> Model:
    """From the height of an item's middle. Its cloth trails behind."""
    cloth = block((-26, -1, 26), (-1, 1, 52), 0.9)
    return _matte(STEEL, tube((0, 0, -15), (0, 0, 54), 1.3, sides=5)) + _tinted(cloth, GLOWING)


def _stand() -> Model:
    return _tinted(tube((0, 0, -15), (0, 0, -12), 26, 22, sides=10))
