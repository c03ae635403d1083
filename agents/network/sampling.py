"""Draws multi-discrete actions from logits."""

import math
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.core.jit.kernels import vectorised_entry_point
from brainworks.core.jit.records import Array

NEGLIGIBLE: Final = -17.0  # below the top logit; such a chance is lost in a float32 sum


def sample_actions(
    logits: Any, counts: Any, np_random: np.random.Generator
) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """Return an action for each row, and the log of its probability."""
    rows: Any = np.require(logits, np.float32, ("C", "W"))
    sizes: Any = np.array(counts, np.int64)
    if rows.ndim != 2 or rows.shape[1] != sizes.sum():
        raise ValueError(f"Expected logits of shape [n, {sizes.sum()}], not {rows.shape}.")
    uniforms: Any = np_random.random((len(rows), len(sizes)))
    actions: Any = np.empty(uniforms.shape, np.int64)
    log_probs: Any = np.empty(len(rows), np.float32)
    room: Any = np.empty(sizes.max())
    sample_rows(rows, sizes, uniforms, room, actions, log_probs)
    return actions, log_probs


@vectorised_entry_point
def sample_rows(
    logits: Array[Array[float]],
    counts: Array[int],
    uniforms: Array[Array[float]],
    totals: Array[float],
    actions: Array[Array[int]],
    log_probs: Array[float],
) -> None:
    for row in range(len(logits)):
        start, above_top, all_totals = 0, 0.0, 1.0
        for part, count in enumerate(counts):
            own, top, total, choice = logits[row][start:], logits[row][start], 0.0, 0
            for index in range(count):
                top = max(top, own[index])
            for index in range(count):
                below = own[index] - top
                total += math.exp(below) if below > NEGLIGIBLE else 0.0
                totals[index] = total
            for index in range(count - 1):
                choice += totals[index] <= uniforms[row][part] * total
            actions[row][part], start = choice, start + count
            above_top, all_totals = above_top + (own[choice] - top), all_totals * total
        log_probs[row] = above_top - math.log(all_totals)
