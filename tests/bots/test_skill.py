"""Skill, overrides and styles; what skill never changes; and a bot's account of itself."""

import json

import gymnasium as gym
import numpy as np
import pytest
from scipy.stats import binomtest
from support.scenes import Stage, interpret

import brainworks
from brainworks import InputError
from brainworks.agents.benchmark.ratings import wilson_interval
from brainworks.arena.collision import trace
from brainworks.bots import mind, think
from brainworks.bots import trace_budget as probes
from brainworks.bots.combat import aiming
from brainworks.bots.prefetching import Upcoming
from brainworks.bots.profile import LIMITS, TRAIT_NAMES, parse_bot, traits_of
from brainworks.bots.skill import LATE_FACULTIES, SKILLS, traits_at
from brainworks.core.jit.records import copy_record, new, raw_bytes
from brainworks.diagnostics.arenas.stuck import StuckWatch
from brainworks.diagnostics.studies import duels as studies
from brainworks.diagnostics.studies import habits
from brainworks.engine import controller, stages
from brainworks.sim.command import Command

ATRIUM = brainworks.load_arena("atrium")


def trait(bot, name):
    traits = traits_of(parse_bot(bot))[0]
    return (traits if name in traits.dtype.names else traits["senses"])[name]


@pytest.mark.parametrize("name", ["aim_speed", "aim_accuracy", "hearing", "memory", "sight"])
def test_gradual_traits_rise_at_every_step_and_interpolate(name):
    assert (np.diff([trait(skill, name) for skill in np.arange(0, 5.1, 0.25)]) > 0).all()
    assert trait(2.5, name) == pytest.approx((trait(2, name) + trait(3, name)) / 2)


def test_errors_are_corrected_sooner_at_every_step_and_no_aim_is_perfect():
    assert (np.diff([trait(skill, "reaction") for skill in range(6)]) < 0).all()
    assert trait(5, "aim_accuracy") < 1


@pytest.mark.parametrize(
    ("name", "level"), [("move_while_firing", 2), ("blast_shots", 3), ("strafe_jumping", 4)]
)
def test_abilities_fade_in_below_their_level(name, level):
    shares = [trait(level + step, name) for step in (-1, -0.7, 0, 1)]
    assert shares == pytest.approx([0, 0.3, 1, 1])


def test_a_bot_between_skills_uses_an_ability_for_its_share_of_the_time():
    stage, used, waits = Stage(ATRIUM, [2.3, 1]), [], []
    for _ in range(300):
        stage.tick(20)
        used.append(mind.uses(stage.bot(0), stage.minds[0].traits.dodging))
        waits.append(mind.reaction_ms(stage.minds[0]))
    assert np.mean(used) == pytest.approx(0.3, abs=0.04)
    assert set(waits) == {200, 250}
    assert np.mean(waits) == pytest.approx(235, abs=2)


@pytest.mark.parametrize("name", LATE_FACULTIES)
def test_a_late_faculty_is_off_up_to_skill_5_and_whole_at_the_top(name):
    shares = [trait(skill, name) for skill in SKILLS]
    assert (shares[:6], shares[10]) == ([0] * 6, 1)
    assert (np.diff(shares) >= 0).all()


@pytest.mark.parametrize("skill", [5.01, 6, 8.5, 10])
def test_above_skill_5_the_senses_and_the_wrist_are_an_agents(skill):
    own, agents = (traits_of(parse_bot(bot))[0] for bot in (skill, 5))
    for name in ("senses", "aim_speed", "aim_accuracy"):
        assert own[name] == agents[name]
    assert trait(10, "trigger_delay") == 0


