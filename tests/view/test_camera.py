"""The camera observation, against ray traces and scenes whose answers are worked out by hand."""

import copy
import json
import math
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from stable_baselines3 import PPO
from stable_baselines3.common import env_checker
from support.real_maps import real_map
from support.scenes import Stage, floor_arena, observe_seat

import brainworks
from brainworks.agents.match import play_matches
from brainworks.agents.resolve import resolve_agent
from brainworks.arena import kinds
from brainworks.arena.collision import brushes, solids
from brainworks.arena.collision.trace import POINT, trace_shape
from brainworks.arena.library import builtin_names
from brainworks.arena.placed import PlacedItem
from brainworks.core.vec import Vec3
from brainworks.envs.sb3 import make_vec_env
from brainworks.envs.spaces.buffer import ObservationBuffer
from brainworks.envs.spaces.frame_stack import FrameStack
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.v0.encode import ObservationOptions
from brainworks.view.camera_sense import EngineCamera
from brainworks.view.palette import LABELS
from brainworks.view.settings import Camera

DUEL = "BrainWorks/Duel-v0"
BARE = Camera(hud=False)
DEPTH, LABEL = 3, 4
SMALL = {"size": (48, 36)}
SCENERY = [LABELS.index(name) for name in ("sky", "wall", "floor", "ceiling", "mover")]
NOTICED = 10  # ticks


def shoot(stage, camera=BARE):
    return observe_seat(stage.engine, 0, ObservationOptions(), camera)[0]


def pixels_of(image, label):
    return np.argwhere(image[LABEL] == LABELS.index(label))


def duel(*walls, items=(), enemy=(-600, 0)):
    """The first player stands at the origin, and looks along +x."""
    stage = Stage(floor_arena(walls, items, size=1100), [None, None])
    stage.place(0, (0, 0))
    stage.place(1, enemy)
    stage.tick(NOTICED)
    return stage


def traced_depth(stage, row, column):
    """Return the depth channel's value by the documented lens, from a ray trace."""
    body = stage.status(0).body
    pitch, yaw = (angle * 2 * math.pi / 65536 for angle in (body.pitch, body.yaw))
    level = np.array([math.cos(yaw), math.sin(yaw), 0.0])
    ahead, right = level * math.cos(pitch) - (0, 0, math.sin(pitch)), np.cross(level, (0, 0, 1))
    way = ahead + right * (column - 79.5) / 100 + np.cross(ahead, right) * (row - 59.5) / 100
    eye = np.add(body.origin.tolist(), (0, 0, -16 if body.dead else 12 if body.crouched else 26))
    ends = Vec3(*eye.tolist()), Vec3(*(eye + 20_000 * way).tolist())
    hit = trace_shape(stage.game.level.solids, POINT, *ends, solids.SOLID)
    depth = hit.fraction * 20_000
    return 255 if hit.fraction == 1 or hit.surface & solids.SKY else 255 * depth / (depth + 256)


@pytest.mark.maps
@pytest.mark.parametrize("name", [*builtin_names(), "oa_dm1", "aggressor", "wrackdm17", "pxlfan"])
def test_the_depth_image_agrees_with_ray_traces(name):
    arena = brainworks.load_arena(name) if name in builtin_names() else real_map(name)
    stage, random, errors = Stage(arena, [4, 4], seed=1), np.random.default_rng(0), []
    for _ in range(20):
        stage.tick(40)
        image = shoot(stage)
        for row, column in random.integers((120, 160), size=(60, 2)):
            if image[LABEL, row, column] in SCENERY:
                errors.append(
                    abs(int(image[DEPTH, row, column]) - traced_depth(stage, row, column))
                )
    assert len(errors) > 1000
    assert np.mean(np.array(errors) < 1.5) > 0.99  # a trace that grazes an edge stops at it


