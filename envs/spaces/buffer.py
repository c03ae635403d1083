"""The memory that observations are written into. Only this file knows that each is one array."""

import math
from collections.abc import Callable
from typing import Any, Final

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from brainworks.engine.seat_view import SeatView
from brainworks.engine.workers import Indices
from brainworks.envs.spaces.interface import STAMP, AgentInterface
from brainworks.view.settings import Camera

Observations = NDArray[Any]  # vectors of float32, or pictures of uint8
# The camera is a sense, and reads the World, so whoever holds the engine supplies it.
CameraSense = Callable[[Observations, range, Camera, Indices], None]

_VALUE: Final = np.dtype(np.float32)
_PIXEL: Final = np.dtype(np.uint8)


def _form_of(interface: AgentInterface) -> tuple[tuple[int, ...], np.dtype[Any]]:
    """Channels come first, or Stable-Baselines3 would swap the space for one of its own."""
    if interface.camera:
        return interface.camera.shape, _PIXEL
    return (len(interface.spaces.layout),), _VALUE


def observation_space(interface: AgentInterface) -> Space[Any]:
    """Libraries save this space with a model, so it carries how the model must be played."""
    shape, dtype = _form_of(interface)
    low, high = (0, 255) if interface.camera else (-1.0, 1.0)
    space = Box(low, high, shape, dtype.type)
    setattr(space, STAMP, interface.as_stamp())
    return space


def observation_bytes(interface: AgentInterface) -> int:
    shape, dtype = _form_of(interface)
    return math.prod(shape) * dtype.itemsize


class ObservationBuffer:
    """New memory for the observations of some seats.

    Attributes:
        rows: World after world. Those of a world are blank until it is observed.
            (n_worlds * n_seats, *shape)
    """

    def __init__(
        self, view: SeatView, camera: CameraSense, seats: range, interface: AgentInterface
    ) -> None:
        self.view, self._camera, self._seats, self._interface = view, camera, seats, interface
        shape, dtype = _form_of(interface)
        self.rows: Observations = np.empty((len(view.all_worlds) * len(seats), *shape), dtype)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"view": None}  # the engine pickles those arrays, and `renew` follows

    def renew(self, view: SeatView) -> None:
        """Take new memory, and leave the old rows to whoever has them."""
        self.view, self.rows = view, np.empty(self.rows.shape, self.rows.dtype)

    def observe(self, world_ids: Indices) -> None:
        """The observation stage: fill a slice of the worlds' rows, on the calling thread."""
        view, interface = self.view, self._interface
        if interface.camera:
            self._camera(self.rows, self._seats, interface.camera, world_ids)
            return
        interface.spaces.encode(
            world_ids,
            self._seats.start,
            view.percepts,
            view.controllers,
            view.tables.levels,
            view.tables.navs,
            interface.observation_options,
            self.rows,
        )

    def observe_only(self, world_ids: Indices) -> Observations:
        """Observe some worlds, on all the threads, and return their rows."""
        self.view.workers.run(self.observe, world_ids)
        if len(world_ids) == len(self.view.all_worlds):
            return self.rows
        return self.rows[rows_of(world_ids, len(self._seats))]


def rows_of(world_ids: Indices, seats: int) -> Indices:
    """Return the rows of some worlds, where each has so many."""
    return (world_ids[:, None] * seats + np.arange(seats)).ravel()
