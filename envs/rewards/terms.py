"""The reward's terms, and the presets that weigh them.

All but the last two are the change in a running total of what the player itself perceived. To add
such a term:

1. Name it in TERMS, before "errand", and give it the next index on the line below.
2. Write its total in `write_terms`. If the Percept lacks it, add a field to `Tally` in
   `senses/percept.py`, and count it in `senses/feedback.py`.
3. List it in `envs/config/help_text.py` and `docs/environments.md`. The presets of v0 are frozen.
"""

from collections.abc import Mapping
from typing import Final

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.core.errors import InputError, check_choice, check_float
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import Array
from brainworks.senses.percept import Percept

TERMS: Final = (
    "frag",
    "death",
    "suicide",
    "damage_dealt",
    "damage_taken",
    "health",
    "weapon",
    "powerup",
    "aim",
    "armed",
    "errand",
    "task",
)
FRAG, DEATH, SUICIDE, DAMAGE_DEALT, DAMAGE_TAKEN, HEALTH, WEAPON, POWERUP, AIM, ARMED = range(10)
ERRAND, TASK = range(len(TERMS) - 2, len(TERMS))  # no totals: see item_approach.py, task_state.py
POINTS: Final = 100.0  # of damage, health or armour, to one unit of a term
MAX_WEIGHT: Final = 1e6

SCORE: Final = {"frag": 1.0, "death": -1.0, "suicide": -1.0}
SHAPING: Final = {
    "death": -0.5,  # a beginner who fears death learns to hide
    "damage_dealt": 1.0,
    "damage_taken": -0.2,
    "health": 0.6,
    "weapon": 0.2,
    "powerup": 0.2,
    "aim": 0.3,
    "armed": 0.1,
    "errand": 0.2,
}
PRESETS: Final = {"score": SCORE, "shaped": SCORE | SHAPING}


def reward_weights(reward: object) -> NDArray[np.float64]:
    """Return the weights of a preset, or those of "score" with some replaced."""
    weights: Mapping[str, float]
    if callable(reward):
        weights = {}
    elif isinstance(reward, str):
        weights = PRESETS[check_choice("reward preset", reward, PRESETS)]
    elif isinstance(reward, Mapping):
        weights = SCORE | {
            check_choice("reward term", term, TERMS[:TASK]): check_float(
                f"The weight of {term!r}", weight, -MAX_WEIGHT, MAX_WEIGHT
            )
            for term, weight in reward.items()
        }
    else:
        raise InputError(
            f"reward must be a preset's name, a dict of weights or a function, not {reward!r}."
        )
    return np.array([weights.get(term, 0.0) for term in TERMS])


@kernel
def write_terms(percept: Percept, totals: Array[float], gains: Array[float]) -> None:
    """Write how much each term has grown, and bring its total up to date."""
    tally, dealt = percept.tally, 0
    for weapon in range(WEAPON_COUNT):
        dealt += tally.damage_dealt[weapon]
    gains[FRAG], gains[SUICIDE] = tally.frags, tally.suicides
    # One opponent gains a point, which is that much off the lead over the average opponent.
    gains[DEATH] = (tally.deaths - tally.suicides) / percept.opponents
    gains[DAMAGE_DEALT], gains[DAMAGE_TAKEN] = dealt / POINTS, tally.damage_taken / POINTS
    gains[HEALTH] = tally.health_gained / POINTS
    gains[WEAPON], gains[POWERUP] = tally.weapons_gained, tally.powerups_gained
    gains[AIM], gains[ARMED] = tally.aim, tally.armed
    gains[ERRAND] = gains[TASK] = 0.0
    for term in range(ERRAND):
        totals[term], gains[term] = gains[term], gains[term] - totals[term]
