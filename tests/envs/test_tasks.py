"""The five tasks, tasks of users' own, and bots as pilots and teachers."""

import pickle

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from sb3_contrib import RecurrentPPO
from stable_baselines3 import DQN, PPO, SAC
from stable_baselines3.common import env_checker
from stable_baselines3.common.vec_env import VecNormalize

import brainworks
from brainworks import InputError
from brainworks.agents import load_agent
from brainworks.diagnostics.studies.task_scores import task_score
from brainworks.envs.layout import decode
from brainworks.envs.sb3 import make_vec_env

DUEL = "BrainWorks/Duel-v0"
TASKS = "Aim", "Dodge", "Collect", "StrafeJump", "Hunt"
KINDS = "multidiscrete", "continuous", "discrete"
IDLE, RUN = np.zeros(8, int), np.array([1, 0, 0, 0, 0, 0, 0, 0])


@pytest.mark.parametrize("actions", KINDS)
@pytest.mark.parametrize("task", TASKS)
def test_both_checkers_pass_and_the_spaces_are_the_duels(task, actions):
    env, duel = (gym.make(name, actions=actions) for name in (f"BrainWorks/{task}-v0", DUEL))
    check_env(env.unwrapped)
    env_checker.check_env(env)
    assert (env.observation_space, env.action_space) == (duel.observation_space, duel.action_space)


@pytest.mark.parametrize("task", TASKS)
def test_the_vector_env_equals_sync(task):
    name = f"BrainWorks/{task}-v0"
    native, sync = gym.make_vec(name, 3, time_limit=8), gym.make_vec(name, 3, "sync", time_limit=8)
    assert data_equivalence(native.reset(seed=1), sync.reset(seed=1), exact=True)
    for _ in range(200):
        actions = native.expert_actions(4)
        assert data_equivalence(native.step(actions), sync.step(actions), exact=True)


@pytest.mark.parametrize("task", TASKS)
def test_a_bot_clearly_beats_random_play_and_idling(task):
    best, error = task_score(task, "bot:5", 12)
    for player in "random", "idle":
        score, other_error = task_score(task, player, 12)
        assert best - score > 3 * np.hypot(error, other_error)


def test_plain_running_earns_its_seconds_and_strafe_jumping_more():
    assert task_score("StrafeJump", "run", 2)[0] == pytest.approx(10, abs=0.15)
    assert task_score("StrafeJump", "bot:4", 2)[0] > 12


def test_a_user_defines_a_task_without_a_kernel(tmp_path):
    (arena := tmp_path / "lane.toml").write_text(
        "format = 1\nroom = [{min = [0, 0, 0], max = [2048, 256, 128]}]\n"
        "spawn = [{at = [64, 128, 0]}]\n"
    )
    brainworks.register_task(
        "Mine/Lane-v0",
        arena=arena,
        loadout={"health": 40, "armor": 20, "weapons": {"railgun": 10}},
        reward=lambda before, now: now.origin[:, 0] - before.origin[:, 0],
        ending=lambda now: now.origin[:, 0] > 704,
    )
    try:
        env, steps = gym.make("Mine/Lane-v0"), []
        me = decode(env.reset(seed=0)[0])["me"]
        while not (steps and steps[-1][2]):
            steps.append(env.step(RUN))
        assert make_vec_env("Mine/Lane-v0", 2).reset().shape[0] == 2
    finally:
        del gym.registry["Mine/Lane-v0"]
    assert (me["health"], me["armor"], me["arsenal"][6]) == pytest.approx((0.2, 0.1, 0.5))
    assert 640 < sum(step[1] for step in steps) <= 640 + 32  # a step's run at 320 u/s
    assert 20 <= len(steps) <= 23


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"loadout": {"helth": 5}}, "Did you mean 'health'"),
        ({"loadout": {"weapons": {"railgun": -1}}}, "rounds for railgun"),
        ({"loadout": {"spawn": 9}}, "has 1 spawn spots"),
        ({"loadout": {"goal": 1}}, "has 1 items"),
        ({"ending": 3}, "must be a function"),
        ({"reward": lambda before, now: np.nan}, "finite values"),
        ({"reward": lambda before, now: [1, 2]}, "1 finite values"),
        ({"opponent": "randum"}, "Did you mean 'random'"),
        ({"learners": 2}, "make_vec"),
    ],
)
def test_a_bad_task_is_explained(options, message):
    def play():
        env = gym.make("BrainWorks/StrafeJump-v0", **options)
        env.reset()
        env.step(IDLE)

    with pytest.raises(InputError, match=message):
        play()


