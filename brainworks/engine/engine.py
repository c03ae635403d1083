"""The engine: a batch of independent worlds, stepped together."""

import contextlib
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, Self

import numpy as np

from brainworks.arena.level import level_at
from brainworks.arena.model import Arena
from brainworks.bots.mind import Bot
from brainworks.core.jit.calls import direct
from brainworks.core.jit.first_run import precompile
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.controller import Controls, store_controls
from brainworks.engine.match_config import MatchConfig
from brainworks.engine.precompile import engine_warm_ups
from brainworks.engine.reset import write_matches
from brainworks.engine.seat_view import SeatView
from brainworks.engine.stages import RESET_STAGES, linked_stages
from brainworks.engine.state import State
from brainworks.engine.tick_loop import play_ticks
from brainworks.engine.workers import Indices, Job, Workers
from brainworks.nav.graph import nav_at

_store_controls = direct(store_controls)
_play_ticks = direct(play_ticks)

Spectator = Callable[["Engine"], object]


class Policies(Protocol):
    """Whatever sets the controls of some seats between ticks."""

    def stride(self, ticks: int) -> int:
        """Return a divisor of `ticks`: how many can be played with no policy due."""

    def act(self, engine: "Engine", world_ids: Indices | None) -> None:
        """Set the controls of those that are due."""


class Engine:
    """A batch of worlds. Results depend on neither the number of threads nor the other worlds.

    Attributes:
        state: Everything that changes.
        tables: The static arenas, with their routes.
        all_worlds: Every world's index. (n_worlds,)
        spectators: Each is called after every tick.
    """

    def __init__(self, worlds: int, threads: int = 1) -> None:
        precompile(engine_warm_ups())
        self.state = State.blank(worlds, 2)
        self.tables = ArenaTables()
        self.workers = Workers(threads)
        self.all_worlds: Indices = np.arange(worlds, dtype=np.int64)
        self.spectators: tuple[Spectator, ...] = ()
        self._seat_view: SeatView | None = None  # kept, as a single env feels the making of one

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_seat_view": None}

    @classmethod
    def start(cls, configs: Sequence[MatchConfig], threads: int = 1) -> Self:
        """Return an engine with a match begun for each config. Use it in a `with` block."""
        engine = cls(len(configs), threads)
        with contextlib.ExitStack() as on_failure:
            on_failure.enter_context(engine).reset(engine.all_worlds, configs)
            on_failure.pop_all()
        return engine

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def reset(self, world_ids: Indices, configs: Sequence[MatchConfig]) -> None:
        """Start a match in each of these worlds. Nothing of its last match survives."""
        self.tables.add([config.played_arena for config in configs])
        self._warn_of_overflow(world_ids)
        seats = max(len(config.seats) for config in configs)
        if seats > self.state.seats:
            self.state = self.state.copy(seats)
        write_matches(self.state, self.tables, world_ids, configs)
        self.workers.run(self._start_slice, world_ids)

    def set_controls(self, seat: int, controls: Controls, world_ids: Indices | None = None) -> None:
        """Give the controllers of one seat, or of several from that one on, controls to hold."""
        worlds = self.all_worlds if world_ids is None else world_ids
        _store_controls(worlds, seat, controls, self.state.controllers)

    def step(
        self,
        ticks: int = 1,
        world_ids: Indices | None = None,
        step_stages: Sequence[Job] = (),
        policies: Policies | None = None,
    ) -> None:
        """Play some ticks. A world whose match is over stands still.

        Args:
            ticks: How many; at least one.
            world_ids: The worlds to play. By default, all.
            step_stages: Run after the last tick, such as rewards and observations.
            policies: Asked to act before any tick at which one may be due.
        """
        worlds = self.all_worlds if world_ids is None else world_ids
        if not (self.spectators or policies):
            self.workers.run(self._step_slice, worlds, ticks, step_stages)
            return
        stride = policies.stride(ticks) if policies and not self.spectators else 1
        for left in range(ticks - stride, -1, -stride):
            if policies:
                policies.act(self, world_ids)
            self.workers.run(self._step_slice, worlds, stride, () if left else step_stages)
            for spectator in self.spectators:
                spectator(self)

    def _step_slice(self, world_ids: Indices, ticks: int, step_stages: Sequence[Job]) -> None:
        """Advance a slice of the worlds, and finish its step while it is still in cache."""
        _play_ticks(world_ids, ticks, linked_stages(), self.state, self.tables.packed)
        for run in step_stages:
            run(world_ids)

    def _start_slice(self, world_ids: Indices) -> None:
        for stage in RESET_STAGES:
            stage.run(self.state, self.tables, world_ids)

    @contextlib.contextmanager
    def watched_by(self, spectator: Spectator | None) -> Iterator[None]:
        """Meanwhile, call a spectator after every tick."""
        self.spectators += (spectator,) if spectator else ()
        try:
            yield
        finally:
            self.stop_watching(spectator)

    def stop_watching(self, spectator: Spectator | None) -> None:
        self.spectators = tuple(other for other in self.spectators if other != spectator)

    def seat_view(self) -> SeatView:
        """Return the players' side of the batch, which holds no World."""
        view = self._seat_view
        if (
            view is None
            or view.percepts is not self.state.percepts
            or view.tables is not self.tables
        ):
            _, _, commands, _, percepts, minds, controllers = self.state
            view = self._seat_view = SeatView(
                percepts, controllers, minds, commands, self.tables, self.workers, self.all_worlds
            )
        return view

    def bot(self, world: int, seat: int) -> Bot:
        """Return what one seat's faculties are given, for plain Python to look at or run."""
        state, tables = self.state, self.tables
        mind, percept = state.minds[world, seat], state.percepts[world, seat]
        level = level_at(tables.levels, percept.arena, percept.placement)
        nav = nav_at(tables.navs, percept.arena)
        command, survey = state.commands[world, seat], tables.surveys[percept.arena]
        return Bot(mind, percept, command, level, nav, survey)

    def keep_only(self, wanted: Iterable[Arena]) -> None:
        """Let go of the arenas that are neither wanted nor being played in."""
        rules, old = self.state.worlds["rules"], self.tables.arenas
        playing = [old[index] for index in np.unique(rules["arena"])]
        self.tables = ArenaTables([*wanted, *playing])
        numbers = np.array([self.tables.index(a) if a in self.tables else 0 for a in old])
        rules["arena"] = numbers[rules["arena"]]
        self.state.percepts["arena"] = numbers[self.state.percepts["arena"]]

    def close(self) -> None:
        self.workers.close()
        self._warn_of_overflow(self.all_worlds)

    def _warn_of_overflow(self, world_ids: Indices) -> None:
        """The tables have room for any play that we know of, so this is a last resort."""
        lost = self.state.worlds["lost"]
        if count := int(lost[world_ids].sum()):
            lost[world_ids] = 0
            message = f"{count} missiles, drops or events found their table full, and were lost."
            warnings.warn(message, RuntimeWarning, stacklevel=1)
