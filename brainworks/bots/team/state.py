"""What a bot remembers of its team's play, and the constants that shape it."""

import tomllib
from pathlib import Path
from typing import Annotated, Final

from brainworks.core.jit.records import F32, I16, I32, U8, Array, Flag
from brainworks.senses.team.state import MAX_TEAMMATES

# Situations: which flags are away from their stands.
BOTH_HOME, OURS_AWAY, THEIRS_AWAY, BOTH_AWAY = range(4)


class TeamTuning:
    forward_shares: Annotated[Array[F32], 4]  # by situation: of those with no flag, rounded up
    # The health that a second of detour is taken to cost.
    attack_haste: F32
    carry_haste: F32
    recover_haste: F32
    escort_haste: F32
    guard_haste: F32
    chase_haste: F32
    # Fighting
    guard_reach: F32  # s from the stand, within which a defender fights and fetches
    escort_reach: F32  # s from the carrier, likewise
    take_dash: F32  # s from a flag, within which it runs straight under fire
    carry_dash: F32
    # Ways and places
    way_slack: F32  # share by which a way in may be longer than the shortest
    home_reach: F32  # s from its stand, within which an attacker turns on an intruder
    roam_depth: F32  # share of the way to their stand, within which a defender plays for items
    raiding_stack: F32  # health and armour with which a defender goes for the flag itself
    hide_reach: F32  # s from the stand
    grab_reach: F32  # s within which any role goes for a flag that lies there
    # Acting on news of enemies
    alarm_reach: F32  # s from its stand, within which a defender goes to head an enemy off
    carry_caution: F32  # s of detour that a carrier gives, for each second not spent by an enemy


class TeamPlan:
    reviewed_at: I32  # ms
    post_until: I32
    detour_until: I32
    bypass_chosen_at: I32
    surplus_since: I32  # ms since which enough teammates have stayed back without it
    searched_for: I32  # ms of the news on which the present search rests
    role_told_at: I32
    flag_told_at: I32
    back_since: Annotated[Array[I32], MAX_TEAMMATES]  # ms since which each has kept near home
    post: I16  # a region: to guard or hide in, or at which to meet a carrier
    via: I16  # a region on the way in, or NOWHERE
    bypass: I16  # 1 + a region by which a carrier gets round enemies; 0 for none
    detour: I16  # 1 + an item; 0 for none
    item_told: I16
    role: U8  # a message's name for it
    role_told: U8
    situation: U8
    post_kind: U8  # the kind of goal that `post` was chosen for
    stays_back: Flag
    roams: Flag  # it plays for items and frags, as in deathmatch
    way_chosen: Flag


_FILE: Final = Path(__file__).with_name("tuning.toml")
TEAM_TUNED: Final = tomllib.loads(_FILE.read_text(encoding="utf-8"))["constants"]
