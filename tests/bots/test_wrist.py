"""The wrist's plan, its error and its correction."""

import math

import numpy as np
import pytest

from brainworks.bots.wrist import Axis, Grip, Wrist, correct, turn_view
from brainworks.core.angles import STEP_DEGREES, Angles
from brainworks.core.jit.records import new
from brainworks.sim.command import Command


def swing(grip, target, ticks, seed=0, speed=0.0):
    """Return the true yaw after each tick of chasing a target."""
    wrist, command, true, believed, path = new(Wrist), new(Command), 0.0, 0.0, []
    wrist.until_correction = grip.reaction
    for tick in range(ticks):
        gap = Angles(0.0, target + speed * tick / 20 - believed)
        believed += turn_view(wrist, grip, gap, Angles(0.0, speed), seed * 999 + tick, command).yaw
        true += command.yaw_turn * STEP_DEGREES
        path.append(true)
    return np.array(path)


@pytest.mark.parametrize(("aim_speed", "acceleration"), [(1.0, 1500), (0.075, 852.5)])
def test_a_faultless_turn_accelerates_then_brakes_without_overshoot(aim_speed, acceleration):
    total = 2 * math.sqrt(90 / acceleration)  # 0.49 s and 0.65 s
    times = np.minimum(np.arange(1, 21) / 20, total)
    first_half, second = acceleration * times**2 / 2, 90 - acceleration * (total - times) ** 2 / 2
    expected = np.where(times < total / 2, first_half, second)
    assert swing(Grip(aim_speed, 1.0, 0.12), 90.0, 20) == pytest.approx(expected, abs=0.03)


def test_a_moving_aim_is_caught_and_then_followed():
    path = swing(Grip(1.0, 1.0, 0.12), 20.0, 30, speed=60.0)
    assert path[15:] == pytest.approx(20 + 60 * np.arange(16, 31) / 20, abs=0.03)


def test_correction_keeps_the_sign_and_halves_the_error_on_average():
    factors = []
    for key in range(2000):
        axis = new(Axis, error=-8.0)
        assert correct(axis, key) + axis.error == pytest.approx(-8.0)
        factors.append(axis.error / -8.0)
    assert 0 <= min(factors) < 0.01
    assert 0.99 < max(factors) <= 1
    assert np.mean(factors) == pytest.approx(0.5, abs=0.02)


@pytest.mark.slow
def test_a_clumsy_wrist_misses_and_then_homes_in():
    misses = np.abs([swing(Grip(0.4, 0.4, 0.21), 45.0, 40, seed) - 45 for seed in range(400)])
    at_half, at_one, at_two = np.median(misses[:, [9, 19, 39]], axis=0)
    assert at_half == pytest.approx(7, rel=0.25)
    assert at_one == pytest.approx(3.5, rel=0.25)
    assert at_two == pytest.approx(0.2, abs=0.1)
