"""A batch of episodes. Every face of the environment is a layer on it."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Final

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from brainworks.bots.explain import explain
from brainworks.bots.profile import parse_bot
from brainworks.core.clock import DT
from brainworks.core.errors import InputError, whole
from brainworks.core.jit.calls import direct
from brainworks.core.system.memory import check_memory
from brainworks.core.system.processes import MAX_THREADS
from brainworks.engine.arena_tables import Atlas
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import warn_of_crowding
from brainworks.engine.workers import Indices, Job
from brainworks.envs.batch.episode_state import NO_SEED, Ledger
from brainworks.envs.batch.info import Report
from brainworks.envs.batch.rendering import HUMAN, RGB_ARRAY, Screen
from brainworks.envs.batch.reset import open_episode
from brainworks.envs.batch.snapshot import Snapshot, check_snapshot
from brainworks.envs.config.limits import MAX_WORLDS, check_room, select, worlds_for
from brainworks.envs.config.lineup import changed, reset_options, with_seed
from brainworks.envs.config.options import Options
from brainworks.envs.policies.base import PolicyAgent
from brainworks.envs.policies.expert import advise
from brainworks.envs.policies.runner import Rivals
from brainworks.envs.rewards.compute import settle_worlds
from brainworks.envs.rewards.task_state import Facts, judge
from brainworks.envs.spaces.actions import ACTION_KINDS
from brainworks.envs.spaces.buffer import Observations, Sheet
from brainworks.view.render.text import Image

SPARE_ATLAS_BYTES: Final = 128 * 2**20  # of arenas that are no longer in use

_settle = direct(settle_worlds)


class Episodes:
    """Actions, observations and reports have a row for each learner, world after world."""

    def __init__(self, options: Options, rows: object = 1, threads: object = 1) -> None:
        self.options, self.seats = options, range(options.learners)
        self.rows = whole("The number of environments", rows, 1, MAX_WORLDS)
        self.count = worlds_for(options, self.rows)
        check_room(options, self.rows, len(options.lineup.opponents))
        self.actions = ACTION_KINDS[options.interface.actions]
        self.engine = Engine(self.count, whole("threads", threads, 1, MAX_THREADS))
        self._atlas_budget = SPARE_ATLAS_BYTES
        warn_of_crowding(options.lineup.arenas, options.learners + len(options.lineup.opponents))
        self.screen = Screen(options.render_mode, options.render_size, options.learners)
        self.ledger, self._rivals = Ledger.blank(options, self.count), Rivals()
        self._started = False

    def set_next(self, worlds: object, given: Mapping[str, Any], seed: object) -> None:
        """Change some worlds' opponents and arena from their next episode on, or its seed."""
        chosen, changes = select(worlds, self.count), self.check_changes(given)
        first = None if seed is None else whole("A seed", seed, 0)
        for offset, world in enumerate(chosen):
            own = with_seed(changes, None if first is None else first + offset)
            self.ledger.upcoming[world] = changed(self.ledger.upcoming[world], own)

    def check_changes(self, given: object) -> dict[str, Any]:
        changes = self.options.lineup_changes(reset_options(given))
        if len(changes.get("opponents", ())) > max(self.engine.state.seats - len(self.seats), 0):
            check_room(self.options, self.rows, len(changes["opponents"]))
        if "arenas" in changes:
            self._make_room()
            self.engine.atlas.add(changes["arenas"])  # so that a bad one fails here and now
        return changes

    def reset(
        self,
        chosen: Indices,
        changes: Sequence[Mapping[str, Any]] = (),
        entropy: np.random.Generator | None = None,
    ) -> None:
        """Begin new episodes. `changes`, one for each chosen world, hold for these alone.

        A world that has never had a seed draws its first from `entropy`.
        """
        ledger, setups, reseated = self.ledger, [], False
        if self.options.lineup.arenas[-1] not in self.engine.atlas:
            self.engine.atlas.add(self.options.lineup.arenas)  # all at once, which is quicker
        for order, world in enumerate(chosen.tolist()):
            own, seated = changes[order] if changes else {}, ledger.seated[world]
            setups.append(open_episode(self.options, ledger, world, own, entropy))
            reseated = reseated or ledger.seated[world] != seated
        self.engine.reset(chosen, setups)
        self.screen.forget(chosen)
        afresh = len(changes) == self.count and all("seed" in own for own in changes)
        if reseated or afresh:
            self._rivals.seat(ledger, self.options.learners, afresh)
        ledger.accounts.totals.reshape(self.count, -1)[chosen] = 0.0
        self._settle(chosen, 0.0)
        self._started = bool(ledger.seeds.min() != NO_SEED)

    def step(self, actions: object, batched: bool, restart: bool = False) -> Observations:
        """Play one step. With `restart`, worlds that have ended begin anew instead."""
        options, engine, ended = self.options, self.engine, self.ledger.accounts.ended
        if not self._started:
            self.require_started()
        intents = self.actions.decode(actions, self.rows if batched else None)
        playing, resting = engine.everyone, None
        if 1 in ended.tobytes():  # a tenth of the time of any()
            if not restart:
                raise ResetNeeded("An episode has ended. Reset it before stepping again.")
            playing, resting = np.flatnonzero(~ended), np.flatnonzero(ended)
        before = self._facts() if options.reward else None
        sheet, seconds = self._sheet(), DT * options.interface.ticks_per_step

        def finish(worlds: Indices) -> None:
            self._settle(worlds, seconds)
            sheet.fill(worlds)

        if options.autopilot is None:
            engine.intend(0, intents)
        self._play(playing, finish)
        if options.reward or options.ending:
            judge(self.ledger.accounts, options.reward, options.ending, before, self._facts())
        if resting is not None:
            self.reset(resting)
            engine.workers.run(sheet.fill, resting)
        return sheet.rows

    def observe(self) -> Observations:
        sheet = self._sheet()
        self.engine.workers.run(sheet.fill, self.engine.everyone)
        return sheet.rows

    def restart_ended(self, observations: Observations) -> None:
        """Begin anew where episodes have ended, and put in their observations."""
        ended, sheet = np.flatnonzero(self.ledger.accounts.ended), self._sheet()
        self.reset(ended)
        self.engine.workers.run(sheet.fill, ended)
        rows = (ended[:, None] * len(self.seats) + self.seats).ravel()
        observations[rows] = sheet.rows[rows]

    def report(self) -> Report:
        return Report(self.options, self.ledger, self.engine.state)

    def expert_actions(self, skill: object) -> NDArray[Any]:
        self.require_started()
        if self.options.autopilot:
            raise InputError("An env on autopilot takes no actions, so there are none to advise.")
        everyone, interface = self.engine.everyone, self.options.interface
        return advise(self.engine, self.seats, everyone, parse_bot(skill), interface)

    def render(self) -> list[Image] | None:
        """Return a frame for each learner, if that is the render mode."""
        self.require_started()
        if self.screen.mode == RGB_ARRAY:
            check_memory(f"{self.rows:,} frames", 3 * self.rows * math.prod(self.screen.size))
            return self.screen.frames(self.engine, self.ledger.opponents)
        self.show()
        return None

    def show(self) -> None:
        """Update the window, if that is the render mode."""
        if self.screen.mode == HUMAN:
            self.screen.show(self.engine, self.ledger.opponents.tolist())

    def close(self) -> None:
        self.screen.close()
        self.engine.close()

    def explain(self, opponent: object, world: object) -> dict[str, Any]:
        self.require_started()
        row = whole("world", world, 0, self.count - 1)
        seated = self.ledger.seated[row]
        if not seated:
            raise InputError("There are no opponents in this world.")
        index = whole("opponent", opponent, 0, len(seated) - 1)
        if isinstance(seated[index], PolicyAgent):
            raise InputError(f"{seated[index].name} is a policy, and only bots explain themselves.")
        return explain(self.engine.bot(row, len(self.seats) + index))

    def get_state(self) -> Snapshot:
        self.require_started()
        arenas, state = tuple(self.engine.atlas.arenas), self.engine.state.copy()
        return Snapshot.of(self._fixed(), arenas, state, self.ledger.copy())

    def set_state(self, given: object) -> None:
        snapshot = check_snapshot(given, self._fixed())
        if tuple(self.engine.atlas.arenas[: len(snapshot.arenas)]) != snapshot.arenas:
            self.engine.atlas = Atlas(snapshot.arenas)
        self.engine.state, self.ledger = snapshot.state.copy(), snapshot.ledger.copy()
        self._rivals.seat(self.ledger, len(self.seats), afresh=True)
        self.screen.forget(range(self.count))
        self._started = True

    def require_started(self) -> None:
        if not self._started:
            raise ResetNeeded("Reset the environment first.")

    def _play(self, chosen: Indices, finish: Job) -> None:
        engine, rivals, ticks = self.engine, self._rivals, self.options.interface.ticks_per_step
        watched = self.screen.watched
        if not rivals.posts and not watched:
            engine.step(ticks, chosen, finish)
            return
        stride = 1 if watched else rivals.stride(ticks)
        for _ in range(ticks // stride):
            rivals.act(engine, self.ledger, ~self.ledger.accounts.ended)
            engine.step(stride, chosen)
            if watched:
                self.screen.note_tick(engine)
        engine.step(0, chosen, finish)

    def _settle(self, worlds: Any, seconds: float) -> None:
        atlas, percepts = self.engine.atlas, self.engine.state.percepts
        weights: Any = self.options.weights
        plans, accounts = atlas.levels.plans, self.ledger.accounts
        _settle(worlds, percepts, plans, atlas.navs, weights, seconds, accounts)

    def _facts(self) -> Facts:
        return Facts(self.engine, len(self.seats), self.options.kit.goal)

    def _sheet(self) -> Sheet:
        interface = self.options.interface
        return Sheet(self.engine, self.seats, interface.aids, interface.camera)

    def _make_room(self) -> None:
        """A curriculum may go through arenas without end."""
        if self.engine.atlas.nbytes > self._atlas_budget:
            lineups = {
                id(lineup.arenas): lineup for lineup in [self.options.lineup, *self.ledger.upcoming]
            }
            self.engine.keep_only(arena for lineup in lineups.values() for arena in lineup.arenas)
            self._atlas_budget = self.engine.atlas.nbytes + SPARE_ATLAS_BYTES

    def _fixed(self) -> dict[str, Any]:
        return self.options.fixed() | {"num_envs": self.rows}
