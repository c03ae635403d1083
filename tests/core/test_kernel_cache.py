"""Compiled code on damaged, shared and read-only disks. All of it is in temporary folders."""

import errno
import os
import subprocess
import sys
import threading
import time

import numba
import numpy as np
import pytest

from brainworks.core.io import cache, folders
from brainworks.core.jit import cache_files, kernel_cache, kernels, locks
from brainworks.core.jit.digests import Fingerprint
from brainworks.core.jit.first_run import is_compiled

HOLDER = """
import errno, fcntl, pathlib, sys
def flock(*_):
    raise OSError(errno.ENOSYS, "no flock")
fcntl.flock = flock
from brainworks.core.jit import locks
locks.TOUCH_SECONDS = 0.02
with locks.lock(pathlib.Path(sys.argv[1]), wait=True):
    print("held", flush=True)
    input()
"""


@pytest.fixture
def disk(tmp_path, monkeypatch):
    """Return the set of read-only folders. Permissions would not bind a test that runs as root."""
    read_only, can_write = set(), kernel_cache._can_write
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "numba"))
    monkeypatch.setattr(kernel_cache, "__file__", str(tmp_path / "package/core/jit/module.py"))
    monkeypatch.setenv("BRAINWORKS_CACHE_DIR", str(tmp_path / "user"))
    monkeypatch.setattr(kernel_cache, "private_folder", lambda: tmp_path / "private")
    monkeypatch.setattr(
        kernel_cache,
        "_can_write",
        lambda path: path.relative_to(tmp_path).parts[0] not in read_only and can_write(path),
    )
    monkeypatch.setattr(kernels, "fingerprint", lambda *_: Fingerprint("0", 1))
    yield read_only
    kernel_cache.readable_folders.cache_clear()


def new_entry():
    """Return an entry point as a new process would find it."""

    def triple(number):
        return 3 * number

    triple.__qualname__ = "triple"
    kernel_cache.readable_folders.cache_clear()
    return kernels.entry_point(triple)


def compiles(number=2):
    entry = new_entry()
    assert entry(number) == number + number + number
    return bool(entry.stats.cache_misses)


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: bytes(4),
        lambda content: bytes(len(content)),
        lambda content: content[: len(content) // 2],
        lambda content: content[:500] + bytes([content[500] ^ 1]) + content[501:],
    ],
)
def test_a_damaged_file_is_compiled_again_and_only_once(disk, tmp_path, damage):
    assert [compiles(), compiles()] == [True, False]
    (path,) = tmp_path.rglob("*.nb?")
    path.write_bytes(damage(path.read_bytes()))
    assert not is_compiled(new_entry())
    assert [compiles(), compiles()] == [True, False]


def test_each_signature_keeps_its_own_code(disk):
    assert [compiles(2), compiles(0.5), compiles(2), compiles(0.5)] == [True, True, False, False]


def test_a_cpu_of_the_same_name_with_other_features_has_its_own_code(disk, monkeypatch):
    monkeypatch.setattr(numba.config, "CPU_FEATURES", None)

    def move_to(features):
        monkeypatch.setattr(cache_files, "get_host_cpu_features", lambda: features)
        monkeypatch.setattr(kernels, "TARGET", cache_files.target_digest())

    move_to("+avx2,+avx512f")
    assert compiles()
    move_to("+avx2,-avx512f")
    assert not is_compiled(new_entry())
    move_to("+avx2,+avx512f")
    assert is_compiled(new_entry())


def test_code_for_a_named_cpu_has_one_key_on_every_host(monkeypatch):
    monkeypatch.setattr(numba.config, "CPU_NAME", "x86-64-v3")
    monkeypatch.setattr(numba.config, "CPU_FEATURES", "")
    here = cache_files.target_digest()
    monkeypatch.setattr(cache_files, "get_host_cpu_features", lambda: "+other")
    monkeypatch.setattr(cache_files.llvm, "get_host_cpu_name", lambda: "other")
    assert cache_files.target_digest() == here


@pytest.mark.parametrize("baked", ["numba", "package", "user"])
@pytest.mark.parametrize("all_read_only", [False, True])
def test_a_read_only_cache_is_used_and_added_to_elsewhere(disk, tmp_path, baked, all_read_only):
    places = {"numba", "package", "user"}
    disk |= places - {baked}
    assert compiles()
    disk.clear()
    disk |= places if all_read_only else {baked}
    before = sorted((tmp_path / baked).rglob("*"))
    assert is_compiled(new_entry())
    assert [compiles(2), compiles(0.5), compiles(0.5)] == [False, True, False]
    assert sorted((tmp_path / baked).rglob("*")) == before


def test_an_empty_numba_cache_dir_is_a_cold_start(disk):
    disk.add("numba")
    assert compiles()
    disk.clear()
    assert compiles()


def test_a_full_disk_costs_only_the_cache(disk, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.warns(RuntimeWarning, match="No space left. Set NUMBA_CACHE_DIR"):
        assert compiles()


def test_tables_in_a_read_only_home_are_used(tmp_path, monkeypatch):
    def table(build):
        return cache.cached("brainworks.core.clock", "key", [np.dtype(int)], build)[0].tolist()

    monkeypatch.delenv("BRAINWORKS_CACHE_DIR")
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda *_, **__: tmp_path / "home")
    monkeypatch.setattr(folders, "_usual_folder", lambda: tmp_path / "home")
    assert table(lambda: [np.arange(3)]) == [0, 1, 2]
    monkeypatch.setattr(folders, "_usual_folder", lambda: tmp_path / "private")
    assert table(pytest.fail) == [0, 1, 2]


@pytest.mark.skipif(os.name == "nt", reason="Windows always has locks")
@pytest.mark.filterwarnings("ignore:.*flock")
@pytest.mark.parametrize("wait", [False, True])
def test_without_flock_only_a_dead_holders_lock_is_taken_over(tmp_path, monkeypatch, wait):
    def flock(*_):
        raise OSError(errno.ENOSYS, "no flock")

    def take():
        with locks.lock(path, wait) as held:
            taken.append(held)

    monkeypatch.setattr("fcntl.flock", flock)
    monkeypatch.setattr(locks, "TOUCH_SECONDS", 0.02)
    path, taken, pipe = tmp_path / "kernel.lock", [], subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", HOLDER, path], stdin=pipe, stdout=pipe) as holder:
        assert holder.stdout.readline() == b"held\n"
        os.utime(path, (1, 1))
        for _ in range(3000):
            if path.stat().st_mtime > 1:
                break
            time.sleep(0.01)
        with locks.lock(path, wait=False) as held:
            assert not held
        holder.kill()
    # On another machine, nobody can ask whether that process still runs.
    path.write_text(path.read_text().replace(os.uname().nodename, "another-machine"))
    os.utime(path, (time.time() - locks.ABANDONED_SECONDS - 0.5,) * 2)
    waiter = threading.Thread(target=take, daemon=True)
    waiter.start()
    waiter.join(30)
    assert taken == [True]
