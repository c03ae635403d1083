"""The nine weapons. Every expected figure is worked out by hand from the rules."""

import numpy as np
import pytest
from support.duels import (
    FIRE,
    FOREVER,
    arm,
    damage_to,
    duel,
    of_kind,
    shoot,
    ticks_until,
    velocity_of,
)

from brainworks.arena import kinds
from brainworks.arena.collision.brushes import box
from brainworks.arena.collision.solids import PLAYER_CLIP, SKY
from brainworks.arena.kinds import (
    BFG,
    GAUNTLET,
    GRENADE,
    LIGHTNING,
    MACHINEGUN,
    PLASMA,
    RAILGUN,
    ROCKET,
    SHOTGUN,
)
from brainworks.core.vec import Vec3, load, store
from brainworks.sim import events

WALL = box((300, -500, 0), (332, 500, 500))  # a level shot bursts on it at (299, 0, 50)


def missile_of(sim):
    return sim.players[0].missiles[0]


def plant_grenade(sim, origin, speed=0):
    """Fire a grenade, move it to an origin with a level speed, and play one tick."""
    sim.tick(FIRE)
    store(missile_of(sim).origin, Vec3(*origin))
    store(missile_of(sim).velocity, Vec3(speed, 0, 0))
    sim.tick()


@pytest.mark.parametrize("power", [1, 3])
@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        (GAUNTLET, 50),
        (MACHINEGUN, 7),
        (SHOTGUN, 110),
        (GRENADE, 100),
        (ROCKET, 100),
        (LIGHTNING, 8),
        (RAILGUN, 100),
        (PLASMA, 20),
        (BFG, 100),
    ],
)
def test_a_point_blank_hit_and_its_quad(weapon, damage, power):
    sim = duel(weapon, (50, 0))
    sim.status(0).powerup_ends[kinds.QUAD] = FOREVER * (power == 3)
    sim.status(1).health = 1000
    assert damage_to(shoot(sim, 3), 1) == [damage * power]
    assert sim.status(1).health == 1000 - damage * power
    assert sim.status(0).ammo[weapon] == (100 if weapon == GAUNTLET else 99)


@pytest.mark.parametrize(("weapon", "reach"), [(GAUNTLET, 32), (LIGHTNING, 768), (RAILGUN, 8192)])
@pytest.mark.parametrize(("beyond", "hits"), [(0, 1), (1, 0)])
def test_reach_runs_from_the_muzzle_to_the_near_face(weapon, reach, beyond, hits):
    sim = duel(weapon, (14 + reach + 15 + beyond, 0))
    assert len(damage_to(shoot(sim), 1)) == hits


def test_the_gauntlet_strikes_on_last_ticks_aim_and_a_miss_costs_nothing():
    sim = duel(GAUNTLET, (0, 50))
    assert damage_to(sim.tick({"fire": True, "yaw_turn": 16384}), 1) == []
    assert damage_to(sim.tick(FIRE), 1) == [50]


@pytest.mark.parametrize(
    ("origin", "yaw", "pitch", "up", "muzzle"),
    [
        ((0, 0), 0, 0, 0, (14, 0, 50)),
        ((10.9, -10.9), 0, 0, 0, (24, -10, 50)),
        ((0, 0), 45, 0, 0, (9, 9, 50)),
        ((0, 0), 225, 0, 0, (-9, -9, 50)),
        ((0, 0), 0, -45, 0, (9, 0, 59)),
        ((0, 0), 0, 0, -127, (14, 0, 36)),
    ],
)
def test_the_muzzle_lies_on_whole_units(origin, yaw, pitch, up, muzzle):
    sim = duel(ROCKET)
    sim.place(0, origin, yaw, pitch)
    sim.tick({"fire": True, "up": up})
    assert load(missile_of(sim).source) == muzzle


def share_that_hits(weapon, gap, damage, shots):
    """Shoot at a player whose near face is `gap` from the muzzle."""
    sim, total = duel(weapon), 0
    for _ in range(shots):
        sim.place(1, (14 + gap + 15, 0))
        sim.status(1).health, sim.status(0).weapon_wait = 1000, 0
        arm(sim, 0, weapon)
        total += sum(damage_to(shoot(sim), 1))
    return total / (damage * shots)


