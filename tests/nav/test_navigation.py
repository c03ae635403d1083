"""Routes come from geometry alone, and a bot can really follow them."""

import numpy as np
import pytest
from support.scenes import Stage, item

import brainworks
from brainworks.arena.collision import brushes
from brainworks.arena.kinds import KIND_NAMES
from brainworks.arena.level import PAD, PORTAL
from brainworks.arena.model import Arena
from brainworks.arena.packing import Blueprint, pack
from brainworks.arena.placed import PlacedSpawn, PlacedTrigger
from brainworks.bots.mind import ITEM, set_goal
from brainworks.bots.movement.navigation import find_self, follow_route
from brainworks.core.clock import NEVER
from brainworks.core.vec import Vec3, load
from brainworks.diagnostics.arenas.fetching import FETCHED, fetch_each
from brainworks.nav import graph
from brainworks.nav.build import build_nav
from brainworks.sim import events

START = brushes.box((-256, -128, -32), (256, 128, 0))
FAR_AWAY = brushes.box((-256, 4000, -32), (256, 4256, 0))
SPAWNS = [PlacedSpawn(Vec3(-200.0, 0.0, 24.0), 0.0), PlacedSpawn(Vec3(0.0, 4100.0, 24.0), 0.0)]


def course(extra, prize, floor, triggers=()):
    """A platform over the void, with red armour somewhere beyond it."""
    items = [item("red_armor", *prize, floor)]
    return Arena("course", pack(Blueprint([START, FAR_AWAY, *extra], SPAWNS, items, triggers)))


def platform(west, height):
    return brushes.box((west, -128, height - 32), (west + 384, 128, height))


def stairs(riser, count):
    return [
        brushes.box((256 + 32 * i, -128, -32), (288 + 32 * i, 128, riser * (i + 1)))
        for i in range(count)
    ]


def column(x, height):
    return Vec3(x - 24.0, -24.0, 0.0), Vec3(x + 24.0, 24.0, height)


WAY_BACK = PlacedTrigger(PORTAL, Vec3(600, 90, -200), Vec3(640, 128, -100), Vec3(-200, 0, 24))
COURSES = {
    "stairs": (course([*stairs(16, 6), platform(448, 96)], (600, 0), 96), graph.WALK),
    "climb": (course([brushes.box((256, -128, -32), (640, 128, 40))], (500, 0), 40), graph.CLIMB),
    "drop": (course([platform(256, -200)], (560, 0), -200, [WAY_BACK]), graph.DROP),
    "leap": (course([platform(448, 0)], (700, 0), 0), graph.LEAP),
    "pad": (
        course(
            [platform(640, 256)],
            (900, 0),
            256,
            [PlacedTrigger(PAD, *column(150, 8), Vec3(560.0, 0.0, 380.0))],
        ),
        graph.STEER,
    ),
    "portal": (
        course(
            [platform(2000, 500)],
            (2300, 0),
            500,
            [PlacedTrigger(PORTAL, *column(150, 96), Vec3(2050.0, 0.0, 524.0))],
        ),
        graph.STEER,
    ),
}


def route_kinds(arena, origin, item_index=0):
    nav = build_nav(arena).nav
    spot, goal, kinds = graph.locate(nav, origin), nav.header.item_goals[item_index], set()
    if graph.travel_time(nav, spot, goal) >= graph.UNREACHABLE:
        return None
    while spot != nav.header.goal_spots[goal]:
        link = nav.spots[spot].links[graph.route_of(nav, spot, goal).link]
        spot = link.to
        kinds.add(link.kind)
    return kinds


def ticks_to_fetch(stage, index, limit):
    def taken():
        return any(e.target == index and e.actor == 0 for e in stage.events(events.PICKUP))

    return stage.ticks_until(taken, limit)


@pytest.mark.parametrize("name", COURSES)
def test_each_kind_of_link_is_found_and_taken(name):
    arena, kind = COURSES[name]
    found = route_kinds(arena, Vec3(-200.0, 0.0, 24.0))
    assert kind in found or (name == "drop" and graph.LEAP in found)
    for seed, start in enumerate([(-200, 0), (-100, 100), (60, -100), (230, 90)]):
        stage = Stage(arena, ["bot:3-no-prediction", None], seed)  # a planner shuns one-way trips
        stage.place(0, start, yaw=90 * seed)
        stage.place(1, (0, 4100))
        assert ticks_to_fetch(stage, 0, 140)
        assert stage.players[0].stats.deaths == 0


@pytest.mark.parametrize(
    ("extra", "floor"),
    [
        ([platform(600, -200)], -200),
        ([platform(600, 0)], 0),
        ([brushes.box((256, -128, -32), (900, 128, 80))], 80),
    ],
    ids=["a drop with no way back", "a gap too wide", "a wall too high"],
)
def test_there_is_no_route_where_no_move_leads(extra, floor):
    assert route_kinds(course(extra, (800, 0), floor), Vec3(-200.0, 0.0, 24.0)) is None


def fetched(arena, skill=4):
    return [outcome == FETCHED for outcome in fetch_each(arena, skill, 0, lambda share: None)]


