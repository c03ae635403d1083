"""Plays whole matches between any agents, and adds up what each did."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.agents.agent import Agent, seat_of
from brainworks.agents.forfeits import Forfeits, MatchPolicies
from brainworks.arena.kinds import KIND_NAMES, WEAPON_NAMES
from brainworks.arena.library import arena_for
from brainworks.arena.model import Arena
from brainworks.arena.modes import TEAM_NAMES
from brainworks.core.clock import TICKS_PER_SECOND
from brainworks.core.jit.first_run import precompile
from brainworks.core.jit.records import Records
from brainworks.core.system.progress import Progress
from brainworks.engine.engine import Engine, Spectator
from brainworks.engine.loadout import LoadoutConfig
from brainworks.engine.match_config import (
    DEFAULT_TIME_LIMIT,
    MatchConfig,
    check_seed,
    warn_of_crowding,
)
from brainworks.engine.rules import STANDARD_RULES, RulesConfig, arena_under
from brainworks.envs.batch.precompile import match_warm_ups
from brainworks.envs.rewards.outcome import DRAW, LOSS, outcome_of

BATCH: Final = 256  # matches played side by side
TEAM_STATS: Final = ("team_kills", "flags_taken", "flags_returned", "captures")
LAST: Final = 2**40  # points below nil, where one who forfeits stands


@dataclass(frozen=True)
class Results:
    """Each array has a row for each match and a column for each agent."""

    names: tuple[str, ...]
    scores: NDArray[np.int64]
    outcomes: NDArray[np.float64]  # WIN, DRAW or LOSS
    stats: Records
    forfeited: NDArray[np.bool_]
    failures: dict[object, str]  # a traceback for each agent and place
    team_scores: NDArray[np.int64] | None = None  # with a column for red, and one for blue

    @property
    def errors(self) -> tuple[str, ...]:
        return tuple(self.failures.values())

    def summary(self) -> list[dict[str, Any]]:
        return [self._totals(seat) for seat in range(len(self.names))]

    def team_summary(self) -> list[dict[str, Any]]:
        if self.team_scores is None:
            return []
        size, scores = len(self.names) // 2, self.team_scores.sum(axis=0).tolist()
        return [
            {
                "team": name,
                "agents": list(self.names[team * size :][:size]),
                "wins": float(self.outcomes[:, team * size].sum()),
                "draws": int((self.outcomes[:, team * size] == DRAW).sum()),
                "score": scores[team],
            }
            for team, name in enumerate(TEAM_NAMES)
        ]

    def _totals(self, seat: int) -> dict[str, Any]:
        stats, outcomes = self.stats[:, seat], self.outcomes[:, seat]
        total = {name: stats[name].sum(axis=0).tolist() for name in stats.dtype.names}
        return {
            "agent": self.names[seat],
            "wins": float(outcomes.sum()),
            "draws": int((outcomes == DRAW).sum()),
            "forfeits": int(self.forfeited[:, seat].sum()),
            "score": int(self.scores[:, seat].sum()),
            "frags": sum(total["frags"]),
            "deaths": total["deaths"],
            "suicides": total["suicides"],
            **{key: total[key] for key in TEAM_STATS if self.team_scores is not None},
            "weapons": {
                name: {key: total[key][index] for key in ("shots", "hits", "damage", "frags")}
                for index, name in enumerate(WEAPON_NAMES)
            },
            "items": dict(zip(KIND_NAMES, total["pickups"], strict=True)),
        }


def play_matches(
    agents: Sequence[Agent],
    arena: Arena | Sequence[Arena],
    matches: int,
    seed: int = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    frag_limit: int = 0,
    threads: int = 1,
    progress: Progress = lambda share: None,
    spectator: Spectator | None = None,
    each_second: Callable[[Engine], object] = lambda engine: None,
    loadout: LoadoutConfig | None = None,
    rules: RulesConfig = STANDARD_RULES,
) -> Results:
    """Play matches between agents, in batches.

    Args:
        agents: The players, by seat.
        arena: One, or several that the seeds take in turn.
        matches: How many.
        seed: Match i has `seed + i`, so the agents take turns at moving first.
        time_limit: Seconds a match.
        frag_limit: The score that ends a match; 0 for none.
        threads: Of the simulation.
        progress: Is told the share that is done.
        spectator: Is called when the first batch begins, and after each of its ticks.
        each_second: Is called after each second of each batch.
        loadout: What every player spawns with, if not what the rules say.
        rules: Each match draws its own numbers from their ranges.
    """
    seats = tuple(map(seat_of, agents))
    loadouts = (loadout,) * len(seats) if loadout else ()
    arenas = [arena] if isinstance(arena, Arena) else arena
    played = [arena_under(rules, own) for own in arenas]
    warn_of_crowding(played, len(agents))
    precompile(match_warm_ups(agents, played))
    batches = []
    for number, seeds in enumerate(seed_batches(seed, matches)):
        configs = [
            MatchConfig(
                arena_for(arenas, s), seats, s, time_limit, frag_limit, 0.0, loadouts, rules
            )
            for s in seeds
        ]
        own = _among(progress, number * BATCH, len(seeds), matches)
        watcher = None if number else spectator
        batches.append(
            play_batch([agents] * len(seeds), configs, threads, own, watcher, each_second)
        )
    progress(1.0)
    team_scores = [batch.team_scores for batch in batches if batch.team_scores is not None]
    return Results(
        batches[0].names,
        np.concatenate([batch.scores for batch in batches]),
        np.concatenate([batch.outcomes for batch in batches]),
        np.concatenate([batch.stats for batch in batches]),
        np.concatenate([batch.forfeited for batch in batches]),
        {place: told for batch in batches for place, told in batch.failures.items()},
        np.concatenate(team_scores) if team_scores else None,
    )


def _among(progress: Progress, before: int, count: int, total: int) -> Progress:
    return lambda share: progress((before + count * share) / total)


def play_batch(
    lineups: Sequence[Sequence[Agent]],
    configs: Sequence[MatchConfig],
    threads: int = 1,
    progress: Progress = lambda share: None,
    spectator: Spectator | None = None,
    each_second: Callable[[Engine], object] = lambda engine: None,
) -> Results:
    """Play matches side by side. They have one number of players, all have teams or none has, and
    they are named by the first.
    """
    players, seconds = len(lineups[0]), max(c.time_limit + c.rules.overtime for c in configs)
    forfeits = Forfeits(len(configs), players)
    policies = MatchPolicies(lineups, on_error=forfeits)
    with Engine.start(configs, threads) as engine, engine.watched_by(spectator):
        if spectator:
            spectator(engine)
        for second in range(math.ceil(seconds)):
            progress(second / seconds)
            engine.step(TICKS_PER_SECOND, policies=policies)
            each_second(engine)
            if (engine.state.worlds["over"] | ((~forfeits.forfeited).sum(axis=1) < 2)).all():
                break
    scores = engine.state.percepts["score"][:, :players].copy()
    names, stats = tuple(agent.name for agent in lineups[0]), engine.state.players["stats"].copy()
    forfeited, team_scores = forfeits.forfeited, None
    if configs[0].rules.teams:  # one player's forfeit is its team's
        team_scores = engine.state.percepts["team"]["scores"][:, 0].astype(np.int64)
        by_team = outcomes_of(team_scores, forfeited.reshape(len(configs), 2, -1).max(axis=2))
        outcomes = by_team.repeat(players // 2, axis=1)
    else:
        outcomes = outcomes_of(scores, forfeited)
    return Results(names, scores, outcomes, stats, forfeited, forfeits.errors, team_scores)


def outcomes_of(scores: NDArray[np.int64], forfeited: NDArray[np.bool_]) -> NDArray[np.float64]:
    standing, seats = np.where(forfeited, -LAST, scores), range(scores.shape[1])
    best_others = [np.delete(standing, seat, axis=1).max(axis=1, initial=-LAST) for seat in seats]
    return np.where(forfeited, LOSS, outcome_of(standing - np.column_stack(best_others)))


def seed_batches(first: int, matches: int) -> list[list[int]]:
    """Split the seeds of so many matches into those that are played side by side."""
    starts = range(first, first + matches, BATCH)
    return [[*map(check_seed, range(at, min(at + BATCH, first + matches)))] for at in starts]
