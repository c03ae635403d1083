"""A trace among the few things that are near gives just what one through everything does."""

import numpy as np
import pytest
from support.real_maps import real_map
from support.scenes import floor_arena

from brainworks.arena.collision.brushes import box
from brainworks.arena.collision.solids import BLOCKS_PLAYERS, BODY
from brainworks.arena.collision.space import Box, Space, place_box, trace_space
from brainworks.arena.collision.trace import CROUCHED, STANDING, part_of
from brainworks.arena.collision.vicinity import (
    MAX_NEAR_BRUSHES,
    Surroundings,
    Vicinity,
    survey,
    trace_near,
)
from brainworks.arena.level import mover_bounds, offset_of
from brainworks.core.jit.records import new, zeros
from brainworks.core.vec import Vec3, lerp, xyz

MASK = BLOCKS_PLAYERS | BODY
HALF = Vec3(40.0, 40.0, 60.0)


def surveyed(solids, centre, others=()):
    boxes = zeros(Box, len(others))
    for own, origin in zip(boxes, others, strict=True):
        place_box(own, STANDING, Vec3(*origin), BODY)
    near = Surroundings(Space(solids, boxes, 1), new(Vicinity))
    survey(near, Vec3(*centre), HALF)
    return near


@pytest.mark.maps
def test_near_traces_equal_plain_ones():
    arena, np_random, hits = real_map("oa_dm5"), np.random.default_rng(0), []
    solids, entities = arena.solids, arena.entities
    parts = [mover_bounds(solids, n, offset_of(solids, n)) for n in range(entities.mover_count)]
    places = [
        *xyz(entities.items[: entities.item_count]["origin"]),
        *(lerp(*p, 0.9) for p in parts),
    ]
    for place in places * 2:
        centre = place + np_random.uniform((-50, -50, 10), (50, 50, 30))
        near = surveyed(solids, centre, centre + np_random.uniform(-60, 60, (3, 3)))
        for shape in (STANDING, CROUCHED) * 3:  # some of these leave the vicinity
            start, end = (Vec3(*centre + np_random.normal(0, 15, 3)) for _ in range(2))
            hits.append(trace_near(near, shape, start, end, MASK))
            assert hits[-1] == trace_space(near.space, shape, start, end, MASK)
    assert sum(0 < hit.fraction < 1 for hit in hits) > 30
    assert any(hit.box > 0 for hit in hits)
    assert any(part_of(hit) >= 0 for hit in hits)


@pytest.mark.parametrize("post", [0, MAX_NEAR_BRUSHES // 2, MAX_NEAR_BRUSHES + 9])
def test_more_brushes_than_fit_are_all_met(post):
    heights = [20 if n == post else 5 for n in range(MAX_NEAR_BRUSHES + 10)]
    posts = [box((n / 4 - 7, 0, 0), (n / 4 - 6.8, 1, top)) for n, top in enumerate(heights)]
    near = surveyed(floor_arena(posts).solids, (0.0, 0.0, 50.0))
    hit = trace_near(near, STANDING, Vec3(0.0, 0.0, 54.125), Vec3(0.0, 0.0, 34.125), MASK)
    assert hit.fraction == pytest.approx(0.5)
