"""The statistics of Agarwal and others (2021), as their library rliable defines them.

Scores have a row for each run and a column for each task, after any axes of resamples.
"""

from collections.abc import Callable
from typing import Final

import numpy as np
from scipy.stats import trim_mean

from brainworks.agents.benchmark.ratings import LEVEL, Floats

RESAMPLES: Final = 2000


def interquartile_mean(scores: Floats) -> Floats:
    return np.asarray(trim_mean(scores.reshape(*scores.shape[:-2], -1), 0.25, axis=-1))


def mean(scores: Floats) -> Floats:
    return np.asarray(scores.mean(axis=(-2, -1)))


def median(scores: Floats) -> Floats:
    """Over the tasks, of each one's mean."""
    return np.asarray(np.median(scores.mean(axis=-2), axis=-1))


def performance_profile(scores: Floats, thresholds: Floats) -> Floats:
    """Return the share of all the scores that exceed each threshold."""
    return np.stack([(scores > own).mean(axis=(-2, -1)) for own in thresholds], axis=-1)


def probability_of_improvement(first: Floats, second: Floats) -> Floats:
    """That a run of the first method beats one of the second, on a task. A tie counts half."""
    leads = first[..., :, None, :] - second[..., None, :, :]
    return np.asarray((np.sign(leads) / 2 + 0.5).mean(axis=(-3, -2, -1)))


def bootstrap_interval(
    statistic: Callable[..., Floats], *methods: Floats, resamples: int = RESAMPLES
) -> Floats:
    """Return the percentile interval's two ends. Runs are resampled apart for each task."""
    np_random = np.random.default_rng(0)
    drawn = [
        np.take_along_axis(own[None], np_random.integers(len(own), size=(resamples, *own.shape)), 1)
        for own in methods
    ]
    return np.quantile(statistic(*drawn), [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0)
