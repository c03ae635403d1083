"""PPO in one file, in the manner of CleanRL, on the Gymnasium vector env. Copy it and change it.

    python -m brainworks.train.cleanrl_ppo --steps 5000000
    brainworks benchmark brainworks.train.cleanrl_ppo:Player --quick

Both use the file `cleanrl.safetensors`, or the one that CLEANRL_WEIGHTS names.
"""

import argparse
import contextlib
import os
import signal
import time
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from brainworks.envs.layout import FIELDS, SIZE

CHOICES = [3, 3, 4, 17, 13, 2, 2, 10]  # of each part of an action
NUM_ENVS, NUM_STEPS, MINIBATCH_SIZE, UPDATE_EPOCHS = 256, 32, 1024, 2
LEARNING_RATE, GAMMA, GAE_LAMBDA = 1e-3, 0.96, 0.8
CLIP_COEF, ENT_COEF, VF_COEF, MAX_GRAD_NORM = 0.2, 0.003, 0.5, 0.5
INPUTS = [at for name, at in FIELDS.items() if name.startswith(("me.", "enemies[0].", "walls"))]
AIM = [at for name, at in FIELDS.items() if "yaw" in name or "pitch" in name]


class Network(nn.Module):
    """An actor and a critic on one trunk. It sees a few inputs, with those for aiming magnified."""

    gains: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("gains", torch.ones(SIZE).index_fill(0, torch.tensor(AIM), 4.0))
        layers = nn.Linear(len(INPUTS), 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU()
        self.trunk = nn.Sequential(*layers)
        self.actor, self.critic = nn.Linear(128, sum(CHOICES)), nn.Linear(128, 1)
        with torch.no_grad():
            self.actor.weight.mul_(0.01)
            self.actor.bias.zero_()[-CHOICES[-1]] = 4.0  # or it is always switching weapons

    def forward(self, obs: Tensor) -> tuple[list[Tensor], Tensor]:
        """Return the log probabilities of each part's choices, and the value."""
        hidden = self.trunk((obs * self.gains)[:, INPUTS])
        heads = [part.log_softmax(1) for part in self.actor(hidden).split(CHOICES, 1)]
        return heads, self.critic(hidden)[:, 0]


def sample(heads: list[Tensor], generator: torch.Generator | None = None) -> Tensor:
    return torch.cat([torch.multinomial(head.exp(), 1, generator=generator) for head in heads], 1)


def log_prob(heads: list[Tensor], actions: Tensor) -> Tensor:
    return torch.cat([head.gather(1, actions[:, [at]]) for at, head in enumerate(heads)], 1).sum(1)


def weights_file() -> Path:
    return Path(os.environ.get("CLEANRL_WEIGHTS", "cleanrl.safetensors"))


class Player:
    """The trained network, as an AGENT."""

    def __init__(self, seed: int) -> None:
        self.network, self.generator = Network(), torch.Generator().manual_seed(seed)
        self.network.load_state_dict(load_file(weights_file()))

    @torch.no_grad()
    def __call__(self, observations: Any) -> Any:
        return sample(self.network(torch.as_tensor(observations))[0], self.generator).numpy()


@torch.no_grad()
def collect(envs: Any, network: Network, obs: Tensor) -> tuple[list[Tensor], Tensor, float]:
    """Play a rollout. Return it with its advantages and returns, the next obs, and mean reward."""
    steps, device = [], obs.device
    for _ in range(NUM_STEPS):
        heads, values = network(obs)
        actions = sample(heads)
        next_obs, reward, terminated, truncated, info = envs.step(actions.cpu().numpy())
        rewards = torch.as_tensor(reward, dtype=torch.float32, device=device)
        if truncated.any():  # bootstrap: a truncated episode is worth what would have followed
            final_obs = torch.as_tensor(np.stack(info["final_obs"][truncated]), device=device)
            rewards[truncated] += GAMMA * network(final_obs)[1]
        not_done = torch.as_tensor(~(terminated | truncated), device=device)
        steps.append((obs, actions, log_prob(heads, actions), values, rewards, not_done))
        obs = torch.as_tensor(next_obs, device=device)
    all_obs, actions, log_probs, values, rewards, not_done = map(
        torch.stack, zip(*steps, strict=True)
    )

    # Generalised advantage estimation (Schulman et al., 2016).
    advantages, last_gae, next_values = torch.zeros_like(values), 0.0, network(obs)[1]
    for t in reversed(range(NUM_STEPS)):
        delta = rewards[t] + GAMMA * not_done[t] * next_values - values[t]
        advantages[t] = last_gae = delta + GAMMA * GAE_LAMBDA * not_done[t] * last_gae
        next_values = values[t]

    rollout = all_obs, actions, log_probs, advantages, advantages + values
    return [part.flatten(0, 1) for part in rollout], obs, float(rewards.mean())


def learn(network: Network, optimizer: torch.optim.Optimizer, rollout: list[Tensor]) -> None:
    """Update the network on PPO's clipped objective."""
    for _ in range(UPDATE_EPOCHS):
        for rows in torch.randperm(len(rollout[0])).view(-1, MINIBATCH_SIZE):
            obs, actions, old_log_probs, advantages, returns = (part[rows] for part in rollout)
            heads, values = network(obs)
            ratio = (log_prob(heads, actions) - old_log_probs).exp()
            advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
            clipped = ratio.clamp(1 - CLIP_COEF, 1 + CLIP_COEF)
            surrogate = torch.min(advantages * ratio, advantages * clipped)
            entropy = -sum((head.exp() * head).sum(1) for head in heads)
            loss = (VF_COEF * (values - returns) ** 2 - surrogate - ENT_COEF * entropy).mean()
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), MAX_GRAD_NORM)
            optimizer.step()


def main() -> None:
    parser = argparse.ArgumentParser(description="PPO in one file.")
    parser.add_argument("--steps", type=int, default=5_000_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--arena", default="box")
    args = parser.parse_args()
    if weights_file().exists() or not os.access(weights_file().parent, os.W_OK):
        parser.error(f"{weights_file()} exists or cannot be written. Set CLEANRL_WEIGHTS.")
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    options = {"arena": args.arena, "skill": 1, "reward": "shaped", "episode_seconds": 40}
    envs = gym.make_vec("BrainWorks/Duel-v0", NUM_ENVS, autoreset_mode="SameStep", **options)
    network = Network().to(device)
    optimizer = torch.optim.Adam(network.parameters(), LEARNING_RATE, eps=1e-5)
    obs = torch.as_tensor(envs.reset(seed=2**61 + args.seed * NUM_ENVS)[0], device=device)
    iterations, began = max(1, args.steps // (NUM_ENVS * NUM_STEPS)), time.monotonic()
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)  # it saves too
    with contextlib.suppress(KeyboardInterrupt):
        for iteration in range(iterations):
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(
                1.0, 2.0 * (1.0 - iteration / iterations)
            )
            rollout, obs, reward = collect(envs, network, obs)
            learn(network, optimizer, rollout)
            if iteration % 20 == 0:
                seconds = time.monotonic() - began
                print(
                    f"{iteration / iterations:4.0%} {seconds:5.0f} s, reward {reward:.4f} a step",
                    flush=True,
                )
    partial = weights_file().with_suffix(".partial")  # so that a crash leaves no torn file
    save_file(network.cpu().state_dict(), partial)
    partial.replace(weights_file())
    signal.signal(signal.SIGTERM, usual)


if __name__ == "__main__":
    main()
