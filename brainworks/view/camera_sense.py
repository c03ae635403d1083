"""The camera, bound to an engine. The renderer is loaded only if a picture is asked for."""

import numpy as np
from numpy.typing import NDArray

from brainworks.engine.engine import Engine
from brainworks.engine.workers import Indices
from brainworks.view.settings import Camera


class EngineCamera:
    """Call it to fill some worlds' rows of `out`, which has a picture for each of the seats."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def __call__(
        self, out: NDArray[np.uint8], seats: range, camera: Camera, world_ids: Indices
    ) -> None:
        from brainworks.view.camera import photograph

        photograph(out, self._engine, seats, camera, world_ids)
