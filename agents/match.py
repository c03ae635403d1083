"""Plays whole matches between any agents, and adds up what each did."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.agents.agent import Agent, AgentError, BotAgent
from brainworks.arena.kinds import KIND_NAMES, WEAPON_NAMES
from brainworks.arena.library import arena_for
from brainworks.arena.model import Arena
from brainworks.bots.profile import Profile
from brainworks.core import rng
from brainworks.core.clock import TICKS_PER_SECOND
from brainworks.core.progress import Progress
from brainworks.core.records import Records
from brainworks.engine.batch import Engine
from brainworks.engine.setup import DEFAULT_TIME_LIMIT, Setup, check_seed, warn_of_crowding
from brainworks.envs.policies import Policy, PolicyAgent, Turn
from brainworks.envs.report import outcome

BATCH: Final = 256  # matches played side by side

Policies = list[tuple[int, PolicyAgent, Policy]]  # each after its seat


@dataclass(frozen=True)
class Results:
    """Each array has a row for each match and a column for each agent."""

    names: tuple[str, ...]
    scores: NDArray[np.int64]
    outcomes: NDArray[np.float64]  # 1 for a win, 0.5 for a share of first place, else 0
    stats: Records

    def summary(self) -> list[dict[str, Any]]:
        return [self._totals(seat) for seat in range(len(self.names))]

    def _totals(self, seat: int) -> dict[str, Any]:
        stats, outcomes = self.stats[:, seat], self.outcomes[:, seat]
        total = {name: stats[name].sum(axis=0).tolist() for name in stats.dtype.names}
        return {
            "agent": self.names[seat],
            "wins": float(outcomes.sum()),
            "draws": int((outcomes == 0.5).sum()),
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
    spectator: Callable[[Engine], object] | None = None,
) -> Results:
    """Match i has the seed `seed + i`, so the agents take turns at moving first.

    A spectator is called when the first batch of matches begins, and after each of its ticks.
    """
    seats, policies = seats_of(agents), start_policies(agents, seed)
    arenas = [arena] if isinstance(arena, Arena) else arena
    warn_of_crowding(arenas, len(agents))
    scores, outcomes, stats = [], [], []
    for first in range(0, matches, BATCH):
        seeds = range(seed + first, seed + min(first + BATCH, matches))
        engine = Engine(len(seeds), threads)
        try:
            setups = [
                Setup(arena_for(arenas, s), seats, s, time_limit, frag_limit)
                for s in map(check_seed, seeds)
            ]
            engine.reset(engine.everyone, setups)
            watching = None if first else spectator
            if watching:
                watching(engine)
            for second in range(math.ceil(time_limit)):
                progress((first + len(seeds) * second / time_limit) / matches)
                _play_second(engine, policies, second, watching)
                if engine.state.worlds["over"].all():
                    break
        finally:
            engine.close()
        percepts = engine.state.percepts
        scores.append(percepts["score"].copy())
        outcomes.append(outcome(percepts))
        stats.append(engine.state.players["stats"].copy())
    progress(1.0)
    names = tuple(agent.name for agent in agents)
    return Results(names, np.concatenate(scores), np.concatenate(outcomes), np.concatenate(stats))


def seats_of(agents: Sequence[Agent | None]) -> tuple[Profile | None, ...]:
    return tuple(agent.profile if isinstance(agent, BotAgent) else None for agent in agents)


def start_policies(agents: Sequence[Agent | None], seed: int) -> Policies:
    return [
        (seat, agent, agent.start(rng.player_key(check_seed(seed), seat)))
        for seat, agent in enumerate(agents)
        if isinstance(agent, PolicyAgent)
    ]


def consult(engine: Engine, policies: Policies, tick: int) -> None:
    """Let each policy act whose step begins at this tick."""
    for seat, agent, policy in policies:
        interface = agent.interface
        if tick % interface.ticks_per_step == 0:
            fresh = np.full(len(engine.everyone), tick == 0)
            turn = Turn(engine, seat, engine.everyone, fresh, interface)
            try:
                turn.play(policy(turn))
            except Exception as error:  # it may be anyone's code
                raise AgentError(agent.name, error) from error


def _play_second(
    engine: Engine, policies: Policies, second: int, spectator: Callable[[Engine], object] | None
) -> None:
    steps = (agent.interface.ticks_per_step for _, agent, _ in policies)
    stride = 1 if spectator else math.gcd(TICKS_PER_SECOND, *steps)
    for tick in range(second * TICKS_PER_SECOND, (second + 1) * TICKS_PER_SECOND, stride):
        consult(engine, policies, tick)
        engine.step(stride)
        if spectator:
            spectator(engine)
