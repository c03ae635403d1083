"""How bots play, seen from outside: aim, movement, pickups, and whether they ever get stuck."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.agents.match import seed_batches
from brainworks.arena import kinds
from brainworks.arena.library import arena_for
from brainworks.core.angles import STEP_DEGREES
from brainworks.core.clock import DT, TICKS_PER_SECOND
from brainworks.core.jit.records import Records
from brainworks.core.system.progress import Progress, part_of
from brainworks.diagnostics.arenas.stuck import SAMPLE_TICKS, StuckWatch
from brainworks.diagnostics.studies.duels import Row, StudySettings
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import DEFAULT_TIME_LIMIT, MatchConfig

TICKS: Final = round(DEFAULT_TIME_LIMIT * TICKS_PER_SECOND)
FASTEST: Final = 2000  # u/s or °/s, where the histograms end
SKILLS: Final = (1, 2, 3, 4, 5, 10)
ARMING_MS: Final = 10_000
PICKUP_GROUPS: Final = {
    "weapons": kinds.WEAPON_NAMES,
    "ammo": [n for k, n in enumerate(kinds.KIND_NAMES) if kinds.KINDS[k].family == kinds.AMMO],
    "armor": ("yellow_armor", "red_armor"),
    "shards": ("armor_shard",),
    "health": ("health", "large_health"),
    "mega": ("mega_health",),
}


class TickCounts:
    """What is counted tick by tick."""

    def __init__(self) -> None:
        self.speeds, self.turns = np.zeros(FASTEST + 1), np.zeros(FASTEST + 1)
        self.airborne = self.long_lives = self.armed_lives = self.stuck = 0

    def watch(self, engine: Engine, progress: Progress) -> None:
        state = engine.state
        status, stuck = state.players["status"], StuckWatch(state.players.shape)
        body, before = status["body"], _view(status["body"])
        for tick in range(TICKS):
            engine.step()
            now, alive, view = state.percepts["time"], ~body["dead"], _view(body)
            steady = (
                alive & (status["spawned_at"] != now) & (state.percepts["teleported_at"] != now)
            )
            turn = np.degrees(np.arccos(np.minimum(1.0, (view * before).sum(axis=0)))) / DT
            self.turns += _histogram(turn[steady])
            self.speeds += _histogram(np.hypot(body["velocity"]["x"], body["velocity"]["y"])[alive])
            self.airborne += int((alive & ~body["on_ground"]).sum())
            of_age = alive & (now - status["spawned_at"] == ARMING_MS)
            self.long_lives += int(of_age.sum())
            self.armed_lives += int(status["owns"][of_age][:, kinds.SHOTGUN :].any(axis=1).sum())
            before = view
            if tick % SAMPLE_TICKS == 0:
                stuck.look(engine)
                progress(tick / TICKS)
        self.stuck += stuck.stays


def _view(body: Records) -> NDArray[np.float64]:
    pitch, yaw = (np.radians(body[name] * STEP_DEGREES) for name in ("pitch", "yaw"))
    return np.array([np.cos(pitch) * np.cos(yaw), np.cos(pitch) * np.sin(yaw), np.sin(pitch)])


def _histogram(values: NDArray[Any]) -> NDArray[np.intp]:
    return np.bincount(np.minimum(np.rint(values), FASTEST).astype(int), minlength=FASTEST + 1)


def habits(study: StudySettings, progress: Progress) -> list[Row]:
    """Watch duels between two bots of the same skill."""
    parts = [part_of(progress, index, len(SKILLS)) for index in range(len(SKILLS))]
    return [habits_of(skill, study, part) for skill, part in zip(SKILLS, parts, strict=True)]


def habits_of(skill: float, study: StudySettings, progress: Progress) -> Row:
    counts, stats, batches = TickCounts(), [], seed_batches(study.seed, study.matches)
    loadouts = (study.loadout,) * 2 if study.loadout else ()
    for index, seeds in enumerate(batches):
        configs = [
            MatchConfig(arena_for(study.order, seed), (skill, skill), seed, loadouts=loadouts)
            for seed in seeds
        ]
        with Engine.start(configs, study.threads) as engine:
            counts.watch(engine, part_of(progress, index, len(batches)))
        stats.append(engine.state.players["stats"].ravel().copy())
    return {"bot": f"bot:{skill}"} | _from_stats(np.concatenate(stats)) | _from_counts(counts)


def _from_stats(stats: Records) -> Row:
    total = {name: stats[name].sum(axis=0) for name in stats.dtype.names}
    minutes = len(stats) * DEFAULT_TIME_LIMIT / 60
    row: Row = {"frags_a_minute": float(total["frags"].sum() / minutes)}
    for weapon in range(kinds.MACHINEGUN, kinds.WEAPON_COUNT):
        shots = total["shots"][weapon]
        rate = float(total["hits"][weapon] / shots) if shots else None
        row[f"{kinds.WEAPON_NAMES[weapon]}_hit_share"] = rate
    for group, names in PICKUP_GROUPS.items():
        taken = sum(total["pickups"][kinds.KIND_NAMES.index(name)] for name in names)
        row[f"{group}_a_minute"] = float(taken / minutes)
    return row | {"suicide_share": float(total["suicides"] / max(total["deaths"], 1))}


def _from_counts(counts: TickCounts) -> Row:
    living, values = counts.speeds.sum(), np.arange(FASTEST + 1)
    turns = np.searchsorted(np.cumsum(counts.turns) / counts.turns.sum(), (0.5, 0.9, 0.99)).tolist()
    return {
        "mean_speed": float(counts.speeds @ values / living),
        "above_330_share": float(counts.speeds[331:].sum() / living),
        "below_20_share": float(counts.speeds[:20].sum() / living),
        "airborne_share": float(counts.airborne / living),
        **dict(zip(("view_speed_median", "view_speed_p90", "view_speed_p99"), turns, strict=True)),
        "armed_in_10_s_share": counts.armed_lives / max(counts.long_lives, 1),
        "times_stuck": counts.stuck,
    }
