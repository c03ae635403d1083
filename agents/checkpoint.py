"""Stable-Baselines3 models as agents. Loading a `.zip` runs any code that is in it."""

import dataclasses
import functools
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.spaces import MultiDiscrete

from brainworks.core.errors import InputError, needs_extra
from brainworks.core.io.files import atomic_write, reading
from brainworks.envs.policies.base import PolicyAgent, PolicyContext
from brainworks.envs.spaces.buffer import observation_space
from brainworks.envs.spaces.interface import STAMP, AgentInterface

with needs_extra("train"):
    import torch
    from stable_baselines3.common.base_class import BaseAlgorithm
    from stable_baselines3.common.policies import ActorCriticPolicy, BasePolicy
    from stable_baselines3.common.save_util import load_from_zip_file
    from stable_baselines3.common.vec_env import VecNormalize

Normaliser = Callable[[Any], Any]


def save_checkpoint(model: BaseAlgorithm, path: Path) -> None:
    with atomic_write(path) as file:
        model.save(file)  # type: ignore[arg-type]


def load_checkpoint(name: str, path: Path) -> PolicyAgent:
    """Actions are sampled, as they are in training."""
    policy, interface, normaliser = load_policy(path)
    return PolicyAgent(name, interface, functools.partial(_Sampler, policy, normaliser))


def load_policy(path: Path) -> tuple[BasePolicy, AgentInterface, Normaliser | None]:
    """Load any algorithm's policy. If a wrapper replaced our space, default options are assumed."""
    with reading(path):
        if not path.is_file():
            raise InputError(f"There is no model at {path}.")
        path.open("rb").close()
    try:
        saved, weights, _ = load_from_zip_file(path, device="cpu")
        data: dict[str, Any] = saved or {}
        spaces = data["observation_space"], data["action_space"]
        extra = {"use_sde": True} if data.get("use_sde") else {}
        policy = data["policy_class"](*spaces, lambda _: 0.0, **data["policy_kwargs"] | extra)
        policy.load_state_dict(weights["policy"])
        policy.set_training_mode(False)
    except Exception as error:  # a damaged archive can fail anywhere in unzipping or unpickling
        raise InputError(f"{path} is not a Stable-Baselines3 model: {error!r}") from None
    return policy, _interface(path, data), _normaliser(path) if _is_normalised(data) else None


def _is_normalised(data: dict[str, Any]) -> bool:
    """An on-policy model keeps the raw observation only under `VecNormalize`; others always."""
    if data.get("_last_original_obs") is None:
        return False
    return "buffer_size" not in data or not data["observation_space"].contains(data["_last_obs"][0])


class _Sampler:
    """It has its own random draws, so that an opponent does not disturb a learner's."""

    def __init__(self, policy: BasePolicy, normaliser: Normaliser | None, seed: int) -> None:
        self._policy, self._normaliser = policy, normaliser
        self._rng_state = torch.Generator().manual_seed(seed).get_state()
        self._memory: list[Any] = []  # of a recurrent policy: each part is [layers, worlds, width]

    def __call__(self, context: PolicyContext) -> Any:
        observations: Any = context.observations()
        observations = self._normaliser(observations) if self._normaliser else observations
        recalled = tuple(part[:, context.world_ids] for part in self._memory) or None
        others = torch.get_rng_state()
        torch.set_rng_state(self._rng_state)
        try:
            actions, memory = _sample_actions(self._policy, observations, recalled, context.fresh)
        finally:
            self._rng_state = torch.get_rng_state()
            torch.set_rng_state(others)
        if memory and not self._memory:
            worlds = len(context.view.all_worlds)
            self._memory = [np.zeros((len(m), worlds, m.shape[2]), m.dtype) for m in memory]
        for part, new in zip(self._memory, memory or (), strict=True):
            part[:, context.world_ids] = new
        return actions


def _sample_actions(policy: Any, observations: Any, memory: Any, fresh: Any) -> tuple[Any, Any]:
    """For the commonest policy, make the library's draws without its costly distributions."""
    usual = type(policy) is ActorCriticPolicy and isinstance(policy.action_space, MultiDiscrete)
    if not usual or observations.ndim > 2:
        return policy.predict(observations, memory, fresh, False)  # type: ignore[no-any-return]
    with torch.no_grad():
        features = policy.pi_features_extractor(
            torch.as_tensor(observations, device=policy.device).float()
        )
        logits = policy.action_net(policy.mlp_extractor.forward_actor(features))
        parts = logits.split(policy.action_space.nvec.tolist(), dim=1)
        drawn = [torch.multinomial(part.softmax(dim=1), 1, True) for part in parts]
        return torch.cat(drawn, dim=1).cpu().numpy(), None


def statistics_file(path: Path) -> Path | None:
    """Return the `VecNormalize` file beside a model, under any of its usual names."""
    by_callback = re.sub(r"(_\d+_steps)$", r"_vecnormalize\1", path.stem)
    names = f"{by_callback}.pkl", f"{path.stem}.pkl", "vecnormalize.pkl", "vec_normalize.pkl"
    return next((path.with_name(name) for name in names if path.with_name(name).is_file()), None)


def _normaliser(path: Path) -> Normaliser:
    found = statistics_file(path)
    if found is None:
        raise InputError(
            f"{path} needs VecNormalize. Save its statistics beside it, as {path.stem}.pkl."
        )
    try:
        normaliser = pickle.loads(found.read_bytes())
    except Exception as error:  # unpickling can fail in any way
        raise InputError(f"Cannot read {found}: {error!r}") from None
    if not isinstance(normaliser, VecNormalize):
        raise InputError(f"{found} holds no VecNormalize statistics.")
    # Loaded without an env, a VecNormalize cannot be pickled again. These are all that it needs.
    fields = ("norm_obs", "obs_rms", "clip_obs", "epsilon")
    return functools.partial(_normalise, {key: vars(normaliser).get(key) for key in fields})


def _normalise(fields: dict[str, Any], observations: Any) -> Any:
    normaliser = VecNormalize.__new__(VecNormalize)
    vars(normaliser).update(fields)
    return normaliser.normalize_obs(observations)


def _interface(path: Path, data: dict[str, Any]) -> AgentInterface:
    stamped = AgentInterface.from_stamp(path, getattr(data["observation_space"], STAMP, {}))
    shape, ours = data["observation_space"].shape, observation_space(stamped).shape
    if shape != ours:
        raise InputError(f"{path} takes observations of shape {shape}, not {ours}.")
    for kind, actions in stamped.spaces.action_sets.items():
        if actions.space() == data["action_space"]:
            return dataclasses.replace(stamped, actions=kind)
    raise InputError(f"{path} acts in {data['action_space']}, which is none of our action spaces.")
