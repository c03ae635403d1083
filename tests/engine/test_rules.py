"""The `rules` option: each figure does what it says, bots adapt, and mistakes are refused."""

import math
import pickle

import gymnasium as gym
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.scenes import Stage, hall, item

import brainworks
from brainworks import InputError
from brainworks.analysis import match_table
from brainworks.arena import kinds
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig
from brainworks.engine.rules import STANDARD_RULES, arena_under
from brainworks.engine.rules_option import PRESETS, parse_rules
from brainworks.nav.build import build_nav
from brainworks.sim import events
from brainworks.view.replay import load_replay

DUEL = "BrainWorks/Duel-v0"
ATRIUM = brainworks.load_arena("atrium")
HALL = hall(items=[item("red_armor", 0, 400)], size=768)


def duel(rules, weapon=kinds.RAILGUN, gap=300):
    """Two puppets at rest, the first with a weapon that points at the second."""
    stage = Stage(HALL, [None, None], rules=parse_rules(rules))
    stage.place(0, (0, 0))
    stage.place(1, (gap, 0), 180)
    stage.arm(0, weapon)
    stage.tick(3)
    return stage


def speed(stage):
    velocity = stage.status(0).body.velocity
    return math.hypot(velocity.x, velocity.y)


@pytest.mark.parametrize(
    ("rules", "height"), [({}, 270**2 / 1600), ({"gravity": 400}, 270**2 / 800)]
)
def test_gravity_sets_the_height_of_a_jump(rules, height):
    stage, heights = duel(rules), []
    floor = float(stage.status(0).body.origin.z)
    stage.order(0, up=1)
    for _ in range(20):
        stage.tick()
        heights.append(stage.status(0).body.origin.z - floor)
    assert max(heights) == pytest.approx(height, abs=0.5)


def test_run_speed_and_air_control():
    stage = duel({"run_speed": 400, "air_control": 3})
    stage.order(0, right=1)
    stage.tick(15)
    assert speed(stage) == pytest.approx(400, abs=1)
    stage = duel({"run_speed": 400, "air_control": 3})
    stage.order(0, up=1)
    stage.tick()
    stage.order(0, right=1)
    stage.tick(2)
    assert speed(stage) == 2 * 3 * 400 * 0.05


def test_a_weapons_damage_and_rate():
    stage, hits = duel({"weapons": {"railgun": {"damage": 9, "rate": 4}}}), []
    stage.order(0, fire=1)
    for tick in range(16):
        stage.tick()
        hits += [(tick, event.amount) for event in stage.events(events.DAMAGE)]
    assert hits == [(0, 9), (5, 9), (10, 9), (15, 9)]


def test_a_missiles_speed():
    stage = duel({"weapons": {"rocket_launcher": {"speed": 250}}}, kinds.ROCKET)
    stage.order(0, fire=1)
    stage.tick()
    assert stage.players[0].missiles[0].velocity.x == 250


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_self_damage_leaves_the_knockback(share):
    def rocket_at_feet(rules):
        stage = duel(rules, kinds.ROCKET)
        stage.place(0, (0, 0), pitch=85)
        stage.order(0, fire=1)
        stage.tick(2)
        return 125 - stage.status(0).health, float(stage.status(0).body.velocity.z)

    (whole, push), (own, own_push) = (
        rocket_at_feet({"self_damage": 1}),
        rocket_at_feet({"self_damage": share}),
    )
    assert whole > 80
    assert (own, own_push) == (int(whole * share), push)


def test_respawn_times_hold_and_are_believed():
    stage = duel({"respawn": {"all_armor": [3, 9], "player": 4}, "loadout": {"health": 50}})
    wait = (
        parse_rules({"respawn": {"all_armor": [3, 9]}}).drawn(0).as_data()["respawn"]["red_armor"]
    )
    stage.order(0, fire=1)
    stage.tick()
    stage.order(0)
    assert stage.ticks_until(lambda: not stage.status(1).body.dead) == 81
    stage.place(0, (0, 400))
    stage.tick()
    assert (
        stage.world.item_due[0] == stage.percepts[0].items[0].due == stage.world.time + 1000 * wait
    )


