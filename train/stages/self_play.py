"""The curriculum, with a share of its episodes against past selves.

The agent joins a pool at even intervals. Each past self in play costs a pass through its network at
every step, so only a few are: the latest, and some of the others.
"""

import functools
from typing import Any

from brainworks.agents import load_agent
from brainworks.train.settings import SelfPlaySettings
from brainworks.train.stages.curriculum import Curriculum
from brainworks.train.trainer import Trainer


class SelfPlay(Curriculum[SelfPlaySettings]):
    def __init__(self, trainer: Trainer, settings: SelfPlaySettings, state: dict[str, Any]) -> None:
        self._load = functools.cache(lambda name: load_agent(trainer.folder / name))
        state["pool"] = state.get("pool") or [trainer.keep_checkpoint()]
        state.setdefault("rivals", state["pool"][:1])
        super().__init__(trainer, settings, state)

    def opponent(self, group: int) -> Any:
        if self.trainer.np_random.random() < self.settings.bot_share:
            return super().opponent(group)
        return self._load(self.trainer.np_random.choice(self.state["rivals"]))

    def play_round(self, share: float) -> None:
        pool = self.state["pool"]
        if len(pool) <= share * self.settings.snapshots:
            older = self.trainer.np_random.permutation(pool)[: self.settings.rivals - 1].tolist()
            pool.append(self.trainer.keep_checkpoint())
            self.state["rivals"] = [*older, pool[-1]]
        super().play_round(share)
