"""Stable-Baselines3 models as agents. Loading a `.zip` runs any code that is in it."""

from pathlib import Path
from typing import Any

from brainworks.agents.agent import Policy, PolicyAgent
from brainworks.core.errors import InputError, needs_extra
from brainworks.core.files import atomic_write
from brainworks.envs import layout
from brainworks.envs.actions import ACTION_KINDS
from brainworks.envs.options import Interface
from brainworks.envs.seats import STAMP, observation_space

with needs_extra("train"):
    import torch
    from stable_baselines3.common.base_class import BaseAlgorithm
    from stable_baselines3.common.policies import BasePolicy
    from stable_baselines3.common.save_util import load_from_zip_file


def save_checkpoint(model: BaseAlgorithm, path: Path) -> None:
    with atomic_write(path) as file:
        model.save(file)  # type: ignore[arg-type]


def load_checkpoint(name: str, path: Path) -> PolicyAgent:
    """Load any algorithm's policy. If a wrapper replaced our space, default options are assumed."""
    if not path.is_file():
        raise InputError(f"There is no model at {path}.")
    try:
        saved, weights, _ = load_from_zip_file(path, device="cpu")
        data: dict[str, Any] = saved or {}
        spaces = data["observation_space"], data["action_space"]
        extra = {"use_sde": True} if data.get("use_sde") else {}
        policy = data["policy_class"](*spaces, lambda _: 0.0, **data["policy_kwargs"] | extra)
        policy.load_state_dict(weights["policy"])
    except Exception as error:  # a damaged archive can fail anywhere in unzipping or unpickling
        raise InputError(f"{path} is not a Stable-Baselines3 model: {error!r}") from None
    return as_agent(name, policy, _interface(path, data))


def as_agent(name: str, policy: BasePolicy, interface: Interface) -> PolicyAgent:
    """Actions are sampled, as they are in training."""

    def start(seed: int) -> Policy:
        torch.manual_seed(seed)
        return lambda observations: policy.predict(observations, deterministic=False)[0]

    return PolicyAgent(name, interface, start)


def _interface(path: Path, data: dict[str, Any]) -> Interface:
    stamp = getattr(data["observation_space"], STAMP, {})
    if stamp.get("layout", layout.VERSION) != layout.VERSION:
        raise InputError(
            f"{path} was trained on layout {stamp['layout']}, and this is layout {layout.VERSION}."
        )
    shape, ours = data["observation_space"].shape, observation_space(Interface.parse(stamp)).shape
    if shape != ours:
        raise InputError(f"{path} takes observations of shape {shape}, not {ours}.")
    for kind, actions in ACTION_KINDS.items():
        if actions.space() == data["action_space"]:
            return Interface.parse(stamp | {"actions": kind})
    raise InputError(f"{path} acts in {data['action_space']}, which is none of our action spaces.")
