"""Skill, as one table. It is intelligence alone: health, damage and movement never differ."""

import math
from typing import Final

import numpy as np

BOT_VERSION: Final = 1  # rises whenever a bot would play a seed differently
MIN_SKILL: Final = 1

# fmt: off
# Gradual traits at each whole skill. In between, they interpolate.
GRADUAL: Final = {
    "reaction":     (0.210, 0.203, 0.170, 0.155, 0.120),
    "course_lag":   (0.083, 0.082, 0.081, 0.076, 0.075),
    "sight":        (0.750, 0.815, 0.880, 0.940, 1.000),
    "hearing":      (0.750, 0.760, 0.820, 0.980, 1.000),
    "memory":       (3.750, 3.900, 4.200, 4.800, 5.000),
    "aim_speed":    (0.740, 0.760, 0.850, 0.980, 1.000),
    "aim_accuracy": (0.770, 0.780, 0.805, 0.845, 0.862),
    "dodge_delay":  (0.350, 0.350, 0.350, 0.100, 0.000),
    "respawn_wait": (3.000, 2.250, 2.000, 1.880, 1.800),
}

# Traits that step at each whole skill.
STEPPED: Final = {
    "timing":       (0,     0,     1,     2,     3),
}

# Abilities, and the skill from which a bot has each.
ABILITIES: Final = {
    "scouting":          1,
    "prediction":        1,
    "weapon_choice":     1,
    "holdables":         1,
    "leading":           1,
    "move_while_firing": 2,
    "health_tracking":   2,
    "blast_shots":       3,
    "dodging":           3,
    "strafe_jumping":    4,
}
# fmt: on

# The table's own extent, which bounds input. Whatever is frozen at skill 5 says so for itself.
SKILLS: Final = tuple(range(MIN_SKILL, MIN_SKILL + len(GRADUAL["reaction"])))
MAX_SKILL: Final = SKILLS[-1]

# Tastes are the same at every skill. A style changes some of them.
TASTES: Final[dict[str, float]] = {
    "fighting_distance": 0.0,
    "rail_bias": 1.0,
    "chasing": True,
    "detours": True,
    "camping": False,
    "firing": True,
}
STYLES: Final[dict[str, dict[str, float]]] = {
    "camper": {"camping": True, "chasing": False},
    "rusher": {"fighting_distance": 128.0, "detours": False},
    "sniper": {"fighting_distance": 1000.0, "rail_bias": 3.0, "chasing": False},
}


def traits_at(skill: float) -> dict[str, float]:
    traits = {name: float(np.interp(skill, SKILLS, row)) for name, row in GRADUAL.items()}
    traits |= {name: row[math.floor(skill) - MIN_SKILL] for name, row in STEPPED.items()}
    return traits | {name: skill >= level for name, level in ABILITIES.items()} | TASTES
