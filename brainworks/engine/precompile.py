"""Warm-ups for the first run: each compiles a part of the engine by running it on no worlds."""

import functools

from brainworks.arena.library import load_arena
from brainworks.core.jit.calls import direct
from brainworks.core.jit.first_run import WarmUp, is_compiled
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.stages import TICK_STAGES
from brainworks.engine.state import State
from brainworks.engine.tick_loop import play_ticks
from brainworks.engine.workers import NO_WORLDS


def engine_warm_ups() -> list[WarmUp]:
    """Return those that any match needs. There are none once the stages are compiled."""
    if all(is_compiled(stage.entry_point) for stage in TICK_STAGES):
        return []
    from brainworks.nav.exploring.blast_jumps import add_ledge, first_rocket_jump
    from brainworks.nav.exploring.explore import explore
    from brainworks.nav.routes import fill_routes  # imports SciPy, which is slow
    from brainworks.nav.sights import cast_sight_rays

    return (
        [
            WarmUp(
                _find_routes, [explore, add_ledge, fill_routes, cast_sight_rays, first_rocket_jump]
            )
        ]
        + [
            WarmUp(functools.partial(_run_on_no_worlds, index), [stage.entry_point])
            for index, stage in enumerate(TICK_STAGES)
        ]
        + [WarmUp(_play_no_worlds, [play_ticks])]
    )


def _find_routes() -> None:
    from brainworks.nav.derive import derive_nav

    derive_nav(load_arena("box"))


def _run_on_no_worlds(index: int) -> None:
    TICK_STAGES[index].run(State.blank(1, 2), ArenaTables(), NO_WORLDS)


def _play_no_worlds() -> None:
    direct(play_ticks)(
        NO_WORLDS, 0, (0,) * len(TICK_STAGES), State.blank(1, 2), ArenaTables().packed
    )
