"""Trains Stable-Baselines3's unmodified PPO for a set time."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import MultiDiscrete

from brainworks.agents import runs
from brainworks.agents.checkpoint import save_checkpoint
from brainworks.agents.networks import ChosenInputs
from brainworks.core.errors import needs_extra
from brainworks.envs.actions import MultiDiscreteActions
from brainworks.envs.episodes import MAX_WORLDS
from brainworks.envs.sb3 import make_vec_env
from brainworks.train.inputs import input_gains
from brainworks.train.recipe import PpoSettings, Recipe

with needs_extra("train"):
    import tensorboard  # noqa: F401 (the logger would find it missing only after setting up)
    import torch
    from stable_baselines3 import PPO
    from stable_baselines3.common.callbacks import BaseCallback
    from stable_baselines3.common.logger import configure
    from stable_baselines3.common.utils import FloatSchedule

SAVE_SECONDS = 60.0
NARROW = 128  # units in a layer
COOLING_SHARE = 0.5  # of the time, at the end, over which the learning rate falls to zero
# Added to the logits of each control's first choices: run, look level, fire, keep the weapon.
FIRST_BIASES = {
    "stance": [1.5],
    "pitch": [3.0] * 7 + [2.5, 2.5, 1.5, 1.5],
    "fire": [0.0, 1.0],
    "weapon": [3.5],
}
ENDLESS = 10**15  # steps; the clock ends training


class Standing(NamedTuple):
    share: float  # of the time
    steps: int
    reward: float  # the mean over recent episodes; NaN before the first ends


class _Clock(BaseCallback):
    """Ends training on time, lowers the learning rate on the way, and saves now and then."""

    def __init__(
        self, recipe: Recipe, save: Callable[[], None], show: Callable[[Standing], object]
    ) -> None:
        super().__init__()
        self.recipe, self.save, self.show = recipe, save, show
        self.began = self.saved = time.monotonic()

    @property
    def share(self) -> float:
        return min(1.0, (time.monotonic() - self.began) / (60.0 * self.recipe.minutes))

    def _on_training_start(self) -> None:
        self.began = self.saved = time.monotonic()

    def _on_step(self) -> bool:
        return self.share < 1.0

    def _on_rollout_end(self) -> None:
        pace = min(1.0, (1.0 - self.share) / COOLING_SHARE)
        self.model.lr_schedule = FloatSchedule(self.recipe.ppo.learning_rate * pace)
        rewards = [episode["r"] for episode in self.model.ep_info_buffer or ()]
        reward = float(np.mean(rewards)) if rewards else float("nan")
        self.show(Standing(self.share, self.num_timesteps, reward))
        if time.monotonic() - self.saved > SAVE_SECONDS:
            self.save()
            self.saved = time.monotonic()


def train_ppo(
    recipe: Recipe, seed: int, folder: Path, threads: int, show: Callable[[Standing], object]
) -> PPO:
    """Train, and save the model in the folder, also when interrupted."""
    # Torch's threads spin while they wait, so they slow the worlds' threads, and crawl if anything
    # else wants a core. Only a wide network gains by them.
    wide = max(recipe.ppo.layers, default=0) > NARROW
    torch.set_num_threads(threads if wide else 1)
    torch.distributions.Distribution.set_default_validate_args(False)  # a tenth of the time
    env = make_vec_env(
        recipe.env_id, recipe.worlds, None, 1 if wide else threads, **recipe.env_options
    )
    model = PPO(
        "MlpPolicy",
        env,
        policy_kwargs=_network(recipe.ppo),
        seed=seed,
        device="cpu",
        **recipe.ppo.model_dump(exclude={"layers", "sensible_start", "inputs"}),
    )
    if recipe.ppo.sensible_start and isinstance(env.action_space, MultiDiscrete):
        _favour_sensible_actions(model)
    model.set_logger(configure(str(folder / runs.LOGS), ["tensorboard"]))
    env.reset()
    env.step(np.zeros((env.num_envs, *(env.action_space.shape or ()))))  # compiles, off the clock
    env.seed(training_seed(seed))

    def save() -> None:
        save_checkpoint(model, folder / runs.MODEL)

    try:
        model.learn(ENDLESS, callback=_Clock(recipe, save, show))
    finally:
        save()
        model.logger.close()
        env.close()
    return model


def _network(settings: PpoSettings) -> dict[str, Any]:
    network: dict[str, Any] = {"net_arch": settings.layers, "activation_fn": torch.nn.ReLU}
    if settings.inputs:
        gains = input_gains(settings.inputs)
        network["features_extractor_class"] = ChosenInputs
        network["features_extractor_kwargs"] = {"fields": [*gains], "gains": [*gains.values()]}
    return network


def _favour_sensible_actions(model: PPO) -> None:
    """Bias the new policy's outputs. A uniform one is always switching weapons, so never fires."""
    biases = [
        bias
        for control, values in MultiDiscreteActions.CONTROLS.items()
        for bias in np.pad(FIRST_BIASES.get(control, [0.0]), (0, len(values)))[: len(values)]
    ]
    with torch.no_grad():
        dict(model.policy.named_parameters())["action_net.bias"].copy_(torch.tensor(biases))


def training_seed(seed: int) -> int:
    """Return the first world's seed, far from the small numbers that people rate agents on."""
    return 2**60 + seed * MAX_WORLDS
