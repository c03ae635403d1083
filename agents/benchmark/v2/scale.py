"""The ladder on the Elo scale, from stored duels between neighbouring skills.

Each file is what `brainworks study ladder --json` printed for a group's arenas.
"""

import functools
import json
from pathlib import Path

import numpy as np

from brainworks.agents.benchmark import summary
from brainworks.agents.benchmark.protocol import Data
from brainworks.bots.profile import parse_bot


def ladder_study(group: str) -> Data:
    return dict(json.loads(Path(__file__).with_name(f"ladder-{group}.json").read_bytes()))


@functools.cache
def bot_ratings(group: str) -> dict[str, Data]:
    """Return each bot's rating and its interval, from the weakest up."""
    study = ladder_study(group)
    rising = [study["rows"][0]["against"], *(row["bot"] for row in study["rows"])]
    fitted = sorted(rising, key=lambda name: name != "bot:1")  # the first is the anchor
    wins = np.zeros((len(fitted), len(fitted)))
    for row in study["rows"]:
        upper, lower = fitted.index(row["bot"]), fitted.index(row["against"])
        wins[upper, lower] = row["wins"] * study["matches"]
        wins[lower, upper] = study["matches"] - wins[upper, lower]
    rated = dict(zip(fitted, summary.rated(wins), strict=True))
    return {name: rated[name] for name in rising}


def rating_of(result: Data, group: str) -> Data:
    """An agent has the rating of the bot that it is even with."""
    bots = bot_ratings(group)
    skills, values = [parse_bot(name).skill for name in bots], [r["rating"] for r in bots.values()]
    places = [result["equivalent_skill"], *result["skill_interval"]]
    rating, *interval = np.interp(places, skills, values).tolist()
    return {"rating": rating, "rating_interval": interval}
