"""Resource prediction for people: plain arguments in, the segments and the score out."""

from collections.abc import Mapping
from typing import NamedTuple

from brainworks.arena.kinds import GAUNTLET, POWERUP_NAMES, WEAPON_NAMES
from brainworks.bots.combat.accuracy import History
from brainworks.bots.items import resources
from brainworks.bots.items.experience import expect_weapons
from brainworks.bots.items.resources import MAX_SEGMENTS, Outlook, Resources
from brainworks.core.errors import InputError, check_choice, check_float, check_int, check_mapping
from brainworks.core.jit.records import new, zeros
from brainworks.senses.percept import MAX_ENEMIES
from brainworks.sim.ruleset import STANDARD_RULESET

__all__ = ["Forecast", "Segment", "forecast"]

LARGE = 1e6


class Segment(NamedTuple):
    """A part of the stretch in which nothing ran out. Health and armour are those at its end."""

    start: float
    end: float
    weapon: str
    damage: float
    health: float
    armor: float


class Forecast(NamedTuple):
    score: float
    seconds: float
    segments: list[Segment]
    ammo: dict[str, float]


def forecast(
    seconds: float,
    *,
    health: float = 100,
    armor: float = 0,
    ammo: Mapping[str, float] | None = None,
    powerups: Mapping[str, float] | None = None,
    weapons: Mapping[str, tuple[float, float]] | None = None,
    encounter_rate: float = 1.0,
    damage_taken: float = 10.0,
    damage_per_kill: float = 200.0,
    damage_per_death: float = 200.0,
    opponents: int = 1,
) -> Forecast:
    """Predict the points that a player will score, with the bots' own code.

    Args:
        seconds: How far ahead to look.
        health: At the start, from 1 to 200.
        armor: Likewise, from 0.
        ammo: Rounds by weapon, which names the weapons owned.
        powerups: Seconds left, by name.
        weapons: A weapon's damage a shot and seconds between shots, in place of what a new bot
            would assume.
        encounter_rate: The share of the time that is spent in contact with an enemy.
        damage_taken: For each second of contact.
        damage_per_kill: The damage that a frag takes.
        damage_per_death: The damage by which the player dies.
        opponents: How many there are.

    Returns:
        The expected `score`, the `seconds` survived, the `segments` of that time, and the `ammo`
        that is left.

    Example:
        >>> bare = forecast(10, ammo={"machinegun": 100})
        >>> forecast(10, ammo={"machinegun": 100, "railgun": 10}).score > bare.score
        True
    """
    state = new(Resources, health=check_float("health", health, 1, 200), owned=1 << GAUNTLET)
    state.armor = check_float("armor", armor, 0, 200)
    state.first_toughness = resources.effective_health(state.health, state.armor)
    for name, rounds in check_mapping("ammo", ammo).items():
        state.owned |= 1 << _weapon(name)
        state.ammo[_weapon(name)] = check_float(f"The ammunition for {name}", rounds, 0, LARGE)
    for name, left in check_mapping("powerups", powerups).items():
        powerup = POWERUP_NAMES.index(check_choice("powerup", name, POWERUP_NAMES))
        state.powerups[powerup] = check_float(f"The time left of {name}", left, 0, LARGE)

    outlook = _outlook(check_mapping("weapons", weapons))
    outlook.damage_taken = check_float("damage_taken", damage_taken, 0, LARGE)
    outlook.damage_per_kill = check_float("damage_per_kill", damage_per_kill, 1, LARGE)
    outlook.damage_per_death = check_float("damage_per_death", damage_per_death, 1, LARGE)
    outlook.opponents = check_int("opponents", opponents, 1, MAX_ENEMIES)

    log = zeros(resources.PredictedSegment, MAX_SEGMENTS)
    stretch = (
        check_float("seconds", seconds, 0, LARGE),
        check_float("encounter_rate", encounter_rate, 0, 1),
    )
    rows = log[: resources.predict(state, outlook, *stretch, log)].tolist()
    starts = [0.0, *(row[0] for row in rows)]
    segments = [
        Segment(start, end, WEAPON_NAMES[weapon], *rest)
        for start, (end, weapon, *rest) in zip(starts, rows, strict=False)
    ]
    left_over = {name: float(state.ammo[_weapon(name)]) for name in ammo or {}}
    return Forecast(float(resources.score(state, outlook)), float(state.clock), segments, left_over)


def _weapon(name: str) -> int:
    return WEAPON_NAMES.index(check_choice("weapon", name, WEAPON_NAMES))


def _outlook(weapons: Mapping[str, tuple[float, float]]) -> Outlook:
    outlook = new(Outlook)
    expect_weapons(outlook, new(History), STANDARD_RULESET[0])
    for name, pair in weapons.items():
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise InputError(f"Give {name} as (damage a shot, seconds between), not {pair!r}.")
        outlook.damage[_weapon(name)] = check_float(f"The damage of {name}", pair[0], 0, LARGE)
        outlook.interval[_weapon(name)] = check_float(
            f"The interval of {name}", pair[1], 0.001, LARGE
        )
    resources.rank_weapons(outlook)
    return outlook
