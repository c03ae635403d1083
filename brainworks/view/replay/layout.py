"""The replay format: its tables, their columns, and the values that each may hold.

Files already written depend on every name's place here, so a change needs a new format. Nothing
is derived from the kernels' records, which are free to change.
"""

from typing import Final, NamedTuple

FORMAT: Final = 3
TICKS_PER_BLOCK: Final = 40
MAX_SECONDS: Final = 7200
MAX_NAME_LENGTH: Final = 200  # characters

FAR: Final = 2**18  # u, or u/s
ANY: Final = 2**31 - 1
SHORT: Final = 2**15 - 1
SEATS, WEAPONS, CAUSES, ITEM_KINDS, HOLDABLES = 8, 9, 17, 32, 3
ITEMS, MOVERS, TRIGGERS, SPAWNS, TEAMS = 256, 63, 128, 1024, 2

# The kinds of event in their stored order, each with the number of things that `what` can name.
EVENTS: Final = {
    "footstep": 1,
    "metal_footstep": 1,
    "splash": 1,
    "jump": 1,
    "landing": 1,
    "pad": TRIGGERS,
    "teleport": 1,
    "spawn": 1,
    "weapon_change": WEAPONS,
    "fire": WEAPONS,
    "empty_click": WEAPONS,
    "use": HOLDABLES,
    "pickup": ITEM_KINDS,
    "pain": 1,
    "item_respawn": ITEM_KINDS,
    "explosion": WEAPONS,
    "damage": CAUSES,
    "death": CAUSES,
    **dict.fromkeys(("flag_taken", "flag_dropped", "flag_returned", "capture"), TEAMS),
}


class Column(NamedTuple):
    name: str  # a path of fields, joined by dots
    real: bool  # stored as a float32, and otherwise as an int32
    low: float
    high: float


class ReplayTable(NamedTuple):
    most: int  # rows: in a tick, or in the arena
    columns: tuple[Column, ...]
    drifts: bool = True  # rows are stored as differences from earlier ones
    since: int = 1  # the first format that has it. It is empty or zero in an earlier file


def _whole(names: str, low: float, high: float) -> list[Column]:
    return [Column(name, False, low, high) for name in names.split()]


def _real(names: str, limit: float) -> list[Column]:
    return [Column(name, True, -limit, limit) for name in names.split()]


def _points(names: str, real: bool = True, limit: float = FAR) -> list[Column]:
    return [Column(f"{n}.{axis}", real, -limit, limit) for n in names.split() for axis in "xyz"]


def _table(most: int, *groups: list[Column], drifts: bool = True, since: int = 1) -> ReplayTable:
    return ReplayTable(most, tuple(column for group in groups for column in group), drifts, since)


def _stop(step: int) -> list[Column]:
    return [
        *_whole(f"stops.{step}.kind", 0, ITEM_KINDS - 1),
        *_whole(f"stops.{step}.others", 0, 255),
        *_whole(f"stops.{step}.dropped", 0, 1),
        *_points(f"stops.{step}.origin", False),
    ]


_SEAT = _whole("seat", 0, SEATS - 1)
_WEAPON = _whole("weapon", 0, WEAPONS - 1)
_ITEM_KIND = _whole("kind", 0, ITEM_KINDS - 1)

TICK_TABLES: Final = {
    "players": _table(
        SEATS,
        _points("origin velocity"),
        _real("pitch", 90) + _real("yaw", 360) + _real("eye", 64),
        _whole("score", -ANY, ANY) + _whole("health armor ammo", -SHORT - 1, SHORT),
        _WEAPON + _whole("powerups", 0, 63) + _whole("holdable", 0, HOLDABLES - 1),
        _whole("crouched dead on_ground firing switching", 0, 1),
    ),
    "items": _table(ITEMS, _whole("there", 0, 1)),
    "movers": _table(MOVERS, _real("x y z", FAR)),
    "drops": _table(SEATS * 30, _points("origin"), _ITEM_KIND),
    "missiles": _table(
        SEATS * 144, _points("origin velocity"), _WEAPON, _whole("owner", 0, SEATS - 1)
    ),
    "events": _table(
        160,
        _points("origin source"),
        _whole("amount", -ANY, ANY) + _whole("actor", -1, SEATS - 1),
        _whole("target", -1, ITEMS - 1) + _whole("kind", 0, len(EVENTS) - 1),
        _whole("what", 0, 255),
    ),
    "thoughts": _table(
        SEATS,
        _whole("is_bot scouting attacking", 0, 1) + _whole("goal aim stops_done", 0, 255),
        _whole("goal_item", -1, ITEMS - 1) + _whole("pitch_error yaw_error", -ANY, ANY),
        _points("aim_point scouted_from", False),
    ),
    "expected": _table(SEATS * ITEMS, _whole("time", -ANY, ANY)),
    "suspects": _table(
        SEATS * (SEATS - 1),
        _SEAT + _whole("who", -1, SEATS - 1) + _whole("how", 0, 2),
        _whole("noticed_at health", -ANY, ANY),
        _points("origin", False),
    ),
    "finds": _table(SEATS * 4, _SEAT, _ITEM_KIND, _points("origin", False), drifts=False),
    "routes": _table(SEATS * 48, _SEAT, _points("origin", False), drifts=False),
    "options": _table(
        SEATS * 4,
        _SEAT + _whole("length", 0, 3) + _real("merit", 1e30),
        *map(_stop, range(3)),
        drifts=False,
    ),
    "rivals": _table(
        SEATS,
        _SEAT + _WEAPON + _whole("pressing", 0, 1) + _whole("odds", 0, 100),
        _whole("health armor", -SHORT - 1, SHORT),
        since=2,
    ),
    "guesses": _table(SEATS * 24, _SEAT, _points("origin", False), drifts=False, since=2),
    "turns": _table(MOVERS, _points("angles pivot"), since=2),
    "teams": _table(
        TEAMS,
        _points("origin stand"),
        _whole("score", -ANY, ANY) + _whole("carrier", -1, SEATS - 1),
        _whole("state", 0, 2) + _whole("has_flag", 0, 1),
        since=3,
    ),
    "known_flags": _table(
        SEATS * TEAMS,
        _SEAT + _whole("team", 0, TEAMS - 1),
        _points("origin", False),
        drifts=False,
        since=3,
    ),
}

# A brush's group is 0 for the world itself, then each part's, then each trigger's that has any.
ARENA_TABLES: Final = {
    "brushes": _table(
        20_000,
        _points("low high"),
        _whole("contents", 0, ANY) + _whole("plane_count", 1, 4096),
        _whole("group", 0, 1 + MOVERS + TRIGGERS),
    ),
    "planes": _table(
        1_000_000,
        _points("normal", limit=1.001),
        _real("offset", 2 * FAR) + _whole("surface", -ANY - 1, ANY),
        drifts=False,
    ),
    "parts": _table(MOVERS + 1, _points("offset")),
    "movers": _table(MOVERS, _whole("kind", 0, 6), _points("home far")),
    "items": _table(ITEMS, _points("origin"), _ITEM_KIND, _whole("carrier", -1, MOVERS - 1)),
    "triggers": _table(
        TRIGGERS,
        _points("low high target launch"),
        _whole("kind", 0, 3) + _whole("damage", -ANY, ANY),
        _whole("root", 0, 1 + MOVERS + TRIGGERS),  # the group of its brushes, or 0
    ),
    "spawns": _table(SPAWNS, _points("origin"), _real("yaw", FAR)),
    "spots": _table(65_535, _whole("x y z", -FAR, FAR)),
    "physics": _table(1, _real("gravity void_below", 2 * FAR)),
}
