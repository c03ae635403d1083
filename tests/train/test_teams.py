"""Training a team, and what a network that knew no teams keeps."""

import json
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import torch

from brainworks.agents import load_agent, load_policy
from brainworks.agents.network.features import COLUMNS
from brainworks.agents.network.player import forward_pass
from brainworks.agents.network.team_features import ERRAND, network_features
from brainworks.agents.network.weights import pretrained_files, read_weights
from brainworks.envs.layout import SIZE
from brainworks.envs.spaces.team.layout import FIELDS
from brainworks.train.models import starting_policy, stored_policy
from brainworks.train.recipe import load_recipe

RECIPE = """format = 1
worlds = 4
network = { layers = [16, 16] }
ppo = { n_steps = 16, batch_size = 32 }
env = { id = "BrainWorks/CaptureTheFlag-v0", learners = 2, time_limit = 2, reward = "shaped" }
evaluation = { matches = 1, benchmark = "none", video_seconds = 0 }
stage = [{ kind = "dagger", memory = 128 }, { kind = "curriculum", arenas = ["forts", "random:0"] }]
"""


def observations(steps=60):
    envs = gym.make_vec("BrainWorks/CaptureTheFlag-v0", 8, learners=2)
    envs.reset(seed=0)
    for _ in range(steps):
        seen = envs.step(envs.expert_actions(5))[0]
    return seen


def test_a_fighter_who_joins_a_team_fires_and_chooses_weapons_as_before():
    interface = load_recipe("flag-team", {})[1].options().interface
    seen = torch.as_tensor(observations())
    alone = stored_policy("champion").get_distribution(seen[:, :SIZE]).distribution
    joined = starting_policy("champion", interface).get_distribution(seen).distribution
    assert len(joined) == len(alone) + 1
    assert (joined[-1].probs[:, 0] > 0.7).all()
    assert (joined[5].probs - alone[5].probs).abs().mean() < 0.05


@pytest.mark.slow
def test_a_team_trains_and_then_plays_without_torch(run):
    Path("mine.toml").write_text(RECIPE)
    assert run("train", "mine.toml", "--ticks", 2000, "--out", "run", "--threads", 1)[0] == 0
    assert load_agent("run").interface.spaces.version == 2
    seen, weights = observations(), read_weights(next(Path("run").glob("*.safetensors")))
    expected = stored_policy("run").get_distribution(torch.as_tensor(seen)).distribution[-1].probs
    logits = torch.as_tensor(forward_pass(weights, seen).logits[:, -8:])
    assert np.allclose(logits.softmax(1), expected.detach(), atol=1e-4)
    policy = load_policy("run/weights.safetensors")
    assert policy(seen).shape == policy(seen, deterministic=True).shape == (8, 9)
    env = gym.make("BrainWorks/CaptureTheFlag-v0", teammate=policy)
    env.reset(seed=0)
    env.step(policy(seen[0]))
    for mode in ("ctf", "tdm", "ffa"):
        words = "match", "run", "bot:1", "--mode", mode, "--matches", 1, "--time-limit", 3, "--json"
        assert json.loads(run(*words)[1])["players"][0]["forfeits"] == 0


def test_the_errand_is_their_flag_then_home_or_their_stand_in_a_standoff():
    seen = np.zeros((3, len(FIELDS)), np.float32)
    for name in "stand[0].exists", "stand[1].exists", "flag[0].home", "stand[0].route.ahead":
        seen[:, FIELDS[f"team.{name}"]] = 1
    seen[:, FIELDS["team.flag[1].route.ahead"]] = 0.25
    seen[:, FIELDS["team.stand[1].route.ahead"]] = 0.5
    seen[0, FIELDS["team.flag[1].known"]] = seen[1, FIELDS["team.has_flag"]] = 1
    # Both are carried, and ours was last seen long ago.
    for name, value in ("[0].home", 0), ("[0].carried", 1), ("[0].age", 0.9), ("[1].carried", 1):
        seen[2, FIELDS[f"team.flag{name}"]] = value
    assert network_features(seen)[:, COLUMNS["places"].start + ERRAND].tolist() == [0.25, 1, 0.5]


@pytest.mark.slow
def test_the_pretrained_team_captures_and_beats_its_bots(run):
    words = "--mode", "ctf", "--matches", 8, "--time-limit", 120, "--threads", 1, "--json"
    ours, theirs = json.loads(run("match", "flag-team", "bot:3", *words)[1])["teams"]
    assert ours["score"] > 2 * theirs["score"] + 4
    steps = read_weights(path := pretrained_files()["flag-team"]).provenance.steps
    assert f"{steps:,}" in path.with_suffix(".md").read_text(encoding="utf-8")
