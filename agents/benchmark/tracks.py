"""What an agent is, and so which others its result can fairly be compared with."""

import hashlib
from typing import Final

from brainworks.agents.agent import Agent
from brainworks.agents.benchmark.protocol import Data
from brainworks.agents.network.weights import pretrained_files
from brainworks.agents.resolve import EXPERT, THROUGH, source_files, training_provenance
from brainworks.envs.policies.base import PolicyAgent
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.parts import CAMERA, ENTITIES, MINIMAL

BUDGETS: Final = {"1M": 10**6, "10M": 10**7, "100M": 10**8}  # ticks
UNLIMITED: Final = "unlimited"
OVERRUN: Final = 0.02  # of a budget, since trainers finish their last rollout
OBSERVATIONS: Final = ("vector", "no aids", "entities", "pixels")
# A folder resumes only for agents that are the same in these.
IDENTITY: Final = ("agent", "sha256", "track", "training_steps", "demonstrations")


def card_of(agent: Agent) -> Data:
    """Say what an agent is. What cannot be known is None."""
    sources = [path.read_bytes() for path in source_files(agent.name)]
    interface = agent.interface if isinstance(agent, PolicyAgent) else AgentInterface()
    past = training_provenance(agent)
    return {
        "agent": agent.name,
        "sha256": hashlib.sha256(b"".join(sources)).hexdigest() if sources else None,
        "track": interface.track,
        "training_steps": past.steps,
        "demonstrations": past.demonstrations,
        "training_ticks": past.ticks,
        "budget": None if past.ticks is None else budget_of(past.ticks),
        "observation": observation_of(interface),
    }


def is_same_agent(earlier: Data, card: Data) -> bool:
    """`earlier` is a card of the first release, whose experts used the default actions."""
    if earlier["sha256"]:
        return bool(earlier["sha256"] == card["sha256"])
    name, own = (str(one["agent"]).strip().lower() for one in (earlier, card))
    return own == name + f"{THROUGH}{AgentInterface().actions}" * name.startswith(EXPERT)


def is_successor(earlier: Data, card: Data) -> bool:
    """Tell whether both have a name of ours, whose agent may improve."""
    name = str(earlier["agent"]).strip().lower()
    is_ours = name in pretrained_files() or name.startswith(EXPERT)
    return is_ours and earlier["agent"] == card["agent"]


def budget_of(ticks: int) -> str:
    """Return the least budget that holds so many."""
    fits = (name for name, limit in BUDGETS.items() if ticks <= limit * (1 + OVERRUN))
    return next(fits, UNLIMITED)


def observation_of(interface: AgentInterface) -> str:
    """An agent is on the track of the most helpful thing that it observes."""
    if interface.camera and set(interface.parts) <= {CAMERA, MINIMAL}:
        kind = "pixels"
    elif ENTITIES in interface.parts:
        kind = "entities"
    else:
        kind = "vector" if any(interface.observation_options) else "no aids"
    return f"{kind} with altered senses" if interface.senses else kind


def track_name(budget: str, taught: bool, observation: str) -> str:
    return f"{budget} ticks, {'with a teacher' if taught else 'from scratch'}, {observation}"
