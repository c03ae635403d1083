"""Measurements of the bots against each other: the ladder, and what each faculty is worth."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import numpy as np

from brainworks.agents.benchmark.ratings import wilson_interval
from brainworks.agents.match import Results, play_matches
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.model import Arena
from brainworks.core.system.progress import Progress, part_of

Row = dict[str, Any]

LADDER: Final = [(2, 1), (3, 2), (4, 3), (5, 4), (5, 1), (2.5, 2), (3, 2.5)]
EQUALS: Final = (1, 3, 5)
CROWD: Final = (1, 1.5, 2, 2.5, 3, 3.5, 4, 5)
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

    arena: Arena
    matches: int
    seed: int
    threads: int

    def play(self, names: Sequence[str], matches: int, seed: int, progress: Progress) -> Results:
        agents = [resolve_agent(name) for name in names]
        return play_matches(
            agents, self.arena, matches, seed, threads=self.threads, progress=progress
        )


def duel(
    study: StudySettings, first: str, second: str, confidence: float, progress: Progress
) -> Row:
    """Play half of the matches in each order of seats, all on different seeds."""
    half = study.matches // 2
    there = study.play([first, second], half, study.seed, part_of(progress, 0, 2))
    back = study.play(
        [second, first], study.matches - half, study.seed + half, part_of(progress, 1, 2)
    )
    wins = float(there.outcomes[:, 0].sum() + back.outcomes[:, 1].sum())
    frags = there.stats["frags"].sum(axis=(0, 2)) + back.stats["frags"].sum(axis=(0, 2))[::-1]
    return {
        "bot": first,
        "against": second,
        "wins": wins / study.matches,
        "interval": wilson_interval(wins, study.matches, confidence),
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
    skills = [*LADDER, *((skill, skill) for skill in EQUALS)]
    return _duels(study, [(f"bot:{a}", f"bot:{b}") for a, b in skills], 0.99, progress)


def faculties(study: StudySettings, progress: Progress) -> list[Row]:
    """Play skill 5 against itself with one faculty off. Intervals are at 95%."""
    return _duels(study, [("bot:5", f"bot:5-no-{name}") for name in FACULTIES], 0.95, progress)


def crowd(study: StudySettings, progress: Progress) -> list[Row]:
    """Play eight skills in one free-for-all."""
    names = [f"bot:{skill}" for skill in CROWD]
    scores = study.play(names, study.matches, study.seed, progress).scores
    errors = scores.std(axis=0, ddof=1) / np.sqrt(len(scores))
    return [
        {"bot": name, "mean_score": float(mean), "standard_error": float(error)}
        for name, mean, error in zip(names, scores.mean(axis=0), errors, strict=True)
    ]
