"""Clusters, traffic, the pickup search and respawn timing."""

from collections import Counter

import numpy as np
import pytest
from support.scenes import Stage, floor_arena, hall, item

import brainworks
from brainworks.arena import kinds
from brainworks.arena.collision import brushes
from brainworks.arena.kinds import KIND_NAMES
from brainworks.arena.placed import PlacedSpawn
from brainworks.bots import mind
from brainworks.bots.explain import explain
from brainworks.bots.items import plan_search
from brainworks.bots.items.clusters import survey_arena
from brainworks.bots.items.needs import nearest_useful_item, usefulness
from brainworks.bots.items.resources import rank_weapons
from brainworks.bots.items.survey import Survey
from brainworks.bots.items.timing import expected_at, is_timed
from brainworks.bots.tactics.goals import draw_destination
from brainworks.bots.tactics.traffic import Traffic, count_traffic, encounter_rate
from brainworks.core.jit.records import new
from brainworks.core.vec import Vec3, store
from brainworks.senses.percept import Percept
from brainworks.sim import events


def alone(bot, items, health=100, extra=(), seed=0):
    """A bot at the origin, and an opponent on a far perch."""
    cell = brushes.box((-2100, -2100, 1000), (-1900, -1900, 1016))
    spawns = [
        PlacedSpawn(Vec3(-1500.0, 0.0, 24.0), 0.0),
        PlacedSpawn(Vec3(-1500.0, 99.0, 24.0), 0.0),
    ]
    arena = floor_arena([cell, *extra], items, spawns=spawns, size=2048)
    stage = Stage(arena, [bot, None], seed)
    stage.place(0, (0, 0))
    stage.place(1, (-2000, -2000, 1040.125))
    stage.forget()
    stage.status(0).health = health
    return stage


def pickups(stage, ticks):
    taken = []
    stage.ticks_until(lambda: taken.extend(names(stage)), ticks)
    return taken


def names(stage):
    return [KIND_NAMES[event.what] for event in stage.events(events.PICKUP) if event.actor == 0]


def plans_of(stage):
    return [plan["stops"] for plan in explain(stage.bot(0))["plans"]]


def worked_search(present=plan_search.NO_STOP):
    """A launcher and an armour, each 2 s from the bot and each other, and 3 s from the goal."""
    search = new(plan_search.Search, contact=0.3, goal_contact=0.3, goal_time=4, stop_count=2)
    plan_search.set_usual_terms(search.terms)
    search.terms.steps = plan_search.MAX_STEPS  # enough to try every order
    search.present_stop = present
    search.start.health = search.start.first_toughness = 100
    search.start.owned, search.start.ammo[kinds.MACHINEGUN] = 3, 100
    outlook = search.outlook
    outlook.damage_per_kill = outlook.damage_per_death = 200
    outlook.damage_taken, outlook.opponents, outlook.interval[:] = 10, 1, 1
    for weapon, figures in ((kinds.ROCKET, (50, 0.8)), (kinds.MACHINEGUN, (2, 0.1))):
        outlook.damage[weapon], outlook.interval[weapon] = figures
    rank_weapons(outlook)
    for stop, name in zip(search.stops, ("rocket_launcher", "yellow_armor"), strict=False):
        stop.contact, stop.from_here, stop.to_goal, stop.to_stop[:], stop.lot_count = (
            0.3,
            2,
            3,
            2,
            1,
        )
        stop.demand = stop.contact
        stop.lots[0].kind = KIND_NAMES.index(name)
        stop.lots[0].amount = kinds.KINDS[stop.lots[0].kind].amount
    plan_search.begin_search(search)
    while not plan_search.is_finished(search):
        plan_search.search_step(search)
    return search


def stops_of(plan):
    return tuple(plan.stops[: plan.length])


def test_a_worked_search():
    search = worked_search()
    tried = {stops_of(p): (p.clock, p.score) for p in search.tried.plans[: search.tried.plan_count]}
    expected = {(): (20, 0.3), (1,): (24.5, 0.618), (0,): (24.5, 1.738)}
    expected |= {(1, 0): (26.5, 2.018), (0, 1): (26.5, 2.146)}
    assert tried == {stops: pytest.approx(row, abs=1e-3) for stops, row in expected.items()}
    assert stops_of(plan_search.best_plan(search)) == (0, 1)


@pytest.mark.parametrize(("spare", "seconds"), [(-1, 2), (0.2, 0.5), (3, 1.5), (9, 2)])
def test_a_plan_is_reviewed_sooner_as_it_becomes_time_to_set_off(spare, seconds):
    search = new(plan_search.Search, stop_count=1)
    plan_search.set_usual_terms(search.terms)
    stop = search.stops[0]
    stop.from_here, stop.lot_count, stop.lots[0].due = 4, 1, 4 + spare
    assert plan_search.seconds_to_review(search) == pytest.approx(seconds)


def test_a_plan_under_way_is_kept_unless_another_is_clearly_better():
    best = plan_search.best_plan(worked_search(present=1))
    assert (stops_of(best), best.merit) == ((1, 0), pytest.approx(0.0914, abs=1e-4))


