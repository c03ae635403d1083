"""The compiled loop over a tick's stages, and the share of the state that each is given."""

from typing import Any, Final

from brainworks.core.jit.kernels import entry_point, inlined_kernel
from brainworks.core.jit.linking import Linked, call_linked
from brainworks.engine.arena_tables import PackedArenas
from brainworks.engine.state import State
from brainworks.engine.workers import Indices

GROUP_SEATS: Final = 64  # so few players stay in the processor's own cache through all the stages

Arguments = tuple[Any, ...]


@inlined_kernel
def for_bots(world_ids: Indices, state: State, arenas: PackedArenas) -> Arguments:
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
def for_controllers(world_ids: Indices, state: State, arenas: PackedArenas) -> Arguments:
    return world_ids, state.controllers, state.percepts, state.commands, state.minds


@inlined_kernel
def for_rules(world_ids: Indices, state: State, arenas: PackedArenas) -> Arguments:
    return world_ids, state.worlds, state.players, state.commands, arenas.levels


@inlined_kernel
def for_senses(world_ids: Indices, state: State, arenas: PackedArenas) -> Arguments:
    worlds, players, commands, awareness, percepts, _, _ = state
    return world_ids, worlds, players, commands, awareness, percepts, arenas.levels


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
            call_linked(bots, for_bots(group, state, arenas))
            call_linked(controllers, for_controllers(group, state, arenas))
            call_linked(rules, for_rules(group, state, arenas))
            call_linked(senses, for_senses(group, state, arenas))
