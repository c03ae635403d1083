"""Imitation of the swimming rule, beside PPO.

An agent that was trained on dry land never presses up or down, so PPO alone does not find the way
out of deep water. The rule labels the steps in which it swims and sees no enemy, as in DAgger.
"""

from typing import Any, Final

import numpy as np

from brainworks.core.errors import needs_extra
from brainworks.engine.controller import FORWARD, PITCH
from brainworks.envs.spaces.actions import MultiDiscreteActions
from brainworks.envs.spaces.v0.layout import FIELDS, decode
from brainworks.sim.physics.water import SUBMERGED, WADING
from brainworks.train.ppo.backprop import logits_and_values_of
from brainworks.train.ppo.distributions import cross_entropies
from brainworks.train.stages.memory import ReplayMemory
from brainworks.train.stages.swimming import swimming_controls
from brainworks.train.trainer import Trainer

with needs_extra("train"):
    import torch

MEMORY: Final = 2**17  # of the latest steps that were labelled
BATCH_SHARE: Final = 1 / 8  # labelled steps in an update, for each of PPO's own
TAUGHT: Final = slice(FORWARD, PITCH + 1)  # of an action's parts: the keys and the turns
DEEP: Final = (WADING + 0.5) / SUBMERGED  # as a water level is observed


class SwimCoach:
    def __init__(self, trainer: Trainer, weight: float) -> None:
        self._model, self._np_random, self._weight = trainer.model, trainer.np_random, weight
        self._swimming: list[Any] = []  # for each step of the rollout, in which worlds
        self._observations: list[Any] = []  # and what those showed
        self._memory = ReplayMemory(MEMORY)
        self._model.action_hook, self._model.auxiliary_loss = self._watch, self._loss

    def label_rollout(self) -> None:
        controls = swimming_controls(decode(np.concatenate(self._observations)), self._np_random)
        features = self._model.features[np.stack(self._swimming)]
        self._memory.add(features[-MEMORY:], MultiDiscreteActions().encode(controls)[-MEMORY:])
        self._swimming.clear()
        self._observations.clear()

    def _watch(self, actions: Any) -> Any:
        seen = self._model.observations
        alone = seen[:, FIELDS["enemies[0].seen"]] == 0
        self._swimming.append(alone & (seen[:, FIELDS["me.water_level"]] > DEEP))
        self._observations.append(seen[self._swimming[-1]])
        return actions

    def _loss(self) -> torch.Tensor:
        model = self._model
        count = min(max(1, round(BATCH_SHARE * model.batch_size)), len(self._memory))
        if count == 0:
            return torch.zeros((), device=model.device)
        features, labels = self._memory.sample(count, model.device)
        logits = logits_and_values_of(model.policy, features)[0]
        loss = cross_entropies(logits, labels, model.nvec)[TAUGHT].sum()
        model.logger.record("train/swimming_loss", loss.item())
        return self._weight * loss
