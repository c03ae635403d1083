"""`play`, `replay` and `watch` on a virtual screen, driven by real key and mouse events."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab
from support.films import record
from support.system import missing

from brainworks.view.replay import load_replay

pytestmark = pytest.mark.display

PATIENCE = 300.0  # s; a first run compiles
SIZE = "--size", "480x240"


@pytest.fixture(scope="module")
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        missing("Xvfb or xdotool is missing. Run: apt install xvfb xdotool")
    words = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "800x600x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Program:
    def __init__(self, process, env):
        self.process, self.env, self.window = process, env, None

    def xdotool(self, *words):
        words = ["xdotool", *map(str, words)]
        return subprocess.run(words, env=self.env, capture_output=True, text=True).stdout.strip()

    def until(self, look):
        deadline = time.monotonic() + PATIENCE
        while not (found := look()):
            assert self.process.poll() is None, self.process.communicate()
            assert time.monotonic() < deadline, self.title()
            time.sleep(0.02)
        return found

    def title(self):
        return self.xdotool("getwindowname", self.window)

    def shows(self, pattern):
        return self.until(lambda: re.search(pattern, self.title()))

    def waits(self):
        """Until the game's own clock turns over, which a busy machine cannot hurry."""
        title = self.title()
        self.until(lambda: self.title() != title)

    def screen(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.env["DISPLAY"]), int)

    def changes(self, *words):
        """Do something, and wait for the screen to look different."""
        before = self.screen()
        self.xdotool(*words)
        self.until(lambda: np.abs(self.screen() - before).mean() > 0.5)

    def finish(self):
        out, errors = self.process.communicate(timeout=PATIENCE)
        assert self.process.returncode == 0, errors
        return out, errors


@contextlib.contextmanager
def started(display, *words):
    env = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
    words, pipe = [sys.executable, "-m", "brainworks", *map(str, words)], subprocess.PIPE
    with subprocess.Popen(words, env=env, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            program = Program(process, env)
            search = "search", "--onlyvisible", "--pid", process.pid
            program.window = program.until(lambda: program.xdotool(*search))
            program.xdotool("windowfocus", program.window)  # there is no window manager to do it
            program.xdotool("mousemove", "--window", program.window, 100, 100)
            yield program
        finally:
            process.kill()


def test_a_replay_pauses_seeks_and_switches(display, tmp_path):
    record(tmp_path / "a", "bot:5", "bot:2", arena="box", seconds=40)
    (tmp_path / "cut").write_bytes((tmp_path / "a").read_bytes()[:-30])
    with started(display, "replay", tmp_path / "cut", *SIZE) as replay:
        replay.shows(r"playing x1 \| both \| player 1, bot:5")
        for keys, status in [
            ("space Home", r" 0.00 of 39.95 s \| paused"),
            ("Right Right Left period period period comma", " 5.10 of"),
            ("Up Up Down", "paused x2"),
        ]:
            replay.xdotool("key", *keys.split())
            replay.shows(status)
        replay.changes("key", "Tab")
        replay.shows(r"both \| player 2, bot:2")
        replay.changes("key", "v")
        replay.shows("first-person")
        replay.changes("key", "v", "1")
        replay.shows(r"mind \| player 1")
        replay.xdotool("mousemove", "--window", replay.window, 360, 244, "click", 1)
        replay.shows(" 29.95 of")
        replay.xdotool("key", "Up", "Up", "Up", "space")
        replay.shows(r" 39.95 of 39.95 s \| paused x16")
        replay.xdotool("key", "Escape")
        assert "warning" in replay.finish()[1]


def test_watching_ends_by_itself(display):
    with started(display, "watch", "bot:3", "bot:3", "--arena", "box", *SIZE) as watch:
        watch.shows(" of 300 s")
        watch.xdotool("key", "space", "End")
        watch.shows("300.00 of")
        watch.xdotool("key", "comma", "space")
        watch.finish()


def test_a_person_moves_looks_and_fires(display, tmp_path):
    words = "play", "--against", "random", "--arena", "box", "--record", tmp_path / "a", *SIZE
    with started(display, *words) as play:
        play.shows("Click to play")
        play.until(lambda: play.xdotool("click", 1) or "played" in play.title())
        play.waits()
        for action in [
            "keydown w",
            "keyup w mousemove_relative 400 0 key space mousedown 1",
            "mouseup 1 key 1",
        ]:
            play.xdotool(*action.split())
            play.waits()
        play.waits()
        bright = play.screen().mean()
        play.xdotool("keydown", "Tab")
        play.until(lambda: play.screen().mean() < 0.7 * bright)
        play.xdotool("keyup", "Tab", "key", "p")
        play.shows("Click to play")
        play.xdotool("key", "Escape")
        assert re.search(r"you .*\n.*random|random .*\n.*you", play.finish()[0])
    replay = load_replay(tmp_path / "a")
    origins, yaws = replay.players["origin"][:, 0], replay.players["yaw"][:, 0]
    ahead = np.cos(np.radians(yaws[0])), np.sin(np.radians(yaws[0]))
    assert ((origins - origins[0])[:, :2] @ ahead).max() > 40
    assert (yaws[0] - yaws[-1]) % 360 == pytest.approx(400 * 0.11, abs=0.5)
    deeds = {(event["kind"], event["what"]) for event in replay.events() if event["actor"] == 0}
    assert deeds >= {("jump", None), ("fire", "machinegun"), ("weapon_change", "gauntlet")}
