"""Tells what `FastPPO`'s shortcuts hold for. Whatever is unknown here is left to the library."""

from typing import Any, Final

from brainworks.agents.network.policies import ChosenInputs, SharedFeatures
from brainworks.core.errors import needs_extra

with needs_extra("train"):
    import torch
    from stable_baselines3.common import callbacks
    from stable_baselines3.common.distributions import MultiCategoricalDistribution
    from stable_baselines3.common.policies import ActorCriticPolicy
    from stable_baselines3.common.torch_layers import FlattenExtractor

# A policy may have its own of these methods. They make its parts, and compute nothing with them.
BUILDERS: Final = {
    "__init__",
    "_build",
    "_build_mlp_extractor",
    "_get_constructor_parameters",
    "init_weights",
    "make_features_extractor",
}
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
    known = type(policy.features_extractor) in (ChosenInputs, FlattenExtractor, SharedFeatures)
    return known and has_fixed_features(policy)


def reads_endings_only(callback: Any) -> bool:
    """Tell whether a callback needs no more than `new_obs`, `dones` and episodes' last infos."""
    kind = type(callback)
    if kind is callbacks.CallbackList:
        return all(map(reads_endings_only, callback.callbacks))
    if kind is callbacks.ConvertCallback:
        return callback.callback is None
    blind = kind in (callbacks.CheckpointCallback, callbacks.ProgressBarCallback)
    return blind or getattr(callback, "reads_endings_only", False)
