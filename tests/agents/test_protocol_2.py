"""Protocol 2 from end to end: its groups, scenes, tracks, folder and report."""

import json
import os
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
import psutil
import pytest
from support.benchmarks import Tags, check_resumes, matches_in, shrink

from brainworks import InputError, load_arena
from brainworks.agents.benchmark import benchmark, jobs, tracks
from brainworks.agents.benchmark.protocol import Shard
from brainworks.agents.benchmark.report import wording
from brainworks.agents.benchmark.shards import Batch
from brainworks.agents.benchmark.v2 import groups, scenes
from brainworks.agents.match import play_matches
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.library import BUILTIN
from brainworks.engine.rules_option import parse_rules
from brainworks.envs.spaces.interface import AgentInterface

# A benchmark of brief matches, in which every process takes them to be brief.
BRIEF = """
from brainworks.agents.benchmark import benchmark, shards
import sys

shards.MATCH_SECONDS = 4.0
if __name__ == "__main__":
    benchmark("random", arena="box", out=sys.argv[1], processes=int(sys.argv[2]))
"""


@pytest.fixture
def small(monkeypatch, tmp_path):
    shrink(monkeypatch, tmp_path, 10.0)
    return tmp_path


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    """A whole profile of brief matches, with no real maps installed."""
    folder = tmp_path_factory.mktemp("profile")
    with pytest.MonkeyPatch.context() as patch:
        shrink(patch, folder, 10.0)
        patch.setattr(groups, "installed_maps", dict)
        patch.setattr(scenes, "MATCHES", 4)
        for name in ("FINE", "COARSE"):
            patch.setattr(groups, name, groups.Effort(0.2, 2))
        return benchmark("bot:3", out="out"), folder / "out"


@pytest.mark.slow
def test_each_match_of_a_profile_can_be_played_again_from_its_row(profile):
    result, out = profile
    rows = [row for row in matches_in(out) if row["agent"] == "bot:3"]
    assert {row["group"] for row in rows} == set(groups.GROUPS) - {"real_maps", "custom", "ad_hoc"}
    for row in rows[::23]:
        seat, crowd = int(row["seat"]), row["group"] == "free_for_all"
        seated = [resolve_agent(row["opponent"])] * (4 if crowd else 2)
        seated[seat] = resolve_agent("bot:3")
        rules = parse_rules(groups.PRESETS.get(row["group"]))
        arena, seed = load_arena(row["arena"]), int(row["seed"])
        scores = play_matches(seated, arena, 1, seed, 10, rules=rules).scores[0]
        assert scores[seat] == int(row["score"])
        assert np.delete(scores, seat).mean() == pytest.approx(
            float(row["opponent_score"]), abs=1e-3
        )
    for group in ("seen", "free_for_all"):
        own = [row for row in rows if row["group"] == group]
        assert len({row["seed"] for row in own}) == len(own) == result[group]["matches"]
        assert {row["seat"] for row in own} == {"0", "1"}
        for rung in result[group]["rungs"]:
            met = [row for row in own if row["opponent"] == f"bot:{rung['skill']:g}"]
            leads = [float(row["score"]) - float(row["opponent_score"]) for row in met]
            assert np.mean(leads) == pytest.approx(rung["margin"], abs=1e-3)


@pytest.mark.slow
def test_against_styles_a_bot_is_exactly_as_good_as_itself(profile):
    rungs = {rung["skill"]: rung for rung in profile[0]["styles"]["rungs"]}
    assert (rungs[3]["margin"], rungs[3]["variance"], rungs[9]["variance"] > 0) == (0, 0, True)
    own, skill = profile[0]["agents"][0]["scenes"], profile[0]["seen"]["equivalent_skill"]
    assert own["timing"]["peer"] == f"bot:{round(skill, 1):g}"
    assert [scene["score"] for scene in own.values()] == [s["bots"]["bot:3"] for s in own.values()]


