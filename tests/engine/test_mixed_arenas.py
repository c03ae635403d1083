"""Several arenas in one batch."""

import gymnasium as gym
import numpy as np
import pytest

from brainworks import ArenaWarning, InputError
from brainworks.envs.batch import env as batched_env
from brainworks.train.recipe import load_recipe

NAMES = ["box", "islands", "random:1", "random:2"]


def test_a_world_of_a_mixed_batch_plays_as_it_would_alone():
    envs = gym.make_vec("BrainWorks/Duel-v0", 4, arena=["box", "islands", "random:1..2"])
    alone = [gym.make("BrainWorks/Duel-v0", arena=name) for name in NAMES]
    observations, info = envs.reset(seed=8)
    assert info["arena"].tolist() == NAMES
    expected = [env.reset(seed=8 + world)[0] for world, env in enumerate(alone)]
    envs.action_space.seed(0)
    for _ in range(200):
        assert np.array_equal(observations, expected)
        actions = envs.action_space.sample()
        observations = envs.step(actions)[0]
        expected = [env.step(action)[0] for env, action in zip(alone, actions, strict=True)]


def test_later_episodes_draw_from_the_list_whoever_moves_first_until_it_is_changed():
    env = gym.make("BrainWorks/Duel-v0", arena=NAMES[:2]).unwrapped
    env.reset(seed=0)
    infos = [env.reset()[1] for _ in range(40)]
    assert len({(info["arena"], info["seed"] % 2) for info in infos}) == 4
    env.set_next_episode(arena=NAMES[2:])
    assert {env.reset()[1]["arena"] for _ in range(20)} == set(NAMES[2:])


@pytest.mark.parametrize(
    ("arena", "message"),
    [
        ([], "empty"),
        (["box", 3], "not 3"),
        ("random:5..2", "empty range"),
        ("random:0..9999999999999999999", "limit of 1024"),
    ],
)
def test_a_bad_list_is_refused(arena, message):
    with pytest.raises(InputError, match=message):
        gym.make("BrainWorks/Duel-v0", arena=arena)


def test_a_recipe_may_not_train_on_the_seeds_kept_for_testing(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('format = 1\n[env]\narena = ["box", "random:999999..1000000"]')
    with pytest.raises(InputError, match="random:1000000 is reserved for testing"):
        load_recipe(str(path))


def test_arenas_that_are_done_with_are_let_go_and_play_goes_on_the_same(monkeypatch):
    def play():
        envs = gym.make_vec("BrainWorks/Duel-v0", 2, arena="box")
        envs.reset(seed=0, options={"arena": "random:9:size=1"})
        for seed in range(6):
            mask = np.array([True, False])
            envs.reset(options={"arena": f"random:{seed}:size=1", "reset_mask": mask})
            for _ in range(20):
                observations = envs.step(np.ones((2, 8), int))[0]
        return observations, len(envs.get_state().arenas)

    expected, hoarded = play()
    monkeypatch.setattr(batched_env, "SPARE_TABLE_BYTES", 1)
    observations, kept = play()
    assert (hoarded, kept) == (8, 4)
    assert np.array_equal(observations, expected)


def test_too_few_spawn_spots_are_a_warning(tmp_path):
    path = tmp_path / "cell.toml"
    room = "room = [{ min = [0, 0, 0], max = [200, 200, 200] }]"
    path.write_text(f"format = 1\n{room}\nspawn = [{{ at = [99, 99, 0] }}]")
    with pytest.warns(ArenaWarning, match="cell has 1 spawn spots for 2 players"):
        gym.make("BrainWorks/Duel-v0", arena=path)
