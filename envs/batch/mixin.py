"""The methods that we add to those of each library's environment class."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from brainworks.arena.library import ArenaLike
from brainworks.bots.profile import SkillLike
from brainworks.engine.rules_option import RulesLike
from brainworks.envs.batch.array_conversion import register_conversions
from brainworks.envs.batch.env import BatchedEnv
from brainworks.envs.batch.snapshot import Snapshot
from brainworks.envs.config.lineup import OpponentLike
from brainworks.envs.spaces.training import UnwrappedStep

register_conversions()  # here, so that an env which is unpickled has them too


class ArenaEnvMixin:
    """Curricula, teachers, explanations, replays and snapshots. Reach them through `unwrapped`."""

    _batch: BatchedEnv

    def set_next_episode(
        self,
        worlds: ArrayLike | None = None,
        *,
        skill: SkillLike | Sequence[SkillLike] | None = None,
        opponent: OpponentLike | Sequence[OpponentLike] | None = None,
        arena: ArenaLike | Sequence[ArenaLike] | None = None,
        rules: RulesLike | Sequence[RulesLike] | None = None,
        seed: int | None = None,
        teammate: OpponentLike | Sequence[OpponentLike] | None = None,
    ) -> None:
        """Choose the opponents, arena, rules or seed of some worlds' next episode.

        Args:
            worlds: Indices, or a boolean mask. By default, all.
            skill: As the env's option. It holds until it is changed again.
            opponent: In place of `skill`, likewise.
            arena: Likewise.
            rules: Likewise. "standard" goes back to the usual ones.
            seed: For that episode alone. The first world gets it, the second `seed + 1`, and so on.
            teammate: In a team mode, as the env's option. It holds until it is changed again.

        Raises:
            InputError: If a value is unknown or out of range. Nothing is changed.

        Example:
            >>> import gymnasium as gym
            >>> envs = gym.make_vec("brainworks:BrainWorks/Duel-v0", 2, skill=1)
            >>> envs.unwrapped.set_next_episode([1], skill=4.5, arena="box")
            >>> envs.reset()[1]["skill"].tolist()
            [1.0, 4.5]
        """
        given = {"skill": skill, "opponent": opponent, "arena": arena, "rules": rules}
        self._batch.set_next_episode(worlds, given | {"teammate": teammate}, seed)

    def expert_actions(self, skill: OpponentLike = 5) -> Any:
        """Return what a teacher would do now in each agent's place, as `step` takes it.

        From the first call in an episode the bot thinks along, whoever is really driving. A policy
        with a memory must be asked once at every step.

        Args:
            skill: A bot, such as 4 or "bot:4-no-dodging", or any other agent, such as "champion".

        Example:
            >>> import gymnasium as gym
            >>> envs = gym.make_vec("brainworks:BrainWorks/Duel-v0", 4)
            >>> observations, info = envs.reset(seed=0)
            >>> envs.unwrapped.expert_actions(skill=4).shape
            (4, 8)
        """
        return self._batch.expert_actions(skill)

    def explain(self, opponent: int = 0, world: int = 0) -> dict[str, Any]:
        """Return what a bot knows, whom it targets, where it is going and why, as plain data.

        This reads another player's mind: it is for studying the bots, never for playing them.

        Args:
            opponent: The bot's place among the world's opponents, after any teammates.
            world: The world's index.

        Example:
            >>> import gymnasium as gym
            >>> env = gym.make("brainworks:BrainWorks/Duel-v0")
            >>> observation, info = env.reset(seed=0)
            >>> {"goal", "items", "plans"} <= env.unwrapped.explain().keys()
            True
        """
        return self._batch.explain(opponent, world)

    def get_rules(self, world: int = 0) -> dict[str, Any]:
        """Return how the present episode's rules differ from the standard ones.

        It is a value for the `rules` option, with the number that was drawn for each range.

        Args:
            world: The world's index.

        Example:
            >>> import gymnasium as gym
            >>> env = gym.make("brainworks:BrainWorks/Duel-v0", rules={"self_damage": [0, 1]})
            >>> observation, info = env.reset(seed=0)
            >>> 0 <= env.unwrapped.get_rules()["self_damage"] <= 1
            True
        """
        return self._batch.get_rules(world)

    def record_replays(
        self,
        folder: str | os.PathLike[str],
        worlds: ArrayLike | None = 0,
        episode_trigger: Callable[[int], bool] | None = None,
        name: str = "agent",
    ) -> list[Path]:
        """Write some worlds' episodes as replays, from their next ones on.

        It ends any earlier call's recording, so `worlds=[]` stops.

        Args:
            folder: Where the files go, as `episode-N.replay` with the lowest N that is free.
            worlds: Indices, a boolean mask, or None for all. By default, the first.
            episode_trigger: Is given the number of a world's episode, from 0, and says whether to
                record it.
            name: What the replays call the agent.

        Returns:
            A list that gains each file's path. A file takes its name when its episode ends, or
            the env is closed.

        Example:
            >>> import gymnasium as gym
            >>> envs = gym.make_vec("brainworks:BrainWorks/Duel-v0", 8)
            >>> paths = envs.unwrapped.record_replays("replays", worlds=[0, 5])
            >>> observations, info = envs.reset(seed=0)
            >>> envs.close()
            >>> [path.name for path in paths]
            ['episode-0.replay', 'episode-1.replay']
        """
        return self._batch.record_replays(folder, worlds, episode_trigger, name).paths

    def get_state(self) -> Snapshot:
        """Return a snapshot from which `set_state` continues, any number of times.

        It can be pickled, but only this release will take it back.

        Example:
            >>> import gymnasium as gym
            >>> env = gym.make("brainworks:BrainWorks/Duel-v0")
            >>> observation, info = env.reset(seed=0)
            >>> snapshot = env.unwrapped.get_state()
        """
        return self._batch.get_state()

    def set_state(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, with its opponents and arena.

        Args:
            snapshot: From `get_state`, of an env with the same id, size and other options.

        Raises:
            InputError: If it is from another kind of env or another release, or has been changed.

        Example:
            >>> import gymnasium as gym
            >>> env = gym.make("brainworks:BrainWorks/Duel-v0")
            >>> observation, info = env.reset(seed=0)
            >>> snapshot, action = env.unwrapped.get_state(), env.action_space.sample()
            >>> first = env.step(action)[0]
            >>> env.unwrapped.set_state(snapshot)
            >>> bool((env.step(action)[0] == first).all())
            True
        """
        self._batch.set_state(snapshot)

    def _unwrapped_step(self) -> UnwrappedStep:
        """For `RecordTraining`, which calls it by name through any wrappers and processes."""
        batch = self._batch
        time = int(batch.engine.state.worlds["time"][0])
        stamp = batch.options.interface.as_stamp()
        return UnwrappedStep(stamp, batch.observe(), batch.last_actions, time)
