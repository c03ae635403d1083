"""The set-ups that `brainworks speed` times: our duel, ViZDoom's, and the first-person view."""

import contextlib
import itertools
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from brainworks.arena.library import load_arena
from brainworks.core.errors import needs_extra
from brainworks.engine.batch import Engine
from brainworks.engine.setup import Setup
from brainworks.envs.screen import RECENT_TICKS
from brainworks.envs.vector import DuelVectorEnv

WARM_UP_STEPS = 400  # by then the players have met
CHECK_EVERY = 50  # steps between looks at the clock
FILMED_TICKS = 1200
FILMED_BOTS = (5.0, 4.0, 4.0, 3.0)
DOOM_BUTTONS = ("TURN_LEFT", "TURN_RIGHT", "MOVE_LEFT", "MOVE_RIGHT", "MOVE_FORWARD")
# "-host 1" is a local game for one player, in which the engine starts no network code.
DOOM_ARGS = "-host 1 -deathmatch +sv_forcerespawn 1 +sv_noautoaim 1 +sv_spawnfarthest 1"


class Runner(NamedTuple):
    title: str
    step: Callable[[], object]
    worlds: int
    cpu_seconds: Callable[[], float]


def steps_per_cpu_second(runner: Runner, seconds: float) -> float:
    steps, began = 0, runner.cpu_seconds()
    while (spent := runner.cpu_seconds() - began) < seconds:
        _run(runner, CHECK_EVERY)
        steps += CHECK_EVERY * runner.worlds
    return steps / spent


def _run(runner: Runner, steps: int) -> Runner:
    for _ in range(steps):
        runner.step()
    return runner


@contextlib.contextmanager
def our_duel(worlds: int, camera: bool = False) -> Iterator[Runner]:
    """Random actions against skill 5, one tick a step, with observations, rewards and info."""
    env = DuelVectorEnv(worlds, skill=5, ticks_per_step=1, camera=camera)
    try:
        env.reset(seed=0)
        env.action_space.seed(0)
        actions = itertools.cycle([env.action_space.sample() for _ in range(64)])
        title = f"BrainWorks Duel-v0, {worlds} worlds{', 160x120 camera' * camera}"
        runner = Runner(title, lambda: env.step(next(actions)), worlds, time.process_time)
        yield _run(runner, WARM_UP_STEPS)
    finally:
        env.close()


def first_person_view(arena: str) -> Runner:
    """A step is one frame, with effects and HUD, from all over a minute's fight of four bots."""
    from brainworks.view.capture import capture
    from brainworks.view.first_person import FirstPerson

    engine, view, scenes = Engine(1), FirstPerson(load_arena(arena)), []
    engine.reset(engine.everyone, [Setup(view.arena, FILMED_BOTS, 0)])
    for _ in range(FILMED_TICKS):
        engine.step()
        scenes.append(capture(engine))
    ticks = itertools.cycle(np.random.default_rng(0).permutation(range(RECENT_TICKS, FILMED_TICKS)))

    def step() -> None:
        tick = next(ticks)
        view.draw(scenes[tick], 0, recent=scenes[tick - RECENT_TICKS : tick])

    return _run(Runner(arena, step, 1, time.process_time), 1)


@contextlib.contextmanager
def vizdoom_duel() -> Iterator[Runner]:
    """Random moves against one bot on `cig` map01, through ViZDoom's native API."""
    with needs_extra("vizdoom"):
        import psutil
        import vizdoom

    game, python = vizdoom.DoomGame(), psutil.Process()
    game.load_config(str(Path(vizdoom.scenarios_path) / "cig.cfg"))
    game.set_doom_map("map01")
    game.set_mode(vizdoom.Mode.PLAYER)
    game.set_window_visible(False)
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
    game.set_screen_format(vizdoom.ScreenFormat.GRAY8)
    game.set_available_buttons([getattr(vizdoom.Button, name) for name in DOOM_BUTTONS])
    game.set_episode_timeout(0)
    game.set_seed(0)
    game.add_game_args(f"{DOOM_ARGS} +viz_bots_path {Path(vizdoom.__file__).with_name('bots.cfg')}")
    presses = np.random.default_rng(0).integers(0, 2, (200, len(DOOM_BUTTONS)))
    actions = itertools.cycle(presses.tolist())

    def step() -> None:
        game.make_action(next(actions), 1)
        game.get_state()

    def cpu_seconds() -> float:
        """The engine is a child process, whose time counts too."""
        return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in engine)

    # The engine writes its settings into the working folder.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch), _one_core():
        earlier = set(python.children())
        game.init()
        try:
            engine = set(python.children()) - earlier
            game.send_game_command("addbot")
            title = f"ViZDoom {vizdoom.__version__}, cig map01"
            runner = _run(Runner(title, step, 1, cpu_seconds), WARM_UP_STEPS)
            if sum(game.get_server_state().players_in_game) != 2:
                raise RuntimeError("ViZDoom's bot did not join, so there is no duel to time.")
            yield runner
        finally:
            game.close()


@contextlib.contextmanager
def _one_core() -> Iterator[None]:
    """Where the system allows: waking each other across cores would cost ViZDoom time."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
