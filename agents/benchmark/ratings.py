"""The benchmark's statistics: equivalent skill, Bradley-Terry ratings, and their intervals."""

import math
from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import isotonic_regression
from scipy.special import expit
from scipy.stats import norm
from scipy.stats import t as student

RESAMPLES: Final = 1000
LEVEL: Final = 0.95
ELO: Final = 400 / np.log(10)  # points to a unit of log odds
ANCHOR: Final = 1000.0  # the rating of player 0
PRIOR_SPREAD: Final = 2000 / ELO  # so that a player who wins or loses everything stays finite
NEWTON_STEPS: Final = 50

Floats = NDArray[np.float64]
Interval = tuple[float, float]


def equivalent_skill(
    skills: ArrayLike, margins: ArrayLike, weights: ArrayLike | None = None
) -> float:
    """Return where the mean margins against rising skills cross zero; off the ladder, its end."""
    rungs = np.asarray(skills, float)
    given = None if weights is None else np.asarray(weights, float)
    falling = isotonic_regression(np.asarray(margins, float), weights=given, increasing=False).x
    ahead = int((falling > 0).sum())
    if ahead in (0, len(rungs)):
        return float(rungs[-1] if ahead else rungs[0])
    share = falling[ahead - 1] / (falling[ahead - 1] - falling[ahead])
    return float(rungs[ahead - 1] + share * (rungs[ahead] - rungs[ahead - 1]))


def resampled_means(values: Floats, np_random: np.random.Generator) -> Floats:
    """Bootstrap the mean along the last axis, with the resamples along a new first one."""
    picks = np_random.integers(values.shape[-1], size=(RESAMPLES, *values.shape))
    means: Floats = np.take_along_axis(values[None], picks, axis=-1).mean(axis=-1)
    return means


def central(samples: Floats) -> Interval:
    low, high = np.quantile(samples, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return float(low), float(high)


def skill_interval(skills: ArrayLike, margins: Floats, np_random: np.random.Generator) -> Interval:
    """`margins` has a row of matches for each skill, in a number that was fixed beforehand."""
    means = resampled_means(margins, np_random)
    return central(np.array([equivalent_skill(skills, row) for row in means]))


def mean_interval(values: Sequence[float] | Floats) -> Interval:
    """Student's, which holds for a handful of training runs too."""
    mean, error = float(np.mean(values)), float(np.std(values, ddof=1) / np.sqrt(len(values)))
    radius = error * float(student.ppf((1 + LEVEL) / 2, len(values) - 1))
    return mean - radius, mean + radius


def bradley_terry(wins: Floats) -> tuple[Floats, Floats]:
    """Fit ratings to `wins[i, j]` of i over j. Return them, and their standard errors."""
    games, strength = wins + wins.T, np.zeros(len(wins))
    for _ in range(NEWTON_STEPS):
        chance = expit(strength[:, None] - strength)
        weight = games * chance * (1 - chance)
        curvature = np.diag(weight.sum(axis=1) + PRIOR_SPREAD**-2) - weight
        slope = (wins - games * chance).sum(axis=1) - strength / PRIOR_SPREAD**2
        covariance = np.linalg.inv(curvature[1:, 1:])
        strength[1:] += np.clip(covariance @ slope[1:], -1.0, 1.0)
    return ANCHOR + ELO * strength, ELO * np.sqrt(np.append(0.0, np.diag(covariance)))


def rating_interval(rating: float, error: float) -> Interval:
    radius = error * float(norm.ppf((1 + LEVEL) / 2))
    return rating - radius, rating + radius


def wilson_interval(wins: float, matches: int, confidence: float) -> tuple[float, float]:
    """SciPy's own takes whole wins only, and a draw is half of one."""
    z, share = float(norm.ppf(0.5 + confidence / 2)), wins / matches
    middle = share + z**2 / (2 * matches)
    radius = z * math.sqrt(share * (1 - share) / matches + z**2 / (4 * matches**2))
    return (middle - radius) / (1 + z**2 / matches), (middle + radius) / (1 + z**2 / matches)
