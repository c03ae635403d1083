"""The team's part of an observation. `docs/teams.md` gives each field's meaning and scale."""

from typing import Annotated, Final

from brainworks.arena.kinds import POWERUP_COUNT, WEAPON_COUNT
from brainworks.core.jit.records import F32, Array
from brainworks.envs.spaces.fields import fields_of
from brainworks.envs.spaces.v0 import layout
from brainworks.envs.spaces.v0.layout import ENEMY_SLOTS, GoalSlot, Offset, Way
from brainworks.senses.team.state import MAX_TEAMMATES
from brainworks.sim.command import ATTACK, MESSAGE_NAMES

ROLE_COUNT: Final = len(MESSAGE_NAMES) - ATTACK


class FlagSlot:
    home: F32
    carried: F32
    dropped: F32
    since: F32
    seen: F32
    known: F32
    missing: F32
    age: F32
    offset: Offset
    route: Way


class TeammateSlot:
    exists: F32
    alive: F32
    seen: F32
    heard: F32
    age: F32
    has_flag: F32
    health: F32
    armor: F32
    offset: Offset
    role: Annotated[Array[F32], ROLE_COUNT]
    role_age: F32
    route: Way
    velocity: Offset
    facing_ahead: F32
    facing_right: F32
    said: Annotated[Array[F32], ATTACK - 1]
    weapon: Annotated[Array[F32], WEAPON_COUNT]
    powerups: Annotated[Array[F32], POWERUP_COUNT]


class TeamSlot:
    has_flag: F32
    may_speak: F32
    friendly_fire: F32
    hit_teammate: F32
    score: F32
    other_score: F32
    carriers: Annotated[Array[F32], ENEMY_SLOTS]  # 1 for the enemy slot whose player has our flag
    flag: Annotated[Array[FlagSlot], 2]  # ours, then theirs
    stand: Annotated[Array[GoalSlot], 2]
    teammates: Annotated[Array[TeammateSlot], MAX_TEAMMATES]


TEAM_FIELDS: Final = fields_of(TeamSlot)
# The vector of the team modes: v0's, and then the team's part.
FIELDS: Final = dict(layout.FIELDS) | {
    f"team.{name}": layout.SIZE + index for name, index in TEAM_FIELDS.items()
}
SIZE: Final = len(FIELDS)
