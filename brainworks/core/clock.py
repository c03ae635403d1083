"""Game time. Clocks are whole milliseconds; durations that skill tunes are seconds."""

import math
from typing import Final

from brainworks.core.jit.kernels import kernel

TICK_MS: Final = 50
DT: Final = TICK_MS / 1000
TICKS_PER_SECOND: Final = 1000 // TICK_MS
NEVER: Final = 2_000_000_000  # ms; later than any match, and fits 32 bits
LONG_AGO: Final = -1_000_000  # ms


@kernel
def delay_ms(seconds: float) -> int:
    """Round a delay up to whole ticks."""
    return math.ceil(seconds / DT - 1e-9) * TICK_MS
