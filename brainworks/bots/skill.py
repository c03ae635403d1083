"""Skill, as one table. It is intelligence alone: health, damage and movement never differ."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from brainworks.core.clock import TICK_MS, delay_ms

BOT_VERSION: Final = 2  # rises whenever a bot would play a seed differently
MIN_SKILL, MAX_SKILL = 0, 10
SKILLS: Final = tuple(range(MIN_SKILL, MAX_SKILL + 1))
AGENT_SKILL: Final = 5  # above this, a bot has an agent's senses and turns as an agent must
FIRST_STEP_EASING: Final = 1.25  # 0 to 1 is ten times as big as any other step, so it flattens out

# Each row gives whole skills from 0. Its last value holds above them, and others interpolate.
# fmt: off
GRADUAL: Final = {
    "reaction":          (0.600, 0.210, 0.203, 0.170, 0.155, 0.120),
    "course_lag":        (0.150, 0.083, 0.082, 0.081, 0.076, 0.075),
    "sight":             (0.300, 0.750, 0.815, 0.880, 0.940, 1.000),
    "hearing":           (0.200, 0.750, 0.760, 0.820, 0.980, 1.000),
    "memory":            (2.000, 3.750, 3.900, 4.200, 4.800, 5.000),
    "aim_speed":         (0.000, 0.740, 0.760, 0.850, 0.980, 1.000),
    "aim_accuracy":      (0.300, 0.770, 0.780, 0.805, 0.845, 0.862),
    "dodge_delay":       (0.350, 0.350, 0.350, 0.350, 0.100, 0.000),
    "respawn_wait":      (3.000, 3.000, 2.250, 2.000, 1.880, 1.800, 1.700),
    "timing":            (0,     0,     0,     1,     2,     3),
    "trigger_delay":     (1,     1,     1,     1,     1,     1,     0.76,  0.62,  0.47,  0.25,  0),
}

# The share of the time for which a bot uses each ability.
ABILITIES: Final = {
    #                     0    1  2  3  4  5  6    7    8    9    10
    "fetching":          (0,   1),
    "shooting":          (0.2, 1),
    "scouting":          (0,   1),
    "prediction":        (0,   1),
    "weapon_choice":     (0,   1),
    "holdables":         (0,   1),
    "leading":           (0,   1),
    "roles":             (0,   1),
    "messages":          (0,   1),
    "move_while_firing": (0,   0, 1),
    "health_tracking":   (0,   0, 1),
    "blast_shots":       (0,   0, 0, 1),
    "dodging":           (0,   0, 0, 1),
    "strafe_jumping":    (0,   0, 0, 0, 1),
    "arming":            (0,   0, 0, 0, 0, 0, 0.55, 1),
    "control":           (0,   0, 0, 0, 0, 0, 0.2, 0.55, 0.8, 0.9, 1),
    "footwork":          (0,   0, 0, 0, 0, 0, 0,   0.22, 0.63, 1),
    "tracking":          (0,   0, 0, 0, 0, 0, 0,   0,   0.05, 0.55, 1),
    "missile_shots":     (0,   0, 0, 0, 0, 0, 0,   0,   0,   1),
    "evasion":           (0,   0, 0, 0, 0, 0, 0,   0,   0,   1),
    "belief":            (0,   0, 0, 0, 0, 0, 0,   0,   0,   0,   1),
    "searching":         (0,   0, 0, 0, 0, 0, 0,   0,   0,   0,   1),
    "pre_aim":           (0,   0, 0, 0, 0, 0, 0,   0,   0,   0,   1),
    "fight_choice":      (0,   0, 0, 0, 0, 0, 0,   0,   0,   0,   1),
    "rocket_jumping":    (0,   0, 0, 0, 0, 0, 0,   0,   0,   0,   1),
}
# fmt: on

LATE_FACULTIES: Final = tuple(
    name for name, row in ABILITIES.items() if not any(row[: AGENT_SKILL + 1])
)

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
    """Return the traits that can be overridden."""
    traits = {name: _at(skill, row) for name, row in (GRADUAL | ABILITIES).items()}
    # A timer pays only if it is heeded for two spells in a row, so it fades in as a square root.
    whole, fraction = divmod(traits["timing"], 1.0)
    return traits | {"timing": whole + fraction**0.5} | TASTES


def reaction_ticks_at(skill: float) -> float:
    """Delays are whole ticks, so it is their mean that goes smoothly from skill to skill."""
    return _at(skill, [delay_ms(seconds) / TICK_MS for seconds in GRADUAL["reaction"]])


def _at(skill: float, row: Sequence[float]) -> float:
    if skill < 1:
        skill = 1 - (1 - skill) ** FIRST_STEP_EASING
    return float(np.interp(skill, SKILLS[: len(row)], row))
