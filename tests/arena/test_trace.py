"""Traces against a slow reference and against exact geometry, and the public `Arena.trace`."""

import dataclasses
import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import ConvexHull
from support.scenes import floor_arena
from support.slow_trace import slow_trace

import brainworks
from brainworks import InputError
from brainworks.arena.collision import trace
from brainworks.arena.collision.brushes import box, hull
from brainworks.arena.collision.bvh import build_trees
from brainworks.arena.collision.solids import BLOCKS_PLAYERS, BODY, PLAYER_CLIP, SOLID
from brainworks.arena.collision.space import Box, Space, place_box, trace_space
from brainworks.arena.collision.trace import (
    CROUCHED,
    NO_BOX,
    POINT,
    STANDING,
    line_is_clear,
    trace_shape,
)
from brainworks.arena.collision.wide_bvh import solids_of
from brainworks.arena.model import NO_PARTS
from brainworks.core.jit.records import zeros
from brainworks.core.vec import Vec3

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)
randoms = st.integers(0, 2**32).map(np.random.default_rng)
shapes = st.sampled_from([POINT, STANDING, CROUCHED])
# Eighths of a unit near the faces of a box, so that touching and grazing come up often.
near_faces = st.builds(
    lambda face, eighths: face + eighths / 8,
    st.sampled_from([-100, -32, -15, 0, 20, 40, 55, 64, 100]),
    st.integers(-2, 2),
)
grazing_points = st.builds(Vec3, near_faces, near_faces, near_faces)


def random_brush(random):
    """A box or a hull with a flag for each side, in the single precision that arenas store."""
    centre, contents = random.integers(-200, 200, 3), random.choice([SOLID, SOLID, PLAYER_CLIP])
    if random.random() < 0.6:
        brush = box(centre, centre + random.integers(1, 150, 3), contents)
    else:
        brush = hull(centre + random.uniform(-80, 80, (5, 3)), contents)
    return dataclasses.replace(
        brush,
        normals=np.float32(brush.normals).astype(float),
        offsets=np.float32(brush.offsets).astype(float),
        surfaces=random.integers(0, 2**16, len(brush.offsets)),
    )


def random_path(random):
    """Long, short or of no length, and often along an axis."""
    start = random.uniform(-250, 250, 3)
    step = random.uniform(-1, 1, 3) * random.choice([0, 20, 600, 600]) * (random.random(3) < 0.8)
    return Vec3(*start.tolist()), Vec3(*(start + step).tolist())


def build_solids(brushes):
    nodes, planes, _ = build_trees([brushes])
    return solids_of(nodes, planes, NO_PARTS)


def assert_agrees(hit, expected):
    assert hit.fraction == pytest.approx(expected.fraction, abs=1e-9)
    if hit.fraction > 0:  # a search ends at the first brush that stops it dead
        assert (hit.start_solid, hit.all_solid) == (expected.start_solid, False)
    assert hit.start_solid <= expected.start_solid
    assert hit.all_solid <= expected.all_solid
    if hit.fraction < 1 and not hit.all_solid:
        ties = [(tuple(n), s) for at, n, s in expected.entries if at < hit.fraction + 1e-9]
        assert (hit.normal, hit.surface) in ties


@pytest.mark.slow
@seeded
@given(randoms, st.integers(1, 30), shapes, st.sampled_from([SOLID, BLOCKS_PLAYERS]))
def test_the_hierarchy_agrees_with_trying_every_brush(random, count, shape, mask):
    brushes = [random_brush(random) for _ in range(count)]
    solids = build_solids(brushes)
    for start, end in (random_path(random) for _ in range(25)):
        expected = slow_trace(brushes, *shape, start, end, mask)
        assert_agrees(trace_shape(solids, shape, start, end, mask), expected)
        blocked = slow_trace(brushes, *POINT, start, end, SOLID).fraction < 1
        assert line_is_clear(solids, start, end) != blocked


@settings(seeded, max_examples=400)
@given(shapes, grazing_points, grazing_points)
def test_brushes_and_loose_boxes_agree_on_grazing_paths(shape, start, end):
    cube = box((0, 0, 0), (40, 40, 40))
    solids, boxes = build_solids([cube]), zeros(Box, 1)
    place_box(boxes[0], type(shape)(Vec3(0, 0, 0), Vec3(40, 40, 40)), Vec3(0, 0, 0), BODY)
    expected = slow_trace([cube], *shape, start, end, SOLID)
    assert_agrees(trace_shape(solids, shape, start, end, SOLID), expected)
    loose = trace_space(Space(solids, boxes, 0), shape, start, end, BODY)
    assert_agrees(loose, expected)
    assert (loose.start_solid, loose.all_solid) == (expected.start_solid, expected.all_solid)
    assert loose.box == (0 if expected.fraction < 1 else NO_BOX)
    assert trace_space(Space(solids, boxes, 1), shape, start, end, BODY).fraction == 1


