"""Trains, rotators, pendulums and the wiring's chances, against figures from the rules."""

import math
from collections import Counter

import numpy as np
import pytest
from support.bsp_writer import FLOOR, thing
from support.map_scenes import arena_of, scene
from support.scenes import REST, Sim, Stage

from brainworks.arena import kinds
from brainworks.arena.collision.solids import SOLID
from brainworks.arena.collision.trace import POINT, trace_shape
from brainworks.core.angles import STEP_DEGREES
from brainworks.core.vec import Vec3, load
from brainworks.diagnostics.arenas import fetching
from brainworks.sim import events

ZONE = ((-50, -50, 0), (50, 50, 100))
DECK = ((-64, -64, 0), (64, 64, 16))
BAR = ((-200, -10, 0), (200, 10, 100))


def corner(name, target, origin, **keys):
    return thing("path_corner", targetname=name, target=target, origin=origin, **keys)


def part(sim):
    return sim.world.placement.parts[0]


def test_a_train_carries_its_rider_round_its_corners_at_their_speeds_and_waits():
    sim = scene(
        thing("func_train", box=DECK, target="a", speed=200),
        corner("a", "b", "100 0 0"),
        corner("b", "c", "500 0 0", wait=1, speed=300),
        corner("c", "a", "500 300 0"),
    )
    sim.place(0, (100, 0, 16 + REST))
    places = {}
    while sim.world.time < 7500:
        sim.tick()
        places[int(sim.world.time)] = load(sim.status(0).body.origin)[:2]
    expected = {1000: (300, 0), 2500: (500, 0), 3500: (500, 150), 5250: (300, 150), 7500: (300, 0)}
    assert np.array([places[time] for time in expected]) == pytest.approx(
        np.array([*expected.values()]), abs=0.1
    )


def test_a_blocked_train_loses_time_and_does_no_harm():
    wall = ((302, -200, 0), (320, 200, 200))
    sim = scene(
        thing("func_train", box=((-64, -64, 0), (64, 64, 128)), target="a"),
        corner("a", "b", "0 0 0"),
        corner("b", "a", "600 0 0"),
        at=(200, 0),
        world=[FLOOR, wall],
    )
    sim.tick(ticks=100)
    assert (part(sim).offset.x, sim.status(0).health) == (205, 100)  # 302 - 30 - 64, in steps of 5
    sim.place(0, (0, 500))
    sim.tick(ticks=10)
    assert part(sim).offset.x == 255


@pytest.mark.parametrize(
    ("flags", "start", "end", "normal"),
    [
        (0, (100, -300, 50), (100, 300, 50), (0.5, -math.sqrt(0.75), 0)),  # about z, to the left
        (8, (100, 0, 400), (100, 0, -400), (0.5, 0, math.sqrt(0.75))),  # about y, nose down
        (4, (0, 300, 50), (0, -300, 50), (0, math.sqrt(0.75), 0.5)),  # about x, left side up
    ],
)
def test_a_rotator_turns_about_its_origin(flags, start, end, normal):
    sim = scene(
        thing("func_rotating", box=BAR, origin="400 0 500", speed=30, spawnflags=flags), at=(0, 0)
    )
    sim.tick(ticks=20)
    start, end = (Vec3(*np.add(point, (400.0, 0.0, 500.0))) for point in (start, end))
    hit = trace_shape(sim.game.level.solids, POINT, start, end, SOLID)
    assert hit.normal == pytest.approx(normal, abs=1e-6)
    thickness = 100 if flags == 8 else 10
    point = np.add(start, hit.fraction * np.subtract(end, start)) - (400, 0, 500)
    assert point @ normal == pytest.approx(thickness + 0.125, abs=1e-3)


def test_a_rotator_takes_its_rider_round_and_turns_the_view():
    disc = ((-200, -200, 0), (200, 200, 16))
    sim = scene(thing("func_rotating", box=disc, origin="300 0 0", speed=90))
    sim.place(0, (400, 0, 16 + REST))
    sim.tick(ticks=20)
    assert load(sim.status(0).body.origin) == pytest.approx((300, 100, 16 + REST), abs=0.1)
    assert sim.status(0).body.yaw * STEP_DEGREES == pytest.approx(90, abs=0.1)


def pendulum(**keys):
    return thing("func_pendulum", box=((-20, -20, -266), (20, 20, 0)), origin="0 0 280", **keys)


def test_a_pendulums_period_follows_from_its_length():
    sim, period = scene(pendulum(speed=40, angle=90, phase=0.25), at=(500, 0)), 2 * math.pi
    for _ in range(60):
        sim.tick()
        roll = -40 * math.cos(2 * math.pi * sim.world.time / 1000 / period)
        assert load(part(sim).angles) == pytest.approx((0, 90, roll), abs=0.1)


@pytest.mark.parametrize("walled", [False, True])
def test_a_pendulum_pushes_and_kills_whoever_cannot_give_way(walled):
    walls = [((-200, 80, 0), (200, 100, 200))] * walled
    sim = scene(pendulum(), at=(0, 60), world=[FLOOR, *walls])
    deaths = [e.what for e in sim.tick(ticks=30) if e.kind == events.DEATH]
    assert deaths == [events.CRUSH] * walled
    assert walled or sim.status(0).body.origin.y > 90


def test_time_that_a_train_loses_unseen_is_known_only_once_it_is_seen():
    path = corner("a", "b", "0 0 0"), corner("b", "a", "600 0 0")
    train = thing("func_train", box=((-64, -64, 0), (64, 64, 128)), target="a")
    stage = Stage(arena_of(train, *path), [None, None])
    stage.place(0, (0, 600), yaw=90)
    stage.world.placement.parts[0].lateness = 500
    stage.tick(20)
    believed = stage.percepts[0].placement.parts[0].offset
    assert believed.x == stage.world.time / 10
    stage.place(0, (0, 600), yaw=-90)
    stage.tick(4)
    assert believed.x == stage.world.time / 10 - 50


