"""Measurements of the bots against each other: the ladder, and what each faculty is worth."""

import itertools
import math
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import numpy as np

from brainworks.agents.benchmark.ratings import wilson_interval
from brainworks.agents.match import Results, play_matches
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.library import arena_for
from brainworks.arena.model import Arena
from brainworks.bots.skill import AGENT_SKILL, LATE_FACULTIES, MAX_SKILL, SKILLS
from brainworks.core.system.progress import Progress, part_of
from brainworks.diagnostics.arenas.fetching import FETCHED, fetch_each
from brainworks.engine.loadout import LoadoutConfig

Row = dict[str, Any]

STEPS: Final = (0, 0.5, *SKILLS[1:])
FRACTIONS: Final = (0.3, 0.7)
NEARLY: Final = 0.99
CROWD: Final = (0, 1, 2, 3, 4, 5, 7, 10)
EARLY_FACULTIES: Final = ("scouting", "strafe-jumping", "dodging", "blast-shots")
FACULTIES: Final = (
    "prediction",
    "timing",
    "blast-shots",
    "dodging",
    "weapon-choice",
    "hearing",
    "memory",
    "scouting",
    "strafe-jumping",
)


class StudySettings(NamedTuple):
    """How every comparison of a study is played."""

    arenas: Sequence[Arena]  # which the matches take in turn
    matches: int
    seed: int
    threads: int
    loadout: LoadoutConfig | None = None  # of every player

    def play(self, names: Sequence[str], matches: int, seed: int, progress: Progress) -> Results:
        agents = [resolve_agent(name) for name in names]
        return play_matches(
            agents,
            self.order,
            matches,
            seed,
            threads=self.threads,
            progress=progress,
            loadout=self.loadout,
        )

    @property
    def order(self) -> list[Arena]:
        """Each twice in a row, so that either seat moves first in each."""
        return [arena for arena in self.arenas for _ in range(2)]


def duel(
    study: StudySettings, first: str, second: str, confidence: float, progress: Progress
) -> Row:
    """Play half of the matches in each order of seats, all on different seeds."""
    half = study.matches // 2
    there = study.play([first, second], half, study.seed, part_of(progress, 0, 2))
    back = study.play(
        [second, first], study.matches - half, study.seed + half, part_of(progress, 1, 2)
    )
    outcomes = np.concatenate([there.outcomes[:, 0], back.outcomes[:, 1]])
    wins, order = float(outcomes.sum()), study.order
    places = np.array([arena_for(order, study.seed + n).name for n in range(study.matches)])
    frags = there.stats["frags"].sum(axis=(0, 2)) + back.stats["frags"].sum(axis=(0, 2))[::-1]
    return {
        "bot": first,
        "against": second,
        "wins": wins / study.matches,
        "interval": wilson_interval(wins, study.matches, confidence),
        "least_arena_share": min(float(outcomes[places == name].mean()) for name in set(places)),
        "frag_share": float(frags[0] / max(frags.sum(), 1)),
    }


def _duels(
    study: StudySettings, pairs: list[tuple[str, str]], level: float, progress: Progress
) -> list[Row]:
    return [
        duel(study, *pair, level, part_of(progress, index, len(pairs)))
        for index, pair in enumerate(pairs)
    ]


def ladder(study: StudySettings, progress: Progress) -> list[Row]:
    """Intervals are at 99%."""
    pairs = [(f"bot:{upper}", f"bot:{lower}") for lower, upper in itertools.pairwise(STEPS)]
    return _duels(study, pairs, 0.99, progress)


def fractions(study: StudySettings, progress: Progress) -> list[Row]:
    """Find where skills between the whole ones stand."""
    rows = []
    for lower in SKILLS[:-1]:
        pairs = [(f"bot:{lower + NEARLY}", f"bot:{lower + 1}")]
        for fraction in FRACTIONS:
            between = f"bot:{lower + fraction}"
            pairs += [(between, f"bot:{lower}"), (f"bot:{lower + 1}", between)]
        nearly, *duels = _duels(study, pairs, 0.95, part_of(progress, lower, MAX_SKILL))
        row: Row = {"skill": lower, "nearly_next_wins_share": nearly["wins"]}
        for fraction, up, down in zip(FRACTIONS, duels[::2], duels[1::2], strict=True):
            row[f"place_of_{fraction}"] = place_between(up["frag_share"], down["frag_share"])
        rows.append(row)
    return rows


def place_between(over_lower: float, upper_over: float) -> float | None:
    """Return where a bot stands from 0 to 1, by its neighbours' log odds of a frag."""
    shares = np.clip([over_lower, upper_over], 1e-3, 1 - 1e-3)
    below, above = (math.log(share / (1 - share)) for share in shares)
    return below / (below + above) if below + above else None


def faculties(study: StudySettings, progress: Progress) -> list[Row]:
    """Play skill 5 against itself with one faculty off. Intervals are at 95%."""
    return _without_each(study, AGENT_SKILL, FACULTIES, progress)


def top_faculties(study: StudySettings, progress: Progress) -> list[Row]:
    names = [name.replace("_", "-") for name in LATE_FACULTIES]
    return _without_each(study, MAX_SKILL, [*names, *EARLY_FACULTIES], progress)


def _without_each(
    study: StudySettings, skill: int, names: Sequence[str], progress: Progress
) -> list[Row]:
    pairs = [(f"bot:{skill}", f"bot:{skill}-no-{name}") for name in names]
    return _duels(study, pairs, 0.95, progress)


def crowd(study: StudySettings, progress: Progress) -> list[Row]:
    """Play eight skills in one free-for-all."""
    names = [f"bot:{skill}" for skill in CROWD]
    scores = study.play(names, study.matches, study.seed, progress).scores
    errors = scores.std(axis=0, ddof=1) / np.sqrt(len(scores))
    return [
        {"bot": name, "mean_score": float(mean), "standard_error": float(error)}
        for name, mean, error in zip(names, scores.mean(axis=0), errors, strict=True)
    ]


def fetching(study: StudySettings, progress: Progress) -> list[Row]:
    """Send the top skill to every item of each arena."""
    rows = []
    for index, arena in enumerate(study.arenas):
        outcomes = fetch_each(
            arena, MAX_SKILL, study.seed, part_of(progress, index, len(study.arenas))
        )
        rows.append(
            {"arena": arena.name, "items": len(outcomes), "fetched": outcomes.count(FETCHED)}
        )
    return rows
