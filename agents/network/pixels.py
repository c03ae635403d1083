"""A small convolutional policy for the camera. Saved models name it by this path."""

import math
from typing import Any, Final, cast

from brainworks.agents.network.layers import FINEST_TURN
from brainworks.agents.network.parts import EncoderPolicy, relu_stack, unflattened
from brainworks.agents.network.policies import FINAL_GAIN
from brainworks.core.errors import InputError, needs_extra
from brainworks.envs.spaces.actions import ChoiceActions
from brainworks.envs.spaces.parts import CAMERA
from brainworks.envs.spaces.rows import WHOLE
from brainworks.envs.spaces.spec import V0

with needs_extra("train"):
    import torch
    from stable_baselines3.common.policies import BasePolicy
    from stable_baselines3.common.type_aliases import Schedule

KEYPOINTS: Final = 2  # the first is aimed at
REDNESS: Final = (2.5, -2.5, 0.0)  # what it first looks for, as enemies wear red
COLOUR_GAIN: Final = 8.0  # so that a keypoint can soon single out one colour
MAGNIFICATION: Final = 16.0  # of a keypoint's place, so that a pixel off the crosshair shows
PATCH: Final = 8  # pixels a side
PATCH_UNITS, SCENE_UNITS, STATE_UNITS = 8, 96, 48
LEAD: Final = 4.0  # degrees by which an output of 1 shifts the aim


class Keypoints(torch.nn.Module):
    """Finds where each of a few learned colours is, to less than a pixel: a spatial softmax."""

    moments: torch.Tensor

    def __init__(self, channels: int, height: int, width: int) -> None:
        super().__init__()
        self.colours = torch.nn.Linear(channels, KEYPOINTS, bias=False)
        sides = (torch.arange(side) + 0.5 - side / 2 for side in (height, width))
        # The corners are 45° off the axis, so these are the tangents of the pitch and the yaw.
        places = torch.cartesian_prod(*sides) * torch.tensor([2, -2]) / math.hypot(height, width)
        self.register_buffer("moments", torch.cat([places, places**2], 1), persistent=False)
        self.size = KEYPOINTS * (6 + channels)

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        """Return each one's place on two scales, its spread, and the colour that it found."""
        pixels = pictures.flatten(2)
        weights = (COLOUR_GAIN * self.colours.weight).expand(len(pixels), -1, -1)
        shares = weights.bmm(pixels).softmax(2)
        places, squares = (shares @ self.moments).chunk(2, 2)
        spreads = (squares - places**2).clamp(min=1e-5).sqrt()
        near = torch.nn.functional.softsign(MAGNIFICATION * torch.cat([places, spreads], 2))
        found = shares.bmm(pixels.transpose(1, 2))
        return torch.cat([places, near, 2 * found - 1], 2).flatten(1)


class AimingHead(torch.nn.Module):
    """Gives logits, and charges each turn for its distance from one at the first keypoint.

    The network sets that turn's gain and lead, and how much it counts.
    """

    notches: torch.Tensor
    axes: torch.Tensor  # spreads a pair, for pitch and yaw, over their logits

    def __init__(self, logits: torch.nn.Linear, actions: ChoiceActions) -> None:
        super().__init__()
        self.logits, self.controller = logits, torch.nn.Linear(logits.in_features, 6)
        BasePolicy.init_weights(self.controller, FINAL_GAIN)
        choices = [(n, v) for n, own in actions.CONTROLS.items() if len(own) > 1 for v in own]
        axes = [[float(name == axis) for name, _ in choices] for axis in ("pitch", "yaw")]
        notches = (torch.tensor([value for _, value in choices]) / FINEST_TURN).asinh()
        self.register_buffer("axes", torch.tensor(axes), persistent=False)
        self.register_buffer("notches", notches.float(), persistent=False)

    def forward(self, latent: torch.Tensor) -> torch.Tensor:
        gains, leads, sharpness = self.controller(latent).chunk(3, 1)
        wanted = (1 + gains) * latent[:, :2].atan().rad2deg() + LEAD * leads
        gaps = (wanted / FINEST_TURN).asinh() @ self.axes - self.notches
        strength = torch.nn.functional.softplus(sharpness) @ self.axes
        charged: torch.Tensor = self.logits(latent) - strength * (1 + gaps * gaps).log()
        return charged


class PictureEncoder(torch.nn.Module):
    """Keypoints for aiming, coarse patches for the way ahead, and a layer for any other arrays."""

    def __init__(self, shapes: dict[str, Any]) -> None:
        super().__init__()
        self.shapes, self.key = shapes, CAMERA if CAMERA in shapes else WHOLE
        if len(shapes.get(self.key, ())) != 3:
            raise InputError("PixelPolicy needs a camera.")
        channels, height, width = shapes[self.key]
        patches = (height // PATCH) * (width // PATCH)
        others = sum(math.prod(shape) for key, shape in shapes.items() if key != self.key)
        self.keypoints = Keypoints(channels, height, width)
        self.patches = torch.nn.Conv2d(channels, PATCH_UNITS, PATCH, PATCH)
        self.scene = relu_stack([PATCH_UNITS * patches, SCENE_UNITS])
        self.state = relu_stack([others, STATE_UNITS]) if others else None
        self.size = self.keypoints.size + SCENE_UNITS + STATE_UNITS * bool(others)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        parts = unflattened(features, self.shapes)
        pictures = parts.pop(self.key).contiguous()
        encoded = [self.keypoints(pictures), self.scene(self.patches(pictures).relu().flatten(1))]
        if self.state:
            encoded.append(self.state(torch.cat([own.flatten(1) for own in parts.values()], 1)))
        return torch.cat(encoded, 1)


class PixelPolicy(EncoderPolicy):
    """A Stable-Baselines3 policy for the camera, alone or in a Dict, that a CPU can train.

    Args:
        net_arch: Given in `policy_kwargs`: the widths of the MLP after the encoder. The other
            arguments are those of `ActorCriticPolicy`.

    Example:
        >>> from stable_baselines3 import PPO
        >>> from brainworks.envs.sb3 import make_vec_env
        >>> camera = {"size": (64, 32), "channels": ["rgb"]}
        >>> env = make_vec_env("BrainWorks/Duel-v0", n_envs=4, camera=camera)
        >>> PPO(PixelPolicy, env, n_steps=16, device="cpu").learn(64).num_timesteps
        64
    """

    encoder_class, skipped = PictureEncoder, 2

    def _build(self, lr_schedule: Schedule) -> None:
        super()._build(lr_schedule)
        colours = self.get_parameter("mlp_extractor.encoder.keypoints.colours.weight").data
        if colours.shape[1] >= len(REDNESS):
            colours[0] = 0.0
            colours[0, : len(REDNESS)] = torch.tensor(REDNESS)
        for actions in V0.action_sets.values():
            if isinstance(actions, ChoiceActions) and actions.space() == self.action_space:
                head: Any = AimingHead(cast(torch.nn.Linear, self.action_net), actions)
                self.action_net = head
        settings: dict[str, Any] = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.parameters(), **settings)
