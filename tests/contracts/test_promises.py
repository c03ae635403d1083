"""What was public stays so, and what was stored still opens. The files here are never rewritten."""

import json
import pickle
import shutil

import numpy as np
import promises
import pytest
from support.paths import DATA

import brainworks
from brainworks.agents import runs
from brainworks.agents.benchmark import benchmark
from brainworks.agents.network.features import features_of
from brainworks.agents.network.policies import SharedFeatures
from brainworks.agents.network.shared_numpy import logits_and_values
from brainworks.agents.network.weights import read_weights
from brainworks.agents.resolve import resolve_agent
from brainworks.envs.layout import decode
from brainworks.train.models import FastPPO, stored_policy
from brainworks.train.recipe import load_recipe

STORED = DATA / "format-1"


def test_every_public_name_argument_flag_and_field_is_as_it_was():
    assert len(promises.recorded()) > 500
    assert set(promises.recorded()) - set(promises.facts()) == set()


def test_an_arena_file_still_means_the_same():
    arena = brainworks.load_arena(STORED / "arena.toml")
    entities = arena.entities
    counts = entities.spawn_count, entities.item_count, entities.trigger_count
    assert (arena.name, *counts) == ("yard", 2, 2, 1)
    assert arena.trace((0, 0, 100), (0, 0, -100)).fraction == pytest.approx(0.18, abs=1e-3)
    assert arena.trace((0, 0, 100), (1024, 0, 100)).fraction == pytest.approx(0.5, abs=1e-3)


def test_a_recipe_still_means_what_its_run_recorded():
    """So no default may change, either."""
    recorded = runs.read_manifest(STORED / "run")["recipe"]
    assert recorded.pop("format") == 1
    assert is_within(recorded, load_recipe(str(STORED / "recipe.toml"))[1].as_data(), exact=True)


def test_weights_still_give_the_same_answers():
    weights, answers = (
        read_weights(STORED / "run/weights.safetensors"),
        np.load(STORED / "answers.npz"),
    )
    seen = features_of(answers["observations"])
    logits, _ = logits_and_values(weights.arrays, weights.widths, seen)
    np.testing.assert_allclose(logits, answers["logits"], rtol=1e-4, atol=1e-4)
    chosen, _ = stored_policy(str(STORED / "run/model.zip")).predict(
        answers["observations"], deterministic=True
    )
    assert np.array_equal(chosen, answers["actions"])


def test_an_mlp_model_still_gives_the_same_answers():
    """Its file names our features extractor and optimiser by their paths."""
    observations = np.load(STORED / "answers.npz")["observations"]
    policy, answers = stored_policy(str(STORED / "mlp.zip")), np.load(STORED / "mlp-answers.npz")
    assert np.array_equal(policy.predict(observations, deterministic=True)[0], answers["actions"])
    values = policy.predict_values(policy.obs_to_tensor(observations)[0]).detach()
    np.testing.assert_allclose(values, answers["values"], rtol=1e-4, atol=1e-4)
    interface = resolve_agent(str(STORED / "mlp.zip")).interface.as_options()
    assert (interface["ticks_per_step"], interface["routes"]) == (3, False)


def test_a_run_still_plays_and_resumes(run, tmp_path):
    folder = shutil.copytree(STORED / "run", tmp_path / "run")
    before = runs.read_manifest(folder)
    assert resolve_agent(str(folder)).interface.ticks_per_step == 2
    assert run("train", "--resume", folder, "--threads", 1)[0] == 0
    after = runs.read_manifest(folder)
    assert (before["stages_done"], after["stages_done"]) == (2, 3)
    assert after["checkpoints"][: len(before["checkpoints"])] == before["checkpoints"]


@pytest.mark.parametrize("protocol", [1, 2])
def test_a_new_benchmark_result_has_all_that_an_old_one_had(monkeypatch, protocol):
    monkeypatch.setattr("brainworks.agents.benchmark.shards.MATCH_SECONDS", 3.0)
    stored = json.loads((STORED / "benchmark.json").read_text(encoding="utf-8"))
    for manner in stored["agents"][0]["manner"].values():  # only weapons that were fired are listed
        manner["weapons"] = {"machinegun": manner["weapons"]["machinegun"]}
    assert is_within(stored, benchmark("rookie", quick=True, protocol=protocol), exact=False)


def is_within(old, new, exact):
    """Tell whether `new` has every key of `old`, at any depth, and with `exact` every value."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and is_within(own, new[key], exact) for key, own in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return all(is_within(a, b, exact) for a, b in zip(old, new, strict=exact))
    return old == new or not (exact or isinstance(old, dict | list))


@pytest.mark.parametrize(
    ("module", "name", "now"),
    [
        ("train.learner", "FastPPO", FastPPO),
        ("envs.script", "Script", brainworks.agents.Script),
        ("envs.script", "Action", brainworks.agents.Action),
        ("envs.script_percept", "Percept", brainworks.agents.Percept),
        ("envs.layout", "decode", decode),
        ("agents.network.policies", "SharedFeatures", SharedFeatures),
    ],
)
def test_a_pickle_may_name_a_class_by_the_path_that_it_had_in_a_release(module, name, now):
    assert pickle.loads(f"cbrainworks.{module}\n{name}\n.".encode()) is now


@pytest.mark.parametrize("name", ["snapshot\nSnapshot", "episodes\nEpisodes"])
def test_a_snapshot_or_env_that_a_release_pickled_is_refused_in_plain_words(name):
    with pytest.raises(brainworks.InputError, match="another release"):
        pickle.loads(f"cbrainworks.envs.{name}\n.".encode())
