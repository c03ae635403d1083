"""What an agent in one seat of an engine is shown."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from brainworks.core.jit.calls import direct
from brainworks.engine.engine import Engine
from brainworks.engine.workers import Indices
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.v0.encode import ObservationOptions, observe_worlds
from brainworks.envs.spaces.v0.layout import SIZE, VERSION
from brainworks.view.settings import Camera

STAMP = "brainworks_interface"
_VALUE = np.dtype(np.float32)
_observe: Any = direct(observe_worlds)

Observations = NDArray[Any]  # vectors of float32, or pictures of uint8


def observation_space(interface: AgentInterface) -> Space[Any]:
    """Libraries save this space with a model, so it carries how the model must be played."""
    space: Space[Any]
    if interface.camera:  # channels first, or Stable-Baselines3 would swap the space for its own
        space = Box(0, 255, interface.camera.shape, np.uint8)
    else:
        space = Box(-1.0, 1.0, (SIZE,), np.float32)
    setattr(space, STAMP, {"layout": VERSION} | interface.as_options())
    return space


class ObservationBuffer:
    """New memory for the observations of some seats, with a row for each in every world."""

    def __init__(
        self, engine: Engine, seats: range, aids: ObservationOptions, camera: Camera | None
    ) -> None:
        self._engine, self._seats, self._aids, self._camera = engine, seats, aids, camera
        worlds, count = len(engine.all_worlds), len(seats)
        self.rows: Observations = (
            np.empty((worlds * count, *camera.shape), np.uint8)
            if camera
            else np.empty((worlds * count, SIZE), _VALUE)
        )

    def fill(self, worlds: Any) -> None:
        """Observe in a slice of the worlds, on the calling thread."""
        state, tables = self._engine.state, self._engine.tables
        if self._camera:
            from brainworks.view.camera import photograph  # the renderer is loaded only if used

            photograph(self.rows, self._engine, self._seats, self._camera, worlds)
            return
        first, levels, navs = self._seats.start, tables.levels, tables.navs
        _observe(
            worlds, first, state.percepts, state.controllers, levels, navs, self._aids, self.rows
        )


def observe_seat(
    engine: Engine,
    seat: int,
    aids: ObservationOptions,
    camera: Camera | None = None,
    world_ids: Indices | None = None,
) -> Observations:
    """Return a new array of the seat's observation in the chosen worlds, or in all."""
    sheet, worlds = (
        ObservationBuffer(engine, range(seat, seat + 1), aids, camera),
        engine.all_worlds,
    )
    engine.workers.run(sheet.fill, worlds if world_ids is None else world_ids)
    return (
        sheet.rows if world_ids is None or len(world_ids) == len(worlds) else sheet.rows[world_ids]
    )
