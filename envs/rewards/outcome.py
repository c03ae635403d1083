"""What a match's result is worth. A draw is half a win, in envs, matches and ratings alike."""

from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

LOSS: Final = 0.0
DRAW: Final = 0.5
WIN: Final = 1.0


def outcome_of(leads: ArrayLike) -> NDArray[np.float64]:
    """Return WIN for a lead over the best opponent, DRAW for a share of first place, else LOSS."""
    outcomes: NDArray[np.float64] = np.sign(leads) / 2 + DRAW
    return outcomes
