"""What Gymnasium's own wrappers and vector envs offer, with those as the answer."""

import itertools

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import brainworks
from brainworks import InputError
from brainworks.envs.pettingzoo import parallel_env
from brainworks.envs.sb3 import make_vec_env

DUEL, CROWD, TASK = IDS = "BrainWorks/Duel-v0", "BrainWorks/FreeForAll-v0", "BrainWorks/Collect-v0"
IDLE = np.zeros(8, int)


def same(a, b):
    return data_equivalence(a, b, exact=True)


def plain(value):
    """Tensors, arrays and tuples all become lists."""
    if isinstance(value, dict):
        return {key: plain(entry) for key, entry in value.items()}
    value = value.tolist() if hasattr(value, "tolist") else value
    return [plain(entry) for entry in value] if isinstance(value, list | tuple) else value


def arrays_in(value):
    if isinstance(value, np.ndarray):
        yield value
    elif isinstance(value, dict | tuple):
        for entry in value.values() if isinstance(value, dict) else value:
            yield from arrays_in(entry)


def native_and_sync(env_id, mode=AutoresetMode.NEXT_STEP, **options):
    sync = gym.make_vec(env_id, 3, "sync", vector_kwargs={"autoreset_mode": mode}, **options)
    return gym.make_vec(env_id, 3, autoreset_mode=mode, **options), sync


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("env_id", IDS)
@pytest.mark.parametrize("vector", [False, True])
def test_numpy_to_torch_changes_no_value(env_id, vector, flat):
    options = {"time_limit": 1, "ticks_per_step": 10, "flat_info": flat}
    if vector:
        bare, inner = (gym.make_vec(env_id, 2, autoreset_mode="SameStep", **options) for _ in "ab")
    else:
        bare, inner = (gym.make(env_id, **options) for _ in "ab")
    env = (gym.wrappers.vector if vector else gym.wrappers).NumpyToTorch(inner)
    changes = {"arena": "box"} | {DUEL: {"skill": 2}, CROWD: {"skill": [1, "bot:4"]}}.get(
        env_id, {}
    )
    assert plain(env.reset(seed=3, options=changes)) == plain(bare.reset(seed=3, options=changes))
    for _ in range(2):
        action = bare.action_space.sample()
        step = env.step(torch.as_tensor(action))
        assert plain(step) == plain(bare.step(action))
    assert np.all(plain(step[2]))
    assert isinstance(step[4]["final_obs"][0] if vector else step[4]["score"], torch.Tensor)


@pytest.mark.parametrize("flat", [False, True])
def test_no_two_arrays_of_a_vector_step_share_memory(flat):
    envs = gym.make_vec(
        DUEL, 2, autoreset_mode="SameStep", time_limit=1, ticks_per_step=20, flat_info=flat
    )
    arrays = list(arrays_in((envs.reset(seed=0), envs.step(envs.action_space.sample()))))
    assert len(arrays) > 100
    assert not any(itertools.starmap(np.shares_memory, itertools.combinations(arrays, 2)))


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(
    "options",
    [
        {"max_episode_steps": 3},
        {"max_episode_steps": 4, "time_limit": 2},  # both end it at once
        {"max_episode_steps": 8, "episode_seconds": 4},  # either may come first
        {"max_episode_steps": 8, "episode_seconds": 4, "flat_info": True, "privileged": True},
        {"max_episode_steps": -1, "time_limit": 2},
    ],
    ids=str,
)
def test_a_step_limit_equals_time_limit_wrappers(mode, options):
    envs, ends = native_and_sync(DUEL, mode, ticks_per_step=10, **options), 0
    assert same(*(env.reset(seed=1) for env in envs))
    for _ in range(30):
        action = envs[0].action_space.sample()
        ours, theirs = (env.step(action) for env in envs)
        assert same(ours, theirs)
        mask = ours[2] | ours[3]
        ends += mask.sum()
        if mode is AutoresetMode.DISABLED and mask.any():
            assert same(*(env.reset(options={"reset_mask": mask}) for env in envs))
    assert ends >= 9


@pytest.mark.parametrize("by_task", [False, True])
def test_a_registered_step_limit_holds_on_every_face(by_task, monkeypatch):
    name = "Mine/Short-v0"
    monkeypatch.setitem(gym.registry, name, None)  # so that it is removed afterwards
    del gym.registry[name]
    if by_task:
        brainworks.register_task(name, max_episode_steps=2)
    else:
        spec = gym.spec(DUEL)
        points = {"entry_point": spec.entry_point, "vector_entry_point": spec.vector_entry_point}
        gym.register(name, max_episode_steps=2, **points)
    one, many = gym.make(name), gym.make_vec(name, 1)
    sb3, zoo = make_vec_env(name, 1), parallel_env(name, learners=1)
    for env in (one, many, sb3, zoo):
        env.reset()
    for cut in (False, True):
        assert one.step(IDLE)[3] == many.step([IDLE])[3][0] == cut
        assert sb3.step([IDLE])[3][0]["TimeLimit.truncated"] == cut
        assert zoo.step({"agent_0": IDLE})[3] == {"agent_0": cut}
    assert zoo.agents == []


