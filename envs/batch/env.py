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
from brainworks.core.errors import InputError, check_int
from brainworks.core.jit.calls import direct
from brainworks.core.system.memory import check_memory
from brainworks.core.system.processes import MAX_THREADS
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import warn_of_crowding
from brainworks.engine.workers import Indices, Job
from brainworks.envs.batch.episode_state import NO_SEED, EpisodeState
from brainworks.envs.batch.info import StepResults
from brainworks.envs.batch.rendering import HUMAN, RGB_ARRAY, EnvRenderer
from brainworks.envs.batch.reset import sample_episode
from brainworks.envs.batch.snapshot import Snapshot, check_snapshot
from brainworks.envs.config.limits import MAX_WORLDS, check_batch_memory, select, worlds_for
from brainworks.envs.config.lineup import changed, reset_options, with_seed
from brainworks.envs.config.options import Options
from brainworks.envs.policies.base import PolicyAgent
from brainworks.envs.policies.expert import expert_actions
from brainworks.envs.policies.runner import PolicyRunner
from brainworks.envs.rewards.compute import compute_rewards
from brainworks.envs.rewards.task_state import TaskState, apply_task_functions
from brainworks.envs.spaces.actions import ACTION_KINDS
from brainworks.envs.spaces.buffer import ObservationBuffer, Observations
from brainworks.view.render.text import Image

SPARE_TABLE_BYTES: Final = 128 * 2**20  # of arenas that are no longer in use

_settle = direct(compute_rewards)


