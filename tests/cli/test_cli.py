"""The commands, run as a user runs them."""

import json
import sys

import pytest

from brainworks.arena.library import BUILTIN, load_arena


def test_match_reports_every_player_in_order(run):
    words = "match", "bot:5", "random", "BOT:2.5", "--matches", 3, "--time-limit", 90, "--json"
    status, out, _ = run(*words, "--threads", 1)
    players = json.loads(out)["players"]
    assert (status, [p["agent"] for p in players]) == (0, ["bot:5", "random", "BOT:2.5"])
    assert sum(p["frags"] + p["suicides"] for p in players) == sum(p["deaths"] for p in players)
    assert players[0]["frags"] > players[2]["frags"] > players[1]["frags"]
    assert players[0]["wins"] > players[2]["wins"] >= players[1]["wins"] == 0
    assert sum(w["frags"] for w in players[0]["weapons"].values()) <= players[0]["frags"]
    assert players[0]["items"]["shotgun"] > 0
    assert run(*words, "--threads", 2)[1] == out


@pytest.mark.slow
def test_random_play_does_not_beat_the_weakest_bot(run):
    players = json.loads(run("match", "random", "bot:1", "--matches", 20, "--json")[1])["players"]
    assert players[0]["wins"] == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("match bot:3", "2 to 8 players"),
        ("match bot:3 bot:10.1", "from 0 to 10"),
        ("match bot:3 bot:nan", "from 0 to 10"),
        ("match bot:3 nobody", "Unknown agent 'nobody'"),
        ("match bot:3 missing.zip", "no model at"),
        ("match bot:3 .", "not a run folder"),
        ("match bot:3 bot:3 --arena attrium", "Did you mean 'atrium'"),
        ("match bot:3 bot:3 --matches 0", "--matches"),
        ("match bot:3 bot:3 --seed -1", "--seed"),
        ("match bot:3 bot:3 --time-limit inf", "time_limit"),
        ("train pop", "Unknown recipe"),
        ("train missing.toml", "Cannot read"),
        ("train --minutes 0", "--minutes"),
        ("train --resume", "needs a run"),
        ("train --resume .", "not a run folder"),
        ("train --device gpu", "--device"),
        ("speed --rounds 0", "--rounds"),
    ],
)
def test_a_mistake_exits_with_2_and_one_line(run, tmp_path, words, message):
    status, out, err = run(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert not list(tmp_path.iterdir())


def test_a_damaged_model_is_named(run, tmp_path):
    (tmp_path / "broken.zip").write_bytes(b"not a zip")
    status, _, err = run("match", "broken.zip", "bot:1")
    assert status == 2
    assert "broken.zip is not a Stable-Baselines3 model" in err


@pytest.mark.slow
def test_speed_compares_with_vizdoom_and_says_what_differs(run, tmp_path):
    pytest.importorskip("vizdoom")
    parts = "faces", "pictures", "stages", "threads", "start"
    status, out, _ = run("speed", *parts, "--seconds", 0.05, "--rounds", 1, "--worlds", 4, "--json")
    report = json.loads(out)
    doom, *ours = report["steps"]
    assert (status, [row["api"] for row in ours]) == (0, ["vector", "sb3", "single", "vector"])
    for row in ours:
        assert row["times_vizdoom"] == row["steps_per_cpu_second"] / doom["steps_per_cpu_second"]
    stages = {row["stage"]: row for row in report["anatomy"]["stages"]}
    assert (stages["controllers"]["traces"], stages["observations"]["fanned_rays"]) == (0, 16)
    assert stages["rules"]["traces"] >= 4  # each player's ground, before and after its move
    assert report["threads"][0]["count"] == 1
    assert report["start_seconds"].keys() == {"imports", "first_step"}
    assert len(report["frames_per_cpu_second"]) == len(list(BUILTIN.glob("*.toml")))
    assert "pixels" in report["note"]
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_speed_compares_the_learners(run, monkeypatch):
    monkeypatch.setattr("brainworks.diagnostics.speed.learner.RECIPES", ("rookie",))
    monkeypatch.setattr("brainworks.diagnostics.speed.learner.WARM_UP_ROLLOUTS", 0)
    status, out, _ = run("speed", "learner", "--seconds", 0.01, "--rounds", 1, "--json")
    (row,) = json.loads(out)["learner"]
    assert (status, row["ratio"]) == (0, row["fast"] / row["stock"])


def test_speed_without_vizdoom_says_how_to_install_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "vizdoom", None)
    status, out, err = run("speed", "duel", "--seconds", 0.01, "--worlds", 2)
    assert status == 0
    assert "vector, 2 players" in out
    assert 'pip install ".[vizdoom]"' in err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("subject", "rows", "heading"),
    [
        ("ladder", 11, "99%"),
        ("top-faculties", 15, "no-belief"),
        ("faculties", 9, "no-memory"),
        ("crowd", 8, "mean score"),
    ],
)
def test_a_study_prints_its_table(run, subject, rows, heading):
    status, out, _ = run("study", subject, "--matches", 2, "--threads", 1)
    assert (status, sum("│ bot:" in line for line in out.splitlines())) == (0, rows)
    assert heading in out


