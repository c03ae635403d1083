"""Makes Stable-Baselines3 models: new ones, and ones that start from an agent's weights."""

import inspect
import os
import warnings
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Dict

from brainworks.agents.checkpoint import load_policy, save_checkpoint
from brainworks.agents.network.attention import AttentionPolicy
from brainworks.agents.network.parts import FlatParts
from brainworks.agents.network.pixels import PixelPolicy
from brainworks.agents.network.policies import ChosenInputs, SharedPolicy
from brainworks.agents.network.weights import SUFFIX, Weights, read_weights, write_weights
from brainworks.agents.resolve import holds_weights, model_file, name_of, unknown_agent
from brainworks.agents.runs import Provenance
from brainworks.core.errors import InputError, needs_extra, unknown_name
from brainworks.envs.batch.sb3_record import normalises_observations
from brainworks.envs.spaces.actions import MultiDiscreteActions
from brainworks.envs.spaces.forms import observation_space, shapes_of
from brainworks.envs.spaces.interface import STAMP, AgentInterface
from brainworks.envs.spaces.spec import TEAM_V0
from brainworks.envs.spaces.training import SHARED_NEEDS_RAW
from brainworks.train.ppo.fast_ppo import FastPPO
from brainworks.train.ppo.handover import has_fixed_features
from brainworks.train.ppo.inputs import input_gains
from brainworks.train.recipe import Recipe
from brainworks.train.settings import LearnerSettings, NetworkSettings
from brainworks.train.soap import Soap
from brainworks.train.widening import check_wider, enlisted

with needs_extra("train"):
    import torch
    from stable_baselines3 import PPO
    from stable_baselines3.common.policies import ActorCriticPolicy
    from stable_baselines3.common.vec_env import VecEnv

__all__ = ["AttentionPolicy", "FastPPO", "PixelPolicy", "SharedPolicy", "Soap", "load_model"]

HARMLESS_TO_VECTORS = gymnasium.wrappers.DtypeObservation, gymnasium.wrappers.FlattenObservation
POLICIES = {"shared": SharedPolicy, "attention": AttentionPolicy, "cnn": PixelPolicy}  # by kind
OPTIMIZERS = {"soap": Soap, "adam": torch.optim.Adam}
# Added to the logits of each control's first choices: run, look level, fire, keep the weapon.
FIRST_BIASES = {
    "stance": [1.5],
    "pitch": [3.0] * 7 + [2.5, 2.5, 1.5, 1.5],
    "fire": [0.0, 1.0],
    "weapon": [3.5],
}


def load_model(agent: str | os.PathLike[str], env: Any, **arguments: Any) -> FastPPO:
    """Return a PPO model with the weights of a pretrained agent, a run or a file.

    Args:
        agent: "rookie", "champion", a run folder, a `.safetensors` file or a `.zip`.
        env: From `make_vec_env` or `gymnasium.make`, with the agent's spaces.
        **arguments: Those of `PPO`. They default to a recipe's.

    Raises:
        InputError: If the agent is unknown, or does not suit the env or its wrappers.

    Example:
        >>> from brainworks.envs.sb3 import make_vec_env
        >>> env = make_vec_env("BrainWorks/Duel-v0", n_envs=4, seed=0, skill=4)
        >>> load_model("rookie", env, n_steps=16, batch_size=64).learn(64).num_timesteps
        64
    """
    return model_from(stored_policy(name_of(agent)), str(agent), env, arguments)


def model_from(
    policy: ActorCriticPolicy, agent: str, env: Any, arguments: dict[str, Any]
) -> FastPPO:
    _check_arguments(env, arguments)
    kept = policy._get_constructor_parameters()
    unwanted = "observation_space", "action_space", "lr_schedule", "use_sde", "optimizer_kwargs"
    network = {key: value for key, value in kept.items() if key not in unwanted}
    network |= {"optimizer_class": Soap} | (arguments.pop("policy_kwargs", None) or {})
    theirs, ours = ((shapes_of(s.observation_space), s.action_space) for s in (policy, env))
    if theirs != ours:
        raise InputError(f"{agent} observes and acts in {theirs}, and this env in {ours}.")
    stamps = [getattr(own.observation_space, STAMP, None) for own in (policy, env)]
    if all(stamps) and len({AgentInterface.from_stamp(agent, own or {}) for own in stamps}) > 1:
        warnings.warn(f"{agent} was trained with {stamps[0]}, not {stamps[1]}.", stacklevel=2)
    model = _model(FastPPO, type(policy), env, network, LearnerSettings().arguments() | arguments)
    if _changes_observations(model):
        if isinstance(policy, SharedPolicy):
            raise InputError(SHARED_NEEDS_RAW)
        warnings.warn(f"{agent} was trained on observations that no wrapper changed.", stacklevel=2)
    try:
        model.policy.load_state_dict(policy.state_dict())
    except RuntimeError:
        raise InputError(f"{agent} brings its network, which policy_kwargs cannot alter.") from None
    return model  # type: ignore[no-any-return]


def _changes_observations(model: Any) -> bool:
    """As far as shows before a step is played. `learn` finds out the rest."""
    wrapped = model.env.env_is_wrapped
    transformed = wrapped(gymnasium.ObservationWrapper)[0] and not wrapped(HARMLESS_TO_VECTORS)[0]
    return bool(transformed or normalises_observations(model))