def test_a_player_behind_a_wall_changes_no_pixel():
    wall = brushes.box((200, -100, 0), (208, 100, 200))
    away = shoot(duel(wall))
    for place in (224, 0), (400, 60), (900, -200):
        assert np.array_equal(shoot(duel(wall, enemy=place)), away)
    assert len(pixels_of(shoot(duel(wall, enemy=(400, 260))), "player")) > 10


def test_nor_does_it_change_a_stacked_dict_with_the_channels_last():
    options = {"observation": ["camera", "minimal"], "frame_stack": 2}
    interface = AgentInterface.parse(options | {"camera": SMALL | {"channels_last": True}})

    def observed(enemy):
        engine = duel(brushes.box((200, -100, 0), (208, 100, 200)), enemy=enemy).engine
        buffer = ObservationBuffer(engine.seat_view(), EngineCamera(engine), range(1), interface)
        stack = FrameStack(interface, 1)
        stack.push(engine.all_worlds, buffer.observe_only(engine.all_worlds), True)
        return {key: own.tobytes() for key, own in stack.frames.items()}

    assert observed((224, 0)) == observed((400, 60)) != observed((400, 260))


def test_a_wall_hides_an_item_and_half_of_an_enemy_and_water_hides_neither():
    wall, rail = brushes.box((200, -100, 0), (208, 100, 200)), Vec3(240.0, 0.0, 24.0)
    items, pool = [PlacedItem(kinds.RAILGUN, rail)], ((100, -300, 0), (500, 300, 30), solids.WATER)
    walled, bare, wet = (
        shoot(duel(*walls, items=items, enemy=(400, 205)))
        for walls in ([wall], [], [brushes.box(*pool)])
    )
    assert len(pixels_of(walled, "railgun")) == 0 < len(pixels_of(bare, "railgun"))
    assert 0 < len(pixels_of(walled, "player")) < len(pixels_of(bare, "player"))
    assert len(pixels_of(wet, "player")) == len(pixels_of(bare, "player"))


def test_a_sudden_sidestep_shows_as_late_as_the_senses_notice_it():
    stage = duel(enemy=(200, 0))
    stage.status(1).body.velocity.y = 600
    stage.tick()
    assert stage.status(1).body.origin.y > 15 > 1 > stage.enemies(0)[0].origin.y
    assert pixels_of(shoot(stage), "player")[:, 1].mean() == pytest.approx(79.5, abs=2)


def test_an_enemy_appears_when_the_senses_notice_it_and_where_it_stands():
    stage = duel()
    stage.forget()
    stage.place(1, (300, -90))
    shown, noticed = [], []
    for _ in range(NOTICED):
        stage.tick()
        shown.append(len(pixels_of(shoot(stage), "player")) > 0)
        noticed.append(any(enemy.in_sight for enemy in stage.enemies(0)))
    assert shown == noticed
    assert (shown[0], shown[-1]) == (False, True)
    rows, columns = pixels_of(shoot(stage), "player").T
    assert columns.mean() == pytest.approx(79.5 + 100 * 90 / 300, abs=1.5)
    assert (rows.min(), rows.max()) == pytest.approx((59.5 - 6 / 3, 59.5 + 50 / 3), abs=1.5)


def test_labels_name_the_scenery_and_only_the_items_that_are_there():
    rail = PlacedItem(kinds.RAILGUN, Vec3(120.0, 30.0, 24.0))
    pool = brushes.box((100, -90, 0), (160, -30, 4), solids.WATER)
    stage = duel(brushes.box((400, -900, 0), (420, 900, 100)), pool, items=[rail])
    image = shoot(stage)
    assert [LABELS[image[LABEL, row, 80]] for row in (0, 60, 119)] == ["sky", "wall", "floor"]
    assert image[DEPTH, 60, 80] == round(255 * 400 / 656)
    assert pixels_of(image, "railgun")[:, 1].mean() == pytest.approx(79.5 - 25, abs=4)
    assert pixels_of(image, "water")[:, 1].min() > 80
    stage.world.item_due[0] = 10**6
    assert len(pixels_of(shoot(stage), "railgun")) == 0


