"""What one bot can do. `skill` says which values each skill has."""

from brainworks.core.records import F64, Flag
from brainworks.senses.percept import Acuity


class Traits:
    senses: Acuity
    aim_speed: F64  # 0 to 1: how hard the wrist accelerates
    aim_accuracy: F64  # 0 to 1: how little the wrist and the judgement err
    respawn_wait: F64  # s after death by which it asks to respawn
    move_while_firing: Flag
    leading: Flag
    blast_shots: Flag
    scouting: Flag
    weapon_choice: Flag
