"""PPO in a league: divisions with their own arenas, rules and numbers of players.

In each, the bots' skill follows the win rate, over the whole ladder. A share of the episodes has a
past self in the place of one bot.
"""

from typing import Any

import numpy as np

from brainworks.agents import runs
from brainworks.bots.skill import MAX_SKILL, MIN_SKILL
from brainworks.core.errors import InputError
from brainworks.engine.arena_tables import ArenaTables
from brainworks.envs.batch.info import Info, is_against_bots
from brainworks.envs.config.lineup import changed, parse_player
from brainworks.envs.rewards.outcome import DRAW
from brainworks.train.settings import LeagueSettings
from brainworks.train.stages.past_selves import PastSelves
from brainworks.train.stages.ppo import Ppo
from brainworks.train.trainer import Trainer


class LeaguePlay(Ppo[LeagueSettings]):
    def __init__(self, trainer: Trainer, settings: LeagueSettings, state: dict[str, Any]) -> None:
        super().__init__(trainer, settings, state)
        self._selves = PastSelves(trainer, state, settings.snapshots, settings.rivals)
        options, divisions = trainer.options, settings.division
        self._lineups = [
            changed(options.lineup, options.lineup_changes(own.lineup())) for own in divisions
        ]
        self._fixed = [own.opponent and parse_player(own.opponent) for own in divisions]
        for lineup in self._lineups:
            ArenaTables(lineup.played_arenas())  # finds and caches their routes, off the clock
        state.setdefault("skills", [division.first_skill for division in divisions])
        if len(state["skills"]) != len(divisions):
            raise InputError(
                f"This stage began with {len(state['skills'])} divisions, and the recipe in "
                f"{trainer.folder / runs.MANIFEST} now has {len(divisions)}."
            )
        shares = np.array([division.share for division in divisions])
        self._chances = shares / shares.sum()
        # Each world's division: of its next episode, and of its present one.
        self._next = [self._seat(world) for world in range(trainer.env.num_envs)]
        self._present = list(self._next)

    def on_episode_end(self, world: int, info: Info) -> None:
        if is_against_bots(info) and info["outcome"] != DRAW:  # or hiding would earn a promotion
            self._follow(self._present[world], info["outcome"])
        self._present[world], self._next[world] = self._next[world], self._seat(world)

    def play_round(self, share: float) -> None:
        self._selves.renew(share)
        super().play_round(share)
        for number, skill in enumerate(self.state["skills"], 1):
            self.trainer.model.logger.record(f"league/skill_{number}", skill)

    def _follow(self, number: int, outcome: float) -> None:
        target = self.settings.target * 2 / self.settings.division[number].players
        skill = self.state["skills"][number] + self.settings.pace * (outcome - target)
        self.state["skills"][number] = min(max(skill, MIN_SKILL), MAX_SKILL)

    def _seat(self, world: int) -> int:
        """Set a world's next episode, and return its division."""
        np_random, spread = self.trainer.np_random, self.settings.spread
        number = int(np_random.choice(len(self._chances), p=self._chances))
        offsets = np_random.uniform(-spread, spread, self.settings.division[number].players - 1)
        skills = np.clip(self.state["skills"][number] + offsets, MIN_SKILL, MAX_SKILL)
        opponents: list[Any] = skills.round(1).tolist()
        if self._fixed[number]:
            opponents[0] = self._fixed[number]
        elif np_random.random() >= self.settings.bot_share:
            opponents[0] = self._selves.draw()
        lineup = self._lineups[number]
        self.trainer.env.set_next_episode(
            [world], opponent=opponents, arena=lineup.arenas, rules=lineup.rules
        )
        return number
