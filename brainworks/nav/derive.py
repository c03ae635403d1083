"""Derives an arena's navigation data: explores it, picks goals, and finds the routes to them."""

from collections.abc import Callable

import numpy as np

from brainworks.arena.collision.space import Box, Space
from brainworks.arena.model import Arena
from brainworks.core.errors import InputError
from brainworks.core.jit.records import new, raw_bytes, zeros
from brainworks.core.system.progress import PATIENCE, part_of, progress_bar
from brainworks.core.vec import load
from brainworks.nav.explored import Explored, explored_file, read_explored
from brainworks.nav.exploring.blast_jumps import add_ledge
from brainworks.nav.exploring.explore import explore
from brainworks.nav.exploring.trials import Explorer, Trial
from brainworks.nav.graph import MAX_OPENERS, MAX_SPOTS, NOWHERE, NavHeader, NavTables, Route, Spot
from brainworks.nav.item_spots import add_fly_bys, item_spots, unreached_items
from brainworks.nav.openers import price_gates
from brainworks.nav.rocket_jumps import JumpFinder
from brainworks.nav.routes import (
    MAX_ROUTES,
    SPARE_GOALS,
    choose_goals,
    find_near_edges,
    find_routes,
    find_traps,
    link_costs,
    reached_from,
)
from brainworks.nav.sights import find_sights
from brainworks.sim.physics.movement import AIR_ACCELERATION, RUN_SPEED, Physics

CELL_SIZES = (32.0, 48.0, 64.0, 96.0, 128.0, 256.0)  # u; the finest whose spots fit is used
MAX_COLUMNS = 2_000_000
SPOTS_AT_ONCE = 256


def derive_nav(arena: Arena) -> NavTables:
    if not explored_file(arena).exists():
        return explore_arena(arena).tables
    tables, cost = read_explored(explored_file(arena))
    header = tables.headers[0]
    goals = header.goal_spots[: header.goal_count].tolist()
    return tables._replace(routes=find_routes(tables.spots, cost, goals, lambda share: None))


def explore_arena(arena: Arena) -> Explored:
    with progress_bar(f"Finding the routes of {arena.name}", PATIENCE) as progress:
        tables = _explore(arena, part_of(progress, 0, 2))
        spots, header = tables.spots, tables.headers[0]
        spots["near_edge"] = find_near_edges(spots)
        cost = link_costs(spots)
        openers = price_gates(arena, spots, cost)
        trapped = spots["trapped"] = find_traps(spots, cost)
        cost[trapped[spots["links"]["to"]] & ~trapped[:, None]] = np.inf
        spots["links"]["to"][np.isinf(cost)] = NOWHERE
        reached = reached_from(spots, cost, header.spawn_spots[: arena.entities.spawn_count])
        items = item_spots(arena, spots, cost, reached)
        needed = sorted({*items, *(opener.spot for opener in openers)} - {NOWHERE})
        goals, spots["region"] = choose_goals(spots, cost, needed)
        goal_of = {spot: goal for goal, spot in enumerate(goals)}
        header.goal_count, header.opener_count = len(goals), len(openers)
        header.goal_spots[: len(goals)] = goals
        found, count = [goal_of.get(spot, NOWHERE) for spot in items], arena.entities.item_count
        header.item_goals[:count], header.stand_goals[:] = found[:count], found[count:] or NOWHERE
        for row, opener in enumerate(openers):
            header.openers[row] = tuple(opener._replace(spot=goal_of[opener.spot]))
        routes = find_routes(spots, cost, goals, part_of(progress, 1, 2))
        tables = tables._replace(routes=routes, sights=find_sights(arena, spots, goals))
        JumpFinder(_explorer(arena, tables), reached).find(header.item_goals[:count])
        return Explored(tables, cost)


def _explorer(arena: Arena, tables: NavTables) -> Explorer:
    space = Space(arena.own_solids(), zeros(Box, 0), 0)
    run_speed, air_control = arena.gait or (RUN_SPEED, AIR_ACCELERATION)
    physics = Physics(float(arena.entities.gravity), run_speed, False, air_control)
    return Explorer(tables.nav, space, arena.entities, new(Trial), physics)


def _explore(arena: Arena, progress: Callable[[float], object]) -> NavTables:
    for tables in filter(None, (_blank(arena, cell) for cell in CELL_SIZES)):
        header = tables.headers[0]
        explorer = _explorer(arena, tables)
        done = _link_from(explorer, 0, progress)
        if header.spot_count == 0:
            raise InputError(f"Arena {arena.name!r} has no spawn with safe ground below it.")
        add_fly_bys(arena, tables.nav)
        done = _link_from(explorer, done, progress)
        for place in unreached_items(arena, tables.nav):
            add_ledge(explorer, *place)
        _link_from(explorer, done, progress)
        least_goals = arena.entities.item_count + MAX_OPENERS + SPARE_GOALS
        if header.spot_count < min(MAX_SPOTS, MAX_ROUTES // least_goals):
            spots = zeros(Spot, header.spot_count)
            raw_bytes(spots)[:] = raw_bytes(tables.spots)[: len(spots)]
            return tables._replace(spots=spots)
    raise InputError(f"Arena {arena.name!r} has too much floor for routes to be found.")


def _link_from(explorer: Explorer, done: int, progress: Callable[[float], object]) -> int:
    """Link the spots from one on, until none is left or the table is full. Return their number."""
    header = explorer.nav.header
    while True:
        explore(explorer, done, SPOTS_AT_ONCE)
        done = min(done + SPOTS_AT_ONCE, int(header.spot_count))
        progress(done / (done + 20 * SPOTS_AT_ONCE))  # there is no knowing how many remain
        if header.spot_count in (done, MAX_SPOTS):
            return done


def _blank(arena: Arena, cell: float) -> NavTables | None:
    low, high = load(arena.solids.nodes[0].low), load(arena.solids.nodes[0].high)
    headers = zeros(NavHeader, 1)
    header = headers[0]
    # A player can stand a little beyond the edge of the outermost brush.
    header.west, header.south, header.cell = low.x - cell, low.y - cell, cell
    header.width, header.height = (high.x - low.x) // cell + 3, (high.y - low.y) // cell + 3
    header.launches[:] = NOWHERE
    if header.width * header.height > MAX_COLUMNS:
        return None
    columns = np.full(header.width * header.height, NOWHERE, np.int32)
    return NavTables(
        zeros(Spot, MAX_SPOTS), columns, zeros(Route, 0), np.zeros(0, np.uint8), headers
    )
