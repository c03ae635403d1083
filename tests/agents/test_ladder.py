"""Protocol 2's estimate and its stopping rule, against worked examples and known truths."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import ttest_1samp

from brainworks.agents.benchmark import summary
from brainworks.agents.benchmark.v2 import groups, ladder, scale
from brainworks.agents.benchmark.v2.ladder import Rung, estimate
from brainworks.agents.benchmark.v2.series import Series
from brainworks.arena.library import arena_for
from brainworks.bots.skill import BOT_VERSION


def sure(margin):
    return Rung(10**6, margin, 100.0, 10**6)


@pytest.mark.parametrize(
    ("margins", "found"),
    [
        ({6: 3, 6.5: -1}, (6.375, 6.37, 6.38)),
        ({5: 10, 7: -10}, (6, 5, 7)),  # nothing is known of the rungs between
        ({1: -5, 3: -9}, (0.5, 0, 1)),
        ({0: -5, 1: -9}, (0, 0, 0)),
        ({9: 5}, (9.5, 9, 10)),
        ({9: 5, 10: 1}, (10, 10, 10)),
    ],
)
def test_worked_examples(margins, found):
    assert estimate({skill: sure(own) for skill, own in margins.items()}) == pytest.approx(found)


def test_a_rung_is_ruled_out_when_students_test_says_so():
    np_random, verdicts = np.random.default_rng(0), []
    for _ in range(200):
        margins = np_random.normal(6, 10, 16)
        ahead = ttest_1samp(margins, 0, alternative="greater").pvalue < (1 - ladder.TEST_LEVEL) / 2
        assert (estimate({4: Rung.of(margins, [0] * 16)}).low == 4) == ahead
        verdicts.append(ahead)
    assert 50 < sum(verdicts) < 150


def test_differences_between_arenas_are_not_noise():
    assert Rung.of([11, 13, -21, -23], list("aabb")) == (4, -5, 2, 2)
    assert Rung.of([1, 2, 6], list("aab")) == (3, 3, 7, 2)  # b's own variance is not known


def test_a_narrow_interval_is_not_enough_while_the_ladders_end_is_unplayed():
    rungs = {0.5: sure(-9), 1: sure(-20)}
    assert not ladder.is_precise(rungs, 0.3)
    assert ladder.is_precise(rungs | {0: sure(-1)}, 0.3)


def test_goalless_draws_are_not_a_lead():
    assert estimate({skill: Rung.of([0] * 8, [0] * 8) for skill in (0, 5, 10)}) == (0, 0, 10)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(ladder.RUNGS.tolist()), st.floats(-40, 40), min_size=1))
def test_the_interval_holds_the_estimate_and_every_block_is_played_near_it(margins):
    found = estimate({skill: Rung(8, own, 50.0, 4) for skill, own in margins.items()})
    blocks = ladder.spread(found, 0.2, 8)
    assert found.low <= found.skill + 1e-9
    assert found.skill <= found.high + 1e-9
    assert sum(blocks.values()) == 8
    assert all(abs(skill - found.skill) < 0.7 + found.high - found.low for skill in blocks)


def simulated(group, truth, slope, np_random):
    """Play a series whose margins are drawn: skewed, whole, and apart from arena to arena."""
    series, names = Series("agent", group), sorted(set(group.arenas))
    offsets = dict(zip(names, np.linspace(-9, 9, len(names)), strict=True))
    while not series.is_over:
        parts = []
        for shard in series.next_batches()[0].shards:
            seeds = range(shard.seed, shard.seed + shard.matches)
            arenas = [arena_for(shard.arenas, seed) for seed in seeds]
            mean = 25 * np.tanh(slope * (truth - float(shard.opponent[4:])) / 25)
            noise = 2.5 * (np_random.gamma(16, size=shard.matches) - 16)
            margins = np.round(mean + noise + [offsets[name] for name in arenas])
            parts.append({"arenas": arenas, "scores": [[margin, 0] for margin in margins]})
        series.record(parts)
    return ladder.estimate(series.rungs), series


@pytest.mark.slow
@pytest.mark.parametrize(("scope", "slope", "trials"), [("headline", 9, 200), ("quick", 5, 300)])
def test_under_the_stopping_rule_intervals_cover_the_truth(scope, slope, trials):
    np_random, group = np.random.default_rng(1), groups.groups_of(scope)[0]
    truths = np_random.uniform(0.2, 9.8, trials)
    found, every = zip(*(simulated(group, t, slope, np_random) for t in truths), strict=True)
    skills, lows, highs = np.array(found).T
    assert 0.93 <= np.mean((lows <= truths) & (truths <= highs)) < 0.995
    if scope == "headline":
        assert np.mean(abs(skills - truths) < 0.3) > 0.98
        assert np.mean([series.is_precise for series in every]) > 0.9
        near = [
            sum(rung.matches for skill, rung in series.rungs.items() if abs(skill - truth) < 1)
            / len(summary.margins(series.played))
            for series, truth in zip(every, truths, strict=True)
        ]
        assert np.mean(near) > 0.7


@pytest.mark.parametrize("group", ["seen", "held_out"])
def test_the_stored_scale_is_of_todays_bots_and_rises_by_their_odds(group):
    study, bots = scale.ladder_study(group), scale.bot_ratings(group)
    assert (study["bots"], bots["bot:1"]["rating"]) == (BOT_VERSION, 1000)
    assert study["matches"] >= 200
    for row in study["rows"][2:]:
        step = bots[row["bot"]]["rating"] - bots[row["against"]]["rating"]
        assert step == pytest.approx(400 * np.log10(row["wins"] / (1 - row["wins"])), abs=10)
    between = scale.rating_of({"equivalent_skill": 6.5, "skill_interval": (6, 7)}, group)
    assert between["rating_interval"] == [bots["bot:6"]["rating"], bots["bot:7"]["rating"]]
    assert between["rating"] == pytest.approx(np.mean(between["rating_interval"]))
