"""An arena as other rules make it: under another gravity, or with other items."""

import math
from collections.abc import Sequence

import numpy as np

from brainworks.arena import level
from brainworks.arena.kinds import KINDS
from brainworks.arena.level import NO_ITEM, NO_RESPAWN
from brainworks.arena.model import Arena, Gait
from brainworks.arena.packing import note_item_places
from brainworks.core.jit.records import Records, copy_first, raw_bytes


def with_physics(arena: Arena, gravity: float, gait: Gait | None) -> Arena:
    """Pads throw along the same arcs as before. The routes have to be found anew."""
    if gravity == arena.entities.gravity and gait is None:
        return arena
    map_entities = copy_first(arena.tables.map_entities, 1)
    entities = map_entities[0]
    gain, pushes = math.sqrt(gravity / entities.gravity), entities.actions["kind"] == level.PUSH
    entities.gravity = gravity
    for axis in "xyz":
        entities.triggers["launch"][axis] *= gain
        entities.actions["vector"][axis][pushes] *= gain
    return Arena(arena.name, arena.tables._replace(map_entities=map_entities), gait)


class RestockedArena(Arena):
    """An arena with items removed, replaced or timed anew. The routes of its base still serve.

    Args:
        base: The arena as it was.
        kinds: For each kind of item, the kind that takes its place, or NO_ITEM.
        respawns: For each kind, its ms; 0 to leave them as they are.

    Attributes:
        kept: For each of its items, the index among the base's.
    """

    def __init__(self, base: Arena, kinds: Sequence[int], respawns: Sequence[int]) -> None:
        map_entities = copy_first(base.tables.map_entities, 1)
        entities = map_entities[0]
        before = entities.items["kind"][: entities.item_count]
        self.base, self.kept = base, [i for i, kind in enumerate(before) if kinds[kind] != NO_ITEM]
        _keep_only(entities, self.kept)
        for spot in entities.items[: entities.item_count]:
            _restock(spot, kinds[spot.kind], respawns[kinds[spot.kind]])
        _rewire(entities.actions, kinds, self.kept)
        super().__init__(base.name, base.tables._replace(map_entities=map_entities), base.gait)


def _keep_only(entities: Records, kept: list[int]) -> None:
    rows = raw_bytes(entities.items)
    rows[: len(kept)], rows[len(kept) :] = rows[kept], 0
    entities.item_count = len(kept)
    leaders: dict[int, int] = {}
    for row, spot in enumerate(entities.items[: len(kept)]):
        spot.spawn_group = leaders.setdefault(spot.spawn_group, row)
    note_item_places(entities)


def _restock(spot: Records, kind: int, respawn: int) -> None:
    if kind != spot.kind:
        spot.kind, spot.amount = kind, KINDS[kind].amount
        respawn = respawn or 1000 * KINDS[kind].respawn
    if respawn and spot.respawn != NO_RESPAWN:
        spot.respawn = respawn


def _rewire(actions: Records, kinds: Sequence[int], kept: list[int]) -> None:
    """An action for an item that is gone keeps its row, since SKIP counts rows."""
    for row in np.flatnonzero(np.isin(actions["kind"], (level.REVEAL, level.GIVE))):
        action, subject = actions[row], int(actions[row].subject)
        if action.kind == level.REVEAL:
            action.subject = kept.index(subject) if subject in kept else NO_ITEM
        elif kinds[subject] != subject:
            action.subject, action.amount = kinds[subject], KINDS[kinds[subject]].amount
        if action.subject == NO_ITEM:
            action.kind, action.subject, action.amount = level.SKIP, 0, 0
