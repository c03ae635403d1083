"""Turns an agent's name into the agent."""

import functools
import os
from pathlib import Path

import numpy as np

from brainworks.agents import callables, runs
from brainworks.agents.agent import Agent, BotAgent
from brainworks.bots.profile import PREFIX, Profile, parse_bot
from brainworks.core.errors import InputError
from brainworks.envs.actions import MultiDiscreteActions
from brainworks.envs.interface import Interface
from brainworks.envs.policies import Policy, PolicyAgent

EXPERT = "expert:"
FORMS = (
    "a bot (bot:3, bot:4-no-dodging), expert:4, random, a run folder, an SB3 .zip, "
    "or module:callable"
)


def load_agent(name: str | os.PathLike[str]) -> Profile | PolicyAgent:
    """Load any AGENT, to be an env's `opponent`. A model or a module runs its code."""
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"An agent is named by a string or a path, not {name!r:.80}.")
    agent = resolve_agent(os.fspath(name))
    return agent.profile if isinstance(agent, BotAgent) else agent


def resolve_agent(name: str) -> Agent:
    plain, path = name.strip().lower(), Path(name)
    if plain == "random":
        return PolicyAgent(name, Interface(), _random_policy)
    if plain.startswith(PREFIX):
        return BotAgent(name, parse_bot(name))
    if plain.startswith(EXPERT):
        return expert_agent(name, parse_bot(PREFIX + plain.removeprefix(EXPERT)))
    if is_callable(name):
        return callables.load_callable(name)
    if plain and path.is_dir():
        runs.read_manifest(path)
        path /= runs.MODEL
    elif not plain.endswith(".zip"):
        raise InputError(f"Unknown agent {name!r}. An agent is {FORMS}.")
    from brainworks.agents.checkpoint import load_checkpoint  # imports torch

    return load_checkpoint(name, path)


def expert_agent(name: str, bot: Profile) -> PolicyAgent:
    """It plays a bot's advice, through the default actions."""
    return PolicyAgent(name, Interface(), functools.partial(_expert_policy, bot))


def source_files(name: str) -> list[Path]:
    """Return the files that make an agent what it is, once it has been resolved."""
    if name.strip().lower() == "random" or name.strip().lower().startswith((PREFIX, EXPERT)):
        return []
    if is_callable(name):
        source = getattr(callables.module_of(name), "__file__", None)
        return [Path(source)] if source else []
    from brainworks.agents.checkpoint import statistics_file

    model = Path(name) / runs.MODEL if Path(name).is_dir() else Path(name)
    return [model, *filter(None, [statistics_file(model)])]


def is_callable(name: str) -> bool:
    return callables.NAME.fullmatch(name) is not None and not Path(name).exists()


def _random_policy(seed: int) -> Policy:
    counts = MultiDiscreteActions.counts
    generator = np.random.default_rng(seed)
    return lambda turn: generator.integers(counts, size=(len(turn.worlds), len(counts)))


def _expert_policy(bot: Profile, seed: int) -> Policy:
    return lambda turn: turn.advice(bot)
