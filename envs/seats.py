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
from brainworks.view.settings import Camera

STAMP = "brainworks_interface"

Observations = NDArray[Any]  # vectors of float32, or pictures of uint8


def observation_space(interface: Interface) -> Space[Any]:
    """Libraries save this space with a model, so it carries how the model must be played."""
    space: Space[Any]
    if interface.camera:  # channels first, or Stable-Baselines3 would swap the space for its own
        space = Box(0, 255, interface.camera.shape, np.uint8)
    else:
        space = Box(-1.0, 1.0, (SIZE,), np.float32)
    setattr(space, STAMP, {"layout": VERSION} | interface.as_options())
    return space


def observe_seat(
    engine: Engine, seat: int, aids: Aids, camera: Camera | None = None
) -> Observations:
    """Return a new array of the seat's observation in every world."""
    shape, dtype = (camera.shape, np.uint8) if camera else ((SIZE,), np.float32)
    out = np.empty((len(engine.everyone), *shape), dtype)
    observe_into(out, engine, seat, aids, camera, engine.everyone)
    return out


def observe_into(
    out: Observations, engine: Engine, seat: int, aids: Aids, camera: Camera | None, chosen: Indices
) -> None:
    if camera:
        from brainworks.view.camera import photograph  # the renderer is loaded only if it is used

        photograph(out, engine, seat, camera, chosen)
        return
    state, atlas = engine.state, engine.atlas
    slots: Any = out.view(dtype_of(Observation))[:, 0]

    def encode(worlds: Any) -> None:
        observe_worlds(
            worlds, seat, state.percepts, state.hands, atlas.levels, atlas.navs, aids, slots
        )

    engine.workers.run(encode, chosen)
