"""What one seat of a match starts each life with, where, and where it is sent."""

import functools
from collections.abc import Mapping
from typing import Final, NamedTuple

from brainworks.arena.kinds import GAUNTLET, MACHINEGUN, WEAPON_NAMES
from brainworks.arena.model import Arena
from brainworks.core.errors import InputError, check_choice, check_int
from brainworks.core.jit.records import Records, zeros
from brainworks.sim.status import SPAWN_HEALTH
from brainworks.sim.world import Loadout

SPAWN_BULLETS: Final = 100
MAX_POINTS: Final = 10_000  # of health or armour
MAX_ROUNDS: Final = 10_000


class LoadoutConfig(NamedTuple):
    """The `loadout` option, checked."""

    health: int = SPAWN_HEALTH
    armor: int = 0
    weapons: tuple[tuple[int, int], ...] = ((MACHINEGUN, SPAWN_BULLETS),)  # the first is in hand
    spawn: int | None = None  # an index into the arena's spawn spots
    goal: int | None = None  # and into its items

    def check_against(self, arena: Arena) -> None:
        entities = arena.entities
        limits = (
            ("spawn", self.spawn, entities.spawn_count),
            ("goal", self.goal, entities.item_count),
        )
        for key, index, count in limits:
            if index is not None and index >= count:
                things = f"{count} {'spawn spots' if key == 'spawn' else 'items'}"
                raise InputError(f"A loadout's {key} is {index}, but {arena.name} has {things}.")


DEFAULT_LOADOUT: Final = LoadoutConfig()


def parse_loadout(what: str, given: object) -> LoadoutConfig:
    if given is None:
        return DEFAULT_LOADOUT
    if not isinstance(given, Mapping):
        raise InputError(f"{what} must be a dict, such as {{'health': 100}}, not {given!r:.80}.")
    fields = {
        check_choice(f"key of {what}", key, LoadoutConfig._fields): value
        for key, value in given.items()
    }
    spawn, goal = (
        None if fields.get(key) is None else check_int(f"The {key} of {what}", fields[key], 0)
        for key in ("spawn", "goal")
    )
    return LoadoutConfig(
        check_int(f"The health of {what}", fields.get("health", SPAWN_HEALTH), 1, MAX_POINTS),
        check_int(f"The armor of {what}", fields.get("armor", 0), 0, MAX_POINTS),
        _weapons(what, fields["weapons"]) if "weapons" in fields else DEFAULT_LOADOUT.weapons,
        spawn,
        goal,
    )


def _weapons(what: str, given: object) -> tuple[tuple[int, int], ...]:
    if not isinstance(given, Mapping):
        raise InputError(f"The weapons of {what} must be a dict of rounds, not {given!r:.80}.")
    return tuple(
        (
            WEAPON_NAMES.index(check_choice("weapon", name, WEAPON_NAMES)),
            check_int(f"The rounds for {name}", rounds, 0, MAX_ROUNDS),
        )
        for name, rounds in given.items()
    )


@functools.lru_cache(maxsize=256)
def loadout_record(loadout: LoadoutConfig) -> Records:
    """Return an array of one record. Everyone has a gauntlet."""
    record = zeros(Loadout, 1)
    record["health"], record["armor"] = loadout.health, loadout.armor
    record["spot"] = 0 if loadout.spawn is None else 1 + loadout.spawn
    record["weapon"] = loadout.weapons[0][0] if loadout.weapons else GAUNTLET
    for weapon, rounds in (*loadout.weapons, (GAUNTLET, 0)):
        record["owns"][0, weapon], record["ammo"][0, weapon] = 1, rounds
    return record


def loadout_with(weapon: str | None) -> LoadoutConfig:
    """Return the usual loadout, with any weapon that is named in place of the machinegun."""
    return parse_loadout(
        "--weapon", None if weapon is None else {"weapons": {weapon: SPAWN_BULLETS}}
    )
