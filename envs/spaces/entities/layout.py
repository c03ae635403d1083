"""The entities observation's layout. `docs/observations.md` gives each value's meaning."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Final, NamedTuple

from brainworks.arena.collision.solids import MAX_MOVERS
from brainworks.arena.kinds import KIND_COUNT, POWERUP_COUNT, WEAPON_COUNT
from brainworks.arena.level import MAX_ITEMS
from brainworks.core.errors import check_choice, check_int, check_mapping
from brainworks.core.jit.records import F32, Array
from brainworks.envs.spaces.fields import fields_of
from brainworks.envs.spaces.v0.layout import (
    BEARINGS,
    EnemySlot,
    GoalSlot,
    LastAction,
    MatchSlot,
    MissileSlot,
    Offset,
    PlayerSlot,
    Way,
)
from brainworks.senses.percept import MAX_ENEMIES, MAX_SEEN_DROPS, MAX_SEEN_MISSILES, MAX_SOUNDS
from brainworks.sim import events
from brainworks.sim.status import MAX_PLAYERS

ByWeapon = Annotated[Array[F32], WEAPON_COUNT]


class MapPlace:
    x: F32
    y: F32
    z: F32
    facing_x: F32
    facing_y: F32


class Stance:
    skidding: F32
    skid_left: F32
    jump_held: F32
    use_held: F32
    must_release: F32
    in_lava_or_slime: F32
    weapon_phase: F32
    in_hand: ByWeapon
    ammo: ByWeapon


class Since:
    """The time since each of these."""

    start: F32
    spawn: F32
    death: F32
    hurt: F32
    hit: F32
    teleport: F32
    pickup: F32
    miss: F32
    missed_was_due: F32


class OwnTotals:
    frags: F32
    damage_taken: F32
    shots: ByWeapon
    hits: ByWeapon
    damage: ByWeapon


class OwnState:
    me: PlayerSlot
    match: MatchSlot
    last_action: LastAction
    walls: Annotated[Array[F32], BEARINGS]
    drops: Annotated[Array[F32], BEARINGS]
    goal: GoalSlot
    place: MapPlace
    stance: Stance
    since: Since
    totals: OwnTotals


class RulesState:
    gravity: F32
    run_speed: F32
    air_control: F32
    self_damage: F32
    respawn: F32
    damage: ByWeapon
    rate: ByWeapon
    speed: ByWeapon


class PlayerEntity:
    enemy: EnemySlot
    line: F32
    tag: F32
    seen_for: F32
    whole: F32
    exposed: Offset
    looks_ahead: F32
    looks_right: F32
    on_ground: F32
    crouched: F32
    powerups: Annotated[Array[F32], POWERUP_COUNT]


class ItemEntity:
    offset: Offset
    route: Way
    present: F32
    wait: F32
    respawn: F32
    timed: F32
    just_taken: F32
    just_missed: F32
    dropped: F32
    age: F32


class MissileEntity:
    missile: MissileSlot
    age: F32


class SoundEntity:
    offset: Offset
    age: F32
    health: F32


class MoverEntity:
    offset: Offset
    shift: Offset
    lateness: F32


class ScoreLine:
    is_me: F32
    score: F32
    lead: F32
    deaths: F32


Rows = Array[Array[float]]
Sets = Array[Array[Array[float]]]
Kinds = Array[Array[int]]


class EntityArrays(NamedTuple):
    """The observation's arrays, by their keys. Each has a row for each learner."""

    me: Rows
    rules: Rows
    players: Sets
    players_mask: Rows
    items: Sets
    items_mask: Rows
    items_kind: Kinds
    missiles: Sets
    missiles_mask: Rows
    missiles_kind: Kinds
    sounds: Sets
    sounds_mask: Rows
    sounds_kind: Kinds
    sounds_item: Kinds
    movers: Sets
    movers_mask: Rows
    scoreboard: Sets
    scoreboard_mask: Rows


ENTITY_FIELDS: Final[Mapping[str, Mapping[str, int]]] = MappingProxyType(
    {
        "me": fields_of(OwnState),
        "rules": fields_of(RulesState),
        "players": fields_of(PlayerEntity),
        "items": fields_of(ItemEntity),
        "missiles": fields_of(MissileEntity),
        "sounds": fields_of(SoundEntity),
        "movers": fields_of(MoverEntity),
        "scoreboard": fields_of(ScoreLine),
    }
)
SOUND_KINDS: Final = events.EVENT_NAMES[: events.ITEM_RESPAWN]  # the rest are nobody's noise
KIND_COUNTS: Final = {
    "items_kind": KIND_COUNT,
    "missiles_kind": WEAPON_COUNT,
    "sounds_kind": len(SOUND_KINDS),
    "sounds_item": KIND_COUNT + 1,
}


class EntitySlots(NamedTuple):
    """The sizes of the sets that depend on the arena. Where it has more, the nearest are kept."""

    items: int = 64
    movers: int = 8

    def of_all_sets(self) -> dict[str, int]:
        return self._asdict() | {
            "players": MAX_ENEMIES,
            "missiles": MAX_SEEN_MISSILES,
            "sounds": MAX_SOUNDS,
            "scoreboard": MAX_PLAYERS,
        }


def parse_entity_slots(given: object) -> EntitySlots:
    most, slots = {"items": MAX_ITEMS + MAX_SEEN_DROPS, "movers": MAX_MOVERS}, {}
    for key, count in check_mapping("entity_slots", given).items():
        name = check_choice("key of entity_slots", key, most)
        slots[name] = check_int(f"The slots for {name}", count, 1, most[name])
    return EntitySlots(**slots)
