"""Tells what `FastPPO`'s shortcuts hold for. Whatever is unknown here is left to the library."""

from typing import Any, Final, TypeGuard

from brainworks.agents.network.layers import layer_shapes
from brainworks.agents.network.parts import FlatParts
from brainworks.agents.network.policies import (
    ChosenInputs,
    SharedFeatures,
    SharedNetwork,
    SharedPolicy,
)
from brainworks.core.errors import needs_extra

with needs_extra("train"):
    import torch
    from stable_baselines3.common import callbacks
    from stable_baselines3.common.distributions import MultiCategoricalDistribution
    from stable_baselines3.common.policies import ActorCriticPolicy
    from stable_baselines3.common.torch_layers import FlattenExtractor, MlpExtractor

# A policy may have its own of these methods. They make its parts, and compute nothing with them.
BUILDERS: Final = {
    "__init__",
    "_build",
    "_build_mlp_extractor",
    "_get_constructor_parameters",
    "init_weights",
    "make_features_extractor",
}
FIXED_EXTRACTORS: Final = ChosenInputs, FlatParts, FlattenExtractor, SharedFeatures
HOOKS: Final = "_forward_hooks", "_forward_pre_hooks", "_backward_hooks", "_backward_pre_hooks"


def overrides(instance: object, base: type) -> set[str]:
    """Return the methods of a base that an object's class, or the object itself, has replaced."""
    holders = instance, *(kind for kind in type(instance).__mro__ if kind not in base.__mro__)
    names = {name for holder in holders for name in vars(holder)}
    return {name for name in names if callable(getattr(base, name, None))}


def is_stock_policy(policy: ActorCriticPolicy) -> bool:
    """Tell whether it draws from a softmax of its action net's output, as the library has it."""
    distribution = getattr(policy, "action_dist", None)
    return (
        isinstance(policy, ActorCriticPolicy)
        and overrides(policy, ActorCriticPolicy) <= BUILDERS
        and type(distribution) is MultiCategoricalDistribution
        and not overrides(distribution, MultiCategoricalDistribution)
        and not any(map(_is_altered, policy.modules()))
    )


def _is_altered(module: torch.nn.Module) -> bool:
    own = vars(module)
    return "forward" in own or any(map(own.get, HOOKS))


def has_fixed_features(policy: ActorCriticPolicy) -> bool:
    return policy.share_features_extractor and not list(policy.features_extractor.parameters())


def has_known_features(policy: ActorCriticPolicy) -> bool:
    """Another extractor may give new features at each call, as dropout does with no parameters."""
    known = type(policy.features_extractor) in FIXED_EXTRACTORS
    return known and has_fixed_features(policy)


def is_plain_shared_network(policy: ActorCriticPolicy) -> TypeGuard[SharedPolicy]:
    """Tell whether NumPy can run it. A user may have replaced any part after making it."""
    network: Any = policy.mlp_extractor
    return (
        policy.device.type == "cpu"
        and type(policy) is SharedPolicy
        and type(policy.features_extractor) is SharedFeatures
        and type(network) is SharedNetwork
        and all(map(_is_linear, network.values()))
        and {type(policy.action_net), type(policy.value_net)} == {torch.nn.Identity}
        and _has_own_weights_for(network, policy.widths)
    )


def _has_own_weights_for(network: Any, widths: list[int]) -> bool:
    """None may be tied to another, added, or of another shape."""
    shapes: dict[str, tuple[int, ...]] = {}
    for name, (inputs, outputs) in layer_shapes(widths, "team" in network).items():
        shapes |= {f"{name}.weight": (outputs, inputs), f"{name}.bias": (outputs,)}
    return {name: own.shape for name, own in network.named_parameters()} == shapes


def is_plain_mlp(policy: ActorCriticPolicy) -> bool:
    """Likewise."""
    network = policy.mlp_extractor
    return (
        policy.device.type == "cpu"
        and type(policy) is ActorCriticPolicy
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


def reads_endings_only(callback: Any) -> bool:
    """Tell whether a callback needs no more than `new_obs`, `dones` and episodes' last infos."""
    kind = type(callback)
    if kind is callbacks.CallbackList:
        return all(map(reads_endings_only, callback.callbacks))
    if kind is callbacks.ConvertCallback:
        return callback.callback is None
    blind = kind in (callbacks.CheckpointCallback, callbacks.ProgressBarCallback)
    return blind or getattr(callback, "reads_endings_only", False)
