"""The team modes, through every face."""

import warnings

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from stable_baselines3.common.env_checker import check_env as check_for_sb3

from brainworks import InputError
from brainworks.envs.layout import SIZE, TEAM_FIELDS
from brainworks.envs.pettingzoo import parallel_env
from brainworks.envs.sb3 import make_vec_env

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of its own games
    from pettingzoo.test import parallel_api_test, parallel_seed_test
    from pettingzoo.test.state_test import test_parallel_env as check_parallel_state

TDM, CTF = "BrainWorks/TeamDeathmatch-v0", "BrainWorks/CaptureTheFlag-v0"
MIXES = [
    (TDM, {}),
    (CTF, {}),
    (CTF, {"team_size": 1, "actions": "discrete", "arena": "random:0"}),
    (TDM, {"team_size": 4, "actions": "continuous", "friendly_fire": True}),
    (CTF, {"team_size": 3, "teammate": ["rookie", "examples.hunter:Hunter"], "opponent": "random"}),
    (CTF, {"observation": ["compact", "team"], "actions": "simple", "messages": False}),
]


def still(env):
    return np.array([1, 1, 1, *env.action_space.nvec[3:5] // 2, 0, 0, 0, 0])


def played_by_experts(env, steps=10**6):
    """Return each learner's summed reward terms, and its last info."""
    env.reset(seed=3)
    totals = {agent: {} for agent in env.agents}
    for _ in range(steps):
        actions = dict(zip(env.agents, env._batch.expert_actions(5), strict=True))
        *_, infos = env.step(actions)
        for agent, info in infos.items():
            for term, amount in info["reward_terms"].items():
                totals[agent][term] = totals[agent].get(term, 0.0) + amount
        if not env.agents:
            break
    return list(totals.values()), list(infos.values())


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("env_id", "options"), MIXES, ids=str)
def test_the_checkers_pass(env_id, options):
    check_env(gym.make(env_id, **options).unwrapped, skip_render_check=True)
    check_for_sb3(gym.make(env_id, **options).unwrapped)
    parallel_api_test(parallel_env(env_id, time_limit=3, **options), 80)
    parallel_seed_test(lambda: parallel_env(env_id, time_limit=3, **options))
    check_parallel_state(parallel_env(env_id, **options))


def test_all_faces_play_the_same_world():
    options = {"learners": 2, "skill": 4, "reward": "shaped"}
    zoo, vector = parallel_env(CTF, **options), gym.make_vec(CTF, 4, **options)
    sb3 = make_vec_env(CTF, 4, seed=4, **options)
    zoo.reset(seed=4), vector.reset(seed=4), sb3.reset()
    vector.action_space.seed(0)
    for _ in range(150):
        actions = vector.action_space.sample()
        seen, rewards, *_ = vector.step(actions)
        own = zoo.step(dict(zip(zoo.agents, actions, strict=False)))
        assert np.array_equal(seen, sb3.step(actions)[0])
        assert np.array_equal(seen[:2], list(own[0].values()))
        assert rewards[:2] == pytest.approx(list(own[1].values()))


def test_learners_fill_red_and_then_blue():
    env = parallel_env(CTF, learners=3, opponent="bot:7")
    _, infos = env.reset(seed=0)
    assert list(infos) == env.possible_agents
    assert len(infos) == 3
    assert list(gym.make(CTF, team_size=3, teammate=[1, 2], skill=4).reset()[1]["teammates"]) == [
        "bot:1",
        "bot:2",
    ]


@pytest.mark.parametrize("spirit", [0, 0.5, 1])
def test_a_reward_is_ones_own_and_a_share_of_the_teams(spirit):
    env = parallel_env(CTF, learners=2, skill=1, time_limit=120, team_spirit=spirit)
    totals, infos = played_by_experts(env)
    captures = env._batch.engine.state.players["stats"]["captures"][0].tolist()
    assert infos[0]["team_score"] == sum(captures[:2]) > 0
    assert (infos[0]["outcome"], infos[0]["other_team_score"]) == (1, sum(captures[2:]))
    assert totals[0]["capture"] == captures[0] + spirit * captures[1]
    assert totals[1]["capture"] == captures[1] + spirit * captures[0]
    assert totals[0]["conceded"] == -sum(captures[2:])


def test_in_team_deathmatch_one_teams_gain_is_the_others_loss():
    totals, infos = played_by_experts(parallel_env(TDM, time_limit=60))
    assert totals[0] == totals[1]
    assert totals[0]["frag"] == -totals[2]["death"] > 0
    assert totals[0]["frag"] + totals[0]["suicide"] == infos[0]["team_score"]


@pytest.mark.parametrize(("sudden_death", "steps"), [(False, 20), (3, 50)])
def test_a_tie_ends_in_a_draw(sudden_death, steps):
    env = gym.make(CTF, team_size=1, skill=0, time_limit=2, sudden_death=sudden_death)
    env.reset(seed=0)
    ends = [env.step(still(env))[2:] for _ in range(steps)]
    assert [over or cut for over, cut, _ in ends] == [False] * (steps - 1) + [True]
    assert ends[-1][2]["outcome"] == 0.5


def test_an_agents_message_reaches_its_teammates_observation():
    env = parallel_env(CTF)
    env.reset(seed=0)
    quiet = np.array([1, 1, 1, 0, 0, 0, 0, 0, 0])
    actions = dict.fromkeys(env.agents, quiet) | {env.agents[0]: np.append(quiet[:-1], 5)}
    for _ in range(7):
        seen = np.array(list(env.step(actions)[0].values()))
    assert seen[:, SIZE + TEAM_FIELDS["teammates[0].role[1]"]].tolist() == [0, 1, 0, 0]


@pytest.mark.parametrize(
    ("env_id", "options", "message"),
    [
        (CTF, {"arena": "atrium"}, "atrium has no flags"),
        (CTF, {"team_size": 5}, "team_size"),
        (CTF, {"team_size": 0}, "team_size"),
        (CTF, {"team_size": 3, "skill": [1, 2]}, "a list of 3"),
        (CTF, {"team_size": 1, "teammate": 3}, "no seat for a teammate"),
        (TDM, {"team_spirit": 2}, "team_spirit"),
        (TDM, {"friendly_fire": "yes"}, "friendly_fire"),
        (TDM, {"sudden_death": -1}, "sudden_death"),
        ("BrainWorks/Duel-v0", {"team_size": 2}, "team"),
        ("BrainWorks/Duel-v0", {"reward": {"capture": 1}}, "capture"),
    ],
    ids=str,
)
def test_bad_options_are_named(env_id, options, message):
    with pytest.raises(InputError, match=message):
        gym.make(env_id, **options)


def test_a_loadout_is_the_learners_alone():
    env = gym.make(TDM, loadout={"spawn": 0, "health": 50})
    assert env.reset(seed=0)[1]["deaths"] == 0
    assert env.unwrapped._batch.engine.state.players["status"]["health"][0].tolist() == [
        50,
        125,
        125,
        125,
    ]
