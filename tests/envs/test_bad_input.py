"""Mistakes raise a clear error, and leave the environment as it was."""

import dataclasses

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence

from brainworks import InputError
from brainworks.envs.sb3 import make_vec_env

DUEL, FREE_FOR_ALL = "BrainWorks/Duel-v0", "BrainWorks/FreeForAll-v0"
BAD_ACTIONS = [
    ("multidiscrete", [0] * 7, "shape"),
    ("multidiscrete", [[0] * 8], "shape"),
    ("multidiscrete", [0, 0, 0, 17, 0, 0, 0, 0], "yaw must be a whole number from 0 to 16, not 17"),
    ("multidiscrete", [-1] + [0] * 7, "forward"),
    ("multidiscrete", [0.5] + [0] * 7, "whole number"),
    ("multidiscrete", [np.nan] * 8, "NaN"),
    ("multidiscrete", ["left"] * 8, "numbers"),
    ("multidiscrete", [2**70] * 8, "numbers"),
    ("continuous", [np.nan] * 16, "NaN"),
    ("continuous", [np.inf] * 16, "infinity"),
    ("continuous", [0.0] * 15, "shape"),
    ("discrete", 102, "from 0 to 101"),
    ("discrete", -1, "from 0 to 101"),
    ("discrete", np.nan, "NaN"),
    ("discrete", [1, 2], "shape"),
    ("discrete", None, "numbers"),
]
FACES = {
    "single": lambda **options: gym.make(DUEL, **options),
    "vector": lambda **options: gym.make_vec(DUEL, 2, **options),
    "sb3": lambda **options: make_vec_env(DUEL, 2, seed=0, **options),
}


@pytest.mark.parametrize("face", FACES)
@pytest.mark.parametrize(("kind", "bad", "message"), BAD_ACTIONS)
def test_a_bad_action_changes_nothing(face, kind, bad, message):
    env, control = FACES[face](actions=kind), FACES[face](actions=kind)
    for each in (env, control):
        each.reset() if face == "sb3" else each.reset(seed=0)
    good = env.action_space.sample()
    good = np.array([good, good]) if face == "sb3" else good
    with pytest.raises(InputError, match=message):
        env.step(bad if face == "single" else [bad, bad])
    assert data_equivalence(env.step(good), control.step(good), exact=True)


def test_continuous_actions_outside_the_box_are_clipped():
    env, control = (gym.make(DUEL, actions="continuous") for _ in range(2))
    env.reset(seed=0)
    control.reset(seed=0)
    signs = np.resize([1.0, -1.0, 1.0], 16)
    assert data_equivalence(env.step(signs * 1e30), control.step(signs), exact=True)


@pytest.mark.parametrize("face", FACES)
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"skil": 3}, "Unknown option 'skil'. Did you mean 'skill'"),
        ({"arena": "atrum"}, "Unknown arena 'atrum'. Did you mean 'atrium'"),
        ({"arena": "missing.toml"}, "Cannot read missing.toml"),
        ({"arena": 3}, "An arena is a built-in"),
        ({"skill": -0.1}, "from 0 to 10"),
        ({"skill": float("nan")}, "from 0 to 10"),
        ({"skill": "3"}, "from 0 to 10"),
        ({"skill": True}, "from 0 to 10"),
        ({"skill": [1, 2]}, "one opponent"),
        ({"actions": "box"}, "Unknown kind of actions"),
        ({"ticks_per_step": 0}, "ticks_per_step"),
        ({"ticks_per_step": 1.5}, "ticks_per_step"),
        ({"reward": "dense"}, "Unknown reward preset"),
        ({"reward": {"frags": 1}}, "Did you mean 'frag'"),
        ({"reward": {"frag": float("inf")}}, "weight of 'frag'"),
        ({"time_limit": 0}, "time_limit"),
        ({"time_limit": 10**400}, "time_limit"),
        ({"frag_limit": -1}, "frag_limit"),
        ({"episode_seconds": 0}, "episode_seconds"),
        ({"flat_info": 1}, "flat_info must be True or False"),
        ({"memory": "no"}, "True or False"),
    ],
)
def test_a_bad_option_is_named(face, options, message):
    with pytest.raises(InputError, match=message):
        FACES[face](**options)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gym.make(FREE_FOR_ALL, skill=3), "list each opponent"),
        (lambda: gym.make(FREE_FOR_ALL, skill=[3] * 8), "1 to 7 opponents"),
        (lambda: gym.make(FREE_FOR_ALL, skill=[]), "1 to 7 opponents"),
        (lambda: gym.make_vec(DUEL, 0), "number of environments"),
        (lambda: gym.make_vec(DUEL, 10**9), "number of environments"),
        (lambda: gym.make_vec(DUEL, 2, threads=0), "threads"),
        (lambda: gym.make_vec(DUEL, 2, autoreset_mode="later"), "autoreset_mode"),
        (lambda: gym.make_vec(DUEL, 2, render_mode="ansi"), "render_mode"),
        (lambda: gym.make_vec(DUEL, 2, max_episode_steps=0), "max_episode_steps"),
        (lambda: make_vec_env("Duel"), "Unknown environment id"),
    ],
)
def test_a_bad_batch_is_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()


@pytest.mark.parametrize(
    "mistake",
    [
        lambda env: env.reset(options={"colour": 1}),
        lambda env: env.reset(options={"skill": 2, "arena": "nowhere"}),
        lambda env: env.reset(options=[1]),
        lambda env: env.reset(seed=-1),
        lambda env: env.reset(seed=[1, 2, 3]),
        lambda env: env.reset(options={"reset_mask": [True]}),
        lambda env: env.set_next_episode(skill=11),
        lambda env: env.set_next_episode([0, 5], skill=1),
        lambda env: env.set_next_episode(skill=1, arena="nowhere"),
        lambda env: env.set_state("nonsense"),
        lambda env: env.set_state(dataclasses.replace(env.get_state(), release="older")),
        lambda env: env.set_state(
            dataclasses.replace(
                env.get_state(), options=env.get_state().options | {"time_limit": 9}
            )
        ),
        lambda env: env.set_next_episode([0, 0], skill=1),
        lambda env: env.reset(options={"seed": 1}),
    ],
)
@pytest.mark.parametrize("face", ["single", "vector"])
def test_a_bad_call_changes_nothing(face, mistake):
    env, control = FACES[face]().unwrapped, FACES[face]().unwrapped
    env.reset(seed=0)
    control.reset(seed=0)
    with pytest.raises(InputError):
        mistake(env)
    action = env.action_space.sample()
    assert data_equivalence(env.step(action), control.step(action), exact=True)
    assert data_equivalence(env.reset(), control.reset(), exact=True)


def test_stepping_needs_a_running_episode():
    env = gym.make(DUEL, time_limit=1, ticks_per_step=20).unwrapped
    with pytest.raises(ResetNeeded):
        env.step(env.action_space.sample())
    env.reset()
    assert env.step(env.action_space.sample())[2]
    with pytest.raises(ResetNeeded):
        env.step(env.action_space.sample())


def test_a_bad_first_reset_leaves_a_made_env_usable():
    env = gym.make(DUEL)
    with pytest.raises(InputError):
        env.reset(options={"skill": 11})
    env.reset(seed=0)
    assert env.step(env.action_space.sample())[0] in env.observation_space
