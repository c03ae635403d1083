"""The native Stable-Baselines3 `VecEnv`."""

from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np

from brainworks.core.errors import InputError, needs_extra
from brainworks.engine.match_config import check_seed
from brainworks.envs.batch.env import BatchedEnv
from brainworks.envs.batch.info import Info
from brainworks.envs.batch.mixin import ArenaEnvMixin
from brainworks.envs.batch.rendering import HUMAN, render_metadata
from brainworks.envs.config.limits import select
from brainworks.envs.config.lineup import with_seed
from brainworks.envs.config.options import DEFAULTS, Options
from brainworks.envs.spaces.buffer import Observations, observation_space
from brainworks.view.render.text import Image

with needs_extra("train"):
    from stable_baselines3.common.vec_env import VecEnv, VecMonitor
    from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

__all__ = ["make_vec_env"]


def make_vec_env(
    env_id: str, n_envs: int = 1, seed: int | None = None, threads: int = 1, **options: Any
) -> VecEnv:
    """Return `n_envs` worlds as one `VecEnv`, inside a `VecMonitor` that logs their episodes."""
    env = ArenaVecEnv(BatchedEnv(Options.for_id(env_id, options), n_envs, threads))
    if seed is not None:
        env.seed(check_seed(seed))
    return VecMonitor(env)


class ArenaVecEnv(ArenaEnvMixin, VecEnv):
    def __init__(self, batch: BatchedEnv) -> None:
        self._batch = batch
        self._actions: Any = None
        self.render_mode = batch.options.render_mode
        spaces = observation_space(batch.options.interface), batch.actions.space()
        super().__init__(batch.rows, *spaces)
        self.metadata = render_metadata(batch.options.interface.ticks_per_step)

    def reset(self) -> Observations:
        batch, pairs = self._batch, list(zip(self._options, self._seeds, strict=True))
        firsts = pairs[:: batch.options.learners]  # a world goes by its first learner
        try:
            changes = [with_seed(batch.check_changes(given), seed) for given, seed in firsts]
        finally:  # a bad option must not spoil the next reset too
            self._reset_seeds()
            self._reset_options()
        batch.reset(batch.engine.all_worlds, changes)
        self.reset_infos = batch.report().dicts()
        batch.show()
        return batch.observe()

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, ended, endings = self.step_without_infos(self._actions)
        infos = self._batch.report().dicts()
        for info in infos:
            info["TimeLimit.truncated"] = False
        for row, info in endings.items():
            infos[row] = info
        return observations, rewards, ended, infos

    def step_without_infos(self, actions: Any) -> tuple[Observations, Any, Any, dict[int, Info]]:
        """Step, but make an info only for each row whose episode has ended."""
        observations = self._batch.step(actions, True)
        self._batch.show()
        report = self._batch.report()
        rewards, (terminated, truncated) = report.rewards(), report.flags()
        ended = terminated | truncated
        endings = self._restart(observations, ended, truncated)
        return observations, rewards.astype(np.float32), ended, endings

    def _restart(self, observations: Observations, ended: Any, truncated: Any) -> dict[int, Info]:
        """Begin anew where episodes have ended. Return their last infos, by row."""
        if not np.count_nonzero(ended):
            return {}
        batch, rows = self._batch, np.flatnonzero(ended)
        endings = dict(zip(rows.tolist(), batch.report().dicts(rows), strict=True))
        for row, info in endings.items():
            info["terminal_observation"] = observations[row].copy()
            info["TimeLimit.truncated"] = bool(truncated[row])
        batch.restart_ended(observations)
        for row, first in zip(endings, batch.report().dicts(rows), strict=True):
            self.reset_infos[row] = first
        return endings

    def get_images(self) -> Sequence[Image | None]:
        return self._batch.render() or [None] * self.num_envs

    def render(self, mode: str | None = None) -> Image | None:
        if self.render_mode == HUMAN and mode in (None, HUMAN):
            self._batch.render()
            return None
        return super().render(mode)

    def close(self) -> None:
        self._batch.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * len(self._select(indices))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if attr_name in DEFAULTS:
            raise InputError(
                f"set_attr cannot change {attr_name!r}. Use set_next_episode for the skill, "
                "arena and seed, and a new environment for anything else."
            )
        if len(set(self._select(indices))) != self.num_envs:
            raise InputError("The worlds share their attributes, so set_attr takes no indices.")
        setattr(self, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """Offer `set_next_episode`, the one method that a single world of the batch has."""
        if method_name != "set_next_episode":
            raise AttributeError(f"env_method offers set_next_episode alone, not {method_name!r}.")
        rows, learners = self._select(indices), self._batch.options.learners
        self.set_next_episode(list(dict.fromkeys(row // learners for row in rows)), *args, **kwargs)
        return [None] * len(rows)

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: Any = None
    ) -> list[bool]:
        return [False] * len(self._select(indices))

    def _select(self, indices: VecEnvIndices) -> list[int]:
        return select(list(indices) if isinstance(indices, Iterable) else indices, self.num_envs)
