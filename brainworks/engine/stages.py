"""The stages of a tick, in order. Linking, timing and precompiling go by this table."""

import functools
from collections.abc import Callable
from typing import Final

from brainworks.bots.think import think_in_worlds
from brainworks.core.jit.calls import direct
from brainworks.core.jit.linking import Linked, link_to
from brainworks.engine.arena_tables import ArenaTables, PackedArenas
from brainworks.engine.controller import write_commands
from brainworks.engine.state import State
from brainworks.engine.tick_loop import Arguments, for_bots, for_controllers, for_rules, for_senses
from brainworks.engine.workers import NO_WORLDS, Indices
from brainworks.senses.perceive import perceive_worlds
from brainworks.sim.tick import advance_worlds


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


BOTS: Final = EngineStage("bots", think_in_worlds, for_bots)  # Percept to Command
CONTROLLERS: Final = EngineStage("controllers", write_commands, for_controllers)  # for agents
RULES: Final = EngineStage("rules", advance_worlds, for_rules)  # Commands change the World
SENSES: Final = EngineStage("senses", perceive_worlds, for_senses)  # World to Percept

TICK_STAGES: Final = (BOTS, CONTROLLERS, RULES, SENSES)
RESET_STAGES: Final = (RULES, SENSES)  # the rules start a world that is blank


@functools.cache
def linked_stages() -> tuple[Linked, ...]:
    example = NO_WORLDS, State.blank(1, 2), ArenaTables().packed
    return tuple(link_to(stage.entry_point, stage.arguments(*example)) for stage in TICK_STAGES)
