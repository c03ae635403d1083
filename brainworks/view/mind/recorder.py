"""Copies the truth and every player's knowledge out of a running match."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.level import NO_ITEM, Levels, level_at
from brainworks.arena.modes import MODE_NAMES
from brainworks.bots.belief.exposure import rival_of
from brainworks.bots.belief.state import PARTICLES
from brainworks.bots.combat.arming import likely_weapon
from brainworks.bots.explain import AIMS, GOALS
from brainworks.bots.items.survey import NO_CLUSTER, Survey
from brainworks.bots.items.timing import expected_at
from brainworks.bots.mind import (
    ATTACKING,
    IDLE,
    ITEM,
    SCOUTING,
    Bot,
    Mind,
    is_on_mission,
    next_region,
    uses,
)
from brainworks.bots.tactics.fight_choice import win_chance
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import (
    Array,
    Records,
    clear_record,
    copy_first,
    widen,
    zeros,
)
from brainworks.core.vec import Slot3, Vec3, load, store, xyz
from brainworks.engine.engine import Engine
from brainworks.nav.graph import (
    FLOOR,
    MAX_SPOTS,
    NOWHERE,
    UNREACHABLE,
    Navs,
    nav_at,
    route_of,
    travel_time,
)
from brainworks.nav.steering import is_plain
from brainworks.senses.percept import MAX_ENEMIES, MAX_SEEN_DROPS, Percept
from brainworks.sim.command import Command
from brainworks.sim.physics.body import eye_of
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import ON_STAND
from brainworks.view.mind.knowledge import (
    ERROR_STEPS,
    HEARD,
    MAX_OPTION_STOPS,
    MAX_OPTIONS,
    MAX_WAYPOINTS,
    REMEMBERED,
    SEEN,
    Guess,
    Knowledge,
    KnownDrop,
    KnownEnemy,
    KnownFlag,
    KnownRival,
    MatchFrame,
    MatchInfo,
    OptionStop,
    PlanOption,
    RoutePoint,
    Thought,
)
from brainworks.view.scene.capture import capture

PIT_DEPTH: Final = 768.0  # u below every spawn and item


class MatchRecorder:
    """Makes a MatchFrame of each tick of the match that a world has just begun."""

    def __init__(self, engine: Engine, names: Sequence[str], world: int = 0) -> None:
        self._engine, self._world = engine, world
        rules, seats = engine.state.worlds[world].rules, len(names)
        arena, spots = engine.tables.arenas[rules.arena], nav_at(engine.tables.navs, rules.arena)[0]
        floors = _standing_spots(spots, arena.entities)
        mode = MODE_NAMES[rules_of(engine.state.worlds[world]).mode]
        self.match_info = MatchInfo(arena, floors, tuple(names), int(rules.seed), GOALS, AIMS, mode)
        self._scouts_until = np.zeros(seats, np.int64)
        self._room = Knowledge(
            zeros(Thought, seats),
            np.zeros(seats * arena.entities.item_count, np.int32),
            zeros(KnownEnemy, seats * MAX_ENEMIES),
            zeros(KnownDrop, seats * MAX_SEEN_DROPS),
            zeros(RoutePoint, seats * MAX_WAYPOINTS),
            zeros(PlanOption, seats * MAX_OPTIONS),
            zeros(KnownRival, seats),
            zeros(Guess, seats * PARTICLES),
            zeros(KnownFlag, seats * 2),
        )

    def latest_frame(self) -> MatchFrame:
        state, tables, world, room = (
            self._engine.state,
            self._engine.tables,
            self._world,
            self._room,
        )
        seats = state.minds[world], state.percepts[world], state.commands[world]
        scouts: Records = self._scouts_until
        counts = read_minds(room, scouts, *seats, tables.levels, tables.navs, tables.surveys)
        lists = map(copy_first, room[2:], counts)
        thoughts = copy_first(room.thoughts, len(room.thoughts))
        return MatchFrame(
            capture(self._engine, world), Knowledge(thoughts, room.expected.copy(), *lists)
        )


def _standing_spots(spots: Records, entities: Records) -> NDArray[np.float64]:
    """Leave out the bottom of a pit, which would make a map in the sky look like solid ground."""
    spawns = xyz(entities.spawns[: entities.spawn_count]["origin"])
    lowest = np.concatenate([spawns, xyz(entities.items[: entities.item_count]["origin"])])[
        :, 2
    ].min()
    floors = xyz(spots[spots["kind"] == FLOOR]["origin"])
    return np.concatenate([floors[floors[:, 2] > lowest - PIT_DEPTH], spawns])[:MAX_SPOTS].round()


@entry_point
def read_minds(
    room: Knowledge,
    scouts_until: Array[int],
    minds: Array[Mind],
    percepts: Array[Percept],
    commands: Array[Command],
    levels: Levels,
    navs: Navs,
    surveys: Array[Survey],
) -> tuple[int, int, int, int, int, int, int]:
    """Return the number of rows in each of the lists, from the suspects on."""
    suspects = finds = waypoints = options = rivals = guesses = flags = 0
    for seat in range(len(room.thoughts)):
        mind, percept = minds[seat], percepts[seat]
        level = level_at(levels, percept.arena, percept.placement)
        nav = nav_at(navs, percept.arena)
        bot = Bot(mind, percept, commands[seat], level, nav, surveys[percept.arena])
        items = level.entities.item_count
        for index in range(items):
            due = expected_at(bot, index) if mind.awake else widen(percept.items[index].due)
            room.expected[seat * items + index] = due
        suspects += _list_suspects(room.suspects[suspects:], percept, seat)
        finds += _list_finds(room.finds[finds:], percept, seat)
        flags += _list_flags(room.known_flags[flags:], percept, seat)
        if mind.awake:
            _fill_thought(room.thoughts[seat], bot, mind.scout.until != scouts_until[seat])
            scouts_until[seat] = mind.scout.until
            waypoints += _list_route(room.routes[waypoints:], bot, seat)
            if not is_on_mission(bot):  # on one, it has left its plans behind
                options += _list_options(room.options[options:], bot, seat)
        if mind.awake and mind.traits.reads_enemies and not percept.me.body.dead:
            rivals += _list_rival(room.rivals[rivals:], bot, seat)
            guesses += _list_guesses(room.guesses[guesses:], bot, seat)
    return suspects, finds, waypoints, options, rivals, guesses, flags


@kernel
def _list_rival(rows: Array[KnownRival], bot: Bot, seat: int) -> int:
    row, rival = rows[0], rival_of(bot)
    row.seat, row.pressing, row.odds = seat, bot.mind.fight.pressing, round(100 * win_chance(bot))
    row.weapon, row.health, row.armor = (
        likely_weapon(bot, rival),
        round(rival.health),
        round(rival.armor),
    )
    return 1 * uses(bot, bot.mind.traits.fight_choice)


@kernel
def _list_guesses(rows: Array[Guess], bot: Bot, seat: int) -> int:
    rival = rival_of(bot)
    count = rival.count * (rival.count > 1)  # news that pins it down is shown as a suspect
    for index in range(count):
        rows[index].seat = seat
        _place(rows[index].origin, load(rival.particles[index].origin))
    return count


@kernel
def _place(slot: Slot3, point: Vec3) -> None:
    store(slot, Vec3(1.0 * round(point.x), 1.0 * round(point.y), 1.0 * round(point.z)))


@kernel
def _list_suspects(rows: Array[KnownEnemy], percept: Percept, seat: int) -> int:
    for index in range(percept.enemy_count):
        row, enemy = rows[index], percept.enemies[index]
        row.seat, row.who, row.noticed_at = seat, enemy.who, enemy.noticed_at
        row.how = SEEN if enemy.in_sight else HEARD if enemy.heard else REMEMBERED
        row.health = round(enemy.health)
        _place(row.origin, load(enemy.origin))
    return percept.enemy_count


@kernel
def _list_finds(rows: Array[KnownDrop], percept: Percept, seat: int) -> int:
    for index in range(percept.drop_count):
        rows[index].seat, rows[index].kind = seat, percept.drops[index].kind
        _place(rows[index].origin, load(percept.drops[index].origin))
    return percept.drop_count


@kernel
def _list_flags(rows: Array[KnownFlag], percept: Percept, seat: int) -> int:
    count = 0
    for which in range(len(percept.team.flag_beliefs)):
        flag = percept.team.flag_beliefs[which]
        if flag.state != ON_STAND:
            rows[count].seat, rows[count].team = seat, percept.team.side ^ which
            _place(rows[count].origin, load(flag.origin))
            count += 1
    return count


@kernel
def _fill_thought(thought: Thought, bot: Bot, just_scouted: bool) -> None:
    mind = bot.mind
    thought.is_bot, thought.goal, thought.aim = True, mind.goal.kind, mind.aim.reason
    thought.scouting, thought.attacking = mind.aim.reason == SCOUTING, mind.aim.reason == ATTACKING
    thought.stops_done = mind.pickup_plan.done
    thought.pitch_error = round(ERROR_STEPS * mind.wrist.pitch.error)
    thought.yaw_error = round(ERROR_STEPS * mind.wrist.yaw.error)
    _place(thought.aim_point, load(mind.aim.point))
    thought.goal_item = mind.goal.item_index if mind.goal.kind == ITEM else NO_ITEM
    if just_scouted:
        _place(thought.scouted_from, eye_of(bot.percept.me.body))


@kernel
def _list_route(rows: Array[RoutePoint], bot: Bot, seat: int) -> int:
    nav, spot, region = bot.nav, bot.mind.travel.spot, next_region(bot.mind)
    if bot.mind.goal.kind == IDLE:
        return 0
    count = 0
    while count < MAX_WAYPOINTS and 0.0 < travel_time(nav, spot, region) < UNREACHABLE:
        route = route_of(nav, spot, region)
        link = nav.spots[spot].links[route.link]
        spot = widen(route.ahead) if is_plain(link) else widen(link.to)
        if spot == NOWHERE:
            break
        rows[count].seat = seat
        _place(rows[count].origin, load(nav.spots[spot].origin))
        count += 1
    return count


@kernel
def _list_options(rows: Array[PlanOption], bot: Bot, seat: int) -> int:
    reasons = bot.mind.pickup_plan.reasons
    for index in range(reasons.plan_count):
        plan, rank = reasons.plans[index], 0
        for other in range(reasons.plan_count):
            merit = reasons.plans[other].merit
            rank += merit > plan.merit or (merit == plan.merit and other < index)
        if rank < MAX_OPTIONS:
            row = rows[rank]
            clear_record(row)
            row.seat, row.merit = seat, plan.merit
            row.length = min(widen(plan.length), MAX_OPTION_STOPS)
            for step in range(row.length):
                _fill_stop(row.stops[step], bot, widen(plan.stops[step]))
    return min(reasons.plan_count, MAX_OPTIONS)


@kernel
def _fill_stop(row: OptionStop, bot: Bot, stop: int) -> None:
    """A dropped item's place is not kept with the plans, and stays zero."""
    reasons = bot.mind.pickup_plan.reasons
    if reasons.clusters[stop] == NO_CLUSTER:
        row.kind, row.dropped = reasons.drop_kinds[stop], True
        return
    index = bot.survey.clusters[reasons.clusters[stop]].first_item
    row.kind = bot.level.entities.items[index].kind
    _place(row.origin, load(bot.level.entities.items[index].origin))
    while bot.survey.items[index].next_item != NO_ITEM:
        index = bot.survey.items[index].next_item
        row.others += 1
