"""A wrapper that writes a replay of each episode."""

import contextlib
import os
import weakref
from collections.abc import Callable, Sized
from pathlib import Path
from typing import Any, SupportsFloat

import gymnasium

from brainworks.core.errors import InputError, check_function
from brainworks.core.io.files import NameTakenError, check_path, writing
from brainworks.core.jit.first_run import precompile
from brainworks.engine.state import State
from brainworks.envs.single import ArenaEnv
from brainworks.view.precompile import RECORDING_WARM_UPS
from brainworks.view.replay.writer import ReplayRecorder, check_length


class RecordReplay(gymnasium.Wrapper[Any, Any, Any, Any], gymnasium.utils.RecordConstructorArgs):
    """A wrapper that writes each episode as `episode-N.replay`, with the lowest N that is free.

    Args:
        env: A single env from `gymnasium.make`, with at least one opponent.
        folder: Where the files go. It is made if need be.
        episode_trigger: Is given each episode's number, from 0, and says whether to record it.
        name: What the replays call the agent.

    Attributes:
        paths: The files so far. The last takes its name when its episode ends.

    Example:
        >>> env = RecordReplay(gymnasium.make("BrainWorks/Duel-v0"), "replays")
        >>> observation, info = env.reset(seed=0)
        >>> env.close()
        >>> env.paths[0].name
        'episode-0.replay'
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
        self._folder = check_path("folder", folder)
        if episode_trigger is not None:
            check_function("episode_trigger", episode_trigger, "episode")
        gymnasium.utils.RecordConstructorArgs.__init__(
            self, folder=os.fsdecode(folder), episode_trigger=episode_trigger, name=name
        )
        gymnasium.Wrapper.__init__(self, env)
        self._batch = inner._batch
        if env.has_wrapper_attr("_recorder"):
            raise InputError("This env is already being recorded.")
        _check_opponents(self._batch.options.lineup.opponents)
        check_length(self._batch.options.time_limit)
        with writing(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
        precompile(RECORDING_WARM_UPS)
        self._engine = self._batch.engine
        self._trigger, self._name = episode_trigger, str(name)
        self._begun = self._number = 0  # episodes so far, and the first file number to try
        self._recorder: ReplayRecorder | None = None
        self._if_dropped: weakref.finalize[Any, Any] | None = None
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
        with self._engine.watched_by(self._recorder):
            outcome = self.env.step(action)
        if outcome[2] or outcome[3] or self._batch.episode_state.buffers.done[0]:
            self._finish()
        return outcome

    def __getstate__(self) -> dict[str, Any]:
        """A copy leaves the open file to the original, and records from its next reset."""
        return vars(self) | {"_recorder": None, "_if_dropped": None}

    def close(self) -> None:
        self._finish()
        super().close()

    def _begin(self) -> None:
        _check_opponents(self._batch.episode_state.seated[0])
        names = [self._name, *self._batch.episode_state.opponents[0]]
        while self._recorder is None:
            path = self._folder / f"episode-{self._number}.replay"
            self._number += 1
            with contextlib.suppress(NameTakenError):  # other envs may share the folder
                if os.path.lexists(path):
                    continue
                recorder = ReplayRecorder(path, names)
                recorder(self._engine)
                self._recorder, self._state = recorder, self._engine.state
                self._if_dropped = weakref.finalize(self, _cut_off, recorder, os.getpid())
                self.paths.append(path)

    def _finish(self) -> None:
        recorder, self._recorder = self._recorder, None
        if recorder and self._if_dropped:
            self._if_dropped.detach()
            recorder.close()


def _cut_off(recorder: ReplayRecorder, owner: int) -> None:
    """Keep the episode of an env that nobody closed. A forked copy leaves that to the original."""
    if os.getpid() == owner:
        with contextlib.suppress(InputError):  # its folder may be gone by now
            recorder.close(whole=False)


def _check_opponents(opponents: Sized) -> None:
    if not opponents:
        raise InputError("A replay needs an opponent, and this episode has none.")
