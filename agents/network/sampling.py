"""Draws multi-discrete actions from logits."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brainworks.core.exp_lanes import exp
from brainworks.core.jit.kernels import kernel, vectorised_entry_point
from brainworks.core.jit.records import Array
from brainworks.core.jit.simd import LANES, lanes_at, least, put_lanes
from brainworks.core.vec import greater


def sample_actions(
    logits: Any, counts: Any, np_random: np.random.Generator
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """Return an action for each row, and the log of its probability."""
    rows: Any = np.array(logits, np.float32, order="C")
    sizes: Any = np.array(counts, np.int64)
    if rows.ndim != 2 or rows.shape[1] != sum(sizes.tolist()):
        raise ValueError(f"Expected logits of shape [n, {sizes.sum()}], not {rows.shape}.")
    uniforms: Any = np_random.random((len(rows), len(sizes)))
    actions: Any = np.empty(uniforms.shape, np.int64)
    log_probs: Any = np.empty(len(rows), np.float32)
    room: Any = np.zeros(rows.shape[1] + LANES, np.float32)
    sample_rows(rows, sizes, uniforms, room, actions, log_probs)
    return actions, log_probs


@vectorised_entry_point
def sample_rows(
    logits: Array[Array[float]],
    counts: Array[int],
    uniforms: Array[Array[float]],
    odds: Array[float],
    actions: Array[Array[int]],
    log_probs: Array[float],
) -> None:
    """`odds` is room for a row, and eight numbers more."""
    for row in range(len(logits)):
        _put_odds(odds, logits[row], counts)
        start, chance = 0, 1.0
        for part, count in enumerate(counts):
            choice, share = _draw(odds[start : start + count], uniforms[row][part])
            actions[row][part], start, chance = choice, start + count, chance * share
        log_probs[row] = math.log(chance)


@kernel
def _put_odds(odds: Array[float], logits: Array[float], counts: Array[int]) -> None:
    """Give each choice its odds against the likeliest of its part."""
    start = 0
    for count in counts:
        top = logits[start]
        for index in range(start, start + count):
            top = greater(top, logits[index])
        for index in range(start, start + count):
            odds[index] = logits[index] - top
        start += count
    for first in range(0, start, LANES):
        put_lanes(odds, first, exp(least(lanes_at(odds, first), 0.0)))


@kernel
def _draw(odds: Array[float], uniform: float) -> tuple[int, float]:
    """Return a choice, and its probability."""
    whole = so_far = 0.0
    for own in odds:
        whole += own
    choice = 0
    for index in range(len(odds) - 1):
        so_far += odds[index]
        choice += so_far <= uniform * whole
    return choice, odds[choice] / whole
