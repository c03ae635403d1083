"""Telling, from outside, when bots are stuck."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.bots import mind
from brainworks.core.clock import DT, TICK_MS, TICKS_PER_SECOND
from brainworks.core.vec import xyz
from brainworks.engine.engine import Engine

STUCK_RADIUS: Final = 64.0  # u
STUCK_TICKS: Final = 10 * TICKS_PER_SECOND
SAMPLE_TICKS: Final = 5
POSTS: Final = (mind.GUARD, mind.HIDE_FLAG, mind.JOIN)
AT_POST: Final = 0.5  # s


class StuckWatch:
    """Counts stays of ten seconds within 64 u of one spot that no fight or timed item excuses.

    It is the stricter for testing a cube around that spot, and not a ball.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.places = np.zeros((STUCK_TICKS // SAMPLE_TICKS, *shape, 3))
        self.unexcused = np.zeros(shape, int)  # samples in a row
        self.stuck = np.zeros(shape, bool)
        self.samples = self.stays = 0
        self.seconds = 0.0  # in such stays, from their beginnings

    def look(self, engine: Engine) -> None:
        """Call this every SAMPLE_TICKS."""
        body = engine.state.players["status"]["body"]
        origins = xyz(body.ravel()["origin"]).reshape(self.places.shape[1:])
        self.sample(origins, body["dead"] | _is_busy(engine))

    def sample(self, origins: NDArray[Any], excused: NDArray[np.bool_]) -> None:
        self.places[self.samples % len(self.places)] = origins
        self.samples += 1
        self.unexcused = np.where(excused, 0, self.unexcused + 1)
        confined = np.ptp(self.places, axis=0).max(axis=-1) <= 2 * STUCK_RADIUS
        before, self.stuck = self.stuck, confined & (self.unexcused >= len(self.places))
        begun = int((self.stuck & ~before).sum())
        self.stays += begun
        self.seconds += DT * (STUCK_TICKS * begun + SAMPLE_TICKS * int((self.stuck & before).sum()))


def _is_busy(engine: Engine) -> NDArray[np.bool_]:
    """Tell which bots are fighting, at a post, or waiting for an item that they have timed."""
    minds, percepts = engine.state.minds, engine.state.percepts
    goal = minds["goal"]
    due = np.take_along_axis(percepts["items"]["due"], goal["item_index"][..., None], -1)[..., 0]
    waiting = (goal["kind"] == mind.ITEM) & (due > percepts["time"] + TICK_MS)
    posted = np.isin(goal["kind"], POSTS) & (minds["travel"]["time_left"] < AT_POST)
    busy: NDArray[np.bool_] = waiting | posted | (minds["focus"]["target_tag"] != 0)
    return busy
