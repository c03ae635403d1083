"""Turns an agent's name into the agent."""

import functools
import os
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from brainworks.agents import callables, runs
from brainworks.agents.agent import Agent, BotAgent
from brainworks.agents.network.player import weights_agent
from brainworks.agents.network.weights import SUFFIX, pretrained_files, read_weights
from brainworks.bots.profile import PREFIX, Profile, parse_bot
from brainworks.bots.skill import AGENT_SKILL
from brainworks.core.errors import InputError, did_you_mean, suggestion
from brainworks.core.io.files import as_path, files_named
from brainworks.envs.policies.base import Policy, PolicyAgent, PolicyContext
from brainworks.envs.policies.expert import expert_actions, expert_warm_ups
from brainworks.envs.spaces.actions import MultiDiscreteActions
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.senses import SENSE_LIMITS

EXPERT, RANDOM = "expert:", "random"
THROUGH = "@"  # after an expert, before the name of its actions
FORMS = (
    "a bot (bot:3, bot:4-no-dodging), expert:4, random, rookie, champion, a run folder, "
    "a .safetensors file, an SB3 .zip, or module:callable"
)


def load_agent(name: str | os.PathLike[str]) -> Profile | PolicyAgent:
    """Load an agent by its name, once for many envs' `opponent` or `autopilot`.

    Naming a run folder, a `.zip` or a module runs any code in it.

    Args:
        name: "bot:3", "expert:4", "random", "rookie", "champion", a run folder, a `.safetensors`
            file, a Stable-Baselines3 `.zip`, or "module:callable".

    Raises:
        InputError: If there is no such agent, or its file is damaged.

    Example:
        >>> import gymnasium as gym
        >>> env = gym.make("BrainWorks/Duel-v0", opponent=load_agent("rookie"))
        >>> env.reset(seed=0)[1]["opponents"]
        ('rookie',)
    """
    agent = resolve_agent(name_of(name))
    return agent.profile if isinstance(agent, BotAgent) else agent


def name_of(agent: object) -> str:
    if not isinstance(agent, str | os.PathLike):
        raise InputError(f"An agent is named by a string or a path, not {agent!r:.80}.")
    name = os.fsdecode(agent)  # which drops a leading ./ that told a folder from an agent's name
    return f".{os.sep}{name}" if agent != name and name.lower() in pretrained_files() else name


def resolve_agent(name: str) -> Agent:
    plain = name.strip().lower()
    if plain == RANDOM:
        return PolicyAgent(name, AgentInterface(), _random_policy)
    if plain.startswith(PREFIX):
        return BotAgent(name, parse_bot(name))
    if plain.startswith(EXPERT):
        return _named_expert(name)
    if is_callable(name):
        return callables.load_callable(name)
    path = model_file(name)
    if path is None:
        raise unknown_agent(name, FORMS)
    if holds_weights(path):
        return weights_agent(name, read_weights(path))
    from brainworks.agents.checkpoint import load_checkpoint  # imports torch

    return load_checkpoint(name, path)


def unknown_agent(name: str, forms: str) -> InputError:
    """Suggest a file, a bot or a pretrained agent. A missing folder is like none of those."""
    files = files_named(name, ".zip", SUFFIX)
    if not files and len(Path(name).parts) > 1:
        return InputError(f"There is no run folder that can be read at {name}.")
    number = re.search(r"\d+(\.\d+)?$", name)
    bot = PREFIX + (number[0] if number else "3")
    hint = suggestion(name, files or [RANDOM, *pretrained_files(), bot])
    if number and number[0] == name:
        hint = did_you_mean(bot)
    return InputError(f"Unknown agent {name!r}.{hint} An agent is {forms}.")


