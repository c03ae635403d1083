"""The shared network: its features, its two forward passes and its draws."""

import math

import gymnasium as gym
import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from brainworks.agents.network import features, layers
from brainworks.agents.network.policies import SharedNetwork
from brainworks.agents.network.sampling import sample_actions
from brainworks.agents.network.shared_gradients import gradients_of
from brainworks.agents.network.shared_numpy import forward, logits_and_values
from brainworks.core.jit.records import dtype_of
from brainworks.envs.layout import FIELDS, SIZE


@pytest.fixture(scope="module")
def observations():
    """From a crowded fight, and from a task with a goal."""
    crowd = gym.make_vec("BrainWorks/FreeForAll-v0", 16, skill=[5] * 5, autopilot=5)
    crowd.reset(seed=0)
    steps = [crowd.step(np.zeros((16, 8), int))[0] for _ in range(200)]
    return np.concatenate(
        [*steps[::8], gym.make_vec("BrainWorks/StrafeJump-v0", 4).reset(seed=0)[0]]
    )


def features_from(**fields):
    observation = np.zeros((1, SIZE), np.float32)
    for name, value in fields.items():
        observation[0, FIELDS[name]] = value
    return features.features_of(observation).view(dtype_of(features.Features))[0, 0]


def test_a_rocket_is_led_by_the_angle_that_its_target_runs_through():
    """450 u ahead and running left at 320 u/s, it moves 160 u in the rocket's half second."""
    enemy = {"known": 1, "seen": 1, "distance": 450 / 962, "offset.ahead": 450 / 706}
    enemy |= {"velocity.right": -0.5, "yaw_error": 3 / 180, "yaw_speed": 40 / 130}
    named = {f"enemies[0].{name}": value for name, value in enemy.items()}
    yaw = features_from(**named, **{"me.weapon[4]": 1})["sightings"][0]
    expected = 3, 4, 0, math.degrees(160 / 450), math.degrees(24 / 450)
    assert yaw.tolist() == pytest.approx(expected, rel=1e-3)
    assert features_from(**named, **{"me.weapon[6]": 1})["sightings"][0]["lead"] == 0  # a railgun


def test_only_a_loaded_weapon_that_is_not_in_hand_can_be_chosen():
    own = features_from(**{"me.weapon[1]": 1, "me.arsenal[1]": 0.5, "me.arsenal[6]": 0.1})
    assert np.flatnonzero(own["barred_weapons"] == 0).tolist() == [6]


@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(arrays(np.float32, (4, SIZE), elements=st.sampled_from([-1, -0.5, 0, 2**-100, 0.5, 1])))
def test_features_are_finite_anywhere_in_the_space(rows):
    assert np.isfinite(features.features_of(rows)).all()


@pytest.mark.parametrize("widths", [[8, 8], [32, 16, 24]])
def test_the_kernels_compute_what_torch_does(observations, widths):
    torch.manual_seed(0)
    network, rows = SharedNetwork(widths), features.features_of(observations)
    with torch.no_grad():
        for weights in network.parameters():
            weights.normal_(0, 0.2)
        logits, values = network(torch.from_numpy(rows))
    stored = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
    ours = logits_and_values(stored, widths, rows)
    assert 0 < rows[:, features.COLUMNS["aiming"]].mean() < 1
    np.testing.assert_allclose(ours[0], logits, rtol=1e-3, atol=2e-3)
    np.testing.assert_allclose(ours[1], values[:, 0], rtol=1e-3, atol=1e-4)


def test_an_untrained_network_turns_towards_the_enemy():
    observation = np.zeros((1, SIZE), np.float32)
    for name, value in {"known": 1, "yaw_error": -8 / 180, "pitch_error": 2 / 90}.items():
        observation[0, FIELDS[f"enemies[0].{name}"]] = value
    logits = SharedNetwork([16, 16])(torch.from_numpy(features.features_of(observation)))[0]
    yaw, pitch = (int(part.argmax()) for part in logits.split(layers.COUNTS, 1)[3:5])
    assert (yaw, pitch) == (10, 5)  # right by 8°, and down by 2°


def test_draws_follow_the_softmax_and_report_their_chance():
    chances = np.array([0.1, 0.0, 0.9, 0.25, 0.75])
    logits = np.tile(np.log(chances + 1e-30) + np.array([50, 50, 50, -9, -9]), (40_000, 1))
    actions, logs = sample_actions(logits, [3, 2], np.random.default_rng(0))
    shares = np.concatenate([np.bincount(part) for part in actions.T]) / len(actions)
    assert shares == pytest.approx(chances, abs=0.007)
    assert np.exp(logs) == pytest.approx(chances[actions[:, 0]] * chances[3 + actions[:, 1]], 1e-4)


@pytest.mark.parametrize("widths", [[8, 8], [32, 16, 24]])
def test_the_backward_pass_finds_torchs_gradients(observations, widths):
    torch.manual_seed(0)
    network, rows = SharedNetwork(widths).double(), features.features_of(observations)
    with torch.no_grad():
        for weights in network.parameters():
            weights.normal_(0, 0.2)
    logits, values = network(torch.from_numpy(rows).double())
    d_logits, d_values = torch.randn(logits.shape), torch.randn(len(rows))
    ((logits * d_logits).sum() + (values[:, 0] * d_values).sum()).backward()
    stored = {name: own.float().numpy() for name, own in network.state_dict().items()}
    seen = forward(stored, widths, rows)
    ours = gradients_of(stored, widths, seen, d_logits.numpy(), d_values.numpy())
    assert ours.keys() == stored.keys()
    for name, weights in network.named_parameters():
        largest = weights.grad.abs().max().item()
        assert largest > 0.1
        np.testing.assert_allclose(ours[name], weights.grad, atol=1e-4 * largest, err_msg=name)