def test_pellets_fill_a_square():
    # 512 u out it is 87.5 u wide. The target covers 30 u across, and up to 6.125 u over the muzzle.
    expected = (30 / 87.5) * ((43.75 + 6.125) / 87.5)
    assert share_that_hits(SHOTGUN, 512, 110, 500) == pytest.approx(expected, abs=0.02)


def test_bullets_crowd_the_centre():
    a, b, turn = np.random.default_rng(0).uniform(-1, 1, (3, 100_000))
    sideways, upwards = 50 * a * np.cos(np.pi * turn), 50 * b * np.sin(np.pi * turn)  # at 2048 u
    expected = np.mean((abs(sideways) < 15) & (upwards < 6.125))
    assert share_that_hits(MACHINEGUN, 2048, 7, 2000) == pytest.approx(expected, abs=0.035)


@pytest.mark.parametrize(("weapon", "pierced"), [(RAILGUN, 4), (LIGHTNING, 1)])
def test_only_the_rail_pierces_and_it_stops_at_four(weapon, pierced):
    happened = shoot(duel(weapon, *[(100 * seat, 0) for seat in range(1, 7)]))
    assert [seat for seat in range(7) if damage_to(happened, seat)] == [1, 2, 3, 4][:pierced]


@pytest.mark.parametrize("weapon", [RAILGUN, LIGHTNING, PLASMA])
@pytest.mark.parametrize(("contents", "hits"), [(1, 0), (PLAYER_CLIP, 1)])
def test_walls_stop_shots_and_player_clip_does_not(weapon, contents, hits):
    sim = duel(weapon, (400, 0), extra=[box((200, -99, 0), (201, 99, 99), contents)])
    assert len(damage_to(shoot(sim, 10), 1)) == hits


@pytest.mark.parametrize(("weapon", "speed"), [(ROCKET, 900), (PLASMA, 2000), (BFG, 2000)])
def test_a_missile_flies_from_the_tick_it_is_fired(weapon, speed):
    sim = duel(weapon)
    shoot(sim, 3)
    assert load(missile_of(sim).origin) == (14 + 3 * speed / 20, 0, 50)


def test_a_missile_has_a_whole_velocity_and_none_of_its_owners():
    sim = duel(ROCKET)
    sim.place(0, (0, 0), yaw=45)
    sim.tick({"right": 127}, ticks=5)
    sim.tick({"right": 127, "fire": True})
    assert load(missile_of(sim).velocity) == (636, 636, 0)


@pytest.mark.parametrize(
    ("weapon", "seconds"), [(GRENADE, 2.5), (ROCKET, 15), (PLASMA, 10), (BFG, 10)]
)
def test_fuses(weapon, seconds):
    sim = duel(weapon)
    sim.tick(FIRE)
    assert ticks_until(sim, events.EXPLOSION) == seconds * 20
    assert sim.players[0].missile_count == 0


@pytest.mark.parametrize("weapon", [GRENADE, ROCKET, PLASMA, BFG])
def test_the_sky_swallows_missiles(weapon):
    sim = duel(weapon, extra=[box((100, -500, 0), (132, 500, 500), surface=SKY)])
    assert of_kind(shoot(sim, 5), events.EXPLOSION) == []
    assert sim.players[0].missile_count == 0


@pytest.mark.parametrize(("weapon", "damage"), [(GRENADE, 100), (ROCKET, 100), (PLASMA, 20)])
def test_stepping_into_a_missile_is_a_direct_hit(weapon, damage):
    sim = duel(weapon)
    shoot(sim, 4)
    x, y, z = load(missile_of(sim).origin)
    sim.place(1, (x, y, z))
    (hit,) = [e for e in of_kind(sim.tick(), events.DAMAGE) if e["target"] == 1]
    assert (hit["amount"], hit["splash"]) == (damage, False)


def test_a_missile_passes_through_its_owner():
    sim = duel(ROCKET)
    sim.tick(FIRE)
    sim.place(0, (200, 0))
    assert of_kind(sim.tick(ticks=10), events.EXPLOSION) == []


def test_a_missile_keeps_the_quad_it_was_fired_with():
    sim = duel(PLASMA, (1000, 0))
    sim.status(0).powerup_ends[kinds.QUAD] = 100
    assert damage_to(shoot(sim, 12), 1) == [60]