def test_the_denial_bonus():
    assert plan_search.denial_bonus(2.0, 0.3, 25.0) == pytest.approx(1.835, abs=1e-3)
    assert plan_search.denial_bonus(-1.0, 0.3, 25.0) == 0


@pytest.mark.parametrize(("gap", "clusters"), [(150, 1), (170, 3)])
def test_items_in_a_line_cluster_transitively(gap, clusters):
    arena = hall(items=[item("armor_shard", 16 + gap * i, 16) for i in range(3)])
    assert survey_arena(arena)[0].cluster_count == clusters


def test_a_wall_keeps_neighbours_apart():
    items = [item("health", -60, 0), item("health", 60, 0)]
    arena = hall([brushes.box((-16, -400, 0), (16, 400, 200))], items)
    assert survey_arena(arena)[0].cluster_count == 2


def test_items_are_valued_as_players_value_them():
    arena = brainworks.load_arena("atrium")
    entities, survey = arena.entities, survey_arena(arena)[0]
    value = {
        KIND_NAMES[entities.items[i].kind]: survey.items[i].value
        for i in range(entities.item_count)
    }
    order = ["quad", "red_armor", "mega_health", "yellow_armor", "armor_shard"]
    assert sorted(order, key=value.get, reverse=True) == order
    assert value["rocket_launcher"] < value["yellow_armor"]  # as it is back in 5 s


def test_roaming_is_drawn_by_surplus():
    survey = new(Survey, cluster_count=3, total_surplus=4)
    survey.clusters["surplus"][:3], survey.clusters["goal"][:3] = (3, 0, 1), (10, 11, 12)
    drawn = Counter(draw_destination(survey, key) for key in range(2000))
    assert (drawn[10] / 2000, drawn[11]) == (pytest.approx(0.75, abs=0.03), 0)


def test_traffic_is_learned_from_sightings_and_their_absence():
    traffic, busy, quiet = new(Traffic), new(Percept, opponents=1), new(Percept, opponents=1)
    assert encounter_rate(traffic, 0, 20, 1) == 0.25
    assert encounter_rate(traffic, 0, 20, 3) == pytest.approx(0.578, abs=1e-3)
    busy.enemy_count = quiet.enemy_count = 1  # the second is only remembered
    busy.enemies[0].in_sight = True
    for _ in range(200):
        count_traffic(traffic, 0, busy)
        count_traffic(traffic, 1, quiet)
    rates = [encounter_rate(traffic, region, 20, 1) for region in range(3)]
    assert rates == pytest.approx([225 / 300, 25 / 300, 0.25])


@pytest.mark.parametrize(("health", "grabbed", "planned"), [(93, 0, 1), (94, -1, 1), (100, -1, 0)])
def test_a_reflex_grab_needs_a_quarter_of_the_item_to_be_of_use(health, grabbed, planned):
    stage = alone(3, [item("health", 160, 0)], health)
    stage.pin(0)
    stage.tick()
    stage.minds[0].awake = True
    stage.tick()
    assert nearest_useful_item(stage.bot(0), 1.0) == grabbed
    assert stage.minds[0].search.stop_count == planned


def after_taking_armour(skill, due_in):
    """The bot takes a red armour, and is then put 4 s away with the armour due in a while."""
    stage = alone(skill, [item("red_armor", 0, 0)])
    stage.tick(2)
    assert stage.status(0).armor == 100
    stage.pin(0)
    stage.tick(round(20 * (25 - due_in)) - 3)
    stage.place(0, (1280, 0), yaw=0)
    stage.status(0).armor = 0
    stage.tick()
    stage.minds[0].awake, stage.minds[0].pickup_plan.searching = True, False
    stage.tick(2)
    return stage


@pytest.mark.parametrize(
    ("skill", "due_in", "planned"), [(3, 3, True), (5, 3, True), (2, 3, False), (5, 8, False)]
)
def test_an_absent_item_is_planned_for_only_if_timed_and_nearly_due(skill, due_in, planned):
    assert ([["red_armor"]] in plans_of(after_taking_armour(skill, due_in))) == planned


def test_a_timer_lapses_five_seconds_after_the_respawn():
    stage = alone(3, [item("red_armor", 0, 0)])
    stage.tick(2)
    stage.pin(0)
    stage.place(0, (1280, 0))
    assert stage.ticks_until(lambda: not is_timed(stage.bot(0), 0), 700) == pytest.approx(
        600, abs=1
    )


@pytest.mark.parametrize(("skill", "count"), [(1, 0), (2, 0), (3, 1), (4, 2), (5, 3)])
def test_the_best_items_are_timed(skill, count):
    best_first = ["red_armor", "mega_health", "yellow_armor", "armor_shard"]
    filler = [item("small_health", 1500, 300 * i) for i in range(-4, 5)]
    stage = alone(skill, [*(item(k, 400 * i, 800) for i, k in enumerate(best_first)), *filler])
    for index in (3, 1, 0, 2):
        stage.place(0, (400 * index, 800))
        stage.tick(2)
    timed = [entry["timed"] for entry in explain(stage.bot(0))["items"][:4]]
    assert timed == [True] * count + [False] * (4 - count)


