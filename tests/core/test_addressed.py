"""Named tuples that kernels hand on by their address."""

import pickle
from typing import NamedTuple

import numba
import numpy as np
import pytest

from brainworks.core.jit.addressed import passed_by_address
from brainworks.core.jit.kernels import inlined_kernel, kernel


@passed_by_address
class Ledger(NamedTuple):
    entries: np.ndarray
    rate: float


@inlined_kernel
def doubled(ledger):
    return Ledger(ledger.entries, 2.0 * ledger.rate)


@kernel
def credit(ledger, index):
    ledger.entries[index] += ledger.rate


@kernel
def escaping(entries):
    return Ledger(entries, 1.0)


@pytest.mark.parametrize("prepare", [numba.njit, lambda plain: plain], ids=["compiled", "plain"])
def test_a_new_one_leaves_the_callers_as_it_was(prepare):
    def work(ledger):
        credit(doubled(ledger), 0)
        credit(ledger, 1)

    ledger = Ledger(np.ones(2), 3.0)
    prepare(work)(ledger)
    assert ledger.entries.tolist() == [7, 4]


def test_a_kernel_cannot_return_one_from_its_own_stack():
    with pytest.raises(Exception, match="Only an inlined kernel"):
        numba.njit(lambda entries: escaping(entries).rate)(np.ones(1))


def test_it_pickles():
    assert pickle.loads(pickle.dumps(Ledger(1, 2.0))) == Ledger(entries=1, rate=2.0)
