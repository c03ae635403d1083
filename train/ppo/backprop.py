"""A policy's logits and values, for torch to differentiate.

On the CPU, the shared network runs in NumPy both ways, as one node of torch's graph. It takes a few
rows at a time, which stay in the processor's cache.
"""

from typing import Any, Final

import numpy as np

from brainworks.agents.network.features import SIZE
from brainworks.agents.network.shared_gradients import (
    gate_by_relu,
    gradients_of,
    scatter,
    unshape_logits,
)
from brainworks.agents.network.shared_numpy import column_major, forward
from brainworks.agents.network.weights import pretrained_files, read_weights
from brainworks.core.errors import needs_extra
from brainworks.core.jit.first_run import WarmUp
from brainworks.train.ppo.handover import is_plain_shared_network

with needs_extra("train"):
    import torch
    from stable_baselines3.common.policies import ActorCriticPolicy
    from torch import Tensor

ROWS_AT_ONCE: Final = 256


def logits_and_values_of(policy: ActorCriticPolicy, features: Tensor) -> tuple[Tensor, Tensor]:
    """Return the logits and values that follow from what the policy's extractor has made."""
    if is_plain_shared_network(policy):
        weights = dict(policy.mlp_extractor.named_parameters())
        function: Any = _SharedNetwork
        return function.apply(policy.widths, [*weights], features, *weights.values())  # type: ignore[no-any-return]
    for_actions, for_values = policy.mlp_extractor(features)
    return policy.action_net(for_actions), policy.value_net(for_values).flatten()


def backprop_warm_ups() -> list[WarmUp]:
    return [WarmUp(_differentiate_once, [unshape_logits, gate_by_relu, scatter])]


def _differentiate_once() -> None:
    weights = read_weights(pretrained_files()["rookie"])
    seen = forward(weights.arrays, weights.widths, np.zeros((1, SIZE), np.float32))
    gradients_of(weights.arrays, weights.widths, seen, seen.logits, seen.values)


class _SharedNetwork(torch.autograd.Function):
    @staticmethod
    @np.errstate(all="ignore")  # as torch does; the optimiser's step reports divergence
    def forward(
        context: Any, widths: list[int], names: list[str], features: Tensor, *tensors: Tensor
    ) -> tuple[Tensor, Tensor]:
        weights = {name: own.detach().numpy() for name, own in zip(names, tensors, strict=True)}
        parts = features.contiguous().split(ROWS_AT_ONCE)  # type: ignore[no-untyped-call]
        turned = column_major(weights)
        passes = [forward(turned, widths, part.numpy()) for part in parts]
        context.weights, context.widths, context.passes = weights, widths, passes
        logits = np.concatenate([own.logits for own in passes])
        values = np.concatenate([own.values for own in passes])
        return torch.from_numpy(logits), torch.from_numpy(values)

    @staticmethod
    @np.errstate(all="ignore")
    def backward(context: Any, *d_outputs: Tensor) -> tuple[Tensor | None, ...]:
        d_logits, d_values = (own.split(ROWS_AT_ONCE) for own in d_outputs)  # type: ignore[no-untyped-call]
        parts = [
            gradients_of(context.weights, context.widths, seen, logits.numpy(), values.numpy())
            for seen, logits, values in zip(context.passes, d_logits, d_values, strict=True)
        ]
        totals = (np.sum([part[name] for part in parts], axis=0) for name in context.weights)
        return None, None, None, *map(torch.from_numpy, totals)
