"""`FastPPO`: the rollouts, advantages and updates of Stable-Baselines3's PPO, without the waste.

It makes no distribution objects, has no loop over worlds, fills its buffer in place, and keeps each
observation's features instead of the observation.
"""

import time
from collections.abc import Callable, Iterator
from types import MappingProxyType
from typing import Any, Final, NamedTuple

import numpy as np
from gymnasium.spaces import MultiDiscrete

from brainworks.agents.network.blas import one_blas_thread
from brainworks.agents.network.policies import SharedPolicy
from brainworks.agents.network.sampling import sample_actions
from brainworks.core.errors import InputError, needs_extra
from brainworks.core.system.memory import check_memory
from brainworks.envs.batch.info import Info
from brainworks.envs.batch.sb3_record import normalises_observations
from brainworks.envs.sb3 import ArenaVecEnv
from brainworks.envs.spaces.forms import space_bytes
from brainworks.envs.spaces.rows import map_arrays, row_count, stacked, take
from brainworks.envs.spaces.training import SHARED_NEEDS_RAW
from brainworks.train.ppo.backprop import logits_and_values_of
from brainworks.train.ppo.distributions import (
    entropy,
    kl_divergence,
    log_prob_table,
    log_probs_of,
)
from brainworks.train.ppo.handover import (
    has_fixed_features,
    has_known_features,
    is_stock_policy,
    overrides,
    reads_endings_only,
)
from brainworks.train.ppo.inference import InferenceFn, make_inference_fn

with needs_extra("train"):
    import torch
    from stable_baselines3 import PPO
    from stable_baselines3.common.buffers import DictRolloutBuffer, RolloutBuffer
    from stable_baselines3.common.callbacks import BaseCallback
    from stable_baselines3.common.policies import ActorCriticPolicy
    from stable_baselines3.common.utils import FloatSchedule, explained_variance, obs_as_tensor
    from stable_baselines3.common.vec_env import VecEnv, VecMonitor
    from torch import Tensor

NO_INFO: Final[Any] = MappingProxyType({})
ENDLESS: Final = 10**15  # steps
ROLLOUT_METHODS: Final = {"collect_rollouts", "train", "_update_info_buffer"}
LOSSES: Final = (
    "loss",
    "policy_gradient_loss",
    "value_loss",
    "entropy_loss",
    "approx_kl",
    "clip_fraction",
)


class Rollout(NamedTuple):
    """What PPO learns from. Each has a row for each step."""

    features: Tensor
    actions: Tensor
    log_probs: Tensor
    advantages: Tensor
    returns: Tensor
    values: Tensor


