"""`help()` on any public name, or on an env, is enough to start, and its examples run."""

import doctest
import importlib
import inspect
import pydoc
import re
import sys

import gymnasium as gym
import promises
import pytest

import brainworks
from brainworks.arena.library import builtin_names
from brainworks.envs.config.options import DEFAULTS
from brainworks.envs.pettingzoo import parallel_env
from brainworks.envs.rewards.terms import TERMS
from brainworks.envs.sb3 import ArenaVecEnv, make_vec_env

IDS = [key for key in gym.registry if key.startswith("BrainWorks/")]


def public_things():
    """A constant has no docstring of its own, so its module stands for it."""
    things = {}
    for path, names in promises.NAMES.items():
        module = importlib.import_module(f"brainworks{path}")
        for name in names.split():
            thing = getattr(module, name)
            things[name] = thing if callable(thing) else module
    for path in (".envs.single", ".envs.vector"):
        module = importlib.import_module(f"brainworks{path}")
        things |= {name: getattr(module, name) for name in promises.STORED_NAMES[path].split()}
    things |= {name: getattr(ArenaVecEnv, name) for name in promises.METHODS.split()}
    arena, zoo = brainworks.arena.model.Arena, brainworks.envs.pettingzoo.ArenaParallelEnv
    return things | {kind.__name__: kind for kind in (arena, arena.trace, ArenaVecEnv, zoo)}


THINGS = public_things()
UNCALLED = (*promises.UNCALLED.split(), "Arena", "ArenaVecEnv", "ArenaParallelEnv", "__version__")


@pytest.mark.parametrize("name", THINGS)
def test_a_public_name_has_an_example_that_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("brainworks.agents.benchmark.shards.MATCH_SECONDS", 0.1)
    thing = THINGS[name]
    module = thing if inspect.ismodule(thing) else sys.modules[thing.__module__]
    test = doctest.DocTestParser().get_doctest(thing.__doc__, dict(vars(module)), name, None, 0)
    report, ids = [], set(gym.registry)
    failed, tried = doctest.DocTestRunner(verbose=False).run(test, out=report.append)
    for env_id in set(gym.registry) - ids:
        del gym.registry[env_id]
    assert tried
    assert not failed, "".join(report)


@pytest.mark.parametrize("name", [name for name in THINGS if name not in UNCALLED])
def test_a_public_name_explains_each_argument(name):
    thing = THINGS[name]
    if inspect.ismodule(thing):
        assert f"\n    {name}: " in thing.__doc__
    else:
        arguments = inspect.signature(thing).parameters.keys() - {"self", "options"}
        explained = re.findall(r"^ +\**(\w+):", thing.__doc__, re.MULTILINE)
        assert arguments <= set(explained)


@pytest.mark.parametrize("env_id", IDS)
@pytest.mark.parametrize("make", [gym.make, gym.make_vec, make_vec_env, parallel_env])
def test_an_env_tells_its_options_spaces_rewards_and_endings(make, env_id):
    text = pydoc.render_doc(make(env_id).unwrapped, renderer=pydoc.plaintext)
    single = gym.make(env_id)
    choices = ", ".join(map(str, single.action_space.nvec))
    expected = [
        *(f"`{name}`" for name in (*TERMS, *single.reset(seed=0)[1])),
        *builtin_names(),
        f"Box(-1, 1, {single.observation_space.shape}, float32)",
        f"MultiDiscrete([{choices}])",
        "Terminated:",
        "Truncated:",
        ">>> ",
    ]
    assert [part for part in expected if part not in text] == []
    assert [option for option in DEFAULTS if not re.search(rf" {option}[:,] ", text)] == []
    assert env_id in text or make in (make_vec_env, parallel_env)
