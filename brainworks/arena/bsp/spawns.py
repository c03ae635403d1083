"""Chooses the entities at which a map's players begin their lives."""

from collections.abc import Sequence

from brainworks.arena.bsp import classes
from brainworks.arena.bsp.entities import Entity


def spawn_spots(entities: Sequence[Entity]) -> list[Entity]:
    """A map that was not made for free-for-all lends the spots of its own game type.

    Bots and agents play by one rule, so a spot that is barred to either is used by neither, unless
    there are no others.
    """
    usual = [entity for entity in entities if entity.kind in classes.SPAWNS]
    teams = [entity for entity in entities if entity.kind in classes.TEAM_SPAWNS]
    spots = [spot for spot in usual if spot.in_free_for_all] or teams or usual
    for key in ("nobots", "nohumans"):
        spots = [spot for spot in spots if not spot.number(key)] or spots
    return spots
