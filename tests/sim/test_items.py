"""Items, holdables and drops, against figures worked out by hand."""

import math

import pytest
from support.duels import FIRE, FOREVER, damage_to, duel, hit, of_kind, origin_of, ticks_until

from brainworks.arena import kinds
from brainworks.arena.collision.brushes import box
from brainworks.arena.kinds import KIND_NAMES, POWERUP_NAMES, RAILGUN, WEAPON_NAMES
from brainworks.arena.placed import PlacedItem
from brainworks.core.vec import Vec3, load
from brainworks.sim import events
from brainworks.sim.status import NOBODY

USE = {"use": True}
SPOT = (500, 0)

# kind: (what it raises, by how much, cap, respawn in seconds)
ITEMS = {
    "machinegun": ("machinegun", 40, 200, 5),
    "shotgun": ("shotgun", 10, 200, 5),
    "grenade_launcher": ("grenade_launcher", 10, 200, 5),
    "rocket_launcher": ("rocket_launcher", 10, 200, 5),
    "lightning_gun": ("lightning_gun", 100, 200, 5),
    "railgun": ("railgun", 10, 200, 5),
    "plasma_gun": ("plasma_gun", 50, 200, 5),
    "bfg": ("bfg", 20, 200, 5),
    "bullets": ("machinegun", 50, 200, 40),
    "shells": ("shotgun", 10, 200, 40),
    "grenades": ("grenade_launcher", 5, 200, 40),
    "rockets": ("rocket_launcher", 5, 200, 40),
    "lightning_ammo": ("lightning_gun", 60, 200, 40),
    "slugs": ("railgun", 10, 200, 40),
    "cells": ("plasma_gun", 30, 200, 40),
    "bfg_ammo": ("bfg", 15, 200, 40),
    "armor_shard": ("armor", 5, 200, 25),
    "yellow_armor": ("armor", 50, 200, 25),
    "red_armor": ("armor", 100, 200, 25),
    "small_health": ("health", 5, 200, 35),
    "health": ("health", 25, 100, 35),
    "large_health": ("health", 50, 100, 35),
    "mega_health": ("health", 100, 200, 35),
}
HOLDABLES = {"medkit": kinds.MEDKIT, "personal_teleporter": kinds.TELEPORTER}


def item(kind, x=500.0, **options):
    return PlacedItem(KIND_NAMES.index(kind), Vec3(x, 0.0, 100.0), **options)


def scene(kind, seed=0, **options):
    """One item at SPOT, present at once even if it is a powerup."""
    sim = duel(items=[item(kind, **options)], seed=seed)
    sim.world.item_due[0] = 0
    return sim


def visit(sim, spot=SPOT):
    """Stand seat 0 on a spot for one tick, and return how many items it took."""
    sim.place(0, spot)
    taken = len(of_kind(sim.tick(), events.PICKUP))
    sim.place(0, (0, 0))
    return taken


def gauge(sim, name):
    """Return the container and the key of a number in seat 0's status."""
    status = sim.status(0)
    return (status.ammo, WEAPON_NAMES.index(name)) if name in WEAPON_NAMES else (status, name)


def seconds_to_respawn(sim):
    return ticks_until(sim, events.ITEM_RESPAWN) / 20


def test_every_kind_is_tested():
    assert {*ITEMS, *HOLDABLES, *POWERUP_NAMES, "gauntlet"} == set(KIND_NAMES)


@pytest.mark.parametrize("kind", ITEMS)
def test_amount_and_respawn(kind):
    name, amount, _, respawn = ITEMS[kind]
    sim, before = scene(kind), int(name == "health")
    holder, key = gauge(sim, name)
    holder[key] = before
    assert (visit(sim), holder[key]) == (1, before + amount)
    assert sim.players[0].stats.pickups[KIND_NAMES.index(kind)] == 1
    owned = {WEAPON_NAMES[weapon] for weapon in sim.status(0).owns.nonzero()[0]}
    assert owned == {"gauntlet", "machinegun", kind} & set(WEAPON_NAMES)
    assert seconds_to_respawn(sim) == respawn


@pytest.mark.parametrize("kind", ITEMS)
@pytest.mark.parametrize("room", [0, 1])
def test_at_the_cap_only_weapons_are_taken(kind, room):
    name, _, cap, _ = ITEMS[kind]
    sim = scene(kind)
    holder, key = gauge(sim, name)
    holder[key] = cap - room
    assert (visit(sim), holder[key]) == (room or kind in WEAPON_NAMES, cap)


