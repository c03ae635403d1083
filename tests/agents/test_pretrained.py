"""The pretrained agents, and the files that hold weights."""

import json
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import safetensors.numpy
from stable_baselines3 import PPO

from brainworks import InputError
from brainworks.agents import load_agent
from brainworks.agents.match import play_matches
from brainworks.agents.network import features, layers
from brainworks.agents.network.shared_numpy import logits_and_values
from brainworks.agents.network.weights import KEY, pretrained_files, read_weights
from brainworks.agents.resolve import resolve_agent, training_provenance
from brainworks.arena.library import load_arenas
from brainworks.envs.sb3 import make_vec_env
from brainworks.train.models import load_model
from brainworks.train.recipe import load_recipe

DUEL = "BrainWorks/Duel-v0"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rookie", "champion", "champion-1"])
def test_a_pretrained_agent_loads_into_stock_ppo_and_learns_on(name, tmp_path):
    envs = gym.make_vec(DUEL, 32, autopilot=5, arena="box")
    envs.reset(seed=0)
    observations = np.concatenate([envs.step(np.zeros((32, 8), int))[0] for _ in range(30)])
    path = pretrained_files()[name]
    weights = read_weights(path)
    options = weights.interface.as_options()
    assert path.stat().st_size < 5e6
    assert f"{weights.provenance.steps:,}" in path.with_suffix(".md").read_text(encoding="utf-8")
    load_model(name, make_vec_env(DUEL, 4, **options), n_steps=8, batch_size=16).save(
        tmp_path / "model"
    )
    model = PPO.load(tmp_path / "model", make_vec_env(DUEL, 4, **options), "cpu")
    logits, _ = logits_and_values(
        weights.arrays, weights.widths, features.features_of(observations)
    )
    likeliest = [part.argmax(1) for part in np.split(logits, np.cumsum(layers.COUNTS)[:-1], 1)]
    assert (likeliest == model.predict(observations, deterministic=True)[0].T).mean() > 0.999
    before = model.policy.parameters_to_vector()
    assert 0 < np.abs(model.learn(32).policy.parameters_to_vector() - before).max() < 0.1


@pytest.mark.parametrize(
    ("name", "bot"), [("rookie", "bot:3"), ("champion-1", "bot:5"), ("champion", "bot:7")]
)
def test_a_pretrained_agent_still_beats_its_bot(name, bot):
    pair = resolve_agent(name), resolve_agent(bot)
    frags = play_matches(pair, load_arenas("atrium"), 8, time_limit=120).scores.sum(axis=0)
    assert frags[0] > 1.3 * frags[1]


@pytest.mark.slow
def test_pretrained_agents_need_no_torch():
    code = """
import sys; sys.modules["torch"] = None
import gymnasium as gym
from brainworks.agents import load_agent
env = gym.make("BrainWorks/FreeForAll-v0", opponent=[load_agent("Rookie"), load_agent("champion")])
env.reset(seed=0)
print(env.step(env.action_space.sample())[4]["opponents"])"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "('Rookie', 'champion')"


@pytest.mark.parametrize(
    ("header", "tensors", "message"),
    [
        ({"format": 2}, {}, "Upgrade"),
        ({"layout": 0}, {}, "is for layout 0"),
        ({"network": 7}, {}, "is for network 7"),
        ({"widths": [96]}, {}, "damaged"),
        ({"widths": "wide"}, {}, "damaged"),
        ({"interface": {"actions": "discrete"}}, {}, "default actions"),
        ({}, {"rival.bias": np.zeros(9, np.float32)}, "not those of the network"),
        ({}, {"rival.bias": np.full(8, np.nan, np.float32)}, "NaN"),
    ],
)
def test_weights_that_do_not_fit_are_refused(tmp_path, header, tensors, message):
    with safetensors.safe_open(pretrained_files()["rookie"], "numpy") as file:
        metadata = {KEY: json.dumps(json.loads(file.metadata()[KEY]) | header)}
    stored = read_weights(pretrained_files()["rookie"]).arrays | tensors
    safetensors.numpy.save_file(stored, tmp_path / "own.safetensors", metadata)
    with pytest.raises(InputError, match=message):
        load_agent(tmp_path / "own.safetensors")


def test_files_that_are_not_our_weights_are_refused(tmp_path):
    safetensors.numpy.save_file({"a": np.zeros(1)}, tmp_path / "other.safetensors")
    (tmp_path / "cut.safetensors").write_bytes(pretrained_files()["rookie"].read_bytes()[:-9])
    for name, message in (
        ("other", "not written by"),
        ("cut", "Cannot read"),
        ("none", "no weights"),
    ):
        with pytest.raises(InputError, match=message):
            load_agent(tmp_path / f"{name}.safetensors")
    with pytest.raises(InputError, match="Did you mean 'champion'"):
        load_agent("champoin")


@pytest.mark.slow
def test_a_run_from_an_agent_counts_its_earlier_training_and_ends_with_the_benchmark(
    run, tmp_path, monkeypatch
):
    monkeypatch.setattr("brainworks.agents.benchmark.shards.MATCH_SECONDS", 1.0)
    text = (
        "format = 1\nstart = 'Rookie'\nworlds = 64\nevaluation = {matches = 0, video_seconds = 0}"
    )
    (tmp_path / "more.toml").write_text(text)
    status, out, _ = run("train", "more.toml", "--minutes", 0.01, "--threads", 1)
    (card,) = json.loads((tmp_path / "runs/more-1/benchmark/result.json").read_text())["agents"]
    assert (status, "held-out" in out, card["demonstrations"]) == (0, True, True)
    assert 0 < card["training_steps"] - training_provenance(resolve_agent("rookie")).steps < 10**6


def test_an_agent_keeps_its_own_pace_in_a_recipe_and_warns_of_another(tmp_path):
    (tmp_path / "more.toml").write_text("format = 1\nstart = 'champion'")
    assert load_recipe(str(tmp_path / "more.toml"))[1].options().interface.ticks_per_step == 1
    with pytest.warns(UserWarning, match="'ticks_per_step': 1"):
        load_model("champion", make_vec_env(DUEL, 64))


def test_a_run_with_a_pretrained_agents_name_is_not_mistaken_for_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("champion").mkdir()
    Path("champion/run.json").write_text('{"format": 1}')
    Path("champion/weights.safetensors").write_bytes(pretrained_files()["rookie"].read_bytes())
    with pytest.raises(InputError, match="both a pretrained agent and a run"):
        load_agent("champion")
    assert load_agent(Path("champion")).interface.ticks_per_step == 2
