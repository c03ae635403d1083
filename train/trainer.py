"""The `Trainer`: what the stages of a run work with."""

import copy
from collections.abc import Callable
from concurrent import futures
from pathlib import Path
from typing import Any

import numpy as np

from brainworks.agents import runs
from brainworks.agents.checkpoint import save_checkpoint
from brainworks.agents.network.blas import one_blas_thread, touch_blas_buffer
from brainworks.agents.network.policies import SharedPolicy
from brainworks.agents.resolve import resolve_agent, training_provenance
from brainworks.core.errors import InputError, needs_extra
from brainworks.engine.workers import Workers
from brainworks.envs.batch.info import Info
from brainworks.envs.config.limits import MAX_WORLDS
from brainworks.envs.sb3 import make_vec_env
from brainworks.envs.spaces.interface import STAMP
from brainworks.envs.spaces.training import restamp
from brainworks.train.callbacks import LogEpisodes
from brainworks.train.models import OPTIMIZERS, model_from, new_model, save_agent, starting_policy
from brainworks.train.ppo.fast_ppo import FastPPO
from brainworks.train.recipe import Recipe
from brainworks.train.run_state import RunState
from brainworks.train.settings import StageSettings
from brainworks.train.widening import check_wider, widened

with needs_extra("train"):
    import torch


Lesson = Callable[[], object]  # learns from a rollout, of which it has its own copy


def _on_one_thread(lesson: Lesson) -> None:
    torch.set_num_threads(1)
    lesson()


def _learn_nothing() -> None:
    """A stage's first rollout has none before it."""


class _EpisodeEndCallback(LogEpisodes):
    def __init__(self, listen: Callable[[int, Info], object]) -> None:
        super().__init__()
        self.listen = listen

    def _on_step(self) -> bool:
        for world in self.locals["dones"].nonzero()[0].tolist():
            self.listen(world, self.locals["infos"][world])
        return super()._on_step()

    def keep(self, episode: dict[str, float]) -> None:
        """A long run has too many."""


