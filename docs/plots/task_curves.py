"""Trains Stable-Baselines3's PPO on each task, and plots the curves of `docs/tasks.md`.

Usage: python docs/plots/task_curves.py FOLDER [RUN...]. Runs that the folder holds are kept.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
import torch
from matplotlib import pyplot
from sb3_contrib import RecurrentPPO
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback

from brainworks.agents.network.policies import ChosenInputs
from brainworks.diagnostics.studies.task_scores import task_score
from brainworks.envs.sb3 import make_vec_env
from brainworks.train.ppo.inputs import input_gains

SETTINGS = {"n_steps": 64, "batch_size": 512, "n_epochs": 4, "learning_rate": 1e-3, "gamma": 0.97}
WORLDS = 64
BLIND = {"memory": False, "ticks_per_step": 5}
# RecurrentPPO loops over the steps of a rollout.
SHORT_ROLLOUTS = {"n_steps": 16, "batch_size": 1024, "learning_rate": 2e-3}
INPUTS = input_gains(
    {"me.velocity*": 1, "me.yaw_speed": 1, "last_action*": 1, "walls*": 1}
    | {"enemies[0].*": 1, "enemies[0].weapon*": 0, "enemies[0].route.*": 4}
)
FEW_INPUTS = {
    "features_extractor_class": ChosenInputs,
    "features_extractor_kwargs": {"fields": [*INPUTS], "gains": [*INPUTS.values()]},
}
# The task, its options, whether the policy is recurrent, and CPU seconds.
RUNS = {
    "Aim": ("Aim", {}, False, 180),
    "Dodge": ("Dodge", {}, False, 180),
    "Collect": ("Collect", {}, False, 180),
    "StrafeJump": ("StrafeJump", {}, False, 180),
    "Hunt": ("Hunt", {}, False, 180),
    "MLP": ("Hunt", BLIND, False, 600),
    "LSTM": ("Hunt", BLIND, True, 600),
}


class Curve(BaseCallback):
    """Notes the mean score of the episodes that ended in each twentieth of the time."""

    def __init__(self, seconds):
        super().__init__()
        self.seconds, self.began, self.points, self.scores = seconds, time.process_time(), [], []

    def _on_step(self):
        self.scores += [info["episode"]["r"] for info in self.locals["infos"] if "episode" in info]
        spent = time.process_time() - self.began
        if self.scores and spent >= self.seconds * (len(self.points) + 1) / 20:
            error = np.std(self.scores) / np.sqrt(len(self.scores))
            point = spent, self.num_timesteps, float(np.mean(self.scores)), float(error)
            print("{:.0f} s, {:,} steps: {:.2f} ± {:.2f}".format(*point), flush=True)
            self.points.append(point)
            self.scores = []
        return len(self.points) < 20


def train(task, options, recurrent, seconds):
    worlds, settings = WORLDS, SETTINGS
    if options:  # the two that are compared get the same inputs and settings
        network = FEW_INPUTS | ({"lstm_hidden_size": 64} if recurrent else {})
        worlds, settings = 2 * WORLDS, SETTINGS | SHORT_ROLLOUTS | {"policy_kwargs": network}
    env = make_vec_env(f"BrainWorks/{task}-v0", worlds, **options)
    algorithm, policy = (RecurrentPPO, "MlpLstmPolicy") if recurrent else (PPO, "MlpPolicy")
    model = algorithm(policy, env, seed=0, **settings)
    env.reset()
    env.step(np.zeros((worlds, 8), int))  # compiles, off the clock
    curve = Curve(seconds)
    model.learn(10**12, callback=curve)
    return curve.points


def plot(curves, path):
    figure, axes = pyplot.subplots(2, 3, figsize=(11, 6), layout="constrained")
    panels = [[name] for name in list(RUNS)[:5]] + [["MLP", "LSTM"]]
    for panel, names in zip(axes.flat, panels, strict=True):
        task, options = RUNS[names[0]][:2]
        for name in names:
            seconds, steps, score, _ = np.array(curves[name]).T
            panel.plot(
                steps / 1e6 if options else seconds, score, label="PPO" if len(names) == 1 else name
            )
        for player, style in (("random", ":"), ("bot:1", "-."), ("bot:5", "--")):
            panel.axhline(task_score(task, player, 40)[0], color="gray", ls=style, label=player)
        panel.set(
            title=task + ", memory=False" * bool(options),
            xlabel="Million steps" if options else "CPU seconds",
        )
        panel.legend(fontsize=8)
    figure.savefig(path, dpi=80)


if __name__ == "__main__":
    torch.set_num_threads(1)
    folder, chosen = Path(sys.argv[1]), sys.argv[2:]
    folder.mkdir(exist_ok=True)
    for name in chosen or RUNS:
        if not (folder / f"{name}.json").exists():
            print(name, flush=True)
            (folder / f"{name}.json").write_text(json.dumps(train(*RUNS[name])))
    if not chosen:
        curves = {name: json.loads((folder / f"{name}.json").read_text()) for name in RUNS}
        plot(curves, Path(__file__).with_name("tasks.png"))
