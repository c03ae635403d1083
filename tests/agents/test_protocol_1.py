"""Protocol 1's statistics against known truths, and the command from end to end."""

import functools
import hashlib
import json
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import expit
from support.benchmarks import Tags, check_resumes, matches_in, shrink
from support.paths import DATA

from brainworks import InputError, load_arena
from brainworks.agents.benchmark import benchmark as any_benchmark
from brainworks.agents.benchmark import protocol, ratings, v1
from brainworks.agents.match import play_matches
from brainworks.agents.network.weights import pretrained_files
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.generator import TEST_SEEDS, parse_name
from brainworks.bots.skill import BOT_VERSION

benchmark = functools.partial(any_benchmark, protocol=1)


@pytest.mark.parametrize(
    ("margins", "skill"),
    [
        ([20, 10, -10, -20, -30], 2.5),
        ([9, 6, 3, 0, -3], 4.0),
        ([6, -1, 3, -3, -9], 3.25),  # the two that are out of order count as 1 each
        ([-1, -2, -3, -4, -5], 1.0),
        ([5, 4, 3, 2, 1], 5.0),
    ],
)
def test_equivalent_skill_is_where_the_margin_crosses_zero(margins, skill):
    assert ratings.equivalent_skill(v1.SKILLS, margins) == pytest.approx(skill)


def test_three_wins_in_four_are_191_points():
    values, _ = ratings.bradley_terry(np.array([[0, 1000], [3000, 0]], float))
    assert values == pytest.approx([1000, 1000 + 400 * np.log10(3)], abs=0.1)
    assert np.isfinite(ratings.bradley_terry(np.array([[0, 0], [99, 0]], float))).all()


def test_intervals_cover_known_ratings_about_95_times_in_100():
    np_random, truth = np.random.default_rng(0), np.array([1000, 1300, 1650, 1950, 2250, 1500])
    games = 256 * (np.eye(6, k=1) + np.eye(6)[5] * (np.arange(6) < 4)[:, None]).astype(int)
    covered = []
    for _ in range(400):
        won = np_random.binomial(games, expit((truth[:, None] - truth) / ratings.ELO))
        values, errors = ratings.bradley_terry(won + (games - won).T + 0.0)
        low, high = ratings.rating_interval(values[5], errors[5])
        covered.append(low < truth[5] < high)
    assert 0.92 < np.mean(covered) < 0.98


@pytest.mark.slow
def test_intervals_cover_a_known_skill_about_95_times_in_100(monkeypatch):
    monkeypatch.setattr(ratings, "RESAMPLES", 200)
    np_random, covered = np.random.default_rng(1), []
    for _ in range(300):
        margins = np_random.normal(14 * (3.4 - np.arange(1, 6))[:, None], 15, (5, 64))
        low, high = ratings.skill_interval(v1.SKILLS, margins, np_random)
        covered.append(low < 3.4 < high)
    assert 0.91 < np.mean(covered) < 0.98


def test_intervals_over_three_training_runs_do_too():
    runs = np.random.default_rng(2).normal(3.0, 0.3, (1000, 3))
    covered = [low < 3.0 < high for low, high in map(ratings.mean_interval, runs)]
    assert 0.93 < np.mean(covered) < 0.97


def test_the_protocol_is_balanced_and_its_held_out_arenas_are_reserved():
    assert all(parse_name(name).seed in TEST_SEEDS for name in protocol.ARENAS["held_out"])
    for size in v1.FULL, v1.QUICK:
        entities = v1.schedule(["a", "b"], [("a", "b")], size)
        all_worlds = [*entities.entries[0], *entities.scale, *entities.rivalries]
        assert len({shard.seed for shard in all_worlds}) == len(all_worlds)
        assert [s.seed for s in entities.entries[0]] == [s.seed for s in entities.entries[1]]
        assert np.mean([shard.seat for shard in all_worlds]) == 0.5
        assert all(shard.matches % len(shard.arenas) == 0 for shard in all_worlds)


@pytest.fixture
def small(monkeypatch, tmp_path):
    monkeypatch.setattr(v1, "QUICK", v1.Size(2, 2))
    shrink(monkeypatch, tmp_path, 15.0)
    return tmp_path


