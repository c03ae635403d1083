"""Teammates, by sight, sound and the overlay. Their colours and voices tell them from enemies."""

import math
from typing import Final

from brainworks.arena.collision.trace import line_is_clear
from brainworks.core.clock import LONG_AGO
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import copy_record, widen
from brainworks.core.vec import ZERO, Vec3, distance, is_within, load, store
from brainworks.senses.awareness import Observer, sees
from brainworks.senses.hearing import FAMILIAR_FACTOR, blurred, earshot
from brainworks.senses.percept import Percept
from brainworks.senses.team.state import OVERLAY_MS, Teammate
from brainworks.sim.events import Event
from brainworks.sim.physics.body import eye_of, view_of
from brainworks.sim.ruleset import rules_of, team_of
from brainworks.sim.status import Status, powerup_bits
from brainworks.sim.world import Game

STALE_MS: Final = 1000  # after which a sight or a sound tells less than the overlay


@kernel
def meet_teammates(game: Game, percept: Percept) -> None:
    rules, team = rules_of(game.world), percept.team
    percept.in_team, percept.opponents = True, rules.team_size
    team.side, team.hit_teammate_at = team_of(rules, percept.seat), LONG_AGO
    for who in range(team.side * rules.team_size, (team.side + 1) * rules.team_size):
        if who != percept.seat:
            mate = team.teammates[team.teammate_count]
            mate.who = who
            mate.noticed_at = mate.said_at = mate.role_at = LONG_AGO
            percept.teammate_bits |= 1 << who
            team.teammate_count += 1


@kernel
def teammate_named(percept: Percept, who: int) -> Teammate:
    """In a team, `opponents` is also its size."""
    return percept.team.teammates[who % percept.opponents - (who > percept.seat)]


@kernel
def hear_teammate(game: Game, observer: Observer, event: Event) -> None:
    mate, origin = teammate_named(observer.percept, widen(event.actor)), load(event.origin)
    reach = FAMILIAR_FACTOR * earshot(observer, event)
    if not mate.in_sight and is_within(observer.gaze.eye, origin, reach):
        _place(mate, blurred(game, observer, origin), ZERO, game.world.time)
        mate.heard = True


@kernel
def scan_teammates(game: Game, observer: Observer) -> None:
    team, now, blockers = observer.percept.team, game.world.time, observer.awareness.blockers
    is_overlay_due = (now - game.world.rules.start_time) % OVERLAY_MS == 0
    for mate in team.teammates[: team.teammate_count]:
        who = widen(mate.who)
        status = game.players[who].status
        body = status.body
        mate.in_sight = not body.dead and sees(
            observer.gaze, game.level.solids, eye_of(body), blockers.enemies, who
        )
        if mate.in_sight:
            _place(mate, load(body.origin), load(body.velocity), now)
            mate.yaw = view_of(body).yaw
        else:
            store(mate.velocity, ZERO)
        if is_overlay_due:
            _read_overlay(game, mate, status)


@kernel
def _place(mate: Teammate, origin: Vec3, velocity: Vec3, now: int) -> None:
    store(mate.origin, origin)
    store(mate.velocity, velocity)
    mate.noticed_at, mate.heard, mate.dead = now, False, False


@kernel
def _read_overlay(game: Game, mate: Teammate, status: Status) -> None:
    mate.dead, mate.health, mate.armor = status.body.dead, max(status.health, 0), status.armor
    mate.weapon, mate.powerups = status.weapon, powerup_bits(status)
    mate.landmark = _landmark_of(game, load(status.body.origin))
    if game.world.time - mate.noticed_at > STALE_MS:
        copy_record(mate.origin, game.level.entities.landmarks[mate.landmark])
        mate.noticed_at, mate.heard = game.world.time, False


@kernel
def _landmark_of(game: Game, origin: Vec3) -> int:
    """Return the nearest, unless a wall hides it and none hides the next nearest."""
    entities, first, second = game.level.entities, (math.inf, 0), (math.inf, 0)
    for index in range(entities.landmark_count):
        own = distance(origin, load(entities.landmarks[index])), index
        if own[0] < first[0]:
            first, second = own, first
        elif own[0] < second[0]:
            second = own
    for _, index in (first, second):
        if line_is_clear(game.level.solids, origin, load(entities.landmarks[index])):
            return index
    return first[1]
