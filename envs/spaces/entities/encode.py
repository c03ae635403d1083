"""The observation stage for entities: writes the sets and their masks from a Percept."""

from typing import Final

from brainworks.arena.level import Level, Levels, level_at
from brainworks.core.clock import delay_ms
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.prefetch import next_world, prefetch
from brainworks.core.jit.records import Array, clear_array, viewed_as, zeros
from brainworks.core.vec import load
from brainworks.engine.controller import Controller
from brainworks.envs.spaces.entities import sets
from brainworks.envs.spaces.entities.layout import EntityArrays, OwnState, RulesState
from brainworks.envs.spaces.entities.own_state import put_own_state, put_rules, put_scoreboard
from brainworks.envs.spaces.v0.encode import STATUS_BYTES, ObservationOptions
from brainworks.envs.spaces.v0.frame import frame_of
from brainworks.nav.graph import Nav, Navs, nav_at, prefetch_column
from brainworks.senses.percept import ITEM_BYTES, Percept
from brainworks.sim.ruleset import rules_of

_OWN: Final = zeros(OwnState, 1)
_RULES: Final = zeros(RulesState, 1)


@entry_point
def observe_entities(
    world_ids: Array[int],
    first_seat: int,
    percepts: Array[Array[Percept]],
    controllers: Array[Array[Controller]],
    levels: Levels,
    navs: Navs,
    options: ObservationOptions,
    out: EntityArrays,
) -> None:
    seats = len(out.me) // len(percepts)
    for index in world_ids:
        for column in range(seats):
            seat, row = first_seat + column, index * seats + column
            percept, upcoming = (
                percepts[index][seat],
                percepts[next_world(index, len(percepts))][seat],
            )
            level = level_at(levels, percept.arena, percept.placement)
            nav = nav_at(navs, percept.arena)
            prefetch(upcoming.me, STATUS_BYTES)
            prefetch(upcoming.items[0], ITEM_BYTES)
            _observe(out, row, percept, controllers[index][seat], level, nav, options)
            prefetch_column(nav, load(upcoming.me.body.origin))


@kernel
def _observe(
    out: EntityArrays,
    row: int,
    percept: Percept,
    controller: Controller,
    level: Level,
    nav: Nav,
    options: ObservationOptions,
) -> None:
    frame = frame_of(percept.me.body, controller.wrist, nav, options.memory, options.routes)
    _clear(out, row)
    put_own_state(viewed_as(_OWN[0], out.me[row]), frame, percept, controller, level, nav)
    sets.prefetch_item_routes(frame, level, nav)
    put_rules(viewed_as(_RULES[0], out.rules[row]), percept, rules_of(percept), level)
    _mask(out.scoreboard_mask[row], put_scoreboard(out.scoreboard[row], percept))
    _mask(out.players_mask[row], sets.put_players(out.players[row], frame, percept, nav))
    used = sets.put_missiles(out.missiles[row], out.missiles_kind[row], frame, percept)
    _mask(out.missiles_mask[row], used)
    kinds, items, delay = out.sounds_kind[row], out.sounds_item[row], delay_ms(controller.reaction)
    _mask(
        out.sounds_mask[row], sets.put_sounds(out.sounds[row], kinds, items, frame, percept, delay)
    )
    _mask(out.movers_mask[row], sets.put_movers(out.movers[row], frame, percept, level))
    used = sets.put_items(out.items[row], out.items_kind[row], frame, percept, level, nav)
    _mask(out.items_mask[row], used)


@kernel
def _clear(out: EntityArrays, row: int) -> None:
    for values in (out.me, out.rules):
        clear_array(values[row])
    for rows in (out.players, out.items, out.missiles, out.sounds, out.movers, out.scoreboard):
        clear_array(rows[row])
    for kinds in (out.items_kind, out.missiles_kind, out.sounds_kind, out.sounds_item):
        clear_array(kinds[row])


@kernel
def _mask(mask: Array[float], used: int) -> None:
    clear_array(mask)
    for slot in range(used):
        mask[slot] = 1.0
