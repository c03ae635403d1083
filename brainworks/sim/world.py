"""The truth about a match. Bots and observations must never import this module."""

from typing import Annotated, Final, NamedTuple

from brainworks.arena.collision.solids import BODY, CORPSE, MAX_MOVERS, Placement
from brainworks.arena.collision.space import Box, Space, place_box
from brainworks.arena.kinds import FLIGHT, KIND_COUNT, WEAPON_COUNT
from brainworks.arena.level import MAX_DELAYS, MAX_ITEMS, MAX_TRIGGERS, Level
from brainworks.core.jit.addressed import passed_by_address
from brainworks.core.jit.kernels import inlined_kernel, kernel
from brainworks.core.jit.records import I16, I32, I64, U8, Array, Flag, clear_record
from brainworks.core.rng import player_key, stream
from brainworks.core.vec import Slot3, Vec3, load, store
from brainworks.sim.command import Command
from brainworks.sim.events import CAUSE_COUNT, MAX_EVENTS, Event
from brainworks.sim.physics.body import shape_of
from brainworks.sim.physics.movement import Physics
from brainworks.sim.ruleset import Ruleset, gravity_of, rules_of
from brainworks.sim.status import MAX_PLAYERS, NOBODY, Status, has, top_speed

# Hasted plasma keeps 132 bolts in the air for their 10 s, and 9 rockets can be left from before.
# A player dies at most 18 times while a drop lasts, which leaves room for 12 powerups.
MAX_MISSILES: Final = 144
MAX_DROPS: Final = 30
MAX_CORPSES: Final = 8
GIB_HEALTH: Final = -40


class Loadout:
    """What each of a player's lives begins with."""

    spot: I64  # 1 + the spawn spot; 0 to have one drawn
    health: I64
    armor: I64
    weapon: I64
    ammo: Annotated[Array[I32], WEAPON_COUNT]
    owns: Annotated[Array[I32], WEAPON_COUNT]


class Rules:
    seed: I64
    arena: I64  # an index into the batch's arenas
    player_count: I64
    start_time: I64  # ms on the match clock at which play begins
    time_limit: I64  # ms
    frag_limit: I64  # 0 for none


class Missile:
    origin: Slot3
    velocity: Slot3
    source: Slot3  # the muzzle that it left
    fired_at: I32  # ms
    weapon: U8
    power: U8  # damage factor
    resting: Flag
    from_map: Flag  # a trap that this player set off fired it, and it is nobody's


class Drop:
    """A weapon, powerup or flag that a player left on dying."""

    origin: Slot3
    velocity: Slot3
    amount: I32
    vanishes_at: I32  # ms; the slot is free from then on
    kind: I16
    carrier: I16  # the mover that it rests on, or NO_MOVER
    resting: Flag


class TeamFlag:
    state: I32
    carrier: I32  # a seat, while it is carried
    captures: I32  # by its team, of the other
    drop: Drop  # where it is, unless it is carried


class Bonuses:
    """The ms until which a deed still counts towards a bonus."""

    hurt_carrier: I32  # whoever kills this player earns one
    returned_flag: I32  # these two are assists, at a teammate's capture
    killed_carrier: I32


class Corpse:
    health: I32
    vanishes_at: I32  # ms


class Motion:
    """Of a mover."""

    stage: I32
    progress: I32  # ms of its travel
    leaves_at: I32  # ms
    user: I32  # the player who last started it
    before: Slot3  # its offset a tick ago
    angles_before: Slot3


class Delay:
    due: I32  # ms; 0 unless it is running
    user: I32


class Stats:
    frags: Annotated[Array[I32], CAUSE_COUNT]
    shots: Annotated[Array[I32], WEAPON_COUNT]
    hits: Annotated[Array[I32], WEAPON_COUNT]  # shots that hurt a living opponent
    damage: Annotated[Array[I32], WEAPON_COUNT]  # dealt to living opponents
    pickups: Annotated[Array[I32], KIND_COUNT]
    deaths: I64
    suicides: I64  # by its own hand or the map's
    map_deaths: I64
    team_kills: I32
    flags_taken: I32
    flags_returned: I32
    captures: I32


class Player:
    status: Status
    score: I64
    quiet_until: I64  # ms; no cry of pain comes before this
    missile_count: I64
    drop_slots: I64  # any beyond so many are free
    carrier: I64  # the part of the map that it stands on, or NO_MOVER
    hurt: Flag  # this tick
    on_pad: Flag
    stats: Stats
    bonuses: Bonuses
    loadout: Loadout
    drops: Annotated[Array[Drop], MAX_DROPS]
    missiles: Annotated[Array[Missile], MAX_MISSILES]


class World:
    rules: Rules
    time: I64  # ms on the match clock
    first_seat: I64  # to move in each tick
    started: Flag
    over: Flag
    has_own_rules: Flag
    event_count: I64
    lost: I64  # missiles, drops and events that found their table full
    corpses_made: I64
    boxes: Annotated[Array[Box], MAX_PLAYERS + MAX_CORPSES]  # the players, then the corpses
    corpses: Annotated[Array[Corpse], MAX_CORPSES]
    item_due: Annotated[Array[I32], MAX_ITEMS]  # ms; an item is present from then on
    trigger_due: Annotated[Array[I32], MAX_TRIGGERS]  # ms; a trigger works from then on
    placement: Placement
    motions: Annotated[Array[Motion], MAX_MOVERS]
    delays: Annotated[Array[Delay], MAX_DELAYS]
    events: Annotated[Array[Event], MAX_EVENTS + 1]  # the last is a sink for any excess
    own_rules: Ruleset
    team_flags: Annotated[Array[TeamFlag], 2]  # by team


@passed_by_address
class Game(NamedTuple):
    """One world with its players, their commands, and its arena."""

    world: World
    players: Array[Player]
    commands: Array[Command]
    level: Level


@kernel
def emit(world: World, kind: int, actor: int, origin: Vec3, what: int) -> Event:
    """Add an event. The caller may fill in its other fields."""
    event = world.events[world.event_count]
    if world.event_count < MAX_EVENTS:
        world.event_count += 1
    else:
        world.lost += 1
    clear_record(event)
    event.kind, event.actor, event.what, event.target = kind, actor, what, NOBODY
    store(event.origin, origin)
    return event


@kernel
def emit_by(game: Game, kind: int, seat: int, what: int) -> Event:
    """Add an event at a player's own position."""
    return emit(game.world, kind, seat, load(game.players[seat].status.body.origin), what)


@kernel
def rng_key(world: World, seat: int, purpose: int) -> int:
    """Return the key of this tick's random draws for a player and purpose."""
    return stream(player_key(world.rules.seed, seat), world.time, purpose)


@kernel
def physics_of(game: Game, status: Status) -> Physics:
    rules = rules_of(game.world)
    gravity, speed = gravity_of(rules, game.level.entities), top_speed(status, rules.run_speed)
    return Physics(gravity, speed, has(status, FLIGHT), rules.air_control)


@kernel
def update_box(game: Game, seat: int) -> None:
    """Put a player's box where the player now is."""
    status = game.players[seat].status
    contents = BODY if not status.body.dead else CORPSE if status.health > GIB_HEALTH else 0
    place_box(game.world.boxes[seat], shape_of(status.body), load(status.body.origin), contents)


@inlined_kernel
def walking_space(game: Game, seat: int) -> Space:
    return Space(game.level.solids, game.world.boxes[: len(game.players)], 1 << seat)


@inlined_kernel
def shooting_space(game: Game, ignored: int) -> Space:
    return Space(game.level.solids, game.world.boxes[:], ignored)
