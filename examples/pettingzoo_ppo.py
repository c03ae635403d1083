"""Trains two agents against each other through PettingZoo. They share one policy.

pip install supersuit
python examples/pettingzoo_ppo.py [STEPS]
brainworks benchmark self_play.zip --quick
"""

import sys

import supersuit
from stable_baselines3 import PPO

from brainworks.envs.pettingzoo import parallel_env
from brainworks.train.callbacks import LogEpisodes


def train(steps=1_000_000):
    duel = parallel_env("BrainWorks/SimpleDuel-v0", learners=2, episode_seconds=40)
    copies = supersuit.pettingzoo_env_to_vec_env_v1(duel)
    copies = supersuit.concat_vec_envs_v1(copies, 32, base_class="stable_baselines3")
    copies.venv.reset(seed=0)  # or every copy would play the same matches
    settings = {"n_steps": 64, "batch_size": 512, "n_epochs": 4, "gamma": 0.95, "gae_lambda": 0.7}
    model = PPO("MlpPolicy", copies, 2e-3, verbose=1, **settings)
    model.learn(steps, LogEpisodes(), log_interval=25).save("self_play.zip")


if __name__ == "__main__":
    train(*map(int, sys.argv[1:]))
