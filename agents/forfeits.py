"""The policies that sit at a batch of matches, and what becomes of one that fails."""

import contextlib
import functools
import sys
import traceback
from collections.abc import Sequence

import numpy as np

from brainworks.agents.agent import Agent, AgentError
from brainworks.core import rng
from brainworks.core.errors import USER_CODE_ERRORS
from brainworks.engine.controller import CONTROL_COUNT, WEAPON
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import check_seed
from brainworks.envs.policies.base import PolicyAgent, PolicyContext
from brainworks.sim.command import KEEP_WEAPON


class Table:
    """If it is `lenient`, an agent that raises forfeits that match and stands idle in it."""

    def __init__(
        self, engine: Engine, agents: Sequence[Agent | None], seed: int, lenient: bool
    ) -> None:
        self.engine, self._lenient = engine, lenient
        self._policies = [
            (seat, agent, agent.start(rng.player_key(check_seed(seed), seat)))
            for seat, agent in enumerate(agents)
            if isinstance(agent, PolicyAgent)
        ]
        self.step_lengths = [agent.interface.ticks_per_step for _, agent, _ in self._policies]
        self.forfeited = np.zeros((len(engine.all_worlds), len(agents)), bool)
        self.errors: dict[object, str] = {}  # by where they arose

    def consult(self, tick: int) -> None:
        """Let each policy act whose step begins at this tick."""
        for seat, agent, policy in self._policies:
            if tick % agent.interface.ticks_per_step:
                continue
            worlds = np.flatnonzero(~self.forfeited[:, seat] & ~self.engine.state.worlds["over"])
            if not len(worlds):
                continue
            fresh = np.full(len(worlds), tick == 0)
            forfeit = functools.partial(self._forfeit, agent.name, seat)
            context = PolicyContext(self.engine, seat, worlds, fresh, agent.interface, forfeit)
            try:
                with contextlib.redirect_stdout(sys.stderr):  # it would spoil --json
                    context.play(policy(context))
            except AgentError:
                raise
            except USER_CODE_ERRORS as error:  # it may be anyone's code
                for world in worlds.tolist():
                    forfeit(world, error)
            if self.errors:
                self._rest(seat)

    def _forfeit(self, name: str, seat: int, world: int, error: BaseException) -> None:
        failure = AgentError(name, error)
        if not self._lenient:
            raise failure from error
        self.forfeited[world, seat] = True
        if (name, failure.place) not in self.errors:
            told = "".join(traceback.format_exception(error))
            self.errors[name, failure.place] = f"{name} forfeits a match.\n{told}"

    def _rest(self, seat: int) -> None:
        worlds = np.flatnonzero(self.forfeited[:, seat])
        controls = np.zeros((len(worlds), CONTROL_COUNT))
        controls[:, WEAPON] = KEEP_WEAPON
        self.engine.set_controls(seat, controls, worlds)
