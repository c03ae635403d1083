"""The game modes and the two teams, as arenas and rules know them."""

from typing import Final

FREE_FOR_ALL, TEAM_DEATHMATCH, CAPTURE_THE_FLAG = range(3)  # a duel is a free-for-all of two
MODE_NAMES: Final = ("ffa", "tdm", "ctf")

RED, BLUE = range(2)
TEAM_NAMES: Final = ("red", "blue")
MAX_TEAM_SIZE: Final = 4

# What a spawn spot serves for, as bits. Only capture the flag uses a team's own spots.
DEATHMATCH_SPAWN: Final = 1
FIRST_SPAWNS: Final = (2, 4)  # by team
RESPAWNS: Final = (8, 16)
