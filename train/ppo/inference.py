"""A policy's forward pass for one step of a rollout.

The batch is small, and the worlds have just swept the caches, so torch would spend most of the time
on calling its operations. On the CPU, NumPy runs the usual networks on torch's own memory.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from brainworks.agents.network.features import features_of
from brainworks.agents.network.policies import ChosenInputs, SharedPolicy
from brainworks.agents.network.shared_numpy import activate, logits_and_values
from brainworks.core.errors import needs_extra
from brainworks.train.ppo.distributions import logits_and_values_of

with needs_extra("train"):
    import torch
    from stable_baselines3.common.policies import ActorCriticPolicy
    from stable_baselines3.common.torch_layers import FlattenExtractor

InferenceFn = Callable[
    [Any], tuple[torch.Tensor, Any, Any]
]  # observations to features, logits and values


def make_inference_fn(policy: ActorCriticPolicy) -> InferenceFn:
    if policy.device.type == "cpu" and type(policy) is SharedPolicy:
        weights = {name: own.numpy() for name, own in policy.mlp_extractor.state_dict().items()}
        return functools.partial(_by_shared_network, weights, policy.widths)
    if policy.device.type == "cpu" and _is_plain_mlp(policy):
        return _Mlp(policy)
    return functools.partial(_by_torch, policy)


def _by_torch(policy: ActorCriticPolicy, observations: Any) -> tuple[torch.Tensor, Any, Any]:
    with torch.inference_mode():
        features: Any = policy.extract_features(torch.as_tensor(observations).to(policy.device))
        logits, values = logits_and_values_of(policy, features)
    return features, logits.cpu().numpy(), values.cpu().numpy()


def _by_shared_network(
    weights: dict[str, Any], widths: list[int], observations: Any
) -> tuple[torch.Tensor, Any, Any]:
    features = features_of(observations)
    return torch.from_numpy(features), *logits_and_values(weights, widths, features)


def _is_plain_mlp(policy: ActorCriticPolicy) -> bool:
    return (
        type(policy) is ActorCriticPolicy
        and type(policy.features_extractor) in (ChosenInputs, FlattenExtractor)
        and len(policy.observation_space.shape or ()) == 1
        and policy.activation_fn is torch.nn.ReLU
    )


class _Mlp:
    def __init__(self, policy: Any) -> None:
        self._chosen = [own.numpy() for own in policy.features_extractor.buffers()]
        towers = policy.mlp_extractor.policy_net, policy.mlp_extractor.value_net
        self._towers = [
            [
                (one.weight.detach().numpy().T, one.bias.detach().numpy())
                for one in (*tower[::2], top)
            ]
            for tower, top in zip(towers, (policy.action_net, policy.value_net), strict=True)
        ]

    def __call__(self, observations: Any) -> tuple[torch.Tensor, Any, Any]:
        features = np.asarray(observations, np.float32)
        if self._chosen:
            fields, gains = self._chosen
            features = features.take(fields, axis=1) * gains.astype(np.float32)
        logits, values = (self._climb(tower, features) for tower in self._towers)
        return torch.from_numpy(features), logits, values[:, 0]

    @staticmethod
    def _climb(tower: list[tuple[Any, Any]], units: Any) -> Any:
        for weights, biases in tower[:-1]:
            units = units @ weights
            activate(units, biases)
        return units @ tower[-1][0] + tower[-1][1]
