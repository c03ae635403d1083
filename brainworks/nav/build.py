"""Derives an arena's navigation data: explores it, picks goals, and finds the routes to them."""

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from brainworks.arena.model import Arena
from brainworks.arena.space import Box, Space
from brainworks.core.errors import InputError
from brainworks.core.records import Records, new, raw_bytes, zeros
from brainworks.core.vec import Vec3, load
from brainworks.nav.explore import Explorer, explore
from brainworks.nav.graph import (
    MAX_GOALS,
    MAX_SPOTS,
    NO_ROUTE,
    NOWHERE,
    ROUTE_TIME_UNIT,
    WALK,
    Chart,
    Nav,
    Route,
    Spot,
)
from brainworks.sim.body import Body
from brainworks.sim.command import Command
from brainworks.sim.inventory import within_reach

CELL_SIZES = (32.0, 48.0, 64.0, 96.0, 128.0, 256.0)  # u; the finest whose spots fit is used
REGION_RADIUS = 0.45  # s on foot; grown if the regions would be too many
MAX_ROUTES = 12_000_000  # spots times goals, at 6 bytes each
CRAMPED_COST = 1.25  # keeps routes off walls and edges, where there is a choice
BRINK_COST = 2.0
RISK_COST = 0.5  # s for a flight that starts or ends beside a deadly fall
LOOK_AHEAD = 4  # spots


class NavTables(NamedTuple):
    spots: Records
    columns: NDArray[np.int32]
    routes: Records
    charts: Records

    @property
    def nav(self) -> Nav:
        columns: Any = self.columns
        return Nav(self.spots, columns, self.routes, self.charts[0])


@functools.lru_cache(maxsize=64)
def build_nav(arena: Arena) -> NavTables:
    tables = _explore(arena)
    spots, chart = tables.spots, tables.charts[0]
    links = spots["links"]
    cost = _link_costs(spots)

    item_spots = _item_spots(arena, spots)
    on_foot = _graph(links["to"], np.where(links["kind"] == WALK, cost, np.inf))
    goals = _choose_goals(on_foot, spots, sorted(set(item_spots) - {NOWHERE}))
    goal_of = {spot: goal for goal, spot in enumerate(goals)}
    chart.goal_count = len(goals)
    chart.goal_spots[: len(goals)] = goals
    chart.item_goals[: len(item_spots)] = [goal_of.get(spot, NOWHERE) for spot in item_spots]
    nearest = dijkstra(on_foot, False, goals, return_predecessors=True, min_only=True)[2]
    spots["region"] = [goal_of.get(spot, NOWHERE) for spot in nearest.tolist()]

    times = dijkstra(_graph(links["to"], cost).T, indices=goals)
    routes = zeros(Route, len(spots), len(goals))
    for goal in range(len(goals)):
        _fill_routes(routes[:, goal], spots, cost, times[goal])
    return tables._replace(routes=routes.ravel())


def _explore(arena: Arena) -> NavTables:
    low, high = load(arena.solids.nodes[0].low), load(arena.solids.nodes[0].high)
    space = Space(arena.solids, zeros(Box, 0), 0)
    for cell in CELL_SIZES:
        charts = zeros(Chart, 1)
        chart = charts[0]
        # A player can stand a little beyond the edge of the outermost brush.
        chart.west, chart.south, chart.cell = low.x - cell, low.y - cell, cell
        chart.width, chart.height = (high.x - low.x) // cell + 3, (high.y - low.y) // cell + 3
        columns = np.full(chart.width * chart.height, NOWHERE, np.int32)
        tables = NavTables(zeros(Spot, MAX_SPOTS), columns, zeros(Route, 0), charts)
        explore(Explorer(tables.nav, space, arena.plans[0], new(Body), new(Command)))
        if chart.spot_count == 0:
            raise InputError(f"Arena {arena.name!r} has no spawn with a floor below it.")
        if chart.spot_count < MAX_SPOTS:
            spots = zeros(Spot, chart.spot_count)
            raw_bytes(spots)[:] = raw_bytes(tables.spots)[: len(spots)]
            return tables._replace(spots=spots)
    raise InputError(f"Arena {arena.name!r} has too much floor for routes to be found.")


