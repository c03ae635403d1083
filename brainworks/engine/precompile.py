"""Warm-ups for the first run: each compiles a part of the engine by running it on no worlds."""

import functools
from collections.abc import Callable, Sequence

from brainworks.arena.library import load_arena
from brainworks.arena.model import Arena
from brainworks.arena.variants import RestockedArena
from brainworks.core.jit.calls import direct
from brainworks.core.jit.first_run import WarmUp
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.stages import TICK_STAGES
from brainworks.engine.state import State
from brainworks.engine.tick_loop import play_ticks
from brainworks.engine.workers import NO_WORLDS
from brainworks.nav.explored import explored_file


def engine_warm_ups(arenas: Sequence[Arena] | None = None) -> list[WarmUp]:
    """Return those of a match in these arenas, or in any; none once a tick is compiled."""
    ticks = [
        WarmUp(functools.partial(_run_on_no_worlds, index), [stage.entry_point])
        for index, stage in enumerate(TICK_STAGES)
    ]
    ticks.append(WarmUp(_play_no_worlds, [play_ticks]))
    if not any(warm_up.pending for warm_up in ticks):
        return []
    return [*ticks, _route_warm_up(arenas)]


def _route_warm_up(arenas: Sequence[Arena] | None) -> WarmUp:
    from brainworks.nav.derive import derive_nav, explore_arena  # imports SciPy, which is slow
    from brainworks.nav.exploring.blast_jumps import first_rocket_jump
    from brainworks.nav.exploring.explore import explore
    from brainworks.nav.routes import fill_routes
    from brainworks.nav.sights import cast_sight_rays

    bases = [own.base if isinstance(own, RestockedArena) else own for own in arenas or ()]
    if bases and all(explored_file(arena).exists() for arena in bases):
        return WarmUp(functools.partial(derive_nav, bases[0]), [fill_routes])
    return WarmUp(
        functools.partial(_in_atrium, explore_arena),
        [explore, fill_routes, cast_sight_rays, first_rocket_jump],
    )


def _in_atrium(job: Callable[[Arena], object]) -> None:
    job(load_arena("atrium"))


def _run_on_no_worlds(index: int) -> None:
    TICK_STAGES[index].run(State.blank(1, 2), ArenaTables(), NO_WORLDS)


def _play_no_worlds() -> None:
    direct(play_ticks)(
        NO_WORLDS, 0, (0,) * len(TICK_STAGES), State.blank(1, 2), ArenaTables().packed
    )