@pytest.mark.parametrize("places", [(320, 390), (390, 320), (320, 355, 390)])
def test_every_item_that_hangs_over_one_leap_is_fetched(places):
    planks = [brushes.box((x, -1, -32), (x + 384, 1, 0)) for x in (-128, 448)]
    items = [item("armor_shard", x, 0, 70, hanging=True) for x in places]
    spawns = [PlacedSpawn(Vec3(x, 0.0, 24.0), 0.0) for x in (-100.0, 0.0)]
    arena = Arena("leap", pack(Blueprint(planks, spawns, items)))
    assert fetched(arena) == [True] * len(places)


@pytest.mark.parametrize(("health", "order"), [(8, ["health", "red_armor"]), (60, ["red_armor"])])
def test_a_bot_heals_before_a_fall_that_would_kill_it(health, order):
    way_back = PlacedTrigger(PORTAL, Vec3(600, 90, -400), Vec3(640, 128, -300), Vec3(-100, 0, 24))
    items = [item("red_armor", 560, 0, -400), item("health", -230, 100)]
    blueprint = Blueprint([START, FAR_AWAY, platform(256, -400)], SPAWNS, items, [way_back])
    stage, taken = Stage(Arena("cliff", pack(blueprint)), [4, None]), []
    stage.place(0, (100, 0))
    stage.place(1, (0, 4100))
    stage.status(0).health, stage.minds[0].sent_for = health, 1
    for _ in range(120):
        stage.tick()
        taken += [KIND_NAMES[event.what] for event in stage.events(events.PICKUP)]
    assert taken == order


def test_a_bot_below_a_ledge_is_not_taken_to_be_on_it():
    nav = build_nav(course([], (0, 0), 0)).nav
    spots = nav.spots.copy()
    low = graph.spot_at(nav, Vec3(0.0, 0.0, 24.0))
    column, high = graph.column_at(nav.header, 0.0, 0.0), low + 1
    spots["origin"]["z"][high], spots["next_in_column"][high] = 56.0, low
    columns = np.where(np.arange(len(nav.columns)) == column, high, nav.columns)
    stepped = nav._replace(spots=spots, columns=columns)
    found = [graph.spot_at(stepped, Vec3(0.0, 0.0, z)) for z in (33.0, 47.0, 81.0)]
    assert found == [low, high, graph.NOWHERE]


def test_travel_time_on_open_ground_is_distance_over_speed():
    nav = build_nav(course([], (200, 0), 0)).nav
    spot = graph.locate(nav, Vec3(-200.0, 0.0, 24.0))
    assert graph.travel_time(nav, spot, nav.header.item_goals[0]) == pytest.approx(1.25, abs=0.1)


def test_atrium_is_connected_and_uses_every_kind_of_link():
    tables = build_nav(brainworks.load_arena("atrium"))
    links = tables.spots["links"]
    assert set(links["kind"][links["to"] >= 0]) >= {*range(graph.BOARD + 1), graph.STEER}
    assert not tables.spots["trapped"].any()
    assert (tables.spots["region"] >= 0).all()
    assert (tables.routes["time"] != graph.NO_ROUTE).mean() > 0.99


def test_a_bot_fetches_every_item_of_atrium_about_as_fast_as_the_route_says():
    arena = brainworks.load_arena("atrium")
    entities, nav, ratios = arena.entities, build_nav(arena).nav, []
    for index in range(entities.item_count):
        for spawn in entities.spawns[index % 3 : entities.spawn_count : 3]:
            stage, origin = Stage(arena, [3, None], index), load(spawn.origin)
            stage.place(0, origin._replace(z=origin.z + 1))
            stage.place(1, (0, 0, 10**6))
            stage.forget()
            stage.status(0).health, stage.status(0).owns[:], stage.status(0).ammo[:] = 40, 1, 0
            for due in (stage.world.item_due, stage.percepts[0].items["due"]):
                due[:], due[index] = NEVER, 0
            expected = graph.travel_time(
                nav, graph.locate(nav, origin), nav.header.item_goals[index]
            )
            ticks = ticks_to_fetch(stage, index, round(20 * (1.5 * expected + 1.5)))
            assert ticks, (index, origin)
            ratios.append(ticks / 20 / max(expected, 0.5))
    assert 0.8 < np.median(ratios) < 1.1


@pytest.mark.parametrize("start", [(-627, 351, 24.125), (-690, 351, 24.125), (-497, 448, 200.125)])
def test_a_bot_does_not_halt_beside_a_spot_that_lies_just_over_a_cell_border(start):
    stage = Stage(brainworks.load_arena("atrium"), [1, None])
    stage.place(0, start)
    stage.place(1, (0, 0, 10**6))
    stage.forget()
    stage.pin(0)
    stage.tick(2)
    bot = stage.bot(0)
    find_self(bot)
    for index in range(bot.level.entities.item_count):
        place = load(bot.level.entities.items[index].origin)
        set_goal(bot.mind.goal, ITEM, bot.nav.header.item_goals[index], place)
        follow_route(bot)
        assert any(load(bot.mind.travel.direction))
