"""What every stage of a recipe is."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from brainworks.envs.batch.info import Info
from brainworks.train.settings import StageSettings
from brainworks.train.trainer import Trainer

S = TypeVar("S", bound=StageSettings)


class Stage(ABC, Generic[S]):
    """`state` is plain data that is saved with the model. It is empty unless the run is resumed."""

    def __init__(self, trainer: Trainer, settings: S, state: dict[str, Any]) -> None:
        self.trainer, self.settings, self.state = trainer, settings, state

    @abstractmethod
    def play_round(self, share: float) -> None:
        """Play one rollout and learn from it. `share` is how much of the stage has passed."""

    def on_episode_end(self, world: int, info: Info) -> None:
        """Hear of an episode that has ended. The world has begun its next one already."""
