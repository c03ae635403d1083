"""Scripted agents, forfeits, and datasets of an agent's play."""

import math
import runpy
import threading

import gymnasium as gym
import minari
import numpy as np
import pytest
from support.paths import ROOT

from brainworks import InputError, load_arena
from brainworks.agents import Action, Script
from brainworks.agents.collect import collect
from brainworks.agents.match import play_matches
from brainworks.agents.resolve import for_dataset, resolve_agent
from brainworks.core.io.disk import reserve
from brainworks.envs.layout import decode
from brainworks.envs.policies.callables import from_callable

DUEL, EXAMPLES = "BrainWorks/Duel-v0", ROOT / "examples"
Hunter = runpy.run_path(str(EXAMPLES / "hunter.py"))["Hunter"]
Aimbot = runpy.run_path(str(EXAMPLES / "aimbot.py"))["Aimbot"]


def duel(own, other, matches=4, seconds=10, arena="atrium"):
    pair = [from_callable("own", own), resolve_agent(other)]
    return play_matches(pair, load_arena(arena), matches, time_limit=seconds)


def test_a_percept_agrees_with_the_truth_and_keeps_its_moment():
    percepts = []

    class Noting(Hunter):
        def act(self, percept):
            percepts.append(percept)
            return super().act(percept)

    env = gym.make(DUEL, opponent=Noting, privileged=True)
    truths = [env.reset(seed=1)[1]["privileged"]]
    truths += [env.step(env.unwrapped.expert_actions(2))[4]["privileged"] for _ in range(600)]
    sightings = 0
    for step, (percept, (enemy, own, *_)) in enumerate(zip(percepts, truths, strict=False)):
        me = percept.me
        assert (*me.origin, *me.velocity, me.health, me.armor, me.alive) == (*own[:8], own[9])
        assert (percept.time, percept.time_left) == pytest.approx((step / 10, 300 - step / 10))
        if percept.enemies and percept.enemies[0].in_sight:
            sightings += 1
            assert math.dist(percept.enemies[0].origin, enemy[:3]) < 150  # a lag in noticing
    assert sightings > 30
    assert percepts[0].me.ammo == {"gauntlet": 0, "machinegun": 100}
    assert any(item.wait > 0 for item in percepts[-1].items)


def test_routes_and_turns_lead_where_they_say():
    arrivals = []

    class Fetcher(Script):
        def act(self, percept):
            place = next(item.origin for item in percept.items if item.kind == "railgun")
            route = percept.route_to(place)
            self.promised = getattr(self, "promised", route.seconds)
            if "railgun" in percept.me.ammo and self.promised:
                arrivals.append(percept.time - self.promised)
                self.promised = 0
            assert percept.route_to((1e5, 0, 0)) is None
            turn = percept.turn_to(route.waypoint)
            return Action(*percept.keys_to(route.waypoint), *turn, jump=route.jump)

    assert duel(Fetcher, "bot:1-no-firing", 6, 20).errors == ()
    assert len(arrivals) == 6
    assert np.median(np.abs(arrivals)) < 1


@pytest.mark.slow
@pytest.mark.parametrize(("script", "victim"), [(Hunter, "bot:1"), (Aimbot, "random")])
def test_the_examples_win(script, victim):
    played = duel(script, victim, 8, 90)
    assert played.errors == ()
    assert played.scores[:, 0].sum() > played.scores[:, 1].sum()


def test_a_script_that_raises_forfeits_only_that_match(capsys):
    unlucky = []

    class Fragile(Hunter):
        def __init__(self):
            super().__init__()
            self.doomed = self.random.random() < 0.5
            unlucky.append(self.doomed)
            print("chatter")

        def act(self, percept):
            return 1 / 0 if self.doomed and percept.time > 20 else super().act(percept)

    played, sound = duel(Fragile, "bot:1", 8, 30), duel(Hunter, "bot:1", 8, 30)
    assert 0 < sum(unlucky) < 8
    assert played.forfeited.tolist() == [[doomed, False] for doomed in unlucky]
    assert (played.outcomes[unlucky] == (0, 1)).all()
    assert np.array_equal(*(r.stats["shots"][~np.array(unlucky)] for r in (played, sound)))
    assert ["1 / 0" in error for error in played.errors] == [True]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("fault", ["raises", "exits", "chooses what does not exist"])
def test_a_function_forfeits_only_where_it_fails(fault):
    def squeamish(observations):
        dead = decode(observations)["me"]["alive"] == 0
        if dead.any() and fault in ("raises", "exits"):
            raise SystemExit if fault == "exits" else RuntimeError
        return np.zeros((len(observations), 8), int) + 99 * dead[:, None]

    played = duel(squeamish, "bot:2", 16, 12)
    assert np.array_equal(played.forfeited[:, 0], played.stats["deaths"][:, 0] > 0)
    assert 0 < played.forfeited.sum() < 16


@pytest.mark.parametrize("fault", ["raises", "cannot be copied", "remembers", "NaN", "too large"])
def test_a_class_forfeits_only_where_it_fails_and_keeps_its_other_memories(fault):
    class Sound:
        """It turns by a count of its calls, so a lost or doubled step would change its play."""

        def __init__(self, seed):
            self.calls, self.lock = 0, threading.Lock() if fault == "cannot be copied" else None

        def __call__(self, observations):
            self.calls += 1
            return np.tile([1, 0, 0, self.calls % 7, 0, 1, 0, 0], (len(observations), 1))

    class Squeamish(Sound):
        def reset(self, mask):
            self.has_died = getattr(self, "has_died", mask) & ~mask

        def __call__(self, observations):
            dead = decode(observations)["me"]["alive"] == 0
            if fault in ("NaN", "too large"):
                wrong = np.where(dead, math.nan if fault == "NaN" else 99, 0)
                return super().__call__(observations) + wrong[:, None]
            self.has_died |= dead
            if (self.has_died if fault == "remembers" else dead).any():
                raise RuntimeError
            return super().__call__(observations)

    played, sound = duel(Squeamish, "bot:2", 16, 12), duel(Sound, "bot:2", 16, 12)
    lost = played.forfeited[:, 0]
    assert np.array_equal(lost, sound.stats["deaths"][:, 0] > 0)
    assert (0 < lost.sum() < 16, len(played.errors)) == (True, 1)
    assert np.array_equal(*(own.stats["damage"][~lost] for own in (played, sound)))


