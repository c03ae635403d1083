"""Plays whole matches between any agents, and adds up what each did."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.agents.agent import Agent, BotAgent
from brainworks.agents.forfeits import Table
from brainworks.arena.kinds import KIND_NAMES, WEAPON_NAMES
from brainworks.arena.library import arena_for
from brainworks.arena.model import Arena
from brainworks.bots.profile import Profile
from brainworks.core.clock import TICKS_PER_SECOND
from brainworks.core.jit.records import Records
from brainworks.core.system.progress import Progress
from brainworks.engine.engine import Engine, Spectator
from brainworks.engine.match_config import (
    DEFAULT_TIME_LIMIT,
    MatchConfig,
    check_seed,
    warn_of_crowding,
)
from brainworks.envs.batch.info import outcome_of

BATCH: Final = 256  # matches played side by side
LAST: Final = 2**40  # points below nil, where one who forfeits stands


@dataclass(frozen=True)
class Results:
    """Each array has a row for each match and a column for each agent."""

    names: tuple[str, ...]
    scores: NDArray[np.int64]
    outcomes: NDArray[np.float64]  # 1 for a win, 0.5 for a share of first place, else 0
    stats: Records
    forfeited: NDArray[np.bool_]
    errors: tuple[str, ...]  # each different traceback

    def summary(self) -> list[dict[str, Any]]:
        return [self._totals(seat) for seat in range(len(self.names))]

    def _totals(self, seat: int) -> dict[str, Any]:
        stats, outcomes = self.stats[:, seat], self.outcomes[:, seat]
        total = {name: stats[name].sum(axis=0).tolist() for name in stats.dtype.names}
        return {
            "agent": self.names[seat],
            "wins": float(outcomes.sum()),
            "draws": int((outcomes == 0.5).sum()),
            "forfeits": int(self.forfeited[:, seat].sum()),
            "score": int(self.scores[:, seat].sum()),
            "frags": sum(total["frags"]),
            "deaths": total["deaths"],
            "suicides": total["suicides"],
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
) -> Results:
    """Match i has the seed `seed + i`, so the agents take turns at moving first.

    A spectator is called when the first batch of matches begins, and after each of its ticks.
    """
    seats = seats_of(agents)
    arenas = [arena] if isinstance(arena, Arena) else arena
    warn_of_crowding(arenas, len(agents))
    scores, stats, forfeits = [], [], []
    errors: dict[object, str] = {}
    for first in range(0, matches, BATCH):
        seeds = range(seed + first, seed + min(first + BATCH, matches))
        engine = Engine(len(seeds), threads)
        try:
            configs = [
                MatchConfig(arena_for(arenas, s), seats, s, time_limit, frag_limit)
                for s in map(check_seed, seeds)
            ]
            engine.reset(engine.all_worlds, configs)
            table = Table(engine, agents, seeds[0], lenient=True)
            if spectator and not first:
                engine.spectator = spectator
                spectator(engine)
            for second in range(math.ceil(time_limit)):
                progress((first + len(seeds) * second / time_limit) / matches)
                _play_second(table, second)
                each_second(engine)
                if (engine.state.worlds["over"] | ((~table.forfeited).sum(axis=1) < 2)).all():
                    break
        finally:
            engine.close()
        scores.append(engine.state.percepts["score"][:, : len(agents)].copy())
        stats.append(engine.state.players["stats"].copy())
        forfeits.append(table.forfeited)
        errors |= table.errors
    progress(1.0)
    names, points = tuple(agent.name for agent in agents), np.concatenate(scores)
    forfeited = np.concatenate(forfeits)
    outcomes = _outcomes(points, forfeited)
    return Results(names, points, outcomes, np.concatenate(stats), forfeited, (*errors.values(),))


def _outcomes(scores: NDArray[np.int64], forfeited: NDArray[np.bool_]) -> NDArray[np.float64]:
    standing, seats = np.where(forfeited, -LAST, scores), range(scores.shape[1])
    rivals = [np.delete(standing, seat, axis=1).max(axis=1, initial=-LAST) for seat in seats]
    return np.where(forfeited, 0.0, outcome_of(standing - np.column_stack(rivals)))


def seats_of(agents: Sequence[Agent | None]) -> tuple[Profile | None, ...]:
    return tuple(agent.profile if isinstance(agent, BotAgent) else None for agent in agents)


def _play_second(table: Table, second: int) -> None:
    stride = math.gcd(TICKS_PER_SECOND, *table.step_lengths)
    for tick in range(second * TICKS_PER_SECOND, (second + 1) * TICKS_PER_SECOND, stride):
        table.consult(tick)
        table.engine.step(stride)
