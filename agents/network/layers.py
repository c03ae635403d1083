"""The network's shape. `policies` builds it in torch, and `player` runs it without.

One rule scores every place that could be gone to, and one layer reads every enemy. Turns come from
a controller whose gains the network sets, on top of free logits.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np

from brainworks.agents.network.features import COLUMNS, PLACES
from brainworks.agents.network.team_features import TEAM_INPUTS
from brainworks.envs.spaces.actions import MultiDiscreteActions
from brainworks.envs.spaces.v0.layout import ENEMY_SLOTS
from brainworks.sim.command import MESSAGE_NAMES

# Of the features and layers together. Weights state it; a model.zip that does not is of version 1.
VERSION: Final = 1
USUAL_WIDTHS: Final = (160, 128, 128)
WIDTHS: Final = {name: own.stop - own.start for name, own in COLUMNS.items()}
TRAITS: Final = WIDTHS["places"] // PLACES
RIVAL_INPUTS, RIVAL_UNITS = WIDTHS["rivals"] // ENEMY_SLOTS, 8
GATHERED: Final = TRAITS + PLACES + RIVAL_UNITS  # join the first layer's units
TERMS: Final = WIDTHS["sightings"] // 2  # of each axis's controller; the error's gain starts at 1
FINEST_TURN: Final = 0.5  # degrees; the scale of turns is straight below it, and logarithmic above
SHARPNESS: Final = 4.0

COUNTS: Final = MultiDiscreteActions.counts.tolist()
_FORWARD, _RIGHT, _STANCE, YAWS, PITCHES, _FIRE, _USE, _WEAPON = COUNTS
_TURNS: Final = np.concatenate([MultiDiscreteActions.yaws, MultiDiscreteActions.pitches])
NOTCHES: Final = np.arcsinh(_TURNS / FINEST_TURN).astype(np.float32)
# The last layer's outputs, in order. Those before the gains become the logits.
OUTPUTS: Final = {
    "keys": _FORWARD + _RIGHT + _STANCE,
    "turns": YAWS + PITCHES,
    "buttons": _FIRE + _USE,
    "keep": 1,
    "weapons": _WEAPON - 1,
    "gains": 2 * TERMS,
    "sharpness": 2,
    "value": 1,
}


def hidden_names(widths: Sequence[int]) -> list[str]:
    return [f"hidden{number}" for number in range(len(widths) - 1)]


def layer_shapes(widths: Sequence[int], in_team: bool = False) -> dict[str, tuple[int, int]]:
    """Return each layer's inputs and outputs, for two or more hidden layers of these widths.

    In a team, one more layer adds to the first, and the messages' logits follow the outputs.
    """
    hidden = zip([widths[0] + GATHERED, *widths[1:-1]], widths[1:], strict=True)
    return {
        "scene": (WIDTHS["scene"], widths[0]),
        "wants": (widths[0], PLACES + TRAITS),
        "rival": (RIVAL_INPUTS, RIVAL_UNITS),
        **dict(zip(hidden_names(widths), hidden, strict=True)),
        "output": (widths[-1], sum(OUTPUTS.values()) + len(MESSAGE_NAMES) * in_team),
    } | ({"team": (TEAM_INPUTS, widths[0])} if in_team else {})
