"""The records that hold a bot's beliefs."""

from typing import Annotated, Final

from brainworks.arena.kinds import WEAPON_COUNT
from brainworks.bots.items.survey import MAX_MAJORS
from brainworks.core.jit.records import F32, I16, I32, I64, U16, Array, Flag
from brainworks.core.vec import Slot3
from brainworks.senses.percept import MAX_ENEMIES

PARTICLES: Final = 24
NO_MAJOR: Final = -1


class Particle:
    """One guess at where a hidden enemy is, and where it is going."""

    origin: Slot3
    leaves_at: I32  # ms, for the next spot on its route
    spot: U16
    region: U16
    goal: U16
    major: I16  # the item that it is going for, or NO_MAJOR


class EnemyBelief:
    count: I64  # of equally likely particles: 1 while news pins it down, and 0 for no idea
    tag: I64  # of the enemy in the Percept that this was last taken to be
    news_at: I64  # ms
    alive_at: I64  # ms at which it is expected to respawn
    deaths: I64
    ready_at: I64  # ms at which its weapon has reloaded
    quad_until: I64  # ms
    place: Slot3  # of the latest news
    velocity: Slot3
    health: F32
    armor: F32
    owns: Annotated[Array[F32], WEAPON_COUNT]  # the chance of each
    particles: Annotated[Array[Particle], PARTICLES]


class InferredDue:
    """When a major item will be back, by more than the senses make of it."""

    due: I32  # ms
    basis: I32  # what the senses said then; newer word from them overrules it


class SpawnKit:
    """What the bot began with, and so takes every life to begin with."""

    health: I32
    armor: I32
    owns: Annotated[Array[I32], WEAPON_COUNT]


class Beliefs:
    started: Flag
    rival: I64  # the enemy that matters most
    sounds_noted: I64  # of the Percept's running totals
    deaths_noted: I64
    damage_noted: I64
    spawn_kit: SpawnKit
    enemies: Annotated[Array[EnemyBelief], MAX_ENEMIES]  # in the scoreboard's order
    dues: Annotated[Array[InferredDue], MAX_MAJORS]
