"""PPO against the recipe's own opponents.

After imitation, the first updates rest on rough values and can undo what was taught. An anchor
charges for the divergence from the policy that the stage began with, and then fades.
"""

from typing import Any, TypeVar

from brainworks.train.models import stored_policy
from brainworks.train.settings import PpoSettings
from brainworks.train.stages.stage import Stage
from brainworks.train.trainer import Workshop

S = TypeVar("S", bound=PpoSettings)


class Ppo(Stage[S]):
    def __init__(self, workshop: Workshop, settings: S, state: dict[str, Any]) -> None:
        super().__init__(workshop, settings, state)
        if settings.anchor:
            state["anchor"] = state.get("anchor") or workshop.keep_checkpoint()
            anchor = stored_policy(str(workshop.folder / state["anchor"]))
            workshop.model.anchor = anchor.to(workshop.model.device)

    def play_round(self, share: float) -> None:
        model, fading = self.workshop.model, self.settings.anchor_share
        model.anchor_weight = self.settings.anchor * (1 - share / fading if share < fading else 0)
        self.workshop.play()
        model.train()
