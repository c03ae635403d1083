"""What one bot can do, and what it likes to. `skill` says which values each skill has."""

from typing import Final

from brainworks.bots.team.state import TeamTuning
from brainworks.bots.tuning import Tuning
from brainworks.core.jit.records import F32, F64, Flag
from brainworks.senses.percept import Acuity

MAX_TIMED: Final = 8


class Traits:
    senses: Acuity
    aim_speed: F64  # 0 to 1: how hard the wrist accelerates
    aim_accuracy: F64  # 0 to 1: how little the wrist and the judgement err
    dodge_delay: F64  # s that a missile must have been in view before it is dodged
    respawn_wait: F64  # s after death by which it asks to respawn
    timing: F64  # clusters of items whose respawn it keeps track of
    trigger_delay: F64  # reactions that it waits after a sighting, and again for its finger
    fighting_distance: F64  # u; 0 to go by its own record
    rail_bias: F64  # how much better it takes the railgun to be than its record says
    chasing: Flag  # pursues an enemy that is out of sight
    detours: Flag  # leaves a chase for items that are not on the way
    firing: Flag  # without it, a bot is a moving target
    camping: Flag  # lingers near the best items, where others roam
    agent_wrist: Flag  # it can only name a turn, and errs out of a fight too
    reads_enemies: Flag  # it has some faculty that needs the beliefs or the course model

    # Abilities. Each is the share of the time for which it is used.
    fetching: F32  # goes for items at all
    shooting: F32
    scouting: F32
    prediction: F32  # plans its pickups; without it, takes the nearest useful item
    weapon_choice: F32  # without it, holds the last weapon in the list
    holdables: F32
    move_while_firing: F32
    leading: F32
    health_tracking: F32  # heeds how hurt an enemy seems
    blast_shots: F32
    dodging: F32
    strafe_jumping: F32
    belief: F32  # reasons about a hidden enemy; without it, knows only the latest news
    searching: F32
    pre_aim: F32
    arming: F32  # knows what each weapon does in a duel; without it, goes by its own record
    control: F32
    fight_choice: F32
    footwork: F32
    tracking: F32
    missile_shots: F32
    evasion: F32
    rocket_jumping: F32
    roles: F32  # shares the work with its team; without it, plays as if it did all the attacking
    messages: F32  # tells its team what it knows and does

    tuning: Tuning
    team_tuning: TeamTuning
