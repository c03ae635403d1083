"""Protocol 1: a fixed number of duels against each of skills 1 to 5."""

import itertools
from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from brainworks.agents.benchmark import protocol, ratings, summary
from brainworks.agents.benchmark.protocol import (
    FIRST_SEED,
    HELD_OUT,
    SEED_SPACING,
    SEEN,
    STYLED,
    STYLES,
    Data,
    Played,
    Shard,
    twice_each,
)
from brainworks.agents.benchmark.runner import JobRunner
from brainworks.agents.benchmark.shards import Batch
from brainworks.core.system.progress import Progress

SKILLS: Final = (1, 2, 3, 4, 5)  # this protocol's ladder, whatever other skills there are
BOTS: Final = tuple(f"bot:{skill}" for skill in SKILLS)
STYLE_BOTS: Final = tuple(f"bot:3-{style}" for style in STYLES)


class Size(NamedTuple):
    matches: int  # a shard; a multiple of twice each list of arenas
    shards: int  # a pairing; even, as they take turns at the first seat


FULL, QUICK = Size(64, 4), Size(16, 2)


class Schedule(NamedTuple):
    entries: list[list[Shard]]  # each agent against the bots, all on the same seeds
    scale: list[Shard]  # each skill against the one below
    rivalries: list[Shard]  # agents against each other


def schedule(agents: Sequence[str], rivals: Sequence[tuple[str, str]], size: Size) -> Schedule:
    def shards(number: int, group: str, agent: str, opponent: str) -> list[Shard]:
        seeds = (FIRST_SEED + SEED_SPACING * (number * FULL.shards + n) for n in range(size.shards))
        arenas = twice_each(protocol.ARENAS[HELD_OUT if group == HELD_OUT else SEEN])
        return [
            Shard(group, agent, opponent, n % 2, seed, size.matches, arenas)
            for n, seed in enumerate(seeds)
        ]

    groups = {SEEN: BOTS, HELD_OUT: BOTS, STYLED: STYLE_BOTS}
    fixtures = [(group, bot) for group, bots in groups.items() for bot in bots]
    steps = [(g, *pair) for g in (SEEN, HELD_OUT) for pair in zip(BOTS[1:], BOTS, strict=False)]
    first_step, first_rivalry = len(fixtures), len(fixtures) + len(steps)
    return Schedule(
        [
            [s for n, (g, bot) in enumerate(fixtures) for s in shards(n, g, agent, bot)]
            for agent in agents
        ],
        [shard for n, step in enumerate(steps, first_step) for shard in shards(n, *step)],
        [
            s
            for pair in rivals
            for n, g in enumerate((SEEN, HELD_OUT), first_rivalry)
            for s in shards(n, g, *pair)
        ],
    )


def rate(
    agents: Sequence[str],
    rivals: Sequence[tuple[str, str]],
    quick: bool,
    runner: JobRunner,
    progress: Progress,
) -> summary.Outcome:
    plan = schedule(agents, rivals, QUICK if quick else FULL)
    shards = [*itertools.chain(*plan.entries), *plan.scale, *plan.rivalries]
    done = runner.run({str(n): Batch((shard,)) for n, shard in enumerate(shards)}, progress)
    data = {shard: parts[0] for shard, parts in zip(shards, done.values(), strict=True)}
    *entries, scale, rivalries = (
        [(shard, data[shard]) for shard in part]
        for part in (*plan.entries, plan.scale, plan.rivalries)
    )
    results = [_agent_result(own) for own in entries]
    bots: Data = {bot: {} for bot in BOTS}
    for group in (SEEN, HELD_OUT):
        rated = _fit(dict(zip(agents, entries, strict=True)), scale, rivalries, group)
        for bot, rating in zip(BOTS, rated, strict=False):
            bots[bot][group] = rating
        for result, rating in zip(results, rated[len(BOTS) :], strict=True):
            result[group] |= rating
    return summary.Outcome(results, entries, bots, rivalries, scale)


def _agent_result(played: Played) -> Data:
    styles = [summary.pairing(summary.against(played, STYLED, bot)) for bot in STYLE_BOTS]
    return {group: _ladder_result(played, group) for group in (SEEN, HELD_OUT)} | {
        STYLED: {"opponents": styles},
        "manner": summary.manner(played, SEEN, BOTS),
        "forfeits": summary.forfeits(played),
    }


def _ladder_result(played: Played, group: str) -> Data:
    rungs = [summary.against(played, group, bot) for bot in BOTS]
    margins = np.array([summary.margins(rung) for rung in rungs])
    skill = ratings.equivalent_skill(SKILLS, margins.mean(axis=1))
    return {
        "equivalent_skill": skill,
        "skill_interval": ratings.skill_interval(SKILLS, margins, np.random.default_rng(0)),
        "off_ladder": summary.off_ladder(skill, SKILLS[0], SKILLS[-1]),
        "opponents": [summary.pairing(rung) for rung in rungs],
    }


def _fit(entries: dict[str, Played], scale: Played, duels: Played, group: str) -> list[Data]:
    """Fit the bots and all the entries at once. Return a rating for each, the bots first."""
    bots = {name: row for row, name in enumerate(BOTS)}
    agents = {name: row for row, name in enumerate(entries, len(BOTS))}  # one may be named as a bot
    wins = np.zeros((len(bots) + len(agents),) * 2)
    tournaments = [(scale, bots, bots), (duels, agents, agents)]
    for played, rows, columns in [*tournaments, *((own, agents, bots) for own in entries.values())]:
        for shard, data in played:
            if shard.group == group:
                row, column = rows[shard.agent], columns[shard.opponent]
                won = summary.wins([(shard, data)])
                wins[row, column] += won
                wins[column, row] += shard.matches - won
    return summary.rated(wins)
