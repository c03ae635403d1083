"""The rule for swimming, and the stage that teaches it."""

import numpy as np
import pytest
import torch
from support.stages import stage_of

from brainworks.arena.kinds import RAILGUN
from brainworks.envs.layout import FIELDS, decode
from brainworks.envs.sb3 import make_vec_env
from brainworks.envs.spaces.actions import MultiDiscreteActions
from brainworks.train.stages.memory import ReplayMemory
from brainworks.train.stages.swimming import swimming_controls

# Everyone begins on the bottom of a pool, with a gun down there and armour on the bank.
POOL = """format = 1
room = [{ min = [-384, -256, 0], max = [384, 256, 400] }]
box = [
    { min = [128, -256, 0], max = [384, 256, 200] },
    { min = [-384, -256, 0], max = [128, 256, 192], material = "water" },
]
spawn = [{ at = [-320, -192, 0], yaw = 180 }, { at = [-320, 192, 0], yaw = 90 }]
item = [{ kind = "railgun", at = [-64, 0, 0] }, { kind = "red_armor", at = [320, 0, 200] }]
"""
HARMLESS = "bot:0-no-firing"
JUMP = 1  # as a stance


@pytest.fixture
def pool(tmp_path):
    (tmp_path / "pool.toml").write_text(POOL)
    return str(tmp_path / "pool.toml")


def test_the_rule_dives_for_a_gun_and_climbs_out_for_armour(pool):
    env = make_vec_env("BrainWorks/Duel-v0", 8, 0, arena=pool, opponent=HARMLESS, ticks_per_step=1)
    observations, np_random = env.reset(), np.random.default_rng(0)
    done = np.zeros(8, bool)
    for _ in range(300):
        controls = swimming_controls(decode(observations), np_random)
        observations = env.step(MultiDiscreteActions().encode(controls))[0]
        me = decode(observations)["me"]
        done |= (me["arsenal"][:, RAILGUN] > 0) & (me["water_level"] == 0) & (me["on_ground"] > 0)
    assert done.sum() >= 7


def test_a_swimmer_who_is_short_of_breath_dives_for_nothing():
    seen = decode(np.zeros((2, len(FIELDS)), np.float32))
    gun = seen["items"][:, 4]
    gun["offset"]["up"], gun["route"]["ahead"], gun["route"]["time"] = -0.3, 1, 0.2
    seen["me"]["breath_spent"] = 0.1, 0.9
    assert swimming_controls(seen, np.random.default_rng(0))[:, 2].tolist() == [-1, 1]


@pytest.mark.parametrize(("weight", "learns"), [(1.0, True), (0.0, False)])
def test_a_stage_teaches_it_beside_ppo(tmp_path, pool, weight, learns):
    env = {"arena": pool, "opponent": HARMLESS}
    stage = stage_of(tmp_path, 16, env, kind="ppo", swimming=weight, ppo={"learning_rate": 0.01})
    model = stage.trainer.model
    for _ in range(12):
        stage.play_round(0.0)
    seen = torch.as_tensor(model.observations)
    stances = model.policy.get_distribution(seen).distribution[2].probs
    assert bool(stances[:, JUMP : JUMP + 2].sum(1).mean() > 0.85) == learns  # up or down


def test_a_memory_keeps_the_latest_rows_together():
    memory = ReplayMemory(5)
    for first in (0, 3, 6):
        memory.add(np.arange(first, first + 3), -np.arange(first, first + 3))
    rows, twins = memory.sample(200, torch.device("cpu"))
    assert (len(memory), set(rows.tolist())) == (5, {4, 5, 6, 7, 8})
    assert torch.equal(rows, -twins)