def test_a_bot_on_autopilot_ignores_the_actions_and_wins():
    envs, other = (gym.make_vec(DUEL, 8, skill=1, autopilot=5, time_limit=60) for _ in range(2))
    envs.reset(seed=0), other.reset(seed=0)
    for _ in range(600):
        step = envs.step(np.zeros((8, 8), int))
        assert np.array_equal(step[0], other.step(other.action_space.sample())[0])
    assert step[4]["frags"].sum() > 3 * step[4]["deaths"].sum()


@pytest.mark.slow
@pytest.mark.parametrize(("actions", "frags_a_death"), [*zip(KINDS, (2, 2, 0.5), strict=True)])
def test_the_expert_fights_in_every_action_space(actions, frags_a_death):
    """The discrete menu's least turn is 2°, which is too coarse for good aim."""
    envs = gym.make_vec(DUEL, 16, skill=1, actions=actions, time_limit=90)
    envs.reset(seed=0)
    for _ in range(900):
        advice = envs.expert_actions(5)
        info = envs.step(advice)[4]
    assert advice in envs.action_space
    assert info["frags"].sum() > frags_a_death * info["deaths"].sum()


def test_asking_the_expert_changes_nothing_for_the_learner():
    asking, silent = gym.make(DUEL), gym.make(DUEL)
    asking.reset(seed=3), silent.reset(seed=3)
    has_expert = set()
    for _ in range(400):
        advice, action = asking.unwrapped.expert_actions(4), asking.action_space.sample()
        assert np.array_equal(advice, asking.unwrapped.expert_actions(4))
        assert data_equivalence(asking.step(action), silent.step(action), exact=True)
        has_expert.add(tuple(advice))
    assert len(has_expert) > 30


@pytest.mark.slow
@pytest.mark.parametrize(
    ("algorithm", "policy", "actions", "settings"),
    [
        (PPO, "MlpPolicy", "multidiscrete", {"n_steps": 16, "batch_size": 32}),
        (RecurrentPPO, "MlpLstmPolicy", "multidiscrete", {"n_steps": 16, "batch_size": 32}),
        (SAC, "MlpPolicy", "continuous", {"buffer_size": 200, "learning_starts": 96}),
        (DQN, "MlpPolicy", "discrete", {"buffer_size": 200, "learning_starts": 32}),
    ],
)
def test_each_algorithm_trains_and_then_plays(algorithm, policy, actions, settings, tmp_path):
    env = make_vec_env("BrainWorks/Aim-v0", 4, seed=0, actions=actions, time_limit=1)
    model = algorithm(policy, env, seed=0, device="cpu", **settings)
    before = model.policy.parameters_to_vector()
    after = model.learn(128).policy.parameters_to_vector()
    assert np.isfinite(after).all()
    assert not np.array_equal(before, after)
    assert [episode["l"] for episode in model.ep_info_buffer] == [10] * 12
    model.save(tmp_path / "model")
    duel = gym.make(DUEL, opponent=load_agent(tmp_path / "model.zip"))
    duel.reset()
    assert duel.step(IDLE)[4]["opponents"] == (str(tmp_path / "model.zip"),)


def test_an_off_policy_models_statistics_are_needed_and_travel_with_it(tmp_path):
    env = VecNormalize(make_vec_env(DUEL, 4, seed=0, actions="discrete"))
    DQN("MlpPolicy", env, buffer_size=200).learn(64).save(tmp_path / "model")
    with pytest.raises(InputError, match="Save its statistics"):
        load_agent(tmp_path / "model.zip")
    env.save(tmp_path / "model.pkl")
    copied = pickle.loads(pickle.dumps(load_agent(tmp_path / "model.zip")))
    seen = env.get_original_obs()
    assert np.array_equal(copied.start(0)._normaliser(seen), env.normalize_obs(seen))
