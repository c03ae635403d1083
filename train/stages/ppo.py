"""PPO against the recipe's own opponents.

After imitation, the first updates rest on rough values and can undo what was taught. An anchor
charges for the divergence from the policy that the stage began with, and then fades.
"""

import functools
from typing import Any, TypeVar

from brainworks.core.errors import needs_extra
from brainworks.train.models import stored_policy
from brainworks.train.ppo.fast_ppo import Rollout
from brainworks.train.settings import PpoSettings
from brainworks.train.stages.stage import Stage
from brainworks.train.stages.swim_coach import SwimCoach
from brainworks.train.trainer import Lesson, Trainer

with needs_extra("train"):
    import torch

S = TypeVar("S", bound=PpoSettings)


class Ppo(Stage[S]):
    def __init__(self, trainer: Trainer, settings: S, state: dict[str, Any]) -> None:
        super().__init__(trainer, settings, state)
        self._coach = SwimCoach(trainer, settings.swimming) if settings.swimming else None
        if settings.anchor:
            state["anchor"] = state.get("anchor") or trainer.keep_checkpoint()
            anchor = stored_policy(str(trainer.folder / state["anchor"]))
            trainer.model.anchor = anchor.to(trainer.model.device)

    def play_round(self, share: float) -> None:
        model, fading = self.trainer.model, self.settings.anchor_share
        model.anchor_weight = self.settings.anchor * (1 - share / fading if share < fading else 0)
        self.trainer.play_round(self._lesson)

    def _lesson(self) -> Lesson:
        model = self.trainer.model
        if self._coach:
            self._coach.label_rollout()
        if model.actor is None:
            return model.train
        return functools.partial(model.train_on, Rollout(*map(torch.clone, model.rollout())))
