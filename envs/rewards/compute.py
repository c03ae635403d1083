"""The stage that follows a step's ticks: each learner's reward, counts and ending."""

from typing import Final, NamedTuple

from brainworks.arena.level import Plan
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import Array
from brainworks.envs.rewards.item_approach import errand_pace
from brainworks.envs.rewards.terms import ERRAND, TERMS, write_gains
from brainworks.nav.graph import Navs, nav_at
from brainworks.senses.percept import Percept

COUNTS: Final = ("score", "frags", "deaths", "suicides", "lead")
SCORE, FRAGS, DEATHS, SUICIDES, LEAD = range(len(COUNTS))
REWARD: Final = len(TERMS)  # the column after the terms


class Accounts(NamedTuple):
    """The first three have a row for each learner, world after world; the rest, for each world."""

    totals: Array[Array[float]]  # of the terms, unweighted
    earned: Array[Array[float]]  # in the last step: each weighted term, then their sum
    counts: Array[Array[int]]
    cut_at: Array[int]  # ms on the match clock
    terminated: Array[bool]
    ended: Array[bool]  # terminated, or cut


@entry_point("the rewards")
def settle_worlds(
    chosen: Array[int],
    percepts: Array[Array[Percept]],
    plans: Array[Plan],
    navs: Navs,
    weights: Array[float],
    seconds: float,
    accounts: Accounts,
) -> None:
    """`seconds` is the length of the step; 0 for a match that has just begun."""
    learners = len(accounts.totals) // len(accounts.ended)
    for index in chosen:
        for seat in range(learners):
            percept, row = percepts[index][seat], index * learners + seat
            earned = accounts.earned[row]
            write_gains(percept, accounts.totals[row], earned)
            if weights[ERRAND] != 0.0:
                nav = nav_at(navs, percept.arena)
                earned[ERRAND] = errand_pace(percept, plans[percept.arena], nav) * seconds
            _weigh(earned, weights)
            _count(accounts.counts[row], percept)
        first = percepts[index][0]
        accounts.terminated[index] = first.over
        accounts.ended[index] = first.over or first.time >= accounts.cut_at[index]


@kernel
def _weigh(earned: Array[float], weights: Array[float]) -> None:
    total = 0.0
    for term in range(REWARD):
        earned[term] = earned[term] * weights[term] + 0.0  # no -0.0
        total += earned[term]
    earned[REWARD] = total


@kernel
def _count(counts: Array[int], percept: Percept) -> None:
    counts[SCORE], counts[LEAD] = percept.score, percept.score - percept.best_rival_score
    counts[FRAGS], counts[DEATHS] = percept.tally.frags, percept.tally.deaths
    counts[SUICIDES] = percept.tally.suicides
