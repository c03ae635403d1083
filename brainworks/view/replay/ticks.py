"""A block of ticks: for each table, how many rows each tick has, and then all those rows."""

import io
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.modes import FREE_FOR_ALL, MODE_NAMES
from brainworks.core.jit.records import Records, dtype_of
from brainworks.core.vec import Slot3
from brainworks.sim import events
from brainworks.view.mind.knowledge import (
    Guess,
    Knowledge,
    KnownDrop,
    KnownEnemy,
    KnownFlag,
    KnownRival,
    MatchFrame,
    MatchInfo,
    PlanOption,
    RoutePoint,
    Thought,
)
from brainworks.view.replay.blocks import require
from brainworks.view.replay.columns import columns_of, decode, encode, fill, take
from brainworks.view.replay.layout import EVENTS, TEAMS, TICK_TABLES, TICKS_PER_BLOCK
from brainworks.view.scene.scene import (
    Actor,
    Dropped,
    MoverTurn,
    Projectile,
    Scene,
    SceneEvent,
    TeamState,
)

COUNT: Final = np.dtype("<u2")
DTYPES: Final[dict[str, np.dtype[Any]]] = {
    "players": dtype_of(Actor),
    "items": np.dtype(np.bool_),
    "movers": dtype_of(Slot3),
    "drops": dtype_of(Dropped),
    "missiles": dtype_of(Projectile),
    "events": dtype_of(SceneEvent),
    "thoughts": dtype_of(Thought),
    "expected": np.dtype(np.int32),
    "suspects": dtype_of(KnownEnemy),
    "finds": dtype_of(KnownDrop),
    "routes": dtype_of(RoutePoint),
    "options": dtype_of(PlanOption),
    "rivals": dtype_of(KnownRival),
    "guesses": dtype_of(Guess),
    "turns": dtype_of(MoverTurn),
    "teams": dtype_of(TeamState),
    "known_flags": dtype_of(KnownFlag),
}
WHAT_LIMITS: Final = np.array(list(EVENTS.values()))
ITEM_EVENTS: Final = (events.PICKUP, events.ITEM_RESPAWN)  # their target is an item
HARMS: Final = (events.DAMAGE, events.DEATH)
ACTORLESS: Final = (
    events.ITEM_RESPAWN,
    events.EXPLOSION,
    events.FLAG_RETURNED,
    *HARMS,
)  # these may be nobody's doing


class Block(NamedTuple):
    rows: dict[str, Records]
    starts: dict[str, NDArray[np.int64]]  # of each tick's rows, and then their end

    @property
    def ticks(self) -> int:
        return len(self.starts["players"]) - 1

    def frame_at(self, tick: int, time: int, time_limit: int) -> MatchFrame:
        own = {n: self.rows[n][at[tick] : at[tick + 1]] for n, at in self.starts.items()}
        knowledge = Knowledge(*(own.pop(name) for name in Knowledge._fields))
        return MatchFrame(Scene(time, time_limit, **own), knowledge)


def encode_ticks(match_frames: Sequence[MatchFrame]) -> bytes:
    ticks = [scene._asdict() | knowledge._asdict() for scene, knowledge in match_frames]
    parts = [np.array(len(ticks), COUNT).tobytes()]
    for name, table in TICK_TABLES.items():
        counts = np.array([len(tick[name]) for tick in ticks], COUNT)
        rows = np.frombuffer(b"".join(tick[name].tobytes() for tick in ticks), DTYPES[name])
        lag = max(1, int(np.bincount(counts).argmax()))  # so that a row follows its own past
        parts += [counts.tobytes(), encode(columns_of(rows, table), table, lag)]
    return b"".join(parts)


def decode_ticks(content: bytes, match_info: MatchInfo, version: int) -> Block:
    stream, block, fixed = io.BytesIO(content), Block({}, {}), _fixed_counts(match_info)
    ticks = int(_counts(stream, 1)[0])
    require(1 <= ticks <= TICKS_PER_BLOCK, f"a block has {ticks} ticks")
    for name, table in TICK_TABLES.items():
        if table.since > version:
            block.starts[name] = fixed.get(name, 0) * np.arange(ticks + 1)
            block.rows[name] = np.zeros(block.starts[name][-1], DTYPES[name])
            continue
        counts = _counts(stream, ticks)
        fitting = counts == fixed[name] if name in fixed else counts <= table.most
        require(fitting.all(), f"a tick has the wrong number of {name}")
        columns, total = decode(stream, name, table, table.most * ticks), int(counts.sum())
        require(len(columns[table.columns[0].name]) == total, f"its {name} are miscounted")
        block.rows[name] = fill(np.zeros(total, DTYPES[name]), columns)
        block.starts[name] = np.concatenate([[0], counts.cumsum()])
    _check_references(block.rows, match_info)
    return block


def _counts(stream: io.BytesIO, count: int) -> NDArray[np.int64]:
    return np.frombuffer(take(stream, count * COUNT.itemsize), COUNT).astype(np.int64)


def _fixed_counts(match_info: MatchInfo) -> dict[str, int]:
    seats, entities = len(match_info.names), match_info.arena.entities
    return {
        "players": seats,
        "thoughts": seats,
        "items": entities.item_count,
        "expected": seats * entities.item_count,
        "movers": entities.mover_count,
        "turns": entities.mover_count,
        "teams": TEAMS * (match_info.mode != MODE_NAMES[FREE_FOR_ALL]),
    }


def _check_references(rows: dict[str, Records], match_info: MatchInfo) -> None:
    """Pictures are drawn by kernels, which would follow any index."""
    seats, told, thoughts = len(match_info.names), rows["events"], rows["thoughts"]
    named = (
        told["actor"],
        rows["missiles"]["owner"],
        rows["suspects"]["who"],
        rows["teams"]["carrier"],
    )
    require(all((column < seats).all() for column in named), "it names a player who is not there")
    require(len(rows["teams"]) or not len(rows["known_flags"]), "it has flags and no teams")
    kinds, targets = told["kind"], told["target"]
    limits = np.where(np.isin(kinds, ITEM_EVENTS), match_info.arena.entities.item_count, seats)
    require((targets < limits).all(), "an event's target is not there")
    require((targets[np.isin(kinds, HARMS)] >= 0).all(), "harm is done to nobody")
    require((told["actor"][~np.isin(kinds, ACTORLESS)] >= 0).all(), "a deed is done by nobody")
    require((told["what"] < WHAT_LIMITS[kinds]).all(), "an event names an unknown thing")
    worded = (thoughts["goal"] < len(match_info.goals)) & (thoughts["aim"] < len(match_info.aims))
    require(worded.all(), "a bot has an unknown goal or aim")
