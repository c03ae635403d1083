"""Keeps the tests out of the user's own cache, and runs commands."""

import os
import sys

import pytest
from support.system import without_progress

from brainworks.cli.main import main

os.environ["OMP_NUM_THREADS"] = "1"  # torch's threads crawl beside another test worker


@pytest.fixture(autouse=True, scope="session")
def own_cache(pytestconfig, tmp_path_factory):
    """Workers and later runs share it, as programs would. `--cache-clear` empties it."""
    kept = getattr(pytestconfig, "cache", None)
    folder = kept.mkdir("brainworks") if kept else tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BRAINWORKS_CACHE_DIR", str(folder))
        yield


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run a command in an empty folder, and return its status, output and errors."""

    def command(*words):
        monkeypatch.setattr(sys, "argv", ["brainworks", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, errors = capsys.readouterr()
        return stop.value.code, out, without_progress(errors)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    return command
