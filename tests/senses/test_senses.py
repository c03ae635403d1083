"""Sight, hearing, memory and item beliefs, in staged scenes."""

import math

import numpy as np
import pytest
from support.scenes import Stage, hall, item

from brainworks.arena import kinds
from brainworks.arena.collision import brushes
from brainworks.core.vec import distance, load
from brainworks.sim import events

WALL = brushes.box((200, -300, 0), (232, 300, 200))  # ahead of a watcher at the origin


def watch(skill, enemy_at, extra=(), items=(), players=2, seed=0):
    """A motionless bot at the origin, facing +x, and a puppet."""
    stage = Stage(hall(extra, items), [skill] + [None] * (players - 1), seed)
    stage.pin(0)
    stage.place(0, (0, 0))
    stage.place(1, enemy_at)
    stage.forget()
    return stage


def noticed(stage, ticks=12):
    stage.tick(ticks)
    return bool(stage.enemies(0))


def at_angle(degrees, gap=800):
    return gap * math.cos(math.radians(degrees)), gap * math.sin(math.radians(degrees))


@pytest.mark.parametrize(("degrees", "seen"), [(0, True), (44, True), (46, False), (180, False)])
def test_field_of_view(degrees, seen):
    assert noticed(watch(5, at_angle(degrees))) == seen


def test_a_wall_hides():
    assert not noticed(watch(5, (800, 0), [WALL]))


def test_an_enemy_half_behind_cover_shows_its_upper_half():
    stage = watch(5, (400, 0), [brushes.box((350, -100, 0), (370, 100, 30))])
    stage.tick(6)
    (enemy,) = stage.enemies(0)
    assert (enemy.whole, enemy.exposed.z) == (False, 18)


@pytest.mark.parametrize(
    ("skill", "gap", "seen"), [(5, 1500, True), (5, 1560, False), (1, 1140, True), (1, 1170, False)]
)
def test_range_of_a_first_sighting(skill, gap, seen):
    assert noticed(watch(skill, (gap, 0))) == seen


@pytest.mark.parametrize(
    ("place", "seen"), [((350, 0), True), ((420, 0), False), ((200, 150), False)]
)
def test_invisibility_narrows_and_shortens_sight(place, seen):
    stage = watch(5, place)
    stage.status(1).powerup_ends[kinds.INVISIBILITY] = 10**6
    assert noticed(stage) == seen


@pytest.mark.parametrize(("skill", "ticks"), [(1, 5), (3, 4), (5, 3), (None, 3)])
def test_a_new_enemy_appears_after_the_reaction_delay(skill, ticks):
    stage = watch(skill, (500, 0))
    assert stage.ticks_until(lambda: stage.enemies(0)) == 1 + ticks


@pytest.mark.parametrize(("skill", "heard"), [(5, True), (1, False)])
def test_a_shot_at_900_units_alerts_the_sharp_of_hearing(skill, heard):
    stage = watch(skill, (-900, 0))
    stage.place(1, (-900, 0), yaw=180)
    stage.order(1, fire=1)
    assert noticed(stage) == heard
    assert all(enemy.heard and not enemy.in_sight for enemy in stage.enemies(0))


@pytest.mark.parametrize(
    ("gap", "pace", "heard"), [(200, 1, False), (80, 1, True), (80, 0.5, False)]
)
def test_footsteps_carry_a_short_way_and_walking_is_silent(gap, pace, heard):
    stage = watch(5, (-gap, -50))
    stage.place(1, (-gap, -50), yaw=90)
    stage.order(1, forward=pace)
    assert noticed(stage) == heard


def test_the_error_of_a_sound_is_bounded_and_does_not_average_away():
    means = []
    for seed in range(12):
        stage = watch(5, (-800, 0), seed=seed)
        stage.place(1, (-800, 0), yaw=180)
        stage.order(1, fire=1)
        stage.tick(5)
        errors = []
        for _ in range(20):
            stage.tick()
            errors.append(np.subtract(load(stage.enemies(0)[0].origin)[:2], (-800, 0)))
        assert np.abs(errors).max() <= 16 + 0.12 * 801
        means.append(np.linalg.norm(np.mean(errors, axis=0)))
    assert np.mean(means) > 40  # twenty independent errors would leave about 18


def test_a_sound_has_no_name_in_a_free_for_all():
    stage = watch(5, (-500, 0), players=3)
    stage.order(1, up=1)
    assert noticed(stage)
    assert stage.enemies(0)[0].who == -1
    stage.place(0, (0, 0), yaw=180)
    stage.tick()
    assert [(enemy.who, enemy.in_sight) for enemy in stage.enemies(0)] == [(1, True)]


@pytest.mark.parametrize(("skill", "seconds"), [(5, 5.0), (1, 3.75)])
def test_a_hidden_enemy_stays_where_it_was_until_forgotten(skill, seconds):
    stage = watch(skill, (600, 590), [WALL])
    stage.place(1, (150, 0))
    stage.tick(10)
    stage.place(1, (900, 0))
    stage.tick()
    assert load(stage.enemies(0)[0].origin)[:2] == (150, 0)
    assert stage.ticks_until(lambda: not stage.enemies(0)) == round(seconds * 20)


