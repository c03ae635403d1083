"""Takes a run through its recipe's stages, by the clock, saving as it goes."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

from brainworks.agents import runs
from brainworks.core.errors import needs_extra
from brainworks.envs.batch.info import Info
from brainworks.train.recipe import Recipe
from brainworks.train.settings import StageSettings
from brainworks.train.stages import STAGES
from brainworks.train.stages.stage import Stage
from brainworks.train.trainer import Workshop

with needs_extra("train"):
    import tensorboard  # noqa: F401 (the logger would find it missing only after setting up)
    from stable_baselines3.common.logger import configure

SAVE_SECONDS: Final = 30.0
CHECKPOINTS: Final = 20  # that a run keeps, at even intervals
LONGEST_WAIT: Final = 20.0  # s in a round; for longer, the process must have been suspended
WARM_UP_ROUNDS: Final = 8  # over which a stage's learning rate rises

Show = Callable[[float, str], object]  # is told the share of the time that has passed, and a note
Clock = Callable[[], float]  # by which the recipe's minutes pass


def train(
    recipe: Recipe,
    seed: int,
    folder: Path,
    threads: int,
    device: str,
    show: Show,
    clock: Clock = time.monotonic,
) -> None:
    """Train from wherever the folder's run has got to. An interruption saves it."""
    workshop = Workshop(recipe, seed, folder, threads, device)
    workshop.model.set_logger(configure(str(folder / runs.LOGS), ["tensorboard"]))
    try:
        while workshop.journal.stage < len(recipe.stage):
            _play_stage(workshop, recipe, show, clock)
        workshop.save_summary()  # in case the last save was cut short
    except KeyboardInterrupt:
        _save(workshop)
        raise
    finally:
        workshop.model.logger.close()
        workshop.env.close()


def _play_stage(workshop: Workshop, recipe: Recipe, show: Show, clock: Clock) -> None:
    journal, model, whole = workshop.journal, workshop.model, 60.0 * recipe.minutes
    settings = recipe.stage[journal.stage]
    length = whole * settings.share / sum(stage.share for stage in recipe.stage)
    stage = _open_stage(workshop, settings)
    rounds, saved, last = 0, journal.seconds, (clock(), time.process_time())
    while (share := journal.stage_seconds / length) < 1.0:
        rounds, before = rounds + 1, journal.seconds
        pace = min(1.0, rounds / WARM_UP_ROUNDS, (1.0 - share) / max(settings.ppo.cooling, 1e-9))
        model.set_learning_rate(settings.ppo.learning_rate * pace)
        stage.play_round(share)
        model.dump_logs()
        now = clock(), time.process_time()
        journal.add_time(min(now[0] - last[0], now[1] - last[1] + LONGEST_WAIT), now[1] - last[1])
        last = now
        journal.add_point(model.num_timesteps, whole)
        show(min(1.0, journal.seconds / whole), _note(settings.kind, workshop))
        if before * CHECKPOINTS // whole < journal.seconds * CHECKPOINTS // whole:
            workshop.keep_checkpoint()
        if journal.seconds - saved > min(SAVE_SECONDS, whole / CHECKPOINTS):
            saved = _save(workshop)
    journal.end_stage(model.num_timesteps)
    workshop.keep_checkpoint()
    _save(workshop)


def _open_stage(workshop: Workshop, settings: StageSettings) -> Stage[Any]:
    workshop.prepare(settings, afresh=not workshop.journal.stage_seconds)
    stage = STAGES[settings.kind](workshop, settings, workshop.journal.state)

    def listen(world: int, info: Info) -> None:
        workshop.journal.note_ending(info)
        stage.note_ending(world, info)

    workshop.begin(listen)
    return stage


def _note(kind: str, workshop: Workshop) -> str:
    point = workshop.journal.curve[-1] if workshop.journal.curve else {}
    note = f"{kind}, {workshop.model.num_timesteps:,} steps"
    if "wins" in point:
        return f"{note}, wins {point['wins']:.0%} against skill {point['skill']:.1f}"
    return f"{note}, episode reward {point['reward']:.2f}" if point else note


def _save(workshop: Workshop) -> float:
    workshop.save_model()
    workshop.save_summary()
    return workshop.journal.seconds
