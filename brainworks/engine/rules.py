"""The `rules` option once it is checked, and what it makes of an arena and a match."""

import functools
import math
from dataclasses import dataclass, replace
from typing import Any, Final, NamedTuple

from brainworks.arena.kinds import (
    FIRST_POWERUP_KIND,
    KIND_COUNT,
    KIND_NAMES,
    MACHINEGUN,
    ROCKET,
    WEAPON_NAMES,
)
from brainworks.arena.level import NO_ITEM
from brainworks.arena.library import MAX_ARENAS, arena_in_mode
from brainworks.arena.model import Arena, Gait
from brainworks.arena.modes import TEAM_DEATHMATCH
from brainworks.arena.variants import RestockedArena, with_physics
from brainworks.core import rng
from brainworks.core.clock import delay_ms
from brainworks.core.jit.records import Records
from brainworks.engine.loadout import DEFAULT_LOADOUT, LoadoutConfig
from brainworks.engine.teams import TeamRules
from brainworks.sim.combat.weapons import WEAPONS
from brainworks.sim.physics.movement import AIR_ACCELERATION, RUN_SPEED
from brainworks.sim.ruleset import standard_ruleset

ALL_KINDS: Final = tuple(range(KIND_COUNT))
MOVEMENT: Final = ("gravity", "run_speed", "air_control")
SHOTS_IN_FLIGHT: Final = 100  # at most: a fuse is cut short so that a player's missiles have room
_GAIT: Final = Gait(RUN_SPEED, AIR_ACCELERATION)

Key = tuple[str, ...]  # where a figure stands in the nested dict, such as weapons, railgun, damage


class Figure(NamedTuple):
    """A number of the rules, or a range to draw one from. It is whole if its ends are ints."""

    key: Key
    low: float
    high: float

    def drawn(self, seed: int) -> "Figure":
        """Each has a stream of its own, so that adding one range leaves the others' draws."""
        stream = functools.reduce(rng.mix, ".".join(self.key).encode(), seed)
        share, whole = rng.uniform(rng.mix(stream, rng.RULES), 0), isinstance(self.low, int)
        step = share * (self.high - self.low + whole)
        value = self.low + (math.floor(step) if whole else step)
        return Figure(self.key, value, value)


TEAM_DEATHMATCH_BULLETS: Final = 50
TEAM_DEATHMATCH_FIGURES: Final = (
    Figure(("weapons", "machinegun", "damage"), 5, 5),
    *(Figure(("respawn", name), 30, 30) for name in WEAPON_NAMES),
)


@dataclass(frozen=True)
class RulesConfig:
    """How a match differs from the standard game.

    Attributes:
        weapons: Those that each life begins with, as in a LoadoutConfig.
        kinds: For each kind of item, the kind that takes its place, or NO_ITEM.
        figures: The numbers that are set.
        teams: How the teams play, if there are any.
    """

    weapons: tuple[tuple[int, int], ...] = DEFAULT_LOADOUT.weapons
    kinds: tuple[int, ...] = ALL_KINDS
    figures: tuple[Figure, ...] = ()
    teams: TeamRules | None = None

    def __reduce__(self) -> str | tuple[Any, ...]:
        """The standard rules are known by identity, which is quick."""
        fields = self.weapons, self.kinds, self.figures, self.teams
        return "STANDARD_RULES" if self is STANDARD_RULES else (RulesConfig, fields)

    def drawn(self, seed: int) -> "RulesConfig":
        """Return these rules with a number in place of each range."""
        if not self.figures:
            return self
        figures = (own if own.low == own.high else own.drawn(seed) for own in self.figures)
        return replace(self, figures=tuple(figures))

    def with_teams(self, teams: TeamRules | None) -> "RulesConfig":
        """Team deathmatch has some figures of its own, which give way to those that are set."""
        if teams is None or teams.mode != TEAM_DEATHMATCH:
            return self if teams is None else replace(self, teams=teams)
        figures = {own.key: own for own in (*TEAM_DEATHMATCH_FIGURES, *self.figures)}
        usual = self.weapons == DEFAULT_LOADOUT.weapons
        weapons = ((MACHINEGUN, TEAM_DEATHMATCH_BULLETS),) if usual else self.weapons
        return RulesConfig(weapons, self.kinds, tuple(sorted(figures.values())), teams)

    @property
    def overtime(self) -> float:
        """Return the seconds by which a match may outlast its time limit."""
        return self.teams.overtime if self.teams else 0.0

    def loadout(self) -> LoadoutConfig:
        """The rules must have been drawn."""
        points: Any = {key[1]: value for key, value, _ in self.figures if key[0] == "loadout"}
        return LoadoutConfig(weapons=self.weapons, **points)

    def as_data(self) -> dict[str, Any]:
        """Return a dict that the `rules` option reads as these rules."""
        data: dict[str, Any] = {}
        if self.weapons != DEFAULT_LOADOUT.weapons:
            data["loadout"] = {"weapons": {WEAPON_NAMES[w]: rounds for w, rounds in self.weapons}}
        for kind, put in enumerate(self.kinds):
            if put != kind:
                data.setdefault("items", {})[KIND_NAMES[kind]] = put != NO_ITEM and KIND_NAMES[put]
        for (*tables, name), low, high in self.figures:
            table = functools.reduce(lambda outer, key: outer.setdefault(key, {}), tables, data)
            table[name] = low if low == high else [low, high]
        return data


