"""Knockback, armour, death, score and statistics, against figures worked out by hand."""

import pytest
from support.duels import (
    FIRE,
    FOREVER,
    arm,
    damage_to,
    duel,
    hit,
    of_kind,
    origin_of,
    shoot,
    velocity_of,
)
from support.scenes import REST

from brainworks.arena import kinds
from brainworks.arena.kinds import LIGHTNING, RAILGUN, ROCKET, SHOTGUN
from brainworks.arena.level import PORTAL
from brainworks.arena.placed import PlacedTrigger
from brainworks.core.vec import Vec3
from brainworks.sim import events
from brainworks.sim.status import NOBODY


def scores(sim):
    return sim.players["score"].tolist()


@pytest.mark.parametrize(
    ("damage", "speed", "timer"), [(7, 35, 50), (50, 250, 100), (100, 500, 200), (300, 1000, 200)]
)
def test_knockback(damage, speed, timer):
    sim = duel()
    sim.status(1).health, sim.status(1).armor = 1000, 200
    hit(sim, 1, damage)
    assert velocity_of(sim, 1) == (speed, 0, 0)
    assert (sim.status(1).body.timer, sim.status(1).body.knocked_back) == (timer, True)


def test_each_pellet_pushes_but_only_the_first_starts_the_timer():
    sim = duel(SHOTGUN, (50, 0), seed=1)  # the victim moves first
    sim.status(1).health = 200
    shoot(sim)
    assert (velocity_of(sim, 1), sim.status(1).body.timer) == ((550, 0, 0), 50)


def test_the_map_does_not_knock_back():
    sim = duel()
    hit(sim, 1, 10, NOBODY, events.FALL)
    assert (velocity_of(sim, 1), sim.status(1).body.timer) == ((0, 0, 0), 0)


@pytest.mark.parametrize(
    ("damage", "armor", "left"),
    [
        (7, 100, (98, 95)),
        (50, 100, (83, 67)),
        (100, 100, (66, 34)),
        (100, 20, (20, 0)),
        (1, 100, (100, 99)),
        (50, 0, (50, 0)),
    ],
)
def test_armour_takes_66_percent_rounded_up(damage, armor, left):
    sim = duel()
    sim.status(1).armor = armor
    hit(sim, 1, damage)
    assert (sim.status(1).health, sim.status(1).armor) == left


@pytest.mark.parametrize(
    ("suit", "damage", "lost"),
    [
        (False, {"amount": 7, "attacker": 1}, 3),
        (False, {"amount": 1, "attacker": 1}, 1),
        (True, {"amount": 7}, 3),
        (True, {"amount": 1}, 1),
        (True, {"amount": 90, "splash": True}, 0),
        (True, {"amount": 10, "attacker": NOBODY, "cause": events.FALL}, 0),
    ],
)
def test_the_suit_and_ones_own_weapon_halve_damage(suit, damage, lost):
    sim = duel()
    sim.status(1).powerup_ends[kinds.BATTLE_SUIT] = FOREVER * suit
    hit(sim, 1, **damage)
    assert sim.status(1).health == 100 - lost


def test_splash_still_pushes_a_suit():
    sim = duel()
    sim.status(1).powerup_ends[kinds.BATTLE_SUIT] = FOREVER
    hit(sim, 1, 90, splash=True)
    assert velocity_of(sim, 1) == (450, 0, 0)


@pytest.mark.parametrize(
    ("damage", "attacker", "expected"),
    [(99, 0, [0, 0]), (100, 0, [1, 0]), (200, 1, [0, -1]), (100, NOBODY, [0, -1])],
)
def test_scoring(damage, attacker, expected):
    sim = duel()
    hit(sim, 1, damage, attacker)
    assert scores(sim) == expected
    assert sim.status(1).body.dead == any(expected)


def test_a_death_counts_once():
    sim = duel()
    hit(sim, 1, 100)
    hit(sim, 1, 100)
    assert scores(sim) == [1, 0]


def test_a_dead_players_rocket_still_scores():
    sim = duel(ROCKET, (500, 0))
    sim.tick(FIRE)
    hit(sim, 0, 100, attacker=1)
    sim.tick(ticks=15)
    assert scores(sim) == [1, 1]


@pytest.mark.parametrize(("seed", "expected"), [(0, [1, 0]), (1, [0, 1])])
def test_the_seed_picks_who_shoots_first(seed, expected):
    sim = duel(RAILGUN, seed=seed)
    sim.place(1, (500, 0), yaw=180)
    arm(sim, 1, RAILGUN)
    sim.tick(FIRE, FIRE)
    assert scores(sim) == expected


def body_in_the_way(damage):
    """Seat 1 lies on the line from seat 0's muzzle to seat 2's feet."""
    sim = duel(LIGHTNING, (400, 0), (480, 0))
    hit(sim, 1, damage, NOBODY, events.FALL)
    sim.place(0, (0, 0), pitch=5.625)  # 13 u high at the body, and 5 u at the feet
    return sim


