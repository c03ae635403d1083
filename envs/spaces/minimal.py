"""The minimal observation: what a player feels of itself and reads off the HUD, for a camera."""

from typing import Final

from brainworks.arena.level import Levels
from brainworks.core.jit.kernels import entry_point
from brainworks.core.jit.records import Array, clear_record, viewed_as, zeros
from brainworks.engine.controller import Controller
from brainworks.envs.spaces.fields import fields_of
from brainworks.envs.spaces.v0.encode import ObservationOptions
from brainworks.envs.spaces.v0.frame import frame_of
from brainworks.envs.spaces.v0.layout import LastAction, MatchSlot, PlayerSlot
from brainworks.envs.spaces.v0.player import put_last_action, put_match, put_me
from brainworks.nav.graph import Navs, nav_at
from brainworks.senses.percept import Percept


class Minimal:
    """It is how the v0 vector begins."""

    me: PlayerSlot
    match: MatchSlot
    last_action: LastAction


MINIMAL_FIELDS: Final = fields_of(Minimal)
_BLANK: Final = zeros(Minimal, 1)


@entry_point
def observe_minimal(
    world_ids: Array[int],
    first_seat: int,
    percepts: Array[Array[Percept]],
    controllers: Array[Array[Controller]],
    levels: Levels,
    navs: Navs,
    options: ObservationOptions,
    out: Array[Array[float]],
) -> None:
    seats = len(out) // len(percepts)
    for index in world_ids:
        for column in range(seats):
            seat, own = first_seat + column, viewed_as(_BLANK[0], out[index * seats + column])
            percept, controller = percepts[index][seat], controllers[index][seat]
            nav = nav_at(navs, percept.arena)
            clear_record(own)
            frame = frame_of(percept.me.body, controller.wrist, nav, False, False)
            put_me(own.me, frame, percept, controller)
            put_match(own.match, percept)
            put_last_action(own.last_action, controller)
