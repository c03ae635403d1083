"""Trains Stable-Baselines3's own PPO, or sb3-contrib's RecurrentPPO, for a budget of ticks.

python baselines/stable_baselines.py ppo --ticks 1000000 --seed 0 --out runs/ppo-1m-0

It leaves a run folder, which tells the benchmark its track.
"""

import argparse
import json
from pathlib import Path

import torch
from stable_baselines3 import PPO

from brainworks.envs.sb3 import make_vec_env

ARENAS = ["atrium", "corridors", "tower", "islands"]
N_ENVS, TICKS_PER_STEP = 64, 2
SETTINGS = {"batch_size": 512, "n_epochs": 4, "gamma": 0.95, "gae_lambda": 0.7, "device": "cpu"}


def ppo(env, seed):
    return PPO("MlpPolicy", env, lambda left: 4e-3 * left, 64, seed=seed, verbose=1, **SETTINGS)


def recurrent_ppo(env, seed):
    from sb3_contrib import RecurrentPPO

    network = {"lstm_hidden_size": 64, "shared_lstm": True, "enable_critic_lstm": False}
    settings = SETTINGS | {"policy_kwargs": network, "seed": seed, "verbose": 1}
    return RecurrentPPO("MlpLstmPolicy", env, lambda left: 4e-3 * left, 32, **settings)


METHODS = {"ppo": ppo, "recurrent-ppo": recurrent_ppo}


def train(method, ticks, seed, out, epochs=None):
    out.mkdir(parents=True)  # and so never overwrites a run
    torch.set_num_threads(1)
    env = make_vec_env("BrainWorks/SimpleDuel-v0", N_ENVS, arena=ARENAS, episode_seconds=60)
    model = METHODS[method](env, seed)
    model.n_epochs = epochs or model.n_epochs
    env.seed(seed * N_ENVS)  # the library's would give neighbouring seeds the same worlds
    rollout = N_ENVS * model.n_steps
    model.learn(ticks // TICKS_PER_STEP // rollout * rollout, log_interval=50)
    model.save(out / "model.zip")
    steps = model.num_timesteps
    facts = {"format": 1, "steps": steps, "ticks": steps * TICKS_PER_STEP, "demonstrations": False}
    (out / "run.json").write_text(json.dumps(facts))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("method", choices=METHODS)
    parser.add_argument("--ticks", type=int, required=True)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--epochs", type=int, help="over each rollout; by default 4")
    parser.add_argument("--out", type=Path, required=True)
    train(**vars(parser.parse_args()))
