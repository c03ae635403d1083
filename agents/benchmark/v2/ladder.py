"""Finds an agent's place on the ladder from its margins so far, and says where to play next.

The truth is the skill at which the mean margin, joined by straight lines between rungs, is zero.
The interval holds the skills at which a test cannot tell the margin from zero. That needs no model
of the margin's slope, and a stretch of the ladder that has not been played is never ruled out.
"""

import math
from collections.abc import Mapping
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr

from brainworks.agents.benchmark.ratings import Floats, equivalent_skill

LOWEST, HIGHEST, STEP = 0.0, 10.0, 0.5
RUNGS: Final = np.arange(LOWEST, HIGHEST + STEP, STEP)
# Play stops when the interval is narrow, which favours samples that look more certain than they
# are. Tests at this level leave over 95% of the final intervals right, as a simulation shows.
TEST_LEVEL: Final = 0.975
LEAST_VARIANCE: Final = 1.0  # of a margin; a few equal ones do not prove that there is none
NEIGHBOURHOOD: Final = 1.0  # skills
FOCUS: Final = 0.3  # of the interval's width, either way from the estimate, where play goes on
CANDIDATES: Final = np.linspace(LOWEST, HIGHEST, 1001)
# The share of each rung in the margin at each candidate. (n_candidates, n_rungs)
_SHARES: Final = np.maximum(0.0, 1.0 - np.abs(CANDIDATES[:, None] - RUNGS) / STEP).round(9)


class Rung(NamedTuple):
    """All that matters of the margins against one skill."""

    matches: int
    margin: float  # their mean
    variance: float
    freedom: int  # its degrees

    @classmethod
    def of(cls, margins: ArrayLike, arenas: ArrayLike) -> "Rung":
        """Every arena has its fixed share of the matches, so what tells them apart is no noise."""
        own, strata = np.asarray(margins, float), np.unique(arenas, return_inverse=True)[1]
        counts = np.bincount(strata)
        if counts.min() < 2:
            strata, counts = np.zeros_like(strata), counts.sum(keepdims=True)
        residuals, freedom = (
            own - (np.bincount(strata, own) / counts)[strata],
            len(own) - len(counts),
        )
        return cls(len(own), float(own.mean()), float(residuals @ residuals / freedom), freedom)


class Estimate(NamedTuple):
    skill: float
    low: float
    high: float


def estimate(rungs: Mapping[float, Rung]) -> Estimate:
    """`rungs` holds those that have been played, each at least twice, by their skills."""
    skills = sorted(rungs)
    counts, means, variances, freedoms = np.array([rungs[skill] for skill in skills]).T
    skill = equivalent_skill(skills, means, counts)
    # Ahead of all that were played, or behind them all, it may be anywhere beyond.
    if skill == skills[-1] and means[-1] > 0:
        skill = (skill + HIGHEST) / 2
    elif skill == skills[0]:
        skill = (LOWEST + skill) / 2
    shares = _SHARES[:, np.searchsorted(RUNGS, skills)]
    testable = np.isclose(shares.sum(axis=1), 1.0)
    shares, places = shares[testable], CANDIDATES[testable]
    variances, freedoms = _steadied(np.array(skills), variances, freedoms)
    # Welch's test, of a weighted sum of two rungs' means.
    parts = shares**2 * variances / counts
    freedom = parts.sum(axis=1) ** 2 / (parts**2 / freedoms).sum(axis=1)
    chance = stdtr(freedom, shares @ means / np.sqrt(parts.sum(axis=1)))
    ahead, behind = chance > (1 + TEST_LEVEL) / 2, chance < (1 - TEST_LEVEL) / 2
    low = places[ahead & (places <= skill)].max(initial=LOWEST)
    high = places[behind & (places >= skill)].min(initial=HIGHEST)
    return Estimate(skill, round(float(low), 2), round(float(high), 2))


def is_precise(rungs: Mapping[float, Rung], precision: float) -> bool:
    """Tell whether the interval is that narrow, and the estimate rests on the rungs beside it."""
    found = estimate(rungs)
    beside = {STEP * math.floor(found.skill / STEP), STEP * math.ceil(found.skill / STEP)}
    return beside <= rungs.keys() and round(found.high - found.low, 9) <= 2 * precision


def _steadied(skills: Floats, variances: Floats, freedoms: Floats) -> tuple[Floats, Floats]:
    """A few matches say little of a variance. So none is taken to be below its neighbourhood's."""
    near = np.abs(skills[:, None] - skills) <= NEIGHBOURHOOD
    pooled = near @ (variances * freedoms) / (near @ freedoms)
    return np.maximum(np.maximum(variances, pooled), LEAST_VARIANCE), near @ freedoms


def spread(found: Estimate, precision: float, blocks: int) -> dict[float, int]:
    """Share out the next blocks of matches, as the rungs bear on the skills to be ruled out."""
    gaps, reach = np.abs(CANDIDATES - found.skill), FOCUS * (found.high - found.low)
    doubted = (gaps >= 0.9 * precision) & (gaps <= max(precision, reach))
    wanted = _SHARES[doubted].mean(axis=0) * blocks
    given = np.diff(np.floor(np.cumsum(wanted) + 0.5), prepend=0).astype(int)
    return {float(skill): int(count) for skill, count in zip(RUNGS, given, strict=True) if count}
