"""The curriculum, with a share of its episodes against past selves."""

from typing import Any

from brainworks.train.settings import SelfPlaySettings
from brainworks.train.stages.curriculum import Curriculum
from brainworks.train.stages.past_selves import PastSelves
from brainworks.train.trainer import Trainer


class SelfPlay(Curriculum[SelfPlaySettings]):
    def __init__(self, trainer: Trainer, settings: SelfPlaySettings, state: dict[str, Any]) -> None:
        self._selves = PastSelves(trainer, state, settings.snapshots, settings.rivals)
        super().__init__(trainer, settings, state)

    def opponent(self, group: int) -> Any:
        if self.trainer.np_random.random() < self.settings.bot_share:
            return super().opponent(group)
        return self._selves.draw()

    def play_round(self, share: float) -> None:
        self._selves.renew(share)
        super().play_round(share)
