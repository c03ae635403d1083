"""Writes replays of the episodes in some of a batch's worlds."""

import contextlib
import os
import weakref
from collections.abc import Callable, Iterable, Sequence, Sized
from pathlib import Path
from typing import Any

from brainworks.core.errors import InputError, check_function
from brainworks.core.io.files import NameTakenError, check_path, writing
from brainworks.core.jit.first_run import precompile
from brainworks.engine.engine import Engine
from brainworks.envs.batch.episode_state import EpisodeState
from brainworks.envs.batch.rendering import agent_names
from brainworks.envs.config.options import Options
from brainworks.view.precompile import RECORDING_WARM_UPS
from brainworks.view.replay.curves import curves_file
from brainworks.view.replay.writer import ReplayRecorder, check_length

Trigger = Callable[[int], bool]


class EpisodeRecorder:
    """Each episode becomes `episode-N.replay`, with the lowest N that is free.

    Attributes:
        paths: The files so far. Each takes its name when its episode ends.
    """

    def __init__(
        self,
        options: Options,
        engine: Engine,
        worlds: Iterable[int],
        folder: object,
        trigger: Trigger | None,
        name: object,
    ) -> None:
        self._folder = check_path("folder", folder)
        if trigger is not None:
            check_function("episode_trigger", trigger, "episode")
        self._learners = agent_names(options.learners, str(name))
        _check_players([*self._learners, *options.lineup.seated])
        check_length(options.time_limit + options.lineup.rules[0].overtime)
        with writing(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
        precompile(RECORDING_WARM_UPS)
        self._engine, self._trigger = engine, trigger
        self._begun = dict.fromkeys(worlds, 0)  # episodes so far
        self._number = 0  # the first that is tried for a file
        self._open: dict[int, tuple[ReplayRecorder, weakref.finalize[Any, Any]]] = {}
        self.paths: list[Path] = []

    def __getstate__(self) -> dict[str, Any]:
        """A copy leaves the open files to the original, and records from its next reset."""
        return vars(self) | {"_open": {}}

    def begin(self, world_ids: Sequence[int], episodes: EpisodeState) -> None:
        """Hear that some worlds have been reset."""
        for world in filter(self._begun.__contains__, world_ids):
            self._begun[world] += 1
            if self._trigger is None or self._trigger(self._begun[world] - 1):
                self._start(world, episodes)

    def finish(self, world_ids: Iterable[int]) -> None:
        for world in self._open.keys() & world_ids:
            recorder, if_dropped = self._open.pop(world)
            if_dropped.detach()
            recorder.close()

    def note(self, world: int, numbers: dict[str, float]) -> None:
        if world in self._open:
            self._open[world][0].note(numbers)

    @property
    def is_recording(self) -> bool:
        return bool(self._open)

    def __call__(self, engine: Engine) -> None:
        """Note a tick."""
        for recorder, _ in self._open.values():
            recorder(engine)

    def _start(self, world: int, episodes: EpisodeState) -> None:
        names = [*self._learners, *episodes.teammates[world], *episodes.opponents[world]]
        _check_players(names)
        while world not in self._open:
            path = self._folder / f"episode-{self._number}.replay"
            self._number += 1
            with contextlib.suppress(NameTakenError):  # other envs may share the folder
                if os.path.lexists(path) or os.path.lexists(curves_file(path)):
                    continue
                recorder = ReplayRecorder(path, names, episodes.rules[world], world)
                recorder(self._engine)
                self._open[world] = (
                    recorder,
                    weakref.finalize(self, _cut_off, recorder, os.getpid()),
                )
                self.paths.append(path)


def _cut_off(recorder: ReplayRecorder, owner: int) -> None:
    """Keep the episode of an env that nobody closed. A forked copy leaves that to the original."""
    if os.getpid() == owner:
        with contextlib.suppress(InputError):  # its folder may be gone by now
            recorder.close(whole=False)


def _check_players(players: Sized) -> None:
    if len(players) < 2:
        raise InputError("A replay needs an opponent, and this episode has none.")
