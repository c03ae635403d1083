"""Chooses the entities at which a map's players begin their lives."""

from collections.abc import Sequence

from brainworks.arena.bsp import classes
from brainworks.arena.bsp.entities import Entity
from brainworks.arena.modes import CAPTURE_THE_FLAG, DEATHMATCH_SPAWN


def spawn_spots(entities: Sequence[Entity], mode: int) -> dict[Entity, int]:
    """Return each spot with its uses. A map that has none for a mode lends those of another."""
    usual = [entity for entity in entities if entity.kind in classes.SPAWNS]
    teams = [entity for entity in entities if entity.kind in classes.TEAM_SPAWNS]
    own = [spot for spot in usual if spot.is_in(mode)]
    if mode != CAPTURE_THE_FLAG or not (teams := [spot for spot in teams if spot.is_in(mode)]):
        return dict.fromkeys(_open_to_all(own or teams or usual), DEATHMATCH_SPAWN)
    spots = dict.fromkeys(_open_to_all(own), DEATHMATCH_SPAWN)
    for kind, use in classes.TEAM_SPAWNS.items():
        spots |= dict.fromkeys(_open_to_all([spot for spot in teams if spot.kind == kind]), use)
    return spots


def _open_to_all(spots: list[Entity]) -> list[Entity]:
    """Bots and agents play by one rule, so a spot that is barred to either is used by neither.

    If that would leave none, they are all kept.
    """
    for key in ("nobots", "nohumans"):
        spots = [spot for spot in spots if not spot.number(key)] or spots
    return spots
