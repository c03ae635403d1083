"""The stages of a tick, in order. Stepping, timing and precompiling all go by this one table."""

from collections.abc import Callable
from typing import Final, NamedTuple

from brainworks.bots.think import think_in_worlds
from brainworks.core.jit.calls import direct
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.controller import write_commands
from brainworks.engine.state import State
from brainworks.engine.workers import Indices
from brainworks.senses.perceive import perceive_worlds
from brainworks.sim.tick import advance_worlds

_think, _write_commands = direct(think_in_worlds), direct(write_commands)
_advance, _perceive = direct(advance_worlds), direct(perceive_worlds)


class EngineStage(NamedTuple):
    """One pass over some of a batch's worlds.

    Attributes:
        name: What `brainworks speed` calls it.
        entry_point: The compiled function that does the work.
        run: Calls that with its share of the state.
    """

    name: str
    entry_point: Callable[..., None]
    run: Callable[[State, ArenaTables, Indices], None]


def _run_bots(state: State, tables: ArenaTables, world_ids: Indices) -> None:
    levels, navs, surveys = tables.levels, tables.navs, tables.surveys
    _think(world_ids, state.minds, state.percepts, state.commands, levels, navs, surveys)


def _run_controllers(state: State, tables: ArenaTables, world_ids: Indices) -> None:
    _write_commands(world_ids, state.controllers, state.percepts, state.commands, state.minds)


def _run_rules(state: State, tables: ArenaTables, world_ids: Indices) -> None:
    _advance(world_ids, state.worlds, state.players, state.commands, tables.levels)


def _run_senses(state: State, tables: ArenaTables, world_ids: Indices) -> None:
    worlds, players, commands, awareness, percepts, _, _ = state
    _perceive(world_ids, worlds, players, commands, awareness, percepts, tables.levels)


BOTS: Final = EngineStage("bots", think_in_worlds, _run_bots)  # Percept to Command
CONTROLLERS: Final = EngineStage("controllers", write_commands, _run_controllers)  # for agents
RULES: Final = EngineStage("rules", advance_worlds, _run_rules)  # Commands change the World
SENSES: Final = EngineStage("senses", perceive_worlds, _run_senses)  # World to Percept

TICK_STAGES: Final = (BOTS, CONTROLLERS, RULES, SENSES)
RESET_STAGES: Final = (RULES, SENSES)  # the rules start a world that is blank
