"""A Stable-Baselines3 model is played as it was trained, or refused with the cause."""

import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
from gymnasium import wrappers
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.callbacks import CheckpointCallback, EvalCallback
from stable_baselines3.common.vec_env import DummyVecEnv, VecEnvWrapper, VecFrameStack, VecNormalize

from brainworks import InputError
from brainworks.agents import load_agent
from brainworks.agents.checkpoint import load_policy
from brainworks.envs.sb3 import make_vec_env
from brainworks.envs.spaces.training import RECORD
from brainworks.train.models import FastPPO, SharedPolicy, load_model

DUEL = "BrainWorks/Duel-v0"
SMALL = {"n_steps": 8, "batch_size": 8, "n_epochs": 1, "device": "cpu", "seed": 0}
NEW = {"ticks_per_step": 5, "routes": False}
IN_OTHER_PROCESSES = f"""
import brainworks, gymnasium as gym
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import SubprocVecEnv

make = lambda: gym.wrappers.TransformObservation(gym.make("{DUEL}"), abs, None)
PPO("MlpPolicy", SubprocVecEnv([make], "fork"), **{SMALL}).learn(1).save("model.zip")
"""
EXTRACTOR = """
from stable_baselines3.common.torch_layers import FlattenExtractor

class Own(FlattenExtractor):
    pass
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def saved(model, record=True):
    """Without its record, a file is as the first release wrote it."""
    model.save("model.zip", exclude=[] if record else [RECORD])
    return "model.zip"


def trained(env, steps=1):
    return PPO("MlpPolicy", env, **SMALL).learn(steps)


def options_of(name):
    options = load_agent(name).interface.as_options()
    return {key: options[key] for key in NEW}


class Halved(VecEnvWrapper):
    def reset(self):
        return self.venv.reset() / 2

    def step_wait(self):
        observations, *rest = self.venv.step_wait()
        return observations / 2, *rest


class BlindLater(gym.ObservationWrapper):
    calls = 0

    def observation(self, observation):
        self.calls += 1
        return observation * (self.calls < 20)


class Stiff(gym.Wrapper):
    def step(self, action):
        return self.env.step(action * 0)


class Pacifist(gym.ActionWrapper):
    def action(self, action):
        return action * [1, 1, 1, 1, 1, 0, 1, 1]


class Twice(gym.Wrapper):
    def step(self, action):
        self.env.step(action)
        return self.env.step(action)


@pytest.mark.parametrize("way", ["load", "set_env"])
@pytest.mark.parametrize("make", [gym.make, make_vec_env])
@pytest.mark.parametrize("kind", [A2C, DQN, FastPPO])
def test_a_model_has_the_options_of_the_env_that_it_last_learned_on(kind, make, way):
    sizes = {A2C: {}, DQN: {"buffer_size": 20}, FastPPO: SMALL}[kind]
    actions = "discrete" if kind is DQN else "multidiscrete"
    old, new = make(DUEL, actions=actions, ticks_per_step=3), make(DUEL, actions=actions, **NEW)
    model = kind("MlpPolicy", old, **sizes).learn(1)
    if way == "load":
        model = kind.load(saved(model), new)
    else:
        model.set_env(new)
    assert options_of(saved(model)) == {"ticks_per_step": 3, "routes": True}
    model.learn(1, CheckpointCallback(1, "."))
    assert options_of(saved(model)) == options_of("rl_model_1_steps.zip") == NEW
    assert options_of(saved(kind("MlpPolicy", old, **sizes)))["ticks_per_step"] == 3


@pytest.mark.parametrize(
    ("make", "wrap", "cause"),
    [
        (gym.make, wrappers.NormalizeObservation, r"observations \(among NormalizeObservation\)"),
        (gym.make, lambda env: wrappers.TransformObservation(env, abs, None), "TransformObs"),
        (gym.make, lambda env: wrappers.DelayObservation(env, 1), "DelayObservation"),
        (gym.make, BlindLater, "observations .* BlindLater"),
        (gym.make, Pacifist, "changes the actions .* Pacifist"),
        (gym.make, Stiff, "changes the actions .* Stiff"),
        (gym.make, Twice, "repeats each action.* Twice"),
        (make_vec_env, Halved, r"observations \(among Halved\)"),
        (make_vec_env, lambda env: VecNormalize(Halved(env)), "Halved"),
        (make_vec_env, lambda env: Halved(VecNormalize(env)), "Halved"),
        (make_vec_env, lambda env: VecFrameStack(env, 2), "VecFrameStack"),
    ],
)
def test_a_wrapper_that_a_match_cannot_repeat_is_named(make, wrap, cause):
    model = trained(wrap(make(DUEL)), 64 if wrap in (BlindLater, Pacifist) else 1)
    with pytest.raises(InputError, match=cause):
        load_agent(saved(model))


@pytest.mark.parametrize(
    "make",
    [
        lambda: wrappers.FlattenObservation(gym.make(DUEL, **NEW)),
        lambda: wrappers.DtypeObservation(gym.make(DUEL, **NEW), np.float32),
        lambda: make_vec_env(DUEL, 2, camera=True, **NEW),
        lambda: wrappers.NormalizeReward(wrappers.StickyAction(gym.make(DUEL, **NEW), 0.2)),
        lambda: wrappers.TimeLimit(gym.make(DUEL, **NEW), 2),
        lambda: wrappers.TransformAction(gym.make(DUEL, **NEW), np.int32, None),
        lambda: VecNormalize(make_vec_env(DUEL, 2, **NEW), norm_obs=False),
        lambda: make_vec_env(DUEL, 4, learners=2, episode_seconds=4, **NEW),
    ],
)
def test_a_wrapper_that_changes_nothing_of_the_play_is_no_obstacle(make, tmp_path):
    name = saved(trained(make(), 64))
    assert (options_of(name), load_policy(tmp_path / name)[2]) == (NEW, None)


def test_someone_elses_env_that_claims_every_attribute_is_left_alone():
    class Stub(DummyVecEnv):
        def get_attr(self, attr_name, indices=None):
            return [None]

        def env_method(self, *args, **kwargs):
            return [None]

    model = PPO("MlpPolicy", Stub([lambda: gym.make("CartPole-v1")]), n_steps=8, batch_size=8)
    assert not hasattr(model.learn(8), "brainworks_training")


def test_evaluating_on_the_training_env_is_not_taken_for_a_wrapper():
    env = make_vec_env(DUEL, 2, time_limit=1, **NEW)
    model = PPO("MlpPolicy", env, **SMALL).learn(1, EvalCallback(env, eval_freq=2, verbose=0))
    assert options_of(saved(model.learn(1, reset_num_timesteps=False))) == NEW


def test_the_last_env_says_whether_statistics_are_needed(tmp_path):
    name = saved(trained(VecNormalize(make_vec_env(DUEL, 2))))
    VecNormalize(make_vec_env(DUEL), norm_obs=False).save("model.pkl")
    with pytest.raises(InputError, match="no statistics of the observations"):
        load_agent(name)
    VecNormalize(make_vec_env(DUEL)).save("model.pkl")
    assert load_policy(tmp_path / name)[2]
    saved(PPO.load(name, make_vec_env(DUEL, 2)).learn(1))
    assert load_policy(tmp_path / name)[2] is None


@pytest.mark.parametrize(
    ("make", "refusal"),
    [
        (lambda: VecNormalize(make_vec_env(DUEL, 2), norm_obs=False), None),
        (lambda: VecNormalize(make_vec_env(DUEL, 2), clip_obs=1.0), "Save its statistics"),
        (lambda: wrappers.NormalizeObservation(gym.make(DUEL)), "changes the observations"),
        (lambda: Halved(make_vec_env(DUEL, 2)), "changes the observations"),
    ],
)
def test_a_file_with_no_record_is_judged_by_its_last_observations(make, refusal, tmp_path):
    name = saved(trained(make()), record=False)
    if refusal is None:
        assert load_policy(tmp_path / name)[2] is None
    else:
        with pytest.raises(InputError, match=refusal):
            load_agent(name)


@pytest.mark.parametrize(
    "begin",
    [
        lambda: load_model("rookie", VecNormalize(make_vec_env(DUEL)), **SMALL),
        lambda: load_model("rookie", wrappers.NormalizeObservation(gym.make(DUEL)), **SMALL),
        lambda: load_model("rookie", Halved(make_vec_env(DUEL)), **SMALL).learn(1),
        lambda: FastPPO(SharedPolicy, VecNormalize(make_vec_env(DUEL)), **SMALL),
        lambda: PPO(SharedPolicy, VecNormalize(make_vec_env(DUEL)), **SMALL).learn(1),
    ],
)
def test_the_shared_network_takes_no_changed_observations(begin):
    with pytest.raises(InputError, match="by their meaning"):
        begin()


def test_the_shared_network_takes_normalised_rewards():
    env = VecNormalize(make_vec_env(DUEL), norm_obs=False)
    assert load_model("rookie", env, **SMALL).learn(1).num_timesteps == 8


def test_a_model_of_another_env_is_left_alone():
    assert not hasattr(trained(gym.make("CartPole-v1")), RECORD)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_wrapper_in_another_process_is_found_though_the_library_is_imported_later():
    subprocess.run([sys.executable, "-c", IN_OTHER_PROCESSES], check=True)
    with pytest.raises(InputError, match="TransformObservation"):
        load_agent("model.zip")


def test_a_models_own_module_is_sought_in_the_working_folder(tmp_path, monkeypatch):
    def load():
        sys.modules.pop("own_parts", None)
        return load_policy(tmp_path / "model.zip")[0]

    (source := tmp_path / "code" / "own_parts.py").parent.mkdir()
    source.write_text(EXTRACTOR)
    with monkeypatch.context() as patch:
        patch.syspath_prepend(source.parent)
        own = {"features_extractor_class": __import__("own_parts").Own}
        saved(PPO("MlpPolicy", make_vec_env(DUEL), policy_kwargs=own, **SMALL))
    with pytest.raises(InputError, match=r"needs a module .*'own_parts'"):
        load()
    monkeypatch.chdir(source.parent)
    assert type(load().features_extractor).__name__ == "Own"
    source.write_text(EXTRACTOR.replace("Own", "Renamed"))
    with pytest.raises(InputError, match=r"code that has changed.*'Own'"):
        load()
    del sys.modules["own_parts"]
