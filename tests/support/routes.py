"""Questions about a whole arena, answered from its navigation links by plain graph search."""

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from brainworks.arena.kinds import KIND_NAMES
from brainworks.arena.level import PAD
from brainworks.core.vec import load
from brainworks.nav import graph
from brainworks.nav.build import build_nav

AMMO_OF = {
    "shotgun": "shells",
    "grenade_launcher": "grenades",
    "rocket_launcher": "rockets",
    "lightning_gun": "lightning_ammo",
    "railgun": "slugs",
    "plasma_gun": "cells",
}


def points(origins):
    return structured_to_unstructured(np.ascontiguousarray(origins), dtype=float)


def items_of(arena):
    return arena.entities.items[: arena.entities.item_count]


def spawns_of(arena):
    return arena.entities.spawns[: arena.entities.spawn_count]


def kinds_of(arena):
    return [KIND_NAMES[kind] for kind in items_of(arena)["kind"]]


def link_kinds(arena):
    links = build_nav(arena).spots["links"]
    return set(links["kind"][links["to"] != graph.NOWHERE].tolist())


def pad_flights(arena):
    """Return the spots where pads are touched, and where each throws a rider who holds no key."""
    spots = build_nav(arena).spots
    pads = arena.entities.triggers["kind"][spots["trigger"]] == PAD
    starts = np.flatnonzero(pads & (spots["kind"] == graph.LAUNCH))
    return starts, spots["links"]["to"][starts, 0]


def cut_off(arena, without=()):
    """Name the spawns and items with no way to the first spawn and back, shunning some links."""
    tables = build_nav(arena)
    links, header = tables.spots["links"], tables.headers[0]
    start, slot = np.nonzero((links["to"] != graph.NOWHERE) & ~np.isin(links["kind"], without))
    moves = csr_array((np.ones(len(start)), (start, links["to"][start, slot])), (len(links),) * 2)
    parts = connected_components(moves, connection="strong")[1]
    spots = {
        f"spawn #{number}": graph.spot_at(tables.nav, load(spawn.origin))
        for number, spawn in enumerate(spawns_of(arena), 1)
    }
    for index, kind in enumerate(kinds_of(arena)):
        goal = header.item_goals[index]
        spots[f"{kind} #{index + 1}"] = goal if goal == graph.NOWHERE else header.goal_spots[goal]
    home = parts[spots["spawn #1"]]
    return [name for name, spot in spots.items() if spot == graph.NOWHERE or parts[spot] != home]


def floors_deep(arena):
    """Return, for each cell of the plan, how many floors above one another can be stood on."""
    tables = build_nav(arena)
    header, origins = tables.headers[0], points(tables.spots["origin"])
    cells = (origins[:, :2] - (header.west, header.south)) // header.cell
    return np.unique(cells, axis=0, return_counts=True)[1]


def misfit_ammo(arena):
    """Return the ammunition that has no weapon here, and that which a weapon lacks."""
    kinds = set(kinds_of(arena))
    return {ammo for weapon, ammo in AMMO_OF.items() if (weapon in kinds) != (ammo in kinds)}
