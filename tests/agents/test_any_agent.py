"""Any agent as a function, an opponent, a teacher or an autopilot, whatever it observes."""

import gymnasium as gym
import numpy as np
import pytest
import torch
from sb3_contrib import RecurrentPPO
from stable_baselines3 import PPO
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize

from brainworks import InputError
from brainworks.agents import load_agent, load_policy
from brainworks.analysis import match_table
from brainworks.envs.layout import FIELDS
from brainworks.envs.sb3 import make_vec_env
from brainworks.envs.spaces.actions import MultiDiscreteActions
from brainworks.train.callbacks import LogEpisodes
from brainworks.train.models import AttentionPolicy, FastPPO, PixelPolicy, stored_policy

pytestmark = pytest.mark.slow
DUEL, SIMPLE = "BrainWorks/Duel-v0", "BrainWorks/SimpleDuel-v0"
EYE = {"size": (40, 36), "channels": ["gray"]}
SMALL = {"n_steps": 8, "batch_size": 16, "n_epochs": 1, "device": "cpu", "seed": 0}


def test_the_champion_as_a_function_is_the_torch_network():
    policy = load_policy("champion")
    envs = gym.make_vec(DUEL, 8, **policy.options)
    observations = envs.reset(seed=0)[0]
    for _ in range(100):
        observations = envs.step(policy(observations))[0]
    network = stored_policy("champion")
    assert np.array_equal(
        policy(observations, True), network.predict(observations, None, None, True)[0]
    )
    last = torch.tensor(policy.hidden["hidden_3"])
    values = network.mlp_extractor["output"](last)[:, -1].detach()
    assert values.numpy() == pytest.approx(policy.hidden["value"], abs=1e-4)
    assert np.array_equal(policy(observations[3], True), policy(observations, True)[3])
    with pytest.raises(InputError, match=r"shape \(334,\), or a batch of them, not \(8, 5\)"):
        policy(observations[:, :5])
    with pytest.raises(InputError, match="Unknown agent"):
        load_policy("champoin")


def test_a_recurrent_policy_remembers_until_it_is_reset(tmp_path):
    model = RecurrentPPO(
        "MlpLstmPolicy", make_vec_env(SIMPLE, 2), policy_kwargs={"lstm_hidden_size": 8}, **SMALL
    )
    model.learn(16).save(tmp_path / "lstm.zip")
    policy, observations = load_policy(tmp_path / "lstm.zip"), np.ones((2, 34), np.float32)
    policy(observations)
    first = policy.hidden["lstm_actor"]
    assert first == pytest.approx(model.predict(observations)[1][0][0])
    policy.reset([1])
    policy(observations)
    assert np.isclose(policy.hidden["lstm_actor"], first).all(axis=1).tolist() == [False, True]


@pytest.mark.parametrize(
    ("policy", "options"),
    [
        (AttentionPolicy, {"observation": "entities", "senses": {"hearing": 0.5}}),
        (PixelPolicy, {"observation": ["camera", "minimal"], "camera": EYE, "frame_stack": 2}),
        ("CnnPolicy", {"camera": EYE | {"channels_last": True}, "frame_stack": 3}),
        ("MultiInputPolicy", {"observation": ["compact", "vector"], "actions": "fine"}),
    ],
)
def test_a_saved_model_remembers_how_it_observes(tmp_path, policy, options):
    env, path = make_vec_env(DUEL, 2, **options), tmp_path / "model.zip"
    if policy == "MultiInputPolicy":
        env = VecNormalize(env)
    model = PPO(policy, env, **SMALL).learn(16)
    model.save(path)
    if policy == "MultiInputPolicy":
        env.save(tmp_path / "model.pkl")
    function = load_policy(path)
    observation = gym.make(DUEL, **options).reset(seed=0)[0]
    assert (
        gym.make(DUEL, **function.options).unwrapped._batch.options.interface
        == load_agent(path).interface
    )
    assert load_agent(path).interface == env.unwrapped._batch.options.interface
    shown = env.normalize_obs(observation) if policy == "MultiInputPolicy" else observation
    assert np.array_equal(function(observation, True), model.predict(shown, deterministic=True)[0])
    assert not match_table(path, "bot:1", matches=2, time_limit=1)["forfeit"].any()


def test_an_autopilot_is_shown_the_stacked_frames_that_a_learner_is():
    shown, action = [], [1, 0, 0, 5, 0, 0, 0, 0]

    def pilot(observations):
        shown.append(observations[0])
        return [action]

    pilot.options = {"frame_stack": 3}
    own, piloted = gym.make(DUEL, frame_stack=3), gym.make(DUEL, autopilot=pilot)
    for seed in (0, None):
        shown.clear()
        expected = [own.reset(seed=seed)[0], *(own.step(action)[0] for _ in range(5))]
        piloted.reset(seed=seed)
        for _ in range(6):
            piloted.step([0] * 8)
        assert np.array_equal(shown, expected)