class FastPPO(PPO):
    """Stable-Baselines3's `PPO`, about twice as quick on our environments.

    It takes the same arguments and steps, and saves the same files. It is quick on an env from
    `make_vec_env`, with multi-discrete actions, a policy that overrides none of the library's
    computing, a features extractor of the library's or ours that learns nothing, and no `target_kl`
    or `clip_range_vf`. Otherwise `is_fast` is false, and the stock code runs.

    Args:
        policy: A policy's class or name, such as `SharedPolicy` or "MlpPolicy".
        env: The environment. All further arguments are `PPO`'s.

    Attributes:
        features: Those of the last rollout's observations. The rollout buffer keeps the
            observations themselves only for a callback that could read them.
            (n_steps, n_envs, features_dim)

    Example:
        >>> from brainworks.envs.sb3 import make_vec_env
        >>> env = make_vec_env("BrainWorks/Duel-v0", n_envs=4, seed=0, reward="shaped")
        >>> model = FastPPO("MlpPolicy", env, n_steps=16, device="cpu").learn(64)
        >>> model.is_fast, model.num_timesteps
        (True, 64)
    """

    # The recipes' stages set these five. They have no effect unless `is_fast`.
    anchor: ActorCriticPolicy | None = None  # to stay near; it has the same features
    anchor_weight = 0.0  # of the divergence from it
    action_hook: Callable[[Any], Any] | None = None  # may change each step's actions
    auxiliary_loss: Callable[[], Tensor] | None = None  # is added to each update's
    actor: ActorCriticPolicy | None = None  # plays in the place of the policy, while that learns

    features = torch.zeros(0)

    def _setup_model(self) -> None:
        """A rollout is held twice: as observations, and as features or a flattened copy."""
        rows = self.rollout_rows
        check_memory(f"A rollout of {rows:,} steps", 2 * rows * space_bytes(self.observation_space))
        super()._setup_model()
        if isinstance(self.policy, SharedPolicy) and normalises_observations(self):
            raise InputError(SHARED_NEEDS_RAW)

    def _excluded_save_params(self) -> list[str]:
        ours = "anchor", "anchor_weight", "action_hook", "auxiliary_loss", "actor", "features"
        return [*super()._excluded_save_params(), *ours]

    @property
    def nvec(self) -> list[int]:
        """The number of choices in each part of an action."""
        return [int(count) for count in getattr(self.action_space, "nvec", ())]

    @property
    def rollout_rows(self) -> int:
        return self.n_steps * self.n_envs

    @property
    def observations(self) -> Any:
        """Those that the next actions answer."""
        return self._last_obs

    @property
    def is_fast(self) -> bool:
        env, policy = self.env, self.policy
        in_recipe = self.anchor is not None or self.action_hook is not None
        return (
            type(env) is VecMonitor
            and type(env.venv) is ArenaVecEnv
            and not (env.results_writer or env.info_keywords)
            and not overrides(env, VecMonitor) | overrides(env.venv, ArenaVecEnv)
            and not overrides(self, FastPPO) & ROLLOUT_METHODS
            and isinstance(self.action_space, MultiDiscrete)
            and is_stock_policy(policy)
            and (has_fixed_features(policy) if in_recipe else has_known_features(policy))
            and type(self.rollout_buffer) in (RolloutBuffer, DictRolloutBuffer)
            and self.clip_range_vf is None
            and self.target_kl is None
        )

    def configure(self, clip_range: float, learning_rate: float, **arguments: Any) -> None:
        """Change PPO's arguments, and keep the policy."""
        vars(self).update(arguments, clip_range=FloatSchedule(clip_range))
        self.set_learning_rate(learning_rate)
        spaces, discounts = (
            (self.observation_space, self.action_space),
            (self.gae_lambda, self.gamma),
        )
        self.rollout_buffer = type(self.rollout_buffer)(
            self.n_steps, *spaces, self.device, *discounts, self.n_envs
        )

    def set_learning_rate(self, rate: float) -> None:
        self.learning_rate, self.lr_schedule = rate, FloatSchedule(rate)
        for group in self.policy.optimizer.param_groups:
            group["lr"] = rate

    def restart(self, callback: BaseCallback) -> None:
        """Reset the worlds and compile, ready for `collect_rollouts` and `train` to be called."""
        self._last_obs = None
        self._setup_learn(ENDLESS, callback, reset_num_timesteps=False)
        if self.is_fast:
            sample_actions(
                make_inference_fn(self.policy)(self._last_obs).logits,
                self.nvec,
                np.random.default_rng(0),
            )

    def collect_rollouts(
        self,
        env: VecEnv,
        callback: BaseCallback,
        rollout_buffer: RolloutBuffer,
        n_rollout_steps: int,
    ) -> bool:
        if not self.is_fast or env is not self.env or rollout_buffer is not self.rollout_buffer:
            return super().collect_rollouts(env, callback, rollout_buffer, n_rollout_steps)
        (self.actor or self.policy).set_training_mode(False)
        shape = rollout_buffer.buffer_size, rollout_buffer.n_envs, self.policy.features_dim
        if self.features.shape != shape:
            # NumPy asks for huge pages, which makes rows quicker to pick at random.
            self.features = torch.from_numpy(np.empty(shape, np.float32)).to(self.device)
        collect = self._collect_lean if reads_endings_only(callback) else self._collect_in_full
        with one_blas_thread():
            return collect(env, callback, rollout_buffer, n_rollout_steps)

    def train(self) -> None:
        buffer = self.rollout_buffer
        if not self.is_fast or buffer.generator_ready:  # a callback may have reshaped the buffer
            super().train()
            return
        if row_count(buffer.observations):  # or have changed these
            seen = map_arrays(lambda own: own.reshape(-1, *own.shape[2:]), buffer.observations)
            features: Any = self.policy.extract_features(obs_as_tensor(seen, self.device))
            self.features = features.unflatten(0, (buffer.buffer_size, buffer.n_envs))
        self.train_on(self.rollout())

    def rollout(self) -> Rollout:
        """Return the last rollout, in the memory that the next will overwrite."""
        buffer = self.rollout_buffer
        arrays = buffer.actions, buffer.log_probs, buffer.advantages, buffer.returns, buffer.values
        tables = self.features, *(torch.from_numpy(array).to(self.device) for array in arrays)
        return Rollout(*(table.flatten(0, 1) for table in tables))

    def train_on(self, rollout: Rollout) -> None:
        """Make PPO's updates."""
        self.policy.set_training_mode(True)
        self._update_learning_rate(self.policy.optimizer)
        if type(self.policy.optimizer) is torch.optim.Adam and self.device.type == "cpu":
            self.policy.optimizer.param_groups[0]["fused"] = True
        clip_range = FloatSchedule(self.clip_range)(self._current_progress_remaining)
        with one_blas_thread():
            losses = torch.stack(
                [self._update(own, clip_range) for own in self._minibatches(rollout)]
            )
        self._n_updates += self.n_epochs
        figures = dict(zip(LOSSES, losses.mean(0).tolist(), strict=True))
        # As the library logs them: of the last minibatch, and of the last epoch.
        figures["loss"] = losses[-1, LOSSES.index("loss")].item()
        last_epoch = losses[-(len(losses) // self.n_epochs) :]
        figures["approx_kl"] = last_epoch[:, LOSSES.index("approx_kl")].mean().item()
        values, returns = rollout.values.cpu().numpy(), rollout.returns.cpu().numpy()
        figures["explained_variance"] = explained_variance(values, returns)
        for name, figure in (figures | {"clip_range": clip_range}).items():
            self.logger.record(f"train/{name}", figure)
        self.logger.record("train/n_updates", self._n_updates, exclude="tensorboard")

    def optimizer_step(self, loss: Tensor) -> None:
        """Backpropagate, clip the gradient's norm, and step."""
        optimizer = self.policy.optimizer
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        weights = list(self.policy.parameters())
        foreach = None if self.device.type != "cpu" else True  # a GPU has its own default
        if not torch.nn.utils.clip_grad_norm_(
            weights, self.max_grad_norm, foreach=foreach
        ).isfinite():
            raise InputError("Training has diverged. Lower the learning rate, or the rewards.")
        optimizer.step()

    def _collect_in_full(
        self,
        env: VecEnv,
        callback: BaseCallback,
        rollout_buffer: RolloutBuffer,
        n_rollout_steps: int,
    ) -> bool:
        """The stock loop, with our forward pass. Callbacks know its variables by their names."""
        rollout_buffer.reset()
        callback.on_rollout_start()
        np_random = np.random.default_rng(int(torch.randint(2**62, ())))
        infer, n_steps = make_inference_fn(self.actor or self.policy), 0
        while n_steps < n_rollout_steps:
            obs_tensor = obs_as_tensor(self._last_obs, self.device)  # type: ignore[arg-type]
            features, logits, estimates = infer(self._last_obs)
            self.features[n_steps] = torch.as_tensor(features)
            actions, chances = sample_actions(logits, self.nvec, np_random)
            actions = clipped_actions = self.action_hook(actions) if self.action_hook else actions
            values, log_probs = self._tensor(estimates[:, None]), self._tensor(chances)
            new_obs: Any
            new_obs, rewards, dones, infos = env.step(clipped_actions)
            self.num_timesteps += env.num_envs
            callback.update_locals(locals())
            if not callback.on_step():
                return False
            self._update_info_buffer(infos, dones)
            n_steps += 1
            ended = {row: infos[row] for row in np.flatnonzero(dones).tolist()}
            self._bootstrap(rewards, ended, infer)
            before: Any = self._last_obs, self._last_episode_starts
            rollout_buffer.add(before[0], actions, rewards, before[1], values, log_probs)
            self._last_obs, self._last_episode_starts = new_obs, dones
        values = self._tensor(infer(new_obs).values[:, None])
        rollout_buffer.compute_returns_and_advantage(values, dones)
        callback.update_locals(locals())
        callback.on_rollout_end()
        return True

    def _collect_lean(
        self, env: VecEnv, callback: BaseCallback, buffer: RolloutBuffer, n_rollout_steps: int
    ) -> bool:
        """An info is empty unless its episode has ended, and no observation is kept."""
        if buffer.generator_ready:  # the stock code has reshaped it
            buffer.reset()
        buffer.observations = take(buffer.observations, slice(0))  # the features stand in
        callback.on_rollout_start()
        np_random = np.random.default_rng(int(torch.randint(2**62, ())))
        infer = make_inference_fn(self.actor or self.policy, frozen=True)
        counts = np.array(self.nvec)
        features: Any = self.features.numpy() if self.device.type == "cpu" else self.features
        for step in range(n_rollout_steps):
            features[step], logits, buffer.values[step] = infer(self._last_obs)
            actions, buffer.log_probs[step] = sample_actions(logits, counts, np_random)
            actions = self.action_hook(actions) if self.action_hook else actions
            new_obs, rewards, dones, final_infos = self._step(env, actions)
            infos = _infos_by_row(final_infos, len(dones))
            self.num_timesteps += env.num_envs
            callback.update_locals(locals())
            if not callback.on_step():
                return False
            buffer.actions[step], buffer.rewards[step] = actions, rewards
            buffer.episode_starts[step] = self._last_episode_starts
            self._bootstrap(buffer.rewards[step], final_infos, infer)
            self._last_obs, self._last_episode_starts = new_obs, dones
        # The advantages: generalised advantage estimation, by the library's own buffer.
        buffer.compute_returns_and_advantage(torch.from_numpy(infer(new_obs).values), dones)
        buffer.pos, buffer.full = n_rollout_steps, True
        callback.on_rollout_end()
        return True

    def _tensor(self, array: Any) -> Tensor:
        return torch.as_tensor(array, dtype=torch.float32, device=self.device)

    def _step(self, monitor: Any, actions: Any) -> tuple[Any, Any, Any, dict[int, Info]]:
        """Do the monitor's work too, without its loop over every world."""
        observations, rewards, dones, final_infos = monitor.venv.step_with_final_infos(actions)
        monitor.episode_returns += rewards
        monitor.episode_lengths += 1
        for row, info in final_infos.items():
            totals = {"r": monitor.episode_returns[row], "l": monitor.episode_lengths[row]}
            info["episode"] = totals | {"t": round(time.time() - monitor.t_start, 6)}
        if final_infos:
            monitor.episode_count += len(final_infos)
            monitor.episode_returns[dones] = monitor.episode_lengths[dones] = 0
            self._update_info_buffer(list(final_infos.values()), np.ones(len(final_infos), bool))
        return observations, rewards, dones, final_infos

    def _bootstrap(self, rewards: Any, final_infos: dict[int, Info], infer: InferenceFn) -> None:
        """An episode that was cut short is worth what would have followed."""
        if truncated := [row for row, info in final_infos.items() if info["TimeLimit.truncated"]]:
            last = stacked([final_infos[row]["terminal_observation"] for row in truncated])
            rewards[truncated] += self.gamma * infer(last).values

    def _minibatches(self, rollout: Rollout) -> Iterator[Rollout]:
        for _ in range(self.n_epochs):
            order = torch.randperm(len(rollout.features), device=self.device)
            for rows in torch.split(order, self.batch_size):
                yield Rollout(*(column.index_select(0, rows) for column in rollout))

    def _update(self, minibatch: Rollout, clip_range: float) -> Tensor:
        """Take one optimiser step on PPO's clipped loss, and return the values named in LOSSES."""
        features, actions, old_log_probs, advantages, returns, _ = minibatch
        logits, values = logits_and_values_of(self.policy, features)
        log_probs = log_prob_table(logits, self.nvec)
        log_ratio = log_probs_of(log_probs, actions, self.nvec) - old_log_probs
        if self.normalize_advantage and len(advantages) > 1:
            advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        ratio = log_ratio.exp()
        clipped = ratio.clamp(1 - clip_range, 1 + clip_range)
        policy_loss = -torch.min(advantages * ratio, advantages * clipped).mean()
        value_loss, entropy_loss = (
            torch.nn.functional.mse_loss(values, returns),
            -entropy(log_probs),
        )
        loss = policy_loss + self.vf_coef * value_loss + self.ent_coef * entropy_loss
        if self.anchor is not None and self.anchor_weight:
            with torch.no_grad():
                anchored = log_prob_table(logits_and_values_of(self.anchor, features)[0], self.nvec)
            loss = loss + self.anchor_weight * kl_divergence(anchored, log_probs)
        if self.auxiliary_loss is not None:
            loss = loss + self.auxiliary_loss()
        self.optimizer_step(loss)
        with torch.no_grad():
            approx_kl, clip_fraction = (
                (ratio - 1 - log_ratio).mean(),
                (ratio != clipped).float().mean(),
            )
            parts = policy_loss, value_loss, entropy_loss
            return torch.stack([loss, *parts, approx_kl, clip_fraction])


def _infos_by_row(final_infos: dict[int, Info], rows: int) -> list[Info]:
    infos = [NO_INFO] * rows
    for row, info in final_infos.items():
        infos[row] = info
    return infos
