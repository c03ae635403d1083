"""What the game's numbers stand for, in this project's terms."""

from typing import Final

from brainworks.arena import kinds
from brainworks.arena.kinds import KIND_NAMES
from brainworks.arena.modes import BLUE, CAPTURE_THE_FLAG, FREE_FOR_ALL, RED, TEAM_DEATHMATCH
from brainworks.sim import events, status

# Config strings.
SERVER_INFO, SYSTEM_INFO, MATCH_BEGAN, FLAG_STATES, FIRST_PLAYER = 0, 1, 21, 23, 544
TEAM_SCORES: Final = (6, 7)

# A duel by turns and a game against bots both have the rules of a free-for-all.
MODES: Final = {**dict.fromkeys(range(3), FREE_FOR_ALL), 3: TEAM_DEATHMATCH, 4: CAPTURE_THE_FLAG}
SIDES: Final = {1: RED, 2: BLUE}
SPECTATORS: Final = 3  # as a team

NOT_IN_GAME, RESTART_BIT = 2, 4  # a snapshot's flags
ATTACK, USE, WALK = 1, 4, 16  # buttons

# The player's own state.
DEAD, INTERMISSION = 3, 5  # its `pm_type`
SCORE, HITS, SPAWNS, ATTACKER = 0, 1, 4, 6  # slots of `persistant`
BODY_FLAGS: Final = {
    "crouched": 1,
    "jump_held": 2,
    "landed_hard": 32,
    "knocked_back": 64,
    "water_jumping": 256,
}
MUST_RELEASE, USE_HELD = 512, 1024  # more of `pm_flags`
WEAPON_PHASES: Final = (status.READY, status.RAISING, status.LOWERING, status.RELOADING)
FLAG_POWERUPS: Final = (7, 8)  # red's and blue's

# Entities.
PLAYER, ITEM, MISSILE, MOVER, FIRST_EVENT = 1, 2, 3, 4, 13  # an `eType`
IS_DEAD, TELEPORT_BIT, SPARE_EVENT, NOT_DRAWN, FIRING = 1, 4, 16, 128, 256  # of `eFlags`
CROUCHED_TOP: Final = 48  # in the top bits of `solid`
STEADY, STOPPING, SWINGING, FALLING = 2, 3, 4, 5  # a `trType`

_ITEMS: Final = """
    armor_shard yellow_armor red_armor small_health health large_health mega_health gauntlet
    shotgun machinegun grenade_launcher rocket_launcher lightning_gun railgun plasma_gun bfg -
    shells bullets grenades cells lightning_ammo rockets slugs bfg_ammo personal_teleporter medkit
    quad battle_suit haste invisibility regeneration flight
"""
ITEM_KINDS: Final = {
    number: KIND_NAMES.index(name) for number, name in enumerate(_ITEMS.split(), 1) if name != "-"
}
HOLDABLES: Final = {26: kinds.TELEPORTER, 27: kinds.MEDKIT}
FLAG_ITEMS: Final = (34, 35)

# Events.
PICKUP, POWERUP_PICKUP, EMPTY_CLICK, FIRE, ITEM_RESPAWN, ARRIVAL = 19, 20, 21, 23, 40, 42
BULLET_HIT, MISSILE_HIT, PAIN, DEATH = 48, 50, 56, 60
IMPACTS: Final = (MISSILE_HIT, 51, 52)
USES: Final = {25: kinds.TELEPORTER, 26: kinds.MEDKIT}
NOISES: Final = {
    **dict.fromkeys((1, 6, 7, 8, 9), events.FOOTSTEP),
    2: events.METAL_FOOTSTEP,
    **dict.fromkeys((3, 4, 5), events.SPLASH),
    **dict.fromkeys((10, 11, 12), events.LANDING),
    13: events.PAD,
    14: events.JUMP,
}
CAUSES: Final = {
    1: kinds.SHOTGUN,
    2: kinds.GAUNTLET,
    3: kinds.MACHINEGUN,
    **dict.fromkeys((4, 5), kinds.GRENADE),
    **dict.fromkeys((6, 7), kinds.ROCKET),
    **dict.fromkeys((8, 9), kinds.PLASMA),
    10: kinds.RAILGUN,
    11: kinds.LIGHTNING,
    **dict.fromkeys((12, 13), kinds.BFG),
    14: events.DROWNING,
    15: events.SLIME,
    16: events.LAVA,
    17: events.CRUSH,
    18: events.TELEFRAG,
    19: events.FALL,
}

# OpenArena's other weapons pass for the ones that they are most like: grapple, nailgun, mines
# and chaingun.
_WEAPONS: Final = (*range(kinds.WEAPON_COUNT), kinds.GAUNTLET, kinds.PLASMA, kinds.GRENADE)


def weapon_of(number: float) -> int:
    return _WEAPONS[int(number) - 1] if 1 <= number <= len(_WEAPONS) else kinds.MACHINEGUN