STANDARD_RULES: Final = RulesConfig()


def arena_under(rules: RulesConfig, arena: Arena) -> Arena:
    """Return the arena that is played. It is the same for every draw from the rules' ranges."""
    return arena if rules is STANDARD_RULES else _variant(rules, arena)


@functools.lru_cache(maxsize=MAX_ARENAS)
def _variant(rules: RulesConfig, arena: Arena) -> Arena:
    """Routes are found for the hardest movement in the ranges, so that they serve for any."""
    lows = {key: low for key, low, _ in rules.figures}
    highs = {key: high for key, _, high in rules.figures}
    arena = arena_in_mode(arena, rules.teams.mode) if rules.teams else arena
    gait = Gait(lows.get(("run_speed",), RUN_SPEED), lows.get(("air_control",), AIR_ACCELERATION))
    gravity = highs.get(("gravity",), arena.entities.gravity)
    arena = with_physics(arena, gravity, None if gait == _GAIT else gait)
    respawns = [round(1000 * highs.get(("respawn", name), 0)) for name in KIND_NAMES]
    if rules.kinds == ALL_KINDS and not any(respawns):
        return arena
    return RestockedArena(arena, rules.kinds, respawns)


def ruleset_record(rules: RulesConfig, seed: int) -> Records:
    """Return the rules of the match with this seed, as an array of one Ruleset."""
    made = standard_ruleset()
    ruleset = made[0]
    for key, value, _ in rules.drawn(seed).figures:
        match key:
            case ("weapons", weapon, name):
                _set_weapon(ruleset.weapons, WEAPON_NAMES.index(weapon), name, value)
            case ("respawn", "player"):
                ruleset.respawn_delay = round(1000 * value)
            case ("respawn", kind):
                ruleset.respawns[KIND_NAMES.index(kind)] = 1000 * value
            case (name,):
                ruleset[name] = value
    ruleset.dropped_kinds = sum(1 << kind for kind in ALL_KINDS if rules.kinds[kind] != NO_ITEM)
    varies = any(key[0] in MOVEMENT and low < high for key, low, high in rules.figures)
    rocket, usual = ruleset.weapons[ROCKET], WEAPONS[ROCKET]
    same_push = (rocket.splash, rocket.speed) == (usual.splash, usual.speed)
    ruleset.known_rocket_jumps = same_push and not varies
    if rules.teams:
        _set_teams(ruleset, rules.teams)
    return made


def _set_teams(ruleset: Records, teams: TeamRules) -> None:
    ruleset.mode, ruleset.team_size = teams.mode, teams.size
    ruleset.friendly_fire, ruleset.messages = teams.friendly_fire, teams.messages
    ruleset.overtime = delay_ms(teams.overtime)
    if teams.mode == TEAM_DEATHMATCH:  # the dead leave no powerups
        ruleset.dropped_kinds &= (1 << FIRST_POWERUP_KIND) - 1


def _set_weapon(weapons: Records, index: int, name: str, value: float) -> None:
    weapon, usual = weapons[index], WEAPONS[index]
    if name == "damage":
        weapon.damage, weapon.splash = value, round(usual.splash * value / usual.damage)
    elif name == "rate":
        weapon.reload = round(1000 / value)
        weapon.fuse = min(usual.fuse, SHOTS_IN_FLIGHT * weapon.reload)
    else:
        weapon.speed = value