@pytest.mark.slow
def test_a_timing_bot_is_there_when_the_armour_returns_and_a_beginner_is_late():
    def lateness(skill, away):
        items = [
            item("red_armor", 0, 0),
            item("armor_shard", away, 0),
            item("armor_shard", away, 600),
        ]
        stage = alone(skill, items, extra=[brushes.box((300, -700, 0), (332, 900, 300))])
        stage.minds[0].traits.chasing = False  # or it would go in search of its opponent
        stage.tick(2)

        def back():
            stage.status(0).armor = 0
            return "red_armor" in names(stage)

        return stage.ticks_until(back, 1400) / 20 - 25

    timing, beginner = (
        [lateness(skill, away) for away in range(900, 1600, 150)] for skill in (5, 2)
    )
    assert max(timing) < 1.5 < np.mean(beginner)


def test_a_weapon_comes_first_after_respawning():
    others = [item("armor_shard", -500, 0), item("small_health", 0, -500), item("bullets", 0, 500)]
    stage = alone(4, [item("rocket_launcher", 700, 0), *others], health=125)
    assert pickups(stage, 100)[0] == "rocket_launcher"


@pytest.mark.parametrize(("health", "first"), [(20, "large_health"), (100, "rockets")])
def test_health_comes_first_when_hurt(health, first):
    stage = alone(4, [item("large_health", 800, 0), item("rockets", -500, 0)], health)
    stage.arm(0, kinds.ROCKET, 4)
    assert pickups(stage, 100)[0] == first


@pytest.mark.slow
def test_no_useful_armour_is_passed_by():
    """Over whole duels, a bot with room for armour that it knows is near goes and gets it."""
    arena, passed, taken = brainworks.load_arena("atrium"), 0, 0
    entities = arena.entities
    armours = [
        i
        for i in range(entities.item_count)
        if KIND_NAMES[entities.items[i].kind].endswith("_armor")
    ]
    for seed in range(3):
        stage, since = Stage(arena, [4, 4], seed), dict.fromkeys(armours)
        for tick in range(6000):
            stage.tick()
            me = stage.status(0)
            for index in armours:
                gap = np.subtract(me.body.origin.tolist(), entities.items[index].origin.tolist())
                useful = not me.body.dead and me.armor <= 150
                if not useful or stage.world.item_due[index] > stage.world.time:
                    taken += since[index] is not None and any(
                        n.endswith("_armor") for n in names(stage)
                    )
                    since[index] = None
                elif since[index] is None and np.hypot(*gap[:2]) < 128 and abs(gap[2]) < 40:
                    since[index] = tick if expected_at(stage.bot(0), index) <= 50 * tick else None
                elif since[index] is not None and tick - since[index] > 60:
                    passed, since[index] = passed + 1, None
    assert taken > 15
    assert passed == 0


def test_the_search_is_bounded_and_spread_over_ticks():
    stage, added = Stage(brainworks.load_arena("atrium"), [5, 5]), []
    search, longest = stage.minds[0].search, 0
    stage.tick()
    for _ in range(1000):
        before = stage.minds[0].pickup_plan.searched_at, search.tried.plan_count
        stage.tick()
        fresh = stage.minds[0].pickup_plan.searched_at > before[0]  # a death clears it
        added.append(search.tried.plan_count - (1 if fresh else before[1]))
        longest = max(longest, stage.minds[0].pickup_plan.length)
    assert (max(added), longest) == (8, 3)


def test_a_dropped_weapon_is_fetched():
    stage = alone(4, [])
    stage.place(1, (500, 0))
    stage.arm(1, kinds.RAILGUN)
    stage.status(1).health = 5
    kinds_seen = set()
    assert stage.ticks_until(
        lambda: kinds_seen.add(stage.minds[0].goal.kind) or "railgun" in names(stage)
    )
    assert mind.DROPPED_ITEM in kinds_seen


def show_drop(stage, origin):
    drop = stage.players[1].drops[0]
    store(drop.origin, Vec3(*origin))
    drop.kind, drop.amount, drop.resting = kinds.ROCKET, 10, True
    drop.vanishes_at, stage.players[1].drop_slots = 30_000, 1


def test_a_drop_out_of_reach_is_ignored():
    stage = alone(3, [], extra=[brushes.box((500, -32, 0), (564, 32, 100))])
    show_drop(stage, (510, 0, 115))
    assert stage.ticks_until(lambda: stage.minds[0].goal.kind == mind.DROPPED_ITEM, 60) is None
    assert stage.percepts[0].drop_count == 1


def test_any_place_is_reached_where_regions_are_large():
    arena = hall(size=3072)
    for seed, y in enumerate(range(-330, 331, 30)):
        stage = Stage(arena, [3, None], seed)
        stage.place(0, (0, 0))
        stage.place(1, (0, 0, 10**6))
        stage.forget()
        show_drop(stage, (500 + y % 97, y, 15.125))
        assert stage.ticks_until(lambda s=stage: names(s), 100), y


def test_a_gauntlet_is_no_use_to_its_owner():
    assert usefulness(alone(3, []).status(0), kinds.GAUNTLET, 0) == 0