@seeded
@given(randoms, st.integers(4, 10))
def test_bevels_make_a_hull_exact_for_boxes(random, count):
    """A box overlaps a hull exactly when its origin lies in their Minkowski difference."""
    points = random.uniform(-100, 100, (count, 3))
    corners = np.array(list(itertools.product(*zip(*STANDING, strict=True))))
    difference = ConvexHull((points[:, None] - corners).reshape(-1, 3))
    solids = build_solids([hull(points)])
    for triangle, face in zip(difference.simplices, difference.equations, strict=True):
        middle = difference.points[triangle].mean(axis=0)
        inward = difference.points.mean(axis=0) - middle
        for origin, inside in [(middle + 0.01 * face[:3], False), (middle + 1e-3 * inward, True)]:
            at = Vec3(*origin.tolist())
            assert trace_shape(solids, STANDING, at, at, SOLID).start_solid == inside


def test_thousands_of_identical_brushes_do_not_exhaust_the_stack():
    solids = build_solids([box((0, 0, 0), (8, 8, 8))] * 2000)
    hit = trace_shape(solids, POINT, Vec3(4.0, 4.0, 108.0), Vec3(4.0, 4.0, 8.0), SOLID)
    assert hit.fraction == pytest.approx(0.99875)


@pytest.fixture(scope="module")
def arena():
    return floor_arena([box((100, -99, 0), (132, 99, 99), PLAYER_CLIP)])


@pytest.mark.parametrize(
    ("start", "end", "player_box", "expected"),
    [
        ((0, 0, 100), (0, 0, -100), False, (99.875 / 200, (0, 0, 1), False)),
        ([0, 0, 100], np.float32([0, 0, -100]), True, (75.875 / 200, (0, 0, 1), False)),
        ((0, 0, 50), (200, 0, 50), False, (1, (0, 0, 0), False)),
        ((0, 0, 50), (200, 0, 50), True, (84.875 / 200, (-1, 0, 0), False)),
        ((0, 0, -10), (0, 0, 50), False, (1, (0, 0, 0), True)),
        ((0, 0, -10), (0, 0, -10), False, (0, (0, 0, 0), True)),
    ],
)
def test_the_public_trace(arena, start, end, player_box, expected):
    hit = arena.trace(start, end, player_box=player_box)
    assert (hit.fraction, hit.normal, hit.start_solid) == expected


@pytest.mark.parametrize(
    "point",
    [None, 5, "abc", (1, 2), (1, 2, 3, 4), [[1, 2, 3]], (1, 2, "z"), (1, 2, [3]), {"x": 1}]
    + [(0, 0, z) for z in (math.nan, math.inf, 1e7, 10**400, 1j)],
    ids=lambda point: repr(point)[:20],
)
def test_the_public_trace_names_a_bad_point(arena, point):
    with pytest.raises(InputError, match=r"^start must be three numbers"):
        arena.trace(point, (0, 0, 0))
    with pytest.raises(InputError, match=r"^end must be three numbers"):
        arena.trace((0, 0, 0), point)


def test_the_public_trace_refuses_a_size_for_player_box(arena):
    with pytest.raises(InputError, match="player_box must be True or False"):
        arena.trace((0, 0, 50), (0, 0, 0), player_box=(30, 30, 56))


def test_the_wide_search_equals_the_narrow_one_compiled_or_not():
    solids, np_random = brainworks.load_arena("citadel").solids, np.random.default_rng(0)
    assert len(solids.wide_nodes) > 4
    for start in np_random.uniform((-1400, -1100, 0), (1400, 1100, 500), (150, 3)):
        ends = (
            Vec3(*start),
            Vec3(*start + np_random.normal(0, 400, 3) * np_random.integers(2, size=3)),
        )
        sweep = trace.sweep_of(STANDING, *ends)
        narrow = trace._search_tree(solids, 0, sweep, SOLID, 0.0, trace.MISS, trace.NO_BOX)
        assert trace.trace(solids, STANDING, *ends, SOLID) == narrow
        assert trace_shape(solids, STANDING, *ends, SOLID) == narrow
