"""The flags: taking, dropping, returning and capturing."""

from brainworks.arena.level import NO_MOVER
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import copy_record
from brainworks.core.vec import load
from brainworks.sim import events
from brainworks.sim.items.drops import fall, toss
from brainworks.sim.items.inventory import within_reach
from brainworks.sim.ruleset import rules_of, team_of
from brainworks.sim.status import CARRIED, DROPPED, FLAG_RETURN_MS, NOBODY, ON_STAND
from brainworks.sim.teams.scores import score_capture, score_return
from brainworks.sim.world import Game, emit, emit_by


@kernel
def put_home(game: Game, team: int) -> None:
    flag = game.world.team_flags[team]
    if flag.state == CARRIED:
        game.players[flag.carrier].status.has_flag = False
    flag.state, flag.carrier, flag.drop.carrier = ON_STAND, NOBODY, NO_MOVER
    copy_record(flag.drop.origin, game.level.entities.stands[team])


@kernel
def touch_flags(game: Game, seat: int) -> None:
    team, status = team_of(rules_of(game.world), seat), game.players[seat].status
    own = game.world.team_flags[team]
    other = game.world.team_flags[1 - team]
    origin = load(status.body.origin)
    if own.state == DROPPED and within_reach(origin, load(own.drop.origin)):
        score_return(game, seat)
        _return_flag(game, team, seat)
    elif own.state == ON_STAND and status.has_flag and within_reach(origin, load(own.drop.origin)):
        score_capture(game, seat)
        emit_by(game, events.CAPTURE, seat, 1 - team)
        put_home(game, 1 - team)
    elif other.state != CARRIED and within_reach(origin, load(other.drop.origin)):
        other.state, other.carrier, status.has_flag = CARRIED, seat, True
        emit_by(game, events.FLAG_TAKEN, seat, 1 - team)


@kernel
def drop_flag(game: Game, seat: int, number: int) -> None:
    """Let go of any flag that a player carries. `number` is as for `toss`."""
    status, team = game.players[seat].status, 1 - team_of(rules_of(game.world), seat)
    if status.has_flag:
        flag = game.world.team_flags[team]
        flag.state, flag.carrier, status.has_flag = DROPPED, NOBODY, False
        toss(game, seat, flag.drop, number, FLAG_RETURN_MS)
        emit_by(game, events.FLAG_DROPPED, seat, team)


@kernel
def confiscate_flag(game: Game, seat: int) -> None:
    if game.players[seat].status.has_flag:
        _return_flag(game, 1 - team_of(rules_of(game.world), seat), NOBODY)


@kernel
def move_flags(game: Game) -> None:
    for team in range(len(game.world.team_flags)):
        flag = game.world.team_flags[team]
        if flag.state == DROPPED and not flag.drop.resting:
            fall(flag.drop, game.level)
        if flag.state == DROPPED and flag.drop.vanishes_at <= game.world.time:
            _return_flag(game, team, NOBODY)


@kernel
def _return_flag(game: Game, team: int, seat: int) -> None:
    emit(
        game.world, events.FLAG_RETURNED, seat, load(game.world.team_flags[team].drop.origin), team
    )
    put_home(game, team)
