"""Picks and sets rows of observations, whether they are one array or a dict of arrays."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from brainworks.engine.workers import Indices

Observations: TypeAlias = Any  # an array, or a dict of arrays; either has a row for each learner
WHOLE: Final = ""  # the key of an observation that is one array


def arrays_of(observations: Observations) -> Mapping[str, NDArray[Any]]:
    return observations if isinstance(observations, dict) else {WHOLE: observations}


def map_arrays(function: Callable[[Any], Any], observations: Observations) -> Observations:
    if isinstance(observations, dict):
        return {key: function(array) for key, array in observations.items()}
    return function(observations)


def take(observations: Observations, rows: Any) -> Observations:
    """As indexing an array, so that one row or a slice gives a view."""
    if isinstance(observations, dict):
        return {key: array[rows] for key, array in observations.items()}
    return observations[rows]


def put(observations: Observations, rows: Any, values: Observations) -> None:
    for key, array in arrays_of(values).items():
        arrays_of(observations)[key][rows] = array


def copied(observations: Observations) -> Observations:
    return map_arrays(np.copy, observations)


def stacked(rows: Sequence[Observations]) -> Observations:
    if isinstance(rows[0], dict):
        return {key: np.stack([row[key] for row in rows]) for key in rows[0]}
    return np.stack(rows)


def row_count(observations: Observations) -> int:
    return len(next(iter(arrays_of(observations).values())))


def rows_of(world_ids: Indices, seats: int) -> Indices:
    """Return the rows of some worlds, where each has so many."""
    return (world_ids[:, None] * seats + np.arange(seats)).ravel()
