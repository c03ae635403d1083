"""The `Arena` that users hold: brushes and entities, checked and packed for kernels."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from brainworks.arena import kinds
from brainworks.arena.brushes import Brush
from brainworks.arena.bvh import build_solids
from brainworks.arena.level import (
    MAX_ITEMS,
    MAX_SPAWNS,
    MAX_TRIGGERS,
    NO_RESPAWN,
    SPAWN_LIFT,
    Level,
    Plan,
)
from brainworks.arena.solids import BLOCKS_PLAYERS, SOLID, Solids
from brainworks.arena.trace import ITEM, POINT, STANDING, Hit, Shape, trace
from brainworks.core.errors import InputError, flag
from brainworks.core.kernels import entry_point
from brainworks.core.records import Records, raw_bytes, zeros
from brainworks.core.vec import Vec3, lerp, raised

MAX_COORDINATE = 1e6  # u
MAX_BRUSHES = 20_000
ITEM_FALL = 4096.0  # u
VOID_DEPTH = 256.0  # u below the lowest brush


@dataclass(frozen=True)
class PlacedSpawn:
    origin: Vec3
    yaw: float


@dataclass(frozen=True)
class PlacedItem:
    kind: int
    origin: Vec3
    hanging: bool = False
    amount: int | None = None
    respawn: float | None = None  # s; negative for never
    jitter: float = 0.0  # s
    team: str | None = None


@dataclass(frozen=True)
class PlacedTrigger:
    kind: int
    low: Vec3
    high: Vec3
    target: Vec3
    yaw: float = 0.0


class Trace(NamedTuple):
    """Where a trace ended. The normal is zero if it hit nothing."""

    fraction: float
    normal: tuple[float, float, float]
    start_solid: bool


@entry_point("traces")
def trace_shape(solids: Solids, shape: Shape, start: Vec3, end: Vec3, mask: int) -> Hit:
    return trace(solids, shape, start, end, mask)


class Arena:
    """A static map. Get one from `brainworks.load_arena`."""

    def __init__(
        self,
        name: str,
        brushes: Sequence[Brush],
        spawns: Sequence[PlacedSpawn],
        items: Sequence[PlacedItem] = (),
        triggers: Sequence[PlacedTrigger] = (),
        gravity: float = 800.0,
    ) -> None:
        _check_count("brushes", len(brushes), 1, MAX_BRUSHES)
        _check_count("spawns", len(spawns), 1, MAX_SPAWNS)
        _check_count("items", len(items), 0, MAX_ITEMS)
        _check_count("pads and teleporters", len(triggers), 0, MAX_TRIGGERS)
        self.name = name
        self.solids = build_solids(brushes)
        self.plans: Records = zeros(Plan, 1)
        plan = self.plans[0]
        plan.gravity = gravity
        plan.void_below = min(brush.low[2] for brush in brushes) - VOID_DEPTH
        plan.spawn_count, plan.item_count = len(spawns), len(items)
        plan.trigger_count = len(triggers)
        for index, spawn in enumerate(spawns):
            self.check_room(f"spawn #{index + 1}", raised(spawn.origin, SPAWN_LIFT))
            plan.spawns[index] = (spawn.origin, spawn.yaw)
        for index, placed in enumerate(triggers):
            plan.triggers[index] = (placed.low, placed.high, placed.kind, placed.target, placed.yaw)
        self._place_items(items)
        tables = (*self.solids, self.plans)
        self.digest = hashlib.sha256(b"".join(raw_bytes(t).tobytes() for t in tables)).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Arena) and (self.name, self.digest) == (other.name, other.digest)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Arena {self.name!r}>"

    @property
    def level(self) -> Level:
        return Level(self.solids, self.plans[0])

    def trace(self, start: ArrayLike, end: ArrayLike, player_box: bool = False) -> Trace:
        """Send a ray, or a standing player's box by its origin, from start to end."""
        boxed = flag("player_box", player_box)
        shape, mask = (STANDING, BLOCKS_PLAYERS) if boxed else (POINT, SOLID)
        hit = trace_shape(self.solids, shape, _point("start", start), _point("end", end), mask)
        return Trace(hit.fraction, (hit.normal.x, hit.normal.y, hit.normal.z), hit.start_solid)

    def check_room(self, what: str, origin: Vec3) -> None:
        if trace_shape(self.solids, STANDING, origin, origin, BLOCKS_PLAYERS).start_solid:
            raise InputError(f"{what} has no room for a player, who is 30 u wide and 56 u tall.")

    def _place_items(self, items: Sequence[PlacedItem]) -> None:
        leaders: dict[str, int] = {}
        for index, item in enumerate(items):
            origin, kind = item.origin, kinds.KINDS[item.kind]
            if not item.hanging:
                floor = raised(origin, -ITEM_FALL)
                hit = trace_shape(self.solids, ITEM, origin, floor, SOLID)
                if hit.start_solid or hit.fraction == 1.0:
                    buried = "is inside a brush; it needs a clear cube of 30 u"
                    fault = buried if hit.start_solid else "has no floor below it"
                    raise InputError(f"item #{index + 1} ({kinds.KIND_NAMES[item.kind]}) {fault}.")
                origin = lerp(origin, floor, hit.fraction)
            amount = item.amount if item.amount and kind.family != kinds.ARMOR else kind.amount
            wait = item.respawn or kind.respawn
            respawn = NO_RESPAWN if wait < 0 else round(wait * 1000)
            team = index if item.team is None else leaders.setdefault(item.team, index)
            jitter = round(item.jitter * 1000)
            self.plans[0].items[index] = (origin, item.kind, amount, respawn, jitter, team)


def _check_count(what: str, count: int, low: int, high: int) -> None:
    if not low <= count <= high:
        found = "more" if count else "none"
        raise InputError(f"an arena needs from {low} to {high} {what}, and this has {found}.")


def _point(what: str, value: ArrayLike) -> Vec3:
    try:
        point = np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        point = np.empty(0)
    if point.shape != (3,) or not (np.abs(point) <= MAX_COORDINATE).all():
        raise InputError(f"{what} must be three numbers within ±{MAX_COORDINATE:g}, not {value!r}.")
    return Vec3(*point.tolist())
