"""The curriculum, with a share of its episodes against past selves.

The agent joins a pool at even intervals. Each rival in play costs a pass through its network at
every step, so only a few are: the latest, and some of the others.
"""

import functools
from typing import Any

from brainworks.agents import load_agent
from brainworks.train.bench import Bench
from brainworks.train.settings import SelfPlaySettings
from brainworks.train.stages.curriculum import Curriculum


class SelfPlay(Curriculum[SelfPlaySettings]):
    def __init__(self, bench: Bench, settings: SelfPlaySettings, state: dict[str, Any]) -> None:
        self._load = functools.cache(lambda name: load_agent(bench.folder / name))
        state["pool"] = state.get("pool") or [bench.keep_checkpoint()]
        state.setdefault("rivals", state["pool"][:1])
        super().__init__(bench, settings, state)

    def opponent(self, group: int) -> Any:
        if self.bench.draws.random() < self.settings.bot_share:
            return super().opponent(group)
        return self._load(self.bench.draws.choice(self.state["rivals"]))

    def play_round(self, share: float) -> None:
        pool = self.state["pool"]
        if len(pool) <= share * self.settings.snapshots:
            older = self.bench.draws.permutation(pool)[: self.settings.rivals - 1].tolist()
            pool.append(self.bench.keep_checkpoint())
            self.state["rivals"] = [*older, pool[-1]]
        super().play_round(share)