@pytest.mark.slow
def test_the_report_begins_with_the_skill_and_says_what_was_left_out(profile):
    result, out = profile
    page = Tags((out / "report.html").read_text(encoding="utf-8"))
    opening = page.text.partition("Against each bot")[0]
    assert f"Skill {result['seen']['equivalent_skill']:.1f} of 10" in opening
    assert all(words in opening for words in ("Where it is weak", "not installed", "on no track"))
    assert json.loads((out / "result.json").read_text()) == result
    scores = re.findall(r"(?:Best|Typical|Worst): (-?\d+) to (-?\d+) against bot:", page.text)
    margins = [int(own) - int(other) for own, other in scores]
    assert (len(margins), margins) == (3, sorted(margins, reverse=True))
    assert all('"ticks": 201' in (out / f"{n}.html").read_text("utf-8") for n in ("best", "worst"))


def test_every_group_is_balanced_and_has_seeds_of_its_own(monkeypatch):
    monkeypatch.setattr(groups, "installed_maps", lambda: dict.fromkeys(groups.MAPS))
    every = groups.groups_of("profile")
    assert [group.name for group in every] == list(groups.GROUPS[:-2])
    assert all(len(set(Counter(group.arenas).values())) == 1 for group in every)
    assert all(group.effort.rounds <= groups.MAX_ROUNDS for group in every)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scene", "better", "worse"),
    [
        ("timing", "bot:5", "bot:5-no-timing"),
        ("finding", "bot:5", "bot:5-no-chasing"),
        ("dodging", "bot:5", "bot:5-no-dodging"),
        ("weapon_choice", "bot:5", "bot:5-no-weapon-choice"),
        ("declining", "bot:10", "bot:10-no-fight-choice"),
    ],
)
def test_a_scene_tells_a_bot_from_itself_without_the_faculty(scene, better, worse):
    scores = [jobs.play_job(scenes.SceneTrial(scene, bot))[0]["scores"] for bot in (better, worse)]
    assert np.mean(scores[0]) > np.mean(scores[1]) + 0.1
    assert 0 <= np.min(scores) <= np.max(scores) <= 1


def test_a_forfeit_in_a_scene_is_counted_and_scores_nothing(small):
    (played,) = jobs.play_job(scenes.SceneTrial("declining", "my_agents:broken"))
    assert (played["forfeits"], max(played["scores"])) == (scenes.MATCHES, 0)


def test_a_batch_refuses_an_arena_file_that_is_not_the_one_it_was_planned_on(small):
    Path("mine.toml").write_text(text := (BUILTIN / "box.toml").read_text())
    batch = Batch((Shard("custom", "bot:1", "bot:2", 0, 0, 2, ("mine.toml",)),))
    Path("mine.toml").write_text(f"gravity = 400\n{text}")
    with pytest.raises(InputError, match="not the one"):
        jobs.play_job(batch)


def test_weaknesses_are_shortfalls_that_are_both_large_and_sure():
    def group(skill, radius):
        return {"equivalent_skill": skill, "skill_interval": (skill - radius, skill + radius)}

    def scene(score, radius):
        lead = score - 0.7
        return {"score": score, "peer_score": 0.7, "lead_interval": (lead - radius, lead + radius)}

    result = {"seen": group(6.5, 0.1), "held_out": group(5, 0.2), "rules_rockets": group(2, 0.4)}
    result |= {"styles": group(5, 2), "rules_arena": group(6.2, 0.1)}  # unsure, and small
    result["scenes"] = {"timing": scene(0.4, 0.1), "dodging": scene(0.4, 0.4)}
    assert wording.weaknesses(result) == [
        "rockets rules: skill 2.0",
        "held-out arenas: skill 5.0",
        "timing items: 40%, where a bot of its skill has 70%",
    ]


@pytest.mark.parametrize(
    ("ticks", "budget"),
    [
        (1, "1M"),
        (1_015_808, "1M"),
        (2**20, "10M"),
        (10**7, "10M"),
        (10**8, "100M"),
        (2 * 10**8, "unlimited"),
    ],
)
def test_a_budget_allows_for_a_last_rollout_and_no_more(ticks, budget):
    assert tracks.budget_of(ticks) == budget


