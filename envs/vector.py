"""The native Gymnasium `VectorEnv`. It equals a `SyncVectorEnv` of single ones, step for step."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Final

import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from brainworks.core.errors import InputError, check_choice, check_int
from brainworks.envs.batch.env import BatchedEnv
from brainworks.envs.batch.info import Info, Mask
from brainworks.envs.batch.mixin import ArenaEnvMixin
from brainworks.envs.config.help_text import (
    with_reference,
    with_simple_reference,
    with_task_reference,
    with_team_reference,
)
from brainworks.envs.config.ids import (
    CAPTURE_THE_FLAG_V0,
    DUEL_V0,
    FREE_FOR_ALL_V0,
    SIMPLE_DUEL_V0,
    TASK_V0,
    TEAM_DEATHMATCH_V0,
    EnvType,
)
from brainworks.envs.config.limits import as_array
from brainworks.envs.config.lineup import with_seed
from brainworks.envs.config.options import DEFAULTS, Options, check_attribute
from brainworks.envs.config.render_modes import render_metadata
from brainworks.envs.spaces.forms import observation_space
from brainworks.envs.spaces.rows import Observations, copied, take

BATCH_KEYWORDS: Final = ("num_envs", "vectorization_mode", "threads", "autoreset_mode")


class ArenaVectorEnv(ArenaEnvMixin, VectorEnv[Observations, Any, NDArray[Any]]):
    """Many worlds, stepped together in this process. Each id has a subclass."""

    env_type: ClassVar[EnvType]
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
        self._batch = BatchedEnv(Options.parse(self.env_type, options), num_envs, threads)
        self.num_envs = self._batch.num_envs
        self._attributes: dict[str, tuple[Any, ...]] = {}  # from set_attr
        self.max_episode_steps = self._batch.options.max_episode_steps
        self.render_mode = self._batch.options.render_mode
        self.metadata = render_metadata(self._batch.options.interface.ticks_per_step)
        self.metadata["autoreset_mode"] = self.autoreset_mode
        self.single_observation_space = observation_space(self._batch.options.interface)
        self.single_action_space = self._batch.action_set.space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observations, Info]:
        """Begin new episodes, and return their first observations and info.

        Args:
            seed: One for each env, or a number, in which case env i gets `seed + i`. A world
                takes the seed of its first learner.
            options: `skill`, `opponent`, `arena` or `rules` for these episodes alone, and
                `reset_mask`.
        """
        batch, mask = self._batch, np.ones(self.num_envs, bool)
        if isinstance(options, Mapping) and "reset_mask" in options:
            options = dict(options)
            mask = self._check_mask(options.pop("reset_mask"))
        learners = batch.options.learners  # a world takes its first learner's seed
        world_ids, seeds = np.flatnonzero(mask[::learners]), self._seeds(seed)[::learners]
        shared = batch.check_changes(options, world_ids.tolist())
        batch.reset(
            world_ids, [with_seed(shared, seeds[w]) for w in world_ids.tolist()], self.np_random
        )
        if isinstance(seed, int):
            super().reset(seed=seed)
        batch.update_window()
        return batch.observe(), batch.results.vector_info(mask)

    def step(self, actions: ArrayLike) -> tuple[Observations, NDArray[Any], Mask, Mask, Info]:
        """Play one step. Return observations, rewards, terminated, truncated and info."""
        batch, mode = self._batch, self.autoreset_mode
        observations = batch.step(actions, autoreset=mode is AutoresetMode.NEXT_STEP)
        batch.update_window()
        results, final = batch.results, {}
        rewards, (terminated, truncated) = results.rewards(), results.flags()
        if mode is AutoresetMode.SAME_STEP and (done := terminated | truncated).any():
            last = np.full(self.num_envs, None, object)
            for row in np.flatnonzero(done):
                last[row] = copied(take(observations, row))
            final = {"final_obs": last, "final_info": results.vector_info(done)}
            final |= {"_final_obs": done, "_final_info": done.copy()}
            batch.reset_done(observations)
        info = batch.results.vector_info()
        return observations, rewards, terminated, truncated, info | final if final else info

    def render(self) -> tuple[Any, ...] | None:
        """Return a frame for each learner, if `render_mode` is "rgb_array"."""
        frames = self._batch.render()
        return None if frames is None else tuple(frames)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Return for each env what a single one's method returns, or the value of its attribute.

        The methods are `render`, `expert_actions`, `explain`, `get_rules` and `set_next_episode`.
        """
        if name == "render":
            return self.render(*args, **kwargs) or (None,) * self.num_envs
        if name == "expert_actions":
            return tuple(self.expert_actions(*args, **kwargs))
        if name in ("explain", "get_rules"):
            by_world = (kwargs | {"world": world} for world in self._world_of_each())
            return tuple(getattr(self, name)(*args, **own) for own in by_world)
        if name == "set_next_episode":
            self.set_next_episode(*args, **kwargs)
            return (None,) * self.num_envs
        values = self._values_of(name)
        return tuple(value(*args, **kwargs) if callable(value) else value for value in values)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """Return each env's value of an attribute. As in Gymnasium, a method is called."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Give each env an attribute of your own: a list or tuple has a value for each."""
        check_attribute(name)
        if hasattr(self, name):
            raise InputError(f"set_attr cannot change {name!r}, which is the env's own.")
        if not isinstance(values, list | tuple):
            values = [values] * self.num_envs
        if len(values) != self.num_envs:
            raise InputError(f"Expected {self.num_envs} values of {name}, and got {len(values)}.")
        self._attributes[name] = tuple(values)

    def close_extras(self, **kwargs: Any) -> None:
        self._batch.close()

    def _values_of(self, name: str) -> Sequence[Any]:
        if name in self._attributes:
            return self._attributes[name]
        if name == "np_random_seed":
            seeds = self._batch.episode_state.seeds
            return [int(seeds[world]) for world in self._world_of_each()]
        shared = {
            "action_space": self.single_action_space,
            "observation_space": self.single_observation_space,
            "max_episode_steps": self.max_episode_steps,
            "metadata": render_metadata(self._batch.options.interface.ticks_per_step),
            "render_mode": self.render_mode,
            "spec": self._single_spec(),
        }
        if name in shared:
            return [shared[name]] * self.num_envs
        if hasattr(self, name):
            raise AttributeError(f"The envs have {name!r} only together: use it on the vector env.")
        raise AttributeError(f"The envs have no attribute {name!r}.")

    def _single_spec(self) -> EnvSpec | None:
        if self.spec is None:
            return None
        dropped = *BATCH_KEYWORDS, "max_episode_steps"
        own = {key: value for key, value in self.spec.kwargs.items() if key not in dropped}
        return dataclasses.replace(self.spec, kwargs=own, max_episode_steps=self.max_episode_steps)

    def _world_of_each(self) -> list[int]:
        return [row // self._batch.options.learners for row in range(self.num_envs)]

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

    def _check_mask(self, given: object) -> Mask:
        mask = as_array(given)
        if mask.dtype != bool or mask.shape != (self.num_envs,) or not mask.any():
            raise InputError(f"reset_mask must be {self.num_envs} booleans, at least one true.")
        by_world = mask.reshape(self._batch.num_worlds, -1)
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


@with_reference
class DuelVectorEnv(ArenaVectorEnv):
    """`BrainWorks/Duel-v0` as a vector env: in each world, one agent against one bot.

    Args:
        num_envs: The number of learners. With `learners=k`, k of them share each world.
        threads: Of the simulation. Results do not depend on it.
        autoreset_mode: Any `gymnasium.vector.AutoresetMode`, or its name. Default: next step.

    Example:
        >>> import gymnasium as gym
        >>> envs = gym.make_vec("brainworks:BrainWorks/Duel-v0", num_envs=8, threads=2, skill=2)
        >>> observations, info = envs.reset(seed=0)
        >>> envs.step(envs.action_space.sample())[0].shape
        (8, 334)
        >>> envs.close()
    """

    env_type = DUEL_V0


@with_simple_reference
class SimpleDuelVectorEnv(ArenaVectorEnv):
    """`BrainWorks/SimpleDuel-v0` as a vector env: the duel, with defaults for a first agent.

    Args:
        num_envs: The number of learners. With `learners=k`, k of them share each world.
        threads: Of the simulation. Results do not depend on it.
        autoreset_mode: Any `gymnasium.vector.AutoresetMode`, or its name. Default: next step.

    Example:
        >>> import gymnasium as gym
        >>> gym.make_vec("brainworks:BrainWorks/SimpleDuel-v0", 8).reset(seed=0)[0].shape
        (8, 34)
    """

    env_type = SIMPLE_DUEL_V0


@with_reference
class FreeForAllVectorEnv(ArenaVectorEnv):
    """`BrainWorks/FreeForAll-v0` as a vector env: in each world, up to eight fight each other.

    Args:
        num_envs: The number of learners. With `learners=k`, k of them share each world.
        threads: Of the simulation. Results do not depend on it.
        autoreset_mode: Any `gymnasium.vector.AutoresetMode`, or its name. Default: next step.

    Example:
        >>> import gymnasium as gym
        >>> envs = gym.make_vec("brainworks:BrainWorks/FreeForAll-v0", 4, learners=2, skill=[3, 5])
        >>> envs.reset(seed=0)[1]["seed"].tolist()
        [0, 0, 2, 2]
    """

    env_type = FREE_FOR_ALL_V0


@with_team_reference
class TeamDeathmatchVectorEnv(ArenaVectorEnv):
    """`BrainWorks/TeamDeathmatch-v0` as a vector env: in each world, two teams fight for frags.

    Args:
        num_envs: The number of learners. With `learners=k`, k of them share each world.
        threads: Of the simulation. Results do not depend on it.
        autoreset_mode: Any `gymnasium.vector.AutoresetMode`, or its name. Default: next step.

    Example:
        >>> import gymnasium as gym
        >>> envs = gym.make_vec("brainworks:BrainWorks/TeamDeathmatch-v0", 4, learners=2, skill=5)
        >>> envs.reset(seed=0)[1]["team_score"].tolist()
        [0, 0, 0, 0]
    """

    env_type = TEAM_DEATHMATCH_V0


@with_team_reference
class CaptureTheFlagVectorEnv(ArenaVectorEnv):
    """`BrainWorks/CaptureTheFlag-v0` as a vector env: in each world, two teams fight for flags.

    Args:
        num_envs: The number of learners. With `learners=k`, k of them share each world.
        threads: Of the simulation. Results do not depend on it.
        autoreset_mode: Any `gymnasium.vector.AutoresetMode`, or its name. Default: next step.

    Example:
        >>> import gymnasium as gym
        >>> envs = gym.make_vec("brainworks:BrainWorks/CaptureTheFlag-v0", 8, learners=4)
        >>> envs.reset(seed=0)[1]["seed"].tolist()
        [0, 0, 0, 0, 4, 4, 4, 4]
    """

    env_type = CAPTURE_THE_FLAG_V0


@with_task_reference
class TaskVectorEnv(ArenaVectorEnv):
    """A task as a vector env. A task is a set of defaults for the options below.

    Args:
        num_envs: The number of learners. With `learners=k`, k of them share each world.
        threads: Of the simulation. Results do not depend on it.
        autoreset_mode: Any `gymnasium.vector.AutoresetMode`, or its name. Default: next step.

    Example:
        >>> import gymnasium as gym
        >>> gym.make_vec("brainworks:BrainWorks/Aim-v0", num_envs=8).reset(seed=0)[0].shape
        (8, 334)
    """

    env_type = TASK_V0
