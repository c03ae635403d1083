"""What a batch of episodes remembers beside the engine's state."""

import copy
from dataclasses import dataclass, fields
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.model import Arena
from brainworks.engine.rules import STANDARD_RULES, RulesConfig
from brainworks.engine.workers import Indices
from brainworks.envs.config.ids import DUEL
from brainworks.envs.config.lineup import Lineup, Opponent
from brainworks.envs.config.options import Options
from brainworks.envs.rewards.compute import StepBuffers, blank_buffers
from brainworks.envs.spaces.frame_stack import FrameStack

NO_SEED: Final = -1


@dataclass
class EpisodeState:
    """Each world's seed, arena and opponents. All but the last two have a row for each world.

    Attributes:
        upcoming: The line-up of its next episode.
        seated: Its present players after the learners: any teammates, and then the opponents.
        rules: Its present rules, with a number drawn for each range.
        seeds: Of the present episode, or NO_SEED before the first.
        arenas: The arena's name.
        skills: The opponent's skill in a duel, and elsewhere a tuple of skills.
        mean_skills: The mean of those, or 0 with no opponent.
        opponents: A tuple of the opponents' names.
        teammates: Likewise, of the players on the first learner's team who do not learn.
        steps: Played in the present episode. They are counted only under `max_episode_steps`.
        unfinished: The episode is done for no other reason than `max_episode_steps`.
        buffers: The last step's rewards and flags.
        frames: The learners' latest frames, if they are stacked.
    """

    upcoming: list[Lineup]
    seated: list[tuple[Opponent, ...]]
    rules: list[RulesConfig]
    seeds: NDArray[np.int64]
    arenas: NDArray[np.object_]
    skills: NDArray[np.object_] | NDArray[np.float64]
    mean_skills: NDArray[np.float64]
    opponents: NDArray[np.object_]
    teammates: NDArray[np.object_]
    steps: NDArray[np.int64]
    unfinished: NDArray[np.bool_]
    buffers: StepBuffers
    frames: FrameStack | None

    @classmethod
    def blank(cls, options: Options, worlds: int) -> Self:
        interface, rows = options.interface, worlds * options.learners
        return cls(
            upcoming=[options.lineup] * worlds,
            seated=[()] * worlds,
            rules=[STANDARD_RULES] * worlds,
            seeds=np.full(worlds, NO_SEED, np.int64),
            arenas=np.empty(worlds, object),
            skills=np.zeros(worlds, float if options.mode == DUEL else object),
            mean_skills=np.zeros(worlds),
            opponents=np.empty(worlds, object),
            teammates=np.empty(worlds, object),
            steps=np.zeros(worlds, np.int64),
            unfinished=np.zeros(worlds, bool),
            buffers=blank_buffers(worlds, options.learners, len(options.weights)),
            frames=FrameStack(interface, rows) if interface.frame_stack > 1 else None,
        )

    def begin(self, world: int, seed: int, arena: Arena, lineup: Lineup) -> None:
        """Record a world's new episode."""
        opponents = lineup.opponents
        self.seeds[world], self.arenas[world], self.seated[world] = seed, arena.name, lineup.seated
        self.teammates[world] = tuple(teammate.name for teammate in lineup.teammates)
        self.opponents[world] = tuple(opponent.name for opponent in opponents)
        skills = tuple(getattr(opponent, "skill", 0.0) for opponent in opponents)
        self.skills[world] = skills if self.skills.dtype == object else sum(skills)
        self.mean_skills[world] = sum(skills) / max(len(skills), 1)
        self.steps[world], self.unfinished[world] = 0, False

    def seated_names(self) -> list[tuple[str, ...]]:
        names: list[tuple[str, ...]] = (self.teammates + self.opponents).tolist()
        return names

    def count_step(self, world_ids: Indices, limit: int) -> None:
        """Add a step to some worlds' episodes, and end those that reach the limit."""
        self.steps[world_ids] += 1
        self.unfinished[:] = (self.steps >= limit) & ~self.buffers.done
        self.buffers.done[self.unfinished] = True

    def copy(self) -> "EpisodeState":
        made = EpisodeState(*(copy.copy(getattr(self, field.name)) for field in fields(self)))
        made.buffers = StepBuffers._make(array.copy() for array in self.buffers)
        made.frames = copy.deepcopy(self.frames)
        return made