def _link_costs(spots: Records) -> NDArray[np.float64]:
    """Return seconds, padded where a player who is a little off course would pay for it."""
    links = spots["links"]
    to, walks = links["to"], links["kind"] == WALK
    cost = np.where(to == NOWHERE, np.inf, links["cost"] / 1000)
    cost *= np.where(walks & ~spots["roomy"][to], CRAMPED_COST, 1.0)
    cost *= np.where(walks & spots["brink"][to], BRINK_COST, 1.0)
    near_brink = spots["brink"] | (spots["brink"][to] & walks & (to != NOWHERE)).any(axis=1)
    risk = 1.0 * spots["brink"][:, None] + near_brink[to] + spots["brink"][to]
    padded: NDArray[np.float64] = cost + ~walks * RISK_COST * risk
    return padded


def _graph(to: NDArray[np.int32], cost: NDArray[np.float64]) -> csr_array:
    """Keep the cheapest link between each pair, as a sparse matrix would add them up."""
    start, slot = np.nonzero(np.isfinite(cost))
    end, weight = to[start, slot], cost[start, slot]
    order = np.argsort(weight, kind="stable")
    kept = order[np.unique((start * len(to) + end)[order], return_index=True)[1]]
    pairs = start[kept].astype(np.int32), end[kept]
    return csr_array((weight[kept], pairs), shape=(len(to), len(to)))


def _item_spots(arena: Arena, spots: Records) -> list[int]:
    """Return the nearest spot from which each item can be taken."""
    plan = arena.plans[0]
    origins = structured_to_unstructured(np.ascontiguousarray(spots["origin"]), dtype=float)
    found = []
    for item in plan.items[: plan.item_count]:
        place = load(item.origin)
        nearest = np.argsort(np.linalg.norm(origins - place, axis=1), kind="stable")[:8]
        in_reach = (int(spot) for spot in nearest if within_reach(Vec3(*origins[spot]), place))
        found.append(next(in_reach, NOWHERE))
    return found


def _choose_goals(on_foot: csr_array, spots: Records, item_spots: list[int]) -> list[int]:
    """Add to the items' spots until every spot is a short walk from a goal."""
    count = on_foot.shape[0]
    limit = max(len(item_spots) + 1, min(MAX_GOALS, MAX_ROUTES // count))
    both_ways = on_foot.maximum(on_foot.T)
    safest_first = np.argsort(~spots["roomy"], kind="stable").tolist()
    goals: list[int] = []
    for radius in REGION_RADIUS * 1.5 ** np.arange(12):
        goals, covered = [], np.zeros(count, dtype=bool)
        for rank, spot in enumerate([*item_spots, *safest_first]):
            if (rank < len(item_spots) or not covered[spot]) and len(goals) < limit:
                goals.append(spot)
                covered |= np.isfinite(dijkstra(both_ways, indices=[spot], limit=radius)[0])
        if covered.all():
            break
    return goals


def _fill_routes(
    routes: Records, spots: Records, cost: NDArray[np.float64], time: NDArray[np.float64]
) -> None:
    """Fill in every spot's route to one goal, given the time from each."""
    everyone, links = np.arange(len(spots)), spots["links"]
    link = (cost + time[links["to"]]).argmin(axis=1)
    under_way = np.isfinite(time) & (time > 0)
    onward = np.where(under_way, links["to"][everyone, link], everyone)
    # A corner can be cut only across spots that have room on every side.
    can_pass = spots["roomy"] & under_way
    ahead = onward
    for _ in range(LOOK_AHEAD - 1):
        ahead = np.where(can_pass[ahead], onward[ahead], ahead)
    routes["time"] = np.minimum(np.round(time / ROUTE_TIME_UNIT), NO_ROUTE)
    routes["link"], routes["ahead"] = link, ahead
