"""A policy's forward pass for one step of a rollout.

The batch is small, and the worlds have just swept the caches, so torch would spend most of the time
on calling its operations. On the CPU, NumPy runs the usual networks on torch's own memory.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from brainworks.agents.network.features import features_of
from brainworks.agents.network.mlp_numpy import Floats, Linear, mlp_forward
from brainworks.agents.network.policies import (
    ChosenInputs,
    SharedFeatures,
    SharedNetwork,
    SharedPolicy,
)
from brainworks.agents.network.shared_numpy import logits_and_values
from brainworks.core.errors import needs_extra
from brainworks.train.ppo.distributions import logits_and_values_of

with needs_extra("train"):
    import torch
    from stable_baselines3.common.policies import ActorCriticPolicy
    from stable_baselines3.common.torch_layers import FlattenExtractor, MlpExtractor


class Inference(NamedTuple):
    """What a policy makes of a batch of observations."""

    features: torch.Tensor  # (n, features_dim)
    logits: Floats  # (n, the sum of the action's counts)
    values: Floats  # (n,)


InferenceFn = Callable[[Any], Inference]


def make_inference_fn(policy: ActorCriticPolicy) -> InferenceFn:
    """Return the quickest forward pass that this policy allows."""
    if policy.device.type == "cpu" and type(policy) is SharedPolicy and _is_intact(policy):
        weights = {name: own.numpy() for name, own in policy.mlp_extractor.state_dict().items()}
        return functools.partial(_by_shared_network, weights, policy.widths)
    if policy.device.type == "cpu" and _is_plain_mlp(policy):
        actor = _layers(policy.mlp_extractor.policy_net, policy.action_net)
        critic = _layers(policy.mlp_extractor.value_net, policy.value_net)
        chosen = [own.numpy() for own in policy.features_extractor.buffers()]
        return functools.partial(_by_mlp, chosen, actor, critic)
    return functools.partial(_by_torch, policy)


def _by_torch(policy: ActorCriticPolicy, observations: Any) -> Inference:
    with torch.inference_mode():
        features: Any = policy.extract_features(torch.as_tensor(observations).to(policy.device))
        logits, values = logits_and_values_of(policy, features)
    return Inference(features, logits.cpu().numpy(), values.cpu().numpy())


def _by_shared_network(weights: dict[str, Any], widths: list[int], observations: Any) -> Inference:
    features = features_of(observations)
    return Inference(torch.from_numpy(features), *logits_and_values(weights, widths, features))


def _by_mlp(
    chosen: list[Any], actor: list[Linear], critic: list[Linear], observations: Any
) -> Inference:
    """`chosen` holds the fields and gains of a ChosenInputs, or nothing."""
    features = np.asarray(observations, np.float32)
    if chosen:
        fields, gains = chosen
        features = features.take(fields, axis=1) * gains.astype(np.float32)
    logits, values = mlp_forward(actor, features), mlp_forward(critic, features)
    return Inference(torch.from_numpy(features), logits, values[:, 0])


def _is_intact(policy: SharedPolicy) -> bool:
    """Here and below, a user may have replaced any part of a policy after making it."""
    network: Any = policy.mlp_extractor
    return (
        type(policy.features_extractor) is SharedFeatures
        and type(network) is SharedNetwork
        and all(map(_is_linear, network.values()))
        and {type(policy.action_net), type(policy.value_net)} == {torch.nn.Identity}
    )


def _is_plain_mlp(policy: ActorCriticPolicy) -> bool:
    network = policy.mlp_extractor
    return (
        type(policy) is ActorCriticPolicy
        and type(policy.features_extractor) in (ChosenInputs, FlattenExtractor)
        and len(policy.observation_space.shape or ()) == 1
        and type(network) is MlpExtractor
        and all(map(_is_relu_stack, (network.policy_net, network.value_net)))
        and all(map(_is_linear, (policy.action_net, policy.value_net)))
    )


def _is_relu_stack(hidden: Any) -> bool:
    return (
        type(hidden) is torch.nn.Sequential
        and len(hidden) % 2 == 0
        and all(map(_is_linear, list(hidden)[::2]))
        and all(type(module) is torch.nn.ReLU for module in list(hidden)[1::2])
    )


def _is_linear(module: Any) -> bool:
    return type(module) is torch.nn.Linear and module.bias is not None


def _layers(hidden: Any, head: Any) -> list[Linear]:
    """Every other module of `hidden` is a ReLU."""
    return [
        Linear(m.weight.detach().numpy(), m.bias.detach().numpy()) for m in (*hidden[::2], head)
    ]
