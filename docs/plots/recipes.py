"""Trains each recipe for the same CPU time, three times, and plots `docs/recipes.png`.

Usage: python docs/plots/recipes.py FOLDER [RECIPE...]. Results that the folder holds are kept.
"""

import json
import shutil
import sys
import time
from pathlib import Path

import numpy as np
from matplotlib import pyplot

from brainworks.agents import runs
from brainworks.agents.match import play_matches
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.library import load_arenas
from brainworks.train.manifest import describe_run
from brainworks.train.recipe import load_recipe
from brainworks.train.run import train

RECIPES = ("ppo", "imitation", "curriculum", "self-play", "rookie")
SEEDS = (0, 1, 2)
MINUTES = 2.5  # of CPU time, on one thread
POINTS, MATCHES, OPPONENT, ARENA = 4, 12, "bot:3", "atrium"


def margin(agent):
    pair = resolve_agent(str(agent)), resolve_agent(OPPONENT)
    scores = play_matches(pair, load_arenas(ARENA), MATCHES, seed=5000).scores
    return float(np.mean(scores[:, 0] - scores[:, 1]))


def curve(name, seed, folder):
    """Return CPU seconds, steps and margin at even points of one run."""
    recipe = load_recipe(name)[1].model_copy(update={"minutes": MINUTES})
    shutil.rmtree(folder, ignore_errors=True)
    describe_run(runs.claim_folder(folder, name), recipe, seed)
    train(recipe, seed, folder, 1, "cpu", lambda share, note: None, time.process_time)
    kept = runs.read_manifest(folder)["checkpoints"]
    ends = np.linspace(0, kept[-1]["cpu_seconds"], POINTS + 1)[1:]
    chosen = [min(reversed(kept), key=lambda one: abs(one["cpu_seconds"] - end)) for end in ends]
    return [(one["cpu_seconds"], one["steps"], margin(folder / one["file"])) for one in chosen]


def plot(folder, path):
    figure, panel = pyplot.subplots(figsize=(7.5, 4.2), layout="constrained")
    for name in RECIPES:
        points = np.array([json.loads((folder / f"{name}-{s}.json").read_text()) for s in SEEDS])
        seconds, margins = points[:, :, 0].mean(axis=0), points[:, :, 2]
        (line,) = panel.plot(seconds, margins.mean(axis=0), "o-", label=name)
        spread = margins.min(axis=0), margins.max(axis=0)
        panel.fill_between(seconds, *spread, color=line.get_color(), alpha=0.15, linewidth=0)
        print(name, f"{points[:, -1, 1].mean():,.0f} steps", margins[:, -1].round(1))
    panel.axhline(0, color="gray", linewidth=1)
    panel.set(xlabel="CPU seconds", ylabel=f"Score margin against {OPPONENT} on {ARENA}")
    figure.legend(loc="outside right upper")
    figure.savefig(path, dpi=90)


if __name__ == "__main__":
    folder, chosen = Path(sys.argv[1]), sys.argv[2:]
    folder.mkdir(exist_ok=True)
    for seed in SEEDS:
        for name in chosen or RECIPES:
            result = folder / f"{name}-{seed}.json"
            if not result.exists():
                result.write_text(json.dumps(curve(name, seed, result.with_suffix(""))))
                print(result.stem, result.read_text(), flush=True)
    if not chosen:
        plot(folder, Path(__file__).parents[1] / "recipes.png")
