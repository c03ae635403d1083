"""The faculties above skill 5, each against a worked case or against the same bot without it."""

import math

import numpy as np
import pytest
from support.paths import ROOT
from support.scenes import Stage, hall, item

import brainworks
from brainworks.arena import kinds
from brainworks.arena.collision import brushes
from brainworks.bots import mind
from brainworks.bots.combat import tracking
from brainworks.bots.profile import parse_bot
from brainworks.bots.tactics.fight_choice import judge_fight, odds_at
from brainworks.core.jit.records import new
from brainworks.core.vec import Vec3, store
from brainworks.diagnostics.studies.duels import StudySettings, duel
from brainworks.engine.loadout import loadout_with
from brainworks.senses.percept import Enemy
from brainworks.sim import events

HALL = hall(size=900)
ROOM = ROOT / "examples/pit.toml"


def face_off(bot, weapon, gap=400, arena=HALL, seed=0):
    stage = Stage(arena, [parse_bot(bot), None], seed)
    stage.place(0, (0, 0), pitch=math.degrees(math.atan2(18, gap)))
    stage.place(1, (gap, 0), yaw=180)
    stage.arm(0, weapon, 200)
    stage.status(0).health = stage.status(1).health = 10_000
    stage.forget()
    return stage


def test_the_top_bot_fires_as_soon_as_it_has_noticed():
    stage = face_off(10, kinds.RAILGUN)
    stage.pin(0)
    stage.ticks_until(lambda: stage.enemies(0))
    stage.minds[0].awake = True
    assert stage.ticks_until(lambda: stage.events(events.FIRE)) == 1


def test_a_bot_that_respawns_in_a_fight_lets_go_of_the_trigger_and_fires():
    def ticks_to_fire(seed):
        stage = face_off(10, kinds.LIGHTNING, seed=seed)
        stage.tick(10)
        stage.status(0).must_release = stage.percepts[0].me.must_release = True
        return stage.ticks_until(lambda: stage.events(events.FIRE), limit=10)

    assert min(map(ticks_to_fire, range(6))) == 2  # any more is spent on aiming


def test_the_course_model_learns_a_steady_weave():
    """The answer is known: the weave is a sine, seen through the senses' lag."""
    model, enemy, errors = new(tracking.CourseModel), new(Enemy, tag=1, on_ground=True), []
    rate, lag = 2 * math.pi / 1.2, 0.075

    def true_y(time):
        return 55 * math.sin(rate * time)

    for tick in range(1, 900):
        then = tick / 20 - lag
        speed = 55 * rate * math.cos(rate * then)
        store(enemy.origin, Vec3(500, true_y(then) + speed * lag, 0))
        store(enemy.velocity, Vec3(0, speed, 0))
        enemy.noticed_at = 50 * tick
        tracking.observe_course(model, enemy, Vec3(0.0, 0.0, 0.0), lag, 320.0)
        errors.append(true_y(then) + tracking.missile_step(model, 0.5).y - true_y(then + 0.5))
    first, last = (np.abs(part).mean() for part in (errors[:12], errors[-100:]))
    assert last < first / 4


@pytest.mark.parametrize(("seed", "order"), [(0, -1), (1, 1)])
def test_a_bot_learns_who_moves_first_from_the_hits_that_it_takes(seed, order):
    stage = Stage(HALL, [10, 10], seed)
    for seat in (0, 1):
        stage.place(seat, (300 * seat, 0), yaw=180 * seat)
        stage.arm(seat, kinds.LIGHTNING, 200)
        stage.status(seat).health = 10_000
    stage.tick(100)
    assert stage.minds[0].course.order == pytest.approx(order, abs=0.2)


def strides(watched):
    """Return the ticks between the side steps of a bot that holds its fire."""
    stage, sides = face_off("bot:10-no-firing-no-fight-choice", kinds.LIGHTNING), []
    for _ in range(1200):
        body = stage.status(0).body
        towards = math.degrees(math.atan2(body.origin.y, body.origin.x - 400))
        stage.place(1, (400, 0), yaw=towards if watched else towards + 180)
        stage.tick()
        sides += [stage.minds[0].footwork.side] * bool(stage.minds[0].footwork.active)
    return np.diff(np.flatnonzero(np.diff(sides)))


def test_side_steps_are_brief_and_one_does_not_foretell_the_next():
    ticks = strides(watched=True)
    assert 3 < ticks.mean() < 7
    assert np.bincount(ticks).max() < 0.7 * len(ticks)
    assert abs(np.corrcoef(ticks[1:], ticks[:-1])[0, 1]) < 0.3
    assert len(strides(watched=False)) == 0


def test_a_rocket_is_held_back_to_meet_a_landing():
    stage = face_off(10, kinds.ROCKET, gap=300)
    stage.minds[0].traits.firing = False
    stage.tick(10)
    stage.place(0, (0, 0), pitch=8)
    stage.place(1, (300, 0, 30))
    stage.status(1).body.velocity.z, stage.minds[0].traits.firing = 400, True
    stage.status(0).weapon_wait, stage.status(0).weapon_phase = 200, 1
    landed = stage.ticks_until(lambda: stage.events(events.DAMAGE), limit=30)
    assert landed == pytest.approx(20 * 2 * 400 / 800, abs=3)
    assert stage.events(events.DAMAGE)[0].amount > 60


