"""The batched environment. The API of every RL library is a thin layer on it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from brainworks.bots.explain import explain
from brainworks.core.clock import DT
from brainworks.core.errors import InputError, check_int
from brainworks.core.jit.calls import direct
from brainworks.core.jit.first_run import precompile
from brainworks.core.system.memory import check_memory
from brainworks.core.system.processes import MAX_THREADS
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.engine import Engine
from brainworks.engine.loadout import DEFAULT_LOADOUT
from brainworks.engine.match_config import warn_of_crowding
from brainworks.engine.rules import arena_under
from brainworks.engine.workers import Indices
from brainworks.envs.batch.episode_state import NO_SEED, EpisodeState
from brainworks.envs.batch.events import EventLog
from brainworks.envs.batch.info import StepResults
from brainworks.envs.batch.precompile import env_warm_ups
from brainworks.envs.batch.rendering import EnvRenderer
from brainworks.envs.batch.reset import sample_episode
from brainworks.envs.batch.snapshot import Snapshot, check_snapshot
from brainworks.envs.batch.teachers import Teachers
from brainworks.envs.config.limits import MAX_WORLDS, check_batch_memory, select, worlds_for
from brainworks.envs.config.lineup import Lineup, changed, reset_options, with_seed
from brainworks.envs.config.options import Options
from brainworks.envs.config.render_modes import HUMAN, RGB_ARRAY
from brainworks.envs.policies.base import PolicyAgent
from brainworks.envs.policies.runner import PolicyRunner
from brainworks.envs.rewards.compute import compute_rewards
from brainworks.envs.rewards.task_state import TaskState, apply_task_functions
from brainworks.envs.spaces.buffer import ObservationBuffer
from brainworks.envs.spaces.rows import Observations, put, rows_of, take
from brainworks.view.camera_sense import EngineCamera
from brainworks.view.render.text import Image

if TYPE_CHECKING:
    from brainworks.envs.batch.replays import EpisodeRecorder

SPARE_TABLE_BYTES: Final = 128 * 2**20  # of arenas that are no longer in use

_compute_rewards = direct(compute_rewards)


class BatchedEnv:
    """A batch of episodes. Actions, observations and results have a row for each learner.

    Attributes:
        options: The user's, checked.
        num_envs: The number of learners, which lie world after world.
        num_worlds: The number of worlds.
        seats: The learners' seats in each world. The opponents take those after them.
        engine: Plays the worlds.
        episode_state: Each world's seed, arena and opponents, and its last rewards.
        results: The last step's rewards, flags and infos.
        replays: Records some of the worlds' episodes, if that has been asked for.
    """

    def __init__(self, options: Options, num_envs: object = 1, threads: object = 1) -> None:
        self.options, self.seats = options, range(options.learners)
        self.last_actions: object = None  # as they were given
        self.num_envs = check_int("The number of environments", num_envs, 1, MAX_WORLDS)
        self.num_worlds = worlds_for(options, self.num_envs)
        opponents, threads = options.lineup.seated, check_int("threads", threads, 1, MAX_THREADS)
        check_batch_memory(options, self.num_envs, len(opponents))
        warn_of_crowding(options.lineup.played_arenas(), options.learners + len(opponents))
        players, arenas = (*opponents, options.autopilot), options.lineup.played_arenas()
        precompile(env_warm_ups(options.interface, players, arenas))
        self.action_set = options.interface.action_set
        self.engine = Engine(self.num_worlds, threads)
        self.episode_state = EpisodeState.blank(options, self.num_worlds)
        self._events = EventLog(self.engine) if options.events else None
        self.results = StepResults(options, self.episode_state, self.engine, self._events)
        self.replays: EpisodeRecorder | None = None
        self._policies = PolicyRunner()  # of the opponents, and any autopilot
        self._seated_policies: PolicyRunner | None = None  # the same, while it runs any
        self._teachers = Teachers()
        self._camera = EngineCamera(self.engine)
        self._renderer = EnvRenderer(options.render_mode, options.render_size, options.learners)
        self._step_observations = self.new_observation_buffer()
        self._step_seconds = DT * options.interface.ticks_per_step
        self._table_budget = SPARE_TABLE_BYTES
        self._started = False

    def step(self, actions: object, batched: bool = True, autoreset: bool = False) -> Observations:
        """Play one step, and return its observations. `results` then has the rewards and flags.

        Args:
            actions: One for each learner.
            batched: False if `actions` is the bare action of the only learner.
            autoreset: Worlds that were done before this step begin anew, in place of playing.
                Without it, any such world raises ResetNeeded.
        """
        options, engine = self.options, self.engine
        self.require_started()

        # Decode the actions into controls, for the learners' seats. On autopilot another sits
        # there, and the actions are only checked.
        controls = self.action_set.decode(actions, self.num_envs if batched else None)
        self.last_actions = actions
        playing_ids, done_ids = engine.all_worlds, None
        if self.results.any_done():
            playing_ids, done_ids = self._split_off_done_worlds(autoreset)
        if options.autopilot is None:
            engine.set_controls(self.seats.start, controls)

        # Play the ticks, opponents included. After the last, compute the rewards and observe.
        task_state_before = self._task_state() if options.reward_fn else None
        observations = self._step_observations
        observations.renew(engine.seat_view())
        stages = self._compute_rewards, observations.observe
        if self._events:
            self._events.begin_step(playing_ids)
        ticks = options.interface.ticks_per_step
        if self.replays and self.replays.is_recording:
            with engine.watched_by(self.replays):
                engine.step(ticks, playing_ids, stages, self._seated_policies)
        else:
            engine.step(ticks, playing_ids, stages, self._seated_policies)

        # A task's own Python functions, if any, replace the reward or end the episode.
        if options.reward_fn or options.ending_fn:
            functions = options.reward_fn, options.ending_fn
            states = task_state_before, self._task_state()
            apply_task_functions(self.episode_state.buffers, *functions, *states)
        if options.max_episode_steps:
            self.episode_state.count_step(playing_ids, options.max_episode_steps)

        if self.replays:
            self.replays.finish(np.flatnonzero(self.episode_state.buffers.done).tolist())

        # Autoreset: the worlds that sat this step out show a new episode's first observation.
        if done_ids is not None:
            self.reset(done_ids)
            observations.view = engine.seat_view()  # more players mean new arrays
            engine.workers.run(observations.observe, done_ids)
        if frames := self.episode_state.frames:
            rows = rows_of(playing_ids, len(self.seats))
            frames.push(rows, take(observations.rows, rows), fresh=False)
            return self.observe()
        return observations.rows

    def reset(
        self,
        world_ids: Indices,
        changes: Sequence[Mapping[str, Any]] = (),
        np_random: np.random.Generator | None = None,
    ) -> None:
        """Begin new episodes in some worlds.

        Args:
            world_ids: The worlds.
            changes: For each, fields of its Lineup that hold for this episode alone.
            np_random: Gives a first seed to any world that has never had one.
        """
        episodes, configs, reseated = self.episode_state, [], False
        if self.replays:
            self.replays.finish(world_ids.tolist())
        lineup = self.options.lineup
        if arena_under(lineup.rules[-1], lineup.arenas[-1]) not in self.engine.tables:
            self.engine.tables.add(lineup.played_arenas())  # all at once, which is quicker
        for order, world in enumerate(world_ids.tolist()):
            own, seated = changes[order] if changes else {}, episodes.seated[world]
            configs.append(sample_episode(self.options, episodes, world, own, np_random))
            reseated = reseated or episodes.seated[world] != seated
        self.engine.reset(world_ids, configs)
        self._renderer.forget(world_ids)
        all_seeded = len(changes) == self.num_worlds and all("seed" in own for own in changes)
        if reseated or all_seeded or not self._started:
            self._seat_policies(restart=all_seeded)
        episodes.buffers.term_totals.reshape(self.num_worlds, -1)[world_ids] = 0.0
        self._compute_rewards(world_ids, steps=0)
        self._started = bool(episodes.seeds.min() != NO_SEED)
        if episodes.frames:
            first = self.new_observation_buffer().observe_only(world_ids)
            episodes.frames.push(rows_of(world_ids, len(self.seats)), first, fresh=True)
        if self._events:
            self._events.begin_episodes(world_ids)
        if self.replays:
            self.replays.begin(world_ids.tolist(), episodes)

    def reset_done(self, observations: Observations) -> None:
        """Same-step autoreset: begin anew where episodes are done, and replace their rows."""
        done = np.flatnonzero(self.episode_state.buffers.done)
        self.reset(done)
        put(observations, rows_of(done, len(self.seats)), self.observe(done))

    def observe(self, world_ids: Indices | None = None) -> Observations:
        """Return new observations of some worlds, or of all."""
        world_ids = self.engine.all_worlds if world_ids is None else world_ids
        if frames := self.episode_state.frames:
            return take(frames.frames, rows_of(world_ids, len(self.seats)))
        return self.new_observation_buffer().observe_only(world_ids)

    def set_next_episode(self, worlds: object, given: Mapping[str, Any], seed: object) -> None:
        """Change some worlds' line-up from their next episode on, or that episode's seed."""
        world_ids = select(worlds, self.num_worlds)
        first = None if seed is None else check_int("A seed", seed, 0)
        changes = self.check_changes(given, world_ids)
        upcoming = self.episode_state.upcoming
        for offset, world in enumerate(world_ids):
            own = with_seed(changes, None if first is None else first + offset)
            upcoming[world] = changed(upcoming[world], own)

    def check_changes(
        self, given: object, world_ids: Iterable[int] | None = None
    ) -> dict[str, Any]:
        """Check the options of a reset or a curriculum, and return them as fields of a Lineup."""
        changes = self.options.lineup_changes(reset_options(given))
        if len(changes.get("opponents", ())) > max(self.engine.state.seats - len(self.seats), 0):
            check_batch_memory(self.options, self.num_envs, len(changes["opponents"]))
        if changes.keys() & {"arenas", "rules"}:
            self._drop_unused_arenas()
            upcoming = self.episode_state.upcoming
            lineups = upcoming if world_ids is None else [upcoming[world] for world in world_ids]
            for lineup in _distinct(lineups):  # so that a bad one fails here and now
                self.options.check_loadouts(lineup := changed(lineup, changes))
                self.engine.tables.add(lineup.played_arenas())
        return changes

    def expert_actions(self, teacher: object) -> NDArray[Any]:
        self.require_started()
        if self.options.autopilot:
            raise InputError("An env on autopilot takes no actions, so there are none to advise.")
        return self._teachers.advise(teacher, self.engine, self.seats, self.options.interface)

    def record_replays(
        self, folder: object, worlds: object, trigger: Callable[[int], bool] | None, name: object
    ) -> "EpisodeRecorder":
        from brainworks.envs.batch.replays import EpisodeRecorder  # imports pydantic

        world_ids = select(worlds, self.num_worlds)
        recorder = EpisodeRecorder(self.options, self.engine, world_ids, folder, trigger, name)
        self._finish_replays()
        self.replays = recorder
        return self.replays

    def get_rules(self, world: object) -> dict[str, Any]:
        self.require_started()
        return self.episode_state.rules[check_int("world", world, 0, self.num_worlds - 1)].as_data()

    def explain(self, opponent: object, world: object) -> dict[str, Any]:
        self.require_started()
        row = check_int("world", world, 0, self.num_worlds - 1)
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
        return Snapshot.of(self._fixed_options(), arenas, state, self.episode_state.copy())

    def set_state(self, given: object) -> None:
        snapshot = check_snapshot(given, self._fixed_options())
        if tuple(self.engine.tables.arenas[: len(snapshot.arenas)]) != snapshot.arenas:
            self.engine.tables = ArenaTables(snapshot.arenas)
        self.engine.state, self.episode_state = snapshot.state.copy(), snapshot.episode_state.copy()
        self.results = StepResults(self.options, self.episode_state, self.engine, self._events)
        self._teachers = Teachers()
        self._finish_replays()
        self._seat_policies(restart=True)
        self._renderer.forget(range(self.num_worlds))
        self._started = True

    def render(self) -> list[Image] | None:
        """Return a frame for each learner, if that is the render mode."""
        self.require_started()
        if self._renderer.mode == RGB_ARRAY:
            frame_bytes = 3 * math.prod(self._renderer.size)
            check_memory(f"{self.num_envs:,} frames", self.num_envs * frame_bytes)
            return self._renderer.frames(self.engine, self.episode_state.seated_names())
        self.update_window()
        return None

    def update_window(self) -> None:
        """Show the latest tick, if the render mode is "human"."""
        if self._renderer.mode == HUMAN:
            self._renderer.show(self.engine, self.episode_state.seated_names())

    def close(self) -> None:
        self._finish_replays()
        self._renderer.close()
        self.engine.close()

    def require_started(self) -> None:
        if not self._started:
            raise ResetNeeded("Reset the environment first.")

    def new_observation_buffer(self) -> ObservationBuffer:
        view = self.engine.seat_view()
        return ObservationBuffer(view, self._camera, self.seats, self.options.interface)

    def _finish_replays(self) -> None:
        if self.replays:
            self.replays.finish(range(self.num_worlds))

    def _seat_policies(self, restart: bool) -> None:
        learners = (self.options.autopilot,) * len(self.seats)
        self._policies.assign((learners + own for own in self.episode_state.seated), 0, restart)
        self._seated_policies = self._policies or None  # asked here, and not at every step

    def _split_off_done_worlds(self, autoreset: bool) -> tuple[Indices, Indices]:
        """Return the worlds that play this step, and those that are done."""
        if not autoreset:
            raise ResetNeeded("An episode has ended. Reset it before stepping again.")
        done = self.episode_state.buffers.done
        return np.flatnonzero(~done), np.flatnonzero(done)

    def _compute_rewards(self, world_ids: Indices, steps: int = 1) -> None:
        engine = self.engine
        _compute_rewards(
            world_ids,
            engine.state.percepts,
            engine.tables.levels.map_entities,
            engine.tables.navs,
            self.options.weights,
            self.options.team_spirit,
            steps * self._step_seconds,
            self.episode_state.buffers,
        )

    def _task_state(self) -> TaskState:
        percepts = self.engine.state.percepts[:, : len(self.seats)]
        return TaskState(
            percepts, self.engine.tables, (self.options.loadout or DEFAULT_LOADOUT).goal
        )

    def _drop_unused_arenas(self) -> None:
        """A curriculum may go through arenas without end."""
        if self.engine.tables.nbytes > self._table_budget:
            lineups = _distinct([self.options.lineup, *self.episode_state.upcoming])
            self.engine.keep_only(arena for own in lineups for arena in own.played_arenas())
            self._table_budget = self.engine.tables.nbytes + SPARE_TABLE_BYTES

    def _fixed_options(self) -> dict[str, Any]:
        return self.options.fixed() | {"num_envs": self.num_envs}


def _distinct(lineups: Iterable[Lineup]) -> Iterable[Lineup]:
    """Return one for each list of arenas and rules. Many worlds share the very same lists."""
    return {(id(lineup.arenas), id(lineup.rules)): lineup for lineup in lineups}.values()
