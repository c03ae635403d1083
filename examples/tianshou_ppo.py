"""Trains Tianshou's PPO on copies of the single env.

Its dependencies conflict with the versions that `make` pins, so give it an environment of its own:

pip install . "tianshou>=2.1"
python examples/tianshou_ppo.py [STEPS]
brainworks benchmark examples.tianshou_ppo:Player --quick
"""

import sys

import gymnasium as gym
import torch
from tianshou.algorithm import PPO
from tianshou.algorithm.modelfree.reinforce import ProbabilisticActorPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from tianshou.trainer import OnPolicyTrainerParams
from torch import nn
from torch.distributions import Categorical, Independent

WEIGHTS, WORLDS, ROLLOUT = "tianshou.pt", 64, 4096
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


class Actor(nn.Module):
    def __init__(self):
        super().__init__()
        self.network = mlp(sum(CHOICES))

    def forward(self, obs, state=None, info=None):
        return self.network(torch.as_tensor(obs)), state


class Critic(nn.Module):
    def __init__(self):
        super().__init__()
        self.network = mlp(1)

    def forward(self, obs):
        return self.network(torch.as_tensor(obs))


class NoInfo(gym.Wrapper):
    """Tianshou would copy every key of every info into its buffer, which is most of its time."""

    def reset(self, **arguments):
        return self.env.reset(**arguments)[0], {}

    def step(self, action):
        return *self.env.step(action)[:4], {}


def make_env():
    return NoInfo(gym.make("brainworks:BrainWorks/SimpleDuel-v0", episode_seconds=40))


def train(steps=1_000_000):
    torch.manual_seed(0)
    envs, actor, space = DummyVectorEnv([make_env] * WORLDS), Actor(), make_env().action_space
    policy = ProbabilisticActorPolicy(
        actor=actor, dist_fn=MultiCategorical, action_space=space, action_scaling=False
    )
    settings = {"gamma": 0.95, "gae_lambda": 0.7, "ent_coef": 0.0, "max_batchsize": ROLLOUT}
    ppo = PPO(policy=policy, critic=Critic(), optim=AdamOptimizerFactory(lr=2e-3), **settings)
    collector = Collector(ppo, envs, VectorReplayBuffer(ROLLOUT, WORLDS))
    schedule = OnPolicyTrainerParams(
        training_collector=collector,
        max_epochs=1,
        epoch_num_steps=steps,
        collection_step_num_env_steps=ROLLOUT,
        update_step_num_repetitions=4,
        batch_size=512,
    )
    ppo.run_training(schedule)
    torch.save(actor.network.state_dict(), WEIGHTS)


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
