"""The engine: a batch of independent worlds, stepped together."""

import functools
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from brainworks.arena.level import level_at
from brainworks.arena.model import Arena
from brainworks.bots.mind import Bot
from brainworks.bots.profile import Profile, parse_bot, traits_of
from brainworks.bots.skill import TOP_SKILL
from brainworks.bots.think import think_in_worlds
from brainworks.core.clock import DT
from brainworks.core.jit.calls import direct
from brainworks.core.jit.first_run import compile_aside
from brainworks.core.jit.records import raw_bytes
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.controller import WEAPON, store_controls, write_commands
from brainworks.engine.loadout import DEFAULT_LOADOUT, LoadoutConfig, loadout_record
from brainworks.engine.match_config import MatchConfig, whole_ticks_ms
from brainworks.engine.state import State
from brainworks.engine.workers import Indices, Job, Workers
from brainworks.nav.graph import nav_at
from brainworks.senses.perceive import perceive_worlds
from brainworks.sim.command import KEEP_WEAPON
from brainworks.sim.tick import advance_worlds

_take_intents, _act, _think = (
    direct(store_controls),
    direct(write_commands),
    direct(think_in_worlds),
)
_advance, _perceive = direct(advance_worlds), direct(perceive_worlds)
SLOW_TO_COMPILE = {"bots": think_in_worlds, "senses": perceive_worlds, "rules": advance_worlds}

Spectator = Callable[["Engine"], object]


