"""PPO against bots whose skill follows the win rate, in arenas that open as the agent wins.

Each group of arenas has a skill of its own. A win raises it and a loss lowers it, so it settles
where the agent wins at the target rate, or at the top. Groups that lag are played more often.
"""

from typing import Any, Final, TypeVar

import numpy as np

from brainworks.agents import runs
from brainworks.arena.library import load_arenas
from brainworks.core.errors import InputError
from brainworks.engine.arena_tables import ArenaTables
from brainworks.envs.batch.info import Info, is_against_bots
from brainworks.envs.config.lineup import changed
from brainworks.envs.rewards.outcome import DRAW
from brainworks.train.settings import CURRICULUM_FLOOR, CurriculumSettings
from brainworks.train.stages.ppo import Ppo
from brainworks.train.trainer import Trainer

S = TypeVar("S", bound=CurriculumSettings)

MEMORY: Final = 50  # episodes over which a win rate is taken, roughly
ATTENTION: Final = 0.5  # that every open group gets, beside its share of losses


class Curriculum(Ppo[S]):
    def __init__(self, trainer: Trainer, settings: S, state: dict[str, Any]) -> None:
        super().__init__(trainer, settings, state)
        self._groups = [*map(load_arenas, settings.arenas)] or [trainer.options.lineup.arenas]
        lineup = trainer.options.lineup
        played = [changed(lineup, {"arenas": group}).played_arenas() for group in self._groups]
        for group in played:
            ArenaTables(group)  # finds and caches their routes, off the clock
        self._group_of = {a.name: n for n, group in enumerate(played) for a in group}
        self._floor = min(CURRICULUM_FLOOR, settings.first_skill, settings.last_skill)
        self._ceiling = max(settings.first_skill, settings.last_skill)
        count = len(self._groups)
        state.setdefault("open", min(settings.open_at_first, count))
        state.setdefault("skills", [settings.first_skill] * count)
        state.setdefault("win_rates", [0.0] * count)
        if len(state["skills"]) != count:
            raise InputError(
                f"This stage began with {len(state['skills'])} groups of arenas, and the recipe in "
                f"{trainer.folder / runs.MANIFEST} now has {count}."
            )
        for world in range(trainer.env.num_envs // trainer.options.learners):
            self._seat(world)

    def opponent(self, group: int) -> Any:
        return round(self.state["skills"][group], 1)

    def on_episode_end(self, row: int, info: Info) -> None:
        world, seat = divmod(row, self.trainer.options.learners)
        if seat > 0:  # a team's first learner speaks for it
            return
        if is_against_bots(info) and info["outcome"] != DRAW:  # or hiding would earn a promotion
            self._follow(self._group_of[info["arena"]], info["outcome"])
        self._seat(world)

    def play_round(self, share: float) -> None:
        super().play_round(share)
        logger, opened = self.trainer.model.logger, self.state["open"]
        for name in ("skills", "win_rates"):
            for number, value in enumerate(self.state[name][:opened], 1):
                logger.record(f"curriculum/{name}_{number}", value)

    def _follow(self, group: int, outcome: float) -> None:
        state, target = self.state, self.settings.target
        skill = state["skills"][group] + self.settings.pace * (outcome - target)
        state["skills"][group] = min(max(skill, self._floor), self._ceiling)
        state["win_rates"][group] += (outcome - state["win_rates"][group]) / MEMORY
        if state["open"] < len(self._groups) and state["win_rates"][state["open"] - 1] >= target:
            state["open"] += 1

    def _seat(self, world: int) -> None:
        opened = self.state["open"]
        lags = self._ceiling - np.array(self.state["skills"][:opened])
        needs = (
            ATTENTION
            + (1.0 - np.array(self.state["win_rates"][:opened]))
            + lags / max(self._ceiling, 1)
        )
        group = self.trainer.np_random.choice(opened, p=needs / needs.sum())
        opponents = [self.opponent(group) for _ in self.trainer.options.lineup.opponents]
        self.trainer.env.set_next_episode([world], opponent=opponents, arena=self._groups[group])
