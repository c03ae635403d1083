"""The Gymnasium `Env`: a batch of one. `docs/environments.md` describes spaces and options."""

from typing import Any, ClassVar

import gymnasium

from brainworks.core.errors import InputError
from brainworks.envs.batch.env import BatchedEnv
from brainworks.envs.batch.info import Info
from brainworks.envs.batch.mixin import ArenaEnvMixin
from brainworks.envs.batch.rendering import render_metadata
from brainworks.envs.config.lineup import with_seed
from brainworks.envs.config.options import DEFAULTS, DUEL, FREE_FOR_ALL, TASK, Options
from brainworks.envs.spaces.buffer import Observations, observation_space


class ArenaEnv(ArenaEnvMixin, gymnasium.Env[Observations, Any]):
    mode: ClassVar[str]
    metadata: dict[str, Any] = render_metadata(DEFAULTS["ticks_per_step"])

    def __init__(self, **options: Any) -> None:
        parsed = Options.parse(self.mode, options)
        if parsed.learners > 1:
            raise InputError("Several learners need make_vec, make_vec_env or parallel_env.")
        self._batch = BatchedEnv(parsed)
        self.render_mode = self._batch.options.render_mode
        self.metadata = render_metadata(self._batch.options.interface.ticks_per_step)
        self.observation_space = observation_space(self._batch.options.interface)
        self.action_space = self._batch.actions.space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Info]:
        batch = self._batch
        changes = with_seed(batch.check_changes(options), seed)
        super().reset(seed=None if seed is None else int(seed))
        batch.reset(batch.engine.all_worlds, [changes], self.np_random)
        batch.show()
        return batch.observe()[0], batch.report().dicts()[0]

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, Info]:
        batch = self._batch
        observations = batch.step(action, False)
        if self.render_mode:
            batch.show()
        reward, terminated, truncated, info = batch.report().alone()
        return observations[0], reward, terminated, truncated, info

    def expert_actions(self, skill: Any = 5) -> Any:
        return super().expert_actions(skill)[0]

    def render(self) -> Any:
        frames = self._batch.render()
        return frames and frames[0]

    def close(self) -> None:
        self._batch.close()


class DuelEnv(ArenaEnv):
    """One agent against one bot."""

    mode = DUEL


class FreeForAllEnv(ArenaEnv):
    """One agent against up to seven bots, which fight each other too."""

    mode = FREE_FOR_ALL


class TaskEnv(ArenaEnv):
    """One agent with a reward of its own to earn, and perhaps no opponent."""

    mode = TASK
