"""Trigonometry in degrees, by polynomials that are good to 1e-9.

They are quicker than the C library's, and give the same bits on every system.
"""

import math
from typing import Final

from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import greater, lesser

# Chebyshev fits of (f(x) - first term) in powers of x², up to 45° and, for the arctangent, 22.5°.
SINE: Final = (-0.166666666666639, 8.333333331074e-3, -1.9841266913e-4, 2.755599e-6, -2.48055e-8)
COSINE: Final = (-0.499999999999635, 4.166666663734e-2, -1.38888850885e-3, 2.479986e-5, -2.72371e-7)
ARCTANGENT: Final = (-0.333333333314, 0.199999989169, -0.142856124983, 0.111074949217)
ARCTANGENT_TAIL: Final = (-0.090289816877, 0.071353174647, -0.040432120566)
EIGHTH_SLOPE: Final = math.sqrt(2.0) - 1.0  # the tangent of 22.5°
TINY: Final = 1e-300


@kernel
def _quartic(c: tuple[float, float, float, float, float], x: float) -> float:
    square = x * x
    return c[0] + c[1] * x + square * (c[2] + c[3] * x + square * c[4])


@kernel
def cos_sin(degrees: float) -> tuple[float, float]:
    quarters = math.floor(degrees * (1.0 / 90.0) + 0.5)
    x = (degrees - 90.0 * quarters) * (math.pi / 180.0)
    cos, sin = 1.0 + x * x * _quartic(COSINE, x * x), x + x * x * x * _quartic(SINE, x * x)
    # Turn by whole quarters. A branch here could not be predicted.
    odd, sign = quarters & 1, 1 - (quarters & 2)
    along, across = 1.0 * (sign * (1 - odd)), 1.0 * (sign * odd)
    return cos * along - sin * across, sin * along + cos * across


@kernel
def atan2(y: float, x: float) -> float:
    """Return degrees from -180 to 180, and 0 for the origin."""
    small, large = lesser(abs(x), abs(y)), greater(abs(x), abs(y))
    upper = 1.0 * (small > EIGHTH_SLOPE * large)  # then measure from the diagonal
    slope = (small - upper * large) / (large + upper * small + TINY)
    u, c, d = slope * slope, ARCTANGENT, ARCTANGENT_TAIL
    series = _quartic((c[0], c[1], c[2], c[3], d[0] + u * (d[1] + u * d[2])), u)
    angle = 45.0 * upper + (slope + slope * u * series) * (180.0 / math.pi)
    angle = abs(90.0 * (abs(y) > abs(x)) - angle)
    return math.copysign(180.0 * (x < 0.0) - angle, y)
