"""The PettingZoo `ParallelEnv`: one world, with several learners and any bots."""

from collections.abc import Mapping
from typing import Any, Final

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from brainworks.arena.modes import MAX_TEAM_SIZE
from brainworks.core.errors import InputError, check_choice, check_int, needs_extra
from brainworks.engine.teams import DEFAULT_TEAM_SIZE
from brainworks.envs.batch.env import BatchedEnv
from brainworks.envs.batch.info import Info
from brainworks.envs.batch.mixin import ArenaEnvMixin
from brainworks.envs.batch.snapshot import Snapshot
from brainworks.envs.batch.truth import (
    PRIVILEGED_SHAPE,
    TEAM_STATE_SHAPE,
    flag_state,
    privileged_state,
)
from brainworks.envs.config.help_text import with_team_reference
from brainworks.envs.config.ids import DUEL, FREE_FOR_ALL, TEAM_MODES, read_id
from brainworks.envs.config.lineup import CHANGEABLE, OPPONENT_OPTIONS, OpponentLike, with_seed
from brainworks.envs.config.options import Options
from brainworks.envs.config.render_modes import render_metadata
from brainworks.envs.spaces.forms import observation_space
from brainworks.envs.spaces.rows import Observations, take

with needs_extra("pettingzoo"):
    from pettingzoo import ParallelEnv

__all__ = ["parallel_env"]

MATCH: Final = "BrainWorks/FreeForAll-v0"
STATE_BOUND: Final = 1e6  # no coordinate, speed or health comes near it


def parallel_env(env_id: str = MATCH, **options: Any) -> "ArenaParallelEnv":
    """Create a PettingZoo parallel environment: one world with several learners, and any bots.

    Args:
        env_id: A registered id.
        **options: As for any env; `help(env)` lists them. `learners` is the number of agents. By
            default two play each other, and there are no bots. In a team mode they fill both teams,
            or the first if opponents are named, or one seat if a `teammate` is.

    Raises:
        InputError: If an option is unknown or out of range.

    Example:
        >>> env = parallel_env(learners=3, skill=[2, 5])
        >>> observations, infos = env.reset(seed=0)
        >>> env.agents
        ['agent_0', 'agent_1', 'agent_2']
    """
    mode, has_opponents = read_id(env_id)[0].mode, bool(options.keys() & OPPONENT_OPTIONS)
    defaults: dict[str, Any] = {}
    if mode == FREE_FOR_ALL or (mode == DUEL and not has_opponents):
        defaults["learners"] = 2
    if mode == FREE_FOR_ALL and not has_opponents and options.get("learners") != 1:
        defaults["skill"] = []
    if mode in TEAM_MODES:
        size = check_int("team_size", options.get("team_size", DEFAULT_TEAM_SIZE), 1, MAX_TEAM_SIZE)
        defaults["learners"] = 1 if "teammate" in options else size if has_opponents else 2 * size
    return ArenaParallelEnv(Options.for_id(env_id, defaults | options))


@with_team_reference
class ArenaParallelEnv(ArenaEnvMixin, ParallelEnv[str, Observations, Any]):  # type: ignore[misc]
    """Any of our environments as a PettingZoo `ParallelEnv`. Get one from `parallel_env`.

    Example:
        >>> env = parallel_env()
        >>> observations, infos = env.reset(seed=0)
        >>> actions = {agent: env.action_space(agent).sample() for agent in env.agents}
        >>> observations, rewards, terminated, truncated, infos = env.step(actions)
        >>> rewards
        {'agent_0': 0.0, 'agent_1': 0.0}
    """

    def __init__(self, options: Options) -> None:
        self._batch = BatchedEnv(options, options.learners)
        self.possible_agents = [f"agent_{seat}" for seat in range(options.learners)]
        self.agents: list[str] = []
        self.render_mode = options.render_mode
        self.metadata = render_metadata(options.interface.ticks_per_step)
        self.metadata |= {"name": "brainworks_arena_v0", "is_parallelizable": True}
        names, actions = self.possible_agents, self._batch.action_set
        self.observation_spaces = {name: observation_space(options.interface) for name in names}
        self.action_spaces = {name: actions.space() for name in names}
        shape = TEAM_STATE_SHAPE if options.teams else PRIVILEGED_SHAPE
        self.state_space = Box(-STATE_BOUND, STATE_BOUND, shape, np.float32)

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[check_choice("agent", agent, self.possible_agents)]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[check_choice("agent", agent, self.possible_agents)]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observations], dict[str, Info]]:
        """Begin an episode. Unknown options are ignored, as PettingZoo requires."""
        batch = self._batch
        if isinstance(options, Mapping):
            options = {key: value for key, value in options.items() if key in CHANGEABLE}
        batch.reset(batch.engine.all_worlds, [with_seed(batch.check_changes(options), seed)])
        batch.update_window()
        self.agents = list(self.possible_agents)
        return self._by_agent(batch.observe()), self._by_agent(batch.results.infos())

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        batch, names = self._batch, self.possible_agents
        batch.require_started()
        if not self.agents and not actions:
            return {}, {}, {}, {}, {}
        if not isinstance(actions, Mapping) or actions.keys() != set(names):
            raise InputError(f"Expected a dict with an action for each of {', '.join(names)}.")
        try:
            rows = np.concatenate([batch.action_set.check(actions[name], None) for name in names])
            observations = batch.step(rows)
        except InputError:
            self._name_the_culprit(actions)
            raise
        batch.update_window()
        results = batch.results
        columns = (column.tolist() for column in (results.rewards(), *results.flags()))
        self._follow_ending()
        return tuple(map(self._by_agent, (observations, *columns, results.infos())))

    def expert_actions(self, skill: OpponentLike = 5) -> Any:
        return self._by_agent(super().expert_actions(skill))

    def state(self) -> NDArray[np.float32]:
        """Return the truth about every seat and any teams, for a critic, and never for an agent."""
        self._batch.require_started()
        parts = [privileged_state, flag_state] if self._batch.options.teams else [privileged_state]
        return np.concatenate([part(self._batch.engine)[0] for part in parts])

    def set_state(self, snapshot: Snapshot) -> None:
        super().set_state(snapshot)
        self._follow_ending()

    def render(self) -> Any:
        """Show the first agent's view."""
        frames = self._batch.render()
        return frames and frames[0]

    def close(self) -> None:
        self._batch.close()

    def _name_the_culprit(self, actions: Mapping[str, Any]) -> None:
        for agent in self.possible_agents:
            try:
                self._batch.action_set.decode(actions[agent], None)
            except InputError as error:
                raise InputError(f"{agent}: {error}") from None

    def _follow_ending(self) -> None:
        self.agents = (
            [] if self._batch.episode_state.buffers.done[0] else list(self.possible_agents)
        )

    def _by_agent(self, rows: Any) -> dict[str, Any]:
        return {agent: take(rows, row) for row, agent in enumerate(self.possible_agents)}
