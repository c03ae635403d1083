"""Observations and actions, against scenes whose answers are worked out by hand."""

import math
import re

import gymnasium as gym
import numpy as np
import pytest
from support.paths import ROOT
from support.scenes import Stage, hall, item, observe_seat, place

from brainworks.arena import kinds
from brainworks.arena.collision import brushes
from brainworks.core.angles import STEP_DEGREES
from brainworks.envs.layout import COMPACT_FIELDS, FIELDS, ITEM_SLOTS, SIZE, decode
from brainworks.envs.spaces.spec import V0
from brainworks.envs.spaces.v0.encode import ObservationOptions
from brainworks.sim import events
from brainworks.sim.world import Game

WALL = brushes.box((200, -300, 0), (232, 100, 200))


def scene(enemy_at=(-1900, -1900), yaw=0.0, **arena):
    stage = Stage(hall(**arena), [None, None])
    stage.place(0, (0, 0), yaw)
    stage.place(1, enemy_at)
    stage.forget()
    stage.tick(5)
    return stage


def seen(stage, **aids):
    return decode(observe_seat(stage.engine, 0, ObservationOptions(**aids))[0])


def act(stage, kind, action, ticks):
    stage.engine.set_controls(0, V0.action_sets[kind].decode(action, None))
    stage.tick(ticks)


def test_names_and_decoding_agree():
    values = np.arange(2 * SIZE, dtype=np.float32).reshape(2, SIZE)
    assert decode(values[0])["me"]["health"] == FIELDS["me.health"]
    index = FIELDS["enemies[2].route.time"]
    assert decode(values)["enemies"]["route"]["time"][:, 2].tolist() == [index, SIZE + index]


def test_every_field_is_documented():
    manual = (ROOT / "docs" / "observations.md").read_text(encoding="utf-8")
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", manual))))
    assert {
        word for name in (*FIELDS, *COMPACT_FIELDS) for word in re.findall(r"[a-z_]+", name)
    } <= documented
    assert f"{SIZE} values" in manual


@pytest.mark.parametrize("yaw", [0, 90, 200])
def test_an_enemy_is_described_from_the_players_own_view(yaw):
    turn = math.radians(yaw + 10)  # ten degrees to the left
    enemy = seen(scene((512 * math.cos(turn), 512 * math.sin(turn)), yaw)).enemies[0]
    down = math.degrees(math.atan2(22, 512))  # from the eye to the middle of its box
    assert (enemy.known, enemy.seen, enemy.heard, enemy.age) == (1, 1, 0, 0)
    assert (enemy.yaw_error, enemy.yaw_error_fine) == pytest.approx((10 / 180, 10 / 14), abs=1e-3)
    assert enemy.pitch_error_fine == pytest.approx(down / (down + 4), abs=2e-3)
    assert (enemy.distance, enemy.health) == pytest.approx((0.5, 125 / 200), abs=1e-3)
    assert enemy.offset.right == pytest.approx(-2 / 3 * math.sin(math.radians(10)), abs=1e-3)
    assert enemy.weapon.tolist() == [0, 1, 0, 0, 0, 0, 0, 0, 0]


def test_a_crossing_enemy_has_its_angular_speed():
    stage = scene((600, -120))
    stage.place(1, (600, -120), yaw=90)
    stage.order(1, forward=1)
    stage.tick(8)
    degrees = math.degrees(320 / 600)
    assert seen(stage).enemies[0].yaw_speed == pytest.approx(degrees / (degrees + 90), abs=0.005)


def test_memory_can_be_blanked():
    stage = scene((150, 0), extra=[WALL], items=[item("red_armor", 400, 0), item("health", 90, 60)])
    assert seen(stage, memory=False).enemies[0].seen == 1
    stage.place(1, (900, 0))
    stage.tick(40)
    assert (seen(stage).enemies[0].known, seen(stage).enemies[0].age) == (1, 0.5)
    assert not any(seen(stage, memory=False).enemies["known"])
    slots = [ITEM_SLOTS.index("armor"), ITEM_SLOTS.index("health")]
    assert seen(stage).items["present"][slots].tolist() == [1, 1]
    assert seen(stage, memory=False).items["present"][slots].tolist() == [0, 1]


def test_a_route_leads_round_a_wall_unless_blanked():
    stage = scene(extra=[WALL], items=[item("railgun", 400, 0)])
    slot = seen(stage).items[ITEM_SLOTS.index("railgun")]
    assert (slot.exists, slot.offset.right) == (1, 0)
    assert slot.route.right < -0.3  # the wall is shorter on the left
    assert 1.4 < 2 * slot.route.time / (1 - slot.route.time) < 2.0
    assert seen(stage).items["exists"].sum() == 1
    blanked = observe_seat(stage.engine, 0, ObservationOptions(routes=False))[0]
    assert not any(blanked[index] for name, index in FIELDS.items() if ".route." in name)


