"""The observations and actions beside the default ones, and the `senses` option."""

import copy
import re
import warnings

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium.utils.env_checker import check_env, data_equivalence
from stable_baselines3.common import env_checker
from support.paths import ROOT

from brainworks import InputError
from brainworks.analysis import match_table
from brainworks.envs import layout
from brainworks.envs.layout import COMPACT_FIELDS, ENTITY_FIELDS, FIELDS, SLICES, decode, split
from brainworks.envs.pettingzoo import parallel_env
from brainworks.envs.sb3 import make_vec_env
from brainworks.envs.spaces.actions import FineActions
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.v0.frame import DISTANCE

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of its own games
    from pettingzoo.test import parallel_api_test

DUEL, CROWD, SIMPLE = (f"BrainWorks/{name}-v0" for name in ("Duel", "FreeForAll", "SimpleDuel"))
EYE = {"size": (40, 36), "channels": ["rgb"]}
SPACES = {
    "compact": {"observation": "compact", "actions": "simple", "reward": "combat"},
    "entities": {"observation": "entities", "actions": "fine"},
    "camera and vector": {"observation": ["camera", "vector"], "camera": EYE},
    "stacked": {"observation": ["minimal", "camera"], "camera": EYE, "frame_stack": 3},
    "channels last": {"camera": EYE | {"channels_last": True}, "frame_stack": 2},
}
spaces = pytest.mark.parametrize("options", SPACES.values(), ids=SPACES)


def same(a, b):
    return data_equivalence(a, b, exact=True)


def played(steps, env_id=DUEL, **options):
    """Return the observations of a seat that a bot plays."""
    env = gym.make(env_id, autopilot=5, **options)
    first, idle = env.reset(seed=1)[0], np.zeros(env.action_space.shape, int)
    return [first, *(env.step(idle)[0] for _ in range(steps))]


@pytest.mark.slow
@spaces
@pytest.mark.filterwarnings("ignore:Your observation .* has an unconventional shape")  # any set's
def test_all_three_checkers_pass(options):
    check_env(gym.make(DUEL, **options).unwrapped, skip_render_check=True)
    env_checker.check_env(gym.make(DUEL, **options))
    parallel_api_test(parallel_env(time_limit=1, **options), 20)


@pytest.mark.slow
@spaces
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_the_vector_envs_equal_single_ones_across_episodes(options, mode):
    options = options | {"time_limit": 1, "ticks_per_step": 5}
    native = gym.make_vec(DUEL, 3, threads=2, autoreset_mode=mode, **options)
    sync = gym.make_vec(DUEL, 3, "sync", vector_kwargs={"autoreset_mode": mode}, **options)
    sb3 = make_vec_env(DUEL, 3, 5, **options)
    first = native.reset(seed=5)
    assert same(first, sync.reset(seed=5))
    assert same(first[0], sb3.reset())
    for _ in range(10):
        action, twin = native.action_space.sample(), copy.deepcopy(native)
        ours = native.step(action)
        assert same(ours, sync.step(action))
        assert same(ours, twin.step(action))
        assert ours[0] in native.observation_space
        assert mode == "NextStep" or same(ours[0], sb3.step(action)[0])


@pytest.mark.slow
def test_stacked_frames_are_gymnasiums_and_channels_can_come_last():
    single = np.array(played(5, camera=EYE))
    expected = [np.concatenate(single[np.arange(t - 2, t + 1).clip(0)]) for t in range(6)]
    assert np.array_equal(played(5, camera=EYE, frame_stack=3), expected)
    last = played(5, camera=EYE | {"channels_last": True}, frame_stack=3)
    assert np.array_equal(last, np.moveaxis(expected, 1, -1))
    wrapped = gym.wrappers.FrameStackObservation(gym.make(DUEL, autopilot=5), 2)
    wrapped.reset(seed=1)
    assert np.array_equal(played(1, frame_stack=2)[1], wrapped.step([0] * 8)[0].ravel())


