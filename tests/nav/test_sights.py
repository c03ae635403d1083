"""The table of which regions see each other."""

import numpy as np
from support.scenes import hall

import brainworks
from brainworks.arena.collision import brushes
from brainworks.core.vec import xyz
from brainworks.nav.build import build_nav


def sights_of(arena):
    tables = build_nav(arena)
    count = tables.headers[0].goal_count
    return tables.sights.reshape(count, count), xyz(tables.spots["origin"])[
        tables.headers[0].goal_spots[:count]
    ]


def test_a_wall_parts_the_regions_on_either_side_and_no_others():
    sights, places = sights_of(hall([brushes.box((-16, -700, 0), (16, 700, 400))], size=800))
    middle = abs(places[:, 1]) < 350
    west, east = middle & (places[:, 0] < -100), middle & (places[:, 0] > 100)
    assert min(west.sum(), east.sum()) > 3
    assert (sights[np.ix_(west, east)] == 0).all()
    assert (sights[np.ix_(west, west)] == 4).all()


def test_the_table_foretells_whether_any_two_spots_see_each_other():
    arena = brainworks.load_arena("corridors")
    (sights, _), spots = sights_of(arena), build_nav(arena).spots
    pairs = np.random.default_rng(0).choice(np.flatnonzero(spots["region"] >= 0), (3000, 2))
    eyes = xyz(spots["origin"]) + np.array([0, 0, 26])
    clear = np.array([arena.trace(eyes[a], eyes[b]).fraction == 1 for a, b in pairs])
    told = sights[spots["region"][pairs[:, 0]], spots["region"][pairs[:, 1]]]
    assert np.array_equal(sights, sights.T)
    assert clear[told == 0].mean() < 0.05
    assert clear[told == 4].mean() > 0.85
