"""Our own set-ups, each as a step that can be repeated and timed."""

import contextlib
import itertools
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from brainworks.arena.library import load_arena
from brainworks.core.jit.records import raw_bytes
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MAX_TIME_LIMIT, MatchConfig
from brainworks.envs.batch.env import BatchedEnv
from brainworks.envs.batch.rendering import RECENT_TICKS
from brainworks.envs.config.ids import DUEL, FREE_FOR_ALL

WARM_UP_STEPS = 400  # by then the players have met
CHECK_EVERY = 500  # worlds' steps between looks at the clock
SEED_WORLDS = 256  # a larger batch begins as copies of so many, which saves minutes
PARTING_STEPS = 20  # in which different actions part those copies
FILMED_TICKS = 1200
FILMED_BOTS = (5.0, 4.0, 4.0, 3.0)


class Runner(NamedTuple):
    title: str
    step: Callable[[], object]
    worlds: int
    cpu_seconds: Callable[[], float]
    batch: BatchedEnv | None = None  # if it is one of our envs


def steps_per_second(
    runner: Runner, seconds: float, clock: Callable[[], float] | None = None
) -> float:
    """By the runner's own CPU time, unless another clock is given."""
    now, burst = clock or runner.cpu_seconds, max(1, CHECK_EVERY // max(runner.worlds, 10))
    runner.step()  # another set-up has just had the caches
    steps, began = 0, now()
    while (spent := now() - began) < seconds:
        warmed(runner, burst)
        steps += burst * runner.worlds
    return steps / spent


def warmed(runner: Runner, steps: int) -> Runner:
    for _ in range(steps):
        runner.step()
    return runner


class SpeedCase(NamedTuple):
    """Random actions against skill 5, one tick a step, with observations, rewards and info."""

    worlds: int
    players: int = 2
    arena: str = "atrium"
    api: str = "vector"  # or "single", or "sb3"
    threads: int = 1
    camera: bool = False
    mode: str = ""  # of teams, as an id names it

    @property
    def title(self) -> str:
        notes = (
            f"{self.worlds:,} worlds" * (self.api != "single"),
            "camera" * self.camera,
            self.mode,
        )
        return ", ".join(filter(None, (self.api, f"{self.players} players", self.arena, *notes)))

    def make(self) -> Any:
        name = f"BrainWorks/{self.mode or (DUEL if self.players == 2 else FREE_FOR_ALL)}-v0"
        teams = {"team_size": self.players // 2, "skill": 5}
        options: dict[str, Any] = teams if self.mode else {"skill": [5] * (self.players - 1)}
        options |= {"ticks_per_step": 1, "arena": self.arena, "camera": self.camera}
        if self.api == "single":
            return gymnasium.make(name, time_limit=MAX_TIME_LIMIT, **options)
        if self.api == "vector":
            return gymnasium.make_vec(name, self.worlds, threads=self.threads, **options)
        from brainworks.envs.sb3 import make_vec_env  # imports torch

        return make_vec_env(name, self.worlds, 0, self.threads, **options)


@contextlib.contextmanager
def our_match(case: SpeedCase) -> Iterator[Runner]:
    env = case.make()
    try:
        env.reset(**{} if case.api == "sb3" else {"seed": 0})
        batch = env.unwrapped._batch
        counts = batch.action_set.counts
        drawn = np.random.default_rng(0).integers(counts, size=(64, case.worlds, len(counts)))
        actions = itertools.cycle(drawn[:, 0] if case.api == "single" else drawn)
        runner = Runner(
            case.title, lambda: env.step(next(actions)), case.worlds, time.process_time, batch
        )
        if case.worlds <= SEED_WORLDS:
            yield warmed(runner, WARM_UP_STEPS)
            return
        with our_match(SpeedCase(SEED_WORLDS, case.players, case.arena, mode=case.mode)) as small:
            assert small.batch
            for own, source in zip(batch.engine.state, small.batch.engine.state, strict=True):
                for start in range(0, case.worlds, SEED_WORLDS):
                    rows = raw_bytes(own)[start : start + SEED_WORLDS]
                    rows[:] = raw_bytes(source)[: len(rows)]
        yield warmed(runner, PARTING_STEPS)
    finally:
        env.close()


def first_person_view(arena: str) -> Runner:
    """A step is one frame, with effects and HUD, from all over a minute's fight of four bots."""
    from brainworks.view.first_person import FirstPerson
    from brainworks.view.scene.capture import capture

    view, scenes = FirstPerson(load_arena(arena)), []
    with Engine.start([MatchConfig(view.arena, FILMED_BOTS, 0)]) as engine:
        for _ in range(FILMED_TICKS):
            engine.step()
            scenes.append(capture(engine))
    ticks = itertools.cycle(np.random.default_rng(0).permutation(range(RECENT_TICKS, FILMED_TICKS)))

    def step() -> None:
        tick = next(ticks)
        view.draw(scenes[tick], 0, recent=scenes[tick - RECENT_TICKS : tick])

    return warmed(Runner(arena, step, 1, time.process_time), 1)
