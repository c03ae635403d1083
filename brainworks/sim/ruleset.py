"""The figures of the game that the `rules` option can change. Every player knows them."""

import math
from typing import Annotated, Final, Protocol

from brainworks.arena.kinds import KIND_COUNT, WEAPON_COUNT
from brainworks.arena.level import NO_RESPAWN, ItemSpot, MapEntities
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.records import F64, I32, I64, Array, Flag, Records, widen, zeros
from brainworks.sim.combat.weapons import WEAPONS, Weapon
from brainworks.sim.physics.movement import AIR_ACCELERATION, RUN_SPEED
from brainworks.sim.status import RESPAWN_DELAY_MS

SELF_DAMAGE: Final = 0.5  # of a player's own hits


class Ruleset:
    mode: I64
    team_size: I64  # the first so many seats are red, and the others blue; 0 with no teams
    overtime: I64  # ms for which a tie goes on past the time limit
    friendly_fire: Flag
    messages: Flag
    gravity: F64  # u/s²; 0 for the arena's own
    run_speed: F64  # u/s
    air_control: F64  # acceleration in the air, per s
    self_damage: F64  # share
    respawn_delay: I64  # ms for which a player stays dead
    dropped_kinds: I64  # a bit for each kind of item that the dead may leave behind
    known_rocket_jumps: Flag  # those that the routes hold still work
    weapons: Annotated[Array[Weapon], WEAPON_COUNT]
    respawns: Annotated[Array[I32], KIND_COUNT]  # ms; 0 for each item's own


class HasRules(Protocol):
    """A World or a Percept."""

    has_own_rules: bool
    own_rules: Ruleset


def standard_ruleset() -> Records:
    """Return a new array of one record."""
    made = zeros(Ruleset, 1)
    made["run_speed"], made["air_control"] = RUN_SPEED, AIR_ACCELERATION
    made["self_damage"], made["respawn_delay"] = SELF_DAMAGE, RESPAWN_DELAY_MS
    made["dropped_kinds"], made["known_rocket_jumps"] = 2**KIND_COUNT - 1, True
    made["weapons"] = WEAPONS
    return made


STANDARD_RULESET: Final[Array[Ruleset]] = standard_ruleset()


@hot_kernel
def rules_of(holder: HasRules) -> Ruleset:
    """Worlds under the standard rules share one record, which stays in the processor's cache."""
    return holder.own_rules if holder.has_own_rules else STANDARD_RULESET[0]


@kernel
def team_of(rules: Ruleset, seat: int) -> int:
    return int(seat >= rules.team_size)


@kernel
def are_teammates(rules: Ruleset, seat: int, other: int) -> bool:
    """Either may be NOBODY. No player is its own teammate."""
    players = rules.team_size > 0 and min(seat, other) >= 0 and seat != other
    return players and team_of(rules, seat) == team_of(rules, other)


@kernel
def gravity_of(rules: Ruleset, entities: MapEntities) -> float:
    return rules.gravity if rules.gravity > 0.0 else entities.gravity


@kernel
def launch_gain(rules: Ruleset, entities: MapEntities) -> float:
    """Return the factor of a pad's velocity that keeps its arc under another gravity."""
    return math.sqrt(gravity_of(rules, entities) / entities.gravity)


@kernel
def respawn_of(rules: Ruleset, spot: ItemSpot) -> int:
    """Return the ms after which an item comes back, or NO_RESPAWN."""
    ruled = widen(rules.respawns[spot.kind])
    return ruled if ruled > 0 and spot.respawn != NO_RESPAWN else spot.respawn


@kernel
def damage_gain(rules: Ruleset, weapon: int) -> float:
    """Return how many times its standard damage a weapon does."""
    return rules.weapons[weapon].damage / WEAPONS[weapon].damage
