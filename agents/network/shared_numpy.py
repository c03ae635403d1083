"""The network's forward pass without torch. For a step's small batch it is also twice as quick.

NumPy multiplies the matrices, and kernels do what lies between. A test holds it to `policies`.
"""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from brainworks.agents.network.features import COLUMNS, PLACES
from brainworks.agents.network.layers import (
    FINEST_TURN,
    GATHERED,
    NOTCHES,
    OUTPUTS,
    PITCHES,
    RIVAL_INPUTS,
    RIVAL_UNITS,
    SHARPNESS,
    TERMS,
    TRAITS,
    YAWS,
    hidden_names,
)
from brainworks.agents.network.sampling import NEGLIGIBLE
from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.core.jit.kernels import kernel, vectorised_entry_point
from brainworks.core.jit.records import Array
from brainworks.envs.spaces.v0.layout import ENEMY_SLOTS

# Where each part starts: of the features, and of the last layer's outputs.
_, TRAIT, BARRED_PLACE, RIVAL, SIGHTING, AIMING, HELD, BARRED_WEAPON = (
    own.start for own in COLUMNS.values()
)
TURN, _, KEEP, WEAPON, GAIN, SHARP, VALUE, _ = itertools.accumulate(OUTPUTS.values())

Row = Array[float]


def logits_and_values(
    weights: Mapping[str, Any], widths: Sequence[int], features: Any
) -> tuple[Any, Any]:
    """The features are from `features_of`, and the weights have the shapes of `layer_shapes`."""

    def product(name: str, inputs: Any) -> Any:
        return inputs @ weights[f"{name}.weight"].T

    hidden = product("scene", features[:, COLUMNS["scene"]])
    add_bias_and_relu(hidden, weights["scene.bias"])
    wants, joined = product("wants", hidden), np.empty((len(hidden), widths[0] + GATHERED), "f")
    joined[:, : widths[0]] = hidden
    rival, hidden = (weights["rival.weight"], weights["rival.bias"]), joined
    gather(features, wants, weights["wants.bias"], *rival, hidden)
    for name in hidden_names(widths):
        hidden = product(name, hidden)
        add_bias_and_relu(hidden, weights[f"{name}.bias"])
    outputs = product("output", hidden)
    shape_logits(features, weights["output.bias"], outputs)
    return outputs[:, :GAIN], outputs[:, VALUE]


@vectorised_entry_point
def add_bias_and_relu(units: Array[Row], biases: Row) -> None:
    for row in range(len(units)):
        own = units[row]
        for unit in range(len(own)):
            total = own[unit] + biases[unit]
            own[unit] = total if total > 0 else 0


@vectorised_entry_point
def gather(
    features: Array[Row],
    wants: Array[Row],
    wants_biases: Row,
    rival_weights: Array[Row],
    rival_biases: Row,
    joined: Array[Row],
) -> None:
    """End each row of `joined` with the chosen place's traits, every place's share, and rivals."""
    for row in range(len(features)):
        out = joined[row][len(joined[row]) - GATHERED :]
        _add(wants[row], wants_biases)
        _choose_place(features[row], wants[row], out, out[TRAITS:])
        _read_rivals(features[row][RIVAL:], rival_weights, rival_biases, out[TRAITS + PLACES :])


@vectorised_entry_point
def shape_logits(features: Array[Row], biases: Row, outputs: Array[Row]) -> None:
    for row in range(len(features)):
        seen, own = features[row], outputs[row]
        _add(own, biases)
        if seen[AIMING] > 0.0:
            for axis in range(2):
                _charge_turns(seen, own, axis)
        for weapon in range(WEAPON_COUNT):
            own[KEEP] += own[WEAPON + weapon] * seen[HELD + weapon]
            own[WEAPON + weapon] += seen[BARRED_WEAPON + weapon]


@kernel
def _add(units: Row, biases: Row) -> None:
    for unit in range(len(biases)):
        units[unit] += biases[unit]


@kernel
def _choose_place(seen: Row, wants: Row, blend: Row, shares: Row) -> None:
    for place in range(PLACES):
        shares[place] = wants[place] + seen[BARRED_PLACE + place]
    for trait in range(TRAITS):
        taste, values = wants[PLACES + trait], seen[TRAIT + trait * PLACES :]
        for place in range(PLACES):
            shares[place] += taste * values[place]
    top, total = shares[0], 0.0
    for place in range(PLACES):
        top = max(top, shares[place])
    for place in range(PLACES):
        below = shares[place] - top
        shares[place] = math.exp(below) if below > NEGLIGIBLE else 0.0
        total += shares[place]
    for place in range(PLACES):
        shares[place] *= 1.0 / total
    for trait in range(TRAITS):
        mean, values = np.float32(0.0), seen[TRAIT + trait * PLACES :]
        for place in range(PLACES):
            mean += shares[place] * values[place]
        blend[trait] = float(mean)


@kernel
def _read_rivals(rivals: Row, weights: Array[Row], biases: Row, out: Row) -> None:
    for unit in range(RIVAL_UNITS):
        out[unit] = 0.0
        for slot in range(ENEMY_SLOTS):
            total = biases[unit]
            for part in range(RIVAL_INPUTS):
                total += weights[unit][part] * rivals[slot * RIVAL_INPUTS + part]
            out[unit] += total if total > 0 else 0


@kernel
def _charge_turns(seen: Row, own: Row, axis: int) -> None:
    terms, gains = seen[SIGHTING + axis * TERMS :], own[GAIN + axis * TERMS :]
    wanted, raw = terms[0], own[SHARP + axis]
    for term in range(TERMS):
        wanted += gains[term] * terms[term]
    notch = math.asinh(wanted / FINEST_TURN)
    strength = SHARPNESS * (max(raw, 0.0) + math.log1p(math.exp(-abs(raw))))
    for turn in range(axis * YAWS, YAWS + axis * PITCHES):
        own[TURN + turn] -= strength * math.log(1.0 + (notch - NOTCHES[turn]) ** 2)
