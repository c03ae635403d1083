"""Trains sb3-contrib's RecurrentPPO, whose LSTM must do its own remembering.

pip install sb3-contrib
python examples/recurrent_ppo.py [STEPS]
brainworks benchmark recurrent.zip --quick
"""

import sys

from sb3_contrib import RecurrentPPO

from brainworks.envs.sb3 import make_vec_env
from brainworks.train.callbacks import LogEpisodes


def train(steps=1_000_000):
    env = make_vec_env("BrainWorks/SimpleDuel-v0", 64, seed=0, senses={"memory": 0})
    network = {"lstm_hidden_size": 64, "shared_lstm": True, "enable_critic_lstm": False}
    settings = {"n_steps": 32, "batch_size": 512, "n_epochs": 4, "gamma": 0.95, "gae_lambda": 0.7}
    model = RecurrentPPO("MlpLstmPolicy", env, 2e-3, policy_kwargs=network, verbose=1, **settings)
    model.learn(steps, LogEpisodes(), log_interval=50).save("recurrent.zip")


if __name__ == "__main__":
    train(*map(int, sys.argv[1:]))
