"""Random numbers and typed records."""

from typing import Annotated

import numba
import numpy as np
import pytest
from numba.np import arrayobj
from scipy import stats

from brainworks.core import rng
from brainworks.core.jit.records import (
    F64,
    I32,
    Array,
    Flag,
    bytes_between,
    clear_record,
    copy_record,
    dtype_of,
    new,
    raw_bytes,
    size_of,
    table,
    zeros,
)
from brainworks.core.vec import Slot3, load

COUNT = 5000


def draw(seed=0, player=0, time=0, purpose=0, index=0):
    return rng.uniform(rng.stream(rng.player_key(seed, player), time, purpose), index)


@pytest.mark.parametrize("counter", ["seed", "player", "time", "purpose", "index"])
def test_draws_are_uniform_and_independent_along_every_counter(counter):
    draws = np.array([draw(**{counter: value}) for value in range(COUNT)])
    assert 0 <= draws.min() < draws.max() < 1
    assert stats.kstest(draws, "uniform").pvalue > 0.001
    assert abs(np.corrcoef(draws[1:], draws[:-1])[0, 1]) < 4 / COUNT**0.5


def test_no_two_counters_stand_in_for_each_other():
    assert len({draw(*counters) for counters in np.ndindex(4, 4, 4, 4, 4)}) == 4**5


def test_pick_and_between_fill_their_ranges():
    picks = np.bincount([rng.pick(7, index, 6) for index in range(COUNT)])
    assert len(picks) == 6
    assert stats.chisquare(picks).pvalue > 0.001
    spread = [rng.between(7, index, -3.0, 5.0) for index in range(COUNT)]
    assert (min(spread), max(spread)) == pytest.approx((-3, 5), abs=0.02)


def test_the_hash_is_splitmix64():
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]  # from seed 0
    assert [rng.mix(0, index) for index in range(3)] == [value >> 1 for value in published]


def test_compiled_draws_equal_plain_python():
    def draws(seed, player):
        key = rng.stream(rng.player_key(seed, player), 12_350, rng.SPREAD)
        return key, rng.uniform(key, 0), rng.between(key, 1, -2.0, 9.0), rng.pick(key, 2, 1000)

    compiled = numba.njit(draws)
    for seed, player in [(0, 0), (1, -1), (-5, 7), (2**63 - 1, 3)]:
        assert compiled(seed, player) == draws(seed, player) == draws(np.int64(seed), player)


class Inner:
    weight: F64
    lit: Flag


class Outer:
    lit: Flag
    place: Slot3
    parts: Annotated[Array[Inner], 2]
    counts: Annotated[Array[I32], 3]


def test_records_are_laid_out_as_c_would():
    layout = dtype_of(Outer)
    assert [layout.fields[name][1] for name in layout.names] == [0, 4, 16, 48]
    assert (dtype_of(Inner).itemsize, layout.itemsize) == (16, 64)


def test_nested_fields_are_views_of_their_record():
    record = new(Outer, place=(1, 2, 3))
    record.parts[1].weight = 2.5
    assert (load(record.place), record.parts["weight"].tolist()) == ((1, 2, 3), [0, 2.5])


@pytest.mark.parametrize("name", ["view", "flags", "item", "size", "data", "base"])
def test_a_field_may_not_hide_behind_a_numpy_attribute(name):
    with pytest.raises(TypeError, match=f"Bad.{name}"):
        dtype_of(type("Bad", (), {"__annotations__": {name: F64}}))


@pytest.mark.parametrize("prepare", [numba.njit, lambda plain: plain], ids=["compiled", "plain"])
def test_copying_and_clearing_a_record(prepare):
    def shift(records):
        copy_record(records[1], records[0])
        clear_record(records[0])

    row = (True, (1, 2, 3), [(0.5, True), (1.5, False)], [4, 5, 6])
    records = table(Outer, [row] * 3)
    clear_record(records[1])
    prepare(shift)(records)
    assert records[0] == zeros(Outer, 1)[0]
    assert records[1] == records[2] == table(Outer, [row])[0]


@pytest.mark.parametrize(("shape", "expected"), [((3, 2), (3, 128)), ((0,), (0, 0))])
def test_raw_bytes_has_a_row_for_each_first_index(shape, expected):
    assert raw_bytes(zeros(Outer, *shape)).shape == expected


def test_a_span_of_fields_is_measured_in_bytes():
    assert (bytes_between(Outer, "place", "counts"), size_of(Outer)) == (44, 64)


def test_other_peoples_compiled_code_still_indexes_from_the_end():
    numba.njit(lambda: rng.mix(1, 2))()  # compiles one of our kernels
    assert arrayobj.fix_integer_index.__module__ == arrayobj.__name__
    assert numba.njit(lambda values: values[-1])(np.arange(5)) == 4
