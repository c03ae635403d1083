"""What other agents would do in the learners' seats."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brainworks.bots.profile import Profile
from brainworks.engine.controller import BEST_WEAPON, CONTROL_COUNT, WEAPON, Controls, fill_in
from brainworks.engine.engine import Engine
from brainworks.envs.config.lineup import Opponent, parse_player
from brainworks.envs.policies.expert import expert_actions
from brainworks.envs.policies.runner import PolicyRunner, SeatedAgent
from brainworks.envs.spaces.interface import AgentInterface


class Teachers:
    """A policy observes the learner's Percept in its own way, and remembers between calls."""

    def __init__(self) -> None:
        self._runner = PolicyRunner()
        self._named: dict[object, Opponent] = {}  # so that a file is read once

    def __reduce__(self) -> tuple[Any, ...]:
        return Teachers, ()

    def advise(
        self, given: object, engine: Engine, seats: range, interface: AgentInterface
    ) -> NDArray[Any]:
        """Return the nearest of the interface's actions to the teacher's, world after world."""
        teacher, worlds = self._find(given), engine.all_worlds
        if isinstance(teacher, Profile):
            return expert_actions(engine.seat_view(), seats, worlds, teacher, interface)
        controls = np.empty((len(worlds), len(seats), CONTROL_COUNT))
        for seat in seats:
            actions = self._runner.query(engine, SeatedAgent(teacher, seat), worlds)
            controls[:, seat] = teacher.interface.action_set.decode(actions, len(worlds))
            if teacher.interface.actions != interface.actions:
                _fill_in(controls[:, seat], engine, seat)
        return interface.action_set.encode(controls.reshape(-1, CONTROL_COUNT))

    def _find(self, given: object) -> Opponent:
        if not isinstance(given, str | os.PathLike):
            return parse_player(given)
        if given not in self._named:
            self._named[given] = parse_player(given)
        return self._named[given]


def _fill_in(controls: Controls, engine: Engine, seat: int) -> None:
    """Only the simple actions can leave a value to the controller. In others it must be named."""
    state = engine.state
    for world in np.flatnonzero(controls[:, WEAPON] == BEST_WEAPON):
        fill_in(
            controls[world], state.controllers[world, seat].wrist, state.percepts[world, seat].me
        )
