"""The native Gymnasium `VectorEnv`. It equals a `SyncVectorEnv` of single ones, step for step."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from brainworks.core.errors import InputError, check_choice, check_int
from brainworks.envs.batch.env import BatchedEnv
from brainworks.envs.batch.info import Info, Mask
from brainworks.envs.batch.mixin import ArenaEnvMixin
from brainworks.envs.batch.rendering import render_metadata
from brainworks.envs.config.limits import as_array
from brainworks.envs.config.lineup import with_seed
from brainworks.envs.config.options import DEFAULTS, DUEL, FREE_FOR_ALL, TASK, Options
from brainworks.envs.spaces.buffer import Observations, observation_space


class ArenaVectorEnv(ArenaEnvMixin, VectorEnv[Observations, Any, NDArray[Any]]):
    mode: ClassVar[str]
    metadata: dict[str, Any] = render_metadata(DEFAULTS["ticks_per_step"])

    def __init__(
        self,
        num_envs: int = 1,
        *,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self._batch = BatchedEnv(Options.parse(self.mode, options), num_envs, threads)
        self.num_envs = self._batch.rows
        self._everyone = np.ones(self.num_envs, bool)
        self.render_mode = self._batch.options.render_mode
        self.metadata = render_metadata(self._batch.options.interface.ticks_per_step)
        self.metadata["autoreset_mode"] = self.autoreset_mode
        self.single_observation_space = observation_space(self._batch.options.interface)
        self.single_action_space = self._batch.actions.space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observations, Info]:
        batch, mask = self._batch, np.ones(self.num_envs, bool)
        if isinstance(options, Mapping) and "reset_mask" in options:
            options = dict(options)
            mask = self._check_mask(options.pop("reset_mask"))
        learners = batch.options.learners  # a world takes its first learner's seed
        world_ids, seeds = np.flatnonzero(mask[::learners]), self._seeds(seed)[::learners]
        shared = batch.check_changes(options)
        batch.reset(
            world_ids, [with_seed(shared, seeds[w]) for w in world_ids.tolist()], self.np_random
        )
        if isinstance(seed, int):
            super().reset(seed=seed)
        batch.show()
        return batch.observe(), batch.report().batched(mask)

    def step(self, actions: Any) -> tuple[Observations, NDArray[Any], Mask, Mask, Info]:
        batch, mode = self._batch, self.autoreset_mode
        observations = batch.step(actions, True, mode is AutoresetMode.NEXT_STEP)
        batch.show()
        report, final = batch.report(), {}
        rewards, (terminated, truncated) = report.rewards(), report.flags()
        if mode is AutoresetMode.SAME_STEP and (ended := terminated | truncated).any():
            last = np.full(self.num_envs, None, object)
            for row in np.flatnonzero(ended):
                last[row] = observations[row].copy()
            final = {"final_obs": last, "final_info": report.batched(ended)}
            final |= {"_final_obs": ended, "_final_info": ended.copy()}
            batch.restart_ended(observations)
        info = batch.report().batched(self._everyone)
        return observations, rewards, terminated, truncated, info | final if final else info

    def render(self) -> tuple[Any, ...] | None:
        frames = self._batch.render()
        return None if frames is None else tuple(frames)

    def close_extras(self, **kwargs: Any) -> None:
        self._batch.close()

    def _seeds(self, seed: object) -> Sequence[object]:
        if seed is None:
            return [None] * self.num_envs
        seed = seed.tolist() if isinstance(seed, np.ndarray) else seed
        if not isinstance(seed, Sequence):
            first = check_int("A seed", seed, 0)
            return range(first, first + self.num_envs)
        if len(seed) != self.num_envs:
            raise InputError(f"Expected {self.num_envs} seeds, and got {len(seed)}.")
        return list(seed)

    def _check_mask(self, given: Any) -> Mask:
        mask = as_array(given)
        if mask.dtype != bool or mask.shape != (self.num_envs,) or not mask.any():
            raise InputError(f"reset_mask must be {self.num_envs} booleans, at least one true.")
        by_world = mask.reshape(self._batch.count, -1)
        if (by_world != by_world[:, :1]).any():
            raise InputError("reset_mask must pick all of a world's learners, or none.")
        if not mask.all():
            self._batch.require_started()
        return mask


def _autoreset_mode(mode: object) -> AutoresetMode:
    if isinstance(mode, AutoresetMode):
        return mode
    modes = {member.name.lower(): member for member in AutoresetMode}
    by_value = {member.value: name for name, member in modes.items()}
    return modes[check_choice("autoreset_mode", by_value.get(str(mode), mode), modes)]


class DuelVectorEnv(ArenaVectorEnv):
    mode = DUEL


class FreeForAllVectorEnv(ArenaVectorEnv):
    mode = FREE_FOR_ALL


class TaskVectorEnv(ArenaVectorEnv):
    mode = TASK
