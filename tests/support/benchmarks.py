"""What the tests of the benchmark share."""

import csv
import sys
from html.parser import HTMLParser

import pytest

from brainworks.agents.benchmark import jobs, protocol, runner, shards

AGENTS = """
import numpy as np

def idle(observations):
    return np.zeros((len(observations), 8), int)

def broken(observations):
    return 1 / 0

class Spinner:
    options = {"actions": "discrete", "ticks_per_step": 4, "memory": False}

    def __init__(self, seed):
        self.draws = np.random.default_rng(seed)

    def __call__(self, observations):
        return self.draws.integers(60, size=len(observations))
"""


def shrink(monkeypatch, folder, seconds):
    """Brief matches on one arena of each kind, in a folder with some agents."""
    monkeypatch.setitem(protocol.ARENAS, "seen", ("box", "box"))
    monkeypatch.setitem(protocol.ARENAS, "held_out", ("random:1000000",))
    monkeypatch.setattr(shards, "MATCH_SECONDS", seconds)
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.delitem(sys.modules, "my_agents", raising=False)
    (folder / "my_agents.py").write_text(AGENTS)


def matches_in(folder):
    return list(csv.DictReader((folder / "matches.csv").read_text().splitlines()))


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def check_resumes(rate, monkeypatch, interrupted_at):
    """Stop a quick benchmark at one of its jobs, and finish it in the folder `out`."""
    expected, played = rate("random", quick=True), []

    def counted(job):
        played.append(job)
        if len(played) == interrupted_at:
            raise KeyboardInterrupt
        return jobs.play_job(job)

    monkeypatch.setattr(runner, "play_job", counted)
    with pytest.raises(KeyboardInterrupt):
        rate("random", quick=True, out="out")
    assert rate("random", quick=True, out="out") == expected
    assert len(played) == len(set(played)) + 2  # one was interrupted, and one is checked
