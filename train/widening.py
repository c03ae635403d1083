"""Gives a trained shared network more units, and leaves what it computes unchanged."""

from collections.abc import Sequence

from brainworks.agents.network.layers import GATHERED, hidden_names
from brainworks.agents.network.policies import SharedPolicy
from brainworks.core.errors import InputError, needs_extra

with needs_extra("train"):
    import torch
    from stable_baselines3.common.policies import ActorCriticPolicy


def check_wider(name: str, policy: ActorCriticPolicy, widths: Sequence[int]) -> SharedPolicy:
    if not isinstance(policy, SharedPolicy):
        raise InputError(f"widen is for the shared network, which {name} is not.")
    if len(widths) != len(policy.widths) or any(map(int.__lt__, widths, policy.widths)):
        raise InputError(f"widen must keep or raise each of the widths of {name}, {policy.widths}.")
    return policy


def widened(policy: SharedPolicy, widths: Sequence[int]) -> SharedPolicy:
    """New units get random inputs, and the old units and the outputs ignore them at first."""
    spaces = policy.observation_space, policy.action_space
    wide = SharedPolicy(*spaces, lambda _: 0.0, net_arch=list(widths))
    old, new = policy.mlp_extractor.state_dict(), wide.mlp_extractor.state_dict()
    for name, own in old.items():
        kept = new[name][: len(own)].zero_()
        if name == f"{hidden_names(widths)[0]}.weight":  # what is gathered follows the units
            columns = torch.arange(own.shape[1])
            columns[-GATHERED:] += widths[0] - policy.widths[0]
            kept[:, columns] = own
        else:
            kept[..., : own.shape[-1]] = own
    return wide
