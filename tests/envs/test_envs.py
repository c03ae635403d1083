"""The environments' contracts: checkers, equality of the APIs, seeds and snapshots."""

import copy
import pickle
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from stable_baselines3 import PPO
from stable_baselines3.common import env_checker, env_util
from stable_baselines3.common.vec_env import DummyVecEnv

from brainworks.agents.resolve import resolve_agent
from brainworks.envs.layout import decode
from brainworks.envs.rewards.terms import ALWAYS_SHOWN, TERMS
from brainworks.envs.sb3 import make_vec_env

DUEL, FREE_FOR_ALL = IDS = "BrainWorks/Duel-v0", "BrainWorks/FreeForAll-v0"
KINDS = "multidiscrete", "continuous", "discrete"


def same(a, b):
    return data_equivalence(a, b, exact=True)


def actions_for(env, count, seed=0):
    env.action_space.seed(seed)
    return [env.action_space.sample() for _ in range(count)]


def play(env, actions):
    return [env.step(action) for action in actions]


@pytest.mark.parametrize("actions", KINDS)
@pytest.mark.parametrize("env_id", IDS)
def test_both_checkers_pass(env_id, actions):
    check_env(gym.make(env_id, actions=actions).unwrapped)
    env_checker.check_env(gym.make(env_id, actions=actions))


def test_importing_loads_neither_torch_nor_numba():
    code = "import sys, brainworks; sys.exit(bool({'torch', 'numba'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def assert_equal_to_sync(env_id, mode, threads, steps, endings, **options):
    native = gym.make_vec(env_id, 3, threads=threads, autoreset_mode=mode, **options)
    sync = gym.make_vec(env_id, 3, "sync", vector_kwargs={"autoreset_mode": mode}, **options)
    assert (native.observation_space, native.action_space) == (
        sync.observation_space,
        sync.action_space,
    )
    assert same(native.reset(seed=5), sync.reset(seed=5))
    ended = 0
    for action in actions_for(native, steps):
        ours, theirs = native.step(action), sync.step(action)
        assert same(ours, theirs)
        assert ours[0] in native.observation_space
        mask = ours[2] | ours[3]
        ended += mask.sum()
        if mode == AutoresetMode.DISABLED and mask.any():
            assert same(*(env.reset(options={"reset_mask": mask}) for env in (native, sync)))
    assert ended >= endings
    native.close()


@pytest.mark.slow
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("env_id", IDS)
def test_the_vector_env_equals_sync_over_whole_matches(env_id, threads):
    assert_equal_to_sync(env_id, AutoresetMode.NEXT_STEP, threads, 3020, 3, reward="shaped")


@pytest.mark.slow
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(("env_id", "actions"), [*zip(IDS * 2, KINDS, strict=False)])
def test_every_autoreset_mode_equals_sync(env_id, actions, mode, threads):
    options = {"actions": actions, "time_limit": 20, "episode_seconds": 8, "privileged": True}
    assert_equal_to_sync(env_id, mode, threads, 300, 8, reward="shaped", **options)


@pytest.mark.parametrize("env_id", IDS)
def test_the_sb3_env_equals_a_dummy_vec_env(env_id):
    options = {"time_limit": 20, "episode_seconds": 8, "reward": "shaped"}
    native = make_vec_env(env_id, 3, seed=9, threads=2, **options).unwrapped
    dummy = DummyVecEnv([lambda: gym.make(env_id, **options)] * 3)
    dummy.seed(9)
    assert same(native.reset(), dummy.reset())
    kept, cuts = [], set()
    for actions in np.reshape(actions_for(native, 1200), (400, 3, -1)):
        ours, theirs = native.step(actions), dummy.step(actions)
        assert same(native.reset_infos, dummy.reset_infos)
        kept.append((ours, copy.deepcopy(theirs)))
        cuts |= {i["TimeLimit.truncated"] for i in ours[3] if "terminal_observation" in i}
    assert all(same(ours, theirs) for ours, theirs in kept)  # at the end: no buffer was reused
    assert cuts == {True, False}
    native.close()


def test_the_sb3_env_answers_for_its_worlds():
    env = make_vec_env(DUEL, 3, seed=0, time_limit=1)
    assert env.get_attr("render_mode", [0, 2]) == [None, None]
    assert not env.has_attr("nonsense")
    with pytest.raises(ValueError, match="set_next_episode"):
        env.set_attr("skill", 2)
    env.env_method("set_next_episode", skill=1.5, indices=1)
    env.reset()
    for _ in range(10):
        infos = env.step(np.zeros((3, 8), int))[3]
    assert [(info["skill"], info["episode"]["l"]) for info in infos] == [
        (3, 10),
        (1.5, 10),
        (3, 10),
    ]


