"""The memory that observations are written into, and the stage that fills it."""

from collections.abc import Callable
from itertools import starmap
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.core.jit.calls import direct
from brainworks.engine.seat_view import SeatView
from brainworks.engine.workers import Indices
from brainworks.envs.spaces.compact import observe_compact
from brainworks.envs.spaces.entities.encode import observe_entities
from brainworks.envs.spaces.entities.layout import EntityArrays
from brainworks.envs.spaces.forms import frame_forms
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.minimal import observe_minimal
from brainworks.envs.spaces.parts import CAMERA, COMPACT, ENTITIES, MINIMAL, TEAM, VECTOR
from brainworks.envs.spaces.rows import WHOLE, Observations, rows_of, take
from brainworks.envs.spaces.team.encode import observe_team
from brainworks.view.settings import Camera

# The camera is a sense, and reads the World, so whoever holds the engine supplies it.
CameraSense = Callable[[NDArray[np.uint8], range, Camera, Indices], None]

# The vector's is that of the interface's version.
ENCODERS: Final[dict[str, Callable[..., None]]] = {
    COMPACT: observe_compact,
    MINIMAL: observe_minimal,
    ENTITIES: observe_entities,
    TEAM: observe_team,
}
_ENCODE: Final = {part: (direct(encoder),) for part, encoder in ENCODERS.items()}


class ObservationBuffer:
    """New memory for one frame of the observations of some seats.

    Attributes:
        rows: World after world. Those of a world are blank until it is observed.
            (n_worlds * n_seats, *shape), or a dict of such arrays
    """

    def __init__(
        self, view: SeatView, camera: CameraSense, seats: range, interface: AgentInterface
    ) -> None:
        self._camera, self._seats, self._interface = camera, seats, interface
        self._parts, count = interface.parts, len(view.all_worlds) * len(seats)
        forms = frame_forms(interface)
        self._arrays = {key: ((count, *own.shape), own.dtype) for key, own in forms.items()}
        self._whole = self._arrays.get(WHOLE)
        self._pictures = None  # where the camera draws, if that is not in the rows themselves
        if interface.camera and interface.camera.channels_last:
            self._pictures = np.empty((count, *interface.camera.shape), np.uint8)
        self.renew(view)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"view": None}  # the engine pickles those arrays, and `renew` follows

    def renew(self, view: SeatView) -> None:
        """Take new memory, and leave the old rows to whoever has them."""
        self.view = view
        if self._whole:
            self.rows: Observations = np.empty(*self._whole)
        else:
            self.rows = dict(
                zip(self._arrays, starmap(np.empty, self._arrays.values()), strict=True)
            )

    def observe(self, world_ids: Indices) -> None:
        """The observation stage: fill a slice of the worlds' rows, on the calling thread."""
        view, interface, rows = self.view, self._interface, self.rows
        for part in self._parts:
            if part == ENTITIES:
                out: Any = EntityArrays._make(map(rows.get, EntityArrays._fields))
            else:
                out = rows if self._whole else rows[part]
            if part == CAMERA:
                self._photograph(out, world_ids)
                continue
            for encode in interface.spaces.encode if part == VECTOR else _ENCODE[part]:
                encode(
                    world_ids,
                    self._seats.start,
                    view.percepts,
                    view.controllers,
                    view.tables.levels,
                    view.tables.navs,
                    interface.observation_options,
                    out,
                )

    def observe_only(self, world_ids: Indices) -> Observations:
        """Observe some worlds, on all the threads, and return their rows."""
        self.view.workers.run(self.observe, world_ids)
        if len(world_ids) == len(self.view.all_worlds):
            return self.rows
        return take(self.rows, rows_of(world_ids, len(self._seats)))

    def _photograph(self, out: NDArray[np.uint8], world_ids: Indices) -> None:
        camera, pictures = self._interface.camera, self._pictures
        assert camera
        self._camera(out if pictures is None else pictures, self._seats, camera, world_ids)
        if pictures is not None:
            rows = rows_of(world_ids, len(self._seats))
            out[rows] = np.moveaxis(pictures[rows], 1, -1)