@pytest.mark.slow
def test_the_studies_of_fractions_and_fetching(run):
    words = "--arena", "box", "--matches", 2, "--threads", 1, "--json"
    rows = json.loads(run("study", "fractions", *words)[1])["rows"]
    assert [row["skill"] for row in rows] == [*range(10)]
    rows = json.loads(run("study", "fetching", *words)[1])["rows"]
    assert rows == [{"arena": "box", "items": 11, "fetched": 11}]


@pytest.mark.slow
def test_the_habits_study_as_json(run):
    report = json.loads(run("study", "habits", "--matches", 2, "--threads", 1, "--json")[1])
    speeds = [row["mean_speed"] for row in report["rows"]]
    assert (len(speeds), min(speeds)) == (6, speeds[0])  # a beginner stands still to shoot


FAULTY = """format = 1
room = [{ min = [-512, -512, 0], max = [512, 512, 400] }]
box = [{ min = [200, -512, 0], max = [232, 512, 400] }]
spawn = [
    { at = [-400, -400, 0] },  # a { brace } in a comment
    { at = [400, 0, 0] },
    { at = [-400, 400, 0] },
]

[[item]]
kind = "railgun"
at = [0, 0, 0]

[[Item]]
kind = "quad"
at = [0, 200, 300]
hanging = true
"""


def test_arenas_lists_ours_and_describes_those_named(run):
    listed = json.loads(run("arenas", "--json")[1])["arenas"]
    assert [row["name"] for row in listed[:8]] == sorted(p.stem for p in BUILTIN.glob("*.toml"))
    status, out, _ = run("arenas", "atrium", "random:3..4")
    assert (status, "1600 x 1472 x 512" in out, "random:4" in out) == (0, True, True)


def test_a_check_names_unreachable_items_and_trapped_spawns_by_their_lines(run, tmp_path):
    (tmp_path / "faulty.toml").write_text(FAULTY)
    status, out, _ = run("arenas", "faulty.toml", "--check", "--minutes", 1)
    assert status == 1
    assert "faulty.toml:6: spawn #2 at [400, 0, 24]: no way leads" in out
    assert "faulty.toml:14: item #2 (quad) at [0, 200, 316]: no route" in out
    (tmp_path / "faulty.toml").write_text(FAULTY.replace("quad", "quod"))
    status, out, error = run("arenas", "faulty.toml", "box", "--check", "--minutes", 1)
    assert (status, "faulty.toml:14: item #2" in error, "1 of 1 are fine" in out) == (2, True, True)


@pytest.mark.slow
def test_checks_run_in_several_processes_and_come_back_in_order(run):
    status, out, _ = run("arenas", "box", "random:0..2", "--check", "--threads", 2, "--json")
    rows = json.loads(out)["arenas"]
    assert (status, [row["name"][-1] for row in rows]) == (0, list("x012"))
    assert all(row["fetched"] == row["items"] and row["least_frags"] > 0 for row in rows)


def test_an_exported_arena_is_the_generated_one_and_overwrites_nothing(run):
    assert run("arenas", "random:7", "--export", "seven.toml")[0] == 0
    assert load_arena("seven.toml").digest == load_arena("random:7").digest
    assert run("arenas", "random:8", "--export", "seven.toml")[0] == 2


@pytest.mark.slow
def test_tune_writes_constants_that_it_can_go_on_from_and_overwrites_nothing(run, tmp_path):
    words = "tune", "--out", tmp_path / "a.toml", "--against", "bot:5", "--arena", "box"
    words += "--rounds", 1, "--duels", 4, "--only", "stride", "--threads", 1
    status, out, _ = run(*words)
    first = (tmp_path / "a.toml").read_text()
    assert (status, "bot:5" in out) == (0, True)
    assert "--resume" in run(*words)[2]
    assert (tmp_path / "a.toml").read_text() == first
    assert run(*words, "--resume", "--seed", 1)[0] == 0
    changed = set((tmp_path / "a.toml").read_text().splitlines()) - set(first.splitlines())
    assert [line.split()[0] for line in changed] == ["stride"]
