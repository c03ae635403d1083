"""Two versions of the spaces can be used side by side, and each is found by its stored number."""

import dataclasses
import pickle

import numpy as np
import pytest

from brainworks import InputError
from brainworks.envs.config.ids import DUEL, EnvType
from brainworks.envs.single import DuelEnv
from brainworks.envs.spaces import spec
from brainworks.envs.spaces.interface import STAMP, AgentInterface


def only_health(world_ids, first_seat, percepts, controllers, levels, navs, options, out):
    out[world_ids, 0] = percepts["me"]["health"][world_ids, first_seat] / 250


TINY = dataclasses.replace(
    spec.V0,
    version=99,
    layout={"health": 0},
    encoders=(only_health,),
    action_sets={"multidiscrete": spec.V0.action_sets["discrete"]},
    agent_skill=1,
)


class TinyEnv(DuelEnv):
    env_type = EnvType(DUEL, TINY)


def test_an_env_of_another_version_plays_beside_v0():
    tiny, usual = TinyEnv(arena="box"), DuelEnv(arena="box")
    assert (tiny.reset(seed=0)[0].tolist(), usual.reset(seed=0)[0].shape) == ([0.5], (334,))
    assert (tiny.step(9)[0].shape, usual.step(np.zeros(8, int))[0].shape) == ((1,), (334,))
    accuracies = [
        env._batch.engine.state.controllers["aim_accuracy"][0, 0] for env in (tiny, usual)
    ]
    assert accuracies == [0.770, 0.862]


def test_a_stored_layout_finds_its_spec(monkeypatch):
    stamp = getattr(TinyEnv(arena="box").observation_space, STAMP)
    with pytest.raises(InputError, match="model is for layout 99, and this is layout 1"):
        AgentInterface.from_stamp("model", stamp)
    monkeypatch.setattr(spec, "SPECS", [spec.V0, TINY])
    assert AgentInterface.from_stamp("model", stamp).spaces is TINY
    assert AgentInterface.from_stamp("model", {}).spaces is spec.V0
    assert pickle.loads(pickle.dumps(TINY)) is TINY
