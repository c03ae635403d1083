"""Adds played shards up into the parts of a result that every protocol has."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.agents.benchmark import ratings
from brainworks.agents.benchmark.protocol import Data, Played
from brainworks.arena.kinds import BIG_ITEMS, WEAPON_NAMES
from brainworks.envs.rewards.outcome import outcome_of


class Outcome(NamedTuple):
    """What a protocol has found."""

    results: list[Data]  # of each agent
    entries: list[Played]  # likewise, its matches against the bots
    bots: Data  # their ratings
    rivalries: Played
    others: Played  # matches between bots


def rated(wins: NDArray[np.float64]) -> list[Data]:
    """Return each player's Bradley-Terry rating, given `wins[i, j]` of i over j."""
    values, errors = (array.tolist() for array in ratings.bradley_terry(wins))
    return [
        {"rating": value, "rating_interval": ratings.rating_interval(value, error)}
        for value, error in zip(values, errors, strict=True)
    ]


def _column(played: Played, key: str) -> NDArray[np.float64]:
    """Return a row for each match: the agent's figure, and then each opponent's."""
    return np.concatenate([data[key] for _, data in played]).astype(float)


def margins(played: Played) -> NDArray[np.float64]:
    """Return the agent's score less its opponents' mean, in each match."""
    scores = _column(played, "scores")
    leads: NDArray[np.float64] = scores[:, 0] - scores[:, 1:].mean(axis=1)
    return leads


def wins(played: Played) -> float:
    scores = _column(played, "scores")
    return float(outcome_of(scores[:, 0] - scores[:, 1:].max(axis=1)).sum())


def forfeits(played: Played) -> int:
    return sum(match[0] for _, data in played for match in data["forfeited"])


def against(played: Played, group: str, opponent: str) -> Played:
    return [(s, data) for s, data in played if (s.group, s.opponent) == (group, opponent)]


def pairing(played: Played) -> Data:
    leads, frags, won = margins(played), _column(played, "frags"), wins(played)
    return {
        "opponent": played[0][0].opponent,
        "matches": len(leads),
        "win_share": won / len(leads),
        "win_share_interval": ratings.wilson_interval(won, len(leads), ratings.LEVEL),
        "mean_frags": float(frags[:, 0].mean()),
        "mean_frags_interval": ratings.mean_interval(frags[:, 0]),
        "opponent_mean_frags": float(frags[:, 1:].mean()),
        "margin": float(leads.mean()),
        "margin_interval": ratings.mean_interval(leads),
    }


def rivalries(played: Played) -> list[Data]:
    pairs = itertools.groupby(played, lambda entry: entry[0][:3])
    return [{"group": key[0], "agent": key[1]} | pairing(list(own)) for key, own in pairs]


def manner(played: Played, group: str, bots: Sequence[str]) -> Data:
    """How the agent played in a group, and how some of the bots played against it."""
    own = [(shard, data) for shard, data in played if shard.group == group]
    theirs = {bot: play_style(against(played, group, bot), 1) for bot in bots}
    return {"agent": play_style(own, 0), **theirs}


def play_style(played: Played, side: int) -> Data | None:
    """How one side played. There is none if every match was forfeited."""
    own, other = (
        [data["totals"][s] for _, data in played if data["totals"]] for s in (side, 1 - side)
    )
    if not own:
        return None
    total = {key: np.sum([totals[key] for totals in own], axis=0) for key in own[0]}
    taken, conceded = (sum(t["pickups"][k] for t in ts for k in BIG_ITEMS) for ts in (own, other))
    weapons = zip(WEAPON_NAMES, total["shots"], total["hits"], total["frags"], strict=True)
    return {
        "speed": float(total["speed"] / max(total["seconds_alive"], 1)),
        "accuracy": float(total["hits"].sum() / max(total["shots"].sum(), 1)),
        "item_control": taken / max(taken + conceded, 1),
        "weapons": {
            name: {
                "accuracy": float(hits / shots),
                "frag_share": float(frags / max(total["frags"].sum(), 1)),
            }
            for name, shots, hits, frags in weapons
            if shots
        },
    }


def heat_maps(played: Played) -> dict[str, NDArray[np.int64]]:
    """Return, for each arena, the seconds spent in each cell by the agent and by the bots."""
    maps: dict[str, NDArray[np.int64]] = {}
    for _, data in played:
        for arena, cells in data["heat"].items():
            maps[arena] = maps.get(arena, 0) + np.array(cells)
    return maps


def pooled(results: Sequence[Data], lowest: float, highest: float) -> Data:
    """Over runs of one method, in one group. Their spread takes in that between matches."""
    skills, ends = [own["equivalent_skill"] for own in results], {r["off_ladder"] for r in results}
    low, high = np.clip(ratings.mean_interval(skills), lowest, highest).tolist()
    pool = {
        "equivalent_skill": float(np.mean(skills)),
        "skill_interval": (low, high),
        "off_ladder": ends.pop() if len(ends) == 1 else None,
    }
    if values := [own["rating"] for own in results if "rating" in own]:
        pool |= {"rating": float(np.mean(values)), "rating_interval": ratings.mean_interval(values)}
    return pool


def off_ladder(skill: float, lowest: float, highest: float) -> str | None:
    return {lowest: "below", highest: "above"}.get(skill)