@pytest.mark.slow
def test_a_tournament_goes_on_past_an_agent_that_raises(small, capsys):
    result = benchmark("my_agents:broken", "bot:5", "my_agents:Spinner", quick=True, out="out")
    broken, best, spinner = result["agents"]
    assert capsys.readouterr().err.count("1 / 0") == 1
    assert (broken["forfeits"], broken["seen"]["off_ladder"], best["forfeits"]) == (52, "below", 0)
    assert (result["agent"], spinner["track"]) == ("bot:5", "no memory aids")
    assert best["seen"]["rating"] > spinner["seen"]["rating"] > broken["seen"]["rating"]
    assert json.loads((small / "out" / "result.json").read_text()) == result
    rows = matches_in(small / "out")
    own = [r for r in rows if (r["group"], r["agent"], r["opponent"]) == ("seen", "bot:5", "bot:1")]
    assert np.mean([int(row["frags"]) for row in own]) == best["seen"]["opponents"][0]["mean_frags"]


def test_a_row_of_the_csv_can_be_played_again(small):
    benchmark("bot:3", quick=True, out="out")
    rows = matches_in(small / "out")
    for row in rows[:20:3]:
        seated = [resolve_agent(row[key]) for key in ("agent", "opponent")][
            :: 1 - 2 * int(row["seat"])
        ]
        scores = play_matches(seated, load_arena(row["arena"]), 1, int(row["seed"]), 15).scores[0]
        assert scores[int(row["seat"])] == int(row["score"])
        assert scores[1 - int(row["seat"])] == int(row["opponent_score"])


@pytest.mark.slow
def test_an_interrupted_benchmark_resumes_to_the_same_result(small, monkeypatch):
    check_resumes(benchmark, monkeypatch, interrupted_at=20)
    with pytest.raises(InputError, match="never overwritten"):
        benchmark("bot:2", quick=True, out="out")


@pytest.mark.slow
def test_a_folder_of_the_first_release_opens_and_resumes(tmp_path, monkeypatch):
    """Its matches lasted two seconds."""
    monkeypatch.setattr("brainworks.agents.benchmark.shards.MATCH_SECONDS", 2.0)
    shutil.unpack_archive(DATA / "format-1" / "benchmark-folder.zip", tmp_path)
    stored = json.loads((tmp_path / "result.json").read_bytes())
    assert any_benchmark("random", quick=True, out=tmp_path) == stored
    for name in ("result.json", "shards/3.json"):
        (tmp_path / name).unlink()
    kept = {path: path.read_bytes() for path in tmp_path.rglob("*.json")}
    result = any_benchmark("random", quick=True, out=tmp_path)
    assert (result["versions"]["protocol"], result["began_with"]) == (1, stored["versions"])
    assert result["held_out"]["opponents"] == stored["held_out"]["opponents"]
    assert kept == {path: path.read_bytes() for path in kept}
    assert (tmp_path / "shards/3.json").exists()


@pytest.mark.parametrize(
    ("then", "weights", "now"),
    [("champion", "champion-1", "champion-1"), ("expert:4", None, "expert:4@multidiscrete")],
)
def test_a_folder_of_the_first_release_knows_an_agent_whose_name_has_changed(
    tmp_path, monkeypatch, then, weights, now
):
    monkeypatch.setattr("brainworks.agents.benchmark.shards.MATCH_SECONDS", 2.0)
    shutil.unpack_archive(DATA / "format-1" / "benchmark-folder.zip", tmp_path)
    settings = json.loads((tmp_path / "settings.json").read_bytes())
    digest = weights and hashlib.sha256(pretrained_files()[weights].read_bytes()).hexdigest()
    settings["agents"][0] |= {"agent": then, "sha256": digest}
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    assert any_benchmark(then, quick=True, out=tmp_path)["versions"]["bots"] == 1
    (tmp_path / "result.json").write_text("{")
    with pytest.raises(InputError, match="began with agents"):
        any_benchmark(then, quick=True, out=tmp_path)
    assert any_benchmark(now, quick=True, out=tmp_path)["began_with"]["bots"] == 1


