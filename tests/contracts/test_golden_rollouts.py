"""The v0 environments give exactly the observations, rewards and flags that were recorded."""

import platform

import golden_rollouts
import numpy as np
import pytest


@pytest.mark.skipif(
    (platform.system(), platform.machine()) != ("Linux", "x86_64"),
    reason="other platforms' maths libraries round differently",
)
@pytest.mark.parametrize("case", golden_rollouts.CASES)
def test_a_rollout_is_as_it_was_recorded(case):
    expected = golden_rollouts.recorded(case)
    found = golden_rollouts.rollout(case, expected["actions"])
    for key, values in expected.items():
        np.testing.assert_array_equal(found[key], values, err_msg=key, strict=True)


def test_the_rollouts_hold_rewards_and_both_kinds_of_ending():
    recorded = {case: golden_rollouts.recorded(case) for case in golden_rollouts.CASES}
    assert [case for case, own in recorded.items() if not own["rewards"].any()] == []
    assert recorded["next-step-autoreset"]["truncated"].sum() > 4
    assert recorded["same-step-autoreset"]["terminated"].sum() > 4
