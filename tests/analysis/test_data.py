"""Replays of vector envs, tidy tables, events, labels and plots, each against another source."""

import csv
import json
from pathlib import Path

import gymnasium as gym
import numpy as np
import pandas as pd
import polars as pl
import pytest
from gymnasium.utils.env_checker import data_equivalence

from brainworks import InputError
from brainworks.analysis import match_table, plot_heat_map, plot_timeline, plot_trajectories
from brainworks.envs.layout import ITEM_KINDS, decode
from brainworks.envs.recording import RecordReplay
from brainworks.envs.sb3 import make_vec_env
from brainworks.view.replay import load_replay
from brainworks.view.replay.tables import TABLES

pytestmark = pytest.mark.slow
DUEL = "BrainWorks/Duel-v0"


@pytest.fixture(scope="module")
def episode(tmp_path_factory):
    """The replay, observations and infos of one match."""
    options = {"rules": "rockets", "time_limit": 40, "autopilot": 5, "labels": True, "events": True}
    env = RecordReplay(gym.make(DUEL, **options), tmp_path_factory.mktemp("replays"), name="$me_")
    steps = [env.reset(seed=2), *(env.step([0] * 8) for _ in range(400))]
    return load_replay(env.paths[0]), [step[0] for step in steps], [step[-1] for step in steps]


@pytest.mark.parametrize("name", TABLES)
def test_pandas_and_polars_read_a_table(episode, name):
    table = episode[0].table(name)
    assert (
        pd.DataFrame(table).shape == pl.DataFrame(table).shape == (len(table["tick"]), len(table))
    )
    assert (len(table["tick"]) > 10) == (name != "teams")


def test_the_events_of_the_steps_are_those_of_the_replay(episode):
    replay, _, infos = episode
    told, stored = [event for info in infos for event in info["events"]], replay.events()
    assert told == [{key: own for key, own in event.items() if key != "tick"} for event in stored]
    table = pd.DataFrame(replay.table("events"))
    assert table.what.tolist() == [event["what"] or "" for event in stored]
    assert (
        len(table.query("kind == 'death' and target == 1 and actor == 0")) == infos[-1]["frags"] > 0
    )


def test_the_labels_are_what_the_replay_holds(episode):
    replay, _, infos = episode
    players, items, missiles, goals = (
        pd.DataFrame(replay.table(name)).set_index("tick")
        for name in ("players", "items", "missiles", "goals")
    )
    for step in range(0, 400, 7):
        labels, tick = infos[step]["labels"], [2 * step]
        assert np.array_equal(labels["player_origin"][:2], players.loc[tick, ["x", "y", "z"]])
        assert labels["player_yaw"][:2] == pytest.approx(players.loc[tick].yaw.tolist())
        exists = labels["item_kind"] >= 0
        assert [ITEM_KINDS[int(k)] for k in labels["item_kind"][exists]] == items.loc[
            tick
        ].kind.tolist()
        assert np.array_equal(labels["item_present"][exists], items.loc[tick].present)
        flying = missiles[missiles.index == 2 * step][["x", "y", "z"]]
        assert np.array_equal(labels["missile_origin"][labels["missile_kind"] >= 0], flying)
        if labels["player_alive"][1]:
            assert (
                replay.match_info.goals[int(labels["bot_goal"][1])] == goals.loc[tick].goal.iloc[-1]
            )


def test_an_enemy_in_sight_is_about_where_the_label_and_the_belief_put_it(episode):
    replay, observations, infos = episode
    enemies = decode(observations)["enemies"][:, 0]
    seen = np.array(enemies["offset"].tolist())[enemies["seen"] > 0, :2]
    true = np.array([info["labels"]["player_offset"][1, :2] for info in infos])[enemies["seen"] > 0]
    cosines = (seen * true).sum(1) / np.linalg.norm(seen, axis=1) / np.linalg.norm(true, axis=1)
    assert np.median(cosines) > 0.99
    beliefs, players = (pd.DataFrame(replay.table(name)) for name in ("beliefs", "players"))
    both = beliefs.query("how == 'seen'").merge(
        players, left_on=["tick", "enemy"], right_on=["tick", "seat"]
    )
    assert (both.x_x - both.x_y).abs().median() < 10


