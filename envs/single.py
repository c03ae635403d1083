"""The Gymnasium `Env`: a batch of one."""

from typing import Any, ClassVar

import gymnasium
from numpy.typing import ArrayLike

from brainworks.core.errors import InputError
from brainworks.envs.batch.env import BatchedEnv
from brainworks.envs.batch.info import Info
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
from brainworks.envs.config.lineup import OpponentLike, with_seed
from brainworks.envs.config.options import DEFAULTS, Options
from brainworks.envs.config.render_modes import render_metadata
from brainworks.envs.spaces.forms import observation_space
from brainworks.envs.spaces.rows import Observations, take


class ArenaEnv(ArenaEnvMixin, gymnasium.Env[Observations, Any]):
    """One agent in one world. Each id has a subclass."""

    env_type: ClassVar[EnvType]
    metadata: dict[str, Any] = render_metadata(DEFAULTS["ticks_per_step"])

    def __init__(self, **options: Any) -> None:
        parsed = Options.parse(self.env_type, options)
        if parsed.learners > 1:
            raise InputError("Several learners need make_vec, make_vec_env or parallel_env.")
        self._batch = BatchedEnv(parsed)
        self.render_mode = parsed.render_mode
        self.metadata = render_metadata(parsed.interface.ticks_per_step)
        self.observation_space = observation_space(parsed.interface)
        self.action_space = self._batch.action_set.space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Info]:
        """Begin an episode, and return its first observation and info.

        Args:
            seed: Of the match. By default it follows from the last one.
            options: `skill`, `opponent`, `arena` or `rules`, for this episode alone.
        """
        batch = self._batch
        changes = with_seed(batch.check_changes(options), seed)
        super().reset(seed=None if seed is None else int(seed))
        batch.reset(batch.engine.all_worlds, [changes], self.np_random)
        batch.update_window()
        return take(batch.observe(), 0), batch.results.infos()[0]

    def step(self, action: ArrayLike) -> tuple[Observations, float, bool, bool, Info]:
        """Hold an action for one step. Return observation, reward, terminated, truncated, info."""
        batch = self._batch
        observations = batch.step(action, batched=False)
        if self.render_mode:
            batch.update_window()
        reward, terminated, truncated, info = batch.results.single()
        observation = take(observations, 0) if type(observations) is dict else observations[0]
        return observation, reward, terminated, truncated, info

    def expert_actions(self, skill: OpponentLike = 5) -> Any:
        return super().expert_actions(skill)[0]

    def render(self) -> Any:
        """Return the agent's view as uint8 (height, width, 3), if `render_mode` is "rgb_array"."""
        frames = self._batch.render()
        return frames and frames[0]

    def close(self) -> None:
        """Close any window."""
        self._batch.close()


@with_reference
class DuelEnv(ArenaEnv):
    """`BrainWorks/Duel-v0`: one agent against one bot, in a Quake 3 style arena.

    Example:
        >>> import gymnasium as gym
        >>> env = gym.make("brainworks:BrainWorks/Duel-v0", skill=2.5, reward="shaped")
        >>> observation, info = env.reset(seed=0)
        >>> observation, reward, terminated, truncated, info = env.step(env.action_space.sample())
        >>> observation.shape, info["opponents"]
        ((334,), ('bot:2.5',))
    """

    env_type = DUEL_V0


@with_simple_reference
class SimpleDuelEnv(ArenaEnv):
    """`BrainWorks/SimpleDuel-v0`: the duel, with defaults that stock PPO learns from in minutes.

    Example:
        >>> import gymnasium as gym
        >>> env = gym.make("brainworks:BrainWorks/SimpleDuel-v0")
        >>> env.reset(seed=0)[1]["opponents"], env.action_space
        (('bot:1',), MultiDiscrete([3 3 9 6 2]))
    """

    env_type = SIMPLE_DUEL_V0


@with_reference
class FreeForAllEnv(ArenaEnv):
    """`BrainWorks/FreeForAll-v0`: one agent against up to seven bots, which fight each other too.

    Example:
        >>> import gymnasium as gym
        >>> env = gym.make("brainworks:BrainWorks/FreeForAll-v0", skill=[2, 3, 5])
        >>> env.reset(seed=0)[1]["opponents"]
        ('bot:2', 'bot:3', 'bot:5')
    """

    env_type = FREE_FOR_ALL_V0


@with_team_reference
class TeamDeathmatchEnv(ArenaEnv):
    """`BrainWorks/TeamDeathmatch-v0`: one agent and its teammates, against another team, for frags.

    Example:
        >>> import gymnasium as gym
        >>> env = gym.make("brainworks:BrainWorks/TeamDeathmatch-v0", teammate=5, skill=[2, 4])
        >>> info = env.reset(seed=0)[1]
        >>> info["teammates"], info["opponents"]
        (('bot:5',), ('bot:2', 'bot:4'))
    """

    env_type = TEAM_DEATHMATCH_V0


@with_team_reference
class CaptureTheFlagEnv(ArenaEnv):
    """`BrainWorks/CaptureTheFlag-v0`: one agent and its teammates, against another team, for flags.

    Example:
        >>> import gymnasium as gym
        >>> env = gym.make("brainworks:BrainWorks/CaptureTheFlag-v0", team_size=3)
        >>> observation, info = env.reset(seed=0)
        >>> info["arena"], info["team_score"], env.action_space.shape
        ('forts', 0, (9,))
    """

    env_type = CAPTURE_THE_FLAG_V0


@with_task_reference
class TaskEnv(ArenaEnv):
    """One agent with a reward of its own to earn, and perhaps no opponent.

    A task is a set of defaults for the options below.

    Example:
        >>> import gymnasium as gym
        >>> env = gym.make("brainworks:BrainWorks/Collect-v0", time_limit=30)
        >>> env.reset(seed=0)[1]["opponents"]
        ()
    """

    env_type = TASK_V0