def test_stable_baselines_own_helper_builds_the_env():
    assert env_util.make_vec_env(DUEL, 2).reset().shape[0] == 2


@pytest.mark.parametrize("env_id", IDS)
def test_a_seed_gives_the_same_match_on_a_fresh_or_a_reused_env(env_id):
    fresh, reused = gym.make(env_id), gym.make(env_id)
    actions = actions_for(fresh, 600)
    other = {"skill": 1} if env_id == DUEL else {"skill": [1] * 7}
    reused.reset(seed=1, options=other)
    different = play(reused, actions)
    assert same(fresh.reset(seed=2), reused.reset(seed=2))
    match = play(fresh, actions)
    assert same(match, play(reused, actions))
    assert match[-1][4]["deaths"] > 0
    assert not same(match[-1][0], different[-1][0])


def test_the_seed_in_info_replays_an_episode():
    env = gym.make(DUEL)
    env.reset(seed=2**200)
    observation, info = env.reset()
    assert same((observation, info), gym.make(DUEL).reset(seed=info["seed"]))


def test_a_world_does_not_depend_on_its_batch():
    small, large = (gym.make_vec(DUEL, count) for count in (1, 300))
    small.reset(seed=299)
    large.reset(seed=0)
    for actions in actions_for(large, 100):
        assert same(small.step(actions[-1:])[0][0], large.step(actions)[0][-1])


def restored(env):
    snapshot = pickle.loads(pickle.dumps(env.unwrapped.get_state()))
    vector = isinstance(env, gym.vector.VectorEnv)
    twin = gym.make_vec(env.spec, num_envs=2) if vector else gym.make(env.spec)
    twin.reset(seed=99)
    twin.unwrapped.set_state(snapshot)
    return twin


@pytest.mark.parametrize(
    "clone", [restored, copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))]
)
@pytest.mark.parametrize("env_id", IDS)
def test_a_copy_continues_exactly(env_id, clone):
    single = gym.make(env_id, reward="shaped")
    vector = gym.make_vec(env_id, 2, threads=2, reward="shaped", time_limit=40)
    for env in (single, vector):
        env.reset(seed=3)
        actions = actions_for(env, 600)
        play(env, actions[:250])
        twin = clone(env)
        assert same(play(twin, actions[250:]), play(env, actions[250:]))
        assert same(twin.reset(), env.reset())
        twin.close()
        env.close()


def test_a_snapshot_can_be_used_again_and_again():
    env = gym.make(DUEL).unwrapped
    env.reset(seed=0)
    actions, snapshot = actions_for(env, 200), env.get_state()
    first = play(env, actions)
    for _ in range(2):
        env.set_state(snapshot)
        assert same(first, play(env, actions))


def test_a_curriculum_sets_each_worlds_next_episode(tmp_path):
    path = tmp_path / "cell.toml"
    path.write_text(
        "format = 1\nroom = [{min = [0, 0, 0], max = [512, 512, 128]}]\n"
        "spawn = [{at = [64, 64, 0]}, {at = [448, 448, 0]}, {at = [64, 448, 0]}]\n"
    )
    envs = gym.make_vec(FREE_FOR_ALL, 3, skill=[2], time_limit=1)
    envs.reset(seed=0)
    envs.set_next_episode([1], skill=[1, 4.5], arena=path, seed=77)
    actions = actions_for(envs, 22)
    infos = [step[4] for step in play(envs, actions)]
    assert infos[9]["arena"].tolist() == ["atrium"] * 3
    assert (
        infos[10]["arena"].tolist() == infos[21]["arena"].tolist() == ["atrium", "cell", "atrium"]
    )
    assert infos[21]["skill"].tolist() == [(2,), (1, 4.5), (2,)]
    assert infos[10]["seed"][1] == 77 != infos[21]["seed"][1]

    alone = gym.make(FREE_FOR_ALL, skill=[1, 4.5], arena=path, time_limit=1)
    envs.set_next_episode(1, seed=77)
    assert same(alone.reset(seed=77)[0], envs.reset()[0][1])


