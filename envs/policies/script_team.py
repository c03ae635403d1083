"""What a scripted agent is told of its team, in plain Python values."""

from typing import NamedTuple

from brainworks.arena.kinds import WEAPON_NAMES
from brainworks.arena.modes import CAPTURE_THE_FLAG, TEAM_NAMES
from brainworks.core.jit.records import Records
from brainworks.senses.team.state import OURS, THEIRS, lies_in_known_place
from brainworks.sim.command import MESSAGE_NAMES
from brainworks.sim.status import FLAG_STATES, NOBODY

Place = tuple[float, float, float]


class TeammateInfo(NamedTuple):
    seat: int
    alive: bool
    origin: Place
    in_sight: bool
    age: float
    health: int
    armor: int
    weapon: str
    role: str | None  # as it last said


class FlagInfo(NamedTuple):
    state: str  # "home", "carried" or "dropped"
    carrier: int | None  # a seat
    origin: Place  # as last known
    age: float
    known: bool  # it lies there, as far as the player can tell
    stand: Place


class TeamInfo(NamedTuple):
    name: str
    seat: int
    score: int
    other_score: int
    has_flag: bool
    teammates: list[TeammateInfo]
    our_flag: FlagInfo | None
    their_flag: FlagInfo | None


def team_info(percept: Records, entities: Records) -> TeamInfo | None:
    if not percept.in_team:
        return None
    team, with_flags = percept.team, percept.own_rules.mode == CAPTURE_THE_FLAG
    return TeamInfo(
        TEAM_NAMES[team.side],
        int(percept.seat),
        int(team.scores[OURS]),
        int(team.scores[THEIRS]),
        bool(percept.me.has_flag),
        [_teammate(mate, int(percept.time)) for mate in team.teammates[: team.teammate_count]],
        _flag(percept, entities, OURS) if with_flags else None,
        _flag(percept, entities, THEIRS) if with_flags else None,
    )


def _teammate(mate: Records, now: int) -> TeammateInfo:
    place = mate.origin.item(), bool(mate.in_sight), (now - int(mate.noticed_at)) / 1000
    overlay = int(mate.health), int(mate.armor), WEAPON_NAMES[mate.weapon]
    role = MESSAGE_NAMES[mate.role] if mate.role else None
    return TeammateInfo(int(mate.who), not mate.dead, *place, *overlay, role)


def _flag(percept: Records, entities: Records, which: int) -> FlagInfo:
    flag = percept.team.flag_beliefs[which]
    return FlagInfo(
        FLAG_STATES[flag.state],
        None if flag.carrier == NOBODY else int(flag.carrier),
        flag.origin.item(),
        int(percept.time - flag.noticed_at) / 1000,
        bool(lies_in_known_place(flag)),
        entities.stands[percept.team.side ^ which].item(),
    )
