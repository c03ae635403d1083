"""What happened in a tick. Hearing and statistics read these, and never the rules' insides."""

from typing import Any, Final

from brainworks.arena.kinds import KIND_NAMES, WEAPON_COUNT, WEAPON_NAMES
from brainworks.arena.modes import TEAM_NAMES
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import I16, I32, U8, Flag, Records
from brainworks.core.vec import Slot3

MAX_EVENTS: Final = 160  # a tick

# Kinds. Unless it says otherwise, `actor` did it at `origin`.
(
    FOOTSTEP,
    METAL_FOOTSTEP,
    SPLASH,
    JUMP,
    LANDING,
    PAD,
    TELEPORT,  # arrived
    SPAWN,
    WEAPON_CHANGE,  # what: the weapon being raised
    FIRE,  # what: the weapon
    EMPTY_CLICK,
    USE,  # what: the holdable
    PICKUP,  # what: the item kind; target: the item's index, or NOBODY if it was dropped
    PAIN,  # amount: the lower end of the band of health that the cry betrays
    ITEM_RESPAWN,  # no actor; what and target as for a pickup
    EXPLOSION,  # actor: the missile's owner; what: the weapon
    DAMAGE,  # actor hit target at origin, from source; what: the cause; amount: before armour
    DEATH,  # actor killed target; what: the cause
    FLAG_TAKEN,  # what: the flag's team, as for the next three
    FLAG_DROPPED,
    FLAG_RETURNED,  # with no actor, if it went home by itself
    CAPTURE,
) = range(22)
KIND_COUNT: Final = CAPTURE + 1
FLAG_EVENTS: Final = (FLAG_TAKEN, FLAG_DROPPED, FLAG_RETURNED, CAPTURE)
EVENT_NAMES: Final = (
    *("footstep", "metal_footstep", "splash", "jump", "landing", "pad", "teleport", "spawn"),
    *("weapon_change", "fire", "empty_click", "use", "pickup", "pain", "item_respawn"),
    *("explosion", "damage", "death", "flag_taken", "flag_dropped", "flag_returned", "capture"),
)

PAIN_BAND: Final = 25  # health
TOP_PAIN_BAND: Final = 75

# A cause of damage is a weapon, or one of these.
FALL, TELEFRAG, VOID, LAVA, SLIME, DROWNING, CRUSH, HAZARD = range(WEAPON_COUNT, WEAPON_COUNT + 8)
_OTHER_CAUSES: Final = ("fall", "telefrag", "void", "lava", "slime", "drowning", "crush", "hazard")
CAUSE_NAMES: Final = (*WEAPON_NAMES, *_OTHER_CAUSES)
CAUSE_COUNT: Final = len(CAUSE_NAMES)
WHAT_NAMES: Final[dict[int, tuple[str | None, ...]]] = {
    **dict.fromkeys((WEAPON_CHANGE, FIRE, EMPTY_CLICK, EXPLOSION), WEAPON_NAMES),
    **dict.fromkeys((PICKUP, ITEM_RESPAWN), KIND_NAMES),
    **dict.fromkeys((DAMAGE, DEATH), CAUSE_NAMES),
    **dict.fromkeys(FLAG_EVENTS, TEAM_NAMES),
    USE: (None, "medkit", "personal_teleporter"),
}


class Event:
    kind: U8
    splash: Flag
    actor: I16  # a player, or NOBODY
    target: I16
    what: I16
    amount: I32
    origin: Slot3
    source: Slot3


@kernel
def pain_band(health: int) -> int:
    return min(health // PAIN_BAND * PAIN_BAND, TOP_PAIN_BAND)


def describe_event(event: Records) -> dict[str, Any]:
    """Return an Event, or a replay's copy of one, as plain data."""
    kind, actor, target = int(event["kind"]), int(event["actor"]), int(event["target"])
    return {
        "kind": EVENT_NAMES[kind],
        "actor": None if actor < 0 else actor,
        "target": None if target < 0 else target,
        "what": WHAT_NAMES[kind][event["what"]] if kind in WHAT_NAMES else None,
        "amount": int(event["amount"]),
        "origin": event["origin"].item(),
    }
