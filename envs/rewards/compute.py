"""The reward stage, which follows a step's ticks: each learner's reward, counts and ending."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.level import MapEntities
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.prefetch import LINE, prefetch
from brainworks.core.jit.records import Array, size_of
from brainworks.envs.rewards.item_approach import armoring_speed, errand_speed, time_to_weapon
from brainworks.envs.rewards.team_terms import FLAG_ERRAND, flag_errand_speed, put_team_totals
from brainworks.envs.rewards.terms import AIM_GAIN, ARMING, ARMORING, ERRAND, write_terms
from brainworks.nav.graph import Nav, Navs, nav_at
from brainworks.senses.percept import Percept, Tally

COUNTS: Final = ("score", "frags", "deaths", "suicides", "lead")
SCORE, FRAGS, DEATHS, SUICIDES, LEAD = range(len(COUNTS))
PREFETCH_LEAD: Final = 2  # worlds
TALLY_BYTES: Final = size_of(Tally)
REWARD: Final = -1  # the column after the terms


class StepBuffers(NamedTuple):
    """Rewards and episode flags, overwritten by every step. Learners lie world after world.

    Attributes:
        term_totals: Unweighted episode totals.       (n_learners, n_terms)
        rewards: Weighted terms, then their sum.      (n_learners, n_terms + 1)
        counts: Score, frags, deaths, suicides, lead. (n_learners, 5)
        truncate_at_ms: Match time of truncation.     (n_worlds,)
        terminated: The match or task has ended.      (n_worlds,)
        done: Terminated or truncated.                (n_worlds,)
    """

    term_totals: NDArray[np.float64]
    rewards: NDArray[np.float64]
    counts: NDArray[np.int64]
    truncate_at_ms: NDArray[np.int64]
    terminated: NDArray[np.bool_]
    done: NDArray[np.bool_]


def blank_buffers(worlds: int, learners_per_world: int, terms: int) -> StepBuffers:
    rows = worlds * learners_per_world
    return StepBuffers(
        term_totals=np.zeros((rows, terms)),
        rewards=np.zeros((rows, terms + 1)),
        counts=np.zeros((rows, len(COUNTS)), np.int64),
        truncate_at_ms=np.zeros(worlds, np.int64),
        terminated=np.zeros(worlds, bool),
        done=np.zeros(worlds, bool),
    )


@entry_point
def compute_rewards(
    world_ids: Array[int],
    percepts: Array[Array[Percept]],
    map_entities: Array[MapEntities],
    navs: Navs,
    weights: Array[float],
    team_spirit: float,
    seconds: float,
    buffers: StepBuffers,
) -> None:
    """Fill the buffers. `seconds` is the length of the step; 0 for a match that has just begun."""
    learners = len(buffers.rewards) // len(buffers.done)
    for index in world_ids:
        upcoming = percepts[min(index + PREFETCH_LEAD, len(percepts) - 1)][0]
        prefetch(upcoming, 2 * LINE)
        prefetch(upcoming.tally, TALLY_BYTES)
        for seat in range(learners):
            percept, row = percepts[index][seat], index * learners + seat
            terms = buffers.rewards[row]
            totals = buffers.term_totals[row]
            write_terms(percept, weights, totals, terms)
            if percept.in_team:
                put_team_totals(percept, team_spirit, terms)
            for term in range(len(totals)):
                totals[term], terms[term] = terms[term], terms[term] - totals[term]
            if _needs_routes(percept, weights):
                entities, nav = map_entities[percept.arena], nav_at(navs, percept.arena)
                _add_route_terms(percept, entities, nav, weights, seconds, totals, terms)
            if seconds == 0.0:  # where a potential starts is no gain
                terms[AIM_GAIN] = terms[ARMING] = 0.0
            _weigh(terms, weights)
            _count(buffers.counts[row], percept)
        first = percepts[index][0]
        buffers.terminated[index] = first.over
        buffers.done[index] = first.over or first.time >= buffers.truncate_at_ms[index]


@kernel
def _needs_routes(percept: Percept, weights: Array[float]) -> bool:
    return (
        percept.in_team
        or weights[ERRAND] != 0.0
        or weights[ARMING] != 0.0
        or weights[ARMORING] != 0.0
    )


@kernel
def _add_route_terms(
    percept: Percept,
    entities: MapEntities,
    nav: Nav,
    weights: Array[float],
    seconds: float,
    totals: Array[float],
    terms: Array[float],
) -> None:
    if weights[ERRAND] != 0.0:
        terms[ERRAND] = errand_speed(percept, entities, nav) * seconds
    if weights[ARMORING] != 0.0:
        terms[ARMORING] = armoring_speed(percept, entities, nav) * seconds
    if weights[ARMING] != 0.0 and not percept.me.body.dead:
        terms[ARMING] = -time_to_weapon(percept, entities, nav) - totals[ARMING]
        totals[ARMING] += terms[ARMING]
    if percept.in_team and weights[FLAG_ERRAND] != 0.0:
        terms[FLAG_ERRAND] = flag_errand_speed(percept, entities, nav) * seconds


@kernel
def _weigh(terms: Array[float], weights: Array[float]) -> None:
    total = 0.0
    for term in range(len(weights)):
        terms[term] = terms[term] * weights[term] + 0.0  # no -0.0
        total += terms[term]
    terms[len(weights)] = total


@kernel
def _count(counts: Array[int], percept: Percept) -> None:
    counts[SCORE], counts[LEAD] = percept.score, percept.lead
    counts[FRAGS], counts[DEATHS] = percept.tally.frags, percept.tally.deaths
    counts[SUICIDES] = percept.tally.suicides
