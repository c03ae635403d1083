"""The reward's terms, and the presets that weigh them.

Apart from those of `item_approach.py` and `task_state.py`, each is the change in a figure that the
player itself perceived, which is mostly a running total. To add such a term:

1. Name it at the end of TERMS, and give it the next index on the line below.
2. Write its total in `write_terms`. If the Percept lacks it, add a field to `Tally` in
   `senses/percept.py`, and count it in `senses/feedback.py`.
3. List it in `envs/config/help_text.py` and `docs/environments.md`. The presets of v0 are frozen.
"""

import math
from collections.abc import Mapping
from typing import Final

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.core.angles import angles_between, angles_of
from brainworks.core.errors import InputError, check_choice, check_float
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import Array
from brainworks.core.vec import add, load, sub
from brainworks.senses.percept import Percept
from brainworks.sim.physics.body import eye_of, view_of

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
    "aim_gain",
    "arming",
    "armoring",
)
FRAG, DEATH, SUICIDE, DAMAGE_DEALT, DAMAGE_TAKEN, HEALTH, WEAPON, POWERUP, AIM, ARMED = range(10)
ERRAND, TASK, AIM_GAIN, ARMING, ARMORING = range(10, len(TERMS))
ALWAYS_SHOWN: Final = TASK + 1  # terms in `info`; the later ones only if they have a weight
AIM_SCALES: Final = (4.0, 40.0)  # degrees of error that each lose a quarter of a perfect aim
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
# Hiding earns nothing, trading damage earns nothing, and the last two terms are potentials: what
# turning and running earn is given back by undoing them.
COMBAT: Final = {
    "frag": 1.0,
    "suicide": -1.0,
    "damage_dealt": 2.0,
    "damage_taken": -2.0,
    "aim_gain": 2.0,
    "arming": 0.3,
}
PRESETS: Final = {"score": SCORE, "shaped": SCORE | SHAPING, "combat": COMBAT}


def reward_weights(
    reward: object,
    terms: tuple[str, ...] = TERMS,
    presets: Mapping[str, Mapping[str, float]] = PRESETS,
) -> NDArray[np.float64]:
    """Return the weights of a preset, or those of "score" with some replaced."""
    weights: Mapping[str, float]
    weighable = [term for term in terms if term != "task"]
    if callable(reward):
        weights = {}
    elif isinstance(reward, str):
        weights = presets[check_choice("reward preset", reward, presets)]
    elif isinstance(reward, Mapping):
        weights = dict(presets["score"]) | {
            check_choice("reward term", term, weighable): check_float(
                f"The weight of {term!r}", weight, -MAX_WEIGHT, MAX_WEIGHT
            )
            for term, weight in reward.items()
        }
    else:
        raise InputError(
            f"reward must be a preset's name, a dict of weights or a function, not {reward!r}."
        )
    return np.array([weights.get(term, 0.0) for term in terms])


@kernel
def write_terms(
    percept: Percept, weights: Array[float], totals: Array[float], gains: Array[float]
) -> None:
    """Write each term's new total in `gains`."""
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
    gains[ERRAND] = gains[ARMORING] = gains[TASK] = 0.0
    gains[ARMING] = totals[ARMING]  # it needs routes, so `compute_rewards` adds its growth
    gains[AIM_GAIN] = _aim_quality(percept) if weights[AIM_GAIN] != 0.0 else 0.0


@kernel
def _aim_quality(percept: Percept) -> float:
    """Return 1 with the first enemy under the crosshair, less further off, and 0 with none."""
    if percept.enemy_count == 0:
        return 0.0
    enemy, body = percept.enemies[0], percept.me.body
    bearing = angles_of(sub(add(load(enemy.origin), load(enemy.exposed)), eye_of(body)))
    error = angles_between(view_of(body), bearing)
    miss, (fine, wide) = math.hypot(error.pitch, error.yaw), AIM_SCALES
    return 0.5 * (fine / (fine + miss) + wide / (wide + miss))