@pytest.mark.parametrize(("bot", "hurt"), [("bot:10", True), ("bot:10-no-missile-shots", False)])
def test_a_corner_that_an_enemy_has_just_gone_behind_is_shelled(bot, hurt):
    stage = face_off(
        bot, kinds.ROCKET, arena=hall([brushes.box((340, 30, 0), (360, 300, 200))], size=900)
    )
    stage.minds[0].traits.firing = False
    for tick in range(30):
        stage.place(0, (0, 0), pitch=6)
        stage.place(1, (400, 0 if tick < 8 else 55), yaw=0)
        stage.minds[0].traits.firing = tick > 8
        stage.tick()
    assert (stage.status(1).health < 9990) == hurt


def test_the_odds_are_those_of_the_times_to_kill():
    stage = Stage(HALL, [10, None])
    stage.tick()
    stage.percepts[0].me.health, stage.percepts[0].me.armor = 100, 150
    assert odds_at(stage.bot(0), 400.0) == pytest.approx(math.log(250 / 125))


@pytest.mark.parametrize(
    ("lead", "seconds_left", "presses"), [(0, 5, True), (3, 200, True), (3, 5, False)]
)
def test_a_lead_near_the_end_makes_a_bot_decline_a_close_fight(lead, seconds_left, presses):
    stage = Stage(HALL, [10, None])
    stage.tick()
    percept, tuning = stage.percepts[0], stage.minds[0].traits.tuning
    percept.me.health = round(125 * math.exp(tuning.least_odds + 0.4 * tuning.caution))
    percept.lead = lead
    percept.time_left = 1000 * seconds_left
    stage.minds[0].fight.pressing = False
    judge_fight(stage.bot(0))
    assert stage.minds[0].fight.pressing == presses


def test_a_bot_steps_behind_a_pillar_while_its_railgun_reloads():
    stage = face_off(
        10,
        kinds.RAILGUN,
        gap=600,
        arena=hall([brushes.box((60, 40, 0), (120, 240, 200))], size=900),
    )
    assert stage.ticks_until(lambda: stage.events(events.FIRE))
    assert stage.ticks_until(lambda: not stage.enemies(1)[0].in_sight, limit=16)
    assert stage.ticks_until(lambda: stage.events(events.FIRE), limit=60)


def test_a_gun_comes_before_nearer_armor():
    arena = hall(items=[item("yellow_armor", -400, 0), item("lightning_gun", 500, 0)], size=900)
    stage = Stage(arena, [10])
    stage.place(0, (0, 0))
    stage.ticks_until(lambda: stage.events(events.PICKUP))
    assert stage.events(events.PICKUP)[0].what == kinds.LIGHTNING


def test_the_top_bot_is_there_when_the_red_armor_comes_back():
    arena = brainworks.load_arena("atrium")
    index, waits = (
        arena.entities.items["kind"].tolist().index(kinds.KIND_NAMES.index("red_armor")),
        [],
    )
    for seed in range(5):
        stage = Stage(arena, [10, parse_bot("bot:0-no-firing")], seed)
        for _ in range(4000):
            due = int(stage.world.item_due[index])
            stage.status(0).armor = 0
            stage.tick()
            waits += [stage.world.time - due] * bool(0 < due != stage.world.item_due[index])
    assert len(waits) >= 25
    assert np.median(waits) < 2000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("faculty", "weapon"),
    [
        ("tracking", "lightning_gun"),
        ("footwork", "lightning_gun"),
        ("missile-shots", "rocket_launcher"),
        ("evasion", "rocket_launcher"),
    ],
)
def test_a_faculty_of_the_fight_earns_frags(faculty, weapon):
    study = StudySettings([brainworks.load_arena(ROOM)], 32, 0, 1, loadout_with(weapon))
    assert (
        duel(study, "bot:10", f"bot:10-no-{faculty}", 0.95, lambda share: None)["frag_share"] > 0.51
    )


LEDGE = hall(
    [brushes.box((300, -200, 0), (600, 200, 160))], [item("red_armor", 450, 0, floor=160)], size=900
)


@pytest.mark.parametrize(
    ("bot", "weapon", "health", "gets_it"),
    [
        ("bot:10", kinds.ROCKET, 200, True),
        ("bot:10", kinds.ROCKET, 60, False),
        ("bot:10", kinds.RAILGUN, 200, False),
        ("bot:10-no-rocket-jumping", kinds.ROCKET, 200, False),
        ("bot:5", kinds.ROCKET, 200, False),
    ],
)
def test_a_rocket_jump_takes_a_launcher_and_health_to_spare(bot, weapon, health, gets_it):
    stage = Stage(LEDGE, [parse_bot(bot)])
    stage.arm(0, weapon, 5)
    stage.status(0).health = health
    assert bool(stage.ticks_until(lambda: stage.status(0).armor > 0)) == gets_it
    assert stage.status(0).ammo[weapon] == 5 - gets_it
    if gets_it:
        cost = stage.bot(0).nav.header.rocket_jumps[0].damage
        assert stage.percepts[0].tally.damage_taken == pytest.approx(cost, abs=4)
        assert stage.minds[0].jump_plan.phase == mind.NO_JUMP
