"""The constants of the faculties above skill 5. They are data, so that a search can vary them."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Final

from numpy.typing import ArrayLike

from brainworks.arena.kinds import WEAPON_COUNT, WEAPON_NAMES
from brainworks.core.jit.records import F32, Array, Records


class Tuning:
    hit_rate: Annotated[Array[F32], WEAPON_COUNT]  # of its full damage, at point blank
    half_range: Annotated[Array[F32], WEAPON_COUNT]  # u at which that has halved

    # Weapons
    fight_span: F32  # s over which weapons are compared in a fight
    first_shot: F32  # of a shot, for coming at once
    weapon_loyalty: F32
    usual_range: F32  # u at which fights are expected, at first

    # Tracking and firing
    lead_gain: F32  # of the predicted step
    speed_gain: F32  # of the target's velocity, which the wrist is to match
    haste: F32  # with which the wrist closes a small gap; below 0, it is eased
    careful_width: F32  # of the target, within which a slow weapon is fired
    spray_width: F32  # and a fast one
    blast_tolerance: F32  # u from the target within which a rocket must burst
    missile_lead_gain: F32
    corner_reach: F32  # u from a hidden enemy within which a blast is worth a rocket
    corner_time: F32  # s for which its place is trusted

    # Footwork
    watched_angle: F32  # degrees between an enemy's view and the bot
    stride: F32  # s between reversals, at even odds
    missile_stride: F32  # the same against missiles
    stride_urge: F32  # log odds of a reversal, for each second beyond that
    route_urge: F32  # for running against the route
    retreat_urge: F32  # the same, on the way out of a fight
    crosshair_urge: F32  # for running into the enemy's aim
    aiming_urge: F32  # for running off the bot's own aim
    press_drift: F32  # towards or away from the enemy, for each step sideways
    errand_drift: F32  # the same on the way to an item
    retreat_drift: F32  # and on the way out of a fight
    dash_time: F32  # s from an item, within which it runs straight
    reload_margin: F32  # s before a slow weapon is ready, from which it counts
    evasion_inertia: F32  # damage worth taking to keep on course
    evasion_radius: F32  # u within which a missile may hit outright

    # Belief, searching and pre-aim
    aggression: F32  # the chance that a hidden enemy comes for the bot
    unseen_armor: F32  # a second that a hidden enemy is taken to find, beyond the guesses
    hidden_weight: F32  # of a place behind a wall, against one in view
    own_way_weight: F32  # of the way ahead, likewise
    pre_aim_least: F32  # of that weight in all, below which it looks where it is going
    hunt_overhead: F32  # s added to the way to each place that could be searched
    interception: F32  # weight of where the rival is going, against where it is
    hunt_odds: F32  # the log odds from which a hidden enemy is worth seeking out
    meeting_share: F32  # of a place's danger that is in meeting the enemy, not in being seen
    meeting_margin: F32  # s by which it must be later, for there to be no meeting

    # Control
    stay: F32  # s of fighting by which a kit is judged
    overhead: F32  # s added to every plan
    setting_off: F32  # s
    patience: F32  # s that it will wait for an item
    grab_time: F32  # s; a useful item this near is taken without a thought
    kill_damage: F32  # worth a point
    death_damage: F32  # worth a death
    damage_share: F32  # of the enemy's damage rate that is expected in contact
    route_risk: F32  # health a second in the enemy's view, for each unit of the log odds
    safe_odds: F32  # below these
    denial: F32  # of an item's worth, for keeping it from the enemy
    tracked_denial: F32  # more, for a bot whose belief follows the enemy
    gun_denial: F32  # health that taking a gun from before an unarmed enemy is worth
    spare_gun: F32  # health that one more gun is worth
    powerup_worth: F32  # health, beyond what prediction sees of it
    race_loss: F32  # of an item that the enemy would reach first
    prize: F32  # health that a fight is worth, at even odds
    prize_slope: F32  # more, for each unit of the log odds
    hunt_prize: F32  # more, for a hidden enemy that is worth seeking out

    # Choosing fights
    least_odds: F32  # the log odds below which it leaves
    commitment: F32  # lower, once it is pressing
    boredom: F32  # lower, for each second without a sighting
    caution: F32  # higher with a lead near the end, and lower when behind
    endgame: F32  # s before the end, from which the score counts
    closing: F32  # log odds that it gives up for each 1000 u nearer
    ambush_odds: F32  # below which it lets an enemy come
    ambush_time: F32  # s
    cover_wait: F32  # s of reloading for which it steps out of sight
    cover_reach: F32  # u
    jump_health: F32  # effective health that must be left after a rocket jump
    jump_cost: F32  # s that a rocket jump must save
    jump_toll: F32  # times its damage, which a plan is charged for it


_FILE: Final = Path(__file__).with_suffix(".toml")
_ROWS: Final = tomllib.loads(_FILE.read_text(encoding="utf-8"))["constants"]
TUNED: Final[dict[str, float]] = {name: row[0] for name, row in _ROWS.items()}
BOUNDS: Final[dict[str, tuple[float, float]]] = {name: (*row[1:],) for name, row in _ROWS.items()}


def write_tuning(records: Records, values: Mapping[str, ArrayLike]) -> None:
    """Set constants in an array of Tuning records. A weapon's are named as `railgun_hit_rate`."""
    for name, value in values.items():
        if name in records.dtype.names:
            records[name] = value
        else:
            weapon = next(own for own in WEAPON_NAMES if name.startswith(own))
            records[name.removeprefix(f"{weapon}_")][..., WEAPON_NAMES.index(weapon)] = value
