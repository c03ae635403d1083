"""What one bot can do, and what it likes to. `skill` says which values each skill has."""

from typing import Final

from brainworks.core.jit.records import F64, I64, Flag
from brainworks.senses.percept import Acuity

MAX_TIMED: Final = 8


class Traits:
    senses: Acuity
    aim_speed: F64  # 0 to 1: how hard the wrist accelerates
    aim_accuracy: F64  # 0 to 1: how little the wrist and the judgement err
    dodge_delay: F64  # s that a missile must have been in view before it is dodged
    respawn_wait: F64  # s after death by which it asks to respawn
    timing: I64  # clusters of items whose respawn it keeps track of
    fighting_distance: F64  # u; 0 to go by its own record
    rail_bias: F64  # how much better it takes the railgun to be than its record says
    scouting: Flag
    prediction: Flag  # plans its pickups; without it, takes the nearest useful item
    weapon_choice: Flag  # goes by its record; without it, holds the last weapon in the list
    holdables: Flag
    chasing: Flag  # pursues an enemy that is out of sight
    detours: Flag  # leaves a chase for items that are not on the way
    firing: Flag  # without it, a bot is a moving target
    camping: Flag  # lingers near the best items, where others roam
    move_while_firing: Flag
    leading: Flag
    health_tracking: Flag  # heeds how hurt an enemy seems
    blast_shots: Flag
    dodging: Flag
    strafe_jumping: Flag