def test_an_agent_can_make_every_turn_that_the_top_bot_does(monkeypatch):
    """What the bot asks of its wrist goes, as controls, through an agent's own controller."""
    stage, asked, turn_view = Stage(ATRIUM, [10, 10]), [], aiming.turn_view

    def spy(wrist, grip, gap, *rest):
        asked.append(gap)
        return turn_view(wrist, grip, gap, *rest)

    monkeypatch.setattr(aiming, "turn_view", spy)
    reasons = set()
    for _ in range(60):
        stage.tick(11)
        if stage.status(0).body.dead:
            continue
        hand = new(controller.Controller, aim_speed=1.0, aim_accuracy=0.862, reaction=0.12)
        copy_record(hand.wrist, stage.minds[0].wrist)
        think.think(bot := stage.bot(0), Upcoming(*bot[:3]))
        pitch, yaw = asked[-1]
        assert abs(pitch) <= 16
        assert abs(yaw) <= 64
        hand.controls[controller.PITCH], hand.controls[controller.YAW] = pitch, yaw
        controller.write_command(hand, stage.percepts[0], command := new(Command))
        turns = [(own.pitch_turn, own.yaw_turn) for own in (command, stage.commands[0])]
        assert turns[0] == turns[1]
        reasons.add(stage.minds[0].aim.reason)
    assert {mind.ATTACKING, mind.PRE_AIMING} <= reasons


@pytest.mark.parametrize("name", TRAIT_NAMES)
def test_any_trait_can_be_overridden(name):
    word, value = name.replace("_", "-"), LIMITS[name][1] if name in LIMITS else True
    spelled = f"bot:1-{word}={value}" if name in LIMITS else f"bot:1-{word}"
    assert trait(spelled, name) == trait({"skill": 1, name: value}, name) == value
    assert trait(f"bot:5-no-{word}", name) == 0


def test_a_name_and_a_dict_give_the_same_bot():
    named = parse_bot(" Bot:4.5-Sniper-no-blast_shots-reaction=0.3-chasing")
    spec = {"skill": 4.5, "style": "sniper", "blast_shots": False, "reaction": 0.3, "chasing": True}
    assert named == parse_bot(spec)
    assert (trait(named, "rail_bias"), trait(named, "dodging")) == (3, True)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("bot:4-no-blast-shot", "Did you mean 'blast-shots'"),
        ("bot:4-", "Unknown trait"),
        ("bot:-4", "Unknown trait|from 0 to 10"),
        ("bot:4-reaction", "reaction=VALUE"),
        ("bot:4-reaction=fast", "reaction must be a number"),
        ("bot:4-reaction=-1", "reaction must be a number"),
        ("bot:4-course-lag=1", "from 0 to 0.25"),
        ("bot:4-timing=9", "from 0 to 8"),
        ("bot:4-dodging=1", "by itself"),
        ("bot:4-no-sniper", "by itself"),
        ({"skill": 4, "dodging": 1}, "True or False"),
        ({"skill": 4, "health": 200}, "Unknown trait 'health'"),
        ({"skill": 4, "style": "tank"}, "Unknown style"),
        ({"dodging": True}, "A skill must be"),
    ],
)
def test_a_bad_bot_is_explained(spec, message):
    with pytest.raises(InputError, match=message):
        gym.make("BrainWorks/Duel-v0", skill=spec)


@pytest.mark.parametrize("skills", [(0, 1), (2.5, 4), (10, 1)])
def test_the_rules_are_the_same_at_every_skill(skills):
    """The commands of one match, given by bots of other skills, play out to the same world."""
    original, replay = Stage(ATRIUM, [3, 5], 7), Stage(ATRIUM, skills, 7)
    replay.pin(0)
    replay.pin(1)
    for _ in range(2000):
        original.run(stages.BOTS)
        replay.commands[:] = original.commands
        for stage in (original, replay):
            stage.run(stages.RULES, stages.SENSES)
    assert original.players["stats"]["deaths"].sum() > 3
    for name in ("worlds", "players"):
        assert np.array_equal(
            *(raw_bytes(getattr(s.engine.state, name)) for s in (original, replay))
        )