@pytest.mark.parametrize(("damage", "shots_stopped"), [(100, 5), (139, 1), (140, 0)])
@pytest.mark.parametrize("respawned", [False, True])
def test_a_corpse_stops_shots_until_it_is_gibbed(damage, shots_stopped, respawned):
    sim = body_in_the_way(damage)
    if respawned:
        sim.tick({}, FIRE, ticks=35)
    assert sim.status(1).body.dead != respawned
    happened = sim.tick(FIRE, ticks=shots_stopped + 1)
    assert (damage_to(happened, 1), damage_to(happened, 2)) == ([], [8])


@pytest.mark.parametrize(("ticks", "damage"), [(128, []), (130, [8])])
def test_a_corpse_goes_six_and_a_half_seconds_after_the_respawn(ticks, damage):
    sim = body_in_the_way(100)
    sim.tick({}, FIRE, ticks=35)
    sim.tick(ticks=ticks)
    assert damage_to(shoot(sim), 2) == damage


def test_level_shots_and_runners_pass_over_a_corpse():
    sim = body_in_the_way(100)
    sim.place(0, (0, 0))
    assert damage_to(shoot(sim), 2) == [8]
    sim.tick({"forward": 127}, ticks=28)
    assert origin_of(sim).x > 420
    assert origin_of(sim).z == REST


def test_a_corpse_drags():
    sim = duel()
    hit(sim, 1, 100)
    sim.status(1).body.timer = 0
    sim.tick()
    assert velocity_of(sim, 1).x == (500 - 20) * 0.7


@pytest.mark.parametrize(
    ("regenerates", "before", "after"),
    [
        (False, (125, 150), (124, 149)),
        (False, (100, 100), (100, 100)),
        (True, (50, 150), (65, 149)),
        (True, (99, 0), (110, 0)),
        (True, (100, 0), (105, 0)),
        (True, (198, 0), (200, 0)),
    ],
)
def test_decay_and_regeneration_come_once_a_second(regenerates, before, after):
    sim = duel()
    status = sim.status(0)
    status.health, status.armor = before
    status.powerup_ends[kinds.REGENERATION] = FOREVER * regenerates
    for ticks, expected in [(19, before), (1, after), (19, after)]:
        sim.tick(ticks=ticks)
        assert (status.health, status.armor) == expected


@pytest.mark.parametrize(("x", "killed"), [(1029, True), (1031, False)])
def test_a_telefrag_kills_through_any_protection(x, killed):
    portal = PlacedTrigger(PORTAL, Vec3(-9, -9, 0), Vec3(9, 9, 9), Vec3(1000, 0, 24), 90)
    sim = duel(RAILGUN, (x, 0), triggers=[portal])
    victim = sim.status(1)
    victim.health, victim.armor, victim.powerup_ends[kinds.BATTLE_SUIT] = 200, 200, FOREVER
    sim.tick()
    assert (victim.body.dead, scores(sim)) == (killed, [killed, 0])
    assert sim.players[0].stats.frags[events.TELEFRAG] == killed


def test_the_void_kills_256_below_the_lowest_brush():
    sim = duel(size=5000)
    sim.status(0).powerup_ends[kinds.BATTLE_SUIT] = FOREVER
    sim.place(0, (6000, 0, 0))
    assert of_kind(sim.tick(ticks=17), events.DEATH) == []  # 289 u down, of 64 + 256
    (death,) = of_kind(sim.tick(), events.DEATH)
    assert (death["what"], scores(sim)) == (events.VOID, [-1, 0])
    stats = sim.players[0].stats
    assert (stats.deaths, stats.suicides, stats.frags.sum()) == (1, 1, 0)
    sim.tick(FIRE, ticks=35)
    assert not sim.status(0).body.dead


@pytest.mark.parametrize(("health", "band"), [(200, 75), (58, 50), (57, 25), (9, 0)])
def test_a_cry_of_pain_tells_the_quarter_of_health_left(health, band):
    sim = duel(LIGHTNING, (100, 0))
    sim.status(1).health = health
    assert [cry["amount"] for cry in of_kind(shoot(sim), events.PAIN)] == [band]


def test_cries_of_pain_are_over_700_ms_apart():
    sim = duel(LIGHTNING, (100, 0))
    sim.status(1).health = 1000
    assert [t for t in range(31) if of_kind(sim.tick(FIRE), events.PAIN)] == [0, 15, 30]


@pytest.mark.parametrize(
    ("weapon", "others", "hits", "damage", "frags"),
    [
        (SHOTGUN, [(50, 0)], 1, 100, 1),  # the eleventh pellet meets nobody alive
        (RAILGUN, [(100, 0), (200, 0)], 1, 200, 2),
        (RAILGUN, [(0, 100)], 0, 0, 0),
        (ROCKET, [(100, 0), (84, 76)], 1, 150, 1),  # and the shooter's own splash is not counted
    ],
)
def test_statistics_of_one_shot(weapon, others, hits, damage, frags):
    sim = duel(weapon, *others)
    shoot(sim, 5)
    stats = sim.players[0].stats
    counted = [table[weapon] for table in (stats.shots, stats.hits, stats.damage, stats.frags)]
    assert counted == [1, hits, damage, frags]
    assert sim.players["stats"]["deaths"].sum() == frags
