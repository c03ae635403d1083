"""The entities observation's fixed parts: the player itself, the rules and the scoreboard."""

from typing import Final

from brainworks.arena.collision.solids import LAVA, SLIME
from brainworks.arena.kinds import KINDS, WEAPON_COUNT
from brainworks.arena.level import Level
from brainworks.arena.packing import GRAVITY
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import Array, viewed_as, widen, zeros
from brainworks.engine.controller import Controller
from brainworks.envs.spaces.entities.layout import (
    OwnState,
    OwnTotals,
    RulesState,
    ScoreLine,
    Since,
    Stance,
)
from brainworks.envs.spaces.v0.frame import DURATION, Frame, squash
from brainworks.envs.spaces.v0.items import WAIT, put_goal
from brainworks.envs.spaces.v0.player import LEAD, put_last_action, put_match, put_me
from brainworks.envs.spaces.v0.terrain import put_drops, put_walls
from brainworks.nav.graph import Nav
from brainworks.senses.percept import Percept, Tally
from brainworks.sim.combat.weapons import WEAPONS
from brainworks.sim.physics.movement import AIR_ACCELERATION, RUN_SPEED
from brainworks.sim.ruleset import SELF_DAMAGE, Ruleset, gravity_of
from brainworks.sim.status import RAISING, RESPAWN_DELAY_MS, Status

# Each is the size that squashes to one half.
MAP_SIZE: Final = 1024.0  # u
MATCH_TIME: Final = 150.0  # s
SKID_MS: Final = 200.0
FRAGS: Final = 20.0
SHOTS: Final = 100.0
DAMAGE: Final = 1000.0

_LINE: Final = zeros(ScoreLine, 1)


@kernel
def put_own_state(
    out: OwnState, frame: Frame, percept: Percept, controller: Controller, level: Level, nav: Nav
) -> None:
    put_walls(out, frame.origin, frame.ahead, level)
    put_drops(out, frame.origin, frame.ahead, level)
    put_me(out.me, frame, percept, controller)
    put_match(out.match, percept)
    put_last_action(out.last_action, controller)
    put_goal(out.goal, frame, percept, controller, level, nav)
    place, (x, y, z) = out.place, frame.origin
    place.x, place.y, place.z = squash(x, MAP_SIZE), squash(y, MAP_SIZE), squash(z, MAP_SIZE)
    place.facing_x, place.facing_y = frame.ahead.x, frame.ahead.y
    _put_stance(out.stance, percept.me)
    if frame.memory:
        _put_since(out.since, percept)
        _put_totals(out.totals, percept.tally)


@kernel
def _put_stance(out: Stance, me: Status) -> None:
    body = me.body
    out.skidding, out.skid_left = body.knocked_back, squash(1.0 * body.timer, SKID_MS)
    out.jump_held, out.use_held, out.must_release = body.jump_held, me.use_held, me.must_release
    out.in_lava_or_slime = body.liquid & (LAVA | SLIME) != 0
    out.weapon_phase, out.in_hand[me.weapon] = me.weapon_phase / RAISING, 1.0
    for weapon in range(1, WEAPON_COUNT):
        out.ammo[weapon] = squash(1.0 * me.ammo[weapon], 1.0 * KINDS[weapon].amount)


@kernel
def elapsed(percept: Percept, moment: int, half: float) -> float:
    return squash((percept.time - moment) / 1000.0, half)


@kernel
def _put_since(out: Since, percept: Percept) -> None:
    me = percept.me
    out.start, out.spawn = elapsed(percept, 0, MATCH_TIME), elapsed(percept, me.spawned_at, WAIT)
    out.death = elapsed(percept, me.died_at, DURATION) * me.body.dead
    out.hurt = elapsed(percept, percept.hurt_at, DURATION)
    out.hit = elapsed(percept, percept.beeped_at, DURATION)
    out.teleport = elapsed(percept, percept.teleported_at, DURATION)
    out.pickup = elapsed(percept, percept.pickup_noticed_at, DURATION)
    out.miss = elapsed(percept, percept.missed_at, DURATION)
    out.missed_was_due = elapsed(percept, percept.missed_due, WAIT)


@kernel
def _put_totals(out: OwnTotals, tally: Tally) -> None:
    out.frags = squash(1.0 * tally.frags, FRAGS)
    out.damage_taken = squash(1.0 * tally.damage_taken, DAMAGE)
    for weapon in range(WEAPON_COUNT):
        if tally.shots[weapon] > 0:
            out.shots[weapon] = squash(1.0 * tally.shots[weapon], SHOTS)
            out.hits[weapon] = squash(1.0 * tally.hits[weapon], SHOTS)
            out.damage[weapon] = squash(1.0 * tally.damage_dealt[weapon], DAMAGE)


@kernel
def _against(value: float, standard: float) -> float:
    """Return 0 for the standard value, a third for twice that, and -1 for nothing."""
    return (value - standard) / (value + standard) if value != standard else 0.0


@kernel
def put_rules(out: RulesState, percept: Percept, rules: Ruleset, level: Level) -> None:
    out.gravity = _against(gravity_of(rules, level.entities), GRAVITY)
    if not percept.has_own_rules:
        return
    out.run_speed = _against(rules.run_speed, RUN_SPEED)
    out.air_control = _against(rules.air_control, AIR_ACCELERATION)
    out.self_damage = _against(rules.self_damage, SELF_DAMAGE)
    out.respawn = _against(1.0 * rules.respawn_delay, 1.0 * RESPAWN_DELAY_MS)
    for index in range(WEAPON_COUNT):
        weapon, usual = rules.weapons[index], WEAPONS[index]
        out.damage[index] = _against(1.0 * weapon.damage, 1.0 * usual.damage)
        out.rate[index] = _against(1.0 * usual.reload, 1.0 * weapon.reload)
        out.speed[index] = _against(weapon.speed, usual.speed)


@kernel
def put_scoreboard(out: Array[Array[float]], percept: Percept) -> int:
    """Return the number of lines."""
    lines = widen(percept.players)
    for who in range(lines):
        line, score = viewed_as(_LINE[0], out[who]), 1.0 * percept.scores[who]
        line.is_me, line.deaths = who == percept.seat, squash(1.0 * percept.deaths[who], FRAGS)
        line.score, line.lead = squash(score, FRAGS), squash(score - percept.score, LEAD)
    return lines
