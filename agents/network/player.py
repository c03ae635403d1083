"""Stored weights as an agent."""

import functools
from contextlib import AbstractContextManager
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from brainworks.agents.network.features import features_of
from brainworks.agents.network.layers import COUNTS
from brainworks.agents.network.sampling import sample_actions
from brainworks.agents.network.shared_numpy import logits_and_values
from brainworks.agents.network.weights import Weights
from brainworks.envs.policies.base import Policy, PolicyAgent, PolicyContext


def weights_agent(name: str, weights: Weights) -> PolicyAgent:
    """Actions are sampled, as they are in training."""
    return PolicyAgent(name, weights.interface, functools.partial(_policy, weights))


def one_blas_thread() -> AbstractContextManager[Any]:
    """More would spin beside the worlds' threads, and could change the order of a sum."""
    limit: AbstractContextManager[Any] = _blas().limit(limits=1)
    return limit


@functools.cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


def _policy(weights: Weights, seed: int) -> Policy:
    generator = np.random.default_rng(seed)

    def act(context: PolicyContext) -> Any:
        features = features_of(context.observations())
        with one_blas_thread():
            logits, _ = logits_and_values(weights.arrays, weights.widths, features)
        return sample_actions(logits, COUNTS, generator)[0]

    return act