def test_short_episodes_are_staggered_windows_of_a_match():
    envs = gym.make_vec(DUEL, 64, episode_seconds=10)
    observations, _ = envs.reset(seed=0)
    clocks = decode(observations)["match"]["time_left"]
    assert clocks.min() < 0.1
    assert clocks.max() > 0.9
    steps = play(envs, actions_for(envs, 150))
    first_ends = np.argmax([step[2] | step[3] for step in steps], axis=0)
    assert 49 <= first_ends.min() < 65
    assert len(set(first_ends)) > 30


@pytest.mark.slow
@pytest.mark.parametrize(("env_id", "opponents"), [(DUEL, 1), (FREE_FOR_ALL, 3)])
def test_rewards_add_up_to_the_scoreboard(env_id, opponents):
    envs = gym.make_vec(env_id, 32, reward={"damage_taken": -1}, time_limit=120)
    envs.reset(seed=0)
    steps = play(envs, actions_for(envs, 1200))
    rewards, info = sum(step[1] for step in steps), steps[-1][4]
    terms = {
        name: sum(step[4]["reward_terms"][name] for step in steps) for name in TERMS[:ALWAYS_SHOWN]
    }
    assert steps[-1][2].all()
    assert info["deaths"].sum() > 100
    assert terms["frag"] == pytest.approx(info["frags"])
    assert terms["suicide"] == pytest.approx(-info["suicides"])
    assert terms["death"] == pytest.approx((info["suicides"] - info["deaths"]) / opponents)
    assert (terms["damage_taken"] <= -0.99 * info["deaths"]).all()
    assert rewards == pytest.approx(sum(terms.values()))
    assert info["score"].tolist() == (info["frags"] - info["suicides"]).tolist()


def test_a_draw_is_half_a_win_and_a_frag_limit_ends_the_match():
    env = gym.make(DUEL, time_limit=1)
    env.reset(seed=0)
    *_, terminated, truncated, info = play(env, [np.zeros(8, int)] * 10)[-1]
    assert (terminated, truncated, info["outcome"], info["is_success"]) == (True, False, 0.5, False)
    env = gym.make(DUEL, frag_limit=2, skill=5)
    env.reset(seed=0)
    while not (step := env.step(env.action_space.sample() * [0, 0, 1, 0, 0, 0, 0, 0]))[2]:
        pass
    assert (step[4]["deaths"], step[4]["outcome"]) == (2, 0.0)


def test_a_first_unseeded_reset_draws_from_np_random():
    seeds = []
    for entropy in (1, 1, 2):
        env = gym.make(DUEL).unwrapped
        env.np_random = np.random.default_rng(entropy)
        seeds.append(env.reset()[1]["seed"])
    assert seeds[0] == seeds[1] != seeds[2]


def test_info_is_enough_to_replay_an_episode():
    bots = ["bot:4-sniper-no-dodging", {"skill": 2.5, "reaction": 1e-5, "timing": 2}]
    env = gym.make(FREE_FOR_ALL, skill=bots)
    info = env.reset(seed=4)[1]
    assert info["opponents"][1] == "bot:2.5-reaction=0.00001-timing=2"
    twin = gym.make(FREE_FOR_ALL, skill=info["opponents"], arena=info["arena"])
    twin.reset(seed=info["seed"])
    actions = actions_for(env, 200)
    assert same(play(env, actions), play(twin, actions))


def test_a_users_own_model_remembers_its_options(tmp_path):
    env = make_vec_env(DUEL, 2, ticks_per_step=8, memory=False)
    PPO("MlpPolicy", env, device="cpu").save(tmp_path / "own")
    interface = resolve_agent(str(tmp_path / "own.zip")).interface
    assert (interface.ticks_per_step, interface.observation_options) == (8, (False, True))


def test_an_autoreset_that_seats_more_players_shows_the_new_episode():
    envs = gym.make_vec("BrainWorks/FreeForAll-v0", 1, skill=[1], time_limit=1)
    envs.reset(seed=0)
    envs.unwrapped.set_next_episode(skill=[1, 2, 3, 4], seed=7)
    idle, done = np.zeros(envs.action_space.shape, int), False
    while not done:
        _, _, terminated, truncated, _ = envs.step(idle)
        done = terminated[0] or truncated[0]
    fresh = gym.make("BrainWorks/FreeForAll-v0", skill=[1, 2, 3, 4], time_limit=1)
    assert np.array_equal(envs.step(idle)[0][0], fresh.reset(seed=7)[0])
