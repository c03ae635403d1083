"""Recipes with other observations, networks, rules, opponents and teachers."""

import json
import shutil
from pathlib import Path

import pytest

from brainworks import InputError
from brainworks.agents import load_agent
from brainworks.agents.network.weights import pretrained_files
from brainworks.train.recipe import BUILTIN, load_recipe

SMALL = """format = 1
worlds = 4
ppo = { n_steps = 8, batch_size = 16 }
evaluation = { matches = 0, benchmark = "none", video_seconds = 0 }
"""
ATTENTION = """
network = { kind = "attention", layers = [8] }
stage = [
    { kind = "dagger", teacher = "old.safetensors", memory = 64 },
    { kind = "ppo", anchor = 0.1, env = { skill = 1, rules = "arena" } },
]
[env]
observation = "entities"
actions = "simple"
opponent = "old.safetensors"
rules = "rules.toml"
time_limit = 1
"""


@pytest.mark.slow
def test_a_recipe_names_agents_and_rules_beside_it_and_logs_the_terms(run):
    Path("mine").mkdir()
    shutil.copy(pretrained_files()["rookie"], "mine/old.safetensors")
    Path("mine/rules.toml").write_text('format = 1\npreset = "instagib"')
    Path("mine/recipe.toml").write_text(SMALL + ATTENTION)
    command = "train mine/recipe.toml --minutes 0.02 --out run --threads 1"
    assert run(*command.split())[0] == 0
    assert json.loads(Path("run/run.json").read_text())["demonstrations"]
    assert load_agent("run").interface.track == "entities"
    assert b"match/frags" in next(Path("run/tensorboard").iterdir()).read_bytes()


@pytest.mark.slow
def test_the_pixels_recipe_trains_and_resumes(run):
    text = (BUILTIN / "pixels.toml").read_text().replace("worlds = 64", "worlds = 8")
    Path("small.toml").write_text(
        f'{text}\n[evaluation]\nmatches = 0\nbenchmark = "none"\nvideo_seconds = 0'
    )
    assert (
        run(*["train", "small.toml", "--minutes", "0.01", "--out", "run", "--threads", "1"])[0] == 0
    )
    assert run("train", "--resume", "run")[0] == 0
    assert load_agent("run").interface.track == "camera"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('env = { observation = "entities" }', 'needs .network. kind = "attention"'),
        ("env = { camera = true }", 'needs .network. kind = "cnn"'),
        ('network = { kind = "cnn" }', "needs a camera"),
        ('network = { kind = "attention" }', 'needs observation = "entities"'),
        ('stage = [{ kind = "dagger", teacher = "nobody" }]', "no run folder"),
        ('stage = [{ kind = "dagger", teacher = "bot:3-sniper" }]', "reserved for testing"),
        ('stage = [{ kind = "dagger", teacher = 11 }]', "from 0 to 10"),
        (
            'env.actions = "simple"\nnetwork.kind = "mlp"\nstage = [{kind = "ppo", swimming = 1}]',
            "swimming needs the plain vector",
        ),
        (
            'env.routes = false\nstage = [{ kind = "ppo", swimming = 1 }]',
            "swimming needs .* routes",
        ),
        ("env = { rules = { gravity = 1 } }", "gravity must be"),
    ],
)
def test_a_recipe_that_does_not_fit_together_is_refused(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(SMALL + text)
    with pytest.raises(InputError, match=message):
        load_recipe(str(tmp_path / "bad.toml"))
