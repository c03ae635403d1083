"""Runs the set-ups in turn, round after round, so that all meet the same machine."""

import contextlib
import statistics
import sys
from collections.abc import Collection
from typing import Any, Final

from brainworks.arena.library import FLAG_ARENAS, builtin_names
from brainworks.core.clock import DT
from brainworks.core.errors import MissingExtraError
from brainworks.core.system.processes import MAX_POOL, usable_cores
from brainworks.core.system.progress import Progress, part_of
from brainworks.diagnostics.speed.cases import (
    Runner,
    SpeedCase,
    first_person_view,
    our_match,
    steps_per_second,
)
from brainworks.diagnostics.speed.doom import vizdoom_match
from brainworks.diagnostics.speed.processes import side_by_side, start_up
from brainworks.diagnostics.speed.stages import anatomy
from brainworks.envs.config.ids import TEAM_MODES

PARTS: Final = (
    "duel",
    "matches",
    "teams",
    "apis",
    "worlds",
    "threads",
    "stages",
    "pictures",
    "start",
)
BATCH_SIZES: Final = (1, 16, 256, 4096, 16_384)
CROWD: Final = 8  # players
DOOM_TIC: Final = 1 / 35  # s
VIEW_SHARE: Final = 0.25  # of a round's seconds, for each arena's view

Data = dict[str, Any]


def measure_speed(
    parts: Collection[str],
    worlds: int,
    real_map: str | None,
    seconds: float,
    rounds: int,
    cold: bool,
    progress: Progress,
) -> Data:
    duel, found = SpeedCase(worlds), dict[str, Any]()
    with contextlib.ExitStack() as stack:
        runners: dict[
            SpeedCase | int, Runner
        ] = {}  # ViZDoom's are named by their number of players
        for key in _set_ups(parts, duel, real_map):
            try:
                runners[key] = stack.enter_context(
                    our_match(key) if isinstance(key, SpeedCase) else vizdoom_match(key)
                )
            except MissingExtraError as error:
                print(f"A set-up is left out. {error}", file=sys.stderr)
        rates = _timed(runners, seconds, rounds, part_of(progress, 0, 2))
        found["steps"] = [_row(key, runners[key].title, rates) for key in runners]
        if "stages" in parts:
            found["anatomy"] = anatomy(runners[duel])
    progress(0.6)
    if "pictures" in parts:
        views = {arena: first_person_view(arena) for arena in builtin_names()}
        frames = _timed(views, VIEW_SHARE * seconds, rounds, lambda share: progress(0.7))
        found["frames_per_cpu_second"] = {
            name: statistics.median(own) for name, own in frames.items()
        }
    if "threads" in parts:
        counts = sorted({min(2**power, usable_cores(), MAX_POOL) for power in range(9)})
        found["threads"] = [side_by_side(count, seconds, rounds) for count in counts]
    progress(0.9)
    if "start" in parts:
        found["start_seconds"] = start_up(rounds, cold)
    return found


def _set_ups(
    parts: Collection[str], duel: SpeedCase, real_map: str | None
) -> list[SpeedCase | int]:
    crowd = duel._replace(players=CROWD)
    mapped = [case._replace(arena=real_map) for case in (duel, crowd) if real_map]
    by_part: dict[str, list[SpeedCase | int]] = {
        "duel": [2, duel],
        "matches": [2, duel, CROWD, crowd, *mapped],
        "teams": [
            duel._replace(players=4, arena=FLAG_ARENAS[0], mode=mode) for mode in ("", *TEAM_MODES)
        ],
        "apis": [2, duel, duel._replace(api="sb3"), SpeedCase(1, api="single")],
        "worlds": [SpeedCase(size) for size in BATCH_SIZES],
        "stages": [duel],
        "pictures": [2, duel._replace(camera=True)],
    }
    return list(
        dict.fromkeys(key for part in PARTS if part in parts for key in by_part.get(part, ()))
    )


def _timed(
    runners: dict[Any, Runner], seconds: float, rounds: int, progress: Progress
) -> dict[Any, list[float]]:
    rates: dict[Any, list[float]] = {key: [] for key in runners}
    for done, key in enumerate([*runners] * rounds):
        progress(done / (rounds * len(runners)))
        rates[key].append(steps_per_second(runners[key], seconds))
    return rates


def _row(key: SpeedCase | int, title: str, rates: dict[Any, list[float]]) -> Data:
    rate, ours = statistics.median(rates[key]), isinstance(key, SpeedCase)
    peer = rates.get(key.players if isinstance(key, SpeedCase) else key)
    return {
        "set_up": title,
        **(key._asdict() if isinstance(key, SpeedCase) else {"players": key}),
        "steps_per_cpu_second": rate,
        "game_seconds_per_cpu_second": rate * (DT if ours else DOOM_TIC),
        "times_vizdoom": peer and rate / statistics.median(peer),
        "rounds": rates[key],
    }
