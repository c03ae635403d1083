"""The latest frames of some observations, side by side with the oldest first."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from brainworks.engine.workers import Indices
from brainworks.envs.spaces.forms import observation_forms
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.rows import WHOLE, Observations, arrays_of


class FrameStack:
    """Pictures are stacked along their channels, and vectors end to end.

    Attributes:
        frames: The stacked observations, which `push` overwrites.
    """

    def __init__(self, interface: AgentInterface, rows: int) -> None:
        self._depth, self._forms = interface.frame_stack, observation_forms(interface)
        arrays = {key: np.zeros((rows, *own.shape), own.dtype) for key, own in self._forms.items()}
        self.frames: Observations = arrays if interface.is_dict else arrays[WHOLE]

    def push(self, rows: Indices, latest: Observations, fresh: NDArray[np.bool_] | bool) -> None:
        """Add a frame to some rows. Where an episode is `fresh`, it fills the whole stack."""
        begun = np.broadcast_to(fresh, rows.shape)
        for key, frame in arrays_of(latest).items():
            axis = 1 + self._forms[key].frames_axis
            stack: Any = np.moveaxis(arrays_of(self.frames)[key], axis, 1)
            new = np.moveaxis(frame, axis, 1)
            stack[rows, : -new.shape[1]] = stack[rows, new.shape[1] :]
            stack[rows, -new.shape[1] :] = new
            stack[rows[begun]] = np.concatenate([new[begun]] * self._depth, axis=1)
