"""The `events` option: what happened in each world during the last step."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from brainworks.engine.engine import Engine
from brainworks.engine.workers import NO_WORLDS, Indices
from brainworks.sim.events import describe_event

Events = list[dict[str, Any]]


class EventLog:
    """Watches an engine's every tick. An episode's first events are those of its spawns."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._playing = engine, NO_WORLDS
        self._events: list[Events] = [[] for _ in engine.all_worlds]
        self._noted_at = np.zeros(len(engine.all_worlds), np.int64)  # ms
        engine.spectators += (self._note_tick,)

    def begin_episodes(self, world_ids: Indices) -> None:
        self._clear(world_ids)
        self._note(world_ids)

    def begin_step(self, world_ids: Indices) -> None:
        self._playing = world_ids
        self._clear(world_ids)

    def by_learner(self, learners: int) -> NDArray[np.object_]:
        lists = np.empty(len(self._events) * learners, object)
        for row in range(len(lists)):
            lists[row] = list(self._events[row // learners])
        return lists

    def _clear(self, world_ids: Indices) -> None:
        self._noted_at[world_ids] = self._engine.state.worlds["time"][world_ids]
        for world in world_ids.tolist():
            self._events[world] = []

    def _note_tick(self, engine: Engine) -> None:
        """A match that ends in mid-step stands still, and keeps its last tick's events."""
        moved = engine.state.worlds["time"][self._playing] != self._noted_at[self._playing]
        self._note(self._playing[moved])

    def _note(self, world_ids: Indices) -> None:
        worlds = self._engine.state.worlds
        times, counts = worlds["time"], worlds["event_count"]
        self._noted_at[world_ids] = times[world_ids]
        for world in world_ids[counts[world_ids] > 0].tolist():
            time, events = {"time": int(times[world]) / 1000}, worlds["events"][world]
            self._events[world] += [time | describe_event(e) for e in events[: counts[world]]]