def test_the_bars_show_the_players_own_health():
    stage = duel()
    for health in 50, 150:
        stage.status(0).health = health
        image = shoot(stage, Camera())
        assert (image[1, -1, :53] > 0).mean() == pytest.approx(health / 200, abs=0.03)
    assert len(pixels_of(image, "hud")) == 3 * 160


def test_channels_come_in_the_order_asked_for():
    stage = duel(enemy=(200, 0))
    whole, picked = shoot(stage), shoot(stage, Camera((160, 120), ("labels", "gray"), False))
    assert np.array_equal(picked[0], whole[LABEL])
    assert np.abs(picked[1] - np.tensordot([0.3, 0.586, 0.114], whole[:3], 1)).max() < 2


def test_the_three_apis_see_the_same_in_mixed_arenas_with_any_threads():
    options = {"camera": SMALL, "arena": ["box", "atrium", "tower"], "time_limit": 1}
    singles = [gym.make(DUEL, **options) for _ in range(4)]
    vector = gym.make_vec(DUEL, 4, threads=2, autoreset_mode="same_step", **options)
    native = make_vec_env(DUEL, 4, seed=3, **options)
    seen = [env.reset(seed=3 + index)[0] for index, env in enumerate(singles)]
    assert np.array_equal(seen, vector.reset(seed=3)[0])
    assert np.array_equal(seen, native.reset())
    vector.action_space.seed(0)
    for _ in range(25):
        actions = vector.action_space.sample()
        steps = [env.step(action) for env, action in zip(singles, actions, strict=True)]
        seen = [env.reset()[0] if s[2] else s[0] for env, s in zip(singles, steps, strict=True)]
        assert np.array_equal(seen, vector.step(actions)[0])
        assert np.array_equal(seen, native.step(actions)[0])
    assert np.array_equal(copy.deepcopy(vector).step(actions)[0], vector.step(actions)[0])
    vector.close()


def test_a_cnn_policy_trains_and_its_checkpoint_plays_a_match(tmp_path):
    env = gym.make(DUEL, camera=SMALL)
    check_env(env.unwrapped, skip_render_check=True)
    env_checker.check_env(env.unwrapped)
    worlds = make_vec_env(DUEL, 2, camera=SMALL | {"channels": ["gray", "depth"]})
    PPO("CnnPolicy", worlds, n_steps=8, batch_size=16, n_epochs=1).learn(16).save(tmp_path / "cnn")
    agent = resolve_agent(str(tmp_path / "cnn.zip"))
    assert agent.interface.camera == Camera((48, 36), ("gray", "depth"))
    assert json.dumps(agent.interface.as_options())
    box = brainworks.load_arena("box")
    results = play_matches([resolve_agent("bot:1"), agent], box, 2, time_limit=3)
    assert results.stats["shots"][:, 1].sum() > 0


@pytest.mark.parametrize(
    ("camera", "message"),
    [
        ("rgb", "must be True"),
        ({"sise": (84, 84)}, "Did you mean 'size'"),
        ({"size": 84}, "a width and a height"),
        ({"size": (84, 0)}, "height must be"),
        ({"size": (10**6, 84)}, "width must be"),
        ({"channels": ["rgb", "heat"]}, "Unknown camera channel"),
        ({"channels": ["rgb", "rgb"]}, "each once"),
        ({"channels": []}, "one or more"),
        ({"hud": "no"}, "True or False"),
    ],
)
def test_a_bad_camera_is_refused(camera, message):
    with pytest.raises(brainworks.InputError, match=message):
        gym.make(DUEL, camera=camera)


@pytest.mark.slow
def test_plain_stepping_loads_none_of_the_renderer():
    script = f"""
import sys, gymnasium
env = gymnasium.make("brainworks:{DUEL}", render_mode="rgb_array")
env.reset(seed=0)
env.step(env.action_space.sample())
heavy = "brainworks.view.render.raster", "brainworks.view.scene.capture", "pygame"
assert not set(heavy) & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
