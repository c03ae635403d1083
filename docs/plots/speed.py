"""Plots `docs/speed.md`'s picture: brainworks speed --json | python docs/plots/speed.py"""

import json
import sys
from pathlib import Path

from matplotlib import pyplot

found = json.load(sys.stdin)
rate = "steps_per_cpu_second"
figure, (left, right) = pyplot.subplots(1, 2, figsize=(10, 3.4), layout="constrained")

duels = [row for row in found["steps"] if row["players"] == 2]
plain = [
    r
    for r in duels
    if (r.get("api"), r.get("arena"), r.get("camera")) == ("vector", "atrium", False)
]
worlds, rates = zip(*sorted((row["worlds"], row[rate]) for row in plain), strict=True)
left.loglog(worlds, rates, marker="o", label="vector Duel-v0")
left.axhline(next(r[rate] for r in duels if "api" not in r), color="gray", ls="--", label="ViZDoom")
left.set(xlabel="Worlds", ylabel="Steps per CPU second")
left.legend()

anatomy = found["anatomy"]
bars = {row["stage"]: row["us"] for row in anatomy["stages"]} | {"floor": anatomy["floor_us"]}
right.barh(list(bars), list(bars.values()), color=["C0"] * (len(bars) - 1) + ["gray"])
right.invert_yaxis()
right.set(xlabel="Microseconds for one world's tick")
figure.savefig(Path(__file__).with_name("speed.png"), dpi=80)
