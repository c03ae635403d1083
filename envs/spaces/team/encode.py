"""Writes the team's part of an observation from a Percept."""

from typing import Final

from brainworks.arena.kinds import POWERUP_COUNT
from brainworks.arena.level import Level, Levels, level_at
from brainworks.arena.modes import CAPTURE_THE_FLAG
from brainworks.core.angles import heading, right_of
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import Array, clear_record, viewed_as, widen, zeros
from brainworks.core.vec import dot, load, sub
from brainworks.engine.controller import Controller
from brainworks.envs.spaces.team.layout import TEAM_FIELDS, FlagSlot, TeammateSlot, TeamSlot
from brainworks.envs.spaces.v0.encode import ObservationOptions
from brainworks.envs.spaces.v0.frame import (
    DISTANCE,
    DURATION,
    SPEED,
    Frame,
    frame_of,
    put_route,
    put_vector,
    squash,
)
from brainworks.envs.spaces.v0.items import WAIT
from brainworks.envs.spaces.v0.layout import ENEMY_SLOTS
from brainworks.envs.spaces.v0.player import FLASH_MS, LEAD, MOST_HEALTH
from brainworks.envs.spaces.v0.threats import is_shown
from brainworks.nav.graph import Nav, Navs, nav_at, region_at
from brainworks.senses.percept import Percept
from brainworks.senses.team.state import (
    MESSAGE_INTERVAL_MS,
    OURS,
    THEIRS,
    Teammate,
    lies_in_known_place,
)
from brainworks.sim.command import ATTACK, NOTHING
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import CARRIED, DROPPED, ON_STAND

BLANK_TEAM: Final = zeros(TeamSlot, 1)
TEAM_SIZE: Final = len(TEAM_FIELDS)  # values


@entry_point
def observe_team(
    world_ids: Array[int],
    first_seat: int,
    percepts: Array[Array[Percept]],
    controllers: Array[Array[Controller]],
    levels: Levels,
    navs: Navs,
    options: ObservationOptions,
    out: Array[Array[float]],
) -> None:
    """Fill the end of each row. It is all zero in a match without teams."""
    seats = len(out) // len(percepts)
    for index in world_ids:
        for column in range(seats):
            percept, row = percepts[index][first_seat + column], out[index * seats + column]
            slot = viewed_as(BLANK_TEAM[0], row[len(row) - TEAM_SIZE :])
            clear_record(slot)
            if percept.in_team:
                nav = nav_at(navs, percept.arena)
                wrist = controllers[index][first_seat + column].wrist
                frame = frame_of(percept.me.body, wrist, nav, options.memory, options.routes)
                _put_team(
                    slot, frame, percept, level_at(levels, percept.arena, percept.placement), nav
                )


@kernel
def _put_team(out: TeamSlot, frame: Frame, percept: Percept, level: Level, nav: Nav) -> None:
    team, rules = percept.team, rules_of(percept)
    out.has_flag, out.friendly_fire = percept.me.has_flag, rules.friendly_fire
    out.may_speak = rules.messages and percept.time >= team.may_speak_at
    out.hit_teammate = max(0.0, 1.0 - (percept.time - team.hit_teammate_at) / FLASH_MS)
    out.score = squash(1.0 * team.scores[OURS], LEAD)
    out.other_score = squash(1.0 * team.scores[THEIRS], LEAD)
    for slot in range(team.teammate_count):
        _put_teammate(out.teammates[slot], frame, percept, team.teammates[slot], nav)
    if rules.mode == CAPTURE_THE_FLAG:
        _put_carriers(out, frame, percept)
        for which in range(len(out.flag)):
            _put_stand(out, which, frame, percept, level, nav)
            _put_flag(out.flag[which], which, frame, percept, nav)


@kernel
def _put_carriers(out: TeamSlot, frame: Frame, percept: Percept) -> None:
    used = 0
    for enemy in percept.enemies[: percept.enemy_count]:
        if used < ENEMY_SLOTS and is_shown(enemy, frame, percept):
            named = enemy.in_sight or frame.memory
            out.carriers[used] = named and enemy.who == percept.team.flag_beliefs[OURS].carrier >= 0
            used += 1


@kernel
def _put_stand(
    out: TeamSlot, which: int, frame: Frame, percept: Percept, level: Level, nav: Nav
) -> None:
    side, slot = percept.team.side ^ which, out.stand[which]
    place, slot.exists = load(level.entities.stands[side]), 1.0
    put_vector(slot.offset, frame, sub(place, frame.origin), DISTANCE)
    if frame.routes:
        put_route(slot.route, frame, nav, widen(nav.header.stand_goals[side]), place)


@kernel
def _put_flag(slot: FlagSlot, which: int, frame: Frame, percept: Percept, nav: Nav) -> None:
    flag, now = percept.team.flag_beliefs[which], percept.time
    slot.home = flag.state == ON_STAND
    slot.carried = flag.state == CARRIED
    slot.dropped = flag.state == DROPPED
    slot.seen = flag.in_sight
    if frame.memory:
        slot.since = squash((now - flag.changed_at) / 1000.0, WAIT)
        slot.age = squash((now - flag.noticed_at) / 1000.0, DURATION) * (flag.state != ON_STAND)
        slot.known, slot.missing = lies_in_known_place(flag), flag.missing
    if frame.memory or flag.in_sight or flag.state == ON_STAND:
        place, region = load(flag.origin), widen(nav.header.stand_goals[percept.team.side ^ which])
        put_vector(slot.offset, frame, sub(place, frame.origin), DISTANCE)
        if frame.routes:
            region = region if flag.state == ON_STAND else region_at(nav, place)
            put_route(slot.route, frame, nav, region, place)


@kernel
def _put_teammate(
    slot: TeammateSlot, frame: Frame, percept: Percept, mate: Teammate, nav: Nav
) -> None:
    now, place = percept.time, load(mate.origin)
    slot.exists, slot.alive, slot.seen, slot.heard = 1.0, not mate.dead, mate.in_sight, mate.heard
    slot.age = squash((now - mate.noticed_at) / 1000.0, DURATION)
    slot.has_flag = mate.who == percept.team.flag_beliefs[THEIRS].carrier
    slot.health = min(mate.health / MOST_HEALTH, 1.0)
    slot.armor = min(mate.armor / MOST_HEALTH, 1.0)
    slot.weapon[mate.weapon] = 1.0
    for powerup in range(POWERUP_COUNT):
        slot.powerups[powerup] = mate.powerups >> powerup & 1
    put_vector(slot.offset, frame, sub(place, frame.origin), DISTANCE)
    if frame.routes:
        put_route(slot.route, frame, nav, region_at(nav, place), place)
    if mate.in_sight:
        facing = heading(1.0 * mate.yaw)
        put_vector(slot.velocity, frame, load(mate.velocity), SPEED)
        slot.facing_ahead = dot(facing, frame.ahead)
        slot.facing_right = dot(facing, right_of(frame.ahead))
    _put_messages(slot, mate, now, frame.memory)


@kernel
def _put_messages(slot: TeammateSlot, mate: Teammate, now: int, memory: bool) -> None:
    if NOTHING < mate.said < ATTACK and now - mate.said_at < MESSAGE_INTERVAL_MS:
        slot.said[mate.said - 1] = 1.0
    if mate.role != NOTHING and (memory or now - mate.role_at < MESSAGE_INTERVAL_MS):
        slot.role[mate.role - ATTACK] = 1.0
        slot.role_age = squash((now - mate.role_at) / 1000.0, WAIT)
