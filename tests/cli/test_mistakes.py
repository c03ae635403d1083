"""Mistakes outside an env's step: in arguments, files and commands. Each names its cause."""

import copy
import dataclasses
import json
import os
import pickle
import shutil
from pathlib import Path
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest
from support.paths import DATA

import brainworks
from brainworks import ArenaWarning, InputError
from brainworks.agents import load_agent
from brainworks.agents.benchmark import benchmark
from brainworks.agents.benchmark.folder import Folder
from brainworks.agents.runs import claim_folder
from brainworks.arena.bsp.archives import installed_maps
from brainworks.bots.forecast import forecast
from brainworks.core.io.folders import cache_folder
from brainworks.envs.layout import decode
from brainworks.envs.pettingzoo import parallel_env
from brainworks.envs.recording import RecordReplay
from brainworks.envs.sb3 import make_vec_env
from brainworks.train.models import FastPPO, SharedPolicy, Soap, load_model
from brainworks.train.recipe import load_recipe

DUEL = "BrainWorks/Duel-v0"
ROOM = (
    "format = 1\nroom = [{min = [0, 0, 0], max = [512, 512, 128]}]\nspawn = [{at = [64, 64, 0]}]\n"
)
RUN = DATA / "format-1" / "run"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))


def written(name, text):
    Path(name).write_text(text)
    return name


def recipe(text):
    return load_recipe(written("mine.toml", f"format = 1\n{text}"))


def started(env):
    env.reset(seed=0)
    return env


def shared(env=None, **arguments):
    return FastPPO(SharedPolicy, env or make_vec_env(DUEL, 2), **arguments)


def tuned(**arguments):
    return load_model("rookie", make_vec_env(DUEL, 2), batch_size=64, **arguments)