def _check_arguments(env: object, arguments: dict[str, Any]) -> None:
    if not isinstance(env, VecEnv | gymnasium.Env):
        raise InputError(f"env must come from make_vec_env or gymnasium.make, not {env!r:.80}.")
    known = inspect.signature(PPO).parameters.keys() - {"policy", "env"}
    for name in arguments.keys() - known:
        raise unknown_name("argument of PPO", name, sorted(known))
    check_device("The device", str(arguments.get("device", "auto")))


def new_model(
    network: NetworkSettings,
    learning: LearnerSettings,
    env: Any,
    kind: type[PPO] = FastPPO,
    **arguments: Any,
) -> Any:
    shape = {"net_arch": network.layers, "optimizer_class": OPTIMIZERS[learning.optimizer]}
    if network.kind in POLICIES:
        return _model(kind, POLICIES[network.kind], env, shape, learning.arguments() | arguments)
    shape["activation_fn"] = torch.nn.ReLU
    if isinstance(env.observation_space, Dict):
        shape["features_extractor_class"] = FlatParts
    if network.inputs:
        gains = input_gains(network.inputs)
        shape["features_extractor_class"] = ChosenInputs
        shape["features_extractor_kwargs"] = {"fields": [*gains], "gains": [*gains.values()]}
    model = _model(kind, ActorCriticPolicy, env, shape, learning.arguments() | arguments)
    if network.sensible_start and env.action_space == MultiDiscreteActions().space():
        _favour_sensible_actions(model.policy)
    return model


def check_device(what: str, device: str) -> str:
    name = device.strip().lower()
    try:
        if name != "auto":
            torch.zeros(1, device=name).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        reason = str(error).partition("\n")[0][:200]
        raise InputError(f"{what} must be auto, cpu or a GPU that torch finds: {reason}") from None
    return name


def starting_policy(start: str, interface: AgentInterface) -> ActorCriticPolicy:
    """A shared network that knows no teams can still go on in one."""
    policy = stored_policy(start)
    suits = interface.is_plain_vector and interface.actions == AgentInterface().actions
    alone = policy.action_space == MultiDiscreteActions().space()
    if interface.spaces is TEAM_V0 and suits and alone and isinstance(policy, SharedPolicy):
        return enlisted(policy, interface)
    return policy


def check_start(recipe: Recipe) -> None:
    if recipe.start is None:
        return
    policy = starting_policy(recipe.start, recipe.options().interface)
    if recipe.widen:
        check_wider(recipe.start, policy, recipe.widen)
    interface = recipe.options().interface
    if policy.action_space != interface.action_set.space():
        raise InputError(f"{recipe.start} has another kind of actions than the recipe's env.")
    if shapes_of(policy.observation_space) != shapes_of(observation_space(interface)):
        raise InputError(f"{recipe.start} has another observation than the recipe's env.")
    taught = recipe.imitates or any(getattr(stage, "anchor", 0) for stage in recipe.stage)
    if taught and not has_fixed_features(policy):
        raise InputError(f"{recipe.start} learns its own features, so it cannot imitate or anchor.")


def stored_policy(name: str) -> ActorCriticPolicy:
    path = model_file(name)
    if path is None:
        raise unknown_agent(name, "a pretrained one, a run folder or a model's file")
    if not holds_weights(path):
        policy, _, normaliser = load_policy(path)
        if type(policy) not in (ActorCriticPolicy, *POLICIES.values()) or normaliser:
            raise InputError(f"{path} is not a plain PPO model, so training cannot start from it.")
        return policy  # type: ignore[return-value]
    weights = read_weights(path)
    spaces = observation_space(weights.interface), weights.interface.action_set.space()
    policy = SharedPolicy(*spaces, lambda _: 0.0, net_arch=weights.widths)
    tensors = {name: torch.from_numpy(array) for name, array in weights.arrays.items()}
    policy.mlp_extractor.load_state_dict(tensors)
    return policy


def save_agent(model: PPO, stem: Path, provenance: Provenance) -> Path:
    """Write the shared network as weights, and any other as a whole model. Return the file."""
    policy = model.policy
    if not isinstance(policy, SharedPolicy):
        save_checkpoint(model, stem.with_suffix(".zip"))
        return stem.with_suffix(".zip")
    arrays = {name: x.cpu().numpy() for name, x in policy.mlp_extractor.state_dict().items()}
    interface = AgentInterface.from_stamp(stem, getattr(model.observation_space, STAMP))
    weights = Weights(arrays, policy.widths, interface, provenance)
    write_weights(stem.with_suffix(SUFFIX), weights)
    return stem.with_suffix(SUFFIX)


def _model(kind: Any, policy: Any, env: Any, network: Any, arguments: dict[str, Any]) -> Any:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*on the GPU")  # that advice is for small batches
        return kind(policy, env, policy_kwargs=network, **arguments)


def _favour_sensible_actions(policy: ActorCriticPolicy) -> None:
    """Bias a new MLP's outputs. A uniform policy is always switching weapons, so never fires."""
    biases = [
        bias
        for control, values in MultiDiscreteActions.CONTROLS.items()
        for bias in np.pad(FIRST_BIASES.get(control, [0.0]), (0, len(values)))[: len(values)]
    ]
    with torch.no_grad():
        dict(policy.named_parameters())["action_net.bias"].copy_(torch.tensor(biases))
