"""The warm-up for the first run of a mirror."""

from typing import Final

from brainworks.client.mirror.physics import complete, complete_worlds, move_ahead, predict
from brainworks.core.jit.first_run import WarmUp
from brainworks.core.jit.records import zeros
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.state import State
from brainworks.engine.workers import NO_WORLDS
from brainworks.sim.command import Command


def _mirror_nothing() -> None:
    state, levels = State.blank(1, 2), ArenaTables().levels
    complete(NO_WORLDS, *state[:3], levels, 0, NO_WORLDS)
    predict(NO_WORLDS, *state[:3], levels, 0, zeros(Command, 1))


MIRROR_WARM_UP: Final = WarmUp(_mirror_nothing, [complete_worlds, move_ahead])
