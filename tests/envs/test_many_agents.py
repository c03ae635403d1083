"""Several learners in a world, PettingZoo, and frozen policies as opponents."""

import copy
import pickle
import warnings

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium.utils.env_checker import data_equivalence
from sb3_contrib import RecurrentPPO

from brainworks import InputError
from brainworks.agents import load_agent
from brainworks.envs.pettingzoo import parallel_env
from brainworks.envs.sb3 import make_vec_env

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of its own games
    from pettingzoo.test import parallel_api_test, parallel_seed_test
    from pettingzoo.test.state_test import test_parallel_env as check_parallel_state

DUEL, FREE_FOR_ALL = "BrainWorks/Duel-v0", "BrainWorks/FreeForAll-v0"
MIXES = [
    {},
    {"env_id": DUEL},
    {"env_id": DUEL, "skill": 2, "actions": "discrete"},
    {"learners": 3, "skill": [1, 5], "actions": "continuous"},
    *({"env_id": f"BrainWorks/{t}-v0"} for t in ("Aim", "Dodge", "Collect", "StrafeJump", "Hunt")),
]


def circle(observations):
    """A policy that depends on all that it is shown."""
    actions = np.tile([1, 0, 0, 9, 0, 1, 0, 0], (len(observations), 1))
    actions[:, 1] = (1000 * observations.astype(float).sum(axis=1)).astype(int) % 3
    return actions


@pytest.mark.parametrize("options", MIXES, ids=str)
def test_pettingzoos_own_tests_pass(options):
    parallel_api_test(parallel_env(time_limit=5, **options), 120)
    parallel_seed_test(lambda: parallel_env(time_limit=5, **options))
    check_parallel_state(parallel_env(**options))


def test_pettingzoo_and_the_vector_apis_play_the_same_world():
    options = {"learners": 3, "skill": [4], "reward": "shaped"}
    zoo, vector = parallel_env(**options), gym.make_vec(FREE_FOR_ALL, 6, **options)
    sb3 = make_vec_env(FREE_FOR_ALL, 6, seed=4, **options)
    zoo.reset(seed=7), vector.reset(seed=4), sb3.reset()
    for _ in range(400):
        actions = vector.expert_actions(3)
        observations, rewards, *_, info = vector.step(actions)
        theirs = zoo.step(dict(zip(zoo.agents, actions[3:], strict=True)))
        assert np.array_equal(list(theirs[0].values()), observations[3:])
        assert list(theirs[1].values()) == rewards[3:].tolist()
        assert np.array_equal(sb3.step(actions)[0], observations)
    assert info["frags"].sum() > 4


def test_two_learners_duel_for_a_zero_sum():
    envs, total = gym.make_vec(DUEL, 16, learners=2, time_limit=60), 0
    envs.reset(seed=0)
    for _ in range(600):
        _, rewards, terminated, _, info = envs.step(envs.expert_actions(4))
        total += rewards
    assert terminated.all()
    assert info["frags"].sum() > 16
    assert np.array_equal(info["frags"][::2], (info["deaths"] - info["suicides"])[1::2])
    assert (info["outcome"][::2] + info["outcome"][1::2] == 1).all()
    assert np.array_equal(total[::2] + total[1::2], -info["suicides"].reshape(-1, 2).sum(axis=1))


def test_a_frozen_opponent_plays_as_it_would_in_a_learners_seat():
    frozen, both = gym.make_vec(DUEL, 2, opponent=circle), gym.make_vec(DUEL, 4, learners=2)
    frozen.reset(seed=[5, 6])
    observations, _ = both.reset(seed=[5, None, 6, None])
    for _ in range(500):
        own, actions = frozen.expert_actions(3), circle(observations)
        actions[::2] = own
        observations, *_, info = both.step(actions)
        assert np.array_equal(frozen.step(own)[0], observations[::2])
    assert info["frags"].sum() > 0


def test_a_model_as_opponent_keeps_its_own_memory_and_draws(tmp_path):
    source = make_vec_env(DUEL, 1, ticks_per_step=3)
    RecurrentPPO("MlpLstmPolicy", source, policy_kwargs={"lstm_hidden_size": 4}).save(
        tmp_path / "m"
    )
    rival = load_agent(tmp_path / "m.zip")
    envs = gym.make_vec(DUEL, 3, opponent=rival, episode_seconds=4, privileged=True)
    twin, np_random = pickle.loads(pickle.dumps(copy.deepcopy(envs))), torch.get_rng_state()
    start = envs.reset(seed=0)[1]["privileged"]
    twin.reset(seed=0)
    for step in range(70):
        actions = envs.action_space.sample()
        ours = envs.step(actions)
        assert data_equivalence(ours, twin.step(actions), exact=True)
        assert step != 15 or (ours[4]["privileged"][:, 1, :2] != start[:, 1, :2]).any()
    assert torch.equal(np_random, torch.get_rng_state())


def test_a_curriculum_swaps_policies_and_bots():
    envs = gym.make_vec(DUEL, 3, time_limit=1)
    envs.set_next_episode([0], opponent=circle)
    envs.set_next_episode([2], opponent=load_agent("expert:2"))
    assert envs.reset(seed=0)[1]["opponents"].tolist() == [("circle",), ("bot:3",), ("expert:2",)]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gym.make_vec(DUEL, 3, learners=2), "multiple of 2"),
        (lambda: gym.make_vec(DUEL, 2, learners=2, skill=3), "fill a duel"),
        (lambda: gym.make(DUEL, skill=3, opponent=circle), "not both"),
        (lambda: parallel_env(learners=7, skill=[1, 2]), "0 to 1 opponents"),
        (
            lambda: gym.make(DUEL, opponent=type("Slow", (), {"options": {"ticks_per_step": 3}})),
            "divide",
        ),
        (lambda: load_agent(3), "string or a path"),
    ],
)
def test_a_bad_line_up_is_explained(make, message):
    with pytest.raises(InputError, match=message):
        make()
