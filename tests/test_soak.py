"""A short soak, and proof that each of its checks can fail."""

import json
import warnings

import gymnasium as gym
import numpy as np
import pytest

from brainworks.agents.soak import invariants
from brainworks.agents.soak.run import Inspector
from brainworks.arena.library import builtin_names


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
    spoil(envs._episodes.engine.state, seen)
    found = Inspector(envs._episodes).faults(seen).tolist()
    envs._episodes.engine.state.worlds["lost"] = 0
    assert found == [invariants.SOUND, fault, invariants.SOUND]


@pytest.mark.parametrize("ending", ["reset", "close"])
def test_a_loss_from_a_full_table_is_never_silent(ending):
    env = gym.make("BrainWorks/Duel-v0")
    env.reset(seed=0)
    env.unwrapped._episodes.engine.state.worlds["lost"] = 3
    with pytest.warns(RuntimeWarning, match="3 missiles, drops or events"):
        getattr(env, ending)()
    with warnings.catch_warnings(action="error"):
        env.close()
