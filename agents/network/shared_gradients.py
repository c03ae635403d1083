"""The network's backward pass without torch: each step of `shared_numpy`, undone in turn.

A test holds it to torch's own gradients. `d_x` is the gradient of the loss with respect to `x`.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from brainworks.agents.network.features import PLACES
from brainworks.agents.network.layers import (
    FINEST_TURN,
    GATHERED,
    RIVAL_INPUTS,
    RIVAL_UNITS,
    SHARPNESS,
    TERMS,
    TRAITS,
    hidden_names,
)
from brainworks.agents.network.shared_numpy import (
    AIMING,
    GAIN,
    HELD,
    KEEP,
    MESSAGE,
    RIVAL,
    SHARP,
    SIGHTING,
    TRAIT,
    TURN,
    VALUE,
    WEAPON,
    Activations,
    Row,
    add_traits,
    gaps_from,
    rival_unit,
    softplus,
    turns_on,
    wanted_turn,
    weigh_places,
)
from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.core.exp_lanes import log
from brainworks.core.jit.kernels import kernel, vectorised_entry_point
from brainworks.core.jit.records import Array
from brainworks.core.jit.simd import lanes_at, put_lanes, total
from brainworks.envs.spaces.v0.layout import ENEMY_SLOTS


def gradients_of(
    weights: Mapping[str, Any],
    widths: Sequence[int],
    seen: Activations,
    d_logits: Any,
    d_values: Any,
) -> dict[str, Any]:
    """Return the gradient of each weight and bias, by its name."""
    gradients = {
        f"rival.{part}": np.zeros_like(weights[f"rival.{part}"]) for part in ("weight", "bias")
    }
    ones = np.ones(len(d_logits), np.float32)

    def note(name: str, d_units: Any) -> None:
        gradients[f"{name}.weight"] = d_units.T @ seen.inputs[name]
        gradients[f"{name}.bias"] = ones @ d_units

    def through(name: str, d_units: Any) -> Any:
        note(name, d_units)
        return d_units @ weights[f"{name}.weight"]

    d_units = np.zeros_like(seen.outputs)
    d_units[:, :GAIN], d_units[:, MESSAGE:] = d_logits[:, :GAIN], d_logits[:, GAIN:]
    d_units[:, VALUE] = d_values
    unshape_logits(seen.features, seen.outputs, d_units)
    names = [*hidden_names(widths), "output"]
    for name in reversed(names[1:]):
        d_units = through(name, d_units)
        gate_by_relu(d_units, seen.inputs[name])
    d_joined, d_wants = through(names[0], d_units), np.empty((len(ones), PLACES + TRAITS), "f")
    rival = weights["rival.weight"], weights["rival.bias"]
    d_rival = gradients["rival.weight"], gradients["rival.bias"]
    scatter(seen.features, seen.inputs[names[0]], d_joined, d_wants, rival, d_rival)
    d_units = through("wants", d_wants)
    d_units += d_joined[:, : widths[0]]
    gate_by_relu(d_units, seen.inputs["wants"])
    for name in seen.inputs.keys() & {"scene", "team"}:
        note(name, d_units)
    return gradients


@vectorised_entry_point
def gate_by_relu(d_units: Array[Row], units: Array[Row]) -> None:
    for row in range(len(units)):
        own, d_own = units[row], d_units[row]
        for unit in range(len(own)):
            d_own[unit] *= own[unit] > 0


@vectorised_entry_point
def unshape_logits(features: Array[Row], outputs: Array[Row], d_outputs: Array[Row]) -> None:
    """`d_outputs` comes with the gradients of the logits and the value."""
    for row in range(len(features)):
        seen, d_own = features[row], d_outputs[row]
        for weapon in range(WEAPON_COUNT):
            d_own[WEAPON + weapon] += d_own[KEEP] * seen[HELD + weapon]
        if seen[AIMING] > 0.0:
            for axis in range(2):
                _uncharge_turns(seen, outputs[row], d_own, axis)


@kernel
def _uncharge_turns(seen: Row, own: Row, d_own: Row, axis: int) -> None:
    wanted, raw = wanted_turn(seen, own, axis), own[SHARP + axis]
    notch, d_strength, d_gap = math.asinh(wanted / FINEST_TURN), 0.0, 0.0
    for first in turns_on(axis):
        gaps, d_logits = gaps_from(notch, first, axis), lanes_at(d_own, TURN + first)
        d_strength -= total(d_logits * log(gaps * gaps + 1.0))
        d_gap -= 2.0 * total(d_logits * gaps / (gaps * gaps + 1.0))
    d_own[SHARP + axis] = d_strength * SHARPNESS / (1.0 + math.exp(-raw))
    d_wanted = d_gap * SHARPNESS * softplus(raw) / math.hypot(wanted, FINEST_TURN)
    for term in range(axis * TERMS, (axis + 1) * TERMS):
        d_own[GAIN + term] = d_wanted * seen[SIGHTING + term]


@vectorised_entry_point
def scatter(
    features: Array[Row],
    joined: Array[Row],
    d_joined: Array[Row],
    d_wants: Array[Row],
    rival: tuple[Array[Row], Row],
    d_rival: tuple[Array[Row], Row],
) -> None:
    """Undo `gather`. The rivals' layer is its weights and biases, whose gradients are added to."""
    start = len(joined[0]) - GATHERED
    for row in range(len(features)):
        shares, d_out = joined[row][start + TRAITS :], d_joined[row][start:]
        _unchoose_place(features[row], shares, d_out, d_wants[row])
        _unread_rivals(features[row][RIVAL:], d_out[TRAITS + PLACES :], rival, d_rival)


@kernel
def _unchoose_place(seen: Row, shares: Row, d_out: Row, d_wants: Row) -> None:
    """The first of `d_wants` hold the shares' gradients, and then their scores'."""
    for place in range(PLACES):
        d_wants[place] = d_out[TRAITS + place]
    add_traits(d_wants, d_out, seen)
    mean = weigh_places(shares, d_wants)
    for place in range(PLACES):
        d_wants[place] = shares[place] * (d_wants[place] - mean)
    for trait in range(TRAITS):
        d_wants[PLACES + trait] = weigh_places(d_wants, seen[TRAIT + trait * PLACES :])


@kernel
def _unread_rivals(
    rivals: Row, d_out: Row, rival: tuple[Array[Row], Row], d_rival: tuple[Array[Row], Row]
) -> None:
    d_weights, d_biases = d_rival
    for slot in range(ENEMY_SLOTS):
        inputs = rivals[slot * RIVAL_INPUTS :]
        for unit in range(RIVAL_UNITS):
            d_unit = d_out[unit] * (rival_unit(inputs, rival[0][unit], rival[1][unit]) > 0.0)
            d_biases[unit] += d_unit
            put_lanes(
                d_weights[unit], 0, lanes_at(d_weights[unit], 0) + lanes_at(inputs, 0) * d_unit
            )
