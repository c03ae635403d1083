"""The built-in arenas can be played, and each has the character that it claims."""

import itertools
import math

import numpy as np
import pytest
from support import routes

from brainworks import load_arena
from brainworks.agents.match import play_matches
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.library import builtin_names
from brainworks.nav import graph
from brainworks.nav.build import build_nav

EYE = (0, 0, 26)  # u above a player's origin
builtins = pytest.mark.parametrize("name", builtin_names())


def sight_lines(name, count=3000):
    """Return the lengths of the clear lines among some between random places."""
    arena = load_arena(name)
    eyes = routes.points(build_nav(arena).spots["origin"]) + EYE
    pairs = eyes[np.random.default_rng(0).integers(len(eyes), size=(count, 2))]
    return np.array([math.dist(a, b) for a, b in pairs if arena.trace(a, b).fraction == 1])


@builtins
def test_every_spawn_and_item_can_be_reached_from_every_other(name):
    arena = load_arena(name)
    assert routes.cut_off(arena) == []
    assert not build_nav(arena).spots["trapped"].any()


@builtins
def test_there_are_enough_spawns_and_none_faces_a_wall(name):
    arena = load_arena(name)
    spawns = routes.spawns_of(arena)
    assert len(spawns) >= (16 if name == "citadel" else 8)
    for eye, yaw in zip(
        routes.points(spawns["origin"]) + EYE, np.radians(spawns["yaw"]), strict=True
    ):
        assert arena.trace(eye, eye + 96 * np.array([np.cos(yaw), np.sin(yaw), 0])).fraction == 1


@builtins
def test_ammunition_matches_the_weapons(name):
    assert routes.misfit_ammo(load_arena(name)) == set()


@builtins
def test_every_bot_frags_and_few_die_by_their_own_fault(name):
    bots = [resolve_agent("bot:4")] * (8 if name == "citadel" else 4)
    stats = play_matches(bots, load_arena(name), 2, time_limit=120).stats
    assert stats["frags"].sum(axis=(0, 2)).min() > 0
    assert stats["suicides"].sum() < 0.25 * stats["deaths"].sum()


def test_most_spawns_of_box_see_each_other():
    arena = load_arena("box")
    pairs = itertools.combinations(routes.points(routes.spawns_of(arena)["origin"]) + EYE, 2)
    assert np.mean([arena.trace(a, b).fraction == 1 for a, b in pairs]) > 0.75


def test_sight_is_short_in_corridors_and_long_on_islands():
    assert np.quantile(sight_lines("corridors"), 0.95) < 768  # the lightning gun's range
    assert np.median(sight_lines("islands")) > 768


def test_tower_has_four_floors_that_stairs_alone_join():
    arena = load_arena("tower")
    assert routes.floors_deep(arena).max() == 4
    assert {graph.DROP, graph.BOARD, graph.STEER} <= routes.link_kinds(arena)
    assert routes.cut_off(arena, without=range(graph.DROP, graph.BOARD + 1)) == []


def test_no_pad_of_islands_throws_a_rider_near_an_edge():
    spots = build_nav(load_arena("islands")).spots
    landings = routes.pad_flights(load_arena("islands"))[1]
    assert spots["brink"].any()
    assert len(landings) > 0
    assert not spots["brink"][landings].any()
