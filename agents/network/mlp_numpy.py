"""A plain MLP's forward pass without torch, which is quicker for a step's small batch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.agents.network.shared_numpy import add_bias_and_relu

Floats = NDArray[np.float32]


class Linear(NamedTuple):
    """One layer, laid out as torch has it."""

    weight: Floats  # (outputs, inputs)
    bias: Floats  # (outputs,)


def mlp_forward(layers: Sequence[Linear], inputs: Floats) -> Floats:
    """Apply the layers, with a ReLU after each but the last."""
    *hidden, last = layers
    for weight, bias in hidden:
        inputs = inputs @ weight.T
        add_bias_and_relu(inputs, bias)  # type: ignore[arg-type]
    return inputs @ last.weight.T + last.bias