def model_file(name: str) -> Path | None:
    """Return the file of a pretrained agent, a run or a model; None for any other name."""
    plain, path = name.strip().lower(), as_path(name)
    if plain in pretrained_files():
        if (path / runs.MANIFEST).exists():
            raise InputError(f"{name} is both a pretrained agent and a run here. Write ./{name}.")
        return pretrained_files()[plain]
    if plain in ("", RANDOM) or _names_a_bot(name) or is_callable(name):
        return None
    if os.path.isdir(path):  # noqa: PTH112 (pathlib raises for a name that is too long)
        runs.read_manifest(path)
        return path / runs.WEIGHTS if (path / runs.WEIGHTS).is_file() else path / runs.MODEL
    return path if plain.endswith((".zip", SUFFIX)) else None


def names_a_path(name: str) -> bool:
    """Tell whether it would be sought as a run folder or a file."""
    known = name.strip().lower() in ("", RANDOM, *pretrained_files())
    return not (known or _names_a_bot(name) or callables.NAME.fullmatch(name))


def holds_weights(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def _named_expert(name: str) -> PolicyAgent:
    bot, through, actions = name.strip().lower().removeprefix(EXPERT).partition(THROUGH)
    return expert_agent(name, parse_bot(PREFIX + bot), actions if through else None)


def expert_agent(name: str, bot: Profile, actions: str | None) -> PolicyAgent:
    """It plays a bot's advice: through some actions, or else as nearly as any agent can.

    That is by the fine actions at every tick, with senses no sharper than the bot's.
    """
    options: dict[str, Any] = {"actions": actions}
    if actions is None:
        senses = {"skill": bot.skill} if bot.skill < AGENT_SKILL else {}
        senses |= {trait: value for trait, value in bot.overrides if trait in SENSE_LIMITS}
        options = {"actions": "fine", "ticks_per_step": 1, "senses": senses}
    start = functools.partial(_expert_policy, bot)
    return PolicyAgent(name, AgentInterface.parse(options), start, warm_ups=expert_warm_ups)


def for_dataset(name: str) -> PolicyAgent:
    """Return an agent that acts through an action space: a bot's is the default one."""
    plain = name.strip().lower()
    if _names_a_bot(name) and THROUGH not in plain:
        return expert_agent(
            name, parse_bot(PREFIX + plain.partition(":")[2]), AgentInterface().actions
        )
    agent = resolve_agent(name)
    assert isinstance(agent, PolicyAgent)
    return agent


def source_files(name: str) -> list[Path]:
    """Return the files that make an agent what it is, once it has been resolved."""
    if is_callable(name) and not _names_a_bot(name):
        source = getattr(callables.module_of(name), "__file__", None)
        return [Path(source)] if source else []
    path = model_file(name)
    if path is None or holds_weights(path):
        return [path] if path else []
    from brainworks.agents.checkpoint import statistics_file

    return [path, *filter(None, [statistics_file(path)])]


def training_provenance(agent: Agent) -> runs.Provenance:
    """Only our own weights and run folders say what they learned from."""
    path = model_file(agent.name)
    if path is None or isinstance(agent, BotAgent):
        return runs.Provenance()
    if holds_weights(path):
        return read_weights(path).provenance
    if path.name == runs.MODEL and (path.parent / runs.MANIFEST).is_file():
        return runs.read_provenance(path.parent, agent.interface.ticks_per_step)
    return runs.Provenance()


def is_callable(name: str) -> bool:
    return callables.NAME.fullmatch(name) is not None and not os.path.lexists(name)


def _names_a_bot(name: str) -> bool:
    """As a player, or as an expert."""
    return name.strip().lower().startswith((PREFIX, EXPERT))


def _random_policy(seed: int) -> Policy:
    counts = MultiDiscreteActions.counts
    np_random = np.random.default_rng(seed)
    return lambda context: np_random.integers(counts, size=(len(context.world_ids), len(counts)))


def _expert_policy(bot: Profile, seed: int) -> Policy:
    def act(context: PolicyContext) -> ArrayLike:
        return expert_actions(
            context.view, context.seats, context.world_ids, bot, context.interface
        )

    return act
