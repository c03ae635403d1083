"""How large a batch may be, and how some of its worlds are picked."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.core.errors import InputError, check_int
from brainworks.core.system.memory import check_memory
from brainworks.engine.state import State
from brainworks.envs.config.options import Options
from brainworks.envs.spaces.forms import observation_bytes

MAX_WORLDS: Final = 2**17


def check_batch_memory(options: Options, rows: int, opponents: int) -> None:
    """Refuse a batch that would not fit in memory."""
    seats = max(2, options.learners + opponents)
    observations = 2 * rows * observation_bytes(options.interface)
    worlds = rows // options.learners * State.world_bytes(seats)
    check_memory(f"A batch of {rows:,} environments", worlds + observations)


def worlds_for(options: Options, rows: int) -> int:
    worlds, left_over = divmod(rows, options.learners)
    if left_over:
        raise InputError(
            f"Each of a world's {options.learners} learners counts as an environment, so "
            f"their number must be a multiple of {options.learners}, not {rows}."
        )
    return worlds


def select(picks: object, count: int) -> list[int]:
    """Return the indices that None, an index, several indices or a mask stand for."""
    if picks is None:
        return list(range(count))
    picked = np.atleast_1d(as_array(picks))
    if picked.dtype == bool and picked.shape == (count,):
        picked = np.flatnonzero(picked)
    chosen = [check_int("A world's index", world, 0, count - 1) for world in picked.tolist()]
    if len(set(chosen)) < len(chosen):
        raise InputError("A world is picked twice. If this is a mask, it must hold booleans.")
    return chosen


def as_array(given: object) -> NDArray[Any]:
    """Ragged lists give an array of objects, for the caller's own check to refuse."""
    try:
        return np.asarray(given)
    except ValueError:
        return np.asarray(given, object)
