"""All that one player knows of a match. Bots and observations are built from this alone."""

import math
from typing import Annotated, Final

from brainworks.arena.collision.solids import Placement
from brainworks.arena.kinds import KIND_COUNT, WEAPON_COUNT
from brainworks.arena.level import MAX_ITEMS, TYPICAL_ITEMS
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import F64, I32, I64, Array, Flag, bytes_between, size_of
from brainworks.core.vec import Slot3
from brainworks.senses.team.state import TeamKnowledge
from brainworks.sim.ruleset import Ruleset
from brainworks.sim.status import MAX_PLAYERS, Status

MAX_ENEMIES: Final = MAX_PLAYERS - 1
MAX_SEEN_MISSILES: Final = 8
MAX_SEEN_DROPS: Final = 4
MAX_SOUNDS: Final = 8
UNKNOWN: Final = -1
MAX_COURSE_LAG: Final = 0.25  # s

VIEW_CONE: Final = math.cos(math.radians(45.0))
SIGHT_RANGE: Final = 1536.0  # u
ASSUMED_HEALING: Final = 2.0  # health a second, for an enemy out of sight


class Acuity:
    """How sharp a player's senses are."""

    reaction: F64  # s before a new enemy is noticed
    reaction_ticks: F64  # the same, rounded up; between whole skills, the mean of a draw
    course_lag: F64  # s before a visible enemy's change of course is noticed
    sight: F64  # share of the full range at which a new enemy is seen
    hearing: F64  # share of each sound's full range
    memory: F64  # s for which a hidden, silent enemy is remembered


class Enemy:
    """An enemy as last seen or heard. Once it is hidden, nothing here follows the live player."""

    tag: I32  # stays the same for as long as this enemy is remembered
    who: I32  # the line on the scoreboard, or UNKNOWN: a sound has no name on it
    origin: Slot3
    velocity: Slot3  # u/s; zero if only heard
    exposed: Slot3  # the middle of what can be seen of it, from its origin
    yaw: F64  # degrees
    health: F64  # an estimate, from hit beeps and cries of pain
    weapon: I32  # or UNKNOWN
    powerups: I32  # a bit for each
    noticed_at: I32  # ms of the latest news
    sighted_at: I32  # ms since which it has been in sight
    in_sight: Flag
    whole: Flag  # nothing covers any of it
    heard: Flag  # the latest news was not a sighting
    on_ground: Flag
    crouched: Flag
    firing: Flag
    has_flag: Flag


class SeenMissile:
    origin: Slot3
    velocity: Slot3
    weapon: I64
    age: F64  # s for which it has been in view


class SeenDrop:
    origin: Slot3
    kind: I64
    seen_at: I64  # ms


class Sound:
    """A noise that another player made. It has no name on it."""

    origin: Slot3  # blurred
    made_at: I32  # ms
    kind: I32  # of event
    what: I32  # the weapon, the kind of item, or the band of health that a cry betrays


class ItemBelief:
    due: I32  # ms from which the item is believed to be there
    timed: Flag  # `due` follows from a pickup that was noticed; cleared once it is seen back
    fresh: Flag  # that pickup was in the latest tick that had one


class Tally:
    """Running totals of what the player has noticed of its own doings."""

    frags: I64
    deaths: I64  # suicides included
    suicides: I64
    damage_taken: I64
    health_gained: I64  # health and armour, from pickups
    weapons_gained: I64  # that it did not have in that life
    powerups_gained: I64  # and holdables
    aim: F64  # s with an enemy in sight, weighted by how near the crosshair it seemed
    armed: F64  # s with a loaded weapon in hand that is not one of the two that all begin with
    shots: Annotated[Array[I32], WEAPON_COUNT]
    hits: Annotated[Array[I32], WEAPON_COUNT]  # hit beeps
    damage_dealt: Annotated[Array[I32], WEAPON_COUNT]  # an estimate, if the victim was hidden


class Percept:
    arena: I64
    key: I64  # of the player's own random draws
    time: I64  # ms on the match clock
    time_left: I64  # ms
    over: Flag
    has_own_rules: Flag
    in_team: Flag
    alone: Flag
    players: I32  # the lines on the scoreboard
    opponents: I64  # a player who is alone reckons with one
    teammate_bits: I64  # one for each of their lines
    seat: I64  # its own line on the scoreboard
    score: I64
    lead: I64  # over the best opponent, or its team's over the other
    scores: Annotated[Array[I64], MAX_PLAYERS]
    me: Status
    hurt_at: I64  # ms
    beeped_at: I64
    teleported_at: I64
    pickup_noticed_at: I64
    missed_at: I64  # an item that it believed to be there was found missing
    missed_item: I64
    missed_due: I64  # when that had been due
    death_count: I64  # of all the players
    sound_count: I64  # so far
    tally: Tally
    enemy_count: I64
    missile_count: I64
    drop_count: I64
    deaths: Annotated[Array[I32], MAX_PLAYERS]  # by line on the scoreboard
    drops: Annotated[Array[SeenDrop], MAX_SEEN_DROPS]
    enemies: Annotated[Array[Enemy], MAX_ENEMIES]  # those in sight first, then the nearest first
    missiles: Annotated[Array[SeenMissile], MAX_SEEN_MISSILES]  # of others; the nearest first
    sounds: Annotated[Array[Sound], MAX_SOUNDS]  # a ring of the latest
    pickups: Annotated[Array[I32], KIND_COUNT]  # how many of each kind it has taken itself
    items: Annotated[Array[ItemBelief], MAX_ITEMS]  # in the order of the map's entities
    placement: Placement  # of the doors and lifts, as last perceived
    own_rules: Ruleset
    team: TeamKnowledge


# What is mostly read of a Percept, in bytes.
OWN_BYTES: Final = bytes_between(Percept, "arena", "deaths")
NEWS_BYTES: Final = bytes_between(Percept, "drops", "enemies") + 2 * size_of(Enemy)
ITEM_BYTES: Final = TYPICAL_ITEMS * size_of(ItemBelief)


@kernel
def is_teammate(percept: Percept, who: int) -> bool:
    return who >= 0 and percept.teammate_bits >> who & 1 == 1
