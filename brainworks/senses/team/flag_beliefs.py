"""Where a flag is believed to be, once it has left its stand."""

from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import Vec3, load, store
from brainworks.senses.awareness import Observer
from brainworks.senses.gaze import can_see
from brainworks.senses.percept import Percept, is_teammate
from brainworks.senses.team.state import FlagBelief
from brainworks.senses.team.teammates import teammate_named
from brainworks.sim.items.inventory import within_reach
from brainworks.sim.status import CARRIED, DROPPED
from brainworks.sim.world import Game


@kernel
def scan_flags(game: Game, observer: Observer) -> None:
    """The enemies must have been published."""
    team = observer.percept.team
    for which in range(len(team.flag_beliefs)):
        flag = team.flag_beliefs[which]
        flag.in_sight = False
        if flag.state == CARRIED:
            _follow_carrier(observer.percept, flag)
        elif flag.state == DROPPED:
            _look_for(
                game, observer, flag, load(game.world.team_flags[team.side ^ which].drop.origin)
            )


@kernel
def place_flag(flag: FlagBelief, origin: Vec3, moment: int) -> None:
    """Take in news, unless there is newer."""
    if moment >= flag.noticed_at:
        store(flag.origin, origin)
        flag.noticed_at, flag.missing = moment, False


@kernel
def _follow_carrier(percept: Percept, flag: FlagBelief) -> None:
    carrier = widen(flag.carrier)
    if carrier == percept.seat:
        place_flag(flag, load(percept.me.body.origin), percept.time)
        flag.in_sight = True
    elif is_teammate(percept, carrier):
        mate = teammate_named(percept, carrier)
        place_flag(flag, load(mate.origin), widen(mate.noticed_at))
        flag.in_sight = mate.in_sight
    for enemy in percept.enemies[: percept.enemy_count]:
        if enemy.who == carrier:
            place_flag(flag, load(enemy.origin), widen(enemy.noticed_at))
            flag.in_sight = enemy.in_sight


@kernel
def _look_for(game: Game, observer: Observer, flag: FlagBelief, origin: Vec3) -> None:
    gaze, solids, believed = observer.gaze, game.level.solids, load(flag.origin)
    flag.in_sight = can_see(gaze, solids, origin)
    if flag.in_sight:
        place_flag(flag, origin, game.world.time)
    elif not flag.missing:
        body = observer.percept.me.body
        reached = not body.dead and within_reach(load(body.origin), believed)
        flag.missing = reached or can_see(gaze, solids, believed)
