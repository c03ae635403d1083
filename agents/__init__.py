"""Things that play, and matches between them."""

from brainworks.agents.function import PolicyFunction, load_policy
from brainworks.agents.resolve import load_agent
from brainworks.envs.policies.script import Action, Script
from brainworks.envs.policies.script_percept import Percept

__all__ = ["Action", "Percept", "PolicyFunction", "Script", "load_agent", "load_policy"]
