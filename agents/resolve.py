"""Turns an agent's name into the agent."""

from pathlib import Path

import numpy as np

from brainworks.agents import callables, runs
from brainworks.agents.agent import Agent, BotAgent
from brainworks.bots.profile import PREFIX, parse_bot
from brainworks.core.errors import InputError
from brainworks.envs.actions import MultiDiscreteActions
from brainworks.envs.interface import Interface
from brainworks.envs.policies import Policy, PolicyAgent

FORMS = "a bot (bot:3, bot:4-no-dodging), random, a run folder, an SB3 .zip, or module:callable"


def resolve_agent(name: str) -> Agent:
    plain, path = name.strip().lower(), Path(name)
    if plain == "random":
        return PolicyAgent(name, Interface(), _random_policy)
    if plain.startswith(PREFIX):
        return BotAgent(name, parse_bot(name))
    if _is_callable(name):
        return callables.load_callable(name)
    if plain and path.is_dir():
        runs.read_manifest(path)
        path /= runs.MODEL
    elif not plain.endswith(".zip"):
        raise InputError(f"Unknown agent {name!r}. An agent is {FORMS}.")
    from brainworks.agents.checkpoint import load_checkpoint  # imports torch

    return load_checkpoint(name, path)


def source_files(name: str) -> list[Path]:
    """Return the files that make an agent what it is, once it has been resolved."""
    if name.strip().lower() == "random" or name.strip().lower().startswith(PREFIX):
        return []
    if _is_callable(name):
        source = getattr(callables.module_of(name), "__file__", None)
        return [Path(source)] if source else []
    from brainworks.agents.checkpoint import statistics_file

    model = Path(name) / runs.MODEL if Path(name).is_dir() else Path(name)
    return [model, *filter(None, [statistics_file(model)])]


def _is_callable(name: str) -> bool:
    return callables.NAME.fullmatch(name) is not None and not Path(name).exists()


def _random_policy(seed: int) -> Policy:
    counts = MultiDiscreteActions.counts
    generator = np.random.default_rng(seed)
    return lambda turn: generator.integers(counts, size=(len(turn.worlds), len(counts)))
