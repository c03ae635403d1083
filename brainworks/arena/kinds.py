"""The kinds of item that an arena can hold, and what each is worth."""

from typing import Final

from brainworks.core.jit.records import I64, Array, table

WEAPON_NAMES: Final = (
    "gauntlet",
    "machinegun",
    "shotgun",
    "grenade_launcher",
    "rocket_launcher",
    "lightning_gun",
    "railgun",
    "plasma_gun",
    "bfg",
)
WEAPON_COUNT: Final = len(WEAPON_NAMES)
GAUNTLET, MACHINEGUN, SHOTGUN, GRENADE, ROCKET, LIGHTNING, RAILGUN, PLASMA, BFG = range(9)

POWERUP_NAMES: Final = ("quad", "battle_suit", "haste", "invisibility", "regeneration", "flight")
POWERUP_COUNT: Final = len(POWERUP_NAMES)
QUAD, BATTLE_SUIT, HASTE, INVISIBILITY, REGENERATION, FLIGHT = range(6)

NO_HOLDABLE, MEDKIT, TELEPORTER = range(3)

WEAPON, AMMO, ARMOR, HEALTH, POWERUP, HOLDABLE = range(6)


class ItemKind:
    family: I64
    which: I64  # the weapon, powerup or holdable
    amount: I64  # rounds, points or seconds
    cap: I64
    respawn: I64  # s


_KINDS: Final = {
    "gauntlet": (WEAPON, GAUNTLET, 0, 200, 5),
    "machinegun": (WEAPON, MACHINEGUN, 40, 200, 5),
    "shotgun": (WEAPON, SHOTGUN, 10, 200, 5),
    "grenade_launcher": (WEAPON, GRENADE, 10, 200, 5),
    "rocket_launcher": (WEAPON, ROCKET, 10, 200, 5),
    "lightning_gun": (WEAPON, LIGHTNING, 100, 200, 5),
    "railgun": (WEAPON, RAILGUN, 10, 200, 5),
    "plasma_gun": (WEAPON, PLASMA, 50, 200, 5),
    "bfg": (WEAPON, BFG, 20, 200, 5),
    "quad": (POWERUP, QUAD, 30, 0, 120),
    "battle_suit": (POWERUP, BATTLE_SUIT, 30, 0, 120),
    "haste": (POWERUP, HASTE, 30, 0, 120),
    "invisibility": (POWERUP, INVISIBILITY, 30, 0, 120),
    "regeneration": (POWERUP, REGENERATION, 30, 0, 120),
    "flight": (POWERUP, FLIGHT, 60, 0, 120),
    "bullets": (AMMO, MACHINEGUN, 50, 200, 40),
    "shells": (AMMO, SHOTGUN, 10, 200, 40),
    "grenades": (AMMO, GRENADE, 5, 200, 40),
    "rockets": (AMMO, ROCKET, 5, 200, 40),
    "lightning_ammo": (AMMO, LIGHTNING, 60, 200, 40),
    "slugs": (AMMO, RAILGUN, 10, 200, 40),
    "cells": (AMMO, PLASMA, 30, 200, 40),
    "bfg_ammo": (AMMO, BFG, 15, 200, 40),
    "armor_shard": (ARMOR, 0, 5, 200, 25),
    "yellow_armor": (ARMOR, 0, 50, 200, 25),
    "red_armor": (ARMOR, 0, 100, 200, 25),
    "small_health": (HEALTH, 0, 5, 200, 35),
    "health": (HEALTH, 0, 25, 100, 35),
    "large_health": (HEALTH, 0, 50, 100, 35),
    "mega_health": (HEALTH, 0, 100, 200, 35),
    "medkit": (HOLDABLE, MEDKIT, 1, 1, 60),
    "personal_teleporter": (HOLDABLE, TELEPORTER, 1, 1, 60),
}

# A weapon's kind is its own number, and the powerups follow in their order.
KIND_NAMES: Final = tuple(_KINDS)
KIND_COUNT: Final = len(KIND_NAMES)
BIG_ITEMS: Final = tuple(map(KIND_NAMES.index, ("yellow_armor", "red_armor", "mega_health")))
FIRST_POWERUP_KIND: Final = WEAPON_COUNT
KINDS: Final[Array[ItemKind]] = table(ItemKind, list(_KINDS.values()))