def test_a_steady_runner_is_placed_exactly_and_a_change_of_course_is_noticed_late():
    stage = watch(None, (600, -200))
    stage.place(1, (600, -200), yaw=90)
    stage.order(1, forward=1)
    stage.tick(14)

    def error():
        return distance(load(stage.enemies(0)[0].origin), load(stage.status(1).body.origin))

    assert error() < 0.01
    stage.order(1, forward=-1)
    stage.tick()
    assert stage.enemies(0)[0].velocity.y == 320
    stage.tick()
    assert error() > 15
    stage.tick(8)
    assert error() < 0.01


def test_missiles_are_seen_only_in_view():
    for yaw, count in ((0, 1), (180, 0)):
        stage = watch(5, (900, 100))
        stage.place(0, (0, 0), yaw=yaw)
        stage.place(1, (900, 100), yaw=180)
        stage.arm(1, kinds.ROCKET)
        stage.order(1, fire=1)
        stage.tick(4)
        assert stage.percepts[0].missile_count == count


def test_health_is_estimated_from_beeps_and_cries():
    stage = watch(None, (300, 0))
    stage.arm(0, kinds.RAILGUN)
    stage.status(1).armor = 200
    stage.tick(5)
    assert stage.enemies(0)[0].health == 125
    stage.order(0, fire=1)
    stage.tick()
    # 100 dealt would leave 25, but the cry is that of someone above 75. The armour stays unknown.
    assert stage.status(1).health == 91
    assert 75 <= stage.enemies(0)[0].health < 100


def test_a_death_is_public_and_clears_the_track():
    stage = watch(None, (300, 0))
    stage.arm(0, kinds.RAILGUN)
    stage.status(1).health = 10
    stage.tick(5)
    stage.order(0, fire=1)
    stage.tick()
    assert (stage.enemies(0), stage.percepts[0].tally.frags, stage.percepts[0].score) == ([], 1, 1)


def test_every_life_of_an_enemy_is_taken_to_begin_with_its_loadout():
    stage = watch(None, (300, 0))
    stage.arm(0, kinds.RAILGUN)
    stage.players[1].loadout.health = stage.status(1).health = 40
    stage.tick(5)
    stage.order(0, fire=1)
    stage.tick()
    assert (stage.status(1).body.dead, stage.engine.state.awareness[0, 0].health_guesses[1]) == (
        True,
        pytest.approx(40, abs=1),
    )


@pytest.mark.parametrize(("x", "timed"), [(400, True), (900, False)])
def test_a_pickup_behind_a_wall_is_timed_only_if_heard(x, timed):
    stage = watch(5, (x, 0), [WALL], [item("red_armor", x, 0)])
    stage.tick()
    assert stage.events(events.PICKUP)
    belief = stage.percepts[0].items[0]
    assert (belief.timed, belief.due) == (timed, stage.world.item_due[0] if timed else 0)


def test_sight_corrects_a_belief():
    stage = watch(5, (-1500, 0), [WALL], [item("red_armor", 900, 0)])
    belief = stage.percepts[0].items[0]
    stage.world.item_due[0] = 4000
    stage.tick(10)
    assert belief.due == 0
    stage.place(0, (300, 0))
    stage.tick()
    assert (belief.due, belief.timed) == (stage.world.time + 12_500, False)
    stage.ticks_until(lambda: belief.due <= stage.world.time)
    assert stage.world.time == 4000


def test_a_dropped_weapon_is_seen_remembered_and_missed():
    stage = watch(None, (300, 0))
    stage.arm(0, kinds.RAILGUN)
    stage.arm(1, kinds.PLASMA)
    stage.status(1).health = 10
    stage.order(0, fire=1)
    stage.tick(20)
    stage.order(0)
    percept = stage.percepts[0]
    assert (percept.drop_count, percept.drops[0].kind) == (1, kinds.PLASMA)
    stage.place(0, (0, 0), yaw=180)
    stage.players[1].drops["vanishes_at"] = 0
    stage.tick(5)
    assert percept.drop_count == 1
    stage.place(0, (0, 0))
    stage.tick()
    assert percept.drop_count == 0


def test_the_sound_of_a_dropped_powerup_leaves_a_timer_alone():
    stage = watch(5, (900, 0), [WALL], [item("quad", 900, 0)])
    stage.world.item_due[0] = stage.percepts[0].items[0].due = 0
    stage.tick(40)
    drop = stage.players[0].drops[0]
    drop.origin.x, drop.origin.z, drop.kind, drop.amount = 900, 15, kinds.FIRST_POWERUP_KIND, 5
    drop.vanishes_at, stage.players[0].drop_slots = 30_000, 1
    stage.tick()
    assert stage.events(events.PICKUP)
    assert stage.percepts[0].items[0].due == stage.world.item_due[0] == 120_050


def test_the_kind_of_a_sound_is_known_a_reaction_later_and_a_burst_is_one_sound():
    stage = Stage(hall(), [None, None])
    stage.place(0, (0, 0))
    stage.place(1, (-600, 0), yaw=180)
    stage.tick(20)
    percept, before = stage.percepts[0], int(stage.percepts[0].sound_count)
    stage.order(1, fire=1)
    assert stage.ticks_until(lambda: percept.sound_count > before) == 1 + 3
    stage.tick(5)
    assert percept.sound_count == before + 1
    sound = percept.sounds[before % len(percept.sounds)]
    assert (sound.kind, sound.what) == (events.FIRE, kinds.MACHINEGUN)
    assert 0 < math.dist(sound.origin.tolist(), (-600, 0, 24)) < 130
