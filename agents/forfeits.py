"""What becomes of an agent whose own code fails in a match."""

import contextlib
import sys
import traceback
from collections.abc import Sequence
from typing import NoReturn

import numpy as np

from brainworks.agents.agent import AgentError
from brainworks.engine.engine import Engine
from brainworks.engine.workers import Indices
from brainworks.envs.policies.runner import OnError, PolicyRunner, SeatedAgent


class MatchPolicies(PolicyRunner):
    """The policies of a batch of matches, given each one's players by seat."""

    def __init__(self, lineups: Sequence[Sequence[object]], on_error: OnError) -> None:
        super().__init__(on_error)
        self.assign(lineups, 0, restart=True)

    def act(self, engine: Engine, world_ids: Indices | None) -> None:
        with contextlib.redirect_stdout(sys.stderr):  # what an agent prints would spoil --json
            super().act(engine, world_ids)


def raise_agent_error(seated: SeatedAgent, world: int, error: BaseException) -> NoReturn:
    """An `on_error` that ends play, and says where the agent failed."""
    if isinstance(error, AgentError):  # this has been called for it already
        raise error
    raise AgentError(seated.agent.name, error) from error


class Forfeits:
    """An `on_error` by which an agent forfeits the match, and the other matches go on.

    Attributes:
        forfeited: Who has. (n_matches, n_players)
        errors: A traceback for each agent and place of failure.
    """

    def __init__(self, matches: int, players: int) -> None:
        self.forfeited = np.zeros((matches, players), bool)
        self.errors: dict[object, str] = {}

    def __call__(self, seated: SeatedAgent, world: int, error: BaseException) -> None:
        name = seated.agent.name
        self.forfeited[world, seated.seat] = True
        if (key := (name, AgentError(name, error).place)) not in self.errors:
            told = "".join(traceback.format_exception(error))
            self.errors[key] = f"{name} forfeits a match.\n{told}"
