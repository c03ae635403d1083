"""The arena's block: as much of an arena as pictures need.

It holds brushes and no hierarchy, which is built anew, so that no stored index reaches a kernel.
"""

import io

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.collision.brushes import Brush
from brainworks.arena.collision.bvh import build_trees
from brainworks.arena.collision.solids import FACET
from brainworks.arena.level import MapEntities
from brainworks.arena.model import Arena
from brainworks.arena.packing import Tables
from brainworks.core.errors import InputError
from brainworks.core.jit.records import Records, zeros
from brainworks.view.replay.blocks import require
from brainworks.view.replay.columns import Columns, columns_of, decode, encode, fill
from brainworks.view.replay.layout import ARENA_TABLES, ReplayTable

MIN_SIDES = 4  # of a brush
MAX_SIDE_PAIRS = 20_000_000  # within brushes; meshing clips each side by all the others
LISTS = ("movers", "items", "triggers", "spawns")  # of the map's entities


def encode_scenery(arena: Arena, spots: NDArray[np.float64]) -> bytes:
    nodes, planes, map_entities = arena.tables
    entities, leaves = map_entities[0], np.flatnonzero(nodes["plane_count"])
    if _side_pairs(nodes["plane_count"]) > MAX_SIDE_PAIRS:
        raise InputError(f"The brushes of {arena.name} are too intricate for a replay.")
    parts = entities.placement.parts[: entities.placement.count]
    triggers = entities.triggers[: entities.trigger_count]
    roots = np.unique([0, *parts["root"], *triggers["root"]])
    sides = [np.arange(n.first_plane, n.first_plane + n.plane_count) for n in nodes[leaves]]
    own = ReplayTable(0, tuple(c for c in ARENA_TABLES["brushes"].columns if c.name != "group"))
    groups = np.searchsorted(roots, leaves, "right") - 1
    records = {name: entities[name][: entities[_counter(name)]] for name in LISTS}
    records |= {"planes": planes[np.concatenate(sides)], "parts": parts, "physics": map_entities}
    tables = {name: columns_of(rows, ARENA_TABLES[name]) for name, rows in records.items()}
    tables["brushes"] = columns_of(nodes[leaves], own) | {"group": groups}
    tables["triggers"]["root"] = np.searchsorted(roots, triggers["root"])
    tables["spots"] = dict(zip("xyz", spots[np.lexsort(spots.T)].T, strict=True))
    return b"".join(encode(tables[name], table) for name, table in ARENA_TABLES.items())


def decode_scenery(content: bytes, name: str) -> tuple[Arena, NDArray[np.float64]]:
    """The arena can be drawn and traced, but not played: it has no wiring or timings."""
    stream = io.BytesIO(content)
    tables = {key: decode(stream, key, table, table.most) for key, table in ARENA_TABLES.items()}
    nodes, planes, roots = build_trees(_brush_groups(tables["brushes"], tables["planes"]))
    spots = _points(tables["spots"])
    require(len(spots), "its arena has nowhere to stand")
    return Arena(name, Tables(nodes, planes, _map_entities(tables, np.array(roots)))), spots


def _side_pairs(counts: NDArray[np.int64]) -> float:
    return float(np.square(counts, dtype=float).sum())


def _counter(name: str) -> str:
    return f"{name.removesuffix('s')}_count"


def _points(columns: Columns, prefix: str = "") -> NDArray[np.float64]:
    return np.column_stack([columns[prefix + axis] for axis in "xyz"]).astype(np.float64)


def _brush_groups(brushes: Columns, planes: Columns) -> list[list[Brush]]:
    low, high, counts = _points(brushes, "low."), _points(brushes, "high."), brushes["plane_count"]
    normals, offsets = _points(planes, "normal."), planes["offset"].astype(np.float64)
    require(len(counts) and counts.sum() == len(offsets), "its brushes and planes do not match")
    facets = brushes["contents"] & FACET != 0
    require(((counts >= MIN_SIDES) | facets).all() and (low <= high).all(), "a brush is no solid")
    require(np.allclose(np.linalg.norm(normals, axis=1), 1.0, atol=0.01), "a plane is no plane")
    require(_side_pairs(counts) <= MAX_SIDE_PAIRS, "its brushes are too intricate")
    groups: list[list[Brush]] = [[] for _ in range(brushes["group"].max() + 1)]
    for index, end in enumerate(counts.cumsum()):
        own, contents = slice(end - counts[index], end), int(brushes["contents"][index])
        sides = normals[own], offsets[own], planes["surface"][own]
        groups[brushes["group"][index]].append(Brush(*sides, contents, low[index], high[index]))
    require(all(groups), "a part of its arena has no brushes")
    return groups


def _map_entities(tables: dict[str, Columns], roots: NDArray[np.int64]) -> Records:
    counts = {name: len(next(iter(columns.values()))) for name, columns in tables.items()}
    parts, groups = counts["parts"], tables["triggers"]["root"]
    require(counts["physics"] == 1, "its arena has no gravity")
    require(counts["movers"] <= parts < len(roots), "a mover has no brushes")
    require((groups < len(roots)).all(), "a trigger has no brushes")
    require((tables["items"]["carrier"] < counts["movers"]).all(), "an item lies on no mover")
    map_entities = fill(zeros(MapEntities, 1), tables["physics"])
    entities = map_entities[0]
    for name in LISTS:
        entities[_counter(name)] = counts[name]
        fill(entities[name][: counts[name]], tables[name])
    entities.triggers["root"][: len(groups)] = roots[groups]
    entities.placement.count = parts
    fill(entities.placement.parts[:parts], tables["parts"])["root"] = roots[1 : 1 + parts]
    return map_entities
