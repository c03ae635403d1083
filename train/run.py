"""Takes a run through its recipe's stages, by its budget, saving as it goes."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

from brainworks.agents import runs
from brainworks.agents.network.player import network_warm_ups
from brainworks.core.errors import needs_extra
from brainworks.core.jit.first_run import precompile
from brainworks.envs.batch.info import Info
from brainworks.envs.batch.precompile import env_warm_ups
from brainworks.envs.config.ids import TASK
from brainworks.envs.policies.expert import expert_warm_ups
from brainworks.train.budget import spent
from brainworks.train.ppo.backprop import backprop_warm_ups
from brainworks.train.recipe import Recipe
from brainworks.train.settings import StageSettings
from brainworks.train.stages import STAGES
from brainworks.train.stages.stage import Stage
from brainworks.train.trainer import Trainer
from brainworks.view.precompile import RECORDING_WARM_UPS, VIDEO_WARM_UPS

with needs_extra("train"):
    import tensorboard  # noqa: F401 (the logger would find it missing only after setting up)
    from stable_baselines3.common.logger import configure

SAVE_SECONDS: Final = 30.0
CHECKPOINTS: Final = 20  # that a run keeps, at even intervals
LONGEST_WAIT: Final = 20.0  # s in a round; for longer, the process must have been suspended
WARM_UP_ROUNDS: Final = 8  # over which a stage's learning rate rises

Show = Callable[[float, str], object]  # is told the share of the budget that is spent, and a note
Clock = Callable[[], float]  # by which the recipe's minutes pass


def precompile_for(recipe: Recipe) -> None:
    """On a first run, compile at once all that a run will need, up to its video."""
    options = recipe.options()
    warm_ups = env_warm_ups(options.interface, options.lineup.seated)
    warm_ups += [*network_warm_ups(), *backprop_warm_ups()]
    if recipe.imitates:
        warm_ups += expert_warm_ups()
    if recipe.evaluation.video_seconds and options.mode != TASK:
        warm_ups += [*RECORDING_WARM_UPS, *VIDEO_WARM_UPS]
    precompile(warm_ups)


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
    trainer = Trainer(recipe, seed, folder, threads, device)
    trainer.model.set_logger(configure(str(folder / runs.LOGS), ["tensorboard"]))
    try:
        while trainer.run_state.stage < len(recipe.stage):
            _play_stage(trainer, recipe, show, clock)
        trainer.save_summary()  # in case the last save was cut short
    except KeyboardInterrupt:
        _save(trainer)
        raise
    finally:
        trainer.model.logger.close()
        trainer.env.close()


def _play_stage(trainer: Trainer, recipe: Recipe, show: Show, clock: Clock) -> None:
    run_state, model = trainer.run_state, trainer.model
    settings = recipe.stage[run_state.stage]
    stage = _open_stage(trainer, settings)
    rounds, saved, last = 0, run_state.seconds, (clock(), time.process_time())
    while (before := spent(recipe, trainer)).stage < 1.0:
        rounds, cooling = rounds + 1, max(settings.ppo.cooling, 1e-9)
        pace = min(1.0, rounds / WARM_UP_ROUNDS, (1.0 - before.stage) / cooling)
        model.set_learning_rate(settings.ppo.learning_rate * pace)
        stage.play_round(before.stage)
        model.dump_logs()
        now = clock(), time.process_time()
        run_state.add_time(min(now[0] - last[0], now[1] - last[1] + LONGEST_WAIT), now[1] - last[1])
        last, done = now, spent(recipe, trainer).run
        whole = run_state.seconds / done if recipe.ticks else 60.0 * recipe.minutes
        run_state.add_point(model.num_timesteps, whole)
        show(min(1.0, done), _note(settings.kind, trainer))
        if int(before.run * CHECKPOINTS) < int(done * CHECKPOINTS):
            trainer.keep_checkpoint()
        if run_state.seconds - saved > min(SAVE_SECONDS, whole / CHECKPOINTS):
            saved = _save(trainer)
    trainer.catch_up()
    run_state.end_stage(model.num_timesteps)
    trainer.keep_checkpoint()
    _save(trainer)


def _open_stage(trainer: Trainer, settings: StageSettings) -> Stage[Any]:
    trainer.prepare(settings, afresh=not trainer.run_state.stage_seconds)
    stage = STAGES[settings.kind](trainer, settings, trainer.run_state.state)

    def listen(world: int, info: Info) -> None:
        trainer.run_state.on_episode_end(info)
        stage.on_episode_end(world, info)

    trainer.begin(listen)
    return stage


def _note(kind: str, trainer: Trainer) -> str:
    point = trainer.run_state.curve[-1] if trainer.run_state.curve else {}
    note = f"{kind}, {trainer.model.num_timesteps:,} steps"
    if "wins" in point:
        return f"{note}, wins {point['wins']:.0%} against skill {point['skill']:.1f}"
    return f"{note}, episode reward {point['reward']:.2f}" if point else note


def _save(trainer: Trainer) -> float:
    trainer.save_model()
    trainer.save_summary()
    return trainer.run_state.seconds
