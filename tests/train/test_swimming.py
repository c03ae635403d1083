"""The rule for swimming, and the stage that teaches it."""

import numpy as np
import pytest
import torch
from support.stages import stage_of

from brainworks.arena.kinds import RAILGUN
from brainworks.envs.layout import FIELDS, decode
from brainworks.envs.sb3 import make_vec_env
from brainworks.envs.spaces.actions import MultiDiscreteActions
from brainworks.train.stages import swim_coach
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


def test_a_stage_teaches_a_rules_keys_and_turns_but_not_its_buttons(tmp_path, pool, monkeypatch):
    controls = np.array([[-1, 1, -1, 8, -4, 1, 1, 0, 0]], float)
    monkeypatch.setattr(
        swim_coach, "swimming_controls", lambda seen, _: controls.repeat(len(seen), 0)
    )
    env = {"arena": pool, "opponent": HARMLESS}
    stage = stage_of(tmp_path, 16, env, kind="ppo", swimming=1, ppo={"learning_rate": 0.01})
    for _ in range(12):
        stage.play_round(0.0)
    model, wanted = stage.trainer.model, MultiDiscreteActions().encode(controls)[0]
    parts = model.policy.get_distribution(torch.as_tensor(model.observations)).distribution
    learned = [
        part.probs[:, at].median().item() > 0.9 for part, at in zip(parts, wanted, strict=True)
    ]
    assert (all(learned[:5]), all(learned[5:])) == (True, False)


def test_only_swimming_steps_are_kept_and_each_with_its_own_label(tmp_path, pool):
    env = {"arena": [pool, "box"], "opponent": HARMLESS}
    stage = stage_of(tmp_path, 16, env, kind="ppo", swimming=1)
    stage.play_round(0.0)
    features, labels = stage._coach._memory.sample(300, torch.device("cpu"))
    me = features.numpy()  # they begin as the observation does
    assert (me[:, FIELDS["me.water_level"]] > 0.5).all()
    turns, pitch = MultiDiscreteActions.pitches[labels[:, 4]], me[:, FIELDS["me.pitch"]]
    assert (turns * pitch <= 0).all()  # back towards level
    assert turns.any()


def test_a_stage_with_no_water_learns_on_while_it_plays(tmp_path):
    stage = stage_of(tmp_path, threads=2, kind="ppo", swimming=1, ppo={"overlap": True})
    for _ in range(3):
        stage.play_round(0.0)
    assert (len(stage._coach._memory), stage.trainer.model._n_updates) == (0, 2)
    assert stage.trainer.provenance.demonstrations


def test_a_memory_keeps_the_latest_rows_together():
    memory = ReplayMemory(5)
    for first in (0, 3, 6):
        memory.add(np.arange(first, first + 3), -np.arange(first, first + 3))
    rows, twins = memory.sample(200, torch.device("cpu"))
    assert (len(memory), set(rows.tolist())) == (5, {4, 5, 6, 7, 8})
    assert torch.equal(rows, -twins)
