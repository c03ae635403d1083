"""The Gymnasium `Env`: a batch of one. `docs/environments.md` describes spaces and options."""

from typing import Any, ClassVar

import gymnasium

from brainworks.envs.episodes import Episodes
from brainworks.envs.face import Face
from brainworks.envs.options import DEFAULTS, DUEL, FREE_FOR_ALL, Options, with_seed
from brainworks.envs.report import Info
from brainworks.envs.screen import render_metadata
from brainworks.envs.seats import Observations, observation_space


class ArenaEnv(Face, gymnasium.Env[Observations, Any]):
    mode: ClassVar[str]
    metadata: dict[str, Any] = render_metadata(DEFAULTS["ticks_per_step"])

    def __init__(self, **options: Any) -> None:
        self._episodes = Episodes(Options.parse(self.mode, options))
        self.render_mode = self._episodes.options.render_mode
        self.metadata = render_metadata(self._episodes.options.interface.ticks_per_step)
        self.observation_space = observation_space(self._episodes.options.interface)
        self.action_space = self._episodes.actions.space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Info]:
        episodes = self._episodes
        changes = with_seed(episodes.check_changes(options), seed)
        super().reset(seed=None if seed is None else int(seed))
        episodes.reset(episodes.engine.everyone, [changes], self.np_random)
        episodes.show()
        return episodes.observe()[0], episodes.report().dicts()[0]

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, Info]:
        observations, rewards, terminated, truncated, report = self._episodes.step(action, False)
        self._episodes.show()
        flags = bool(terminated[0]), bool(truncated[0])
        return observations[0], float(rewards[0]), *flags, report.dicts()[0]

    def render(self) -> Any:
        frames = self._episodes.render()
        return frames and frames[0]

    def close(self) -> None:
        self._episodes.close()


class DuelEnv(ArenaEnv):
    """One agent against one bot."""

    mode = DUEL


class FreeForAllEnv(ArenaEnv):
    """One agent against up to seven bots, which fight each other too."""

    mode = FREE_FOR_ALL
