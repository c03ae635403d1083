"""Imitation of a bot, which labels every step. The values are learned too, for PPO to start from.

In behaviour cloning the bot also drives. In DAgger the learner does, and so is taught how to get
out of its own mistakes.
"""

from typing import Any

import numpy as np

from brainworks.core.errors import needs_extra
from brainworks.train.ppo.backprop import logits_and_values_of
from brainworks.train.ppo.distributions import log_prob_table, log_probs_of
from brainworks.train.settings import ImitationSettings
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
        self._memory: list[torch.Tensor] = []  # features, labels and returns, in a ring
        self._written = 0
        trainer.model.action_hook = self._label_actions
        trainer.env.expert_actions(settings.teacher)  # so that it compiles off the clock

    def play_round(self, share: float) -> None:
        self._labels.clear()
        self.trainer.play_round(self._lesson)

    def _lesson(self) -> Lesson:
        model = self.trainer.model
        self._remember(model.features, np.stack(self._labels), model.rollout_buffer.returns)
        return self._rehearse

    def _rehearse(self) -> None:
        model = self.trainer.model
        batches = self.settings.reuse * model.n_steps * model.n_envs / model.batch_size
        losses = [self._learn() for _ in range(max(1, round(batches)))]
        model.logger.record("train/imitation_loss", float(np.mean(losses)))

    def _label_actions(self, actions: Any) -> Any:
        self._labels.append(self.trainer.env.expert_actions(self.settings.teacher))
        return self._labels[-1] if self.teacher_drives else actions

    def _remember(self, *arrays: Any) -> None:
        fresh = [torch.as_tensor(array).cpu().flatten(0, 1) for array in arrays]
        size = max(self.settings.memory, len(fresh[0]))
        self._memory = self._memory or [part.new_empty((size, *part.shape[1:])) for part in fresh]
        rows = (self._written + torch.arange(len(fresh[0]))) % size
        for column, part in zip(self._memory, fresh, strict=True):
            column.index_copy_(0, rows, part)
        self._written += len(rows)

    def _learn(self) -> float:
        model = self.trainer.model
        rows = torch.randint(min(self._written, len(self._memory[0])), (model.batch_size,))
        features, labels, returns = (c.index_select(0, rows).to(model.device) for c in self._memory)
        logits, values = logits_and_values_of(model.policy, features)
        cross_entropy = -log_probs_of(log_prob_table(logits, model.nvec), labels, model.nvec).mean()
        model.optimizer_step(
            cross_entropy + model.vf_coef * torch.nn.functional.mse_loss(values, returns)
        )
        return cross_entropy.item()


class Dagger(Cloning):
    teacher_drives = False
