"""Turns an agent's name into the agent."""

from pathlib import Path

import numpy as np

from brainworks.agents import runs
from brainworks.agents.agent import Agent, BotAgent, Policy, PolicyAgent
from brainworks.bots.profile import PREFIX, parse_bot
from brainworks.core.errors import InputError
from brainworks.envs.actions import MultiDiscreteActions
from brainworks.envs.options import Interface

FORMS = "a bot (bot:3, bot:4-no-dodging), random, a run folder, or a Stable-Baselines3 .zip"


def resolve_agent(name: str) -> Agent:
    plain, path = name.strip().lower(), Path(name)
    if plain == "random":
        return PolicyAgent(name, Interface(), _random_policy)
    if plain.startswith(PREFIX):
        return BotAgent(name, parse_bot(name))
    if plain and path.is_dir():
        runs.read_manifest(path)
        path /= runs.MODEL
    elif not plain.endswith(".zip"):
        raise InputError(f"Unknown agent {name!r}. An agent is {FORMS}.")
    from brainworks.agents.checkpoint import load_checkpoint  # imports torch

    return load_checkpoint(name, path)


def _random_policy(seed: int) -> Policy:
    counts = MultiDiscreteActions.counts
    generator = np.random.default_rng(seed)
    return lambda observations: generator.integers(counts, size=(len(observations), len(counts)))
