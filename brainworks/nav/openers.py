"""Works out how each door and lift is started, and what that adds to the links that need it."""

import warnings
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from brainworks.arena import level
from brainworks.arena.collision.solids import BLOCKS_PLAYERS, SOLID
from brainworks.arena.collision.trace import POINT, STANDING, part_of, trace_shape
from brainworks.arena.level import NO_MOVER, mover_bounds, offset_of
from brainworks.arena.model import Arena
from brainworks.arena.timetable import goes_by_clock
from brainworks.core.errors import ArenaWarning
from brainworks.core.jit.records import Records
from brainworks.core.vec import Vec3, add, lerp, load, raised, sub, xyz
from brainworks.nav.graph import AFLOAT, MAX_OPENERS, NO_GATE
from brainworks.nav.routes import Costs, graph_of
from brainworks.sim.physics.body import STANDING_EYE

BUMP_REACH = 40.0  # u between a player and a button
INSIDE = Vec3(14.0, 14.0, 0.0)  # u within a switch, so that a bot near that spot is on it
SHOT_RANGE = 768.0  # u
SHOT_TRIES = 256
SIDES = 2
TOO_MANY = f"bots know of only {MAX_OPENERS} ways to open doors, and will avoid the other doors."
TIME_TO_SPARE = 0.2  # s
WAITING_COST = 1.0  # s that is reckoned for a bobber, or for a lift that someone else may have


class FoundOpener(NamedTuple):
    leader: int
    spot: int
    point: Vec3
    button: int
    shoots: bool


def price_gates(arena: Arena, spots: Records, cost: Costs) -> list[FoundOpener]:
    """Add to `cost` the detours to buttons, close the gates that none opens, and list the rest."""
    entities, gates = arena.entities, spots["links"]["gate"].astype(int)
    leaders = np.where(gates == NO_GATE, NO_MOVER, entities.movers["leader"][(gates - 1) // 2])
    far = (gates != NO_GATE) & (gates % 2 == 0) & np.isfinite(cost)
    cost += WAITING_COST * (gates != NO_GATE) * spots["carried"][spots["links"]["to"]]
    found: list[FoundOpener] = []
    for leader in np.unique(leaders[far]).tolist():
        mover, needy = entities.movers[leader], far & (leaders == leader)
        if goes_by_clock(mover) or mover.senses:
            continue
        doorway = np.isin(spots["gate"], gates[needy]) & ~spots["carried"]
        without = graph_of(spots, np.where(needy, np.inf, cost))
        detour = _detours(arena, spots, leader, without, needy.any(axis=1) & ~doorway, found)
        detour += mover.travel / 1000
        if np.isfinite(detour).any():  # whoever is deep in the doorway has paid already
            detour[doorway & np.isinf(detour)] = 0.0
        cost += np.where(needy, detour[:, None], 0.0)
    return found


def _detours(
    arena: Arena,
    spots: Records,
    leader: int,
    graph: csr_array,
    starts: NDArray[np.bool_],
    found: list[FoundOpener],
) -> NDArray[np.float64]:
    """Add openers for the spots before a gate, and return each spot's time to one and back.

    A door that is shot needs one on each side, so those spots that the first leaves out get a turn.
    """
    mover, detour = arena.entities.movers[leader], np.full(len(spots), np.inf)
    for _ in range(SIDES):
        needy = np.flatnonzero(starts & np.isinf(detour))
        if len(needy) == 0:
            break
        to_gate = dijkstra(graph.T, indices=needy, min_only=True)
        for opener in _openers(arena, spots, leader, to_gate):
            back, there = (dijkstra(g, indices=[opener.spot])[0] for g in (graph, graph.T))
            in_time = back + TIME_TO_SPARE < (mover.travel + max(mover.wait, 500)) / 1000
            if (in_time & np.isfinite(there))[needy].any():
                if len(found) == MAX_OPENERS:
                    warnings.warn(f"{arena.name}: {TOO_MANY}", ArenaWarning, stacklevel=1)
                    return detour
                found.append(opener)
                detour = np.minimum(detour, np.where(in_time, there + back, np.inf))
    return detour


def _openers(
    arena: Arena, spots: Records, leader: int, to_gate: NDArray[np.float64]
) -> Iterator[FoundOpener]:
    entities, solids, origins = arena.entities, arena.solids, xyz(spots["origin"])
    usable = np.isfinite(to_gate) & (spots["kind"] <= AFLOAT)
    for trigger in entities.triggers[: entities.trigger_count]:
        low, high = load(trigger.low), load(trigger.high)
        inside = np.flatnonzero(usable & (_gaps(origins, low, high) == 0.0))
        if len(inside) and _starts(entities, trigger.wiring, leader):
            deep = _gaps(origins[inside], add(low, INSIDE), sub(high, INSIDE)) == 0.0
            depth = np.linalg.norm(origins[inside] - lerp(low, high, 0.5), axis=1)
            spot = int(inside[np.lexsort((np.where(deep, to_gate[inside], depth), ~deep))[0]])
            yield FoundOpener(leader, spot, Vec3(*origins[spot]), NO_MOVER, False)
    for index, mover in enumerate(entities.movers[: entities.mover_count]):
        if not _starts(entities, mover.wiring, leader) and not (
            mover.leader == leader and mover.shootable
        ):
            continue
        low, high = mover_bounds(solids, index, offset_of(solids, index))
        point, gaps = lerp(low, high, 0.5), _gaps(origins, low, high)
        if mover.shootable:
            near = np.flatnonzero(usable & (gaps < SHOT_RANGE) & (gaps > BUMP_REACH / 4))
            order = near[np.argsort(to_gate[near], kind="stable")]
        else:
            near = np.flatnonzero(usable & (gaps < BUMP_REACH) & (mover.kind == level.BUTTON))
            order = near[np.argsort(np.linalg.norm(origins[near] - point, axis=1), kind="stable")]
        for spot in order[:SHOT_TRIES].tolist():
            if _reaches(arena, Vec3(*origins[spot].tolist()), point, index, mover.shootable):
                yield FoundOpener(leader, spot, point, index, bool(mover.shootable))
                break


def _gaps(origins: NDArray[np.float64], low: Vec3, high: Vec3) -> NDArray[np.float64]:
    """Return how far a player at each origin is from touching a box."""
    nearest = np.clip(origins, np.subtract(low, STANDING.high), np.subtract(high, STANDING.low))
    gaps: NDArray[np.float64] = np.linalg.norm(origins - nearest, axis=1)
    return gaps


def _reaches(arena: Arena, origin: Vec3, point: Vec3, part: int, by_shot: bool) -> bool:
    point = Vec3(*map(float, point))
    if by_shot:
        hit = trace_shape(arena.solids, POINT, raised(origin, STANDING_EYE), point, SOLID)
        return part_of(hit) == part
    ends = point, point._replace(z=origin.z)
    hits = (trace_shape(arena.solids, STANDING, origin, end, BLOCKS_PLAYERS) for end in ends)
    return any(part_of(hit) == part for hit in hits)


def _starts(entities: Records, wiring: Records, leader: int) -> bool:
    actions = entities.actions[wiring.first : wiring.first + wiring.count]
    moved = actions["subject"][actions["kind"] == level.MOVE]
    return bool((entities.movers["leader"][moved] == leader).any())
