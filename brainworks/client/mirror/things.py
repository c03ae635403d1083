"""Writes the items, drops, missiles and movers."""

import math
from collections.abc import Mapping
from typing import Final

import numpy as np

from brainworks.arena.bsp.blueprint import MapNumbering
from brainworks.arena.level import NO_ITEM, NO_MOVER, TRAIN
from brainworks.client.mirror.fields import course_of, vector, whole, within
from brainworks.client.protocol import numbers
from brainworks.client.protocol.states import Fields
from brainworks.core.clock import NEVER
from brainworks.core.jit.records import Records
from brainworks.core.vec import Vec3, sub, xyz
from brainworks.sim.combat.weapons import WEAPONS
from brainworks.sim.world import MAX_DROPS, MAX_MISSILES

SAME_ITEM: Final = 96.0  # u from where the map has it, or from whoever took it


class MapItems:
    """Tells which of the map's items a server's item is, by its kind and place."""

    def __init__(self, entities: Records) -> None:
        spots = entities["items"][: entities["item_count"]]
        self.kinds, self.origins = spots["kind"].copy(), xyz(spots["origin"])
        self._rides = spots["carrier"] != NO_MOVER
        self._known: dict[tuple[int, int], int] = {}

    def nearest(self, kind: int, place: Vec3, among: Records | bool = True) -> int:
        gaps = np.linalg.norm(self.origins - place, axis=1)
        fits = (self.kinds == kind) & among & (self._rides | (gaps < SAME_ITEM))
        return int(np.where(fits, gaps, math.inf).argmin()) if fits.any() else NO_ITEM

    def index_of(self, number: int, entity: Fields) -> int:
        """A placed item keeps its entity for the whole match. A dropped one has no index."""
        kind = numbers.ITEM_KINDS.get(whole(entity, "modelindex"))
        if kind is None or whole(entity, "modelindex2"):
            return NO_ITEM
        if (number, kind) not in self._known:
            self._known[number, kind] = self.nearest(kind, vector(entity, "pos.trBase"))
        return self._known[number, kind]


def write_items(
    sent: Records, owner: Records, entities: Mapping[int, Fields], items: MapItems, time: int
) -> None:
    """Mark the map's items that were sent, and give the dropped ones to one player."""
    sent[:], drops, count = False, owner["drops"], 0
    for number, entity in entities.items():
        if whole(entity, "eFlags") & numbers.NOT_DRAWN:
            continue
        index, kind = items.index_of(number, entity), whole(entity, "modelindex")
        if index != NO_ITEM:
            sent[index] = True
        elif kind in numbers.ITEM_KINDS and count < MAX_DROPS:
            drop, count = drops[count], count + 1
            drop["origin"], drop["kind"] = course_of(entity, time)[0], numbers.ITEM_KINDS[kind]
            drop["vanishes_at"] = NEVER
    owner["drop_slots"] = count


def add_missile(player: Records, entity: Fields, time: int) -> None:
    weapon, count = numbers.weapon_of(whole(entity, "weapon")), player["missile_count"]
    if count < MAX_MISSILES and WEAPONS[weapon].speed > 0.0:
        missile, player["missile_count"] = player["missiles"][count], count + 1
        missile["origin"], missile["velocity"] = course_of(entity, time)
        missile["weapon"] = weapon


def write_mover(
    parts: Records, entities: Records, numbering: MapNumbering, entity: Fields, time: int, now: int
) -> None:
    """`time` is on the server's clock, and `now` is the same moment on the match's."""
    if (found := numbering.movers.get(whole(entity, "modelindex"))) is None:
        return
    index, start = found
    parts[index]["offset"] = sub(course_of(entity, time)[0], start)
    if (mover := entities["movers"][index])["kind"] == TRAIN:
        corners = entities["corners"][mover["first_corner"] :][: mover["corner_count"]]
        lateness = now - _time_into_round(corners, entity, start, time)
        parts[index]["lateness"] = within(lateness, -NEVER, NEVER)


def _time_into_round(corners: Records, train: Fields, start: Vec3, time: int) -> int:
    """A train's course begins at the corner that it last left."""
    gaps = np.linalg.norm(xyz(corners["offset"]) - sub(vector(train, "pos.trBase"), start), axis=1)
    last = int(gaps.argmin())
    left_at = int(corners["wait"][: last + 1].sum() + corners["travel"][:last].sum())
    if whole(train, "pos.trType") != numbers.STOPPING:  # it is waiting
        return left_at - int(corners["wait"][last]) + time - whole(train, "pos.trTime")
    return left_at + time - whole(train, "pos.trTime")