def test_a_bot_rides_a_train_over_a_gap():
    shores = [((-1024, -1024, -64), (-300, 1024, 0)), ((500, -200, -64), (800, 200, 0))]
    arena = arena_of(
        thing("func_train", box=((-96, -96, -16), (96, 96, 0)), target="a", speed=200),
        corner("a", "b", "-200 0 0", wait=1),
        corner("b", "a", "400 0 0", wait=1),
        thing("item_armor_body", origin="700 0 30"),
        world=shores,
    )
    assert fetching.fetch_each(arena, 4, 0, lambda share: None) == [fetching.FETCHED]


def visits(sim, count, gap=1):
    """Yield the events of each of some visits to the zone."""
    for _ in range(count):
        sim.place(0, (0, 0))
        yield sim.tick(ticks=gap)


EXITS = [
    thing("misc_teleporter_dest", targetname="x", origin=f"{x} 500 30") for x in (-300, 0, 300)
]


@pytest.mark.parametrize(
    "things",
    [
        [thing("trigger_teleport", box=ZONE, target="x")],
        [
            thing("trigger_multiple", box=ZONE, target="t", wait=0.05),
            thing("target_teleporter", targetname="t", target="x"),
        ],
    ],
)
def test_a_teleporter_takes_each_of_its_exits_equally_often(things):
    sim = scene(*things, *EXITS)
    counts = Counter(float(sim.status(0).body.origin.x) for _ in visits(sim, 900))
    assert dict(counts) == pytest.approx({-300: 300, 0: 300, 300: 300}, abs=45)


def gift(name, item):
    return [
        thing("target_give", targetname=name, target=item),
        thing(item, targetname=item, origin="0 500 30"),
    ]


def test_a_random_relay_uses_one_target_each_time():
    sim = scene(
        thing("trigger_multiple", box=ZONE, target="r", wait=0.05),
        thing("target_relay", targetname="r", target="one", spawnflags=4),
        thing("target_relay", targetname="one", target="both"),
        *gift("one", "ammo_slugs"),
        *gift("both", "ammo_rockets"),
        *gift("both", "ammo_cells"),
    )
    ammo, counts = sim.status(0).ammo, Counter()
    for _ in visits(sim, 400):
        counts[tuple(bool(ammo[gun]) for gun in (kinds.RAILGUN, kinds.ROCKET, kinds.PLASMA))] += 1
        ammo[:] = 0
    expected = {(True, False, False): 200, (False, True, True): 200}
    assert dict(counts) == pytest.approx(expected, abs=35)


@pytest.mark.parametrize(("switch", "relay"), [(0, 0), (1, 0), (2, 0), (0, 1), (0, 2)])
def test_what_is_for_one_team_does_nothing(switch, relay):
    sim = scene(
        thing("trigger_multiple", box=ZONE, target="r", spawnflags=switch),
        thing("target_relay", targetname="r", target="k", spawnflags=relay),
        thing("target_kill", targetname="k"),
    )
    sim.tick()
    assert sim.status(0).body.dead == (switch == relay == 0)


@pytest.mark.parametrize(("random", "least", "most"), [(0, 2000, 2000), (1, 1000, 3000)])
@pytest.mark.parametrize("kind", ["target_push", "target_teleporter"])
def test_a_switch_that_acts_as_a_pad_or_teleporter_rests(kind, random, least, most):
    sim = scene(
        thing("trigger_multiple", box=ZONE, target="t", wait=2, random=random),
        thing(kind, targetname="t", target="x"),
        EXITS[0],
    )
    acted = (events.PAD, events.TELEPORT)
    times = [int(sim.world.time) for told in visits(sim, 2400) for e in told if e.kind in acted]
    assert [min(np.diff(times)), max(np.diff(times))] == pytest.approx(
        [least, most], abs=200 * random
    )


@pytest.mark.parametrize(("keys", "degrees"), [({}, 1), ({"random": 30}, 30)])
def test_a_shooters_spread_is_its_random_key(keys, degrees):
    sim = scene(
        thing("trigger_multiple", box=ZONE, target="s", wait=0.05),
        thing("shooter_plasma", targetname="s", origin="0 500 9000", **keys),
    )
    sim.tick(ticks=100)
    x, y, z = (sim.players[0].missiles["velocity"][axis][:100] for axis in "xyz")
    reach = math.sin(math.radians(degrees))
    for slopes in (y / x, z / x):
        assert [slopes.min(), slopes.max()] == pytest.approx([-reach, reach], rel=0.15)


def test_a_corpse_is_not_knocked_back():
    sim = Sim(arena_of())
    sim.place(0, (0, 0), pitch=20)
    sim.place(1, (100, 0))
    corpse = sim.status(1)
    corpse.body.dead, corpse.health, corpse.died_at = True, 0, sim.world.time
    sim.tick({"fire": True}, ticks=5)
    assert corpse.health < 0
    assert load(corpse.body.origin)[:2] == (100, 0)


def test_of_very_many_spots_the_furthest_64_are_drawn():
    spots = [thing("info_player_deathmatch", origin=f"{3 * x} 0 24") for x in range(300)]
    arena = arena_of(spawns=spots)
    first = [Sim(arena, seed=2 * seed).status(0).body.origin.x for seed in range(300)]
    assert [min(first), max(first)] == [3 * (300 - 64), 3 * 299]
