"""ViZDoom, set up as the peer that our steps are compared with."""

import contextlib
import itertools
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from brainworks.core.errors import needs_extra
from brainworks.diagnostics.speed.cases import WARM_UP_STEPS, Runner, warmed

DOOM_BUTTONS = ("TURN_LEFT", "TURN_RIGHT", "MOVE_LEFT", "MOVE_RIGHT", "MOVE_FORWARD")
# "-host 1" is a local game for one player, in which the engine starts no network code.
DOOM_ARGS = "-host 1 -deathmatch +sv_forcerespawn 1 +sv_noautoaim 1 +sv_spawnfarthest 1"


@contextlib.contextmanager
def vizdoom_match(players: int) -> Iterator[Runner]:
    """Random moves against bots on `cig` map01, through ViZDoom's native API."""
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
            for _ in range(players - 1):
                game.send_game_command("addbot")
            title = f"ViZDoom {vizdoom.__version__}, {players} players"
            runner = warmed(Runner(title, step, 1, cpu_seconds), WARM_UP_STEPS)
            if sum(game.get_server_state().players_in_game) != players:
                raise RuntimeError("ViZDoom's bots did not join, so there is no match to time.")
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
