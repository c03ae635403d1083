"""The stage that follows a step's ticks: each learner's reward, counts and ending."""

from typing import Final, NamedTuple

from brainworks.arena.level import MapEntities
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import Array
from brainworks.envs.rewards.item_approach import item_approach_speed
from brainworks.envs.rewards.terms import ERRAND, TERMS, write_terms
from brainworks.nav.graph import Navs, nav_at
from brainworks.senses.percept import Percept

COUNTS: Final = ("score", "frags", "deaths", "suicides", "lead")
SCORE, FRAGS, DEATHS, SUICIDES, LEAD = range(len(COUNTS))
REWARD: Final = len(TERMS)  # the column after the terms


class StepBuffers(NamedTuple):
    """The first three have a row for each learner, world after world; the rest, for each world."""

    totals: Array[Array[float]]  # of the terms, unweighted
    rewards: Array[Array[float]]  # in the last step: each weighted term, then their sum
    counts: Array[Array[int]]
    truncate_at_ms: Array[int]  # ms on the match clock
    terminated: Array[bool]
    ended: Array[bool]  # terminated, or cut


@entry_point("the rewards")
def compute_rewards(
    world_ids: Array[int],
    percepts: Array[Array[Percept]],
    map_entities: Array[MapEntities],
    navs: Navs,
    weights: Array[float],
    seconds: float,
    buffers: StepBuffers,
) -> None:
    """`seconds` is the length of the step; 0 for a match that has just begun."""
    learners = len(buffers.totals) // len(buffers.ended)
    for index in world_ids:
        for seat in range(learners):
            percept, row = percepts[index][seat], index * learners + seat
            rewards = buffers.rewards[row]
            write_terms(percept, buffers.totals[row], rewards)
            if weights[ERRAND] != 0.0:
                nav = nav_at(navs, percept.arena)
                rewards[ERRAND] = (
                    item_approach_speed(percept, map_entities[percept.arena], nav) * seconds
                )
            _weigh(rewards, weights)
            _count(buffers.counts[row], percept)
        first = percepts[index][0]
        buffers.terminated[index] = first.over
        buffers.ended[index] = first.over or first.time >= buffers.truncate_at_ms[index]


@kernel
def _weigh(rewards: Array[float], weights: Array[float]) -> None:
    total = 0.0
    for term in range(REWARD):
        rewards[term] = rewards[term] * weights[term] + 0.0  # no -0.0
        total += rewards[term]
    rewards[REWARD] = total


@kernel
def _count(counts: Array[int], percept: Percept) -> None:
    counts[SCORE], counts[LEAD] = percept.score, percept.score - percept.best_rival_score
    counts[FRAGS], counts[DEATHS] = percept.tally.frags, percept.tally.deaths
    counts[SUICIDES] = percept.tally.suicides
