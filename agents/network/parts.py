"""What the attention and pixel networks share: they learn all but the flattening of the input.

So `FastPPO` and the imitation stages can keep features in the place of observations.
"""

import itertools
import math
from collections.abc import Sequence
from typing import Any

from gymnasium.spaces import Space

from brainworks.core.errors import InputError, needs_extra
from brainworks.envs.spaces.forms import boxes_of
from brainworks.envs.spaces.rows import arrays_of

with needs_extra("train"):
    import torch
    from stable_baselines3.common.policies import ActorCriticPolicy
    from stable_baselines3.common.torch_layers import BaseFeaturesExtractor


class FlatParts(BaseFeaturesExtractor):
    """Puts an observation's arrays end to end. It learns nothing."""

    def __init__(self, space: Space[Any]) -> None:
        self.shapes = {key: box.shape for key, box in boxes_of(space).items()}
        super().__init__(space, sum(map(math.prod, self.shapes.values())))

    def forward(self, observations: Any) -> torch.Tensor:
        arrays: Any = arrays_of(observations)
        return torch.cat([arrays[key].flatten(1) for key in self.shapes], 1)


def unflattened(features: torch.Tensor, shapes: dict[str, Any]) -> dict[str, torch.Tensor]:
    """Undo `FlatParts`."""
    parts = features.split_with_sizes([math.prod(shape) for shape in shapes.values()], 1)
    return {
        key: torch.unflatten(own, 1, shapes[key]) for key, own in zip(shapes, parts, strict=True)
    }


def relu_stack(widths: Sequence[int]) -> torch.nn.Sequential:
    layers = ((torch.nn.Linear(*sides), torch.nn.ReLU()) for sides in itertools.pairwise(widths))
    return torch.nn.Sequential(*itertools.chain(*layers))


class EncoderNetwork(torch.nn.Module):
    """An encoder and an MLP that the actor and the critic share, in the place of a policy's MLP.

    The encoder's first `skipped` outputs also go straight to the heads, before the MLP's.
    """

    def __init__(self, encoder: Any, widths: Sequence[int], skipped: int) -> None:
        super().__init__()
        self.encoder, self.trunk = encoder, relu_stack([encoder.size, *widths])
        self.skipped = skipped
        self.latent_dim_pi = self.latent_dim_vf = skipped + widths[-1]

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        latent = self.forward_actor(features)
        return latent, latent

    def forward_actor(self, features: torch.Tensor) -> torch.Tensor:
        encoded = self.encoder(features)
        return torch.cat([encoded[:, : self.skipped], self.trunk(encoded)], 1)

    forward_critic = forward_actor


class EncoderPolicy(ActorCriticPolicy):
    """A subclass gives the class of its encoder, which is made from the arrays' shapes."""

    encoder_class: Any
    skipped = 0

    def make_features_extractor(self) -> BaseFeaturesExtractor:
        return FlatParts(self.observation_space)

    def _build_mlp_extractor(self) -> None:
        widths = self.net_arch.get("pi") if isinstance(self.net_arch, dict) else self.net_arch
        if not widths:
            raise InputError(f"net_arch must list one width or more, not {self.net_arch}.")
        encoder = self.encoder_class(self.features_extractor.shapes)
        network: Any = EncoderNetwork(encoder, widths, self.skipped)
        self.mlp_extractor = network
