"""What things are labelled, and the colours by which they are known.

Attributes:
    LABELS: What each value of the camera's `labels` channel stands for.

Example:
    >>> LABELS.index("player")
    10
"""

from collections.abc import Sequence
from typing import Final

from brainworks.arena.kinds import KIND_NAMES
from brainworks.view.render.text import Colour
from brainworks.view.scene.scene import Scene, teams_by_seat

_SCENERY: Final = ("sky", "wall", "floor", "ceiling", "mover", "water", "slime", "lava")
LABELS: Final = (
    *_SCENERY,
    "pad",
    "teleporter",
    "player",
    "missile",
    "hud",
    *KIND_NAMES,
    "teammate",
    "our_flag",
    "their_flag",
)
SKY, WALL, FLOOR, CEILING, MOVER, WATER, SLIME, LAVA, PAD, PORTAL, PLAYER, MISSILE, HUD = range(13)
FIRST_ITEM: Final = HUD + 1  # an item's label is this plus its kind
TEAMMATE, OUR_FLAG, THEIR_FLAG = range(len(LABELS) - 3, len(LABELS))

# A paint is one integer: red, green, blue and a label, from the lowest byte up.
LABEL_SHIFT: Final = 24

WEAPON_COLOURS: Final[tuple[Colour, ...]] = (
    (120, 200, 255),
    (255, 215, 60),
    (255, 140, 40),
    (70, 175, 60),
    (240, 55, 45),
    (170, 200, 255),
    (50, 255, 170),
    (195, 90, 255),
    (60, 100, 255),
)
POWERUP_COLOURS: Final[tuple[Colour, ...]] = (
    (60, 140, 255),
    (255, 180, 50),
    (255, 245, 90),
    (205, 215, 235),
    (255, 70, 90),
    (215, 110, 255),
)
SEAT_COLOURS: Final[tuple[Colour, ...]] = (
    (60, 150, 255),
    (255, 65, 50),
    (80, 225, 90),
    (255, 205, 40),
    (225, 90, 255),
    (50, 230, 225),
    (255, 140, 40),
    (240, 240, 240),
)
TEAM_COLOURS: Final[tuple[Colour, ...]] = (SEAT_COLOURS[1], SEAT_COLOURS[0])  # red, and blue
HEALTH_COLOUR: Final = (110, 240, 130)
ARMOR_COLOUR: Final = (255, 205, 80)
PAD_COLOUR: Final = (70, 225, 255)
PORTAL_COLOUR: Final = (190, 100, 255)
SKY_COLOUR: Final = (96, 140, 200)
INITIALS: Final = {
    "gauntlet": "G",
    "machinegun": "MG",
    "shotgun": "SG",
    "grenade_launcher": "GL",
    "rocket_launcher": "RL",
    "lightning_gun": "LG",
    "railgun": "RG",
    "plasma_gun": "PG",
    "bfg": "BF",
    "quad": "Q",
    "battle_suit": "BS",
    "haste": "H",
    "invisibility": "I",
    "regeneration": "R",
    "flight": "F",
    "yellow_armor": "YA",
    "red_armor": "RA",
    "mega_health": "MH",
}


def seat_colours(scene: Scene) -> Sequence[Colour]:
    teams = teams_by_seat(scene)
    return SEAT_COLOURS if teams is None else [TEAM_COLOURS[team] for team in teams]


def paint_of(colour: Colour, label: int = 0) -> int:
    return colour[0] | colour[1] << 8 | colour[2] << 16 | label << LABEL_SHIFT


SKY_PAINT: Final = paint_of(SKY_COLOUR, SKY)
