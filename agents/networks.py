"""Parts of policy networks. Saved models name these classes, so they must stay where they are."""

from typing import Any

from gymnasium.spaces import Space

from brainworks.core.errors import needs_extra

with needs_extra("train"):
    import torch
    from stable_baselines3.common.torch_layers import BaseFeaturesExtractor


class ChosenInputs(BaseFeaturesExtractor):
    """Passes on some fields of the observation, each times a fixed gain. It learns nothing."""

    fields: torch.Tensor
    gains: torch.Tensor

    def __init__(self, space: Space[Any], fields: list[int], gains: list[float]) -> None:
        super().__init__(space, len(fields))
        self.register_buffer("fields", torch.tensor(fields))
        self.register_buffer("gains", torch.tensor(gains))

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        return observations.index_select(1, self.fields) * self.gains
