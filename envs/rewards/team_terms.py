"""The reward's terms in the team modes, which follow the others.

A player is told of its teammates' frags, deaths and deeds with the flags. `team_spirit` is the
share of those that counts as its own.
"""

from collections.abc import Mapping
from typing import Final

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.level import MapEntities
from brainworks.arena.modes import CAPTURE_THE_FLAG, TEAM_DEATHMATCH
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import Array, widen
from brainworks.core.vec import load
from brainworks.envs.rewards.item_approach import speed_towards
from brainworks.envs.rewards.terms import ALWAYS_SHOWN, SHAPING, TERMS
from brainworks.nav.graph import Nav, locate, region_at
from brainworks.senses.percept import Percept
from brainworks.senses.team.state import DEED_NAMES, OURS, THEIRS
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import CARRIED, ON_STAND

TEAM_TERMS: Final = (*TERMS, *(n for n in DEED_NAMES if n not in TERMS), "conceded", "flag_errand")
CONCEDED, FLAG_ERRAND = range(len(TEAM_TERMS) - 2, len(TEAM_TERMS))
TERM_OF_DEED: Final = tuple(map(TEAM_TERMS.index, DEED_NAMES))

_FRAGS: Final = {"frag": 1.0, "death": -1.0, "suicide": -1.0, "team_kill": -1.0}
_CAPTURES: Final = {"capture": 1.0, "conceded": -1.0}
_FLAG_SHAPING: Final = {
    "capture": 5.0,
    "conceded": -5.0,
    "flag_taken": 1.0,
    "flag_lost": -0.5,
    "flag_returned": 1.0,
    "carrier_killed": 1.0,
    "flag_errand": 0.2,
}
TEAM_PRESETS: Final[dict[int, dict[str, Mapping[str, float]]]] = {
    TEAM_DEATHMATCH: {"score": _FRAGS, "shaped": _FRAGS | SHAPING},
    CAPTURE_THE_FLAG: {"score": _CAPTURES, "shaped": _FRAGS | SHAPING | _FLAG_SHAPING},
}


@kernel
def put_team_totals(percept: Percept, team_spirit: float, totals: Array[float]) -> None:
    """The first three take the place of those of a player who has no team."""
    team = percept.team
    for deed in range(len(TERM_OF_DEED)):
        totals[TERM_OF_DEED[deed]] = team.own_deeds[deed] + team_spirit * team.teammates_deeds[deed]
    totals[CONCEDED] = team.scores[THEIRS] * (rules_of(percept).mode == CAPTURE_THE_FLAG)
    totals[FLAG_ERRAND] = 0.0


@kernel
def flag_errand_speed(percept: Percept, entities: MapEntities, nav: Nav) -> float:
    """Return the speed home with their flag, or else towards it, or else towards our own."""
    flags, side = percept.team.flag_beliefs, widen(percept.team.side)
    if rules_of(percept).mode != CAPTURE_THE_FLAG:
        return 0.0
    if percept.me.has_flag or flags[THEIRS].state == ON_STAND:
        side = side if percept.me.has_flag else 1 - side
        place, region = load(entities.stands[side]), widen(nav.header.stand_goals[side])
    elif flags[THEIRS].state != CARRIED or flags[OURS].state != ON_STAND:
        place = load(flags[THEIRS if flags[THEIRS].state != CARRIED else OURS].origin)
        region = region_at(nav, place)
    else:
        return 0.0
    return speed_towards(percept, nav, locate(nav, load(percept.me.body.origin)), region, place)


def shown_terms(weights: NDArray[np.float64]) -> tuple[str, ...]:
    """Return those that `info` has."""
    in_full = len(weights) == len(TEAM_TERMS) or weights[ALWAYS_SHOWN:].any()
    return TEAM_TERMS[: len(weights) if in_full else ALWAYS_SHOWN]
