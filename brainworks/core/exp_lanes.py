"""The exponential and the logarithm of eight numbers at once, in single precision."""

import math
from typing import Final

from brainworks.core.jit.kernels import hot_kernel
from brainworks.core.jit.simd import Lanes, from_words, most, raw_words, single, where, whole

FRACTION_BITS, EXPONENT_BIAS = 23, 127
LN_2: Final = math.log(2.0)
NEGLIGIBLE: Final = -30.0  # gives 0, since denormal numbers would slow what follows
ROOT_OF_HALF: Final = 0x3F3504F3  # as a word


@hot_kernel
def exp(x: Lanes) -> Lanes:
    """For numbers up to 0."""
    x = most(x, NEGLIGIBLE)
    power = whole(x * (1.0 / LN_2) - 0.5)
    r = x - single(power) * LN_2  # within ±0.35
    series = (
        r * (r * (r * (r * (r * (r * (1 / 720) + 1 / 120) + 1 / 24) + 1 / 6) + 0.5) + 1.0) + 1.0
    )
    return where(x > NEGLIGIBLE, series * from_words((power + EXPONENT_BIAS) << FRACTION_BITS), 0.0)


@hot_kernel
def log(x: Lanes) -> Lanes:
    """For positive, normal numbers."""
    power = (raw_words(x) - ROOT_OF_HALF) >> FRACTION_BITS
    rest = from_words(raw_words(x) - (power << FRACTION_BITS))  # from √½ to √2
    r = (rest - 1.0) / (rest + 1.0)
    u = r * r
    return single(power) * LN_2 + r * (u * (u * (u * (2 / 7) + 2 / 5) + 2 / 3) + 2.0)
