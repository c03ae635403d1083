"""The engine: a batch of independent worlds, stepped together."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.kinds import GAUNTLET, MACHINEGUN
from brainworks.arena.level import level_at
from brainworks.arena.model import Arena
from brainworks.bots.mind import Bot
from brainworks.bots.profile import Profile, parse_bot, traits_of
from brainworks.bots.skill import TOP_SKILL
from brainworks.bots.think import think_in_worlds
from brainworks.core.records import raw_bytes
from brainworks.engine.atlas import Atlas
from brainworks.engine.hand import WEAPON, act_in_worlds
from brainworks.engine.setup import Setup, whole_ticks_ms
from brainworks.engine.state import State
from brainworks.engine.workers import Indices, Workers
from brainworks.nav.graph import nav_at
from brainworks.senses.perceive import perceive_worlds
from brainworks.sim.command import KEEP_WEAPON
from brainworks.sim.status import SPAWN_HEALTH
from brainworks.sim.tick import advance_worlds

SPAWN_BULLETS = 100


class Engine:
    """Results depend on neither the number of threads nor the other worlds in the batch."""

    def __init__(self, worlds: int, threads: int = 1) -> None:
        self.state = State.blank(worlds, 2)
        self.atlas = Atlas()
        self.workers = Workers(threads)
        self.everyone: Indices = np.arange(worlds, dtype=np.int64)

    def reset(self, chosen: Indices, setups: Sequence[Setup]) -> None:
        """Start a match in each chosen world. Nothing of its last match survives."""
        self.atlas.add([setup.arena for setup in setups])
        seats = max(len(setup.seats) for setup in setups)
        if seats > self.state.seats:
            self.state = self.state.copy(seats)
        for array in self.state:
            raw_bytes(array)[chosen] = 0
        for world, setup in zip(chosen, setups, strict=True):
            self._write_rules(world, setup)
            for seat, bot in enumerate(setup.seats):
                self._fill_seat(world, seat, bot)
        self.workers.run(self._advance, chosen)

    def keep_only(self, wanted: Iterable[Arena]) -> None:
        """Let go of the arenas that are neither wanted nor being played in."""
        rules, old = self.state.worlds["rules"], self.atlas.arenas
        playing = [old[index] for index in np.unique(rules["arena"])]
        self.atlas = Atlas([*wanted, *playing])
        numbers = np.array([self.atlas.index(a) if a in self.atlas else 0 for a in old])
        rules["arena"] = numbers[rules["arena"]]
        self.state.percepts["arena"] = numbers[self.state.percepts["arena"]]

    def intend(self, seat: int, intents: NDArray[np.float64]) -> None:
        """Tell the hand in one seat of every world what to do from now on."""
        hands = self.state.hands[:, seat]
        hands["intent"] = intents
        hands["turned_pitch"] = hands["turned_yaw"] = 0.0

    def step(self, ticks: int = 1, chosen: Indices | None = None) -> None:
        """Play some ticks. A world whose match is over stands still."""

        def play(worlds: Indices) -> None:
            for _ in range(ticks):
                self._decide(worlds)
                self._advance(worlds)

        self.workers.run(play, self.everyone if chosen is None else chosen)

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

    def _decide(self, worlds: Any) -> None:
        state, atlas = self.state, self.atlas
        known = atlas.levels, atlas.navs, atlas.surveys
        think_in_worlds(worlds, state.minds, state.percepts, state.commands, *known)
        act_in_worlds(worlds, state.hands, state.percepts, state.commands)

    def _advance(self, worlds: Any) -> None:
        state, levels = self.state, self.atlas.levels
        truth = state.worlds, state.players, state.commands
        advance_worlds(worlds, *truth, levels)
        perceive_worlds(worlds, *truth, state.awareness, state.percepts, levels)

    def _write_rules(self, world: int, setup: Setup) -> None:
        rules = self.state.worlds["rules"][world]
        rules["seed"], rules["arena"] = setup.seed, self.atlas.index(setup.arena)
        rules["player_count"], rules["frag_limit"] = len(setup.seats), setup.frag_limit
        rules["start_time"] = whole_ticks_ms(setup.start_time)
        rules["time_limit"] = whole_ticks_ms(setup.time_limit)
        loadout = self.state.players["loadout"][world]
        loadout["health"], loadout["weapon"] = SPAWN_HEALTH, MACHINEGUN
        loadout["owns"][:, [GAUNTLET, MACHINEGUN]] = 1
        loadout["ammo"][:, MACHINEGUN] = SPAWN_BULLETS

    def _fill_seat(self, world: int, seat: int, bot: Profile | float | None) -> None:
        """An agent gets the senses and the wrist of the best bot."""
        traits = traits_of(parse_bot(TOP_SKILL if bot is None else bot))[0]
        mind, hand = self.state.minds[world, seat], self.state.hands[world, seat]
        mind["traits"], mind["awake"] = traits, bot is not None
        self.state.awareness[world, seat]["acuity"] = traits["senses"]
        if bot is None:
            hand["in_use"], hand["reaction"] = True, traits["senses"]["reaction"]
            hand["aim_speed"], hand["aim_accuracy"] = traits["aim_speed"], traits["aim_accuracy"]
            hand["intent"][WEAPON] = KEEP_WEAPON
