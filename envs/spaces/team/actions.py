"""Each kind of action, with a message to the team at its end."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, ClassVar, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.engine.controller import SAY, Controls
from brainworks.envs.spaces.actions import (
    ActionSet,
    ContinuousActions,
    DiscreteActions,
    FineActions,
    MultiDiscreteActions,
    SimpleActions,
    menu_of,
)
from brainworks.sim.command import MESSAGE_NAMES, NOTHING

MESSAGES: Final = range(1, len(MESSAGE_NAMES))  # all but NOTHING
_SAYING: Final[dict[str, list[float]]] = {"say": [NOTHING, *MESSAGES]}


class TeamMultiDiscreteActions(MultiDiscreteActions):
    CONTROLS: ClassVar[dict[str, list[float]]] = MultiDiscreteActions.CONTROLS | _SAYING


class TeamSimpleActions(SimpleActions):
    CONTROLS: ClassVar[dict[str, list[float]]] = SimpleActions.CONTROLS | _SAYING


class TeamFineActions(FineActions):
    CONTROLS: ClassVar[dict[str, list[float]]] = FineActions.CONTROLS | _SAYING


class TeamContinuousActions(ContinuousActions):
    """A score for each message follows those for the weapons."""

    shape = (ContinuousActions.shape[0] + len(MESSAGES),)

    def _decode_batch(self, actions: NDArray[Any]) -> Controls:
        controls, scores = super()._decode_batch(actions), actions[:, -len(MESSAGES) :]
        controls[:, SAY] = (1 + scores.argmax(axis=1)) * (scores.max(axis=1) > self.DEAD_ZONE)
        return controls

    def encode(self, controls: Controls) -> NDArray[Any]:
        actions = super().encode(controls)
        actions[:, -len(MESSAGES) :] = controls[:, [SAY]] == np.array(MESSAGES)
        return actions


class TeamDiscreteActions(DiscreteActions):
    MENU: ClassVar[Controls] = menu_of(*({SAY: float(message)} for message in MESSAGES))


TEAM_ACTION_SETS: Final[Mapping[str, ActionSet]] = MappingProxyType(
    {
        "multidiscrete": TeamMultiDiscreteActions(),
        "continuous": TeamContinuousActions(),
        "discrete": TeamDiscreteActions(),
        "simple": TeamSimpleActions(),
        "fine": TeamFineActions(),
    }
)
