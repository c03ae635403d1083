"""Gives a trained shared network more units, or a place in a team, and keeps its skill."""

from collections.abc import Sequence
from typing import Final

from brainworks.agents.network.features import TrunkInputs
from brainworks.agents.network.layers import GATHERED, TRAITS, hidden_names
from brainworks.agents.network.policies import SharedPolicy
from brainworks.agents.network.shared_numpy import MESSAGE
from brainworks.agents.network.team_features import (
    ERRAND,
    OUR_FLAG,
    OUR_STAND,
    TEAMMATE,
    THEIR_FLAG,
)
from brainworks.core.errors import InputError, needs_extra
from brainworks.core.jit.records import bytes_between
from brainworks.envs.spaces.forms import observation_space
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.v0.layout import ITEM_SLOTS
from brainworks.sim.command import NOTHING

with needs_extra("train"):
    import torch
    from stable_baselines3.common.policies import ActorCriticPolicy

RETICENCE: Final = 3.0  # the logit of saying nothing
ZEAL, INDIFFERENCE = 4.0, -4.0  # logits of a place
ARMOR: Final = ITEM_SLOTS.index("armor")
NEARNESS: Final = bytes_between(TrunkInputs, "me", "nearness") // 4  # its first column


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


def enlisted(policy: SharedPolicy, interface: AgentInterface) -> SharedPolicy:
    """Return a policy for the team modes. At first it only runs the errand, and seldom talks."""
    spaces = observation_space(interface), interface.action_set.space()
    recruit = SharedPolicy(*spaces, lambda _: 0.0, net_arch=policy.widths)
    old, new = policy.mlp_extractor.state_dict(), recruit.mlp_extractor.state_dict()
    for name, own in new.items():
        own.zero_()
        if name in old:
            own[: len(old[name])] = old[name]
    new["output.bias"][MESSAGE + NOTHING] = RETICENCE
    _send_on_errand(new, policy.widths)
    return recruit


def _send_on_errand(weights: dict[str, torch.Tensor], widths: Sequence[int]) -> None:
    """Treat the errand as armour, and the team's other places as nothing yet."""
    by_place = (
        weights["wants.weight"],
        weights["wants.bias"],
        weights[f"{hidden_names(widths)[0]}.weight"][:, widths[0] + TRAITS :].T,
    )
    others = [TEAMMATE, OUR_FLAG, THEIR_FLAG, OUR_STAND]
    for rows in by_place:
        rows[ERRAND], rows[others] = rows[ARMOR].clone(), 0.0
    weights["scene.weight"][:, [NEARNESS + place for place in (ERRAND, *others)]] = 0.0
    weights["wants.bias"][ERRAND] += ZEAL
    weights["wants.bias"][others] = INDIFFERENCE
