"""Takes a run through its recipe's stages, by the clock, saving as it goes."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

from brainworks.agents import runs
from brainworks.core.errors import needs_extra
from brainworks.envs.report import Info
from brainworks.train.bench import Bench
from brainworks.train.recipe import Recipe
from brainworks.train.settings import StageSettings
from brainworks.train.stages import STAGES
from brainworks.train.stages.stage import Stage

with needs_extra("train"):
    import tensorboard  # noqa: F401 (the logger would find it missing only after setting up)
    from stable_baselines3.common.logger import configure

SAVE_SECONDS: Final = 30.0
CHECKPOINTS: Final = 20  # that a run keeps, at even intervals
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
    bench = Bench(recipe, seed, folder, threads, device)
    bench.model.set_logger(configure(str(folder / runs.LOGS), ["tensorboard"]))
    try:
        while bench.journal.stage < len(recipe.stage):
            _play_stage(bench, recipe, show, clock)
        _save(bench)
    except KeyboardInterrupt:
        _save(bench)
        raise
    finally:
        bench.model.logger.close()
        bench.env.close()


def _play_stage(bench: Bench, recipe: Recipe, show: Show, clock: Clock) -> None:
    journal, model, whole = bench.journal, bench.model, 60.0 * recipe.minutes
    settings = recipe.stage[journal.stage]
    length = whole * settings.share / sum(stage.share for stage in recipe.stage)
    stage = _open_stage(bench, settings)
    rounds, saved, last = 0, journal.seconds, (clock(), time.process_time())
    while (share := journal.stage_seconds / length) < 1.0:
        rounds, before = rounds + 1, journal.seconds
        pace = min(1.0, rounds / WARM_UP_ROUNDS, (1.0 - share) / max(settings.ppo.cooling, 1e-9))
        model.set_learning_rate(settings.ppo.learning_rate * pace)
        stage.play_round(share)
        model.dump_logs()
        now = clock(), time.process_time()
        journal.add_time(now[0] - last[0], now[1] - last[1])
        last = now
        journal.add_point(model.num_timesteps, whole)
        show(min(1.0, journal.seconds / whole), _note(settings.kind, bench))
        if before * CHECKPOINTS // whole < journal.seconds * CHECKPOINTS // whole:
            bench.keep_checkpoint()
        if journal.seconds - saved > min(SAVE_SECONDS, whole / CHECKPOINTS):
            saved = _save(bench)
    journal.end_stage(model.num_timesteps)
    bench.keep_checkpoint()
    _save(bench)


def _open_stage(bench: Bench, settings: StageSettings) -> Stage[Any]:
    bench.prepare(settings, afresh=not bench.journal.stage_seconds)
    stage = STAGES[settings.kind](bench, settings, bench.journal.state)

    def listen(world: int, info: Info) -> None:
        bench.journal.note_ending(info)
        stage.note_ending(world, info)

    bench.begin(listen)
    return stage


def _note(kind: str, bench: Bench) -> str:
    point = bench.journal.curve[-1] if bench.journal.curve else {}
    note = f"{kind}, {bench.model.num_timesteps:,} steps"
    if "wins" in point:
        return f"{note}, wins {point['wins']:.0%} against skill {point['skill']:.1f}"
    return f"{note}, episode reward {point['reward']:.2f}" if point else note


def _save(bench: Bench) -> float:
    bench.save()
    journal = bench.journal
    figures: dict[str, Any] = {
        "steps": bench.steps,
        "demonstrations": bench.demonstrations,
        "seconds": journal.seconds,
        "cpu_seconds": journal.cpu_seconds,
        "stages_done": journal.stage,
        "checkpoints": journal.checkpoints,
        "curve": journal.curve,
    }
    runs.update_manifest(bench.folder, figures)
    return journal.seconds
