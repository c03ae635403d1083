"""The two kinds of player: a bot, and a policy that acts on observations."""

import traceback
from dataclasses import dataclass

from brainworks.bots.profile import Profile
from brainworks.core.errors import InputError
from brainworks.engine.match_config import Occupant
from brainworks.envs.policies.base import PolicyAgent


@dataclass(frozen=True)
class BotAgent:
    """A bot as a player. It gives Commands itself, through no action space."""

    name: str
    profile: Profile


Agent = BotAgent | PolicyAgent


def seat_of(agent: Agent) -> Occupant:
    """Return what the engine is told of a player."""
    return agent.profile if isinstance(agent, BotAgent) else agent.interface.seat


class AgentError(InputError):
    """An agent's own code raised, or chose an impossible action. The cause says which."""

    def __init__(self, agent: str, cause: BaseException) -> None:
        frame = traceback.extract_tb(cause.__traceback__)[-1]
        self.place = f"{frame.filename}:{frame.lineno}"
        super().__init__(f"The agent {agent} failed at {self.place}: {cause!r}")