MISTAKES = {
    "threads is taken only by make_vec": lambda: gym.make(DUEL, threads=2),
    "make_vec_env calls it n_envs": lambda: make_vec_env(DUEL, num_envs=2),
    "in full: BrainWorks/Duel-v0": lambda: make_vec_env("duel"),
    r"function of \(before, now\)": lambda: gym.make(DUEL, reward=lambda now: 0),
    r"function of \(now\)": lambda: gym.make(DUEL, ending=lambda a, b: 0),
    r"function of \(episode\)": lambda: RecordReplay(gym.make(DUEL), ".", lambda: True),
    "needs an opponent": lambda: RecordReplay(gym.make("BrainWorks/Collect-v0"), "."),
    "Did you mean 'rookie'": lambda: gym.make(DUEL, autopilot="rooky"),
    "Unknown agent 'run'": lambda: gym.make(DUEL, opponent=Path("run")),
    "Did you mean 'skill'": lambda: brainworks.register_task("Mine/X-v0", skil=3),
    "An id looks like": lambda: brainworks.register_task("my task"),
    "the package's own": lambda: brainworks.register_task(DUEL),
    "ammo must be a dict": lambda: forecast(20, ammo=["railgun"]),
    "An observation is an array": lambda: decode(gym.make(DUEL).reset()),
    "A world's index": lambda: gym.make_vec(DUEL, 2).set_next_episode([[0], [0, 1]]),
    "reset_mask": lambda: gym.make_vec(DUEL, 2).reset(options={"reset_mask": [[True], []]}),
    "Did you mean 'agent_0'": lambda: parallel_env().action_space("agent0"),
    "agent_1: .* yaw": lambda: started(parallel_env()).step(
        {"agent_0": [0] * 8, "agent_1": [0, 0, 0, 99, 0, 0, 0, 0]}
    ),
    "no run folder": lambda: load_agent("runs/rookie-9"),
    "'bot3'. Did you mean 'bot:3'": lambda: load_agent("bot3"),
    "'2.5'. Did you mean 'bot:2.5'": lambda: load_agent("2.5"),
    "Did you mean 'model.zip'": lambda: load_agent(written("model.zip", "")[:-4]),
    "Leave .py out": lambda: load_agent("mine.py:idle"),
    "Cannot read|no model": lambda: load_agent("x" * 300 + ".zip"),
    "Did you mean 'y.toml'": lambda: brainworks.load_arena(written("y.toml", ROOM)[:-5]),
    "teleporter #1 has no floor": lambda: brainworks.load_arena(
        written("y.toml", ROOM + "teleporter = [{at = [256, 256, 0], to = [9000, 0, 0]}]")
    ),
    "named twice": lambda: benchmark(RUN, f"{RUN}{os.sep}", pool=True),
    "out must be a path": lambda: benchmark("random", out=3),
    "Did you mean 'me.health'": lambda: recipe('[network.inputs]\n"me.helth" = 1'),
    "needs quotes": lambda: recipe("[network.inputs]\nme.health = 1"),
    "needs a kind": lambda: recipe("[[stage]]\nshare = 1"),
    "start: .* Did you mean 'rookie'": lambda: recipe('start = "rooky"'),
    "minutes": lambda: recipe("minutes = 5e-324"),
    "Add --resume": lambda: load_recipe(str(RUN)),
    "'rooky'. Did you mean 'rookie'": lambda: load_model("rooky", None),
    "must come from make_vec_env": lambda: load_model("rookie", gym.make_vec(DUEL, 2)),
    "Did you mean 'learning_rate'": lambda: tuned(learning_rat=1),
    "The device must be": lambda: tuned(device="gpu"),
    "brings its network": lambda: tuned(policy_kwargs={"net_arch": [8, 8]}),
    "The learning rate": lambda: Soap([], lr=-1),
    "net_arch must list": lambda: shared(policy_kwargs={"net_arch": {"pi": [8], "vf": [8]}}),
    "plain observation": lambda: shared(make_vec_env(DUEL, 2, camera=True), n_steps=32),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named(message):
    with pytest.raises(InputError, match=message):
        MISTAKES[message]()


@pytest.mark.parametrize(
    "greed",
    [
        lambda: shared(n_steps=10**6),
        lambda: recipe("worlds = 65536"),
        lambda: recipe("[network]\nlayers = [2048, 2048]\n[ppo]\nn_steps = 64\nbatch_size = 16384"),
        lambda: started(
            gym.make_vec(DUEL, 32, render_mode="rgb_array", render_size=(4096, 4096))
        ).render(),
    ],
)
def test_what_would_not_fit_in_memory_is_refused(greed, monkeypatch):
    monkeypatch.setattr("brainworks.core.system.memory.free_memory", lambda: 10**9)
    with pytest.raises(InputError, match=r"GB of memory, and 1\.0 GB is free"):
        greed()


def test_a_snapshot_that_was_changed_is_refused():
    envs, other = started(gym.make_vec(DUEL, 4)), started(gym.make_vec(DUEL, 1, arena="box"))
    own, theirs = envs.get_state(), other.get_state()
    spoilt = copy.deepcopy(own)
    spoilt.state.worlds["rules"]["arena"][3] = 127
    parts = {
        "state": theirs.state,
        "arenas": theirs.arenas,
        "episode_state": theirs.episode_state,
        "options": {},
    }
    for bad in [spoilt, *(dataclasses.replace(own, **{k: part}) for k, part in parts.items())]:
        with pytest.raises(InputError, match="damaged"):
            envs.set_state(bad)


def test_a_pickle_from_a_release_with_other_records_is_refused(monkeypatch):
    pickled = pickle.dumps(started(gym.make_vec(DUEL, 1)).get_state())
    monkeypatch.setattr("brainworks.engine.state._SIZES", (8,) * 7)
    with pytest.raises(InputError, match="another release"):
        pickle.loads(pickled)


def test_a_snapshot_brings_its_arena_but_not_another_reward():
    source = started(gym.make(DUEL, arena="box", reward=lambda before, now: 1)).unwrapped
    with pytest.raises(InputError, match="reward"):
        gym.make(DUEL, reward=lambda before, now: 2).unwrapped.set_state(source.get_state())
    source, env = (started(gym.make(DUEL, arena=name)).unwrapped for name in ("box", "atrium"))
    env.set_state(source.get_state())
    (seen, *_, info), expected = env.step([0] * 8), source.step([0] * 8)[0]
    assert (info["arena"], seen.tolist()) == ("box", expected.tolist())


def test_a_tasks_opponents_can_be_replaced_by_either_name():
    brainworks.register_task("Mine/Pair-v0", skill=[2])
    try:
        envs = make_vec_env("mine/pair-v0", opponent=["bot:4"]).unwrapped
        envs.reset()
    finally:
        del gym.registry["Mine/Pair-v0"]
    assert envs.reset_infos[0]["opponents"] == ("bot:4",)


@pytest.mark.parametrize(
    ("env_id", "options", "learners", "bots"),
    [
        ("brainworks:BrainWorks/FreeForAll-v0", {}, 2, 0),
        ("BrainWorks/FreeForAll-v0", {"learners": 1}, 1, 3),
        ("BrainWorks/FreeForAll-v0", {"skill": [1]}, 2, 1),
        (DUEL, {}, 2, 0),
        (DUEL, {"skill": 1}, 1, 1),
    ],
)
def test_who_plays_in_a_parallel_env(env_id, options, learners, bots):
    infos = parallel_env(env_id, **options).reset(seed=0)[1]
    assert (len(infos), len(infos["agent_0"]["opponents"])) == (learners, bots)


def test_worlds_that_get_one_callable_in_turn_share_its_calls():
    batches, envs = [], gym.make_vec(DUEL, 3)

    def idle(observations):
        batches.append(len(observations))
        return np.zeros((len(observations), 8), int)

    for world in range(3):
        envs.set_next_episode([world], opponent=idle)
    started(envs).step(np.zeros((3, 8), int))
    assert batches == [3]


def test_a_benchmark_folder_says_what_differs_and_resumes_after_an_editor():
    settings, stored = (
        {"format": 1, "versions": {"protocol": 2, "bots": 2}, "quick": True},
        Path("out/settings.json"),
    )
    Folder(Path("out"), settings).keep(0, [{"errors": [], "scores": [3]}])
    stored.write_bytes(b"\xef\xbb\xbf" + stored.read_bytes().replace(b"\n", b"\r\n"))
    Path("out/shards/1.json").write_text("[]")
    folder = Folder(Path("out"), settings)
    assert (folder.finished(0)[0]["scores"], folder.finished(1)) == ([3], None)
    shard = Path("out/shards/0.json")
    shard.write_text(json.dumps(json.loads(shard.read_text()), indent=4, sort_keys=True))
    assert folder.finished(0) == [{"errors": [], "scores": [3]}]
    shard.write_text(json.dumps(json.loads(shard.read_text()) | {"scores": [30]}))
    assert folder.finished(0) is None
    with pytest.raises(InputError, match="began with quick = true"):
        Folder(Path("out"), settings | {"quick": False})
    shutil.rmtree("out/shards")
    with pytest.raises(InputError, match="Cannot write"):
        folder.keep(2, [{}])


def test_a_folder_that_a_file_manager_has_opened_is_still_empty():
    Path("out").mkdir()
    Path("out/.DS_Store").touch()
    assert claim_folder(Path("out"), "mine") == Path("out")


def test_a_tilde_is_the_home_folder(run, monkeypatch):
    Path("home").mkdir()
    assert run("arenas", "random:1", "--export", "~/one.toml")[0] == 0
    monkeypatch.setenv("BRAINWORKS_CACHE_DIR", "~/cache")
    assert Path("home/one.toml").is_file()
    assert cache_folder() == Path("home/cache").absolute()


def test_a_map_path_that_is_no_folder_is_reported(monkeypatch):
    monkeypatch.setenv("BRAINWORKS_MAP_PATH", "nowhere")
    with pytest.warns(ArenaWarning, match="nowhere, which is no folder"):
        installed_maps()


def test_arenas_that_all_fail_are_still_in_the_json(run):
    status, out, _ = run("arenas", "nope", "--json")
    assert (status, json.loads(out)["arenas"][0]["error"][:13]) == (2, "Unknown arena")


def test_a_name_cannot_steer_the_terminal(run):
    status, out, _ = run("arenas", written("red.toml", ROOM + r'name = "\u001b[31mred"'))
    assert (status, "\x1b" in out, "?[31mred" in out) == (0, False, True)


def test_a_dataset_goes_into_a_relative_folder_unless_the_disk_is_full(run, monkeypatch):
    words = "collect", "random", "--steps", 5, "--out", "my data"
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
        assert "no room" in run(*words)[2]
    status, out, _ = run(*words)
    assert (status, "=my data" in out) == (0, False)
    assert [path.name for path in Path("my data").iterdir()] == ["duel-random-v0"]