def test_a_grenade_arcs_and_bounces():
    sim = duel(GRENADE)
    shoot(sim, 11)
    t = 0.55  # it leaves at 700 (1, 0, 0.2) / 1.0198 = (686, 0, 137)
    arc = (14 + 686 * t, 0, 50 + 137 * t - 400 * t**2)
    assert load(missile_of(sim).origin) == pytest.approx(arc, abs=0.01)
    sim.tick()  # it lands at t = 0.563, falling at 313.5 u/s
    assert load(missile_of(sim).origin) == pytest.approx((400.3, 0, 1.125), abs=0.5)
    assert load(missile_of(sim).velocity) == pytest.approx((445.9, 0, 203.8), abs=0.5)


@pytest.mark.parametrize(("speed", "rests"), [(55, True), (62, False)])
def test_a_grenade_rests_once_it_rebounds_below_40(speed, rests):
    sim = duel(GRENADE)
    plant_grenade(sim, (500, 0, 0.5), speed)  # it lands falling at 15 u/s
    before = load(missile_of(sim).origin)
    sim.tick()
    assert (load(missile_of(sim).origin) == before) == rests


def test_a_resting_grenade_bursts_underfoot():
    sim = duel(GRENADE)
    plant_grenade(sim, (500, 0, 0.5))
    sim.place(1, (500, 0))
    assert damage_to(sim.tick(), 1) == [100]


def test_grenade_splash_reaches_150():
    sim = duel(GRENADE, (500, 16 + 75), (500, -16 - 150))
    plant_grenade(sim, (500, 0, 0.5))
    happened = sim.tick(ticks=50)
    assert (damage_to(happened, 1), damage_to(happened, 2)) == ([50], [])


def test_a_resting_grenade_does_not_blast_through_its_floor():
    sim = duel(GRENADE, (500, 0), extra=[box((400, -99, 100), (600, 99, 116))])
    plant_grenade(sim, (500, 0, 116.5))
    happened = sim.tick(ticks=50)
    assert len(of_kind(happened, events.EXPLOSION)) == 1
    assert damage_to(happened, 1) == []


@pytest.mark.parametrize(
    ("weapon", "gap", "damage"),
    [
        (ROCKET, 30, [75]),
        (ROCKET, 60, [50]),
        (ROCKET, 100, [16]),
        (ROCKET, 119, [1]),
        (ROCKET, 120, []),
        (BFG, 60, [50]),
        (PLASMA, 10, [7]),
        (PLASMA, 20, []),
    ],
)
def test_splash_fades_with_the_gap_to_the_grown_box(weapon, gap, damage):
    happened = shoot(duel(weapon, (284, 16.9 + gap), extra=[WALL]), 10)
    (explosion,) = of_kind(happened, events.EXPLOSION)
    assert explosion["origin"].tolist() == (299, 0, 50)
    assert damage_to(happened, 1) == damage


def test_quad_triples_splash():
    sim = duel(ROCKET, (284, 16 + 90), extra=[WALL])
    sim.status(0).powerup_ends[kinds.QUAD] = FOREVER
    assert damage_to(shoot(sim, 10), 1) == [75]


def test_splash_pushes_away_from_a_point_below_the_blast():
    sim = duel(ROCKET, (284, 76), extra=[WALL])
    shoot(sim, 7)
    away = np.array([284 - 299, 76, 24.125 - 50 + 24])
    assert velocity_of(sim, 1) == pytest.approx(5 * 50 * away / np.linalg.norm(away), abs=0.01)


@pytest.mark.parametrize(("height", "damage"), [(45, [50]), (60, [])])
def test_cover_must_hide_the_centre_and_all_eight_probes(height, damage):
    sim = duel(ROCKET, (284, 76), extra=[WALL, box((200, 30, 0), (300, 34, height))])
    assert damage_to(shoot(sim, 10), 1) == damage


def test_a_rocket_jump_costs_half_and_pushes_in_full():
    sim = duel(ROCKET)
    sim.place(0, (0, 0), pitch=87.89)
    shoot(sim)
    assert sim.status(0).health == 50
    assert velocity_of(sim).z == pytest.approx(500, abs=0.5)


def test_the_fastest_fire_never_fills_the_missile_table():
    sim, most = duel(ROCKET), 0
    sim.status(0).powerup_ends[kinds.HASTE] = FOREVER
    for tick in range(600):
        arm(sim, 0, ROCKET if tick < 300 else PLASMA)
        sim.tick(FIRE)
        most = max(most, sim.players[0].missile_count)
    assert most >= 10_000 // 76 + 8  # 10 s of bolts, and the 5 s of rockets before them
    assert sim.world.lost == 0
