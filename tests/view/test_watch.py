"""`watch` and `replay` write videos with no display, and explain every mistake."""

import functools
import os
import subprocess
import sys

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image
from support.films import command, live, record

from brainworks.agents.live import LiveTimeline
from brainworks.view.output.frames import Frames, FrameSettings

DUEL = "bot:5", "bot:2", "--arena", "box"
SMALL = "--size", "320x160", "--start", 2, "--seconds", 1


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    record(tmp_path / "a.replay", *DUEL[:2], arena="box", seconds=4)
    return functools.partial(command, monkeypatch, capsys)


def frames_of(path, size):
    words = [
        imageio_ffmpeg.get_ffmpeg_exe(),
        "-i",
        path,
        "-f",
        "rawvideo",
        "-pix_fmt",
        "rgb24",
        "-",
    ]
    raw = subprocess.run(words, capture_output=True, check=True).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 3).astype(int)


def test_an_mp4_holds_the_chosen_part_of_the_match(run, tmp_path):
    assert run("watch", *DUEL, *SMALL, "--player", 2, "--out=-a: %d é.MP4")[:2] == (0, "")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["-a: %d é.MP4", "a.replay"]
    video = frames_of((tmp_path / "-a: %d é.MP4").rename(tmp_path / "a.mp4"), (320, 160))
    frames = Frames(LiveTimeline(live(*DUEL[:2], arena="box", seconds=300)))
    assert len(video) == 30
    right, other_seat, other_time = (
        np.abs(video[15] - frames.draw(tick, FrameSettings(seat, "both", (320, 160)))).mean()
        for tick, seat in ((50, 1), (50, 0), (40, 1))
    )
    assert right < 4 < min(other_seat, other_time)


def test_a_replay_becomes_a_gif_that_loops(run):
    words = "replay", "a.replay", "--size", "321x161", "--start", 3, "--view", "Mind", "--fps", 10
    assert run(*words, "--out", "a.gif")[0] == 0
    with Image.open("a.gif") as gif:
        assert (gif.n_frames, gif.size) == (10, (321, 161))
        assert (gif.info["duration"], gif.info["loop"]) == (100, 0)


def test_an_interrupted_video_leaves_nothing(run, monkeypatch, tmp_path):
    def draw(self, tick, shot):
        if tick > 50:
            raise KeyboardInterrupt
        return np.zeros((160, 320, 3), np.uint8)

    monkeypatch.setattr(Frames, "draw", draw)
    assert run("replay", "a.replay", *SMALL, "--out", "a.mp4")[0] != 0
    assert [path.name for path in tmp_path.iterdir()] == ["a.replay"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("watch bot:1 --out b.mp4", "2 to 8 players"),
        ("watch bot:1 bot:1 --out b.avi", "must end in .html, .mp4 or .gif"),
        ("watch bot:1 bot:1 --out mine.gif", "already exists"),
        ("watch bot:1 bot:1 --out no/b.gif", "Cannot write"),
        ("watch bot:1 bot:1 --out b.gif --fps 60", "from 1 to 50"),
        ("watch bot:1 bot:1 --fps 60", "needs --out"),
        ("watch bot:1 bot:1 --view mnid", "Did you mean 'mind'"),
        ("watch bot:1 bot:1 --player 3", "from 1 to 2"),
        ("watch bot:1 bot:1 --size 99999x9", "160x90 to 3840x2160"),
        ("watch bot:1 bot:1 --seconds nan", "--seconds"),
        ("replay a.replay --start 5", "from 0 to 4"),
        ("replay mine.gif", "is not a replay"),
        ("replay nothing", "Cannot read"),
        ("replay .", "not a file"),
        ("match bot:1 bot:1 --record mine.gif", "already exists"),
        ("match bot:1 bot:1 --record b --time-limit 9000", "up to 7200 s"),
        ("play --against nobody", "Unknown agent"),
        ("play --sensitivity 0", "--sensitivity"),
    ],
)
def test_a_mistake_exits_with_2_and_touches_no_file(run, tmp_path, words, message):
    (tmp_path / "mine.gif").write_text("mine")
    status, out, errors = run(*words.split())
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert message in errors
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.replay", "mine.gif"]
    assert (tmp_path / "mine.gif").read_text() == "mine"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("words", ["watch bot:1 bot:1", "replay a.replay", "play"])
def test_with_no_display_a_command_points_to_out(run, words):
    hidden = "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"
    bare = {name: value for name, value in os.environ.items() if name not in hidden}
    words = [sys.executable, "-m", "brainworks", *words.split()]
    done = subprocess.run(words, env=bare, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("brainworks: There is no display")
    assert "--out" in done.stderr


@pytest.mark.slow
def test_replays_need_no_extra_and_pictures_say_how_to_get_it(run):
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['PIL', 'pygame', 'imageio_ffmpeg']))\n"
        "import brainworks.envs.recording, brainworks.view.replay as replays\n"
        "print(len(replays.load_replay('a.replay')))\n"
        "from brainworks.cli.main import main; main()"
    )
    words = [sys.executable, "-c", script, "replay", "a.replay", "--out", "a.mp4"]
    done = subprocess.run(words, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (2, "81\n")
    assert 'pip install ".[view]"' in done.stderr
