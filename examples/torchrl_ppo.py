"""Trains TorchRL's PPO on the Gymnasium vector env.

pip install torchrl
python examples/torchrl_ppo.py [STEPS]
brainworks benchmark examples.torchrl_ppo:Player --quick
"""

import sys

import gymnasium as gym
import torch
from tensordict.nn import InteractionType, TensorDictModule
from torch import nn
from torch.distributions import Categorical, Independent
from torchrl.envs import GymWrapper
from torchrl.modules import ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

WEIGHTS, WORLDS, ROLLOUT = "torchrl.pt", 128, 32
OPTIONS = {"observation": "compact", "actions": "simple"}
INPUTS, CHOICES = 34, [3, 3, 9, 6, 2]


def mlp(outputs):
    layers = nn.Linear(INPUTS, 64), nn.Tanh(), nn.Linear(64, 64), nn.Tanh()
    return nn.Sequential(*layers, nn.Linear(64, outputs))


class MultiCategorical(Independent):
    """A choice for each part of an action. The shorter parts are padded."""

    def __init__(self, logits):
        parts = logits.split(CHOICES, -1)
        padded = [nn.functional.pad(p, (0, max(CHOICES) - p.shape[-1]), value=-30) for p in parts]
        super().__init__(Categorical(logits=torch.stack(padded, -2), validate_args=False), 1)


def train(steps=1_000_000):
    torch.manual_seed(0)
    options = {"autoreset_mode": "SameStep", "flat_info": True, "episode_seconds": 40}
    envs = gym.make_vec("brainworks:BrainWorks/SimpleDuel-v0", WORLDS, **options)
    env, network = GymWrapper(envs, categorical_action_encoding=True), mlp(sum(CHOICES))
    actor = ProbabilisticActor(
        TensorDictModule(network, ["observation"], ["logits"]),
        ["logits"],
        distribution_class=MultiCategorical,
        default_interaction_type=InteractionType.RANDOM,
        return_log_prob=True,
    )
    critic = ValueOperator(mlp(1), ["observation"])
    advantage = GAE(gamma=0.95, lmbda=0.7, value_network=critic)
    loss = ClipPPOLoss(actor, critic, entropy_bonus=False, normalize_advantage=True)
    optimizer, now = torch.optim.Adam(loss.parameters(), 2e-3), env.reset(seed=0)
    for iteration in range(max(1, steps // (WORLDS * ROLLOUT))):
        with torch.no_grad():
            played = env.rollout(
                ROLLOUT, actor, auto_reset=False, break_when_any_done=False, tensordict=now
            )
            now = env.maybe_reset(env.step_mdp(played[:, -1]))
            wanted = "observation", "action", "action_log_prob", "advantage", "value_target"
            batch = advantage(played).select(*wanted).reshape(-1)
        for _ in range(4):
            for rows in torch.randperm(len(batch)).split(512):
                losses = loss(batch[rows])
                optimizer.zero_grad()
                (losses["loss_objective"] + losses["loss_critic"]).backward()
                optimizer.step()
        if iteration % 25 == 0:
            print(f"{iteration}: reward {played['next', 'reward'].mean():.4f} a step", flush=True)
    torch.save(network.state_dict(), WEIGHTS)


class Player:
    """The trained actor, as an AGENT."""

    options = OPTIONS

    def __init__(self, seed):
        self.actor = mlp(sum(CHOICES))
        self.actor.load_state_dict(torch.load(WEIGHTS))

    @torch.no_grad()
    def __call__(self, observations):
        return MultiCategorical(self.actor(torch.as_tensor(observations))).sample().numpy()


if __name__ == "__main__":
    train(*map(int, sys.argv[1:]))