def test_items_are_removed_and_replaced_and_keep_their_routes():
    rules = {"items": {"all_ammo": False, "slugs": True, "all_weapons": "BFG", "quad": False}}
    arena, before = arena_under(parse_rules(rules), ATRIUM), ATRIUM.entities
    names = [
        kinds.KIND_NAMES[kind] for kind in arena.entities.items["kind"][: arena.entities.item_count]
    ]
    assert (names.count("bfg"), names.count("slugs"), len(names)) == (7, 1, before.item_count - 8)
    assert not {"quad", "rockets", "railgun"} & {*names}
    places = before.items["origin"].tolist()
    for index, place in enumerate(arena.entities.items["origin"][: len(names)].tolist()):
        goals = (build_nav(own).headers[0].item_goals for own in (arena, ATRIUM))
        assert next(goals)[index] == next(goals)[places.index(place)]


def test_the_dead_drop_nothing_that_does_not_exist():
    def drops(rules):
        stage = duel(rules | {"loadout": {"health": 50, "weapons": {"shotgun": 5}}})
        stage.order(0, fire=1)
        stage.tick()
        return stage.players[1].drop_slots

    assert (drops({}), drops({"items": {"shotgun": False}})) == (1, 0)


@pytest.mark.slow
def test_a_pad_throws_as_high_under_any_gravity():
    def apex(rules):
        stage = Stage(ATRIUM, [None], rules=parse_rules(rules))
        pad = next(t for t in ATRIUM.entities.triggers if t.launch.z > 0)
        stage.place(0, (pad.low.x + 24, pad.low.y + 24, pad.low.z + 25))
        assert stage.ticks_until(lambda: stage.status(0).body.velocity.z > 100)
        assert stage.ticks_until(lambda: stage.status(0).body.velocity.z <= 0)
        return float(stage.status(0).body.origin.z)

    # A pad lets go on a whole tick, so the flight may begin up to a tick's rise apart.
    assert apex({"gravity": [200, 800]}) == pytest.approx(apex({}), abs=16)


def test_the_standard_figures_spelled_out_play_the_standard_match():
    spelled = {"gravity": 800, "run_speed": 320, "air_control": 1, "self_damage": 0.5}
    spelled |= {"weapons": {"railgun": {"damage": 100}, "plasma_gun": {"rate": 10, "speed": 2000}}}
    spelled |= {"respawn": {"player": 1.7, "all_weapons": 5}, "loadout": {"health": 125}}
    configs = [
        MatchConfig(ATRIUM, (10, 5, 2), 3, rules=r) for r in (STANDARD_RULES, parse_rules(spelled))
    ]
    with Engine.start(configs) as engine:
        engine.step(1200)
    assert engine.state.worlds["has_own_rules"].tolist() == [False, True]
    assert engine.state.players["stats"]["deaths"].sum() > 4
    assert engine.state.players[0].tobytes() == engine.state.players[1].tobytes()


@pytest.mark.parametrize("skill", [1, 5, 10])
def test_a_bot_prefers_the_weapon_that_the_rules_favour(skill):
    kit = {"loadout": {"weapons": {"machinegun": 999, "shotgun": 999, "plasma_gun": 999}}}
    for favoured in ("machinegun", "plasma_gun"):
        rules = kit | {"items": {"all": False}, "weapons": {favoured: {"damage": 90}}}
        table = match_table(*[f"bot:{skill}"] * 2, matches=12, time_limit=60, rules=rules)
        assert table[f"damage_{favoured}"].sum() > 0.9 * table["damage"].sum() > 0


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["instagib", "rockets", "arena"])
def test_under_a_preset_skills_rank_and_use_their_weapons(preset):
    skills = 1, 3, 5, 8, 10
    table = match_table(*(f"bot:{s}" for s in skills), matches=12, time_limit=200, rules=preset)
    scores = table["score"].reshape(-1, len(skills)).sum(axis=0)
    assert (np.diff(scores) > 0).all()
    owned = PRESETS[preset]["loadout"]["weapons"]
    assert sum(table[f"frags_{weapon}"].sum() for weapon in owned) > 0.95 * table["frags"].sum()


