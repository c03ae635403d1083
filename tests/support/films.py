"""Matches to look at, and the command line."""

import sys

import pytest

from brainworks import load_arena
from brainworks.agents.live import LiveMatch
from brainworks.agents.resolve import resolve_agent
from brainworks.cli.main import main
from brainworks.view.replay.writer import recording


def live(*names, arena="atrium", seed=0, seconds=30, spectator=None):
    """A name of None is a person's seat."""
    agents = [name and resolve_agent(name) for name in names]
    return LiveMatch(agents, load_arena(arena), seed, seconds, 0, spectator)


def record(path, *names, seconds=30, **options):
    """Return the moments of the match as it was played."""
    with recording(path, names, seconds) as recorder:
        match = live(*names, seconds=seconds, spectator=recorder, **options)
        moments = [match.now]
        while not match.over:
            match.step()
            moments.append(match.now)
    return moments


def command(monkeypatch, capsys, *words):
    """Return the exit status, the output and the errors."""
    monkeypatch.setattr(sys, "argv", ["brainworks", *map(str, words)])
    with pytest.raises(SystemExit) as stop:
        main()
    return stop.value.code, *capsys.readouterr()