class Trainer:
    """A run's model, environment and folder, which its stages share."""

    def __init__(self, recipe: Recipe, seed: int, folder: Path, threads: int, device: str) -> None:
        """If the folder holds a model, it is carried on from."""
        self.folder, self._recipe, self._seed, self._threads = folder, recipe, seed, threads
        self.options = recipe.options()
        self.model = _open_model(recipe, self._make_env(None), folder / runs.MODEL, seed, device)
        self.run_state = _open_run_state(recipe, self.model)
        self._counted = self.model.num_timesteps  # the steps that `run_state.ticks` takes in
        self.np_random = np.random.default_rng([seed, self.model.num_timesteps])
        self._endings = _EpisodeEndCallback(lambda world, info: None)
        self._lesson: Lesson = _learn_nothing  # that has yet to be learned

    @property
    def steps(self) -> int:
        return self.run_state.earlier_steps + self.model.num_timesteps

    @property
    def ticks(self) -> int:
        """Of this run alone."""
        uncounted = self.model.num_timesteps - self._counted
        return self.run_state.ticks + uncounted * self.options.interface.ticks_per_step

    @property
    def provenance(self) -> runs.Provenance:
        earlier = self.run_state.earlier_ticks
        ticks = None if earlier is None else earlier + self.ticks
        return runs.Provenance(self.steps, ticks, self.run_state.demonstrations)

    @property
    def env(self) -> Any:
        monitored: Any = self.model.env
        return monitored.unwrapped

    @property
    def _workers(self) -> Workers:
        workers: Workers = self.env._batch.engine.workers
        return workers

    def prepare(self, stage: StageSettings, afresh: bool) -> None:
        """Clear away the last stage, and take on the next one's settings."""
        model, policy = self.model, self.model.policy
        self.env.close()
        self.options = self._recipe.options(stage)
        model.set_env(self._make_env(stage))
        model.action_hook = model.anchor = model.auxiliary_loss = None
        if afresh:  # the old optimiser's memory is of another loss
            kind: Any = OPTIMIZERS[stage.ppo.optimizer]
            model.policy_kwargs["optimizer_class"] = policy.optimizer_class = kind
            policy.optimizer = kind(policy.parameters())
        model.configure(**stage.ppo.arguments())
        overlaps = stage.ppo.overlap and self._threads > 1 and model.is_fast
        model.actor, self._lesson = copy.deepcopy(policy) if overlaps else None, _learn_nothing
        if overlaps:
            with one_blas_thread():  # products that run at once have a buffer each
                other = self._workers.submit(touch_blas_buffer)
                touch_blas_buffer()
                other.result()
        self.env.reset()
        self.env.step(np.zeros((self.env.num_envs, *self.env.action_space.shape)))  # compiles

    def begin(self, listen: Callable[[int, Info], object]) -> None:
        """Start every world anew, on seeds that the run has not played."""
        self.run_state.starts += 1
        self.model.set_random_seed(int(self.np_random.integers(2**32)))
        self.env.seed(training_seed(self._seed, self.run_state.starts))
        self._endings = _EpisodeEndCallback(listen)
        self.model.restart(self._endings)

    def play_round(self, make_lesson: Callable[[], Lesson]) -> None:
        """Play a rollout, make a lesson of it, and learn that: at once, or during the next one."""
        with one_blas_thread():
            if self.model.actor is None:
                self._play()
                make_lesson()()
                return
            self.model.actor.load_state_dict(self.model.policy.state_dict())
            # One of the worlds' threads learns, and then goes back to helping with them.
            learning = self._workers.submit(_on_one_thread, self._lesson)
            try:
                self._play()
                learning.result()
            finally:
                futures.wait([learning])  # after Ctrl-C too, so that no half of an update is saved
            self._lesson = make_lesson()

    def catch_up(self) -> None:
        """Learn the last rollout's lesson, if that was left for the next round."""
        lesson, self._lesson = self._lesson, _learn_nothing
        with one_blas_thread():
            lesson()

    def _play(self) -> None:
        """Fill the model's buffer with one rollout."""
        model = self.model
        torch.set_num_threads(1)  # more would spin while they wait, and slow the worlds' threads
        try:
            env: Any = model.env
            model.collect_rollouts(env, self._endings, model.rollout_buffer, model.n_steps)
        finally:
            torch.set_num_threads(1 if model.actor else self._threads)

    def keep_checkpoint(self) -> str:
        """Store the agent as it is now, for good. Return the file's name within the run."""
        (self.folder / runs.CHECKPOINTS).mkdir(exist_ok=True)
        stem = self.folder / runs.CHECKPOINTS / f"{self.model.num_timesteps:012}"
        path = save_agent(self.model, stem, self.provenance)
        name, run_state = path.relative_to(self.folder).as_posix(), self.run_state
        if not run_state.checkpoints or run_state.checkpoints[-1]["file"] != name:
            times = {"seconds": run_state.seconds, "cpu_seconds": run_state.cpu_seconds}
            run_state.checkpoints.append({"file": name, "steps": self.steps} | times)
        return name

    def save_model(self) -> None:
        """The run's state goes inside the model's file, so that a crash cannot part them."""
        self.run_state.ticks, self._counted = self.ticks, self.model.num_timesteps
        vars(self.model)["journal"] = self.run_state.as_data()
        save_checkpoint(self.model, self.folder / runs.MODEL)

    def save_summary(self) -> None:
        """Write what follows from the model's file: its weights, and the manifest's figures."""
        run_state = self.run_state
        if isinstance(self.model.policy, SharedPolicy):
            save_agent(self.model, self.folder / runs.WEIGHTS, self.provenance)
        names = "seconds", "cpu_seconds", "checkpoints", "curve"
        figures = {name: getattr(run_state, name) for name in names}
        progress = self.provenance._asdict() | {"stages_done": run_state.stage}
        runs.update_manifest(self.folder, progress | figures)

    def _make_env(self, stage: StageSettings | None) -> Any:
        recipe, options = self._recipe, self._recipe.env_options(stage)
        return make_vec_env(recipe.env_id, recipe.worlds, None, self._threads, **options)


def training_seed(seed: int, start: int) -> int:
    """Return the first world's seed, far from the numbers that agents are rated on."""
    return 2**62 + (start % 2**12 * 2**32 + seed) * MAX_WORLDS


def _open_run_state(recipe: Recipe, model: FastPPO) -> RunState:
    if journal := getattr(model, "journal", None):
        pace = recipe.options().interface.ticks_per_step  # for a journal that counts only steps
        earlier = None if journal["demonstrations"] is None else journal["earlier_steps"] * pace
        return RunState(**{"ticks": model.num_timesteps * pace, "earlier_ticks": earlier} | journal)
    past = runs.Provenance(0, 0, False)
    if recipe.start:
        past = training_provenance(resolve_agent(recipe.start))
    taught = recipe.imitates or past.demonstrations
    return RunState(earlier_steps=past.steps or 0, earlier_ticks=past.ticks, demonstrations=taught)


def _open_model(recipe: Recipe, env: Any, saved: Path, seed: int, device: str) -> FastPPO:
    if saved.exists():
        try:
            resumed = FastPPO.load(saved, env, device)
        except Exception as error:  # a damaged archive can fail anywhere
            raise InputError(f"Cannot resume from {saved}: {error!r}") from None
        restamp(resumed, getattr(env.observation_space, STAMP))  # its recipe may have been edited
        return resumed
    learning = recipe.stage[0].ppo
    if recipe.start:
        policy = starting_policy(recipe.start, recipe.options().interface)
        if recipe.widen:
            torch.manual_seed(seed)
            policy = widened(check_wider(recipe.start, policy, recipe.widen), recipe.widen)
        arguments = learning.arguments() | {"seed": seed, "device": device}
        return model_from(policy, recipe.start, env, arguments)
    model: FastPPO = new_model(recipe.network, learning, env, seed=seed, device=device)
    return model
