"""The classes of entity that maps use, by what becomes of them here."""

from typing import Final

from brainworks.arena.kinds import KIND_NAMES
from brainworks.arena.modes import FIRST_SPAWNS, RESPAWNS, TEAM_NAMES

_ITEM_NAMES: Final = {
    "weapon_gauntlet": "gauntlet",
    "weapon_machinegun": "machinegun",
    "weapon_shotgun": "shotgun",
    "weapon_grenadelauncher": "grenade_launcher",
    "weapon_rocketlauncher": "rocket_launcher",
    "weapon_lightning": "lightning_gun",
    "weapon_railgun": "railgun",
    "weapon_plasmagun": "plasma_gun",
    "weapon_bfg": "bfg",
    "ammo_bullets": "bullets",
    "ammo_shells": "shells",
    "ammo_grenades": "grenades",
    "ammo_rockets": "rockets",
    "ammo_lightning": "lightning_ammo",
    "ammo_slugs": "slugs",
    "ammo_cells": "cells",
    "ammo_bfg": "bfg_ammo",
    "item_armor_shard": "armor_shard",
    "item_armor_combat": "yellow_armor",
    "item_armor_body": "red_armor",
    "item_health_small": "small_health",
    "item_health": "health",
    "item_health_large": "large_health",
    "item_health_mega": "mega_health",
    "item_quad": "quad",
    "item_enviro": "battle_suit",
    "item_haste": "haste",
    "item_invis": "invisibility",
    "item_regen": "regeneration",
    "item_flight": "flight",
    "holdable_medkit": "medkit",
    "holdable_teleporter": "personal_teleporter",
}
ITEMS: Final = {name: KIND_NAMES.index(kind) for name, kind in _ITEM_NAMES.items()}
SPAWNS: Final = ("info_player_deathmatch", "info_player_start")
TEAM_SPAWNS: Final = {
    f"team_ctf_{name}{use}": bits[team]
    for team, name in enumerate(TEAM_NAMES)
    for use, bits in (("spawn", RESPAWNS), ("player", FIRST_SPAWNS))
}
FLAGS: Final = tuple(f"team_ctf_{name}flag" for name in TEAM_NAMES)
TRIGGERS: Final = ("trigger_push", "trigger_teleport", "trigger_hurt", "trigger_multiple")
MOVERS: Final = (
    "func_door",
    "func_plat",
    "func_button",
    "func_bobbing",
    "func_train",
    "func_rotating",
    "func_pendulum",
)
FIXTURES: Final = ("func_static",)
TARGETS: Final = (
    "target_delay",
    "target_give",
    "target_kill",
    "target_push",
    "target_relay",
    "target_remove_powerups",
    "target_teleporter",
    "shooter_grenade",
    "shooter_plasma",
    "shooter_rocket",
)
USABLE: Final = {*ITEMS, *MOVERS, *TARGETS, "trigger_hurt", "trigger_multiple"}
# Beginnings of the names of positions, decoration, hints for other bots, and team games' parts.
_IRRELEVANT: Final = (
    "advertisement",
    "domination_point",
    "func_group",
    "info_",
    "item_botroam",
    "light",
    "misc_",
    "path_corner",
    "target_location",
    "target_position",
    "target_print",
    "target_speaker",
    "team_",
    "worldspawn",
)


def is_left_out(kind: str) -> bool:
    """Tell whether a class might matter to play, and is not modelled."""
    modelled = (*ITEMS, *SPAWNS, *TRIGGERS, *MOVERS, *FIXTURES, *TARGETS)
    return bool(kind) and kind not in modelled and not kind.startswith(_IRRELEVANT)
