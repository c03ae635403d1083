"""From spots and links to routes: their costs, the goals, and the way from everywhere to each."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import Array, Records, widen, zeros
from brainworks.nav.graph import (
    AFLOAT,
    BEARINGS,
    CLIMB,
    COAST,
    DROP,
    FLOOR,
    LEAP,
    LINK_COUNT,
    MAX_GOALS,
    NO_ROUTE,
    NOWHERE,
    ROUTE_TIME_UNIT,
    SWIM,
    WALK,
    Route,
    Spot,
)

SPARE_GOALS = 32  # beyond those of items and buttons, for which there must be room
REGION_RADIUS = 0.45  # s on foot; grown if the regions would be too many
MAX_ROUTES = 12_000_000  # spots times goals, at 6 bytes each
CRAMPED_COST = 1.25  # keeps routes off walls and edges, where there is a choice
BRINK_COST = 2.0
LEDGE_COST = 2.0  # more, along a ledge too narrow to run on
OVERHANG_COST = 0.3  # s
CARE_COST = 3.0  # s for a flight onto one
AIRLESS_COST = 1.25
RISK_COST = 0.5  # s for a flight that starts or ends beside a deadly fall
EDGE_REACH = 1  # spots
LOOK_AHEAD = 4  # spots
GOALS_AT_ONCE = 32

Costs = NDArray[np.float64]  # s for each link of each spot; infinite where there is none


def link_costs(spots: Records) -> Costs:
    """Pad the times where a player who is a little off course would pay for it."""
    links = spots["links"]
    to, walks = links["to"], links["kind"] == WALK
    cost = np.where(to == NOWHERE, np.inf, links["cost"] / 1000)
    cost *= np.where(walks & ~spots["roomy"][to], CRAMPED_COST, 1.0)
    cost *= np.where(walks & spots["brink"][to], BRINK_COST, 1.0)
    edges = np.bitwise_count(spots["edges"])
    cost *= np.where(walks, 1.0 + LEDGE_COST * (edges[to] >= 3) * ~_has_room_beside(spots)[to], 1.0)
    jumps = np.isin(links["kind"], (DROP, CLIMB, LEAP)) & (spots["kind"][to] == FLOOR)
    cost += OVERHANG_COST * spots["overhangs"][to]
    cost += CARE_COST * jumps * ~_has_room_beside(spots)[to]
    cost *= np.where(spots["airless"][to], AIRLESS_COST, 1.0)
    near_brink = spots["brink"] | (spots["brink"][to] & walks & (to != NOWHERE)).any(axis=1)
    risk = 1.0 * spots["brink"][:, None] + near_brink[to] + spots["brink"][to]
    padded: Costs = cost + ~walks * RISK_COST * risk * np.where(links["kind"] == COAST, 2.0, 1.0)
    return padded


def find_near_edges(spots: Records) -> NDArray[np.bool_]:
    links, near = spots["links"], spots["edges"] != 0
    walks = (links["kind"] == WALK) & (links["to"] != NOWHERE)
    for _ in range(EDGE_REACH):
        near = near | (near[links["to"]] & walks).any(axis=1)
    found: NDArray[np.bool_] = near
    return found


def _has_room_beside(spots: Records) -> NDArray[np.bool_]:
    links = spots["links"]
    beside = spots["roomy"][links["to"]] & (links["kind"] == WALK) & (links["to"] != NOWHERE)
    found: NDArray[np.bool_] = spots["roomy"] | beside.any(axis=1)
    return found


def graph_of(spots: Records, cost: Costs) -> csr_array:
    """Keep the cheapest link between each pair, as a sparse matrix would add them up."""
    start, slot = np.nonzero(np.isfinite(cost))
    end, weight = spots["links"]["to"][start, slot], cost[start, slot]
    order = np.argsort(weight, kind="stable")
    kept = order[np.unique((start * len(spots) + end)[order], return_index=True)[1]]
    pairs = start[kept].astype(np.int32), end[kept]
    return csr_array((weight[kept], pairs), shape=(len(spots), len(spots)))


def main_part(graph: Any, spots: Records) -> NDArray[np.bool_]:
    """Return the spots that can all reach each other, and hold the most floor."""
    labels = connected_components(graph, connection="strong")[1]
    inside: NDArray[np.bool_] = labels == np.bincount(labels, spots["kind"] == FLOOR).argmax()
    return inside


def reached_from(spots: Records, cost: Costs, starts: NDArray[np.int32]) -> NDArray[np.bool_]:
    times = dijkstra(graph_of(spots, cost), indices=starts[starts != NOWHERE], min_only=True)
    reached: NDArray[np.bool_] = np.isfinite(times)
    return reached


def find_traps(spots: Records, cost: Costs) -> NDArray[np.bool_]:
    """Return the spots from which there is no way back to the arena's main part."""
    graph = graph_of(spots, cost)
    main = int(main_part(graph, spots).argmax())
    trapped: NDArray[np.bool_] = np.isinf(dijkstra(graph.T, indices=[main], unweighted=True)[0])
    return trapped


