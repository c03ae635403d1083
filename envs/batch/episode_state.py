"""What a batch of episodes remembers beside the engine's state."""

import copy
from dataclasses import dataclass, fields
from typing import Any, Final, Self

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.model import Arena
from brainworks.envs.config.lineup import Lineup, Opponent
from brainworks.envs.config.options import DUEL, Options
from brainworks.envs.rewards.compute import COUNTS, REWARD, StepBuffers

NO_SEED: Final = -1


@dataclass
class EpisodeState:
    """Apart from the accounts, each field has a row for each world."""

    upcoming: list[Lineup]
    seated: list[tuple[Opponent, ...]]
    seeds: NDArray[np.int64]  # of the current episode, or NO_SEED before the first
    began: NDArray[np.int64]  # ms on the match clock
    arenas: NDArray[np.object_]  # their names
    skills: NDArray[np.object_] | NDArray[np.float64]
    opponents: NDArray[np.object_]  # tuples of their names
    buffers: Any  # Accounts, whose arrays Python sees as NumPy's

    @classmethod
    def blank(cls, options: Options, worlds: int) -> Self:
        rows = worlds * options.learners
        buffers: Any = (
            np.zeros((rows, REWARD)),
            np.zeros((rows, REWARD + 1)),
            np.zeros((rows, len(COUNTS)), np.int64),
            np.zeros(worlds, np.int64),
            np.zeros(worlds, bool),
            np.zeros(worlds, bool),
        )
        return cls(
            upcoming=[options.lineup] * worlds,
            seated=[()] * worlds,
            seeds=np.full(worlds, NO_SEED, np.int64),
            began=np.zeros(worlds, np.int64),
            arenas=np.empty(worlds, object),
            skills=np.zeros(worlds, float if options.mode == DUEL else object),
            opponents=np.empty(worlds, object),
            buffers=StepBuffers(*buffers),
        )

    def note(self, world: int, seed: int, arena: Arena, opponents: tuple[Opponent, ...]) -> None:
        self.seeds[world], self.arenas[world], self.seated[world] = seed, arena.name, opponents
        self.opponents[world] = tuple(opponent.name for opponent in opponents)
        skills = tuple(getattr(opponent, "skill", 0.0) for opponent in opponents)
        self.skills[world] = skills if self.skills.dtype == object else sum(skills)

    def copy(self) -> "EpisodeState":
        made = EpisodeState(*(copy.copy(getattr(self, field.name)) for field in fields(self)))
        made.buffers = StepBuffers(*map(copy.copy, self.buffers))
        return made
