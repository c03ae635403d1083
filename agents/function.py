"""A trained agent as a plain function of observations."""

import functools
import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brainworks.agents.network.layers import hidden_names
from brainworks.agents.network.player import forward_pass
from brainworks.agents.network.sampling import sample_actions
from brainworks.agents.network.weights import Weights, read_weights
from brainworks.agents.resolve import (
    holds_weights,
    model_file,
    name_of,
    names_a_path,
    unknown_agent,
)
from brainworks.core.errors import InputError, check_bool, check_int
from brainworks.envs.config.limits import select
from brainworks.envs.spaces.forms import observation_forms
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.rows import WHOLE, Observations, arrays_of, map_arrays, row_count

Layers = dict[str, NDArray[Any]]


class PolicyFunction:
    """Maps an observation to an action, or a batch to a batch. Get one from `load_policy`.

    Attributes:
        options: The env options that it was trained with, to pass to `gymnasium.make`.
        hidden: Each layer's output in the latest call, by name, in the order of computing.
        network: A torch policy for a `.zip`, and otherwise a dict of NumPy weights.

    Example:
        >>> load_policy("champion").options["ticks_per_step"]
        1
    """

    def __init__(self, interface: AgentInterface, network: Any, act: Any) -> None:
        self.options, self.network = interface.as_options(), network
        self.hidden: Layers = {}
        self._spaces = interface.spaces  # which `from_callable` reads
        self._shapes = {key: own.shape for key, own in observation_forms(interface).items()}
        self._act = act
        self._fresh = np.ones(0, bool)

    def __call__(self, observations: Observations, deterministic: bool = False) -> Any:
        """Sample actions as in training, or with `deterministic` take the likeliest."""
        batch, is_single = self._as_batch(observations)
        if len(self._fresh) != row_count(batch):
            self._fresh = np.ones(row_count(batch), bool)
        actions, hidden = self._act(batch, self._fresh, check_bool("deterministic", deterministic))
        self._fresh = np.zeros_like(self._fresh)
        self.hidden = {name: own[0] for name, own in hidden.items()} if is_single else hidden
        return actions[0] if is_single else actions

    def reset(self, rows: ArrayLike | None = None) -> None:
        """Clear a recurrent policy's memory: of all the rows, or by indices or a mask."""
        if len(self._fresh):
            self._fresh[select(rows, len(self._fresh))] = True

    def _as_batch(self, observations: Any) -> tuple[Observations, bool]:
        shapes = self._shapes
        try:
            arrays = map_arrays(np.asarray, observations)
            given = {key: own.shape for key, own in arrays_of(arrays).items()}
        except (TypeError, ValueError):
            given = {}
        if given and not all(map(_is_finite, arrays_of(arrays).values())):
            raise InputError("An observation must hold numbers, and no NaN or infinity.")
        if given == shapes:
            return map_arrays(lambda own: own[None], arrays), True
        if {key: shape[1:] for key, shape in given.items()} == shapes:
            return arrays, False
        wanted, got = (own.get(WHOLE, own) for own in (shapes, given))
        raise InputError(
            f"This policy takes observations of shape {wanted}, or a batch of them, not {got}. "
            "Make the env with **policy.options."
        )


def _is_finite(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "biuf" and bool(np.isfinite(array).all())


def load_policy(name: str | os.PathLike[str], seed: int = 0) -> PolicyFunction:
    """Load a trained agent as a function of observations.

    Naming a run folder or a `.zip` runs any code in it.

    Args:
        name: "rookie", "champion", a run folder, a `.safetensors` file or a model's `.zip`.
        seed: Of its own random draws.

    Raises:
        InputError: If there is no such agent, or its file is damaged.

    Example:
        >>> import gymnasium as gym
        >>> policy = load_policy("champion")
        >>> env = gym.make("BrainWorks/Duel-v0", **policy.options)
        >>> observation, info = env.reset(seed=0)
        >>> result = env.step(policy(observation))
        >>> {name: own.shape for name, own in policy.hidden.items()}["hidden_3"]
        (128,)
    """
    name = name_of(name)
    path, seed = model_file(name), check_int("seed", seed, 0, 2**63 - 1)
    if path is None and not names_a_path(name) and name.strip():
        raise InputError(f"{name} has no network. load_policy takes a trained agent.")
    if path is None:
        raise unknown_agent(name, "a pretrained one, a run folder or a model's file")
    if holds_weights(path):
        weights = read_weights(path)
        act = functools.partial(_by_weights, weights, np.random.default_rng(seed))
        return PolicyFunction(weights.interface, weights.arrays, act)
    from brainworks.agents import checkpoint  # imports torch

    policy, interface, normaliser = checkpoint.load_policy(path)
    sampler = checkpoint.ModelSampler(policy, normaliser, seed)
    return PolicyFunction(interface, policy, functools.partial(_by_model, policy, sampler))


def _by_weights(
    weights: Weights, np_random: np.random.Generator, batch: Any, fresh: Any, deterministic: bool
) -> tuple[Any, Layers]:
    action_set: Any = weights.interface.action_set
    seen = forward_pass(weights, batch)
    readers = ["wants", *hidden_names(weights.widths)[1:], "output"]  # each of the layer before it
    hidden = {f"hidden_{number}": seen.inputs[name] for number, name in enumerate(readers, 1)}
    hidden |= {"logits": seen.logits, "value": seen.values}
    if not deterministic:
        return sample_actions(seen.logits, action_set.counts, np_random)[0], hidden
    parts = np.split(seen.logits, np.cumsum(action_set.counts)[:-1], axis=1)
    return np.column_stack([part.argmax(axis=1) for part in parts]), hidden


def _by_model(
    policy: Any, sampler: Any, batch: Any, fresh: Any, deterministic: bool
) -> tuple[Any, Layers]:
    from brainworks.agents.checkpoint import noting_outputs

    hidden: Layers = {}
    with noting_outputs(policy, hidden):
        actions = sampler.sample(batch, np.arange(len(fresh)), len(fresh), fresh, deterministic)
    return actions, hidden