@pytest.mark.slow
@pytest.mark.parametrize("budget", [probes.TRACE_BUDGET, 3])
def test_every_bot_keeps_to_its_trace_budget(monkeypatch, budget):
    """The bots run as plain Python here, with a counter on the one search behind every trace."""
    stage = Stage(
        ATRIUM, [10, 5, 8.5, 3, 2, 0.5, parse_bot("bot:5-sniper"), parse_bot("bot:4-rusher")]
    )
    search, think_once, counts = trace._search, think.think, []

    def counted_search(*arguments):
        counts[-1] += 1
        return search(*arguments)

    def counted_think(*arguments):
        counts.append(0)
        think_once(*arguments)

    for _ in range(12):
        stage.tick(150)
        stage.forget()  # so that all scout at once, and then meet again
        stage.minds["scout"]["until"] = 0
        with monkeypatch.context() as patch:
            interpret(patch, stages.BOTS)
            patch.setattr(think, "think", counted_think)
            patch.setattr(think, "TRACE_BUDGET", budget)
            patch.setattr(trace, "_search", counted_search)
            stage.tick(8)
    assert min(budget, 10) <= max(counts) <= budget


@pytest.mark.slow
def test_a_bot_explains_itself():
    env = gym.make("BrainWorks/FreeForAll-v0", skill=[5, "bot:4-camper", {"skill": 3}]).unwrapped
    env.reset(seed=0)
    buffers = []
    for _ in range(1500):
        env.step(np.zeros(8, int))
        buffers.append(json.loads(json.dumps(env.explain(0))))
    fights = [a for a in buffers if a["target"] is not None and a["alive"]]
    assert len(fights) > 20
    assert {a["enemies"][a["target"]]["seat"] for a in fights} <= {0, 2, 3}
    fetching = [a for a in buffers if a["goal"]["kind"] == "item"]
    assert all(a["items"][a["goal"]["item"]]["position"] == a["goal"]["position"] for a in fetching)
    planned = [a for a in fetching if a["plans"] and a["plans"][0]["stops"]]
    wanted = [(a["items"][a["goal"]["item"]]["kind"], a["plans"][0]["stops"]) for a in planned]
    follows = [any(kind in stop for stop in stops) for kind, stops in wanted]
    assert np.mean(follows) > 0.7  # the rest are reflex grabs
    assert max(len(a["plans"]) for a in planned) > 20
    with pytest.raises(InputError, match="opponent"):
        env.explain(3)


@pytest.mark.slow
def test_the_ladder_is_in_order():
    study = studies.StudySettings([ATRIUM], 24, 0, 1)
    for skill in SKILLS[1:]:
        row = studies.duel(study, f"bot:{skill}", f"bot:{skill - 1}", 0.99, lambda share: None)
        assert row["frag_share"] > 0.55


def test_a_place_between_skills_goes_by_the_log_odds():
    assert studies.place_between(2 / 3, 0.8) == pytest.approx(1 / 3)  # odds of 2, and then of 4


@pytest.mark.slow
def test_a_random_player_sometimes_frags_skill_0():
    study = studies.StudySettings([ATRIUM], 16, 0, 1)
    assert study.play(["random", "bot:0"], 16, 0, lambda share: None).stats["frags"][:, 0].any()


def test_the_interval_of_a_win_rate():
    expected = binomtest(83, 100).proportion_ci(0.99, method="wilson")
    assert wilson_interval(83, 100, 0.99) == pytest.approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize("skill", [1, 5, 10])
def test_bots_play_like_players(skill):
    row = habits.habits_of(skill, studies.StudySettings([ATRIUM], 6, 0, 1), lambda share: None)
    assert row["times_stuck"] == 0
    assert row["armed_in_10_s_share"] > 0.8
    assert row["suicide_share"] < 0.1
    assert 0.2 < row["machinegun_hit_share"] < (0.7 if skill <= 5 else 0.8)
    assert 150 < row["mean_speed"] < 340


@pytest.mark.parametrize(("pace", "excused", "stays"), [(3, False, 1), (4, False, 0), (0, True, 0)])
def test_the_watch_for_stuck_bots_can_fire(pace, excused, stays):
    watch = StuckWatch((1,))
    for sample in range(60):
        watch.sample(np.array([[500 + pace * sample, 0, 0]]), np.array([excused]))
    assert watch.stays == stays


@pytest.mark.parametrize(("skill", "timers"), [(2, 0), (2.25, 0.5), (3, 1), (3.49, 1.7), (7.5, 3)])
def test_an_item_timer_fades_in_as_a_square_root(skill, timers):
    assert traits_at(skill)["timing"] == pytest.approx(timers)
