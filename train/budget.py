"""How much of a run, and of its present stage, has been spent: in minutes, or else in ticks."""

from typing import NamedTuple

from brainworks.train.recipe import Recipe
from brainworks.train.trainer import Trainer


class Spent(NamedTuple):
    """Shares, from 0 to 1."""

    run: float
    stage: float  # 1 when no further round is to be played


def spent(recipe: Recipe, trainer: Trainer) -> Spent:
    run_state = trainer.run_state
    settings, shares = recipe.stage[run_state.stage], [stage.share for stage in recipe.stage]
    length = settings.share / sum(shares)
    if recipe.ticks is None:
        whole = 60.0 * recipe.minutes
        return Spent(run_state.seconds / whole, run_state.stage_seconds / (whole * length))
    # A budget of ticks is a limit, so a round that would overrun it is not begun.
    done, end = trainer.ticks / recipe.ticks, sum(shares[: run_state.stage + 1]) / sum(shares)
    rollout = recipe.worlds * settings.ppo.n_steps * trainer.options.interface.ticks_per_step
    if trainer.ticks + rollout > round(end * recipe.ticks):
        return Spent(done, 1.0)
    return Spent(done, max(0.0, 1.0 - (end - done) / length))
