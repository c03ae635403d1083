"""Eight at a time gives what one at a time does, compiled or not."""

import math

import numba
import numpy as np
import pytest
from support.real_maps import real_map

from brainworks import load_arena
from brainworks.arena.collision import brushes, trace, wide_bvh
from brainworks.arena.collision.bvh import build_trees
from brainworks.arena.collision.ray_packet import trace_ray_packet
from brainworks.arena.collision.solids import BLOCKS_PLAYERS, NO_PARENT, SOLID
from brainworks.arena.collision.trace import trace_shape
from brainworks.arena.model import NO_PARTS
from brainworks.core.exp_lanes import exp, log
from brainworks.core.jit import simd
from brainworks.core.jit.simd import Lanes3, lanes_at
from brainworks.core.vec import Vec3
from brainworks.nav.steering import bearing_nearest


@pytest.mark.parametrize("prepare", [numba.njit, lambda plain: plain], ids=["compiled", "plain"])
def test_a_worked_example(prepare):
    def work(values, words):
        x = lanes_at(values, 1)
        y = simd.where((x > 2.0) & (x != 6.0), simd.most(x, 4.0) / 2.0, 1.0 - x)
        simd.put_lanes(values, 0, simd.least(y, simd.lane_numbers()))
        wide = simd.double(y) * simd.gathered((1.0, 2.0, 3.0))
        odd = simd.bits(lanes_at(words, 0) & 1 == 1)
        extremes = simd.lowest(wide), simd.highest(simd.single(wide))
        return extremes, simd.in_lane(y, 7), odd, simd.lowest_bit(odd)

    values = np.arange(9, dtype=np.float32)
    assert prepare(work)(values, np.arange(8, dtype=np.int32)) == ((-2, 6), 4, 0b10101010, 1)
    assert values.tolist() == [0, -1, 2, 2, 2.5, -5, 3.5, 4, 8]


@pytest.mark.parametrize("prepare", [numba.njit, lambda plain: plain], ids=["compiled", "plain"])
def test_a_worked_example_with_words(prepare):
    def work(rows, out):
        roots = simd.whole(simd.root(lanes_at(rows["square"], 1)))
        flagged = simd.bits(lanes_at(rows["flag"], 1) != 0)
        halves = simd.multiply_halves(roots | roots << 16, (roots & 0) + 0x30002)
        simd.put_bytes(out[0], 1, halves, halves >> 16 ^ 1)
        simd.put_bytes(out[1], 0, simd.raw_words(simd.lane_numbers()) >> 23, roots + 256)
        return flagged, simd.count_bits(flagged)

    rows = np.array([(n * n + 1, n % 3 == 0) for n in range(9)], [("square", "f4"), ("flag", "?")])
    out = np.zeros((2, 17), np.uint8)
    assert prepare(work)(rows, out) == (0b00100100, 2)
    assert out.tolist() == [
        [0, 2, 4, 6, 8, 10, 12, 14, 16, 2, 7, 8, 13, 14, 19, 20, 25],
        [0, 127, 128, 128, 129, 129, 129, 129, 1, 2, 3, 4, 5, 6, 7, 8, 0],
    ]


@numba.njit
def fan_of(solids, rays, out):
    starts = Lanes3(lanes_at(rays[0], 0), lanes_at(rays[1], 0), lanes_at(rays[2], 0))
    travels = Lanes3(lanes_at(rays[3], 0), lanes_at(rays[4], 0), lanes_at(rays[5], 0))
    simd.put_lanes(out, 0, trace_ray_packet(solids, starts, travels, BLOCKS_PLAYERS))


@pytest.mark.maps
@pytest.mark.parametrize("name", ["atrium", "citadel", "oa_dm5"])
def test_a_ray_packet_ends_where_its_rays_do(name):
    arena, np_random = real_map(name) if "_" in name else load_arena(name), np.random.default_rng(0)
    entities, out, gaps, blocked = arena.entities, np.zeros(8, np.float32), [], 0
    for spot in np_random.choice(entities.items[: entities.item_count], 300):
        start, travels = np.add(spot.origin.tolist(), (0, 0, 10)), np_random.normal(0, 300, (8, 3))
        travels *= np_random.random(3) < 0.8
        fan_of(arena.solids, np.column_stack([[start] * 8, travels]).T.astype("f4", "C"), out)
        for travel, share in zip(travels, out, strict=True):
            ends = Vec3(*start), Vec3(*start + travel)
            hit = trace_shape(arena.solids, trace.POINT, *ends, BLOCKS_PLAYERS)
            blocked += hit.fraction < 1
            across = abs(travel @ hit.normal) if hit.fraction < 1 else np.linalg.norm(travel)
            gaps.append(abs(hit.fraction - share) * across)
    assert blocked > 600
    assert np.mean(np.array(gaps) < 0.2) > 0.995  # u; the rest graze an edge within the skin


def test_a_lopsided_hierarchy_is_kept_shallow_and_whole():
    sizes = 1.12 ** np.arange(100)
    boxes = [brushes.box((size, 0, 0), (size * 1.05, size, size)) for size in sizes]
    solids = wide_bvh.solids_of(*build_trees([boxes])[:2], NO_PARTS)
    depths = {NO_PARENT: 0}
    for index, node in enumerate(solids.wide_nodes):
        depths[index] = depths[node.parent] + 1
    assert max(depths.values()) <= wide_bvh.MAX_DEPTH
    for size in sizes:
        ends = Vec3(1.02 * size, 0.5, 2 * size + 9), Vec3(1.02 * size, 0.5, -9.0)
        sweep = trace.sweep_of(trace.POINT, *ends)
        narrow = trace._search_tree(solids, 0, sweep, SOLID, 0.0, trace.MISS, trace.NO_BOX)
        assert narrow.fraction < 1
        assert trace_shape(solids, trace.POINT, *ends, SOLID) == narrow


def test_the_nearest_bearing_is_that_of_the_angle():
    for degrees in range(-180, 181):
        way = Vec3(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), 0.0)
        assert bearing_nearest(way) == round(degrees / 45) % 8


@pytest.mark.parametrize("prepare", [numba.njit, lambda plain: plain], ids=["compiled", "plain"])
def test_exp_and_log_agree_with_numpys(prepare):
    def work(powers, numbers):
        for at in range(0, len(powers), simd.LANES):
            simd.put_lanes(powers, at, exp(lanes_at(powers, at)))
            simd.put_lanes(numbers, at, log(lanes_at(numbers, at)))

    powers = np.array([-1e9, -31, *np.linspace(-29.9, 0, 998)], np.float32)
    numbers = np.array([1, *np.geomspace(1e-30, 1e30, 999)], np.float32)
    exponentials, logarithms = powers.copy(), numbers.copy()
    prepare(work)(exponentials, logarithms)
    assert exponentials[:2].tolist() == [0, 0]
    np.testing.assert_allclose(exponentials[2:], np.exp(powers[2:].astype(float)), rtol=3e-6)
    np.testing.assert_allclose(logarithms, np.log(numbers.astype(float)), rtol=1e-6)
