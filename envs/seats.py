"""What an agent in one seat of an engine is shown."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from brainworks.core.records import dtype_of
from brainworks.engine.batch import Engine
from brainworks.engine.workers import Indices
from brainworks.envs.layout import SIZE, VERSION, Observation
from brainworks.envs.observation.encode import Aids, observe_worlds
from brainworks.envs.options import Interface

STAMP = "brainworks_interface"

Observations = NDArray[np.float32]


def observation_space(interface: Interface) -> Space[Any]:
    """Libraries save this space with a model, so it carries how the model must be played."""
    space = Box(-1.0, 1.0, (SIZE,), np.float32)
    setattr(space, STAMP, {"layout": VERSION} | interface.as_options())
    return space


def observe_seat(engine: Engine, seat: int, aids: Aids) -> Observations:
    """Return a new array of the seat's observation in every world."""
    out = np.empty((len(engine.everyone), SIZE), np.float32)
    observe_into(out, engine, seat, aids, engine.everyone)
    return out


def observe_into(out: Observations, engine: Engine, seat: int, aids: Aids, chosen: Indices) -> None:
    state, atlas = engine.state, engine.atlas
    slots: Any = out.view(dtype_of(Observation))[:, 0]

    def encode(worlds: Any) -> None:
        observe_worlds(
            worlds, seat, state.percepts, state.hands, atlas.levels, atlas.navs, aids, slots
        )

    engine.workers.run(encode, chosen)
