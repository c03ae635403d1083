"""Environments in worker processes, threads that end, and Ctrl-C."""

import contextlib
import functools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time

import gymnasium as gym
import numpy as np
import psutil
import pytest

from brainworks import InputError
from brainworks.core.io import folders
from brainworks.core.system import memory
from brainworks.core.system.processes import in_parallel, usable_cores
from brainworks.envs.sb3 import make_vec_env

DUEL = "brainworks:BrainWorks/Duel-v0"
ACTIONS = np.random.default_rng(0).integers(2, size=(30, 2, 8))
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals or owners")
methods = pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")


@pytest.fixture
def threaded():
    """A parent whose threads are alive, and the observations that it saw."""
    envs = gym.make_vec(DUEL, 2, threads=2)
    envs.reset(seed=5)
    yield envs, [envs.step(actions)[0] for actions in ACTIONS]
    envs.close()


@pytest.mark.slow
@methods
def test_gymnasiums_workers_play_as_the_parent_did(method, threaded):
    workers = gym.vector.AsyncVectorEnv([functools.partial(gym.make, DUEL)] * 2, context=method)
    workers.reset(seed=5)
    assert np.array_equal([workers.step(actions)[0] for actions in ACTIONS], threaded[1])
    workers.close()


@pytest.mark.slow
@methods
def test_stable_baselines_workers_play_as_the_parent_did(method, threaded):
    from stable_baselines3.common.vec_env import SubprocVecEnv

    workers = SubprocVecEnv([functools.partial(gym.make, DUEL)], method)
    workers.seed(5)
    workers.reset()
    seen = [workers.step(actions[:1])[0][0] for actions in ACTIONS]
    assert np.array_equal(seen, np.array(threaded[1])[:, 0])
    workers.close()


@posix
def test_a_forked_child_can_step_its_parents_threaded_env(threaded):
    envs, context = threaded[0], multiprocessing.get_context("fork")
    results = context.Queue()
    child = context.Process(target=lambda: results.put(envs.step(ACTIONS[0])[0]), daemon=True)
    child.start()
    assert np.array_equal(results.get(timeout=120), envs.step(ACTIONS[0])[0])
    child.join()


@pytest.mark.parametrize(
    "make",
    [
        lambda: gym.make_vec(DUEL, 8, threads=3),
        lambda: make_vec_env(DUEL, 8, threads=3),
    ],
)
def test_close_leaves_no_thread(make):
    before, envs = set(threading.enumerate()), make()
    envs.reset()
    assert set(threading.enumerate()) - before
    envs.close()
    assert not set(threading.enumerate()) - before


def test_an_interruption_does_not_wait_for_the_workers_jobs():
    """The later jobs would sleep for an hour."""
    before, results = (
        multiprocessing.active_children(),
        in_parallel(time.sleep, [0, 0, 3600, 3600], 2),
    )
    assert [next(results), next(results)] == [None, None]
    with pytest.raises(KeyboardInterrupt):
        results.throw(KeyboardInterrupt)
    assert multiprocessing.active_children() == before


@pytest.mark.slow
@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_or_sigterm_ends_a_command_and_its_helpers_in_mid_compile(tmp_path, number):
    settings = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen(
        [sys.executable, "-m", "brainworks", "match", "bot:1", "bot:2"],
        env=settings,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        assert "compiling" in process.stderr.readline()
        while not (helpers := psutil.Process(process.pid).children()) and usable_cores() > 1:
            time.sleep(0.05)
        time.sleep(0.2)  # so that they have been given their work
        process.send_signal(number)
        assert "Traceback" not in process.stderr.read()
        assert process.wait() in (-number, 130)
    for helper in helpers:
        with contextlib.suppress(psutil.NoSuchProcess):
            while helper.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.05)
    assert len(list(tmp_path.rglob("*.nbc"))) <= 1  # had they worked on, there would be more


@posix
def test_with_no_home_the_cache_is_a_folder_of_our_own(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda *_, **__: tmp_path / "file" / "cache")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    own = folders._usual_folder.__wrapped__()
    assert (own.parent, own.stat().st_mode & 0o777) == (tmp_path, 0o700)
    assert folders._usual_folder.__wrapped__() == own
    own.chmod(0o777)  # anyone could now have put code there
    assert folders._usual_folder.__wrapped__() != own


def test_a_batch_too_large_for_memory_is_refused_before_it_is_made(monkeypatch):
    assert memory.free_memory() > 0
    monkeypatch.setattr(memory, "free_memory", lambda: 300_000_000)
    with pytest.raises(InputError, match=r"100,000 environments would need 9\.8 GB.* 0\.3 GB is"):
        gym.make_vec(DUEL, 100_000)
    with pytest.raises(InputError, match="would need"):
        make_vec_env(DUEL, 64, camera={"size": (1024, 1024)})
    crowd = gym.make_vec("BrainWorks/FreeForAll-v0", 2000, skill=[1])
    with pytest.raises(InputError, match="would need"):
        crowd.set_next_episode(skill=[1] * 7)