@pytest.mark.parametrize(
    ("options", "observation"),
    [
        ({"observation": "compact"}, "vector"),
        ({"memory": False}, "vector"),
        ({"memory": False, "routes": False}, "no aids"),
        ({"observation": ["entities", "vector"]}, "entities"),
        ({"camera": True}, "pixels"),
        ({"observation": ["camera", "vector"]}, "vector"),
        ({"senses": {"reaction": 0}}, "vector with altered senses"),
    ],
)
def test_the_track_of_an_observation(options, observation):
    assert tracks.observation_of(AgentInterface.parse(options)) == observation


def test_ticks_count_and_not_steps():
    rookie, first = (tracks.card_of(resolve_agent(name)) for name in ("rookie", "champion-1"))
    assert (rookie["training_ticks"], first["training_ticks"]) == (2 * 4_399_104, 58_753_024)
    assert "Track: 10M ticks, with a teacher, vector" in wording.track_text(rookie)
    assert "cannot be known" in wording.track_text(tracks.card_of(resolve_agent("random")))


@pytest.mark.slow
def test_a_users_own_arena_and_rules_are_marked_and_a_failing_agent_is_at_the_bottom(small, run):
    words = "benchmark", "my_agents:broken", "bot:6", "--quick", "--arena", "box", "--out", "out"
    status, out, err = run(*words, "--rules", "instagib", "--threads", 1)
    result = json.loads(Path("out/result.json").read_text())
    broken, bot = (own["custom"] for own in result["agents"])
    assert (status, "Outside the protocol" in out, err.count("1 / 0")) == (0, True, 1)
    assert (broken["off_ladder"], broken["skill_interval"]) == ("below", [0, 0])
    assert (result["seen"], result["agent"], result["custom"]) == (None, "bot:6", bot)
    assert list(result["agents"][1]["manner"]["agent"]["weapons"]) == ["railgun"]
    assert [(row["group"], row["win_share"]) for row in result["rivalries"]] == [("custom", 0)]
    assert "Outside the protocol" in Path("out/report.html").read_text(encoding="utf-8")
    assert "began with outside_protocol" in run(*words, "--rules", "rockets")[2]


@pytest.mark.slow
def test_a_resumed_benchmark_plays_only_what_is_missing(small, monkeypatch):
    check_resumes(benchmark, monkeypatch, interrupted_at=6)
    with pytest.raises(InputError, match="began with protocol = 2"):
        benchmark("random", quick=True, out="out", protocol=1)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_after_kill_9_its_workers_end_and_it_resumes_to_the_same_bytes(small, monkeypatch):
    Path("brief.py").write_text(BRIEF)
    with subprocess.Popen([sys.executable, "brief.py", "killed", "2"]) as process:
        while not list(Path("killed").glob("shards/*.json")):
            assert process.poll() is None
            time.sleep(0.01)
        workers = psutil.Process(process.pid).children()
        process.kill()
    while any(own.is_running() and own.status() != psutil.STATUS_ZOMBIE for own in workers):
        time.sleep(0.05)
    assert (len(workers) > 0, Path("killed/result.json").exists()) == (True, False)
    monkeypatch.setattr("brainworks.agents.benchmark.shards.MATCH_SECONDS", 4.0)
    for out in ("killed", "whole"):
        benchmark("random", arena="box", out=out)
    for name in ("result.json", "matches.csv", "report.html"):
        assert Path("killed", name).read_bytes() == Path("whole", name).read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"protocol": 3}, "protocol must be"),
        ({"protocol": 1, "arena": "box"}, "Protocol 1 has no choice"),
        ({"quick": True, "headline": True}, "not both"),
        ({"arena": "atrum"}, "Did you mean 'atrium'"),
        ({"arena": []}, "empty"),
        ({"arena": ["box", "edited.toml"]}, "Two different arenas are called box"),
        ({"arena": [3]}, "must be a path"),
        ({"arena": "random:0..40"}, "at most 32"),
        ({"rules": "rocket"}, "Did you mean 'rockets'"),
    ],
)
def test_a_mistake_is_named_before_anything_is_played(small, arguments, message):
    Path("edited.toml").write_text("gravity = 400\n" + (BUILTIN / "box.toml").read_text())
    with pytest.raises(InputError, match=message):
        benchmark("random", out="out", **arguments)
    assert not (small / "out").exists()
