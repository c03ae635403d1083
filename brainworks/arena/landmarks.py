"""Chooses the places by which the team overlay tells where a teammate is."""

from collections.abc import Sequence
from typing import Final

from brainworks.arena.kinds import BIG_ITEMS, KINDS, POWERUP, WEAPON
from brainworks.arena.level import MAX_LANDMARKS
from brainworks.core.jit.records import Records
from brainworks.core.vec import Vec3, distance, load

SPACING: Final = 256.0  # u between landmarks, at least; more if there would be too many
WIDENING: Final = 1.25


def choose_landmarks(named: Sequence[Vec3], entities: Records) -> list[Vec3]:
    """Where a map names no places, players go by the stands, the best items and the spawn spots."""
    places, spacing = list(named) or _notable_places(entities), SPACING
    while len(kept := _spaced(places, spacing)) > MAX_LANDMARKS:
        spacing *= WIDENING
    return kept


def _notable_places(entities: Records) -> list[Vec3]:
    stands = list(entities.stands) if entities.has_flags else []
    items = [
        item.origin
        for item in entities.items[: entities.item_count]
        if item.kind in BIG_ITEMS or KINDS[item.kind].family in (WEAPON, POWERUP)
    ]
    spawns = [spawn.origin for spawn in entities.spawns[: entities.spawn_count]]
    return [load(slot) for slot in (*stands, *items, *spawns)]


def _spaced(places: Sequence[Vec3], spacing: float) -> list[Vec3]:
    kept: list[Vec3] = []
    for place in places:
        if len(kept) <= MAX_LANDMARKS and all(distance(place, own) >= spacing for own in kept):
            kept.append(place)
    return kept