def test_a_gauntlet_comes_without_ammo():
    sim = scene("gauntlet")
    sim.status(0).owns[0] = 0
    assert (visit(sim), sim.status(0).owns[0], sim.status(0).ammo[0]) == (1, 1, 0)


@pytest.mark.parametrize(("before", "after"), [(4, 10), (9, 10), (10, 11), (50, 51)])
def test_a_placed_weapon_tops_up_or_adds_one(before, after):
    sim = scene("railgun")
    sim.status(0).ammo[RAILGUN] = before
    visit(sim)
    assert (sim.status(0).ammo[RAILGUN], sim.status(0).weapon) == (after, kinds.MACHINEGUN)


@pytest.mark.parametrize(
    ("inside", "outside"),
    [
        ((450, 0), (449.5, 0)),
        ((544, 0), (544.5, 0)),
        ((500, 36), (500, 36.5)),
        ((500, -36), (500, -36.5)),
        ((500, 0, 52), (500, 0, 52.5)),  # the item rests at 15.125, and a tick's fall is 1 u
    ],
)
def test_reach(inside, outside):
    sim = scene("slugs")
    assert (visit(sim, outside), visit(sim, inside)) == (0, 1)


def test_reach_goes_through_walls():
    sim = duel(items=[item("slugs")], extra=[box((470, -99, 0), (480, 99, 200))])
    assert visit(sim, (454, 0)) == 1


@pytest.mark.parametrize(("hanging", "height"), [(False, 15.125), (True, 100)])
def test_items_fall_to_the_floor_unless_they_hang(hanging, height):
    spot = scene("slugs", hanging=hanging).game.level.entities.items[0]
    assert load(spot.origin) == pytest.approx((500, 0, height))


def test_a_taken_item_is_gone_until_it_respawns():
    sim = scene("slugs", amount=3, respawn=2)
    assert [tick for tick in range(81) if visit(sim)] == [0, 40, 80]
    assert sim.status(0).ammo[RAILGUN] == 9


def test_an_item_may_never_respawn():
    sim = scene("slugs", respawn=-1)
    assert (visit(sim), ticks_until(sim, events.ITEM_RESPAWN, limit=1000)) == (1, None)


@pytest.mark.parametrize(("respawn", "waits"), [(4, {2, 3, 4, 5}), (1, {1, 2})])
def test_jitter_gives_whole_seconds_and_at_least_one(respawn, waits):
    sim = scene("railgun", respawn=respawn, jitter=2)
    assert {visit(sim) * seconds_to_respawn(sim) for _ in range(40)} == waits


def test_a_spawn_group_shows_one_member_at_a_time_drawn_uniformly():
    places = [500.0, 700.0, 900.0]
    sim = duel(items=[item("railgun", x, respawn=1, spawn_group="a") for x in places])
    present, history = 0, []
    for _ in range(150):
        assert [visit(sim, (x, 0)) for x in places] == [index == present for index in range(3)]
        (respawn,) = of_kind(sim.tick(ticks=20), events.ITEM_RESPAWN)
        present = respawn["target"]
        history.append(present)
    assert [history.count(index) for index in range(3)] == pytest.approx([50] * 3, abs=18)


def test_powerups_first_appear_between_30_and_60_seconds():
    sim = duel(items=[item("quad", 100.0 * (index + 1)) for index in range(100)])
    assert of_kind(sim.tick(ticks=599), events.ITEM_RESPAWN) == []
    thirds = [len(of_kind(sim.tick(ticks=n), events.ITEM_RESPAWN)) for n in (201, 200, 200)]
    assert sum(thirds) == 100
    assert min(thirds) > 20


@pytest.mark.parametrize("kind", POWERUP_NAMES)
def test_a_powerup_runs_from_the_last_whole_second(kind):
    sim, seconds = scene(kind), 60 if kind == "flight" else 30
    ends, which = sim.status(0).powerup_ends, POWERUP_NAMES.index(kind)
    sim.tick(ticks=29)
    visit(sim)  # at 1.5 s
    assert ends[which] == ends.sum() == 1000 + seconds * 1000
    sim.tick(ticks=seconds * 20 - 10)
    assert ends[which] > 0
    sim.tick()
    assert ends[which] == 0
    assert sim.world.time / 1000 + seconds_to_respawn(sim) == pytest.approx(121.5)