class Engine:
    """Results depend on neither the number of threads nor the other worlds in the batch."""

    def __init__(self, worlds: int, threads: int = 1) -> None:
        self.state = State.blank(worlds, 2)
        self.tables = ArenaTables()
        self.workers = Workers(threads)
        self.all_worlds: Indices = np.arange(worlds, dtype=np.int64)
        self.spectator: Spectator | None = None  # is shown every tick
        compile_aside("brainworks.engine.precompile", SLOW_TO_COMPILE)

    @property
    def stages(self) -> dict[str, Job]:
        """A tick's stages, in their order."""
        return {
            "bots": self._think,
            "controllers": self._act,
            "rules": self._rule,
            "senses": self._perceive,
        }

    def reset(self, world_ids: Indices, configs: Sequence[MatchConfig]) -> None:
        """Start a match in each chosen world. Nothing of its last match survives."""
        self.tables.add([config.arena for config in configs])
        self._report_losses(world_ids)
        seats = max(len(config.seats) for config in configs)
        if seats > self.state.seats:
            self.state = self.state.copy(seats)
        for array in self.state:
            raw_bytes(array)[world_ids] = 0
        for world, config in zip(world_ids, configs, strict=True):
            self._write_rules(world, config)
            for seat, bot in enumerate(config.seats):
                self._fill_seat(
                    world, seat, bot, config.loadouts[seat] if config.loadouts else DEFAULT_LOADOUT
                )
        self.workers.run(self._advance, world_ids)

    def keep_only(self, wanted: Iterable[Arena]) -> None:
        """Let go of the arenas that are neither wanted nor being played in."""
        rules, old = self.state.worlds["rules"], self.tables.arenas
        playing = [old[index] for index in np.unique(rules["arena"])]
        self.tables = ArenaTables([*wanted, *playing])
        numbers = np.array([self.tables.index(a) if a in self.tables else 0 for a in old])
        rules["arena"] = numbers[rules["arena"]]
        self.state.percepts["arena"] = numbers[self.state.percepts["arena"]]

    def set_controls(self, seat: int, controls: Any, world_ids: Any = None) -> None:
        """Tell the hands of one seat, or of several from that one on, what to do from now on."""
        _take_intents(
            self.all_worlds if world_ids is None else world_ids,
            seat,
            controls,
            self.state.controllers,
        )

    def step(
        self, ticks: int = 1, world_ids: Indices | None = None, then: Job | None = None
    ) -> None:
        """Play some ticks. A world whose match is over stands still.

        `then` is called on each slice of the worlds, while that is still in the processor's cache.
        """
        worlds = self.all_worlds if world_ids is None else world_ids
        if self.spectator:
            for _ in range(ticks):
                self.workers.run(functools.partial(self._play, 1, None), worlds)
                self.spectator(self)
            ticks = 0
        if len(worlds) == 1:
            self._play(ticks, then, worlds)
        else:
            self.workers.run(functools.partial(self._play, ticks, then), worlds)

    def consult(self, seats: range, world_ids: Indices, bot: Profile, ticks: int) -> None:
        """Leave in these seats' commands what a bot would do now. It thinks along from then on.

        `ticks` is how long the advice will be held for.
        """
        state, traits = self.state, traits_of(bot)
        place = np.ix_(world_ids, np.array(seats))
        known = state.controllers["has_expert"][place] & (state.minds["traits"][place] == traits[0])
        for row, column in np.argwhere(~known).tolist():
            mind, controller = (
                part[world_ids[row], seats[column]] for part in (state.minds, state.controllers)
            )
            mind["traits"], mind["awake"], mind["thought_until"] = traits[0], True, 0
            mind["wrist"], mind["lag"], controller["has_expert"] = (
                controller["wrist"],
                DT * (ticks - 1),
                True,
            )
        self.workers.run(self._think, world_ids)

    def bot(self, world: int, seat: int) -> Bot:
        """Return what one seat's faculties are given, for plain Python to look at or run."""
        state, tables = self.state, self.tables
        mind, percept = state.minds[world, seat], state.percepts[world, seat]
        level = level_at(tables.levels, percept.arena, percept.placement)
        nav = nav_at(tables.navs, percept.arena)
        command, survey = state.commands[world, seat], tables.surveys[percept.arena]
        return Bot(mind, percept, command, level, nav, survey)

    def close(self) -> None:
        self.workers.close()
        self._report_losses(self.all_worlds)

    def _report_losses(self, world_ids: Indices) -> None:
        """The tables have room for any play that we know of, so this is a last resort."""
        lost = self.state.worlds["lost"]
        if count := int(lost[world_ids].sum()):
            lost[world_ids] = 0
            message = f"{count} missiles, drops or events found their table full, and were lost."
            warnings.warn(message, RuntimeWarning, stacklevel=1)

    def _play(self, ticks: int, then: Job | None, worlds: Indices) -> None:
        for _ in range(ticks):
            self._think(worlds)
            self._act(worlds)
            self._rule(worlds)
            self._perceive(worlds)
        if then:
            then(worlds)

    def _think(self, worlds: Any) -> None:
        state, tables = self.state, self.tables
        levels, navs = tables.levels, tables.navs
        _think(worlds, state.minds, state.percepts, state.commands, levels, navs, tables.surveys)

    def _act(self, worlds: Any) -> None:
        state = self.state
        _act(worlds, state.controllers, state.percepts, state.commands, state.minds)

    def _rule(self, worlds: Any) -> None:
        state = self.state
        _advance(worlds, state.worlds, state.players, state.commands, self.tables.levels)

    def _perceive(self, worlds: Any) -> None:
        truth, players, commands, awareness, percepts, _, _ = self.state
        _perceive(worlds, truth, players, commands, awareness, percepts, self.tables.levels)

    def _advance(self, worlds: Any) -> None:
        self._rule(worlds)
        self._perceive(worlds)

    def _write_rules(self, world: int, config: MatchConfig) -> None:
        rules = self.state.worlds["rules"][world]
        rules["seed"], rules["arena"] = config.seed, self.tables.index(config.arena)
        rules["player_count"], rules["frag_limit"] = len(config.seats), config.frag_limit
        rules["start_time"] = whole_ticks_ms(config.start_time)
        rules["time_limit"] = whole_ticks_ms(config.time_limit)

    def _fill_seat(
        self, world: int, seat: int, bot: Profile | float | None, loadout: LoadoutConfig
    ) -> None:
        """An agent gets the senses and the wrist of the best bot."""
        traits = traits_of(parse_bot(TOP_SKILL if bot is None else bot))[0]
        mind, controller = self.state.minds[world, seat], self.state.controllers[world, seat]
        mind["traits"], mind["awake"] = traits, bot is not None
        self.state.awareness[world, seat]["acuity"] = traits["senses"]
        self.state.players[world, seat]["loadout"] = loadout_record(loadout)[0]
        if loadout.goal is not None:
            mind["sent_for"] = controller["goal"] = 1 + loadout.goal
        if bot is None:
            controller["in_use"], controller["reaction"] = True, traits["senses"]["reaction"]
            controller["aim_speed"], controller["aim_accuracy"] = (
                traits["aim_speed"],
                traits["aim_accuracy"],
            )
            controller["controls"][WEAPON] = KEEP_WEAPON
