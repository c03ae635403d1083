"""Keeps the tests out of the user's own cache."""

import os
import sys

import pytest

from brainworks.cli.main import main

os.environ["OMP_NUM_THREADS"] = "1"  # torch's threads crawl beside another test worker


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """Parallel workers share it, as two programs would."""
    base = tmp_path_factory.getbasetemp()
    folder = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BRAINWORKS_CACHE_DIR", str(folder / "cache"))
        yield


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run a command in an empty folder, and return its status, output and errors."""

    def command(*words):
        monkeypatch.setattr(sys, "argv", ["brainworks", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    return command