def choose_goals(
    spots: Records, cost: Costs, needed: list[int]
) -> tuple[list[int], NDArray[np.int64]]:
    """Add to the needed spots until every spot is near a goal. Return those, and each's nearest."""
    count, kinds = len(spots), spots["links"]["kind"]
    near = graph_of(spots, np.where((kinds == WALK) | (kinds == SWIM), cost, np.inf))
    both_ways = near.maximum(near.T)
    limit = min(MAX_GOALS, MAX_ROUTES // count)
    # A ledge that is too small for a goal of its own belongs to one that is a jump away.
    labels = connected_components(both_ways, directed=False)[1]
    worthy = (np.bincount(labels)[labels] >= count / MAX_GOALS / 4) & (spots["kind"] <= AFLOAT)
    safest_first = np.lexsort((spots["brink"], ~spots["roomy"]))
    goals: list[int] = []
    for radius in REGION_RADIUS * 1.3 ** np.arange(20):
        goals, covered = [], ~worthy
        for rank, spot in enumerate([*needed, *safest_first.tolist()]):
            if (rank < len(needed) or not covered[spot]) and len(goals) < limit:
                goals.append(spot)
                covered |= np.isfinite(dijkstra(both_ways, indices=[spot], limit=radius)[0])
        if covered.all():
            break
    goals = goals or [0]
    numbers = np.zeros(count, np.int64)
    numbers[goals] = np.arange(len(goals))
    regions = np.full(count, NOWHERE)
    for graph in (graph_of(spots, cost), near):
        nearest = dijkstra(graph, False, goals, return_predecessors=True, min_only=True)[2]
        regions[nearest >= 0] = numbers[nearest[nearest >= 0]]
    return goals, regions


def find_routes(
    spots: Records, cost: Costs, goals: list[int], progress: Callable[[float], object]
) -> Records:
    backwards = graph_of(spots, cost).T.tocsr()
    routes = zeros(Route, len(spots), len(goals))
    tables: tuple[Records, ...] = spots, np.ascontiguousarray(cost), routes
    for first in range(0, len(goals), GOALS_AT_ONCE):
        progress(first / len(goals))
        times = dijkstra(backwards, indices=goals[first : first + GOALS_AT_ONCE])
        fill_routes(tables[0], tables[1], tables[2], np.ascontiguousarray(times.T), first)
    return routes.ravel()


@entry_point
def fill_routes(
    spots: Array[Spot],
    cost: Array[Array[float]],
    routes: Array[Array[Route]],
    times: Array[Array[float]],
    first: int,
) -> None:
    """Fill in every spot's routes to some goals, given the times from each."""
    for index in range(len(spots)):
        for column in range(len(times[index])):
            route, time = routes[index][first + column], times[index][column]
            route.time = int(min(time / ROUTE_TIME_UNIT + 0.5, NO_ROUTE))
            least = np.inf
            for slot in range(LINK_COUNT):
                onward = max(spots[index].links[slot].to, 0)  # a link to nowhere costs infinity
                total = cost[index][slot] + times[onward][column]
                if total < least:
                    least, route.link = total, slot
    for index in range(len(spots)):
        for goal in range(first, first + len(times[index])):
            routes[index][goal].ahead = _furthest_ahead(spots, routes, index, goal)


@kernel
def _furthest_ahead(spots: Array[Spot], routes: Array[Array[Route]], index: int, goal: int) -> int:
    """A corner can be cut only across spots that have room on every side, and not a hairpin."""
    first = widen(routes[index][goal].link)
    for hop in range(LOOK_AHEAD):
        route = routes[index][goal]
        bends = 1 < (widen(route.link) - first) % BEARINGS < BEARINGS - 1
        if not 0 < route.time < NO_ROUTE or (hop > 0 and (bends or not spots[index].roomy)):
            break
        index = widen(spots[index].links[route.link].to)
    return index