def test_an_autopilot_plays_the_match_that_the_agent_would():
    env = gym.make(DUEL, autopilot="champion", opponent="rookie", time_limit=30, ticks_per_step=20)
    env.reset(seed=4)
    info = [env.step([0] * 8)[4] for _ in range(30)][-1]
    table = match_table("champion", "rookie", matches=1, seed=4, time_limit=30)
    assert (info["frags"], info["deaths"]) == (table["frags"][0], table["deaths"][0]) != (0, 0)


def test_a_teacher_that_observes_and_acts_otherwise_is_translated():
    def teacher(observations):
        assert observations["players"].shape == (4, 7, 52)
        return np.tile([1, 2, 5, 5, 1], (4, 1))  # ahead, left, 16° left, level, fire

    teacher.options = {"observation": "entities", "actions": "simple"}
    envs = gym.make_vec(DUEL, 4, loadout={"weapons": {"shotgun": 1, "railgun": 1}})
    envs.reset(seed=0)
    assert envs.expert_actions(teacher).tolist() == [[1, 2, 0, 11, 0, 1, 0, 7]] * 4
    assert envs.expert_actions("rookie").shape == (4, 8)


def test_attention_heeds_neither_the_order_of_slots_nor_the_empty_ones():
    envs = gym.make_vec("BrainWorks/FreeForAll-v0", 4, observation="entities", autopilot=5)
    envs.reset(seed=0)
    own = [envs.step(envs.action_space.sample())[0] for _ in range(50)][-1]
    policy = AttentionPolicy(envs.single_observation_space, envs.single_action_space, lambda _: 0)

    def values():
        return policy.predict_values(policy.obs_to_tensor(own)[0]).detach().numpy()

    before = values()
    for key in own.keys() - {"me", "rules"}:
        own[key] = own[key][:, ::-1].copy()
    own["players"][own["players_mask"] == 0] = 1
    assert values() == pytest.approx(before, abs=1e-5)
    own["players"][own["players_mask"] == 1] = 1
    assert values() != pytest.approx(before, abs=1e-5)


@pytest.mark.parametrize("kind", [PPO, FastPPO])
@pytest.mark.parametrize("native", [True, False])
def test_the_logged_terms_add_up_to_each_return(kind, native):
    options = {"time_limit": 3, "arena": "box", "flat_info": not native}
    env = make_vec_env(SIMPLE, 2, **options)
    if not native:
        env = DummyVecEnv([lambda: Monitor(gym.make(SIMPLE, **options))] * 2)
    log = LogEpisodes()
    model = kind("MlpPolicy", env, **SMALL).learn(128, log, log_interval=None)
    totals = [sum(v for key, v in own.items() if key.startswith("reward_")) for own in log.episodes]
    assert totals == pytest.approx([own["r"] for own in model.ep_info_buffer], abs=1e-4)
    mean = np.mean([own["deaths"] for own in log.episodes])
    assert (len(totals), model.logger.name_to_value["match/deaths"]) == (4, pytest.approx(mean))
    assert "reward/aim_gain" in model.logger.name_to_value


@pytest.mark.slow
def test_a_new_pixel_policy_turns_towards_the_enemy():
    camera = {"size": (96, 32), "channels": ["rgb"], "hud": False}
    options = {"arena": "box", "camera": camera, "autopilot": 2, "skill": "bot:3-no-firing"}
    envs = gym.make_vec("BrainWorks/Duel-v0", 16, observation=["camera", "vector"], **options)
    policy = PixelPolicy(envs.single_observation_space["camera"], envs.single_action_space, abs)
    envs.reset(seed=0)
    steps = [envs.step(envs.action_space.sample())[0] for _ in range(60)]
    pictures, vectors = (np.concatenate([o[key] for o in steps]) for key in ("camera", "vector"))
    errors = 180 * vectors[:, FIELDS["enemies[0].yaw_error"]]
    shown = (vectors[:, FIELDS["enemies[0].seen"]] == 1) & (abs(errors) > 3) & (abs(errors) < 30)
    yaws = MultiDiscreteActions.yaws[policy.predict(pictures[shown], deterministic=True)[0][:, 3]]
    assert len(yaws) > 20
    assert np.mean(np.sign(yaws) == np.sign(errors[shown])) > 0.8


def test_only_a_network_is_a_policy_and_it_takes_only_numbers():
    for name in ("bot:3", "random", "expert:2"):
        with pytest.raises(InputError, match="has no network"):
            load_policy(name)
    with pytest.raises(InputError, match="no NaN"):
        load_policy("rookie")(np.full(334, np.nan))
