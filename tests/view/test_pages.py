"""Writing a match as a page, and the curves that lie beside a replay."""

import copy
import gc
import shutil
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import torch
from support.paths import DATA

from brainworks import InputError
from brainworks.envs.recording import RecordReplay
from brainworks.view.replay import load_replay
from brainworks.view.web import page


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(DATA / "format-1" / "match.replay", tmp_path / "a.replay"))


def with_curves(replay, content):
    replay.with_name("a.replay.curves.csv").write_bytes(content)
    return {
        name: [part.tolist() for part in own] for name, own in load_replay(replay).curves.items()
    }


@pytest.mark.slow
def test_a_whole_duel_is_one_small_file(run):
    assert run("watch", "bot:10", "bot:9", "--out", "Duel.HTML")[0] == 0
    text = Path("Duel.HTML").read_text("utf-8")
    assert '"ticks": 6001' in text
    assert len(text) < 3e6
    assert "Permission is hereby granted" in text


def test_a_file_is_never_overwritten_and_a_long_match_is_refused(run, old, monkeypatch):
    Path("mine.html").write_text("mine")
    assert "already exists" in run("replay", old, "--out", "mine.html")[2]
    assert "--fps is for a video" in run("replay", old, "--out", "a.html", "--fps", 5)[2]
    status, _, message = run(
        "watch", *["bot:1"] * 8, "--arena", "citadel", "--seconds", 3000, "--out", "a.html"
    )
    assert (status, "--start 900 --seconds 900" in " ".join(message.split())) == (2, True)
    monkeypatch.setattr(page, "MAX_PLAYER_SECONDS", 2)
    assert "--seconds 1" in run("replay", old, "--out", "a.html")[2]
    assert "&quot;ticks&quot;: 21," in load_replay(old)._repr_html_()
    assert (Path("mine.html").read_text(), Path("a.html").exists()) == ("mine", False)
    assert run("replay", old, "--out", "a.html", "--start", 0.5, "--seconds", 1)[0] == 0


def test_noted_numbers_come_back_with_their_episode(tmp_path):
    env = RecordReplay(gym.make("BrainWorks/Duel-v0"), tmp_path, lambda number: number != 1)
    for episode in range(3):
        env.reset(seed=0)
        env.note(value=torch.tensor([episode + 0.5]))
        env.step(env.action_space.sample())
        env.note(value=np.float32(2), entropy=1)
    for numbers in (
        {"value": "high"},
        {"value": np.ones(2)},
        {"Time": 1},
        dict.fromkeys("abcdefg", 1),
    ):
        with pytest.raises(InputError):
            env.note(**numbers)
    env.close()
    env.paths[0].unlink()
    again = RecordReplay(gym.make("BrainWorks/Duel-v0"), tmp_path)
    again.reset(seed=0)
    again.note(other=1)
    copy.deepcopy(again).close()
    assert list(tmp_path.glob("episode-2*.csv")) == []
    del again  # it is cut off, and keeps its notes
    gc.collect()
    assert "other" in (tmp_path / "episode-2.replay.curves.csv").read_text()
    shutil.copy(env.paths[1], env.paths[0])
    first, last = (load_replay(path).curves for path in env.paths)
    assert [part.tolist() for part in last["value"]] == [[0, 0.1], [2.5, 2]]
    assert [part.tolist() for part in first["entropy"]] == [[0.1], [1]]


@pytest.mark.parametrize(
    "content",
    [b"time,v,\n0,1,\n1,nan,\n2,3,", b'\xef\xbb\xbfTime, v \r\n2,"3"\r\n\r\n1\r\n0, 1\r\n,\r\n'],
)
def test_curves_read_as_people_save_them(old, content):
    assert with_curves(old, content) == {"v": [[0, 2], [1, 3]]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", ":1: the first column"),
        (b"time;v\n0;1", ":1: the first column"),
        (b"time,v,v", ":1: up to 8"),
        (b"time,v\n0,1\n1,high", ":3: could not convert"),
        (b"time,v\n0,1,2", ":2: it has 3 cells"),
        (b"time,v\n,1", ":2: it has no time"),
    ],
)
def test_a_mistake_in_the_curves_is_named_with_its_line(old, content, message):
    with pytest.raises(InputError, match=f"curves.csv{message}"):
        with_curves(old, content)
    assert len(load_replay(old)) > 1
