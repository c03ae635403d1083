"""Reads the `rules` option: a preset's name, a dict, a `.toml` file, or a list of these."""

import json
import os
from collections.abc import Iterator, Mapping
from typing import Any, Final, TypeAlias

import numpy as np

from brainworks.arena.kinds import KIND_NAMES, KINDS, WEAPON_NAMES
from brainworks.arena.level import NO_ITEM
from brainworks.arena.packing import MAX_GRAVITY, MIN_GRAVITY
from brainworks.core.clock import TICKS_PER_SECOND
from brainworks.core.errors import InputError, check_choice, check_float, check_int, check_mapping
from brainworks.core.io.files import as_path
from brainworks.engine.loadout import MAX_POINTS, MAX_ROUNDS, parse_loadout
from brainworks.engine.rules import ALL_KINDS, STANDARD_RULES, Figure, Key, RulesConfig
from brainworks.sim.combat.weapons import WEAPONS

FORMAT: Final = 1  # of a file
MAX_MIXED: Final = 64  # rules in one list
PRESETS: Final[dict[str, dict[str, Any]]] = {
    "standard": {},
    "instagib": {
        "loadout": {"health": 100, "weapons": {"railgun": MAX_ROUNDS}},
        "items": {"all": False},
    },
    "rockets": {
        "loadout": {"weapons": {"rocket_launcher": 50}},
        "items": {"all_weapons": "rocket_launcher", "all_ammo": "rockets"},
    },
    "arena": {
        "loadout": {
            "armor": 100,
            "weapons": {
                "rocket_launcher": 50,
                "machinegun": 200,
                "shotgun": 50,
                "grenade_launcher": 25,
                "lightning_gun": 200,
                "railgun": 50,
                "plasma_gun": 200,
            },
        },
        "items": {"all": False},
    },
}

# The least and most of each figure. It must be whole where both are ints.
Limits = tuple[float, float]
LIMITS: Final[dict[str, Limits]] = {
    "gravity": (float(MIN_GRAVITY), float(MAX_GRAVITY)),
    "run_speed": (160.0, 640.0),
    "air_control": (0.0, 10.0),
    "self_damage": (0.0, 2.0),
}
WEAPON_LIMITS: Final[dict[str, Limits]] = {
    "damage": (1, 1000),
    "rate": (0.1, float(TICKS_PER_SECOND)),
    "speed": (200.0, 8000.0),
}
LOADOUT_LIMITS: Final[dict[str, Limits]] = {"health": (1, MAX_POINTS), "armor": (0, MAX_POINTS)}
PLAYER_RESPAWN: Final = (0.0, 60.0)  # s
ITEM_RESPAWN: Final = (1, 3600)
TABLES: Final = ("loadout", "items", "weapons", "respawn")

_FAMILIES: Final = ("weapons", "ammo", "armor", "health", "powerups", "holdables")
# The kinds that each name stands for. A narrower name comes later, and wins.
GROUPS: Final[dict[str, tuple[int, ...]]] = {
    "all": ALL_KINDS,
    **{
        f"all_{name}": tuple(kind for kind in ALL_KINDS if KINDS[kind].family == family)
        for family, name in enumerate(_FAMILIES)
    },
    **{name: (kind,) for kind, name in enumerate(KIND_NAMES)},
}

RulesLike: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]


def parse_mixed_rules(given: object) -> tuple[RulesConfig, ...]:
    """Read one set of rules, or a list of them."""
    if not isinstance(given, list | tuple):
        return (parse_rules(given),)
    if not 1 <= len(given) <= MAX_MIXED:
        raise InputError(f"A list of rules holds 1 to {MAX_MIXED}, not {len(given)}.")
    return tuple(map(parse_rules, given))


def parse_rules(given: object) -> RulesConfig:
    if given is None:
        return STANDARD_RULES
    if isinstance(given, RulesConfig):
        return given
    if isinstance(given, Mapping):
        return _from_data(given)
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"rules must be a preset's name, a dict or a file, not {given!r:.80}.")
    text = os.fsdecode(given).strip()
    if text.lower().endswith(".toml"):
        return _from_file(text)
    if not text.startswith("{"):
        return _from_data({"preset": text})
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The rules {text!r:.80} are not valid JSON: {error}.") from None
    return _from_data(data)