@pytest.mark.slow
@pytest.mark.parametrize("aids", [True, False])
def test_the_other_observations_agree_with_the_vector(aids):
    parts, crowded = ["vector", "entities", "compact", "minimal"], 0
    for own in played(500, CROWD, skill=[3] * 7, observation=parts, memory=aids, routes=aids):
        vector, groups = own["vector"], split(own["vector"])
        assert np.array_equal(own["minimal"], vector[:53])
        assert np.array_equal(own["me"][:76], np.r_[vector[:53], vector[-23:]])
        assert np.array_equal(own["players"][:3, :35], groups["enemies"])
        assert np.array_equal(own["missiles"][:3, :9], groups["missiles"])
        assert (
            own["compact"][COMPACT_FIELDS["enemy.on_target"]]
            == vector[FIELDS["enemies[0].on_target"]]
        )
        railgun = own["items"][(own["items_kind"] == 6) & (own["items"][:, 12] == 0)][0]
        slot = decode(vector)["items"][layout.ITEM_SLOTS.index("railgun")]
        if not own["items"][:, 12].any():  # or a dropped one may be nearer
            expected = *slot["offset"].item(), *slot["route"].item(), slot["present"], slot["wait"]
            assert railgun[:8] == pytest.approx(expected, abs=1e-5)
        for name in ("players", "items", "missiles", "sounds", "scoreboard"):
            assert not own[name][own[f"{name}_mask"] == 0].any()
        crowded += own["players_mask"].sum() > 3
    assert crowded > (100 if aids else 0)


@pytest.mark.slow
def test_with_too_few_slots_the_nearest_items_are_kept():
    few = played(100, observation="entities", entity_slots={"items": 5})
    for some, every in zip(few, played(100, observation="entities"), strict=True):
        gaps = [
            np.sort(np.linalg.norm(o["items"][o["items_mask"] > 0, :3], axis=1))
            for o in (some, every)
        ]
        assert gaps[0] == pytest.approx(gaps[1][:5], abs=1e-6)


# These are constant without teams, and with them the team's part shows what they tell.
OF_TEAMS = (
    r"team\..*|in_team|players|teammate_bits|.*has_flag|own_rules\.(mode|friendly_fire|messages)"
)


def leaves(record, path=""):
    """Yield each number's name, and a view of it. An array's second element stands for all."""
    for name in record.dtype.names:
        field = record[name]
        field = field[:, 1] if field.ndim > 1 else field
        yield from leaves(field, f"{path}{name}.") if field.dtype.names else [(path + name, field)]


@pytest.mark.slow
def test_whatever_a_bot_reads_of_its_percept_shows_in_the_entities():
    source = "".join(path.read_text() for path in (ROOT / "brainworks/bots").rglob("*.py"))
    batch = gym.make_vec(CROWD, 1, observation="entities", rules={"self_damage": 1})._batch
    batch.reset(batch.engine.all_worlds, [{"seed": 0}])
    percepts = batch.engine.state.percepts[:, 0]
    own = percepts[0]
    own.time, own.missed_at, own.enemy_count, own.missile_count = 9000, 8000, 2, 2
    own.sound_count, own.drop_count, own.tally.shots[1], own.enemies[1].in_sight = 2, 2, 1, True
    own.me.body.dead, own.items[1].due, own.sounds[1].kind = True, 20_000, 9
    own.missiles[1].velocity.x = own.enemies[1].origin.x = 100
    before, hidden = batch.observe(), []
    for name, field in leaves(percepts):
        if re.fullmatch(OF_TEAMS, name):
            continue
        was = field.copy()
        unread = not re.search(rf"\.{name.rpartition('.')[2]}\b", source)
        indexes = name in ("arena", "placement.count") or name.startswith("placement.parts")
        for value in [~was] if was.dtype == bool else [was + 1, was + 99, 9500]:
            field[:] = value
            if unread or indexes or not same(batch.observe(), before):
                break
        else:
            hidden.append(name)
        field[:] = was
    assert hidden == [
        "key",  # of its own random draws
        "over",  # the env ends
        "alone",  # the scoreboard shows it
        "me.body.stride",  # a bot's `stride` is another thing
        "me.firing",  # it reads its enemies'
        "death_count",  # the scoreboard's sum
        "tally.deaths",  # on the scoreboard
        "tally.aim",  # a bot's `aim` is another thing
        # These follow from the rules that are shown, or no rule changes them.
        "own_rules.known_rocket_jumps",
        *(f"own_rules.weapons.{own}" for own in ("pellets", "reach", "spread", "splash", "radius")),
    ]


