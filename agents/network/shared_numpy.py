"""The network's forward pass without torch. For a step's small batch it is also twice as quick.

NumPy multiplies the matrices, and kernels do what lies between. A test holds it to `policies`.
"""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple

import numpy as np

from brainworks.agents.network.features import COLUMNS, PLACES, SIZE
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
from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.core.exp_lanes import exp, log
from brainworks.core.jit.kernels import hot_kernel, kernel, vectorised_entry_point
from brainworks.core.jit.records import Array
from brainworks.core.jit.simd import (
    LANES,
    Lanes,
    highest,
    lane_numbers,
    lanes_at,
    most,
    put_lanes,
    total,
    where,
)
from brainworks.core.vec import greater
from brainworks.envs.spaces.v0.layout import ENEMY_SLOTS

# Where each part starts: of the features, and of the last layer's outputs.
_, TRAIT, BARRED_PLACE, RIVAL, SIGHTING, AIMING, HELD, BARRED_WEAPON = (
    own.start for own in COLUMNS.values()
)
TURN, _, KEEP, WEAPON, GAIN, SHARP, VALUE, MESSAGE = itertools.accumulate(OUTPUTS.values())
PADDED_NOTCHES: Final = np.pad(NOTCHES, (0, LANES))

Row = Array[float]


class Activations(NamedTuple):
    """A forward pass, with what the backward one needs of it."""

    features: Any
    inputs: dict[str, Any]  # of each layer, by its name
    outputs: Any  # laid out as OUTPUTS, the first of which have become logits

    @property
    def logits(self) -> Any:
        own, messages = self.outputs[:, :GAIN], self.outputs[:, MESSAGE:]
        return np.hstack([own, messages]) if messages.shape[1] else own

    @property
    def values(self) -> Any:
        return self.outputs[:, VALUE]


def column_major(weights: Mapping[str, Any]) -> dict[str, Any]:
    """Return weights in the order in which BLAS multiplies a small batch by them soonest."""
    return {
        name: own if name == "rival.weight" else np.asfortranarray(own)  # a kernel reads that one
        for name, own in weights.items()
    }


def logits_and_values(
    weights: Mapping[str, Any], widths: Sequence[int], features: Any
) -> tuple[Any, Any]:
    seen = forward(weights, widths, features)
    return seen.logits, seen.values


def forward(weights: Mapping[str, Any], widths: Sequence[int], features: Any) -> Activations:
    """The features are from `network_features`, and the weights as in `layer_shapes`."""
    inputs = {}

    def product(name: str, units: Any) -> Any:
        inputs[name] = units
        return units @ weights[f"{name}.weight"].T

    hidden = product("scene", features[:, COLUMNS["scene"]])
    if "team.weight" in weights:
        hidden += product("team", features[:, SIZE:]) + weights["team.bias"]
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
    return Activations(features, inputs, outputs)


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
    add_traits(shares, wants[PLACES:], seen)
    low, high = lanes_at(shares, 0), lanes_at(shares, LANES)
    top = highest(most(low, high))
    low, high = exp(low - top), exp(high - top)
    factor = 1.0 / total(low + high)
    put_lanes(shares, 0, low * factor)
    put_lanes(shares, LANES, high * factor)
    for trait in range(TRAITS):
        blend[trait] = weigh_places(shares, seen[TRAIT + trait * PLACES :])


@hot_kernel
def add_traits(scores: Row, tastes: Row, seen: Row) -> None:
    """Add to each place's score its traits, each times a taste. The places fill two vectors."""
    for first in (0, LANES):
        own = lanes_at(scores, first)
        for trait in range(TRAITS):
            own = own + lanes_at(seen, TRAIT + trait * PLACES + first) * tastes[trait]
        put_lanes(scores, first, own)


@hot_kernel
def weigh_places(a: Row, b: Row) -> float:
    """Return the dot product of two numbers for each place."""
    return total(lanes_at(a, 0) * lanes_at(b, 0) + lanes_at(a, LANES) * lanes_at(b, LANES))


@kernel
def _read_rivals(rivals: Row, weights: Array[Row], biases: Row, out: Row) -> None:
    for unit in range(RIVAL_UNITS):
        out[unit] = 0.0
        for slot in range(ENEMY_SLOTS):
            out[unit] += rival_unit(rivals[slot * RIVAL_INPUTS :], weights[unit], biases[unit])


@hot_kernel
def rival_unit(inputs: Row, weights: Row, bias: float) -> float:
    """A rival's inputs fill one vector."""
    return greater(total(lanes_at(inputs, 0) * lanes_at(weights, 0)) + bias, 0.0)


@kernel
def _charge_turns(seen: Row, own: Row, axis: int) -> None:
    notch = math.asinh(wanted_turn(seen, own, axis) / FINEST_TURN)
    strength = SHARPNESS * softplus(own[SHARP + axis])
    for first in turns_on(axis):
        gaps = gaps_from(notch, first, axis)
        put_lanes(
            own, TURN + first, lanes_at(own, TURN + first) - log(gaps * gaps + 1.0) * strength
        )


@kernel
def wanted_turn(seen: Row, own: Row, axis: int) -> float:
    """Return the degrees that one axis's controller asks for."""
    wanted: float = seen[SIGHTING + axis * TERMS]
    for term in range(axis * TERMS, (axis + 1) * TERMS):
        wanted += own[GAIN + term] * seen[SIGHTING + term]
    return 1.0 * wanted


@kernel
def softplus(value: float) -> float:
    return max(value, 0.0) + math.log1p(math.exp(-abs(value)))


@hot_kernel
def turns_on(axis: int) -> range:
    """Return the first of every eight of an axis's turns."""
    return range(axis * YAWS, YAWS + axis * PITCHES, LANES)


@hot_kernel
def gaps_from(notch: float, first: int, axis: int) -> Lanes:
    """Return how far eight turns are from a notch, and 0 for any past the axis's last."""
    used = lane_numbers() < YAWS + axis * PITCHES - first
    return where(used, notch - lanes_at(PADDED_NOTCHES, first), 0.0)
