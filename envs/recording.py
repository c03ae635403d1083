"""A wrapper that writes a replay of each episode."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, SupportsFloat

import gymnasium

from brainworks.core.errors import InputError
from brainworks.envs.batch.replays import EpisodeRecorder
from brainworks.envs.single import ArenaEnv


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
            raise InputError(
                f"RecordReplay wraps one env from gymnasium.make, not {env!r:.80}. "
                "Any of our envs has the method unwrapped.record_replays."
            )
        if env.has_wrapper_attr("_recorder"):
            raise InputError("This env is already being recorded.")
        self._batch, engine = inner._batch, inner._batch.engine
        self._state = engine.state
        self._recorder = EpisodeRecorder(
            inner._batch.options, engine, [0], folder, episode_trigger, name
        )
        gymnasium.utils.RecordConstructorArgs.__init__(
            self, folder=os.fsdecode(folder), episode_trigger=episode_trigger, name=name
        )
        gymnasium.Wrapper.__init__(self, env)
        self.paths: list[Path] = self._recorder.paths

    def note(self, **numbers: float) -> None:
        """Record some of the agent's own numbers at this moment, such as `value=0.3`.

        They go to `episode-N.replay.curves.csv`, and the 3D viewer plots them. In an episode that
        is not being recorded, this does nothing.
        """
        self._recorder.note(0, numbers)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        self._recorder.finish([0])
        first = self.env.reset(seed=seed, options=options)
        self._recorder.begin([0], self._batch.episode_state)
        self._state = self._batch.engine.state
        return first

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]:
        batch, recorder = self._batch, self._recorder
        if batch.engine.state is not self._state:  # set_state has put another match in its place
            recorder.finish([0])
        with batch.engine.watched_by(recorder if recorder.is_recording else None):
            outcome = self.env.step(action)
        if outcome[2] or outcome[3] or batch.episode_state.buffers.done[0]:
            recorder.finish([0])
        return outcome

    def close(self) -> None:
        self._recorder.finish([0])
        super().close()