def test_a_real_ending_at_the_step_limit_is_not_one_to_bootstrap_past():
    sb3 = make_vec_env(DUEL, 1, time_limit=1, max_episode_steps=10)
    sb3.reset()
    *_, dones, infos = [sb3.step([IDLE]) for _ in range(10)][-1]
    assert (dones[0], infos[0]["TimeLimit.truncated"]) == (True, False)


def test_a_snapshot_keeps_the_count_of_steps():
    envs = gym.make_vec(DUEL, 1, max_episode_steps=3)
    envs.reset(seed=0)
    envs.step([IDLE])
    snapshot = envs.get_state()
    for _ in range(2):
        assert [envs.step([IDLE])[3][0] for _ in range(2)] == [False, True]
        envs.set_state(snapshot)


def test_the_accessors_answer_as_a_sync_env_does():
    envs = native_and_sync(DUEL, max_episode_steps=50)
    for env in envs:
        env.call("set_next_episode", skill=1.5, arena="box")
        env.set_attr("label", ["a", "b", "c"])
        env.set_attr("double", lambda number: 2 * number)
    assert same(*(env.reset(seed=7) for env in envs))
    names = "render_mode metadata observation_space action_space np_random_seed label"
    for name in names.split():
        assert envs[0].get_attr(name) == envs[1].get_attr(name)
    for call in (("expert_actions", 4), ("explain",), ("double", 3), ("render",)):
        assert plain(envs[0].call(*call)) == plain(envs[1].call(*call))
    ours, theirs = (env.get_attr("spec")[2] for env in envs)
    assert (ours.id, ours.kwargs, ours.max_episode_steps) == (theirs.id, theirs.kwargs, 50)
    assert envs[0].max_episode_steps == 50


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda envs: envs.get_attr("nonsense"), AttributeError, "no attribute 'nonsense'"),
        (lambda envs: envs.call("get_state"), AttributeError, "on the vector env"),
        (lambda envs: envs.set_attr("skill", 2), InputError, "set_next_episode"),
        (lambda envs: envs.set_attr("action_space", 2), InputError, "the env's own"),
        (lambda envs: envs.set_attr("label", [1, 2, 3]), InputError, "Expected 2 values"),
    ],
)
def test_an_accessor_refuses_what_would_have_no_effect(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake(gym.make_vec(DUEL, 2))


@pytest.mark.parametrize("env_id", IDS)
def test_a_flat_info_has_the_usual_numbers_under_fixed_keys(env_id):
    options = {"time_limit": 30, "ticks_per_step": 10, "autopilot": 4}
    options |= {DUEL: {"reward": "shaped"}, CROWD: {"skill": [1, 4]}}.get(env_id, {})
    pairs, envs = [], [gym.make(env_id, flat_info=flat, **options) for flat in (False, True)]
    pairs.append([env.reset(seed=2)[1] for env in envs])
    pairs += [[env.step(IDLE)[4] for env in envs] for _ in range(60)]
    for usual, flat in pairs:
        expected = {key: usual[key] for key in ("score", "frags", "deaths", "suicides", "seed")}
        expected |= {f"reward_{name}": value for name, value in usual["reward_terms"].items()}
        expected["skill"] = {DUEL: 3, CROWD: 2.5, TASK: 0}[env_id]
        if env_id != TASK:
            expected |= {key: usual.get(key, 0) for key in ("outcome", "is_success")}
        assert flat == expected
    assert any(any(usual["reward_terms"].values()) for usual, _ in pairs)
    assert ("outcome" in pairs[-1][0]) == (env_id != TASK)


def test_the_sb3_env_gives_flat_infos_too():
    options = {"time_limit": 1, "ticks_per_step": 20, "flat_info": True}
    sb3, single = make_vec_env(DUEL, 2, seed=0, **options), gym.make(DUEL, **options)
    sb3.reset()
    single.reset(seed=1)
    ours, expected = sb3.step([IDLE] * 2)[3][1], single.step(IDLE)[4]
    assert {key: ours[key] for key in expected} == expected
    assert ours["outcome"] == 0.5
