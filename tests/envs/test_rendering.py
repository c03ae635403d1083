"""The render modes, through Gymnasium's and Stable-Baselines3's own tools."""

import pickle
import re
import subprocess
import time

import gymnasium as gym
import imageio_ffmpeg
import numpy as np
import pytest
from stable_baselines3.common.vec_env import VecVideoRecorder

from brainworks.envs.sb3 import make_vec_env
from brainworks.sim import events
from brainworks.view.first_person import FirstPerson
from brainworks.view.output.window import pygame

DUEL = "BrainWorks/Duel-v0"
SMALL = {"arena": "box", "render_size": (96, 64)}
IDLE, FIRING = np.zeros(8, int), np.array([0, 0, 0, 0, 0, 1, 0, 0])


@pytest.fixture(autouse=True)
def _unseen_display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


def video_in(folder):
    """Return the size, rate and length of the one video there."""
    (path,) = folder.glob("*.mp4")
    command = [
        imageio_ffmpeg.get_ffmpeg_exe(),
        "-i",
        path,
        "-f",
        "rawvideo",
        "-pix_fmt",
        "gray",
        "-",
    ]
    decoded = subprocess.run(command, capture_output=True, check=True)
    width, height, rate = map(
        int, re.search(rb", (\d+)x(\d+).* (\d+) fps", decoded.stderr).groups()
    )
    return (width, height), rate, len(decoded.stdout) // (width * height)


def test_the_three_apis_give_the_same_frames():
    options = SMALL | {"render_mode": "rgb_array"}
    single, vector = gym.make(DUEL, **options), gym.make_vec(DUEL, 2, **options)
    native = make_vec_env(DUEL, 2, seed=4, **options)
    single.reset(seed=5), vector.reset(seed=4), native.reset()
    for _ in range(5):
        single.step(FIRING), vector.step([FIRING] * 2), native.step(np.array([FIRING] * 2))
        frame, frames = single.render(), vector.render()
        assert np.array_equal(frame, frames[1])
        assert np.array_equal(frames, native.get_images())
    assert (frame.shape, frame.dtype) == ((64, 96, 3), np.uint8)
    assert not np.array_equal(*frames)


def test_rendering_changes_nothing_and_misses_no_shot_between_frames(monkeypatch):
    shots, draw = set(), FirstPerson.draw

    def spy(self, scene, seat, size, view, recent, names):
        for past in recent:
            shots.update(past.time for e in past.events if (e.kind, e.actor) == (events.FIRE, 0))
        return draw(self, scene, seat, size, view, recent, names)

    monkeypatch.setattr(FirstPerson, "draw", spy)
    watched = gym.make(DUEL, render_mode="rgb_array", ticks_per_step=10, skill=1, **SMALL)
    plain = gym.make(DUEL, ticks_per_step=10, skill=1, **SMALL)
    watched.reset(seed=0), plain.reset(seed=0), watched.render()
    for action in IDLE, FIRING, FIRING:
        assert np.array_equal(watched.step(action)[0], plain.step(action)[0])
        watched.render()
    assert len(shots) == 10  # a second of the machinegun
    assert pickle.loads(pickle.dumps(watched.unwrapped)).render().shape == (64, 96, 3)


def test_gymnasium_records_a_video_in_real_time(tmp_path):
    env = gym.make(DUEL, render_mode="rgb_array", ticks_per_step=4, time_limit=1, **SMALL)
    with gym.wrappers.RecordVideo(env, str(tmp_path / "v")) as recorded:
        recorded.reset(seed=0)
        while not recorded.step(IDLE)[2]:
            pass
    size, rate, length = video_in(tmp_path / "v")
    assert (size, rate) == ((96, 64), 5)
    assert length in (6, 7)  # MoviePy may repeat the last frame


def test_gymnasium_records_a_vector_env(tmp_path):
    envs = gym.make_vec(DUEL, 2, render_mode="rgb_array", **SMALL)
    recorded = gym.wrappers.vector.RecordVideo(envs, str(tmp_path / "v"))
    recorded.reset(seed=0)
    for _ in range(4):
        recorded.step([IDLE] * 2)
    recorded.close()
    size, rate, length = video_in(tmp_path / "v")
    assert (size[0] * size[1], rate, length >= 5) == (2 * 96 * 64, 10, True)


def test_stable_baselines_records_a_video(tmp_path):
    envs = make_vec_env(DUEL, 4, seed=0, render_mode="rgb_array", **SMALL)
    recorded = VecVideoRecorder(envs, str(tmp_path), lambda step: step == 0, video_length=4)
    recorded.reset()
    for _ in range(6):
        recorded.step(np.array([IDLE] * 4))
    recorded.close()
    size, rate, length = video_in(tmp_path)
    assert (size, rate, length >= 5) == ((192, 128), 10, True)


def test_the_window_shows_each_step_no_faster_than_real_time():
    shown, drawn = (gym.make(DUEL, render_mode=mode, **SMALL) for mode in ("human", "rgb_array"))
    began = time.monotonic()
    shown.reset(seed=0), drawn.reset(seed=0), drawn.render()
    for _ in range(3):
        shown.step(FIRING), drawn.step(FIRING)
    assert time.monotonic() - began >= 0.3
    assert shown.render() is None
    on_screen = pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)
    assert np.array_equal(on_screen, drawn.render())
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    shown.step(IDLE), shown.step(IDLE)
    assert pygame.display.get_surface() is None
    shown.close()


@pytest.mark.parametrize("make", [gym.make_vec, make_vec_env])
def test_a_vector_envs_window_holds_its_first_four_worlds(make):
    envs = make(DUEL, 5, render_mode="human", **SMALL)
    envs.reset()
    assert envs.render() is None
    assert pygame.display.get_surface().get_size() == (192, 128)
    envs.close()
    assert pygame.display.get_surface() is None


def test_with_no_display_the_env_says_so_once_and_plays_on(monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    pygame.display.quit()
    env = gym.make(DUEL, render_mode="human", **SMALL)
    env.reset(seed=0), env.step(IDLE), env.close()
    assert capsys.readouterr().err.count("no display") == 1
