"""The spot from which each item is taken. Any flags count as the last two items."""

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.collision.solids import BLOCKS_PLAYERS
from brainworks.arena.collision.trace import STANDING, trace_shape
from brainworks.arena.level import NO_MOVER, carried_origin
from brainworks.arena.model import Arena
from brainworks.core.jit.records import Records
from brainworks.core.vec import Vec3, lerp, load, raised, xyz
from brainworks.nav.exploring.spots import add_spot
from brainworks.nav.graph import FLOOR, FLY_BY, LAUNCH, NOWHERE, Nav
from brainworks.nav.routes import Costs, graph_of, main_part
from brainworks.sim.items.inventory import within_reach
from brainworks.sim.physics.movement import JUMP_SPEED

CANDIDATES = 24
LAST_STEP = 24.0  # u that a bot goes on from its spot, towards an item
JUMP_SHARE = 0.95  # of a jump's full height


def item_spots(arena: Arena, spots: Records, cost: Costs, reached: NDArray[np.bool_]) -> list[int]:
    """Return NOWHERE for an item that no spot is near, or that lies in a trap with no spawn."""
    graph, origins = graph_of(spots, cost), xyz(spots["origin"])
    main = main_part(graph, spots)
    ledges = (spots["kind"] == FLOOR) & ~spots["trapped"]  # which a rocket jump may reach
    found = []
    for place in _places(arena):
        # Where there is no better, an item in a spawn's side room is still worth a goal.
        choices = (
            _spot_for(arena, spots, origins, place, usable) for usable in (main, reached, ledges)
        )
        found.append(next((spot for spot in choices if spot != NOWHERE), NOWHERE))
    return found


def add_fly_bys(arena: Arena, nav: Nav) -> None:
    """Add a spot in the air, yet to be linked, at each item that cannot be had from another."""
    spots: Records = nav.spots[: nav.header.spot_count]
    origins, everywhere = xyz(spots["origin"]), np.ones(len(spots), bool)
    for place in _places(arena):
        if _spot_for(arena, spots, origins, place, everywhere) == NOWHERE:
            add_spot(nav, place, FLY_BY)


def unreached_items(arena: Arena, nav: Nav) -> list[Vec3]:
    """Return the places of the items whose spot in the air no flight has been found through."""
    spots: Records = nav.spots[: nav.header.spot_count]
    unlinked = (spots["kind"] == FLY_BY) & (spots["links"]["to"][:, 0] == NOWHERE)
    return [Vec3(*place) for place in xyz(spots["origin"][unlinked]).tolist()]


def _places(arena: Arena) -> list[Vec3]:
    """Return where each item is while any mover under it is at home."""
    entities = arena.entities
    return [
        load(item.origin)
        if item.carrier == NO_MOVER
        else carried_origin(item, entities, entities.movers[item.carrier].home)
        for item in entities.items[: entities.item_count]
    ] + [load(stand) for stand in entities.stands if entities.has_flags]


def _spot_for(
    arena: Arena,
    spots: Records,
    origins: NDArray[np.float64],
    place: Vec3,
    usable: NDArray[np.bool_],
) -> int:
    """Choose the nearest from which it is in reach; else after a last step, or with a jump."""
    gaps = np.linalg.norm((origins - place) * (1.0, 1.0, 0.25), axis=1)
    near = np.flatnonzero(usable & (gaps < 8 * LAST_STEP))
    nearest = near[np.argsort(gaps[near], kind="stable")][:CANDIDATES].tolist()
    jump = JUMP_SHARE * JUMP_SPEED**2 / (2.0 * arena.entities.gravity)
    for step, height in ((0.0, 0.0), (LAST_STEP, 0.0), (0.0, jump), (LAST_STEP, jump)):
        for spot in nearest:
            origin, free = Vec3(*origins[spot].tolist()), spots[spot].kind < LAUNCH
            if step and free and not spots[spot].brink:
                gap = np.hypot(place.x - origin.x, place.y - origin.y)
                origin = _moved(
                    arena, origin, lerp(origin, place._replace(z=origin.z), step / max(gap, step))
                )
            if height and free:
                origin = _moved(
                    arena, origin, raised(origin, min(height, max(0.0, place.z - origin.z)))
                )
            if within_reach(origin, place):
                return int(spot)
    return NOWHERE


def _moved(arena: Arena, start: Vec3, end: Vec3) -> Vec3:
    start, end = (Vec3(*map(float, point)) for point in (start, end))
    return lerp(
        start, end, trace_shape(arena.solids, STANDING, start, end, BLOCKS_PLAYERS).fraction
    )
