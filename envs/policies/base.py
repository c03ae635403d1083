"""What a policy is, and what it is given: an env's frozen opponent, or an agent in a match."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brainworks.core.jit.first_run import WarmUp
from brainworks.engine.seat_view import SeatView
from brainworks.engine.workers import Indices
from brainworks.envs.spaces.buffer import CameraSense, ObservationBuffer
from brainworks.envs.spaces.frame_stack import FrameStack
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.envs.spaces.rows import Observations, take


class PolicyContext(NamedTuple):
    """The input of one call of a policy, for one seat in some of a batch's worlds.

    Attributes:
        view: The players' side of the batch.
        camera: Takes the pictures, if the interface has a camera.
        seat: The policy's own.
        world_ids: The worlds in which it is to act. (n,)
        fresh: Its match has just begun.             (n,)
        interface: Its spaces.
        forfeit: Is told of a failure in one world. If None, any failure must be raised.
        frames: Its stack of frames, if the interface has one, with a row for every world.
    """

    view: SeatView
    camera: CameraSense
    seat: int
    world_ids: Indices
    fresh: NDArray[np.bool_]
    interface: AgentInterface
    forfeit: Callable[[int, BaseException], object] | None = None
    frames: FrameStack | None = None

    @property
    def seats(self) -> range:
        return range(self.seat, self.seat + 1)

    def observations(self) -> Observations:
        """Return new arrays, with a row for each of the worlds."""
        if self.frames:
            return take(self.frames.frames, self.world_ids)
        buffer = ObservationBuffer(self.view, self.camera, self.seats, self.interface)
        return buffer.observe_only(self.world_ids)


Policy = Callable[[PolicyContext], ArrayLike]  # returns an action for each of the worlds


@dataclass(frozen=True)
class PolicyAgent:
    """A player that acts through an action space, as a bot does not.

    Attributes:
        name: What scoreboards call it.
        interface: The spaces that it was made for.
        start: Makes its policy for one seat, given a seed for the policy's own draws.
        in_step: It can act only for all its worlds at once.
        warm_ups: Returns those that compile any kernels of its own.
    """

    name: str
    interface: AgentInterface
    start: Callable[[int], Policy]
    in_step: bool = False
    warm_ups: Callable[[], Sequence[WarmUp]] = field(default=tuple, compare=False)
