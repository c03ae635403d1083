"""Stored weights as an agent."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brainworks.agents.network.blas import one_blas_thread
from brainworks.agents.network.features import write_features
from brainworks.agents.network.sampling import sample_actions, sample_rows
from brainworks.agents.network.shared_numpy import (
    Activations,
    add_bias_and_relu,
    forward,
    gather,
    shape_logits,
)
from brainworks.agents.network.team_features import network_features
from brainworks.agents.network.weights import Weights, pretrained_files, read_weights
from brainworks.core.jit.first_run import WarmUp
from brainworks.envs.policies.base import Policy, PolicyAgent
from brainworks.envs.spaces.rows import Observations
from brainworks.envs.spaces.v0.layout import SIZE


def weights_agent(name: str, weights: Weights) -> PolicyAgent:
    """Actions are sampled, as they are in training."""
    start = functools.partial(_policy, weights)
    return PolicyAgent(name, weights.interface, start, warm_ups=network_warm_ups)


def network_warm_ups() -> list[WarmUp]:
    entry_points = write_features, add_bias_and_relu, gather, shape_logits, sample_rows
    return [WarmUp(_play_once, entry_points)]


def _play_once() -> None:
    weights = read_weights(pretrained_files()["rookie"])
    _sample(weights, np.zeros((1, SIZE), np.float32), np.random.default_rng(0))


def _policy(weights: Weights, seed: int) -> Policy:
    np_random = np.random.default_rng(seed)
    return lambda context: _sample(weights, context.observations(), np_random)


def _sample(
    weights: Weights, observations: Observations, np_random: np.random.Generator
) -> NDArray[np.int64]:
    actions: Any = weights.interface.action_set
    return sample_actions(forward_pass(weights, observations).logits, actions.counts, np_random)[0]


def forward_pass(weights: Weights, observations: Observations) -> Activations:
    features = network_features(observations)
    with one_blas_thread():
        return forward(weights.arrays, weights.widths, features)
