"""Turns an agent's name into the agent."""

from pathlib import Path

import numpy as np

from brainworks.agents import runs
from brainworks.agents.agent import Agent, BotAgent, Policy, PolicyAgent
from brainworks.bots.skill import check_skill
from brainworks.core.errors import InputError
from brainworks.envs.actions import MultiDiscreteActions
from brainworks.envs.options import Interface

FORMS = "bot:SKILL (such as bot:3), random, a run folder, or a Stable-Baselines3 .zip"


def resolve_agent(name: str) -> Agent:
    plain, path = name.strip().lower(), Path(name)
    if plain == "random":
        return PolicyAgent(name, Interface(), _random_policy)
    if plain.startswith("bot:"):
        return BotAgent(name, _skill(plain.removeprefix("bot:")))
    if plain and path.is_dir():
        runs.read_manifest(path)
        path /= runs.MODEL
    elif not plain.endswith(".zip"):
        raise InputError(f"Unknown agent {name!r}. An agent is {FORMS}.")
    from brainworks.agents.checkpoint import load_checkpoint  # imports torch

    return load_checkpoint(name, path)


def _skill(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        return check_skill(text)
    return check_skill(number)


def _random_policy(seed: int) -> Policy:
    counts = MultiDiscreteActions.counts
    generator = np.random.default_rng(seed)
    return lambda observations: generator.integers(counts, size=(len(observations), len(counts)))
