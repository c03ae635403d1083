"""A pool of an agent's past selves, which it joins at even intervals.

Each that is in play costs a pass through its network at every step, so only a few are: the latest,
and some of the others.
"""

import functools
from typing import Any

from brainworks.agents import load_agent
from brainworks.envs.config.lineup import Opponent
from brainworks.train.trainer import Trainer


class PastSelves:
    """It keeps its `pool` and its `rivals` in a stage's state."""

    def __init__(
        self, trainer: Trainer, state: dict[str, Any], snapshots: int, rivals: int
    ) -> None:
        self._trainer, self._state, self._snapshots, self._rivals = (
            trainer,
            state,
            snapshots,
            rivals,
        )
        self._load = functools.cache(lambda name: load_agent(trainer.folder / name))
        state["pool"] = state.get("pool") or [trainer.keep_checkpoint()]
        state.setdefault("rivals", state["pool"][:1])

    def draw(self) -> Opponent:
        return self._load(self._trainer.np_random.choice(self._state["rivals"]))

    def renew(self, share: float) -> None:
        """`share` is how much of the stage has passed."""
        pool = self._state["pool"]
        if len(pool) <= share * self._snapshots:
            older = self._trainer.np_random.permutation(pool)[: self._rivals - 1].tolist()
            pool.append(self._trainer.keep_checkpoint())
            self._state["rivals"] = [*older, pool[-1]]