def test_each_world_has_its_own_rules_and_draws_anew():
    ranged = {"self_damage": [0, 2], "weapons": {"bfg": {"damage": [1, 1000]}}}
    envs = gym.make_vec(DUEL, 3, rules=ranged, time_limit=1, ticks_per_step=20)
    envs.unwrapped.set_next_episode([2], rules="instagib")
    observations = envs.reset(seed=0)[0]
    first, snapshot = envs.call("get_rules"), envs.get_state()
    assert first[0] != first[1]
    assert parse_rules(first[2]) == parse_rules("instagib")
    assert observations[:, 1].tolist() == [0.625, 0.625, 0.5]
    envs.set_next_episode([2], rules="standard")
    for _ in range(2):
        envs.step(envs.action_space.sample())
    assert envs.get_rules(0) != first[0]
    assert envs.get_rules(2) == {}
    envs.set_state(pickle.loads(pickle.dumps(snapshot)))
    assert envs.call("get_rules") == first


def test_a_list_of_rules_is_mixed_apart_from_arenas_and_first_moves():
    envs = gym.make_vec(DUEL, 64, rules=["instagib", "standard"])
    envs.reset(seed=0)
    picks = {(world % 2, bool(rules)) for world, rules in enumerate(envs.call("get_rules"))}
    assert len(picks) == 4


def test_an_envs_loadout_wins_over_the_rules():
    env = gym.make(DUEL, rules="arena", loadout={"health": 50}, privileged=True)
    assert env.reset(seed=0)[1]["privileged"][:2, 6:8].tolist() == [[50, 0], [125, 100]]


@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([*PRESETS]), st.integers(1, 500), st.integers(0, 500), st.integers(0, 2**62))
def test_a_draw_is_within_its_range_and_reads_back(preset, low, span, seed):
    given = {"preset": preset, "loadout": {"health": [low, low + span]}, "gravity": [50, 50 + span]}
    rules = parse_rules(given)
    drawn = rules.drawn(seed).as_data()
    assert low <= drawn["loadout"]["health"] <= low + span
    assert 50 <= drawn["gravity"] <= 50 + span
    assert (parse_rules(drawn), parse_rules(rules.as_data())) == (rules.drawn(seed), rules)


def test_a_match_takes_rules_from_a_file_and_its_replay_keeps_them(run, tmp_path):
    text = '\ufeffformat = 1\r\nPreset = "Rockets"\r\nself_damage = [0.1, 0.2]\r\n'
    (tmp_path / "mine.toml").write_bytes(text.encode())
    words = "match bot:5 bot:5 --time-limit 10 --record m.replay --rules mine.toml"
    assert run(*words.split())[0] == 0
    replay = load_replay("m.replay")
    assert 0.1 < replay.rules["self_damage"] < 0.2
    assert replay.rules["items"]["railgun"] == "rocket_launcher"
    assert {event["what"] for event in replay.events("fire")} == {"rocket_launcher"}


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("instagibb", "Did you mean 'instagib'"),
        (3, "rules must be"),
        ([], "holds 1 to"),
        ("{gravity: 4}", "not valid JSON"),
        ("absent.toml", "Cannot read"),
        ({"gravty": 400}, "Did you mean 'gravity'"),
        ({"gravity": 0}, "gravity must be a number from 50"),
        ({"gravity": math.nan}, "gravity must be"),
        ({"gravity": [900, 400]}, "empty range"),
        ({"gravity": [1, 2, 3]}, "a number or a range"),
        ({"weapons": ["railgun"]}, "must be a dict"),
        ({"weapons": {"railgun": {"speed": 900}}}, "fires no missile"),
        ({"weapons": {"railgun": {"damage": 1.5}}}, "weapons.railgun.damage must be a whole"),
        ({"items": {"quad": 0}}, "True, False or"),
        ({"items": {"quad": "hast"}}, "Did you mean 'haste'"),
        ({"loadout": {"spawn": 0}}, "Unknown key"),
        ({"respawn": {"player": True}}, "respawn.player must be"),
    ],
)
def test_bad_rules_are_refused_and_change_nothing(rules, message):
    env = gym.make(DUEL)
    with pytest.raises(InputError, match=message):
        env.unwrapped.set_next_episode(rules=rules, skill=1)
    assert (env.reset(seed=0)[1]["skill"], env.unwrapped.get_rules()) == (3, {})


def test_a_goal_must_exist_under_the_rules():
    env = gym.make("BrainWorks/StrafeJump-v0")
    with pytest.raises(InputError, match="has 0 items"):
        env.unwrapped.set_next_episode(rules="instagib")


def test_a_built_in_arena_is_exported_as_it_is(run):
    assert run("arenas", "Tower", "--export", "mine.toml")[0] == 0
    assert brainworks.load_arena("mine.toml").digest == brainworks.load_arena("tower").digest