class BatchedEnv:
    """Actions, observations and reports have a row for each learner, world after world."""

    def __init__(self, options: Options, rows: object = 1, threads: object = 1) -> None:
        self.options, self.seats = options, range(options.learners)
        self.rows = check_int("The number of environments", rows, 1, MAX_WORLDS)
        self.count = worlds_for(options, self.rows)
        check_batch_memory(options, self.rows, len(options.lineup.opponents))
        self.actions = ACTION_KINDS[options.interface.actions]
        self.engine = Engine(self.count, check_int("threads", threads, 1, MAX_THREADS))
        self._table_budget = SPARE_TABLE_BYTES
        warn_of_crowding(options.lineup.arenas, options.learners + len(options.lineup.opponents))
        self.screen = EnvRenderer(options.render_mode, options.render_size, options.learners)
        self.episode_state, self._rivals = EpisodeState.blank(options, self.count), PolicyRunner()
        self._started = False

    def set_next(self, worlds: object, given: Mapping[str, Any], seed: object) -> None:
        """Change some worlds' opponents and arena from their next episode on, or its seed."""
        world_ids, changes = select(worlds, self.count), self.check_changes(given)
        first = None if seed is None else check_int("A seed", seed, 0)
        for offset, world in enumerate(world_ids):
            own = with_seed(changes, None if first is None else first + offset)
            self.episode_state.upcoming[world] = changed(self.episode_state.upcoming[world], own)

    def check_changes(self, given: object) -> dict[str, Any]:
        changes = self.options.lineup_changes(reset_options(given))
        if len(changes.get("opponents", ())) > max(self.engine.state.seats - len(self.seats), 0):
            check_batch_memory(self.options, self.rows, len(changes["opponents"]))
        if "arenas" in changes:
            self._make_room()
            self.engine.tables.add(changes["arenas"])  # so that a bad one fails here and now
        return changes

    def reset(
        self,
        world_ids: Indices,
        changes: Sequence[Mapping[str, Any]] = (),
        entropy: np.random.Generator | None = None,
    ) -> None:
        """Begin new episodes. `changes`, one for each chosen world, hold for these alone.

        A world that has never had a seed draws its first from `entropy`.
        """
        episode_state, configs, reseated = self.episode_state, [], False
        if self.options.lineup.arenas[-1] not in self.engine.tables:
            self.engine.tables.add(self.options.lineup.arenas)  # all at once, which is quicker
        for order, world in enumerate(world_ids.tolist()):
            own, seated = changes[order] if changes else {}, episode_state.seated[world]
            configs.append(sample_episode(self.options, episode_state, world, own, entropy))
            reseated = reseated or episode_state.seated[world] != seated
        self.engine.reset(world_ids, configs)
        self.screen.forget(world_ids)
        afresh = len(changes) == self.count and all("seed" in own for own in changes)
        if reseated or afresh:
            self._rivals.seat(episode_state, self.options.learners, afresh)
        episode_state.buffers.totals.reshape(self.count, -1)[world_ids] = 0.0
        self._settle(world_ids, 0.0)
        self._started = bool(episode_state.seeds.min() != NO_SEED)

    def step(self, actions: object, batched: bool, restart: bool = False) -> Observations:
        """Play one step. With `restart`, worlds that have ended begin anew instead."""
        options, engine, ended = self.options, self.engine, self.episode_state.buffers.ended
        if not self._started:
            self.require_started()
        controls = self.actions.decode(actions, self.rows if batched else None)
        playing, resting = engine.all_worlds, None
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
            engine.set_controls(0, controls)
        self._play(playing, finish)
        if options.reward or options.ending:
            apply_task_functions(
                self.episode_state.buffers, options.reward, options.ending, before, self._facts()
            )
        if resting is not None:
            self.reset(resting)
            engine.workers.run(sheet.fill, resting)
        return sheet.rows

    def observe(self) -> Observations:
        sheet = self._sheet()
        self.engine.workers.run(sheet.fill, self.engine.all_worlds)
        return sheet.rows

    def restart_ended(self, observations: Observations) -> None:
        """Begin anew where episodes have ended, and put in their observations."""
        ended, sheet = np.flatnonzero(self.episode_state.buffers.ended), self._sheet()
        self.reset(ended)
        self.engine.workers.run(sheet.fill, ended)
        rows = (ended[:, None] * len(self.seats) + self.seats).ravel()
        observations[rows] = sheet.rows[rows]

    def report(self) -> StepResults:
        return StepResults(self.options, self.episode_state, self.engine.state)

    def expert_actions(self, skill: object) -> NDArray[Any]:
        self.require_started()
        if self.options.autopilot:
            raise InputError("An env on autopilot takes no actions, so there are none to advise.")
        all_worlds, interface = self.engine.all_worlds, self.options.interface
        return expert_actions(self.engine, self.seats, all_worlds, parse_bot(skill), interface)

    def render(self) -> list[Image] | None:
        """Return a frame for each learner, if that is the render mode."""
        self.require_started()
        if self.screen.mode == RGB_ARRAY:
            check_memory(f"{self.rows:,} frames", 3 * self.rows * math.prod(self.screen.size))
            return self.screen.frames(self.engine, self.episode_state.opponents)
        self.show()
        return None

    def show(self) -> None:
        """Update the window, if that is the render mode."""
        if self.screen.mode == HUMAN:
            self.screen.show(self.engine, self.episode_state.opponents.tolist())

    def close(self) -> None:
        self.screen.close()
        self.engine.close()

    def explain(self, opponent: object, world: object) -> dict[str, Any]:
        self.require_started()
        row = check_int("world", world, 0, self.count - 1)
        seated = self.episode_state.seated[row]
        if not seated:
            raise InputError("There are no opponents in this world.")
        index = check_int("opponent", opponent, 0, len(seated) - 1)
        if isinstance(seated[index], PolicyAgent):
            raise InputError(f"{seated[index].name} is a policy, and only bots explain themselves.")
        return explain(self.engine.bot(row, len(self.seats) + index))

    def get_state(self) -> Snapshot:
        self.require_started()
        arenas, state = tuple(self.engine.tables.arenas), self.engine.state.copy()
        return Snapshot.of(self._fixed(), arenas, state, self.episode_state.copy())

    def set_state(self, given: object) -> None:
        snapshot = check_snapshot(given, self._fixed())
        if tuple(self.engine.tables.arenas[: len(snapshot.arenas)]) != snapshot.arenas:
            self.engine.tables = ArenaTables(snapshot.arenas)
        self.engine.state, self.episode_state = snapshot.state.copy(), snapshot.episode_state.copy()
        self._rivals.seat(self.episode_state, len(self.seats), afresh=True)
        self.screen.forget(range(self.count))
        self._started = True

    def require_started(self) -> None:
        if not self._started:
            raise ResetNeeded("Reset the environment first.")

    def _play(self, world_ids: Indices, finish: Job) -> None:
        engine, rivals, ticks = self.engine, self._rivals, self.options.interface.ticks_per_step
        watched = self.screen.watched
        if not rivals.posts and not watched:
            engine.step(ticks, world_ids, finish)
            return
        stride = 1 if watched else rivals.stride(ticks)
        for _ in range(ticks // stride):
            rivals.act(engine, self.episode_state, ~self.episode_state.buffers.ended)
            engine.step(stride, world_ids)
            if watched:
                self.screen.note_tick(engine)
        engine.step(0, world_ids, finish)

    def _settle(self, worlds: Any, seconds: float) -> None:
        tables, percepts = self.engine.tables, self.engine.state.percepts
        weights: Any = self.options.weights
        map_entities, buffers = tables.levels.map_entities, self.episode_state.buffers
        _settle(worlds, percepts, map_entities, tables.navs, weights, seconds, buffers)

    def _facts(self) -> TaskState:
        return TaskState(self.engine, len(self.seats), self.options.loadout.goal)

    def _sheet(self) -> ObservationBuffer:
        interface = self.options.interface
        return ObservationBuffer(self.engine, self.seats, interface.aids, interface.camera)

    def _make_room(self) -> None:
        """A curriculum may go through arenas without end."""
        if self.engine.tables.nbytes > self._table_budget:
            lineups = {
                id(lineup.arenas): lineup
                for lineup in [self.options.lineup, *self.episode_state.upcoming]
            }
            self.engine.keep_only(arena for lineup in lineups.values() for arena in lineup.arenas)
            self._table_budget = self.engine.tables.nbytes + SPARE_TABLE_BYTES

    def _fixed(self) -> dict[str, Any]:
        return self.options.fixed() | {"num_envs": self.rows}
