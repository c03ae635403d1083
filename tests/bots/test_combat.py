"""How bots scout, pick targets and weapons, aim and fire."""

import math

import numpy as np
import pytest
from support.scenes import Stage, hall

from brainworks.arena import kinds
from brainworks.arena.collision import brushes
from brainworks.bots import mind
from brainworks.bots.combat.accuracy import History, TargetPosition, damage_rate, form_at
from brainworks.bots.combat.weapon_choice import weapon_score
from brainworks.bots.tactics.scouting import scouting_point
from brainworks.core.jit.records import new
from brainworks.sim import events
from brainworks.sim.ruleset import STANDARD_RULESET
from brainworks.sim.status import Status

HALL = hall()


def face_off(skill, weapon, gap=400, arena=HALL, players=2, seed=0):
    """A bot at the origin whose crosshair is on a sturdy puppet."""
    stage = Stage(arena, [skill] + [None] * (players - 1), seed)
    stage.place(0, (0, 0), pitch=math.degrees(math.atan2(18, gap)))
    stage.place(1, (gap, 0))
    stage.arm(0, weapon)
    stage.status(1).health = 10_000
    stage.forget()
    return stage


def held_still(stage, condition, limit=100):
    """Play until a condition holds, undoing the bot's own running."""

    def check():
        body = stage.status(0).body
        body.origin.x = body.origin.y = body.velocity.x = body.velocity.y = 0
        return condition()

    return stage.ticks_until(check, limit)


@pytest.mark.parametrize(
    ("skill", "seconds"), [(5, 0.45), (4, 0.6), (3, 0.6), (2, 0.75), (1, 0.75)]
)
def test_the_first_rail_shot_takes_three_reactions(skill, seconds):
    delays = []
    for seed in range(8):
        stage = face_off(skill, kinds.RAILGUN, seed=seed)
        stage.pin(0)  # so that it does not look away before it has noticed
        noticing = stage.ticks_until(lambda s=stage: s.enemies(0))
        stage.minds[0].awake = True
        delays.append(noticing + held_still(stage, lambda s=stage: s.events(events.FIRE)))
    assert seconds <= (min(delays) - 1) / 20 <= seconds + 0.1


@pytest.mark.parametrize(
    ("bot", "gap", "lead"), [("bot:2", 360, 128), ("bot:2", 900, 192), ("bot:2-no-leading", 900, 0)]
)
def test_the_lead_on_a_runner(bot, gap, lead):
    """On top of the flight come half a tick (8 u), and the longer way to the meeting point."""
    stage = face_off(bot, kinds.ROCKET, gap)
    stage.pin(0)
    stage.place(1, (gap, -150), yaw=90)
    stage.order(1, forward=1)
    stage.tick(10)
    runner = stage.status(1).body.origin.y
    stage.minds[0].awake = True
    stage.tick()
    further = 320 * (math.hypot(gap, lead) - gap) / 900 * (0.2 if gap > 450 else 1)
    assert stage.minds[0].aim.point.y - runner == pytest.approx(lead + 8 + further, abs=6)


@pytest.mark.parametrize(
    ("skill", "gap", "at_floor"), [(3, 400, True), (5, 400, True), (2, 400, False), (1, 400, False)]
)
def test_rockets_go_for_the_floor_from_skill_3(skill, gap, at_floor):
    stage = face_off(skill, kinds.ROCKET, gap)
    held_still(stage, lambda: stage.minds[0].aim.reason == mind.ATTACKING)
    assert (stage.minds[0].aim.point.z < 1) == at_floor


def test_no_rocket_is_aimed_at_the_floor_or_fired_at_close_quarters():
    stage = face_off("bot:5-no-weapon-choice-no-dodging-fighting-distance=100", kinds.ROCKET, 100)
    assert held_still(stage, lambda: stage.events(events.FIRE), 60) is None
    assert stage.minds[0].aim.point.z > 20


@pytest.mark.parametrize(("weapon", "ticks"), [(kinds.MACHINEGUN, 6), (kinds.RAILGUN, 0)])
def test_a_fast_weapon_fires_on_after_the_target_vanishes(weapon, ticks):
    stage = face_off(5, weapon)
    held_still(stage, lambda: stage.commands[0].fire)
    stage.place(1, (-1900, 1900))
    stage.tick()
    assert held_still(stage, lambda: not stage.commands[0].fire) - 1 == ticks


def test_weapon_scores_with_no_history():
    me = new(Status, weapon=-1, ammo=200)
    scores = [
        weapon_score(
            me,
            STANDARD_RULESET[0],
            weapon,
            form_at(new(History), STANDARD_RULESET[0], weapon, TargetPosition(384.0, 0.0)),
            125.0,
        )
        for weapon in range(9)
    ]
    assert scores == pytest.approx([1.1, 13.0, 25.2, 22.7, 30.8, 27.6, 17.4, 29.4, 81.7], abs=0.15)


