"""The polynomials against the C library."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brainworks.core.trig import atan2, cos_sin

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=400)
lengths = st.floats(-1e5, 1e5).filter(lambda length: length == 0.0 or abs(length) > 1e-20)


@seeded
@given(st.floats(-1e6, 1e6) | st.floats(-360, 360))
def test_cosine_and_sine(degrees):
    angle = math.radians(degrees)
    assert cos_sin(degrees) == pytest.approx((math.cos(angle), math.sin(angle)), abs=1e-9, rel=0)


@seeded
@given(lengths, lengths)
def test_arctangent(y, x):
    assert math.radians(atan2(y, x)) == pytest.approx(math.atan2(y, x + 0.0), abs=1e-9, rel=0)


def test_the_axes_are_exact():
    ways = {0.0: (1, 0), 90.0: (0, 1), 180.0: (-1, 0), -90.0: (0, -1)}
    assert {degrees: cos_sin(degrees) for degrees in ways} == ways
    assert [atan2(1.0 * y, 1.0 * x) for x, y in ways.values()] == list(ways)
