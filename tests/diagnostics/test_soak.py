"""A short soak, and proof that each of its checks can fail."""

import json
import warnings

import gymnasium as gym
import numpy as np
import pytest

from brainworks.arena.library import builtin_names
from brainworks.diagnostics.soak import invariants
from brainworks.diagnostics.soak.run import Inspector


@pytest.mark.slow
def test_a_short_soak_finds_nothing(run):
    words = *builtin_names(), "random:3:difficulty=1", "--ticks", 300_000, "--threads", 1
    status, out, _ = run("soak", *words, "--json")
    report = json.loads(out)
    assert (status, report["faults"], report["ticks"] >= 300_000) == (0, [], True)
    assert report["deaths"] > 300


def origin(state):
    return state.players["status"]["body"]["origin"][1]


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda state, seen: np.put(origin(state)["z"], 0, 10), invariants.IN_WALL),
        (lambda state, seen: np.put(origin(state)["x"], 1, 2000), invariants.OUTSIDE),
        (lambda state, seen: np.put(origin(state)["y"], 1, np.nan), invariants.OUTSIDE),
        (lambda state, seen: np.put(state.players["score"][1], 0, 1), invariants.WRONG_SCORE),
        (lambda state, seen: np.put(state.worlds["lost"], 1, 1), invariants.LOST),
        (lambda state, seen: np.put(seen[1], 7, 1.001), invariants.BAD_OBSERVATION),
        (lambda state, seen: np.put(seen[1], 7, np.nan), invariants.BAD_OBSERVATION),
    ],
)
def test_a_planted_fault_is_found_in_its_world(spoil, fault):
    envs = gym.make_vec("BrainWorks/Duel-v0", 3, arena="box")
    seen = envs.reset(seed=0)[0]
    spoil(envs._batch.engine.state, seen)
    found = Inspector(envs._batch).faults(seen).tolist()
    envs._batch.engine.state.worlds["lost"] = 0
    assert found == [invariants.SOUND, fault, invariants.SOUND]


@pytest.mark.parametrize(
    ("width", "x", "fault"),
    [(64, 15, invariants.SOUND), (64, 14.9, invariants.IN_WALL), (30, 15, invariants.IN_WALL)],
)
def test_a_player_may_be_flush_with_a_wall_but_not_in_it_or_wedged(tmp_path, width, x, fault):
    (arena := tmp_path / "slot.toml").write_text(
        "format = 1\nroom = [{min = [0, 0, 0], max = [256, 512, 128]}]\n"
        f"box = [{{min = [{width}, 0, 0], max = [256, 128, 128]}}]\n"
        "spawn = [{at = [64, 256, 0]}, {at = [192, 448, 0]}]\n"
    )
    envs = gym.make_vec("BrainWorks/Duel-v0", 2, arena=arena)
    seen = envs.reset(seed=0)[0]
    origin(envs._batch.engine.state)[0] = x, 64, 24.125
    assert Inspector(envs._batch).faults(seen).tolist() == [invariants.SOUND, fault]


@pytest.mark.parametrize("ending", ["reset", "close"])
def test_a_loss_from_a_full_table_is_never_silent(ending):
    env = gym.make("BrainWorks/Duel-v0")
    env.reset(seed=0)
    env.unwrapped._batch.engine.state.worlds["lost"] = 3
    with pytest.warns(RuntimeWarning, match="3 missiles, drops or events"):
        getattr(env, ending)()
    with warnings.catch_warnings(action="error"):
        env.close()
