"""A small attention policy for the entities observation. Saved models name it by this path."""

from typing import Any, Final

from brainworks.agents.network.parts import EncoderPolicy, relu_stack, unflattened
from brainworks.core.errors import InputError, needs_extra
from brainworks.envs.spaces.entities.layout import KIND_COUNTS

with needs_extra("train"):
    import torch

OWN_WIDTH: Final = 64
WIDTHS: Final = {"players": 48, "items": 16, "missiles": 16, "sounds": 16}  # of a set's tokens
HEADS: Final = 2
MASKED: Final = -30.0  # added to the score of an empty slot


class SetAttention(torch.nn.Module):
    """Embeds each entity of a set by the same layer, and blends them by the player's queries."""

    def __init__(self, features: int, kinds: int, width: int) -> None:
        super().__init__()
        self.embedding = torch.nn.Linear(features, width)
        self.kinds = torch.nn.Embedding(kinds, width) if kinds else None
        self.queries = torch.nn.Linear(OWN_WIDTH, HEADS * width)
        if self.kinds:
            torch.nn.init.normal_(self.kinds.weight, std=0.3)

    def forward(self, own: torch.Tensor, entities: Any, mask: Any, kinds: Any) -> torch.Tensor:
        used = int(mask.any(0).nonzero().max()) + 1 if mask.any() else 1  # the rest pad
        mask, tokens = mask[:, None, :used], self.embedding(entities[:, :used])
        if self.kinds:
            tokens = tokens + self.kinds(kinds[:, :used].long())
        tokens, queries = tokens.relu(), self.queries(own).unflatten(1, (HEADS, -1))
        scores = queries @ tokens.transpose(1, 2) / tokens.shape[2] ** 0.5 + MASKED * (1 - mask)
        blend: torch.Tensor = (scores.softmax(2) * mask) @ tokens
        return blend.flatten(1)


class EntityEncoder(torch.nn.Module):
    """Its output depends on neither the order of the slots nor what the empty ones hold."""

    def __init__(self, shapes: dict[str, Any]) -> None:
        super().__init__()
        if not WIDTHS.keys() <= shapes.keys():
            raise InputError('AttentionPolicy needs observation="entities".')
        self.shapes, self.size = shapes, OWN_WIDTH + HEADS * sum(WIDTHS.values())
        self.own = relu_stack([shapes["me"][0] + shapes["rules"][0], OWN_WIDTH])
        self.sets = torch.nn.ModuleList(
            SetAttention(shapes[name][1], KIND_COUNTS.get(f"{name}_kind", 0), width)
            for name, width in WIDTHS.items()
        )

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        part = unflattened(features, self.shapes)
        own = self.own(torch.cat([part["me"], part["rules"]], 1))
        blends = (
            attend(own, part[name], part[f"{name}_mask"], part.get(f"{name}_kind"))
            for name, attend in zip(WIDTHS, self.sets, strict=True)
        )
        return torch.cat([own, *blends], 1)


class AttentionPolicy(EncoderPolicy):
    """A Stable-Baselines3 policy for `observation="entities"`.

    The player's own state asks two queries of each set: players, items, missiles and sounds. An MLP
    reads that state and the answers.

    Args:
        net_arch: Given in `policy_kwargs`: the MLP's widths. The other arguments are those of
            `ActorCriticPolicy`.

    Example:
        >>> from stable_baselines3 import PPO
        >>> from brainworks.envs.sb3 import make_vec_env
        >>> env = make_vec_env("BrainWorks/FreeForAll-v0", n_envs=4, observation="entities")
        >>> PPO(AttentionPolicy, env, n_steps=16, device="cpu").learn(64).num_timesteps
        64
    """

    encoder_class = EntityEncoder
