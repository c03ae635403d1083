"""The recipe of a best response: a trained agent goes on against one opponent alone."""

import math
from pathlib import Path
from typing import Any, Final

from brainworks.agents.benchmark.protocol import ARENAS, SEEN
from brainworks.agents.benchmark.v2.groups import custom_group
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.library import expand_names
from brainworks.engine.rules_option import parse_rules
from brainworks.envs.policies.base import PolicyAgent
from brainworks.train.recipe import Recipe, with_full_paths, with_its_agents_interface

# Near to the score. With deaths at their full weight, one that is outmatched would only hide.
REWARD: Final = {"death": -0.7, "damage_dealt": 0.5, "damage_taken": -0.2, "health": 0.3}
PPO: Final = {
    "n_steps": 128,
    "batch_size": 4096,
    "learning_rate": 8e-4,
    "gamma": 0.996,
    "gae_lambda": 0.95,
    "ent_coef": 0.0015,
    "vf_coef": 2,
    "overlap": True,
}
EPISODE_SECONDS: Final = 200


def recipe_against(
    target: str, minutes: float, start: str, arenas: list[str] | None, rules: str | None
) -> Recipe:
    """Unlike a user's recipe, it may meet the styles and arenas that the benchmark holds out."""
    names, opponent = expand_names(arenas or ARENAS[SEEN]), resolve_agent(target)
    ruled = parse_rules(rules)
    custom_group(tuple(names), ruled, quick=False)  # so that its rating cannot fail at the end
    env: dict[str, Any] = {
        "opponent": target,
        "arena": names,
        "rules": ruled.as_data() or None,
        "reward": REWARD,
    }
    given = {"minutes": minutes, "start": start, "ppo": PPO}
    given["env"] = env | {"episode_seconds": EPISODE_SECONDS}
    given["evaluation"] = {"matches": 0, "benchmark": "none", "video_seconds": 0}
    recipe = with_its_agents_interface(with_full_paths(Recipe.model_validate(given), Path.cwd()))
    if isinstance(opponent, PolicyAgent) and opponent.in_step:  # its step must divide the env's
        pace = opponent.interface.ticks_per_step
        recipe.env["ticks_per_step"] = pace * math.ceil(recipe.env["ticks_per_step"] / pace)
    return recipe
