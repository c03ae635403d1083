"""Times `FastPPO` against Stable-Baselines3's own PPO, with a recipe's network and settings."""

import contextlib
import statistics
import time
from typing import Any, Final

from brainworks.core.errors import needs_extra
from brainworks.core.system.progress import Progress, part_of
from brainworks.envs.sb3 import make_vec_env
from brainworks.train.models import new_model
from brainworks.train.ppo.fast_ppo import FastPPO
from brainworks.train.recipe import load_recipe

with needs_extra("train"):
    import torch
    from stable_baselines3 import PPO

RECIPES: Final = ("rookie", "ppo")  # the shared network, and an MLP
WARM_UP_ROLLOUTS: Final = 3


def learner_speeds(seconds: float, rounds: int, progress: Progress) -> list[dict[str, Any]]:
    """Return training steps per CPU second on one thread, playing and learning together."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        return [
            _compare(name, seconds, rounds, part_of(progress, done, len(RECIPES)))
            for done, name in enumerate(RECIPES)
        ]
    finally:
        torch.set_num_threads(threads)


def _compare(name: str, seconds: float, rounds: int, progress: Progress) -> dict[str, Any]:
    recipe, models = load_recipe(name)[1], {}
    rates: dict[str, list[float]] = {"stock": [], "fast": []}
    with contextlib.ExitStack() as stack:
        for key, kind in zip(rates, (PPO, FastPPO), strict=True):
            env = make_vec_env(recipe.env_id, recipe.worlds, **recipe.env_options())
            stack.callback(env.close)
            models[key] = new_model(recipe.network, recipe.ppo, env, kind, seed=0, device="cpu")
            models[key].learn(WARM_UP_ROLLOUTS * recipe.worlds * recipe.ppo.n_steps)
        for done, key in enumerate([*rates] * rounds):  # in turn, so both meet the same machine
            progress(done / (2 * rounds))
            rates[key].append(_rate(models[key], seconds))
    ratios = [fast / stock for stock, fast in zip(*rates.values(), strict=True)]
    medians = {key: statistics.median(own) for key, own in rates.items()}
    return {"recipe": name, **medians, "ratio": statistics.median(ratios), "ratios": ratios}


def _rate(model: PPO, seconds: float) -> float:
    first, began = model.num_timesteps, time.process_time()
    while model.num_timesteps == first or time.process_time() - began < seconds:
        model.learn(1, reset_num_timesteps=False)
    return (model.num_timesteps - first) / (time.process_time() - began)
