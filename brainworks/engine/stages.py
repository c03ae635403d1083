"""The stages of a tick, in order. Stepping, timing and precompiling all go by this one table."""

import functools
from collections.abc import Callable
from typing import Any, Final

from brainworks.bots.think import think_in_worlds
from brainworks.core.jit.calls import direct
from brainworks.core.jit.kernels import entry_point, inlined_kernel
from brainworks.core.jit.linking import Linked, call_linked, link_to
from brainworks.engine.arena_tables import ArenaTables, PackedArenas
from brainworks.engine.controller import write_commands
from brainworks.engine.state import State
from brainworks.engine.workers import NO_WORLDS, Indices
from brainworks.senses.perceive import perceive_worlds
from brainworks.sim.tick import advance_worlds

GROUP_SEATS: Final = 64  # so few players stay in the processor's own cache through all the stages

Arguments = tuple[Any, ...]


class EngineStage:
    """One pass over some of a batch's worlds.

    Attributes:
        name: What `brainworks speed` calls it.
        entry_point: The compiled function that does the work.
        arguments: Picks its share of the state.
    """

    def __init__(
        self,
        name: str,
        entry_point: Callable[..., None],
        arguments: Callable[[Indices, State, PackedArenas], Arguments],
    ) -> None:
        self.name, self.entry_point, self.arguments = name, entry_point, arguments
        self._call = direct(entry_point)

    def run(self, state: State, tables: ArenaTables, world_ids: Indices) -> None:
        self._call(*self.arguments(world_ids, state, tables.packed))


@inlined_kernel
def _for_bots(world_ids: Indices, state: State, arenas: PackedArenas) -> Arguments:
    return (
        world_ids,
        state.minds,
        state.percepts,
        state.commands,
        arenas.levels,
        arenas.navs,
        arenas.surveys,
    )


@inlined_kernel
def _for_controllers(world_ids: Indices, state: State, arenas: PackedArenas) -> Arguments:
    return world_ids, state.controllers, state.percepts, state.commands, state.minds


@inlined_kernel
def _for_rules(world_ids: Indices, state: State, arenas: PackedArenas) -> Arguments:
    return world_ids, state.worlds, state.players, state.commands, arenas.levels


@inlined_kernel
def _for_senses(world_ids: Indices, state: State, arenas: PackedArenas) -> Arguments:
    worlds, players, commands, awareness, percepts, _, _ = state
    return world_ids, worlds, players, commands, awareness, percepts, arenas.levels


BOTS: Final = EngineStage("bots", think_in_worlds, _for_bots)  # Percept to Command
CONTROLLERS: Final = EngineStage("controllers", write_commands, _for_controllers)  # for agents
RULES: Final = EngineStage("rules", advance_worlds, _for_rules)  # Commands change the World
SENSES: Final = EngineStage("senses", perceive_worlds, _for_senses)  # World to Percept

TICK_STAGES: Final = (BOTS, CONTROLLERS, RULES, SENSES)
RESET_STAGES: Final = (RULES, SENSES)  # the rules start a world that is blank


@entry_point
def play_ticks(
    world_ids: Indices, ticks: int, stages: tuple[Linked, ...], state: State, arenas: PackedArenas
) -> None:
    """Take a few worlds at a time through all their ticks. `stages` is `linked_stages()`."""
    bots, controllers, rules, senses = stages
    size = GROUP_SEATS // state.players.shape[1]
    for first in range(0, len(world_ids), size):
        group = world_ids[first : first + size]
        for _ in range(ticks):
            call_linked(bots, _for_bots(group, state, arenas))
            call_linked(controllers, _for_controllers(group, state, arenas))
            call_linked(rules, _for_rules(group, state, arenas))
            call_linked(senses, _for_senses(group, state, arenas))


@functools.cache
def linked_stages() -> tuple[Linked, ...]:
    example = NO_WORLDS, State.blank(1, 2), ArenaTables().packed
    return tuple(link_to(stage.entry_point, stage.arguments(*example)) for stage in TICK_STAGES)
