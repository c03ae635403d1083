"""What all players of a team match are told: the scores, the deaths, and each flag's state."""

from brainworks.arena.level import MapEntities
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import copy_record, widen
from brainworks.senses.percept import Percept, is_teammate
from brainworks.senses.team import state
from brainworks.senses.team.state import OURS, THEIRS, FlagBelief, lies_in_known_place
from brainworks.senses.team.teammates import teammate_named
from brainworks.sim import events
from brainworks.sim.events import Event
from brainworks.sim.status import CARRIED, DROPPED, NOBODY, ON_STAND
from brainworks.sim.teams.scores import team_score
from brainworks.sim.world import Game


@kernel
def read_team_scores(game: Game, percept: Percept) -> None:
    team, side = percept.team, widen(percept.team.side)
    for which in range(len(team.scores)):
        team.scores[which] = team_score(game.world, game.players, side ^ which)
    percept.lead = team.scores[OURS] - team.scores[THEIRS]


@kernel
def note_team_death(percept: Percept, event: Event) -> None:
    killer, victim = widen(event.actor), widen(event.target)
    if is_teammate(percept, victim):
        mate = teammate_named(percept, victim)
        mate.dead, mate.in_sight = True, False
    if killer == NOBODY or killer == victim:
        _count(percept, victim, state.KILLED_SELF)
    elif _is_ours(percept, killer) == _is_ours(percept, victim):
        _count(percept, killer, state.KILLED_TEAMMATE)
    else:
        _count(percept, killer, state.FRAGGED)
        _count(percept, victim, state.DIED)
        flag = percept.team.flag_beliefs[OURS]
        if flag.state == CARRIED and flag.carrier == victim:
            _count(percept, killer, state.KILLED_CARRIER)


@kernel
def note_flag_event(percept: Percept, entities: MapEntities, event: Event) -> None:
    """Where it happened is not told."""
    actor, side = widen(event.actor), widen(event.what)
    flag = percept.team.flag_beliefs[int(side != percept.team.side)]
    if event.kind == events.FLAG_TAKEN:
        flag.noticed_at = percept.time if lies_in_known_place(flag) else flag.noticed_at
        _change(flag, CARRIED, actor, percept.time)
        _count(percept, actor, state.TOOK_FLAG)
    elif event.kind == events.FLAG_DROPPED:
        flag.noticed_at = percept.time if actor == percept.seat else flag.noticed_at
        _change(flag, DROPPED, NOBODY, percept.time)
        _count(percept, actor, state.LOST_FLAG)
    else:
        believe_at_home(percept, entities, side)
        deed = state.CAPTURED if event.kind == events.CAPTURE else state.RETURNED_FLAG
        _count(percept, actor, deed)


@kernel
def believe_at_home(percept: Percept, entities: MapEntities, side: int) -> None:
    flag = percept.team.flag_beliefs[int(side != percept.team.side)]
    _change(flag, ON_STAND, NOBODY, percept.time)
    copy_record(flag.origin, entities.stands[side])
    flag.noticed_at = percept.time


@kernel
def _change(flag: FlagBelief, to: int, carrier: int, now: int) -> None:
    flag.state, flag.carrier, flag.changed_at, flag.missing = to, carrier, now, False


@kernel
def _is_ours(percept: Percept, who: int) -> bool:
    return who == percept.seat or is_teammate(percept, who)


@kernel
def _count(percept: Percept, who: int, deed: int) -> None:
    percept.team.own_deeds[deed] += who == percept.seat
    percept.team.teammates_deeds[deed] += is_teammate(percept, who)
