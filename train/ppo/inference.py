"""A policy's forward pass for one step of a rollout.

The batch is small, and the worlds have just swept the caches, so torch would spend most of the time
on calling its operations. On the CPU, NumPy runs the usual networks on torch's own memory.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from brainworks.agents.network.mlp_numpy import Floats, Linear, mlp_forward
from brainworks.agents.network.shared_numpy import column_major, logits_and_values
from brainworks.agents.network.team_features import network_features
from brainworks.core.errors import needs_extra
from brainworks.train.ppo.backprop import logits_and_values_of
from brainworks.train.ppo.handover import is_plain_mlp, is_plain_shared_network

with needs_extra("train"):
    import torch
    from stable_baselines3.common.policies import ActorCriticPolicy
    from stable_baselines3.common.utils import obs_as_tensor


class Inference(NamedTuple):
    """What a policy makes of a batch of observations."""

    features: Any  # an array on the CPU, and elsewhere a tensor; (n, features_dim)
    logits: Floats  # (n, the sum of the action's counts)
    values: Floats  # (n,)


InferenceFn = Callable[[Any], Inference]


def make_inference_fn(policy: ActorCriticPolicy, frozen: bool = False) -> InferenceFn:
    """Return the quickest forward pass that this policy allows. A frozen one may be a copy."""
    if is_plain_shared_network(policy):
        weights = {name: own.numpy() for name, own in policy.mlp_extractor.state_dict().items()}
        weights = column_major(weights) if frozen else weights
        return functools.partial(_by_shared_network, weights, policy.widths)
    if is_plain_mlp(policy):
        actor = _layers(policy.mlp_extractor.policy_net, policy.action_net)
        critic = _layers(policy.mlp_extractor.value_net, policy.value_net)
        chosen = [own.numpy() for own in policy.features_extractor.buffers()]
        return functools.partial(_by_mlp, chosen, actor, critic)
    return functools.partial(_by_torch, policy)


def _by_torch(policy: ActorCriticPolicy, observations: Any) -> Inference:
    with torch.inference_mode():
        features: Any = policy.extract_features(obs_as_tensor(observations, policy.device))
        logits, values = logits_and_values_of(policy, features)
    features = features.numpy() if features.is_cpu else features
    return Inference(features, logits.cpu().numpy(), values.cpu().numpy())


def _by_shared_network(weights: dict[str, Any], widths: list[int], observations: Any) -> Inference:
    features = network_features(observations)
    return Inference(features, *logits_and_values(weights, widths, features))


def _by_mlp(
    chosen: list[Any], actor: list[Linear], critic: list[Linear], observations: Any
) -> Inference:
    """`chosen` holds the fields and gains of a ChosenInputs, or nothing."""
    features = np.asarray(observations, np.float32)
    if chosen:
        fields, gains = chosen
        features = features.take(fields, axis=1) * gains.astype(np.float32)
    logits, values = mlp_forward(actor, features), mlp_forward(critic, features)
    return Inference(features, logits, values[:, 0])


def _layers(hidden: Any, head: Any) -> list[Linear]:
    """Every other module of `hidden` is a ReLU."""
    return [
        Linear(m.weight.detach().numpy(), m.bias.detach().numpy()) for m in (*hidden[::2], head)
    ]
