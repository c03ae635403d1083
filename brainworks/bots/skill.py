"""Skill, as one table. It is intelligence alone: health, damage and movement never differ."""

import functools
from typing import Final

import numpy as np

from brainworks.bots.traits import Traits
from brainworks.core.errors import real
from brainworks.core.records import Records, zeros

SKILLS: Final = (1, 2, 3, 4, 5)
TOP_SKILL: Final = SKILLS[-1]

# Gradual traits at each whole skill. In between, they interpolate.
# fmt: off
GRADUAL: Final = {
    "reaction":     (0.216, 0.203, 0.189, 0.176, 0.120),
    "course_lag":   (0.160, 0.140, 0.120, 0.100, 0.075),
    "sight":        (0.750, 0.815, 0.880, 0.940, 1.000),
    "hearing":      (0.750, 0.815, 0.880, 0.940, 1.000),
    "memory":       (3.750, 4.050, 4.350, 4.700, 5.000),
    "aim_speed":    (0.075, 0.300, 0.550, 0.800, 1.000),
    "aim_accuracy": (0.090, 0.270, 0.450, 0.650, 0.850),
    "respawn_wait": (3.000, 2.250, 2.000, 1.880, 1.800),
}
# fmt: on

# Abilities, and the skill from which a bot has each.
ABILITIES: Final = {
    "scouting": 1,
    "weapon_choice": 1,
    "move_while_firing": 2,
    "leading": 2,
    "blast_shots": 3,
}


def check_skill(skill: object) -> float:
    return real("A skill", skill, SKILLS[0], TOP_SKILL)


@functools.lru_cache(maxsize=1024)
def traits_of(skill: float) -> Records:
    """Return a skill's traits as a read-only array of one record."""
    values = {name: float(np.interp(skill, SKILLS, row)) for name, row in GRADUAL.items()}
    values |= {name: skill >= level for name, level in ABILITIES.items()}
    traits = zeros(Traits, 1)
    for name, value in values.items():
        (traits if name in traits.dtype.names else traits["senses"])[name] = value
    traits.flags.writeable = False
    return traits