def test_walls_and_drops():
    stage = scene(
        extra=[
            brushes.box((-40, -40, 0), (400, 400, 128)),
            brushes.box((192, 0, 128), (224, 400, 300)),
        ]
    )
    stage.place(0, (0, 10, 152.125))
    stage.tick(2)
    assert seen(stage).walls[:5] == pytest.approx([0.5, 1 - 0.5 * 2**0.5, 0, 0, 0], abs=2e-3)
    assert seen(stage).drops[[0, 2, 4, 6]] == pytest.approx([0, 0, 0.5, 0.5], abs=2e-3)


@pytest.mark.parametrize(
    ("kind", "action"),
    [("multidiscrete", [0] * 8), ("continuous", [0.0] * 16), ("discrete", 0)],
)
def test_a_zero_action_does_nothing(kind, action):
    stage = scene()
    before = stage.status(0).tolist()
    act(stage, kind, action, 5)
    stage.status(0).breath_ends -= 250  # it keeps pace with the clock
    assert str(stage.status(0).tolist()) == str(before)


@pytest.mark.parametrize(
    ("kind", "action", "degrees"),
    [
        ("multidiscrete", [0, 0, 0, 13, 0, 0, 0, 0], 32),
        ("multidiscrete", [0, 0, 0, 4, 0, 0, 0, 0], -1),
        ("continuous", [0, 0, 0, -1] + [0] * 12, -64),
        ("discrete", 3, 8),
    ],
)
def test_a_turn_takes_the_wrists_time_and_arrives(kind, action, degrees):
    stage = scene()

    def yaw():
        return (stage.status(0).body.yaw * STEP_DEGREES + 180) % 360 - 180

    act(stage, kind, action, 1)
    assert 0 < abs(yaw()) < 1.25 * 1500 * 0.05**2 / 2
    stage.tick(60)
    assert yaw() == pytest.approx(degrees, abs=0.05)


def test_the_agents_wrist_errs():
    stage = scene()
    act(stage, "multidiscrete", [0, 0, 0, 15, 0, 0, 0, 0], 4)
    assert abs(stage.controllers[0].wrist.yaw.error) > 0.05


def test_keys_weapons_and_automatic_respawn():
    stage = scene()
    stage.status(0).owns[kinds.RAILGUN], stage.status(0).ammo[kinds.RAILGUN] = 1, 5
    act(stage, "multidiscrete", [0, 1, 0, 0, 0, 0, 0, 1 + kinds.RAILGUN], 2)
    act(stage, "multidiscrete", [0, 1, 0, 0, 0, 0, 0, 0], 10)
    assert (stage.status(0).weapon, stage.status(0).body.velocity.y) == (kinds.RAILGUN, -320)
    stage.place(0, (0, 0, -5000))
    act(stage, "multidiscrete", [0, 0, 0, 0, 0, 1, 0, 0], 1)
    assert seen(stage).me.alive == 0
    assert stage.ticks_until(lambda: seen(stage).me.alive) == 35
    assert stage.ticks_until(lambda: stage.events(events.FIRE)) == 2  # though fire was never let go


def paid_for_running(term, items, **options):
    """Return one term's reward at each step of a run from the middle of a hall towards +x."""
    env = gym.make("BrainWorks/Duel-v0", arena=hall(items=items), reward={term: 1}, **options)
    env = env.unwrapped
    env.reset(seed=0)
    state, level = env._batch.engine.state, hall(items=items).level
    state.minds[0, 1].awake = False
    place(Game(state.worlds[0], state.players[0], state.commands[0], level), 0, (0, 0))
    return [env.step([1] + [0] * 7)[4]["reward_terms"][term] for _ in range(30)]


def test_the_armoring_reward_waits_for_a_strong_weapon_only_where_there_is_one():
    items = [item("railgun", 600, 0), item("red_armor", -1500, 0)]
    paid = paid_for_running("armoring", items)
    assert paid[:12] == [0] * 12
    assert paid[22:] == pytest.approx([-0.1] * 8, abs=0.02)
    assert paid_for_running("armoring", items, rules="rockets")[3:] == pytest.approx(
        [-0.1] * 27, abs=0.02
    )


def test_the_errand_reward_pays_for_running_to_a_weapon_and_then_to_armour():
    paid = paid_for_running("errand", [item("railgun", 600, 0), item("red_armor", -1500, 0)])
    assert paid[3:12] == pytest.approx([0.1] * 9, abs=0.02)
    assert paid[22:] == pytest.approx([-0.1] * 8, abs=0.02)