@pytest.mark.parametrize("fault", ["some first rows", "every call", "the shape"])
def test_a_class_that_fails_at_once_forfeits_as_far_as_it_is_to_blame(fault):
    firsts = []

    class Picky:
        def __init__(self, seed):
            pass

        def __call__(self, observations):
            if not firsts:
                firsts.append(observations.copy())
            if fault == "the shape":
                return np.zeros(8)
            assert fault != "every call"
            assert not (observations == firsts[0][0]).all(axis=1).any()
            return np.zeros((len(observations), 8))

    lost = duel(Picky, "bot:1", 8, 0.1).forfeited[:, 0]
    alike = (firsts[0] == firsts[0][0]).all(axis=1)
    assert not alike.all()
    assert np.array_equal(lost, alike | (fault != "some first rows"))


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda self, percept: None, "must return an Action"),
        (lambda self, percept: Action(yaw=math.nan), "NaN"),
        (lambda self, percept: Action(weapon="railgn"), "Did you mean 'railgun'"),
        (lambda self, percept: percept.route_to((1, math.inf, 3)), "three finite numbers"),
    ],
)
def test_a_scripts_mistake_is_named(act, message):
    played = duel(type("Wrong", (Script,), {"act": act}), "random")
    assert played.summary()[0]["forfeits"] == 4
    assert message in played.errors[0]


@pytest.mark.parametrize(("agent", "task"), [("bot:4", "Hunt"), ("random", "Aim")])
def test_a_dataset_plays_again_in_the_env_that_it_names(tmp_path, monkeypatch, agent, task):
    def write():
        name = f"BrainWorks/{task}-v0"
        return collect(for_dataset(agent), name, {}, 333, 5, tmp_path, 1, lambda share: None)

    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    dataset = minari.load_dataset(write())
    env = dataset.recover_environment()
    assert (dataset.total_steps, dataset.total_episodes > 3) == (333, True)
    for seed, episode in enumerate(dataset, 5):
        first = env.reset(seed=seed)[0]
        observations, rewards, ends, *_ = zip(*map(env.step, episode.actions), strict=True)
        assert np.array_equal(episode.observations, [first, *observations])
        assert (tuple(episode.rewards), tuple(episode.terminations)) == (rewards, ends)
        assert episode.terminations[-1] != episode.truncations[-1]
    with pytest.raises(InputError, match="never overwritten"):
        write()
    assert len(list(tmp_path.iterdir())) == 1


def test_a_dataset_stays_within_the_space_reserved_for_it_and_returns_the_rest(
    tmp_path, monkeypatch
):
    sizes = []

    def noting(path, more):
        sizes.append(path.stat().st_size)
        reserve(path, more)
        sizes.append(path.stat().st_size)

    monkeypatch.setattr("brainworks.agents.collect.reserve", noting)
    monkeypatch.setattr("brainworks.agents.collect.MAX_WORLDS", 2)
    collect(resolve_agent("random"), DUEL, {"time_limit": 30}, 1800, 0, tmp_path, 1, lambda _: None)
    sizes.append(next(tmp_path.rglob("*.hdf5")).stat().st_size)
    assert all(used < kept for kept, used in zip(sizes[1::2], sizes[2::2], strict=True))
    assert 1800 * 1410 < sizes[-1] < 1.2 * 1800 * 1410


def test_a_class_is_reset_once_for_a_batch_of_a_datasets_episodes(tmp_path):
    """Worlds that end early play on, but nothing of that is kept."""
    masks = []

    class Idle:
        def __init__(self, seed):
            self.reset = masks.append

        def __call__(self, observations):
            return np.zeros((len(observations), 8), int)

    options = {"arena": "box", "skill": 5, "frag_limit": 1, "time_limit": 30}
    collect(from_callable("idle", Idle), DUEL, options, 1200, 0, tmp_path, 1, lambda share: None)
    assert len(masks[0]) == 4
    assert all(mask.all() for mask in masks)


def test_a_script_hears_and_sees_what_the_top_bot_does():
    told = []

    class Listener(Script):
        def act(self, percept):
            told.append((percept.sounds, percept.looks, percept.deaths))
            yaw, pitch = percept.turn_to(percept.enemies[0].target) if percept.enemies else (0, 0)
            return Action(yaw=yaw, pitch=pitch)

    env = gym.make("BrainWorks/Duel-v0", arena="box", opponent=Listener).unwrapped
    env.reset(seed=0)
    for _ in range(600):
        *_, info = env.step(env.expert_actions(10))
    heard = {(sound.kind, sound.what) for sounds, _, _ in told for sound in sounds}
    assert {("spawn", None), ("fire", "machinegun"), ("pickup", "shotgun")} <= heard
    assert all(sound.age >= 0.15 for sounds, _, _ in told for sound in sounds)
    assert {look.firing for _, looks, _ in told for look in looks} == {True, False}
    assert told[-1][2] == [0, info["frags"]] != [0, 0]
