"""Parts of policy networks. Saved models name these classes, so they must stay where they are."""

from typing import Any, cast

from gymnasium.spaces import Space

from brainworks.agents.network import features, layers
from brainworks.agents.network.team_features import TEAM_INPUTS, network_features
from brainworks.core.errors import InputError, needs_extra
from brainworks.envs.spaces.actions import MultiDiscreteActions
from brainworks.envs.spaces.team.actions import TeamMultiDiscreteActions
from brainworks.envs.spaces.team.layout import SIZE as TEAM_VECTOR
from brainworks.envs.spaces.v0.layout import ENEMY_SLOTS, SIZE
from brainworks.sim.command import MESSAGE_NAMES

with needs_extra("train"):
    import torch
    from stable_baselines3.common.policies import ActorCriticPolicy, BasePolicy
    from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
    from stable_baselines3.common.type_aliases import Schedule

FINAL_GAIN = 0.01  # of the first weights of layers that give logits, so that those start level
LIBRARY_DEFAULT = {"pi": [64, 64], "vf": [64, 64]}  # what net_arch becomes if it is not given

Parts = dict[str, Any]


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


class SharedFeatures(BaseFeaturesExtractor):
    """It learns nothing."""

    def __init__(self, space: Space[Any]) -> None:
        super().__init__(space, features.SIZE + TEAM_INPUTS * (space.shape == (TEAM_VECTOR,)))

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        rows = network_features(observations.detach().cpu().numpy())
        return torch.from_numpy(rows).to(observations.device)


class SharedNetwork(torch.nn.ModuleDict):
    """Turns features into logits and a value, in the place of a policy's MLP."""

    latent_dim_vf = 1
    notches: torch.Tensor
    axes: torch.Tensor  # spreads a pair, for yaw and pitch, over the turns
    term_sums: torch.Tensor
    rival_sums: torch.Tensor

    def __init__(self, widths: list[int], in_team: bool = False) -> None:
        shapes = layers.layer_shapes(widths, in_team)
        super().__init__({name: torch.nn.Linear(*shape) for name, shape in shapes.items()})
        self.widths, self.latent_dim_pi = widths, sum(layers.COUNTS) + len(MESSAGE_NAMES) * in_team
        for name, layer in self.items():
            BasePolicy.init_weights(layer, FINAL_GAIN if name in ("wants", "output") else 2**0.5)
        turns = torch.tensor([layers.YAWS, layers.PITCHES])
        for name, constant in {  # torch multiplies matrices sooner than it sums short axes
            "notches": torch.tensor(layers.NOTCHES),
            "axes": torch.eye(2).repeat_interleave(turns, 1),
            "term_sums": torch.eye(2).repeat_interleave(layers.TERMS, 0),
            "rival_sums": torch.eye(layers.RIVAL_UNITS).repeat(ENEMY_SLOTS, 1),
        }.items():
            self.register_buffer(name, constant, persistent=False)

    def forward(self, inputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        part = {name: inputs[:, own] for name, own in features.COLUMNS.items()}
        hidden = self["scene"](part["scene"])
        if "team" in self:
            hidden = hidden + self["team"](inputs[:, features.SIZE :])
        hidden = hidden.relu_()
        rivals = self["rival"](part["rivals"].reshape(-1, layers.RIVAL_INPUTS)).relu_()
        crowd = rivals.view(len(inputs), -1) @ self.rival_sums
        hidden = torch.cat([hidden, *self._choose_place(hidden, part), crowd], 1)
        for name in layers.hidden_names(self.widths):
            hidden = self[name](hidden).relu_()
        sizes = [*layers.OUTPUTS.values(), self.latent_dim_pi - sum(layers.COUNTS)]
        outputs = self["output"](hidden).split(sizes, 1)
        keys, turns, buttons, keep, weapons, gains, sharpness, value, messages = outputs
        turns = turns - self._turn_charges(gains, sharpness, part)
        keep = keep + (weapons * part["held"]).sum(1, keepdim=True)
        weapons = weapons + part["barred_weapons"]
        return torch.cat([keys, turns, buttons, keep, weapons, messages], 1), value

    def _choose_place(self, hidden: torch.Tensor, part: Parts) -> list[torch.Tensor]:
        """Attend to the places. Return the blend of their traits, and each one's share in it."""
        places = part["places"].unflatten(1, (layers.TRAITS, features.PLACES))
        worths, tastes = self["wants"](hidden).split([features.PLACES, layers.TRAITS], 1)
        scores = (worths + part["barred_places"]).unsqueeze(1).baddbmm(tastes.unsqueeze(1), places)
        shares = scores.softmax(2)
        return [shares.bmm(places.transpose(1, 2)).squeeze(1), shares.squeeze(1)]

    def _turn_charges(self, gains: torch.Tensor, sharpness: torch.Tensor, part: Parts) -> Any:
        """Charge each turn for its distance from the controller's."""
        terms = part["sightings"]
        wanted = terms[:, :: layers.TERMS].addmm(gains * terms, self.term_sums)
        gaps = (wanted / layers.FINEST_TURN).asinh() @ self.axes - self.notches
        strength = layers.SHARPNESS * torch.nn.functional.softplus(sharpness) * part["aiming"]
        return strength @ self.axes * (1.0 + gaps * gaps).log()

    def forward_actor(self, inputs: torch.Tensor) -> torch.Tensor:
        return self.forward(inputs)[0]

    def forward_critic(self, inputs: torch.Tensor) -> torch.Tensor:
        return self.forward(inputs)[1]


class SharedPolicy(ActorCriticPolicy):
    """The network of the pretrained agents, as a Stable-Baselines3 policy.

    It shares its weights between items and between enemies, and aims through a learned controller.
    It needs the vector observation and the multi-discrete actions, of the team modes or the others.

    Args:
        net_arch: Given in `policy_kwargs`: the widths of two or more layers. The other arguments
            are those of `ActorCriticPolicy`.

    Example:
        >>> from brainworks.envs.sb3 import make_vec_env
        >>> from brainworks.train.models import FastPPO
        >>> env = make_vec_env("BrainWorks/Duel-v0", n_envs=4)
        >>> model = FastPPO(SharedPolicy, env, policy_kwargs={"net_arch": [64, 64]}, device="cpu")
        >>> model.policy.widths
        [64, 64]
    """

    needs_raw_observations = True

    @property
    def widths(self) -> list[int]:
        return list(self.net_arch if isinstance(self.net_arch, list) else layers.USUAL_WIDTHS)

    def make_features_extractor(self) -> BaseFeaturesExtractor:
        return SharedFeatures(self.observation_space)

    def _build(self, lr_schedule: Schedule) -> None:
        spaces = self.observation_space.shape, self.action_space
        in_team = spaces == ((TEAM_VECTOR,), TeamMultiDiscreteActions().space())
        if not in_team and spaces != ((SIZE,), MultiDiscreteActions().space()):
            raise InputError("SharedPolicy needs the plain observation, and multidiscrete actions.")
        if len(self.widths) < 2 or self.net_arch not in (self.widths, LIBRARY_DEFAULT):
            raise InputError(f"net_arch must list two widths or more, not {self.net_arch}.")
        network: Any = SharedNetwork(self.widths, in_team)
        self.mlp_extractor = network
        self.action_net = self.value_net = cast(Any, torch.nn.Identity())
        settings: dict[str, Any] = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.parameters(), **settings)
