"""The observation stage: writes the v0 vector from a Percept."""

from typing import Final, NamedTuple

from brainworks.arena.level import Level, Levels, level_at
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.prefetch import next_world, prefetch
from brainworks.core.jit.records import Array, clear_record, scratch, size_of, viewed_as, zeros
from brainworks.core.vec import load
from brainworks.engine.controller import Controller
from brainworks.envs.spaces.v0.frame import frame_of
from brainworks.envs.spaces.v0.items import BLANK_PICKS, choose_items, put_goal, put_items
from brainworks.envs.spaces.v0.layout import Observation
from brainworks.envs.spaces.v0.player import put_last_action, put_match, put_me
from brainworks.envs.spaces.v0.terrain import put_drops, put_walls
from brainworks.envs.spaces.v0.threats import put_enemies, put_missiles
from brainworks.nav.graph import (
    Nav,
    Navs,
    nav_at,
    prefetch_column,
)
from brainworks.senses.percept import ITEM_BYTES, Percept
from brainworks.sim.status import Status

BLANK: Final = zeros(Observation, 1)
STATUS_BYTES: Final = size_of(Status)


class ObservationOptions(NamedTuple):
    """The help that an observation gives, beyond what is perceived at this moment.

    Attributes:
        memory: Show hidden enemies, their health, and beliefs about unseen items.
        routes: Show the way to each item and enemy.
    """

    memory: bool = True
    routes: bool = True


@entry_point
def observe_worlds(
    world_ids: Array[int],
    first_seat: int,
    percepts: Array[Array[Percept]],
    controllers: Array[Array[Controller]],
    levels: Levels,
    navs: Navs,
    options: ObservationOptions,
    out: Array[Array[float]],
) -> None:
    """`out` has the same number of rows for each world, for its seats from the first on."""
    seats = len(out) // len(percepts)
    for index in world_ids:
        ahead = next_world(index, len(percepts))
        for column in range(seats):
            seat, upcoming = first_seat + column, percepts[ahead][first_seat + column]
            percept, row = percepts[index][seat], out[index * seats + column]
            level, nav = (
                level_at(levels, percept.arena, percept.placement),
                nav_at(navs, percept.arena),
            )
            prefetch(upcoming.me, STATUS_BYTES)
            prefetch(upcoming.items[0], ITEM_BYTES)
            observe(
                viewed_as(BLANK[0], row), percept, controllers[index][seat], level, nav, options
            )
            prefetch_column(nav, load(upcoming.me.body.origin))


@kernel
def observe(
    out: Observation,
    percept: Percept,
    controller: Controller,
    level: Level,
    nav: Nav,
    options: ObservationOptions,
) -> None:
    """Routes are asked of memory well before they are read, which sets the order here."""
    frame = frame_of(percept.me.body, controller.wrist, nav, options.memory, options.routes)
    clear_record(out)
    put_walls(out, frame.origin, frame.ahead, level)
    put_drops(out, frame.origin, frame.ahead, level)
    picks = scratch(BLANK_PICKS[0])
    choose_items(picks, frame, percept, level, nav)
    put_me(out.me, frame, percept, controller)
    put_match(out.match, percept)
    put_last_action(out.last_action, controller)
    put_enemies(out, frame, percept, nav)
    put_missiles(out, frame, percept)
    put_items(out, picks, frame, percept, level, nav)
    put_goal(out.goal, frame, percept, controller, level, nav)