@pytest.mark.parametrize("number", [1, 2])
def test_runs_of_one_method_are_pooled(small, number):
    result = benchmark("bot:2", "bot:4", quick=True, pool=True, protocol=number)
    skills = [agent["seen"]["equivalent_skill"] for agent in result["agents"]]
    assert result["seen"]["equivalent_skill"] == pytest.approx(np.mean(skills))
    assert result["rivalries"] == []


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["normalised", "recurrent"])
def test_a_model_plays_as_its_library_would_and_its_name_stays_text(small, kind):
    from sb3_contrib import RecurrentPPO
    from stable_baselines3 import PPO
    from stable_baselines3.common.vec_env import VecNormalize

    from brainworks.envs.sb3 import make_vec_env

    env, name = make_vec_env("BrainWorks/Duel-v0", 2, seed=0, ticks_per_step=10), "=<script>.zip"
    sizes = {"n_steps": 8, "batch_size": 16, "n_epochs": 1, "learning_rate": 0.05, "seed": 0}
    if kind == "normalised":
        model = PPO("MlpPolicy", normaliser := VecNormalize(env), **sizes).learn(16)
        model.save(name)
        with pytest.raises(InputError, match="Save its statistics"):
            resolve_agent(name)
        normaliser.save("vecnormalize.pkl")
        prepare = normaliser.normalize_obs
    else:
        network = {"lstm_hidden_size": 8}
        model = RecurrentPPO("MlpLstmPolicy", env, policy_kwargs=network, **sizes).learn(16)
        model.save(name)
        prepare = np.asarray
    batches = np.random.default_rng(0).uniform(-1, 1, (20, 4, *env.observation_space.shape))
    agent, memory, expected = resolve_agent(name), None, []
    model.set_random_seed(5)
    for batch in batches.astype(np.float32):
        actions, memory = model.predict(prepare(batch), memory)
        expected.append(actions)
    policy, worlds = agent.start(5), np.arange(4)
    for batch, actions in zip(batches.astype(np.float32), expected, strict=True):
        context = SimpleNamespace(
            observations=batch.copy, world_ids=worlds, fresh=np.zeros(4, bool)
        )
        context.view = SimpleNamespace(all_worlds=worlds)
        assert np.array_equal(policy(context), actions)

    any_benchmark(name, quick=True, out="out")
    page = Tags((small / "out" / "report.html").read_text())
    assert ("script" in page.tags, "svg" in page.tags, name in page.text) == (False, True, True)
    assert f",'{name}," in (small / "out" / "matches.csv").read_text()


@pytest.mark.parametrize(
    ("agents", "message"),
    [
        ([], "from 1 to 16 agents"),
        (["bot:2", "bot:2"], "named twice"),
        ([3], "a string or a path, not 3"),
        (["my_agents:idel"], "Did you mean 'idle'"),
        (["no_such_module:act"], "Cannot import no_such_module"),
    ],
)
def test_a_mistake_is_named_before_anything_is_played(small, agents, message):
    with pytest.raises(InputError, match=message):
        benchmark(*agents, out="out")
    assert not (small / "out").exists()


# What the bots of each version do. A new version adds a line, and never changes an old one.
PLAY_OF_VERSION = {1: "179da977877e73ee", 2: "2295301557d348e6"}


def test_the_bots_play_as_their_version_always_has():
    names = ["bot:1", "bot:2", "bot:3-camper", "bot:3-rusher", "bot:3-sniper", "bot:4", "bot:5"]
    arenas = [load_arena(name) for name in ("atrium", "islands", "tower", "random:1000000")]
    played = play_matches(list(map(resolve_agent, names)), arenas, 4, time_limit=60)
    counts = [played.stats[key].tolist() for key in ("shots", "hits", "pickups", "deaths")]
    digest = hashlib.sha256(repr(counts).encode()).hexdigest()[:16]
    assert digest == PLAY_OF_VERSION[BOT_VERSION], "The bots have changed. Raise BOT_VERSION."
