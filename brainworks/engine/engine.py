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
from brainworks.engine.arena_tables import Atlas
from brainworks.engine.controller import WEAPON, act_in_worlds, take_intents
from brainworks.engine.loadout import USUAL_KIT, Kit, loadout_of
from brainworks.engine.match_config import Setup, whole_ticks_ms
from brainworks.engine.state import State
from brainworks.engine.workers import Indices, Job, Workers
from brainworks.nav.graph import nav_at
from brainworks.senses.perceive import perceive_worlds
from brainworks.sim.command import KEEP_WEAPON
from brainworks.sim.tick import advance_worlds

_take_intents, _act, _think = direct(take_intents), direct(act_in_worlds), direct(think_in_worlds)
_advance, _perceive = direct(advance_worlds), direct(perceive_worlds)
SLOW_TO_COMPILE = {"bots": think_in_worlds, "senses": perceive_worlds, "rules": advance_worlds}

Spectator = Callable[["Engine"], object]


class Engine:
    """Results depend on neither the number of threads nor the other worlds in the batch."""

    def __init__(self, worlds: int, threads: int = 1) -> None:
        self.state = State.blank(worlds, 2)
        self.atlas = Atlas()
        self.workers = Workers(threads)
        self.everyone: Indices = np.arange(worlds, dtype=np.int64)
        self.spectator: Spectator | None = None  # is shown every tick
        compile_aside("brainworks.engine.precompile", SLOW_TO_COMPILE)

    @property
    def stages(self) -> dict[str, Job]:
        """A tick's stages, in their order."""
        return {
            "bots": self._think,
            "hands": self._act,
            "rules": self._rule,
            "senses": self._perceive,
        }

    def reset(self, chosen: Indices, setups: Sequence[Setup]) -> None:
        """Start a match in each chosen world. Nothing of its last match survives."""
        self.atlas.add([setup.arena for setup in setups])
        self._report_losses(chosen)
        seats = max(len(setup.seats) for setup in setups)
        if seats > self.state.seats:
            self.state = self.state.copy(seats)
        for array in self.state:
            raw_bytes(array)[chosen] = 0
        for world, setup in zip(chosen, setups, strict=True):
            self._write_rules(world, setup)
            for seat, bot in enumerate(setup.seats):
                self._fill_seat(world, seat, bot, setup.kits[seat] if setup.kits else USUAL_KIT)
        self.workers.run(self._advance, chosen)

    def keep_only(self, wanted: Iterable[Arena]) -> None:
        """Let go of the arenas that are neither wanted nor being played in."""
        rules, old = self.state.worlds["rules"], self.atlas.arenas
        playing = [old[index] for index in np.unique(rules["arena"])]
        self.atlas = Atlas([*wanted, *playing])
        numbers = np.array([self.atlas.index(a) if a in self.atlas else 0 for a in old])
        rules["arena"] = numbers[rules["arena"]]
        self.state.percepts["arena"] = numbers[self.state.percepts["arena"]]

    def intend(self, seat: int, intents: Any, chosen: Any = None) -> None:
        """Tell the hands of one seat, or of several from that one on, what to do from now on."""
        _take_intents(self.everyone if chosen is None else chosen, seat, intents, self.state.hands)

    def step(self, ticks: int = 1, chosen: Indices | None = None, then: Job | None = None) -> None:
        """Play some ticks. A world whose match is over stands still.

        `then` is called on each slice of the worlds, while that is still in the processor's cache.
        """
        worlds = self.everyone if chosen is None else chosen
        if self.spectator:
            for _ in range(ticks):
                self.workers.run(functools.partial(self._play, 1, None), worlds)
                self.spectator(self)
            ticks = 0
        if len(worlds) == 1:
            self._play(ticks, then, worlds)
        else:
            self.workers.run(functools.partial(self._play, ticks, then), worlds)

    def consult(self, seats: range, chosen: Indices, bot: Profile, ticks: int) -> None:
        """Leave in these seats' commands what a bot would do now. It thinks along from then on.

        `ticks` is how long the advice will be held for.
        """
        state, traits = self.state, traits_of(bot)
        place = np.ix_(chosen, np.array(seats))
        known = state.hands["advised"][place] & (state.minds["traits"][place] == traits[0])
        for row, column in np.argwhere(~known).tolist():
            mind, hand = (part[chosen[row], seats[column]] for part in (state.minds, state.hands))
            mind["traits"], mind["awake"], mind["thought_until"] = traits[0], True, 0
            mind["wrist"], mind["lag"], hand["advised"] = hand["wrist"], DT * (ticks - 1), True
        self.workers.run(self._think, chosen)

    def bot(self, world: int, seat: int) -> Bot:
        """Return what one seat's faculties are given, for plain Python to look at or run."""
        state, atlas = self.state, self.atlas
        mind, percept = state.minds[world, seat], state.percepts[world, seat]
        level = level_at(atlas.levels, percept.arena, percept.placement)
        nav = nav_at(atlas.navs, percept.arena)
        command, survey = state.commands[world, seat], atlas.surveys[percept.arena]
        return Bot(mind, percept, command, level, nav, survey)

    def close(self) -> None:
        self.workers.close()
        self._report_losses(self.everyone)

    def _report_losses(self, chosen: Indices) -> None:
        """The tables have room for any play that we know of, so this is a last resort."""
        lost = self.state.worlds["lost"]
        if count := int(lost[chosen].sum()):
            lost[chosen] = 0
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
        state, atlas = self.state, self.atlas
        levels, navs = atlas.levels, atlas.navs
        _think(worlds, state.minds, state.percepts, state.commands, levels, navs, atlas.surveys)

    def _act(self, worlds: Any) -> None:
        state = self.state
        _act(worlds, state.hands, state.percepts, state.commands, state.minds)

    def _rule(self, worlds: Any) -> None:
        state = self.state
        _advance(worlds, state.worlds, state.players, state.commands, self.atlas.levels)

    def _perceive(self, worlds: Any) -> None:
        truth, players, commands, awareness, percepts, _, _ = self.state
        _perceive(worlds, truth, players, commands, awareness, percepts, self.atlas.levels)

    def _advance(self, worlds: Any) -> None:
        self._rule(worlds)
        self._perceive(worlds)

    def _write_rules(self, world: int, setup: Setup) -> None:
        rules = self.state.worlds["rules"][world]
        rules["seed"], rules["arena"] = setup.seed, self.atlas.index(setup.arena)
        rules["player_count"], rules["frag_limit"] = len(setup.seats), setup.frag_limit
        rules["start_time"] = whole_ticks_ms(setup.start_time)
        rules["time_limit"] = whole_ticks_ms(setup.time_limit)

    def _fill_seat(self, world: int, seat: int, bot: Profile | float | None, kit: Kit) -> None:
        """An agent gets the senses and the wrist of the best bot."""
        traits = traits_of(parse_bot(TOP_SKILL if bot is None else bot))[0]
        mind, hand = self.state.minds[world, seat], self.state.hands[world, seat]
        mind["traits"], mind["awake"] = traits, bot is not None
        self.state.awareness[world, seat]["acuity"] = traits["senses"]
        self.state.players[world, seat]["loadout"] = loadout_of(kit)[0]
        if kit.goal is not None:
            mind["sent_for"] = hand["goal"] = 1 + kit.goal
        if bot is None:
            hand["in_use"], hand["reaction"] = True, traits["senses"]["reaction"]
            hand["aim_speed"], hand["aim_accuracy"] = traits["aim_speed"], traits["aim_accuracy"]
            hand["intent"][WEAPON] = KEEP_WEAPON
