"""Tunes the top bot's constants by an evolution strategy, against a league.

Every duel is played with its own random change to all the constants. Each round then moves them
the way that the better duels lie.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.agents.agent import Agent, seat_of
from brainworks.agents.forfeits import MatchPolicies, raise_agent_error
from brainworks.arena.model import Arena
from brainworks.bots.profile import Profile
from brainworks.bots.skill import MAX_SKILL
from brainworks.bots.tuning import BOUNDS, write_tuning
from brainworks.core.clock import TICKS_PER_SECOND
from brainworks.core.errors import check_choice, check_float
from brainworks.core.io.files import atomic_write, writing
from brainworks.core.io.toml_files import Schema, read_toml
from brainworks.core.jit.first_run import precompile
from brainworks.engine.engine import Engine
from brainworks.engine.loadout import DEFAULT_LOADOUT, LoadoutConfig
from brainworks.engine.match_config import SEED_BITS, MatchConfig
from brainworks.envs.batch.precompile import match_warm_ups

SPREAD: Final = 0.15  # of each constant's range
PACE: Final = (7.0, 2.0)  # spreads moved for a perfect correlation, in the first and last round
DUEL_SECONDS: Final = 90
WEIGHED_SHARES: Final = (0.2, 0.8)  # beyond these, a bot would be bred to avoid all fights
HEADER: Final = (
    "# name = [value, lowest, highest]. `brainworks tune` writes this, and tuning.py explains it.\n"
)
FORMAT: Final = 1

Shares = NDArray[np.float64]  # of each constant's range, along the last axis


class ConstantsFile(Schema):
    constants: dict[str, tuple[float, float, float]]


class League(NamedTuple):
    opponents: Sequence[Agent]
    arenas: Sequence[Arena]
    duels: int  # a round, against each opponent in each arena
    threads: int
    loadout: LoadoutConfig = DEFAULT_LOADOUT  # of both players


class Round(NamedTuple):
    values: dict[str, float]
    frag_shares: list[float]  # of the varied bots, against each opponent


def tune(
    start: Mapping[str, float], names: Sequence[str], league: League, rounds: int, seed: int
) -> Iterator[Round]:
    """Vary the constants that are named, and yield all of them after each round."""
    precompile(match_warm_ups(league.opponents))
    np_random = np.random.default_rng(seed)
    low, high = np.array([*BOUNDS.values()]).T
    mean = (np.array([start[name] for name in BOUNDS]) - low) / np.maximum(high - low, 1e-9)
    for pace in np.linspace(*PACE, rounds):
        steps, frag_shares = [], []
        for opponent in league.opponents:
            changes = np_random.standard_normal((league.duels, len(league.arenas), len(mean)))
            changes *= np.isin([*BOUNDS], names)
            scores = _play(league, opponent, mean + SPREAD * changes, mean, np_random)
            steps.append(step_towards_better(changes, _fitness(scores)))
            frags = np.maximum(scores, 0).sum(axis=(0, 1))
            frag_shares.append(float(frags[0] / max(frags.sum(), 1)))
        mean = np.clip(mean + pace * SPREAD * np.mean(steps, axis=0), 0.0, 1.0)
        yield Round({name: float(value) for name, value in _values(mean).items()}, frag_shares)


def step_towards_better(changes: Shares, fitness: NDArray[np.float64]) -> Shares:
    """Return each constant's correlation with fitness. Duels are compared only within an arena."""
    standing = (fitness - fitness.mean(axis=0)) / np.maximum(fitness.std(axis=0), 1e-9)
    step: Shares = (standing[..., None] * changes).mean(axis=(0, 1))
    return step


def _fitness(scores: NDArray[np.int64]) -> NDArray[np.float64]:
    """Return what each duel adds to its arena's share. At 80%, a death costs four frags."""
    totals = np.maximum(scores.sum(axis=0), 1)
    share = np.clip(totals[:, 0] / totals.sum(axis=1), *WEIGHED_SHARES)
    gain: NDArray[np.float64] = scores[..., 0] * (1.0 - share) - scores[..., 1] * share
    return gain


def _values(shares: Shares) -> dict[str, NDArray[np.float64]]:
    columns = np.moveaxis(np.clip(shares, 0.0, 1.0), -1, 0)
    return {
        name: low + column * (high - low)
        for (name, (low, high)), column in zip(BOUNDS.items(), columns, strict=True)
    }


def _play(
    league: League, opponent: Agent, varied: Shares, mean: Shares, np_random: np.random.Generator
) -> NDArray[np.int64]:
    """Return the scores. An opponent above skill 5 has the constants as they stand."""
    arenas, seats = [*league.arenas] * league.duels, (Profile(MAX_SKILL), seat_of(opponent))
    seeds = np_random.integers(2**SEED_BITS, size=len(arenas)).tolist()
    configs = [
        MatchConfig(arena, seats, seed, DUEL_SECONDS, loadouts=(league.loadout,) * 2)
        for arena, seed in zip(arenas, seeds, strict=True)
    ]
    policies = MatchPolicies([[None, opponent]] * len(configs), raise_agent_error)
    with Engine.start(configs, league.threads) as engine:
        tunings = engine.state.minds["traits"]["tuning"]
        write_tuning(tunings[:, 0], _values(varied.reshape(len(configs), -1)))
        write_tuning(tunings[:, 1], _values(mean))
        for _ in range(DUEL_SECONDS):
            engine.step(TICKS_PER_SECOND, policies=policies)
    scores: NDArray[np.int64] = engine.state.percepts["score"].reshape(league.duels, -1, 2)
    return scores


def save_constants(path: Path, values: Mapping[str, float]) -> None:
    rows = (
        f"{name} = [{values[name]:.4g}, {low:g}, {high:g}]\n"
        for name, (low, high) in BOUNDS.items()
    )
    with writing(path), atomic_write(path) as file:
        file.write((f"{HEADER}format = {FORMAT}\n\n[constants]\n" + "".join(rows)).encode())


def load_constants(path: Path) -> dict[str, float]:
    values = {}
    for key, row in read_toml(path, ConstantsFile, FORMAT).constants.items():
        name = check_choice("constant", key, BOUNDS)
        values[name] = check_float(f"{name} in {path}", row[0], *BOUNDS[name])
    return values
