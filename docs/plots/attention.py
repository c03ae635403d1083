"""Trains an MLP on the vector and the attention policy on entities alike, among eight players.

Usage: python docs/plots/attention.py FOLDER. Models that the folder holds are kept.
"""

import sys
import time
from pathlib import Path

import pandas as pd
import torch

from brainworks.analysis import match_table
from brainworks.envs.sb3 import make_vec_env
from brainworks.train.models import AttentionPolicy, FastPPO, Soap

POLICIES = {"vector": "MlpPolicy", "entities": AttentionPolicy}
SEEDS, STEPS, MATCHES, BOTS = (0, 1, 2), 600_000, 24, ["bot:1"] * 7
OPTIONS = {"skill": BOTS, "actions": "simple", "reward": "combat", "episode_seconds": 60}
SETTINGS = {"n_steps": 64, "batch_size": 512, "n_epochs": 1, "gamma": 0.95, "gae_lambda": 0.7}
NETWORK = {"net_arch": [128, 128], "activation_fn": torch.nn.ReLU, "optimizer_class": Soap}


def train(observation, seed, path):
    env = make_vec_env("BrainWorks/FreeForAll-v0", 64, observation=observation, **OPTIONS)
    settings = SETTINGS | {"policy_kwargs": NETWORK, "seed": 1000 * seed, "device": "cpu"}
    model = FastPPO(POLICIES[observation], env, lambda left: 3e-3 * left, **settings)
    began = time.process_time()
    model.learn(STEPS).save(path)
    print(f"{path.stem}: {time.process_time() - began:.0f} CPU seconds", flush=True)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    torch.set_num_threads(1)
    for seed in SEEDS:
        for observation in POLICIES:
            path = folder / f"{observation}-{seed}.zip"
            if not path.exists():
                train(observation, seed, path)
            played = pd.DataFrame(match_table(path, *BOTS, matches=MATCHES, seed=10**6))
            own, bots = played[played.seat == 0], played[played.seat > 0]
            figures = own.score.mean(), own.score.sem(), own.deaths.mean(), bots.score.mean()
            print("Score {:.1f} ± {:.1f}, deaths {:.1f}, bots' score {:.1f}".format(*figures))