def _from_file(name: str) -> RulesConfig:
    from brainworks.core.io.toml_files import located, read_document  # imports pydantic

    document = read_document(as_path(name), FORMAT)
    try:
        return _from_data(document)
    except InputError as error:
        raise located(as_path(name), str(error)) from None


def _from_data(given: Mapping[str, Any]) -> RulesConfig:
    own = _table("rules", given, ("preset", *TABLES, *LIMITS))
    preset = PRESETS[check_choice("preset of rules", own.get("preset", "standard"), PRESETS)]
    weapons, kinds = STANDARD_RULES.weapons, list(ALL_KINDS)
    figures: dict[Key, Figure] = {}
    for layer in (preset, own):
        loadout = _table("the rules' loadout", layer.get("loadout"), ("weapons", *LOADOUT_LIMITS))
        if "weapons" in loadout:
            weapons = parse_loadout("the rules' loadout", {"weapons": loadout["weapons"]}).weapons
        for kind, value in _by_kind(_table("the rules' items", layer.get("items"), GROUPS)):
            kinds[kind] = _kind_for(kind, value)
        figures |= {figure.key: figure for figure in _figures(layer, loadout)}
    rules = RulesConfig(weapons, tuple(kinds), tuple(sorted(figures.values())))
    return STANDARD_RULES if rules == STANDARD_RULES else rules


def _table(what: str, given: object, names: Any) -> dict[str, Any]:
    entries = check_mapping(what.capitalize(), given).items()
    return {check_choice(f"key of {what}", name, names): value for name, value in entries}


def _by_kind(table: Mapping[str, Any]) -> Iterator[tuple[int, Any]]:
    return ((kind, table[name]) for name in GROUPS if name in table for kind in GROUPS[name])


def _kind_for(kind: int, value: object) -> int:
    if isinstance(value, bool | np.bool_):
        return kind if value else NO_ITEM
    if not isinstance(value, str):
        raise InputError(f"An item is True, False or the item in its place, not {value!r:.80}.")
    return KIND_NAMES.index(check_choice("item", value, KIND_NAMES))


def _figures(layer: Mapping[str, Any], loadout: Mapping[str, Any]) -> Iterator[Figure]:
    yield from (_figure((name,), layer[name], LIMITS[name]) for name in LIMITS if name in layer)
    for name in LOADOUT_LIMITS.keys() & loadout.keys():
        yield _figure(("loadout", name), loadout[name], LOADOUT_LIMITS[name])
    for weapon, own in _table("the rules' weapons", layer.get("weapons"), WEAPON_NAMES).items():
        for name, value in _table(f"the rules' {weapon}", own, WEAPON_LIMITS).items():
            if name == "speed" and not WEAPONS[WEAPON_NAMES.index(weapon)].speed:
                raise InputError(f"The {weapon} fires no missile, so it has no speed.")
            yield _figure(("weapons", weapon, name), value, WEAPON_LIMITS[name])
    respawns = _table("the rules' respawn", layer.get("respawn"), ("player", *GROUPS))
    if "player" in respawns:
        yield _figure(("respawn", "player"), respawns["player"], PLAYER_RESPAWN)
    for kind, value in _by_kind(respawns):
        yield _figure(("respawn", KIND_NAMES[kind]), value, ITEM_RESPAWN)


def _figure(key: Key, given: Any, limits: Limits) -> Figure:
    what = f"The rule {'.'.join(key)}"
    check: Any = check_int if isinstance(limits[0], int) else check_float
    given = given.tolist() if isinstance(given, np.ndarray) else given
    ends = given if isinstance(given, list | tuple) else (given, given)
    if len(ends) != 2:
        raise InputError(f"{what} is a number or a range, [low, high], not {given!r:.80}.")
    low, high = (check(what, end, *limits) for end in ends)
    if low > high:
        raise InputError(f"{what} is the empty range {given}. Write its low end first.")
    return Figure(key, low, high)
