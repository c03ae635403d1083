"""Adds played shards up into each agent's result."""

import itertools
from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from brainworks.agents.benchmark import ratings
from brainworks.agents.benchmark.protocol import (
    ARENAS,
    BOTS,
    SEEN,
    SKILLS,
    STYLE_BOTS,
    STYLED,
    Shard,
)
from brainworks.agents.benchmark.shards import Data
from brainworks.arena.kinds import BIG_ITEMS, WEAPON_NAMES
from brainworks.envs.rewards.outcome import outcome_of

ENDS: Final[dict[float, str]] = {SKILLS[0]: "below", SKILLS[-1]: "above"}

Played = list[tuple[Shard, Data]]


def _column(played: Played, key: str) -> NDArray[np.float64]:
    return np.concatenate([data[key] for _, data in played]).astype(float)


def _margins(played: Played) -> NDArray[np.float64]:
    scores = _column(played, "scores")
    return scores[:, 0] - scores[:, 1]


def _wins(played: Played) -> float:
    return float(outcome_of(_margins(played)).sum())


def _against(played: Played, group: str, opponent: str) -> Played:
    return [(s, data) for s, data in played if (s.group, s.opponent) == (group, opponent)]


def pairing(played: Played) -> Data:
    margins, frags = _margins(played), _column(played, "frags")
    return {
        "opponent": played[0][0].opponent,
        "matches": len(margins),
        "win_share": _wins(played) / len(margins),
        "win_share_interval": ratings.wilson_interval(_wins(played), len(margins), ratings.LEVEL),
        "mean_frags": float(frags[:, 0].mean()),
        "mean_frags_interval": ratings.mean_interval(frags[:, 0]),
        "opponent_mean_frags": float(frags[:, 1].mean()),
        "margin": float(margins.mean()),
        "margin_interval": ratings.mean_interval(margins),
    }


def rate(entries: dict[str, Played], scale: Played, duels: Played, group: str) -> list[Data]:
    """Fit the bots and all the entries at once. Return a rating for each, the bots first."""
    bots = {name: row for row, name in enumerate(BOTS)}
    agents = {name: row for row, name in enumerate(entries, len(BOTS))}  # one may be named as a bot
    wins = np.zeros((len(bots) + len(agents),) * 2)
    tournaments = [(scale, bots, bots), (duels, agents, agents)]
    for played, rows, columns in [*tournaments, *((own, agents, bots) for own in entries.values())]:
        for shard, data in played:
            if shard.group == group:
                row, column = rows[shard.agent], columns[shard.opponent]
                won = _wins([(shard, data)])
                wins[row, column] += won
                wins[column, row] += shard.matches - won
    values, errors = (array.tolist() for array in ratings.bradley_terry(wins))
    return [
        {"rating": value, "rating_interval": ratings.rating_interval(value, error)}
        for value, error in zip(values, errors, strict=True)
    ]


def rivalries(played: Played) -> list[Data]:
    pairs = itertools.groupby(played, lambda entry: entry[0][:3])
    return [{"group": key[0], "agent": key[1]} | pairing(list(own)) for key, own in pairs]


def ladder_result(played: Played, group: str) -> Data:
    rungs = [_against(played, group, bot) for bot in BOTS]
    margins = np.array([_margins(rung) for rung in rungs])
    skill = ratings.equivalent_skill(margins.mean(axis=1))
    return {
        "equivalent_skill": skill,
        "skill_interval": ratings.skill_interval(margins, np.random.default_rng(0)),
        "off_ladder": ENDS.get(skill),
        "opponents": [pairing(rung) for rung in rungs],
    }


def agent_result(played: Played) -> Data:
    seen = [(shard, data) for shard, data in played if shard.group == SEEN]
    styles = [pairing(_against(played, STYLED, bot)) for bot in STYLE_BOTS]
    bots = {bot: play_style(_against(played, SEEN, bot), 1) for bot in BOTS}
    return {group: ladder_result(played, group) for group in ARENAS} | {
        STYLED: {"opponents": styles},
        "manner": {"agent": play_style(seen, 0), **bots},
        "forfeits": int(_column(played, "forfeited")[:, 0].sum()),
    }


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


def pooled(results: Sequence[Data], group: str) -> Data:
    """Over runs of one method. The spread between runs takes in that between matches."""
    skills, values = ([r[group][key] for r in results] for key in ("equivalent_skill", "rating"))
    low, high = np.clip(ratings.mean_interval(skills), SKILLS[0], SKILLS[-1]).tolist()
    ends = {result[group]["off_ladder"] for result in results}
    return {
        "equivalent_skill": float(np.mean(skills)),
        "skill_interval": (low, high),
        "off_ladder": ends.pop() if len(ends) == 1 else None,
        "rating": float(np.mean(values)),
        "rating_interval": ratings.mean_interval(values),
    }