def test_movers_show_where_they_are_believed_to_be(tmp_path):
    (tmp_path / "lift.toml").write_text(
        """format = 1
        room = [{ min = [0, 0, 0], max = [512, 256, 400] }]
        lift = [{ min = [384, 0, 0], max = [512, 128, 8], rises = 192 }]
        spawn = [{ at = [64, 64, 0] }, { at = [64, 192, 0] }]"""
    )
    env = gym.make(DUEL, arena=tmp_path / "lift.toml", observation="entities", labels=True)
    own, info = env.reset(seed=0)
    assert own["movers_mask"].tolist() == [1] + [0] * 7
    gap = np.linalg.norm(info["labels"]["player_origin"][0] - [448, 64, 4])
    assert np.linalg.norm(own["movers"][0, :3]) == pytest.approx(gap / (gap + DISTANCE), abs=0.01)
    assert not own["movers"][:, 3:].any()


def test_a_sound_has_its_kind_and_weapon():
    def shooter(observations):
        return np.tile([0, 0, 0, 0, 0, 1, 0, 0], (len(observations), 1))

    env = gym.make(DUEL, arena="box", opponent=shooter, observation="entities")
    env.reset(seed=0)
    heard = [env.step([0] * 8)[0] for _ in range(10)][-1]
    assert layout.SOUND_KINDS[heard["sounds_kind"][0]] == "fire"
    assert layout.ITEM_KINDS[heard["sounds_item"][0] - 1] == "machinegun"


def test_the_rules_are_observed():
    rules = {"self_damage": 1, "weapons": {"rocket_launcher": {"speed": 300, "rate": 2.5}}}
    own = gym.make(DUEL, observation="entities", rules=rules).reset(seed=0)[0]["rules"]
    shown = {name: own[index] for name, index in ENTITY_FIELDS["rules"].items() if own[index]}
    assert shown == pytest.approx({"self_damage": 1 / 3, "rate[4]": 1 / 3, "speed[4]": -0.5})


def test_slices_and_split_work_on_tensors():
    vectors = np.array(played(30))
    groups, records = split(torch.tensor(vectors)), decode(vectors)
    assert np.array_equal(groups["items"][:, :, 2], records["items"]["wait"])
    offsets = records["enemies"]["offset"][:, 0].tolist()
    assert torch.tensor(vectors)[:, SLICES["enemies[0].offset"]].tolist() == [*map(list, offsets)]
    assert sum(own[0].numel() for own in groups.values()) == layout.SIZE


def test_the_simple_actions_look_level_and_hold_the_best_weapon():
    kit = {"weapons": {"machinegun": 5, "railgun": 1, "shotgun": 5}}
    env = gym.make("BrainWorks/Collect-v0", actions="simple", loadout=kit)
    env.reset(seed=0)

    def after(action, steps):
        me = decode([env.step(action)[0] for _ in range(steps)][-1])["me"]
        return round(90 * me["pitch"]), layout.ITEM_KINDS[me["weapon"].argmax()]

    pitch, weapon = after([0, 0, 0, 3, 0], 10)
    assert (pitch > 20, weapon) == (True, "railgun")
    assert after([0, 0, 0, 5, 1], 20) == (0, "shotgun")


def test_the_fine_actions_reach_any_pitch_with_one_turn():
    env = gym.make(DUEL, actions="fine", ticks_per_step=20, skill="bot:0-no-firing")
    env.reset(seed=0)
    down = FineActions().encode(np.array([[0, 0, 0, 0, 76, 0, 0, -1.0]]))[0]
    assert 90 * env.step(down)[0][FIELDS["me.pitch"]] == pytest.approx(76, abs=1)


