"""Spreads items and spawn spots over the floor."""

from typing import Final

from brainworks.arena.generator.draft import Draft
from brainworks.arena.generator.grid import SIDES, FloorTile
from brainworks.arena.generator.layout import FloorPlan
from brainworks.arena.generator.rng import HashRng
from brainworks.arena.generator.settings import GeneratorSettings

AMMO: Final = {
    "rocket_launcher": "rockets",
    "shotgun": "shells",
    "railgun": "slugs",
    "lightning_gun": "lightning_ammo",
    "plasma_gun": "cells",
    "grenade_launcher": "grenades",
}
POWERUPS: Final = ("quad", "quad", "quad", "haste", "regeneration", "battle_suit")
POWERUP_CHANCE: Final = 35  # % for each size above the smallest
PRIZE_GAP: Final = 640  # u between red armour, mega health and the powerup
PRIZE_SPAWN_GAP: Final = 384  # u
WEAPON_GAP: Final = 320  # u between weapons, yellow armour and the prizes
SPAWN_GAP: Final = 256  # u
ITEM_GAP: Final = 128  # u between any two things, so that each is a choice
CANDIDATES: Final = 6  # a thing takes the loneliest of this many places; more would pick corners
ROW: Final = 3  # shards or small healths
SPAWN_RUN: Final = 2  # tiles of floor ahead of a spawn spot


class CrowdedError(Exception):
    """There is no place left that keeps its distance."""


class _Scatter:
    def __init__(self, draft: Draft, rng: HashRng) -> None:
        self.draft, self.rng = draft, rng
        self.free = draft.free_places()

    def take(self, place: FloorTile) -> None:
        self.free = _away_from([place], ITEM_GAP, self.free)

    def put(self, kind: str, place: FloorTile) -> FloorTile:
        self.draft.add("item", kind=kind, at=place.point)
        self.take(place)
        return place

    def pick(self, options: list[FloorTile], rivals: list[FloorTile], gap: int = 0) -> FloorTile:
        """Choose a place that is well away from its rivals, and never nearer than a gap."""
        options = _away_from(rivals, gap, options) if gap else options
        if not options:
            raise CrowdedError
        drawn = [self.rng.choice(options) for _ in range(CANDIDATES)]
        return max(drawn, key=lambda place: min(map(place.squared_distance, rivals), default=0))

    def spread(self, kinds: list[str], rivals: list[FloorTile], gap: int = 0) -> list[FloorTile]:
        placed = list(rivals)
        for kind in kinds:
            placed.append(self.put(kind, self.pick(self.free, placed, gap)))
        return placed


def add_items(
    draft: Draft,
    rng: HashRng,
    settings: GeneratorSettings,
    layout: FloorPlan,
    dais: FloorTile | None,
) -> None:
    """Place the most valuable things first, while there is most choice."""
    scatter, weapons = _Scatter(draft, rng), _choose_weapons(rng, settings)
    centrepiece = [scatter.put(weapons[0], dais)] if dais else []
    prizes = _add_prizes(scatter, settings, layout, centrepiece)
    armour = ["yellow_armor"] * (1 + settings.size // 2)
    scatter.spread(weapons[len(centrepiece) :] + armour, centrepiece + prizes, WEAPON_GAP)
    _add_spawns(scatter, 6 + 2 * settings.size, prizes)
    for kind in ("armor_shard", "small_health", "armor_shard")[: 1 + (settings.size + 1) // 2]:
        _add_row(scatter, kind)
    healths = len(draft.floor) // settings.graded(100, 220)
    scatter.spread(["large_health"] + ["health"] * healths, prizes)
    ammo = [AMMO[weapon] for weapon in weapons] + ["bullets"]
    scatter.spread(ammo + ammo[: settings.graded(len(ammo), 0)], [])


def _choose_weapons(rng: HashRng, settings: GeneratorSettings) -> list[str]:
    """Every arena has a rocket launcher and a shotgun. Larger ones have more, and then seconds."""
    always, others = list(AMMO)[:2], rng.shuffled(list(AMMO)[2:])
    weapons = (always + others + always + others)[: rng.roll(2, 3) + settings.size * 3 // 2]
    return rng.shuffled(weapons)


def _add_prizes(
    scatter: _Scatter, settings: GeneratorSettings, layout: FloorPlan, weapons: list[FloorTile]
) -> list[FloorTile]:
    """One of the prizes is always upstairs."""
    rng = scatter.rng
    kinds = rng.shuffled(("red_armor", "mega_health"))
    if rng.chance(POWERUP_CHANCE * (settings.size - 1)):
        kinds.append(rng.choice(POWERUPS))
    upstairs = {place for room in layout.rooms for place in room.rect.places(room.upstairs)}
    prizes: list[FloorTile] = []
    for kind in kinds:
        options = [place for place in scatter.free if prizes or place in upstairs]
        options = _away_from(weapons, WEAPON_GAP, options)
        prizes.append(scatter.put(kind, scatter.pick(options, prizes, PRIZE_GAP)))
    return prizes


def _add_spawns(scatter: _Scatter, count: int, prizes: list[FloorTile]) -> None:
    draft = scatter.draft
    options = _away_from(prizes, PRIZE_SPAWN_GAP, scatter.free)
    options = [place for place in options if draft.run(place, draft.best_view(place)) >= SPAWN_RUN]
    spawns: list[FloorTile] = []
    for _ in range(count):
        place = scatter.pick(options, spawns, SPAWN_GAP)
        draft.add("spawn", at=place.point, yaw=draft.best_view(place).yaw)
        scatter.take(place)
        spawns.append(place)


def _add_row(scatter: _Scatter, kind: str) -> None:
    free = set(scatter.free)
    rows = [[p.step(side, n) for n in range(ROW)] for p in scatter.free for side in SIDES[:2]]
    if rows := [row for row in rows if free.issuperset(row)]:
        for place in scatter.rng.choice(rows):
            scatter.put(kind, place)


def _away_from(others: list[FloorTile], gap: int, places: list[FloorTile]) -> list[FloorTile]:
    for other in others:
        places = [place for place in places if place.squared_distance(other) >= gap**2]
    return places