def test_powerup_time_stacks():
    sim = scene("quad", respawn=5)
    assert sum(visit(sim) for _ in range(101)) == 2
    assert sim.status(0).powerup_ends[kinds.QUAD] == 60_000


@pytest.mark.parametrize("kind", HOLDABLES)
def test_only_one_holdable_is_carried(kind):
    sim = scene(kind)
    assert (visit(sim), sim.status(0).holdable) == (1, HOLDABLES[kind])
    assert seconds_to_respawn(sim) == 60
    for held in HOLDABLES.values():
        sim.status(0).holdable = held
        assert visit(sim) == 0


@pytest.mark.parametrize(("health", "after", "kept"), [(1, 125, 0), (124, 125, 0), (150, 150, 1)])
def test_the_medkit_heals_to_125_and_takes_the_weapons_tick(health, after, kept):
    sim = duel(RAILGUN, (100, 0))
    status = sim.status(0)
    status.health, status.holdable = health, kinds.MEDKIT
    shots = len(damage_to(sim.tick(USE | FIRE), 1))
    assert (status.health, status.holdable == kinds.MEDKIT, shots) == (after, kept, kept)


def test_the_personal_teleporter_goes_to_a_spawn_spot():
    sim = duel()
    sim.status(0).holdable = kinds.TELEPORTER
    assert len(of_kind(sim.tick(USE), events.TELEPORT)) == 1
    assert origin_of(sim)[1:] == (-15968, 24 + 9 + 1)
    assert sim.status(0).holdable == kinds.NO_HOLDABLE


def kill_carrier(weapon=RAILGUN, ammo=3, powerups=(), **scenery):
    """Kill seat 1 at SPOT, facing +x, and return the world with what was dropped."""
    sim = duel(kinds.MACHINEGUN, SPOT, **scenery)
    status = sim.status(1)
    status.weapon, status.ammo[weapon] = weapon, ammo
    status.powerup_ends[list(powerups)] = 12_900
    hit(sim, 1, 100, NOBODY, events.FALL)
    return sim, [drop for drop in sim.players[1].drops if drop.vanishes_at > 0]


@pytest.mark.parametrize(
    ("weapon", "ammo", "dropped"), [(0, 3, []), (1, 3, []), (RAILGUN, 0, []), (2, 1, [2])]
)
def test_which_weapons_are_dropped(weapon, ammo, dropped):
    assert [drop.kind for drop in kill_carrier(weapon, ammo)[1]] == dropped


def test_drops_fan_out():
    sim, drops = kill_carrier(powerups=[kinds.QUAD, kinds.HASTE])
    assert [KIND_NAMES[drop.kind] for drop in drops] == ["railgun", "quad", "haste"]
    assert not sim.status(1).powerup_ends.any()
    for drop, yaw in zip(drops, [0, math.pi / 4, math.pi / 2], strict=True):
        *level, lift = load(drop.velocity)
        assert level == pytest.approx([150 * math.cos(yaw), 150 * math.sin(yaw)], abs=0.01)
        assert 150 <= lift <= 250


def test_a_dropped_weapon_adds_all_its_ammo_and_a_powerup_its_seconds_left():
    sim, _ = kill_carrier(powerups=[kinds.QUAD])
    sim.status(0).ammo[RAILGUN] = 50
    assert (visit(sim), visit(sim)) == (2, 0)
    assert (sim.status(0).ammo[RAILGUN], sim.status(0).powerup_ends[kinds.QUAD]) == (60, 12_000)


@pytest.mark.parametrize(("ticks", "taken"), [(598, 1), (600, 0)])
def test_a_drop_stops_at_a_wall_falls_and_lasts_30_seconds(ticks, taken):
    sim, (drop,) = kill_carrier(extra=[box((540, -99, 0), (560, 99, 200))])
    sim.tick(ticks=ticks)
    assert load(drop.origin) == pytest.approx((540 - 15 - 1.125, 0, 15.125))
    assert visit(sim) == taken


def test_the_dead_take_nothing():
    sim = scene("mega_health")
    sim.status(0).powerup_ends[kinds.REGENERATION] = FOREVER
    hit(sim, 0, 100, NOBODY, events.FALL)
    assert (visit(sim), sim.status(0).health) == (0, 0)
