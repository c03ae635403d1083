"""The league, widening, budgets of ticks, and best responses."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import torch
from support.stages import seated, stage_of

from brainworks.agents import runs
from brainworks.agents.benchmark.v2.groups import Effort
from brainworks.agents.network import features
from brainworks.agents.resolve import resolve_agent, training_provenance
from brainworks.train.best_response import PPO
from brainworks.train.exploitability import excess
from brainworks.train.models import stored_policy
from brainworks.train.widening import widened

CROWD = {"id": "BrainWorks/FreeForAll-v0", "skill": [1]}
BUDGETED = """format = 1
worlds = 8
env = { arena = "box", episode_seconds = 4 }
ppo = { n_steps = 16, batch_size = 64 }
evaluation = { matches = 0, benchmark = "none", video_seconds = 0 }
stage = [{ kind = "ppo" }, { kind = "league", share = 3 }]
start = "rookie"
widen = [100, 96]
"""


def test_a_league_mixes_its_divisions_and_follows_each_ones_wins(tmp_path):
    divisions = [
        {"first_skill": 2, "share": 3},
        {"arena": "atrium", "rules": "instagib", "players": 4, "first_skill": 8},
    ]
    settings = {"division": divisions, "bot_share": 1, "spread": 0, "pace": 0.1}
    stage = stage_of(tmp_path, 64, CROWD, kind="league", **settings)
    lineups, env = seated(stage), stage.trainer.env
    counts = Counter(lineups)
    duel, crowd = ("box", "bot:2"), ("atrium", "bot:8", "bot:8", "bot:8")
    assert (counts.keys(), 38 < counts[duel] < 58) == ({duel, crowd}, True)
    assert [bool(env.get_rules(world)) for world in range(64)] == [own == crowd for own in lineups]
    for _ in range(2):  # a world's next episode has begun by the time that one is heard of
        for world, (_, *opponents) in enumerate(lineups):
            stage.on_episode_end(
                world, {"opponents": opponents, "outcome": float(len(opponents) == 1)}
            )
    expected = [2 + 2 * 0.1 * 0.5 * counts[duel], 8 - 2 * 0.1 * 0.25 * counts[crowd]]
    assert stage.state["skills"] == pytest.approx(expected)


def test_a_league_seats_one_past_self_among_bots_of_nearby_skills(tmp_path):
    division = [{"players": 3, "first_skill": 9.5}]
    stage = stage_of(tmp_path, 32, CROWD, kind="league", division=division, bot_share=0.5)
    _, first, second = zip(*seated(stage), strict=True)
    skills = [float(name[4:]) for name in second]
    assert 8 < first.count(str(tmp_path / stage.state["pool"][0])) < 24
    assert 8.5 <= min(skills) < 9 < max(skills) == 10


def test_a_divisions_opponent_is_always_seated(tmp_path):
    division = [{"players": 3, "first_skill": 4, "opponent": "rookie"}]
    stage = stage_of(tmp_path, 16, CROWD, kind="league", division=division, spread=0)
    assert set(seated(stage)) == {("box", "rookie", "bot:4")}


def test_a_widened_network_computes_the_same_and_its_new_units_can_learn():
    narrow = stored_policy("champion-1")
    wide = widened(narrow, [176, 130, 140])
    seen = torch.rand(16, features.SIZE, generator=torch.Generator().manual_seed(0))
    logits, values = wide.mlp_extractor(seen)
    for own, old in zip((logits, values), narrow.mlp_extractor(seen), strict=True):
        torch.testing.assert_close(own, old, atol=1e-3, rtol=1e-4)
    values.sum().backward()
    assert wide.mlp_extractor["output"].weight.grad[:, 128:].any()


@pytest.mark.slow
def test_a_budget_of_ticks_is_kept_counted_and_repeats_exactly(run):
    Path("mine.toml").write_text(BUDGETED)
    for out in "ab":
        assert run("train", "mine.toml", "--ticks", 4000, "--out", out, "--threads", 1)[0] == 0
    before, after = (training_provenance(resolve_agent(name)) for name in ("rookie", "a"))
    rollouts = 4000 // (8 * 16 * 2)
    assert after == (before.steps + rollouts * 8 * 16, before.ticks + rollouts * 8 * 16 * 2, True)
    assert runs.read_manifest(Path("a"))["ticks"] == after.ticks
    assert Path("a", runs.WEIGHTS).read_bytes() == Path("b", runs.WEIGHTS).read_bytes()
    assert "began with --ticks 4000" in run("train", "--resume", "a", "--minutes", 5)[2]
    assert "less than a rollout" in run("train", "mine.toml", "--ticks", 1000)[2]
    assert "not both" in run("train", "--ticks", 10**6, "--minutes", 1)[2]


def test_the_excess_and_its_interval_are_those_of_a_worked_example():
    def row(value, below, above):
        figures = value, (value - below, value + above)
        return dict(
            zip(
                ("win_share", "win_share_interval", "margin", "margin_interval"),
                figures * 2,
                strict=True,
            )
        )

    found = excess(row(0.5, 0.02, 0.06), row(0.2, 0.03, 0.01), [row(0.15, 0, 0), row(0.19, 0, 0)])
    assert [found["margin"], *found["win_share_interval"]] == pytest.approx([0.3, 0.27, 0.37])


@pytest.mark.slow
def test_exploit_trains_against_any_bot_resumes_and_overwrites_nothing(run, monkeypatch):
    monkeypatch.setattr("brainworks.agents.benchmark.shards.MATCH_SECONDS", 10.0)
    monkeypatch.setattr("brainworks.agents.benchmark.v2.groups.FINE", Effort(0.2, 2))
    monkeypatch.setitem(PPO, "n_steps", 16)
    words = "--minutes", 0.01, "--arena", "box", "--matches", 16, "--out", "out", "--threads", 1
    status, out, _ = run("exploit", "bot:1-camper", *words, "--json")
    result, weights = json.loads(out), Path("out", runs.WEIGHTS).read_bytes()
    assert (status, result) == (0, json.loads(Path("out", runs.EXPLOIT).read_bytes()))
    response, peer = result["response"], result["peer"]
    assert [own["opponent"] for own in (response, peer)] == ["bot:1-camper"] * 2
    assert (response["matches"], response["margin"] > 0) == (16, True)
    assert np.isclose(float(peer["agent"][4:]), result["ladder"]["equivalent_skill"], atol=0.01)
    assert result["excess"]["margin"] == response["margin"] - peer["margin"]
    assert runs.read_manifest(Path("out"))["steps"] > 58_753_024
    assert "Beyond its rating" in run("exploit", "bot:1-camper", *words)[1]
    assert "never overwritten" in run("exploit", "bot:2", *words)[2]
    assert Path("out", runs.WEIGHTS).read_bytes() == weights


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["nobody"], "Unknown agent"),
        (["bot:3", "--start", "bot:4"], "not a pretrained agent"),
        (["bot:3", "--arena", "atrum"], "Did you mean"),
        (["bot:3", "--minutes", 0], "--minutes"),
    ],
)
def test_a_mistake_in_exploit_makes_no_folder(run, words, message):
    status, _, err = run("exploit", *words)
    assert (status, message in err, Path("runs").exists()) == (2, True, False)
