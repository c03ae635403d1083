"""TorchRL, Minari and SuperSuit, used as the manual says. A bare env gives the answers."""

import gymnasium as gym
import numpy as np
import pytest

from brainworks.envs.pettingzoo import parallel_env

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:PettingZoo in TorchRL is tested"),
]

DUEL, CROWD, TASK = IDS = "BrainWorks/Duel-v0", "BrainWorks/FreeForAll-v0", "BrainWorks/Collect-v0"
SHORT = {"time_limit": 1, "ticks_per_step": 5}  # four steps


def replayed(env_id, seed, actions):
    env = gym.make(env_id, **SHORT)
    env.reset(seed=seed)
    return np.array([env.step(np.asarray(action))[0] for action in actions])


@pytest.mark.parametrize("env_id", IDS)
def test_torchrl_makes_an_env_by_its_id(env_id):
    from torchrl.envs import GymEnv

    env = GymEnv(env_id, categorical_action_encoding=True, flat_info=True, **SHORT)
    steps = env.auto_register_info_dict().rollout(10)
    expected = replayed(env_id, int(steps["seed"][0]), steps["action"])
    assert steps["next", "terminated"].ravel().tolist() == [False, False, False, True]
    assert np.array_equal(steps["next", "observation"], expected)


def test_torchrl_still_reports_a_misspelt_option():
    from torchrl.envs import GymEnv

    with pytest.raises(TypeError, match="Did you mean 'skill'"):
        GymEnv(DUEL, skil=2)


@pytest.mark.parametrize("env_id", IDS)
def test_torchrl_wraps_the_vector_env_across_episodes(env_id):
    from torchrl.envs import GymWrapper

    envs = gym.make_vec(env_id, 2, autoreset_mode="SameStep", flat_info=True, **SHORT)
    steps = GymWrapper(envs, categorical_action_encoding=True).rollout(8, break_when_any_done=False)
    for episode in (steps[0, :4], steps[1, 4:]):
        expected = replayed(env_id, int(episode["seed"][0]), episode["action"])
        assert np.array_equal(episode["next", "observation"], expected)


def test_torchrl_wraps_the_pettingzoo_env_to_a_matchs_end():
    from torchrl.envs import PettingZooWrapper

    env = PettingZooWrapper(parallel_env(flat_info=True, **SHORT), return_state=True)
    steps = env.rollout(10, auto_reset=False, tensordict=env.reset(seed=5))
    bare = parallel_env(**SHORT)
    bare.reset(seed=5)
    for actions in steps["agent", "action"].numpy():
        observations, *_, infos = bare.step(dict(zip(bare.agents, actions, strict=True)))
    last = steps["next", "agent"][-1]
    assert np.array_equal(last["observation"], list(observations.values()))
    assert last["info", "outcome"].tolist() == [info["outcome"] for info in infos.values()]


@pytest.mark.filterwarnings("ignore:.*is set to None", "ignore:Implicitly cleaning up")
@pytest.mark.parametrize("env_id", IDS)
def test_minari_collects_episodes_with_their_infos(env_id, tmp_path, monkeypatch):
    import minari

    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    env = minari.DataCollector(gym.make(env_id, flat_info=True, **SHORT), record_infos=True)
    for options in (None, {"minari_autoseed": False}):
        env.reset(options=options)
        while not env.step(env.action_space.sample())[2]:
            pass
    env.create_dataset("mine-v0", eval_env=env.spec)
    env.close()
    dataset = minari.load_dataset("mine-v0")
    assert dataset.total_steps == 8
    for episode in dataset.iterate_episodes():
        expected = replayed(env_id, int(episode.infos["seed"][0]), episode.actions)
        assert np.array_equal(episode.observations[1:], expected)
        assert env_id == TASK or episode.infos["outcome"].tolist()[:4] == [0, 0, 0, 0]


@pytest.mark.parametrize("seeded", [False, True])
def test_supersuits_copies_play_different_matches(seeded):
    import supersuit

    zoo = parallel_env(**SHORT)
    if seeded:
        zoo.reset(seed=0)
    envs = supersuit.pettingzoo_env_to_vec_env_v1(zoo)
    envs = supersuit.concat_vec_envs_v1(envs, 3, base_class="stable_baselines3")
    if seeded:
        assert [info["seed"] for info in envs.venv.reset(seed=7)[1]] == [7, 7, 8, 8, 9, 9]
    envs.reset()
    infos = [info for _ in range(6) for info in envs.step(np.zeros((6, 8), int))[3]]
    assert len({info["seed"] for info in infos}) == 6  # two matches in each of three copies
