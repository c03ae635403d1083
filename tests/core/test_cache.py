"""The disk cache can be damaged, shared or missing, and only time is lost."""

import os
import subprocess
import sys

import numpy as np
import pytest

from brainworks.core.io import cache

TABLES = [np.arange(1000, dtype=np.int32), np.zeros(0, np.uint8)]


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    monkeypatch.setenv("BRAINWORKS_CACHE_DIR", str(tmp_path))

    def builds(key="key"):
        built = []
        layout = [table.dtype for table in TABLES]
        found = cache.cached(cache.__name__, key, layout, lambda: built.append(1) or TABLES)
        assert [table.tolist() for table in found] == [table.tolist() for table in TABLES]
        return bool(built)

    return builds


def flip(at):
    return lambda data: data[:at] + bytes([data[at] ^ 0x40]) + data[at + 1 :]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-1], lambda data: data + b"x", *map(flip, (0, 15, 2000))],
)
def test_a_damaged_entry_is_built_again(fetch, tmp_path, damage):
    assert [fetch(), fetch()] == [True, False]
    (path,) = tmp_path.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [fetch(), fetch()] == [True, False]


def test_the_entry_used_longest_ago_goes_first(fetch, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 9000)
    (tmp_path / "notes.txt").write_bytes(bytes(20_000))
    for age, key in enumerate("ab"):
        fetch(key)
        os.utime(next(tmp_path.glob(f"{key}-*")), (age, age))
    assert [fetch("a"), fetch("c"), fetch("a"), fetch("b")] == [False, True, False, True]
    assert (tmp_path / "notes.txt").exists()


def test_a_cache_that_cannot_be_written_is_a_warning(fetch, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BRAINWORKS_CACHE_DIR", str(tmp_path / "file" / "folder"))
    with pytest.warns(RuntimeWarning, match="BRAINWORKS_CACHE_DIR"):
        assert fetch()


@pytest.mark.slow
def test_two_processes_fill_it_at_once(tmp_path):
    words = [
        sys.executable,
        "-m",
        "brainworks",
        "arenas",
        "random:0..3",
        "--prebuild",
        "--threads=1",
    ]
    settings = {
        "env": os.environ | {"BRAINWORKS_CACHE_DIR": str(tmp_path)},
        "stdout": subprocess.DEVNULL,
    }
    assert [run.wait() for run in [subprocess.Popen(words, **settings) for _ in range(2)]] == [0, 0]
    written = {path: path.stat().st_ino for path in tmp_path.iterdir()}
    assert len(written) == 12  # shapes, routes and a survey for each
    subprocess.run(words, check=True, **settings)
    assert {path: path.stat().st_ino for path in tmp_path.iterdir()} == written
