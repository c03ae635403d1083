"""Teams in the commands, the replays and the tables."""

import json
from pathlib import Path

import minari
import numpy as np
import pytest
from support.benchmarks import shrink

from brainworks.analysis import match_table
from brainworks.envs.layout import SIZE, TEAM_FIELDS
from brainworks.view.replay import load_replay


def test_a_flag_match_reports_its_teams(run):
    words = "match", "bot:8", "bot:1,random", "--mode", "CTF", "--matches", 4, "--time-limit", 120
    report = json.loads(run(*words, "--json")[1])
    red, blue = report["teams"]
    assert (report["arena"], report["mode"], report["team_size"]) == ("forts", "ctf", 2)
    assert [own["agent"] for own in report["players"]] == ["bot:8", "bot:8", "bot:1", "random"]
    assert (red["wins"], red["draws"], blue["wins"]) == (4, 0, 0)
    assert red["score"] == sum(own["captures"] for own in report["players"][:2]) > blue["score"]
    assert "bot:1, random" in run(*words)[1]


def test_teams_that_do_nothing_draw(run):
    words = (
        "match",
        "random",
        "random",
        "--mode",
        "ctf",
        "--matches",
        2,
        "--time-limit",
        5,
        "--json",
    )
    teams = json.loads(run(*words)[1])["teams"]
    assert [(own["wins"], own["draws"], own["score"]) for own in teams] == [(1, 2, 0)] * 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("match bot:3 bot:3 --mode flags", "mode"),
        ("match bot:3 bot:3 --team-size 2", "team modes"),
        ("match bot:3 bot:3 bot:3 --mode tdm", "two teams"),
        ("match bot:3,bot:4 bot:3 --mode tdm --team-size 3", "names 2 players"),
        ("match bot:3 bot:3 --mode ctf --arena box", "box has no flags"),
        ("match bot:3 bot:3 --mode tdm --team-size 5", "team_size"),
        ("arenas box --check --mode ctf", "box has no flags"),
    ],
)
def test_a_mistake_is_one_clear_message(run, words, message):
    status, _, errors = run(*words.split())
    assert (status != 0, message in errors, "Traceback" in errors) == (True, True, False)


def test_a_replay_holds_the_flags_and_can_be_drawn(run, tmp_path):
    words = "match", "bot:8", "bot:2", "--mode", "ctf", "--matches", 1, "--time-limit", 90
    red = json.loads(run(*words, "--record", "m.replay", "--json")[1])["teams"][0]
    replay = load_replay(tmp_path / "m.replay")
    teams, happened = replay.table("teams"), replay.table("events")
    assert teams["score"][teams["team"] == "red"][-1] == red["score"] > 0
    assert ((happened["kind"] == "capture") & (happened["actor"] < 2)).sum() == red["score"]
    assert set(teams["flag"]) >= {"home", "carried"}
    for view in ("first-person", "mind"):
        assert (
            run("replay", "m.replay", "--view", view, "--seconds", 0.5, "--out", f"{view}.gif")[0]
            == 0
        )


def test_the_table_of_matches_names_the_teams():
    table = match_table("bot:5", "bot:1", matches=2, mode="tdm", team_size=3, time_limit=60)
    assert list(table["team"]) == (["red"] * 3 + ["blue"] * 3) * 2
    scores = np.reshape(table["score"], (4, 3)).sum(axis=1)
    assert scores.tolist() == list(table["team_score"][::3])


@pytest.mark.slow
def test_the_arena_check_has_both_teams_capture(run):
    status, out, _ = run(
        "arenas",
        "forts",
        "crossing",
        "random:3",
        "--check",
        "--mode",
        "ctf",
        "--minutes",
        3,
        "--json",
    )
    rows = json.loads(out)["arenas"]
    assert (status, [row["faults"] for row in rows]) == (0, [[]] * 3)
    assert all(10 < seconds < 90 for row in rows for seconds in row["capture_seconds"])


@pytest.mark.slow
def test_a_team_of_bots_is_rated_near_its_skill(run, monkeypatch, tmp_path):
    shrink(monkeypatch, tmp_path, 90.0)
    words = "benchmark", "bot:4", "--mode", "ctf", "--quick", "--threads", 1, "--json"
    report = json.loads(run(*words)[1])
    for group in ("seen", "held_out", "ad_hoc"):
        assert report[group]["equivalent_skill"] == pytest.approx(4, abs=1.5)


@pytest.mark.parametrize("agent", ["bot:5", "champion"])
def test_a_dataset_has_the_spaces_of_the_mode(run, agent):
    words = (
        "collect",
        agent,
        "--env",
        "BrainWorks/CaptureTheFlag-v0",
        "--steps",
        50,
        "--out",
        "data",
    )
    assert run(*words)[0] == 0
    episode = minari.MinariDataset(next(Path("data").rglob("metadata.json")).parent)[0]
    assert (episode.actions.shape, episode.observations.shape[1]) == (
        (50, 9),
        SIZE + len(TEAM_FIELDS),
    )