@pytest.mark.slow
@pytest.mark.parametrize("skill", [2, 10])
def test_an_expert_frags_about_as_often_as_its_bot(skill):
    table = match_table(f"expert:{skill}", f"bot:{skill}", matches=24, time_limit=200)
    expert, bot = table["frags"].reshape(-1, 2).sum(axis=0)
    assert 0.75 < expert / bot < 1.33


def test_the_aims_gain_adds_up_to_no_more_than_one_perfect_aim():
    env = gym.make(SIMPLE)
    env.reset(seed=0)
    env.action_space.seed(0)
    infos = [env.step(env.action_space.sample())[4] for _ in range(1000)]
    gains = np.array([info["reward_terms"]["aim_gain"] for info in infos])
    assert np.abs(gains).sum() > 20
    assert np.ptp(gains.cumsum()) <= 2
    assert "aim_gain" not in gym.make(DUEL).reset(seed=0)[1]["reward_terms"]


def test_arming_pays_for_the_way_to_a_rapid_weapon_once():
    env = gym.make(SIMPLE, autopilot=5, skill="bot:0-no-firing", reward={"arming": 1})
    first = env.reset(seed=0)[0][COMPACT_FIELDS["errand.time"]]
    steps = [env.step([0] * 5) for _ in range(600)]
    earned = np.cumsum([step[4]["reward_terms"]["arming"] for step in steps])
    armed = np.array([step[0][COMPACT_FIELDS["armed"]] == 1 for step in steps])
    assert armed.sum() > 100
    assert earned[armed] == pytest.approx(min(2 * first / (1 - first), 5), abs=0.3)


def test_a_deaf_agent_hears_nothing():
    def heard(**senses):
        return sum(own[FIELDS["enemies[0].heard"]] for own in idle(senses))

    def idle(senses):
        env = gym.make(DUEL, skill="bot:3-no-firing", senses=senses)
        env.reset(seed=0)
        return [env.step([0] * 8)[0] for _ in range(300)]

    assert heard() > 20
    assert heard(hearing=0) == 0


def test_latency_delays_every_command_by_whole_ticks():
    def path(latency):
        options = {"senses": {"latency": latency}, "ticks_per_step": 1, "privileged": True}
        env = gym.make("BrainWorks/StrafeJump-v0", **options)
        env.reset(seed=0)
        actions = [[tick >= 10, 0, 0, 0, 0, 0, 0, 0] for tick in range(25)]
        return np.array([env.step(action)[4]["privileged"][0, :3] for action in actions])

    assert np.array_equal(path(0.12)[13:], path(0)[10:-3])
    assert not np.array_equal(path(0)[10], path(0)[9])


@pytest.mark.parametrize(
    ("options", "track"),
    [
        ({"observation": "compact", "frame_stack": 2}, "default"),
        ({"observation": ["camera", "minimal"]}, "camera"),
        ({"observation": ["camera", "vector"], "camera": EYE}, "default"),
        ({"observation": "entities", "memory": False}, "entities, no memory aids"),
        ({"senses": {"reaction": 0}}, "altered senses"),
    ],
)
def test_the_benchmarks_track(options, track):
    assert AgentInterface.parse(options).track == track


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"observation": "entitys"}, "Did you mean 'entities'"),
        ({"observation": []}, "one part or more"),
        ({"observation": ["vector", "Vector"]}, "each once"),
        ({"observation": "vector", "camera": True}, "must list it too"),
        ({"observation": "entities", "frame_stack": 2}, "cannot be stacked"),
        ({"frame_stack": 0}, "frame_stack must be"),
        ({"entity_slots": {"items": 9}}, "is for observation"),
        ({"observation": "entities", "entity_slots": {"items": 0}}, "slots for items"),
        ({"camera": {"channels_last": 1}}, "True or False"),
        ({"senses": {"hering": 0}}, "Did you mean 'hearing'"),
        ({"senses": {"latency": 1}}, "from 0 to 0.5"),
        ({"senses": "deaf"}, "must be a dict"),
        ({"events": True, "flat_info": True}, "flat_info cannot hold"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        gym.make(DUEL, **options)
