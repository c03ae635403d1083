"""The native Stable-Baselines3 `VecEnv`."""

from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from brainworks.core.errors import InputError, needs_extra
from brainworks.engine.match_config import check_seed
from brainworks.envs.batch.env import BatchedEnv
from brainworks.envs.batch.info import Info, Mask
from brainworks.envs.batch.mixin import ArenaEnvMixin
from brainworks.envs.batch.sb3_record import UNWRAPPED_STEP
from brainworks.envs.config.help_text import with_team_reference
from brainworks.envs.config.limits import select
from brainworks.envs.config.lineup import with_seed
from brainworks.envs.config.options import Options, check_attribute
from brainworks.envs.config.render_modes import HUMAN, render_metadata
from brainworks.envs.spaces.forms import observation_space
from brainworks.envs.spaces.rows import Observations, copied, take
from brainworks.view.render.text import Image

with needs_extra("train"):
    from stable_baselines3.common.vec_env import VecEnv, VecMonitor
    from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

__all__ = ["make_vec_env"]


def make_vec_env(
    env_id: str, n_envs: int = 1, seed: int | None = None, threads: int = 1, **options: Any
) -> VecEnv:
    """Create a Stable-Baselines3 vector environment that runs in this process.

    Args:
        env_id: A registered id, such as "BrainWorks/Duel-v0".
        n_envs: The number of learners. With `learners=k`, k of them share each world.
        seed: Of the first reset. Environment i gets `seed + i`.
        threads: Of the simulation. Results do not depend on it.
        **options: Such as `skill`, `arena` and `reward`. `help(env.unwrapped)` lists them.

    Returns:
        The environment, wrapped in a `VecMonitor`.

    Raises:
        InputError: If an option is unknown or out of range.

    Example:
        >>> make_vec_env("BrainWorks/Duel-v0", n_envs=8, skill=2).reset().shape
        (8, 334)
    """
    env = ArenaVecEnv(BatchedEnv(Options.for_id(env_id, options), n_envs, threads))
    if seed is not None:
        env.seed(check_seed(seed))
    return VecMonitor(env)


@with_team_reference
class ArenaVecEnv(ArenaEnvMixin, VecEnv):
    """Any of our environments as a Stable-Baselines3 `VecEnv`. Get one from `make_vec_env`.

    Example:
        >>> from stable_baselines3 import PPO
        >>> env = make_vec_env("BrainWorks/Duel-v0", n_envs=4, seed=0, reward="shaped")
        >>> PPO("MlpPolicy", env, n_steps=16, device="cpu").learn(64).num_timesteps
        64
    """

    def __init__(self, batch: BatchedEnv) -> None:
        self._batch = batch
        self._actions: ArrayLike = ()
        self.render_mode = batch.options.render_mode
        spaces = observation_space(batch.options.interface), batch.action_set.space()
        super().__init__(batch.num_envs, *spaces)
        self.metadata = render_metadata(batch.options.interface.ticks_per_step)

    def reset(self) -> Observations:
        batch, pairs = self._batch, list(zip(self._options, self._seeds, strict=True))
        firsts = pairs[:: batch.options.learners]  # a world goes by its first learner
        try:
            changes = [
                with_seed(batch.check_changes(given, [world]), seed)
                for world, (given, seed) in enumerate(firsts)
            ]
        finally:  # a bad option must not spoil the next reset too
            self._reset_seeds()
            self._reset_options()
        batch.reset(batch.engine.all_worlds, changes)
        self.reset_infos = batch.results.infos()
        batch.update_window()
        return batch.observe()

    def step_async(self, actions: ArrayLike) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, done, endings = self.step_with_final_infos(self._actions)
        infos = self._batch.results.infos()
        for info in infos:
            info["TimeLimit.truncated"] = False
        for row, info in endings.items():
            infos[row] = info
        return observations, rewards, done, infos

    def step_with_final_infos(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float32], Mask, dict[int, Info]]:
        """Step, but make an info only for each row whose episode has ended."""
        observations = self._batch.step(actions)
        self._batch.update_window()
        results = self._batch.results
        rewards, (terminated, truncated) = results.rewards(np.float32), results.flags()
        done = terminated | truncated
        if not done.any():
            return observations, rewards, done, {}
        endings = self._restart(observations, done, truncated & ~terminated)
        return observations, rewards, done, endings

    def _restart(self, observations: Observations, done: Mask, truncated: Mask) -> dict[int, Info]:
        """Begin anew where episodes have ended. Return their last infos, by row."""
        batch, rows = self._batch, np.flatnonzero(done)
        endings = dict(zip(rows.tolist(), batch.results.infos(rows), strict=True))
        for row, info in endings.items():
            info["terminal_observation"] = copied(take(observations, row))
            info["TimeLimit.truncated"] = bool(truncated[row])
        batch.reset_done(observations)
        for row, first in zip(endings, batch.results.infos(rows), strict=True):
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
        check_attribute(attr_name)
        if len(set(self._select(indices))) != self.num_envs:
            raise InputError("The worlds share their attributes, so set_attr takes no indices.")
        setattr(self, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """Offer `set_next_episode`, the one method that a single world of the batch has."""
        if method_name == UNWRAPPED_STEP:
            return [self._unwrapped_step()]
        if method_name != "set_next_episode":
            raise AttributeError(f"env_method offers set_next_episode alone, not {method_name!r}.")
        rows, learners = self._select(indices), self._batch.options.learners
        self.set_next_episode(list(dict.fromkeys(row // learners for row in rows)), *args, **kwargs)
        return [None] * len(rows)

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: VecEnvIndices = None,
    ) -> list[bool]:
        return [False] * len(self._select(indices))

    def _select(self, indices: VecEnvIndices) -> list[int]:
        return select(list(indices) if isinstance(indices, Iterable) else indices, self.num_envs)
