"""A wrapper that writes a replay of each episode."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, SupportsFloat

import gymnasium

from brainworks.arena.library import as_path
from brainworks.core.errors import InputError
from brainworks.engine.batch import Engine
from brainworks.engine.setup import check_player_count
from brainworks.engine.state import State
from brainworks.engine.workers import Indices, Job
from brainworks.envs.single import ArenaEnv
from brainworks.view.replay.writer import Recorder, check_length
from brainworks.view.video_files import NameTakenError, check_new, writing


class _RecordedEngine(Engine):
    """Takes an engine's place, since a step may be several ticks and a replay needs each."""

    recorder: Recorder | None = None

    def __init__(self, engine: Engine) -> None:
        vars(self).update(vars(engine))

    def step(self, ticks: int = 1, chosen: Indices | None = None, then: Job | None = None) -> None:
        if self.recorder is None:
            super().step(ticks, chosen, then)
            return
        for _ in range(ticks):
            super().step(1, chosen)
            self.recorder(self)
        super().step(0, chosen, then)


class RecordReplay(gymnasium.Wrapper[Any, Any, Any, Any], gymnasium.utils.RecordConstructorArgs):
    """Writes `episode-N.replay` into a folder, with the lowest N that is free.

    `episode_trigger` is given each episode's number, from 0, and says whether to record it.
    `paths` lists the files written so far.
    """

    def __init__(
        self,
        env: gymnasium.Env[Any, Any],
        folder: str | os.PathLike[str],
        episode_trigger: Callable[[int], bool] | None = None,
        name: str = "agent",
    ) -> None:
        inner = getattr(env, "unwrapped", None)
        if not isinstance(inner, ArenaEnv):
            raise InputError(f"RecordReplay wraps one env from gymnasium.make, not {env!r:.80}.")
        if not isinstance(folder, str | os.PathLike) or "\0" in os.fsdecode(folder):
            raise InputError(f"folder must be a path, not {folder!r:.80}.")
        if episode_trigger is not None and not callable(episode_trigger):
            raise InputError(f"episode_trigger must be a function, not {episode_trigger!r:.80}.")
        gymnasium.utils.RecordConstructorArgs.__init__(
            self, folder=os.fsdecode(folder), episode_trigger=episode_trigger, name=name
        )
        gymnasium.Wrapper.__init__(self, env)
        self._episodes, self._folder = inner._episodes, as_path(os.fsdecode(folder))
        if isinstance(self._episodes.engine, _RecordedEngine):
            raise InputError("This env is already being recorded.")
        check_player_count(1 + len(self._episodes.options.lineup.opponents))
        check_length(self._episodes.options.time_limit)
        with writing(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
        self._engine = self._episodes.engine = _RecordedEngine(self._episodes.engine)
        self._trigger, self._name = episode_trigger, str(name)
        self._begun = self._number = 0  # episodes so far, and the first file number to try
        self._recorder: Recorder | None = None
        self._state: State | None = None
        self.paths: list[Path] = []

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        self._finish()
        first = self.env.reset(seed=seed, options=options)
        if self._trigger is None or self._trigger(self._begun):
            self._begin()
        self._begun += 1
        return first

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]:
        if self._engine.state is not self._state:  # set_state has put another match in its place
            self._finish()
        self._engine.recorder = self._recorder
        try:
            outcome = self.env.step(action)
        finally:
            self._engine.recorder = None
        if outcome[2] or outcome[3] or self._episodes.ledger.accounts.ended[0]:
            self._finish()
        return outcome

    def __getstate__(self) -> dict[str, Any]:
        """A copy leaves the open file to the original, and records from its next reset."""
        return vars(self) | {"_recorder": None}

    def close(self) -> None:
        self._finish()
        super().close()

    def _begin(self) -> None:
        names = [self._name, *self._episodes.ledger.opponents[0]]
        while self._recorder is None:
            path = self._folder / f"episode-{self._number}.replay"
            self._number += 1
            with contextlib.suppress(NameTakenError):  # other envs may share the folder
                check_new(path)
                recorder = Recorder(path, names)
                recorder(self._engine)
                self._recorder, self._state = recorder, self._engine.state
                self.paths.append(path)

    def _finish(self) -> None:
        recorder, self._recorder = self._recorder, None
        if recorder:
            recorder.close()