def test_the_best_weapon_is_drawn():
    order = [kinds.BFG, kinds.ROCKET, kinds.PLASMA, kinds.LIGHTNING, kinds.SHOTGUN]
    order += [kinds.GRENADE, kinds.RAILGUN]
    for first, best in enumerate(order):
        stage = face_off(3, kinds.MACHINEGUN, 384)
        stage.status(0).owns[order[first:]], stage.status(0).ammo[order[first:]] = 1, 100
        held_still(stage, lambda s=stage: s.status(0).selected != kinds.MACHINEGUN)
        assert stage.status(0).selected == best


def test_the_damage_rate_is_the_maximum_times_accuracy_times_firing_share():
    history = new(History)
    history.weapons[kinds.MACHINEGUN].zones[:] = (900, 270, 270 * 7, 100)  # 30% and 90%
    form = form_at(history, STANDARD_RULESET[0], kinds.MACHINEGUN, TargetPosition(500.0, 10.0))
    assert damage_rate(form, STANDARD_RULESET[0], kinds.MACHINEGUN) == pytest.approx(0.27 * 70)


def test_accuracy_is_learned_where_the_shots_were_fired():
    stage = face_off(5, kinds.MACHINEGUN, 768)
    stage.status(0).ammo[kinds.MACHINEGUN] = 200

    def pin_both():
        stage.place(1, (768, 0))

    held_still(stage, pin_both, 360)
    stats, history = stage.players[0].stats, stage.minds[0].history
    measured = stats.hits[kinds.MACHINEGUN] / stats.shots[kinds.MACHINEGUN]
    assert measured > 0.5
    assert form_at(
        history, STANDARD_RULESET[0], kinds.MACHINEGUN, TargetPosition(768.0, 0.0)
    ).hit_rate == pytest.approx(measured, abs=0.02)
    zones = history.weapons[kinds.MACHINEGUN].zones["shots"]
    assert zones[6] > 0.9 * zones.sum()  # level, at 768 u
    assert (
        form_at(
            history, STANDARD_RULESET[0], kinds.MACHINEGUN, TargetPosition(1280.0, 0.0)
        ).hit_rate
        > 0.304
    )
    assert form_at(
        history, STANDARD_RULESET[0], kinds.RAILGUN, TargetPosition(384.0, 0.0)
    ).hit_rate == pytest.approx(0.76)


@pytest.mark.parametrize("weak", [1, 2])
def test_the_weaker_of_two_equal_enemies_is_the_target(weak):
    stage = face_off(4, kinds.MACHINEGUN, players=3)
    stage.place(1, (400, 100))
    stage.place(2, (400, -100))
    stage.engine.state.awareness[0, 0].health_guesses[1:3] = 100
    stage.engine.state.awareness[0, 0].health_guesses[weak] = 25
    stage.pin(0)
    stage.tick(6)
    stage.minds[0].awake = True
    stage.tick()
    assert [e.who for e in stage.enemies(0) if e.tag == stage.minds[0].focus.target_tag] == [weak]


def test_a_bot_turns_towards_a_noise_and_finds_its_maker():
    stage = face_off(3, kinds.MACHINEGUN)
    stage.place(1, (-600, 0))
    stage.order(1, up=1)
    assert stage.ticks_until(lambda: any(enemy.in_sight for enemy in stage.enemies(0)), 30)


def test_in_a_corridor_a_bot_scouts_only_along_it():
    walls = [brushes.box((-1500, y, 0), (1500, y + 32, 200)) for y in (-96, 64)]
    stage = face_off(3, kinds.MACHINEGUN, arena=hall(walls))
    stage.place(1, (0, 1500))
    stage.pin(0)
    stage.tick()
    bot, points, changes = stage.bot(0), [], []
    for bot.percept.time in range(0, 30_000, 50):
        bot.mind.traces_left, before = 24, bot.mind.scout.until
        point = scouting_point(bot)
        if bot.mind.scout.until != before:
            changes.append(bot.percept.time)
            points.append(point)
    points = np.array(points)
    assert np.abs(points[:, 1]).max() < 64
    assert points[:, 0].min() < -900 < 900 < points[:, 0].max()
    assert 1000 <= np.diff(changes).min() <= np.diff(changes).max() <= 1500


@pytest.mark.parametrize(("skill", "moves"), [(1, False), (2, True)])
def test_a_beginner_stands_still_to_shoot(skill, moves):
    stage = face_off(skill, kinds.RAILGUN, 1000)
    assert stage.ticks_until(lambda: stage.events(events.FIRE))
    pressed = []
    for _ in range(25):
        stage.tick()
        pressed.append(stage.commands[0].forward or stage.commands[0].right)
    assert any(pressed) == moves
