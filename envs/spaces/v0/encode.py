"""The observation stage: writes the v0 vector from a Percept."""

from typing import Final, NamedTuple

from brainworks.arena.level import TYPICAL_ITEMS, Level, Levels, level_at
from brainworks.bots.wrist import believed_view
from brainworks.core.angles import heading
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.prefetch import next_world, prefetch
from brainworks.core.jit.records import Array, clear_record, size_of, viewed_as, zeros
from brainworks.core.vec import load
from brainworks.engine.controller import Controller
from brainworks.envs.spaces.v0.frame import Frame
from brainworks.envs.spaces.v0.items import put_goal, put_items
from brainworks.envs.spaces.v0.layout import Observation
from brainworks.envs.spaces.v0.player import put_last_action, put_match, put_me
from brainworks.envs.spaces.v0.terrain import put_terrain
from brainworks.envs.spaces.v0.threats import put_enemies, put_missiles
from brainworks.nav.graph import NOWHERE, Nav, Navs, Route, Spot, locate, nav_at, route_of
from brainworks.senses.percept import Percept
from brainworks.sim.physics.body import eye_of

BLANK: Final = zeros(Observation, 1)
OBSERVATION_BYTES: Final = size_of(Observation)
ROUTE_BYTES: Final = TYPICAL_ITEMS * size_of(Route)  # the first goals are the items' spots
SPOT_BYTES: Final = size_of(Spot)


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
        for column in range(seats):
            percept = percepts[index][first_seat + column]
            out[index * seats + column][0] = _find_spot(percept, nav_at(navs, percept.arena))
    for order, index in enumerate(world_ids):
        prefetch(viewed_as(BLANK[0], out[next_world(world_ids, order) * seats]), OBSERVATION_BYTES)
        for column in range(seats):
            percept, controller = (
                percepts[index][first_seat + column],
                controllers[index][first_seat + column],
            )
            level = level_at(levels, percept.arena, percept.placement)
            slot = viewed_as(BLANK[0], out[index * seats + column])
            observe(slot, percept, controller, level, nav_at(navs, percept.arena), options)


@kernel
def _find_spot(percept: Percept, nav: Nav) -> int:
    """This is done for all first, so that their routes are on their way from memory together.

    Until its observation is written, the first value holds a player's spot.
    """
    spot = locate(nav, load(percept.me.body.origin))
    if spot != NOWHERE:
        prefetch(route_of(nav, spot, 0), ROUTE_BYTES)
        prefetch(nav.spots[spot], SPOT_BYTES)
    return spot


@kernel
def observe(
    out: Observation,
    percept: Percept,
    controller: Controller,
    level: Level,
    nav: Nav,
    options: ObservationOptions,
) -> None:
    body = percept.me.body
    origin, view = load(body.origin), believed_view(controller.wrist, body)
    spot = int(out.me.alive)
    frame = Frame(
        origin, eye_of(body), view, heading(view.yaw), spot, options.memory, options.routes
    )
    clear_record(out)
    put_me(out.me, frame, percept, controller)
    put_match(out.match, percept)
    put_last_action(out.last_action, controller)
    put_enemies(out, frame, percept, nav)
    put_missiles(out, frame, percept)
    put_items(out, frame, percept, level, nav)
    put_goal(out.goal, frame, percept, controller, level, nav)
    put_terrain(out, frame, level)
