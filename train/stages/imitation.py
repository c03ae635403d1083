"""Imitation of a bot, which labels every step. The values are learned too, for PPO to start from.

In behaviour cloning the bot also drives. In DAgger the learner does, and so is taught how to get
out of its own mistakes.
"""

from typing import Any

import numpy as np

from brainworks.core.errors import needs_extra
from brainworks.train.ppo.backprop import logits_and_values_of
from brainworks.train.ppo.distributions import cross_entropies
from brainworks.train.settings import ImitationSettings
from brainworks.train.stages.memory import ReplayMemory
from brainworks.train.stages.stage import Stage
from brainworks.train.trainer import Lesson, Trainer

with needs_extra("train"):
    import torch


class Cloning(Stage[ImitationSettings]):
    teacher_drives = True

    def __init__(
        self, trainer: Trainer, settings: ImitationSettings, state: dict[str, Any]
    ) -> None:
        super().__init__(trainer, settings, state)
        self._labels: list[Any] = []
        self._memory = ReplayMemory(max(settings.memory, trainer.model.rollout_rows))
        trainer.model.action_hook = self._label_actions
        trainer.env.expert_actions(settings.teacher)  # so that it compiles off the clock

    def play_round(self, share: float) -> None:
        self._labels.clear()
        self.trainer.play_round(self._lesson)

    def _lesson(self) -> Lesson:
        model = self.trainer.model
        rollout = model.rollout()
        self._memory.add(rollout.features, np.concatenate(self._labels), rollout.returns)
        return self._rehearse

    def _rehearse(self) -> None:
        model = self.trainer.model
        batches = self.settings.reuse * model.rollout_rows / model.batch_size
        losses = [self._learn() for _ in range(max(1, round(batches)))]
        model.logger.record("train/imitation_loss", float(np.mean(losses)))

    def _label_actions(self, actions: Any) -> Any:
        self._labels.append(self.trainer.env.expert_actions(self.settings.teacher))
        return self._labels[-1] if self.teacher_drives else actions

    def _learn(self) -> float:
        model = self.trainer.model
        features, labels, returns = self._memory.sample(model.batch_size, model.device)
        logits, values = logits_and_values_of(model.policy, features)
        loss = cross_entropies(logits, labels, model.nvec).sum()
        model.optimizer_step(loss + model.vf_coef * torch.nn.functional.mse_loss(values, returns))
        return loss.item()


class Dagger(Cloning):
    teacher_drives = False
