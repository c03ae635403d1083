"""Threads that share out a batch's worlds."""

import contextlib
import threading

import numpy as np

from brainworks.engine.workers import Workers


def test_while_a_thread_has_other_work_every_world_is_played_once_without_it():
    release, visits = threading.Event(), np.zeros(1000, int)
    with contextlib.closing(Workers(2)) as workers:
        other_work = workers.submit(release.wait, 60)
        workers.run(lambda worlds, by: np.add.at(visits, worlds, by), np.arange(1000), 3)
        assert not other_work.done()
        release.set()
    assert (other_work.result(), set(visits)) == (True, {3})
