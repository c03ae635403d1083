"""PPO in one file, in the manner of CleanRL, on the Gymnasium vector env. Copy it and change it.

    python -m brainworks.train.cleanrl_ppo --steps 5000000
    brainworks benchmark brainworks.train.cleanrl_ppo:Player --quick

Both use the file `cleanrl.safetensors`, or the one that CLEANRL_WEIGHTS names.
"""

import argparse
import contextlib
import os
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
WORLDS, ROLLOUT, BATCH, EPOCHS = 256, 32, 1024, 2
RATE, GAMMA, LAMBDA, CLIP, ENTROPY, VALUE, MAX_NORM = 1e-3, 0.96, 0.8, 0.2, 0.003, 0.5, 0.5
SHOWN = [at for name, at in FIELDS.items() if name.startswith(("me.", "enemies[0].", "walls"))]
AIM = [at for name, at in FIELDS.items() if "yaw" in name or "pitch" in name]


class Network(nn.Module):
    gains: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("gains", torch.ones(SIZE).index_fill(0, torch.tensor(AIM), 4.0))
        layers = nn.Linear(len(SHOWN), 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU()
        self.trunk = nn.Sequential(*layers)
        self.actor, self.critic = nn.Linear(128, sum(CHOICES)), nn.Linear(128, 1)
        with torch.no_grad():
            self.actor.weight.mul_(0.01)
            self.actor.bias.zero_()[-CHOICES[-1]] = 4.0  # or it is always switching weapons

    def forward(self, observations: Tensor) -> tuple[list[Tensor], Tensor]:
        """Return the log chances of each part's choices, and the value."""
        hidden = self.trunk((observations * self.gains)[:, SHOWN])
        tables = [part.log_softmax(1) for part in self.actor(hidden).split(CHOICES, 1)]
        return tables, self.critic(hidden)[:, 0]


def sample(tables: list[Tensor], np_random: torch.Generator | None = None) -> Tensor:
    return torch.cat(
        [torch.multinomial(table.exp(), 1, generator=np_random) for table in tables], 1
    )


def log_chance(tables: list[Tensor], actions: Tensor) -> Tensor:
    return torch.cat([t.gather(1, actions[:, [at]]) for at, t in enumerate(tables)], 1).sum(1)


def weights_file() -> Path:
    return Path(os.environ.get("CLEANRL_WEIGHTS", "cleanrl.safetensors"))


class Player:
    """The trained network, as an AGENT."""

    def __init__(self, seed: int) -> None:
        self.network, self.np_random = Network(), torch.Generator().manual_seed(seed)
        self.network.load_state_dict(load_file(weights_file()))

    @torch.no_grad()
    def __call__(self, observations: Any) -> Any:
        return sample(self.network(torch.as_tensor(observations))[0], self.np_random).numpy()


@torch.no_grad()
def collect(envs: Any, network: Network, seen: Tensor) -> tuple[list[Tensor], Tensor, float]:
    """Play a rollout. Return it with its advantages and returns, the last view, and mean reward."""
    steps, device = [], seen.device
    for _ in range(ROLLOUT):
        tables, values = network(seen)
        actions = sample(tables)
        after, rewards, terminated, truncated, info = envs.step(actions.cpu().numpy())
        rewards = torch.as_tensor(rewards, dtype=torch.float32, device=device)
        if truncated.any():  # an episode that was cut short is worth what would have followed
            last = torch.as_tensor(np.stack(info["final_obs"][truncated]), device=device)
            rewards[truncated] += GAMMA * network(last)[1]
        going = torch.as_tensor(~(terminated | truncated), device=device)
        steps.append((seen, actions, log_chance(tables, actions), values, rewards, going))
        seen = torch.as_tensor(after, device=device)
    views, actions, chances, values, rewards, going = map(torch.stack, zip(*steps, strict=True))
    advantages, later, next_values = torch.zeros_like(values), 0.0, network(seen)[1]
    for step in reversed(range(ROLLOUT)):
        surprise = rewards[step] + GAMMA * going[step] * next_values - values[step]
        advantages[step] = later = surprise + GAMMA * LAMBDA * going[step] * later
        next_values = values[step]
    rollout = views, actions, chances, advantages, advantages + values
    return [part.flatten(0, 1) for part in rollout], seen, float(rewards.mean())


def learn(network: Network, optimizer: torch.optim.Optimizer, rollout: list[Tensor]) -> None:
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(rollout[0])).view(-1, BATCH):
            views, actions, before, advantages, returns = (part[rows] for part in rollout)
            tables, values = network(views)
            ratio = (log_chance(tables, actions) - before).exp()
            advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
            gain = torch.min(advantages * ratio, advantages * ratio.clamp(1 - CLIP, 1 + CLIP))
            entropy = -sum((table.exp() * table).sum(1) for table in tables)
            loss = (VALUE * (values - returns) ** 2 - gain - ENTROPY * entropy).mean()
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), MAX_NORM)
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
    envs = gym.make_vec("BrainWorks/Duel-v0", WORLDS, autoreset_mode="SameStep", **options)
    network = Network().to(device)
    optimizer = torch.optim.Adam(network.parameters(), RATE, eps=1e-5)
    seen = torch.as_tensor(envs.reset(seed=2**61 + args.seed * WORLDS)[0], device=device)
    rounds, began = max(1, args.steps // (WORLDS * ROLLOUT)), time.monotonic()
    with contextlib.suppress(KeyboardInterrupt):
        for done in range(rounds):
            optimizer.param_groups[0]["lr"] = RATE * min(1.0, 2.0 * (1.0 - done / rounds))
            rollout, seen, reward = collect(envs, network, seen)
            learn(network, optimizer, rollout)
            if done % 20 == 0:
                seconds = time.monotonic() - began
                print(
                    f"{done / rounds:4.0%} {seconds:5.0f} s, reward {reward:.4f} a step", flush=True
                )
    partial = weights_file().with_suffix(".partial")  # so that a crash leaves no torn file
    save_file(network.cpu().state_dict(), partial)
    partial.replace(weights_file())


if __name__ == "__main__":
    main()
