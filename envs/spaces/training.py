"""What a saved model says of the env that it last learned on."""

import copy
from typing import Any, Final, NamedTuple

from brainworks.envs.spaces.interface import STAMP
from brainworks.envs.spaces.rows import Observations

RECORD: Final = "brainworks_training"  # the attribute of a model that holds a TrainingRecord's dict
SHARED_NEEDS_RAW: Final = (
    "The shared network reads the observation's fields by their meaning, so no wrapper may change "
    "them. Leave it out, or give VecNormalize norm_obs=False."
)


class TrainingRecord(NamedTuple):
    """What lay between a model and our env.

    Attributes:
        normalised: `VecNormalize` scaled its observations.
        obstacle: What another wrapper did, that we cannot repeat in a match. Empty if nothing.
    """

    normalised: bool
    obstacle: str = ""


class UnwrappedStep(NamedTuple):
    """An env's own account of the present step, which no wrapper has touched."""

    stamp: dict[str, Any]
    observations: Observations  # a row for each learner
    actions: Any  # those that led to it
    time: int  # ms, in the first world


def restamp(model: Any, stamp: dict[str, Any]) -> None:
    """The space is copied, as the env that the model was made on may share it."""
    model.observation_space = copy.copy(model.observation_space)
    setattr(model.observation_space, STAMP, stamp)
