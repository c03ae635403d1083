"""What the network is shown in the team modes: the usual features, and then the team's.

The flags, our stand, a teammate and the errand take the place of the items that matter least. The
errand is the plain thing to do next, so that a network which can fetch armour can fetch a flag.
"""

from typing import Annotated, Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.agents.network import features
from brainworks.agents.network.features import BLANK_FEATURES, GOAL, Features, put_place
from brainworks.core.jit.kernels import kernel, vectorised_entry_point
from brainworks.core.jit.records import F32, Array, clear_record, copy_record, viewed_as, zeros
from brainworks.envs.spaces.team import layout as team_layout
from brainworks.envs.spaces.team.encode import BLANK_TEAM
from brainworks.envs.spaces.team.layout import ROLE_COUNT, FlagSlot, TeammateSlot, TeamSlot
from brainworks.envs.spaces.v0 import layout
from brainworks.envs.spaces.v0.encode import BLANK
from brainworks.envs.spaces.v0.layout import Observation, Offset
from brainworks.senses.team.state import OURS, THEIRS

TEAMMATE, OUR_FLAG, THEIR_FLAG, ERRAND = map(
    layout.ITEM_SLOTS.index, ("grenade_launcher", "holdable", "bfg", "armor_shard")
)
OUR_STAND: Final = GOAL
HOMING: Final = 9.0  # added to the logit of a carrier's errand
FRESH_NEWS: Final = 0.5  # 2 s, as an age is observed
PLAIN_SIZE: Final = features.SIZE  # of the features, and of the observation, before the team's
PLAIN_VECTOR: Final = layout.SIZE


class TeamInputs:
    has_flag: F32
    may_speak: F32
    lead: F32
    faces_carrier: F32  # the first enemy has our flag
    stand_times: Annotated[Array[F32], 2]
    flag: Annotated[Array[FlagSlot], 2]
    # Of the teammate who matters most.
    alive: F32
    seen: F32
    carries: F32
    health: F32
    offset: Offset
    role: Annotated[Array[F32], ROLE_COUNT]


_BLANK_INPUTS: Final = zeros(TeamInputs, 1)
TEAM_INPUTS: Final[int] = _BLANK_INPUTS.itemsize // 4


def network_features(observations: Any) -> NDArray[np.float32]:
    """Return the features of the plain vector, or of the team modes' longer one."""
    if np.ndim(observations) != 2 or np.shape(observations)[1] != team_layout.SIZE:
        return features.features_of(observations)
    rows: Any = np.require(observations, np.float32, ("C", "W"))
    made: Any = np.empty((len(rows), PLAIN_SIZE + TEAM_INPUTS), np.float32)
    features.write_features(rows, made)
    add_team_features(rows, made)
    return made  # type: ignore[no-any-return]


@vectorised_entry_point
def add_team_features(observations: Array[Array[float]], rows: Array[Array[float]]) -> None:
    for row in range(len(observations)):
        seen = viewed_as(BLANK[0], observations[row])
        team = viewed_as(BLANK_TEAM[0], observations[row][PLAIN_VECTOR:])
        mate = _closest_teammate(team)
        _put_inputs(viewed_as(_BLANK_INPUTS[0], rows[row][PLAIN_SIZE:]), seen, team, mate)
        _put_places(viewed_as(BLANK_FEATURES[0], rows[row]), seen, team, mate)


@kernel
def _closest_teammate(team: TeamSlot) -> TeammateSlot:
    """Return the one with the flag, or else the nearest who lives."""
    best, highest = 0, -1.0
    for slot in range(len(team.teammates)):
        mate = team.teammates[slot]
        merit = 2.0 * mate.has_flag + mate.alive * (1.0 - mate.route.time)
        if merit > highest:
            best, highest = slot, merit
    return team.teammates[best]


@kernel
def _put_inputs(out: TeamInputs, seen: Observation, team: TeamSlot, mate: TeammateSlot) -> None:
    clear_record(out)
    out.has_flag, out.may_speak = team.has_flag, team.may_speak
    out.lead, out.faces_carrier = seen.match.lead, team.carriers[0]
    for which in range(len(team.flag)):
        out.stand_times[which] = team.stand[which].route.time
        copy_record(out.flag[which], team.flag[which])
    out.alive, out.seen, out.carries, out.health = mate.alive, mate.seen, mate.has_flag, mate.health
    copy_record(out.offset, mate.offset)
    for role in range(ROLE_COUNT):
        out.role[role] = mate.role[role]


@kernel
def _put_places(out: Features, seen: Observation, team: TeamSlot, mate: TeammateSlot) -> None:
    ours = team.flag[OURS]
    theirs = team.flag[THEIRS]
    home = team.stand[OURS]
    flags = home.exists > 0.0
    put_place(out, seen, int(TEAMMATE), mate.alive > 0.0, mate.route, mate.offset, 0.0)
    put_place(out, seen, int(OUR_STAND), flags, home.route, home.offset, 0.0)
    _put_errand(out, seen, team)
    put_place(out, seen, int(OUR_FLAG), flags and ours.home == 0.0, ours.route, ours.offset, 0.0)
    put_place(
        out,
        seen,
        int(THEIR_FLAG),
        flags and theirs.carried == 0.0,
        theirs.route,
        theirs.offset,
        0.0,
    )


@kernel
def _put_errand(out: Features, seen: Observation, team: TeamSlot) -> None:
    """Go home with their flag. Else go to a flag that can be had, or else to their stand."""
    ours = team.flag[OURS]
    theirs = team.flag[THEIRS]
    stand = team.stand[OURS if team.has_flag > 0.0 else THEIRS]
    way, at = stand.route, stand.offset
    is_located = ours.known > 0.0 or (ours.carried > 0.0 and ours.age < FRESH_NEWS)
    is_ours_next = theirs.carried > 0.0 or ours.route.time < theirs.route.time
    if team.has_flag == 0.0 and ours.home == 0.0 and is_located and is_ours_next:
        way, at = ours.route, ours.offset
    elif team.has_flag == 0.0 and (
        theirs.known > 0.0 or (theirs.carried > 0.0 and ours.home > 0.0)
    ):
        way, at = theirs.route, theirs.offset
    put_place(out, seen, int(ERRAND), stand.exists > 0.0, way, at, 0.0)
    out.barred_places[ERRAND] += HOMING * team.has_flag