def test_labels_and_events_are_the_same_in_every_api():
    options = {"labels": True, "events": True, "time_limit": 1, "ticks_per_step": 3, "skill": 5}
    native, sb3 = gym.make_vec(DUEL, 2, **options), make_vec_env(DUEL, 2, 0, **options)
    sync = gym.make_vec(DUEL, 2, "sync", **options)
    assert data_equivalence(native.reset(seed=0)[1]["labels"], sync.reset(seed=0)[1]["labels"])
    sb3.reset()
    for step in range(9):
        action = native.action_space.sample()
        ours, theirs = native.step(action)[4], sync.step(action)[4]
        assert data_equivalence(ours["labels"], theirs["labels"], exact=True)
        assert ours["events"].tolist() == theirs["events"].tolist()
        assert (
            step > 6 or [info["events"] for info in sb3.step(action)[3]] == ours["events"].tolist()
        )


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_vector_envs_replay_is_that_of_the_single_env(tmp_path, mode):
    options = {"autopilot": 3, "time_limit": 2, "rules": {"self_damage": [0, 1]}}
    envs = gym.make_vec(DUEL, 4, autoreset_mode=mode, **options)
    paths = envs.record_replays(tmp_path / "many", [1, 3], lambda episode: episode != 1)
    envs.reset(seed=0)
    for _ in range(63):
        envs.step(envs.action_space.sample())
    envs.close()
    assert len(paths) == 6
    env = RecordReplay(gym.make(DUEL, **options), tmp_path / "one")
    env.reset(seed=load_replay(paths[3]).seed)
    for _ in range(20):
        env.step([0] * 8)
    assert env.paths[0].read_bytes() == paths[3].read_bytes()


def test_a_table_of_matches_adds_up_to_the_commands_summary(run):
    words = "match bot:4 bot:2 --matches 3 --time-limit 40 --json --csv all.csv --rules"
    rules = {"self_damage": [0, 1]}
    players = json.loads(run(*words.split(), json.dumps(rules))[1])["players"]
    table = pd.DataFrame(match_table("bot:4", "bot:2", matches=3, time_limit=40, rules=rules))
    pd.testing.assert_frame_equal(pd.read_csv("all.csv"), table, check_dtype=False)
    assert table["rules.self_damage"].nunique() == 3
    for player, (_, own) in zip(players, table.groupby("seat"), strict=True):
        totals = own[["outcome", "frags", "hits_machinegun", "pickups_railgun"]].sum().tolist()
        gun, rails = player["weapons"]["machinegun"], player["items"]["railgun"]
        assert totals == [player["wins"], player["frags"], gun["hits"], rails]
    assert run(*words.split(), "standard")[0] == 2  # the file is there now


def test_a_name_stays_text_in_a_csv(run):
    Path("a.toml").write_text('format = 1\nname = "=1+1"\n' + BOX)
    assert (
        run(
            *[
                "match",
                "bot:1",
                "bot:1",
                "--matches",
                "1",
                "--time-limit",
                "1",
                "--arena",
                "a.toml",
                "--csv",
                "m.csv",
            ]
        )[0]
        == 0
    )
    assert next(csv.DictReader(Path("m.csv").read_text().splitlines()))["arena"] == "'=1+1"


BOX = """
room = [{ min = [0, 0, 0], max = [256, 256, 128] }]
spawn = [{ at = [64, 64, 0] }, { at = [192, 192, 0] }]
"""


def test_the_plots_show_the_replays_figures(episode, tmp_path):
    replay = episode[0]
    heat, paths, timeline = (
        plot_heat_map([replay] * 2, 1),
        plot_trajectories(replay),
        plot_timeline(replay),
    )
    alive = (~replay.players["dead"][:, 1]).sum()
    assert heat.axes[0].collections[0].get_array().sum() == pytest.approx(2 * 0.05 * alive)
    crosses = [len(line.get_xdata()) for line in paths.axes[0].lines if line.get_marker() == "X"]
    assert crosses == [
        sum(e["target"] == seat for e in replay.events("death")) for seat in range(2)
    ]
    assert tuple(line.get_ydata()[-1] for line in timeline.axes[3].lines[:2]) == replay.scores
    for figure in (heat, paths, timeline):
        figure.savefig(tmp_path / "plot.png", dpi=30)
    with pytest.raises(InputError, match="seat must be"):
        plot_heat_map(replay, 2)


def test_a_recording_ends_with_its_wrapper_or_the_next_call(tmp_path):
    def count(folder):
        return len(list((tmp_path / folder).iterdir()))

    env = gym.make("BrainWorks/Duel-v0")
    for folder in ("first", "second"):
        with RecordReplay(env, tmp_path / folder) as wrapped:
            wrapped.reset(seed=0)
        env.reset()
    for folder, worlds in (("third", 0), ("fourth", 0), ("none", [])):
        env.unwrapped.record_replays(tmp_path / folder, worlds)
        env.reset()
    assert [*map(count, ("first", "second", "third", "fourth", "none"))] == [1, 1, 1, 1, 0]
    assert not list(tmp_path.rglob("*.partial"))
