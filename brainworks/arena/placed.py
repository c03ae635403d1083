"""What an arena is made of, as its file or generator gives it, before it is packed for kernels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from brainworks.arena.collision.brushes import Brush
from brainworks.arena.modes import DEATHMATCH_SPAWN
from brainworks.core.vec import ZERO, Vec3, sub

Bounds = tuple[Vec3, Vec3]


@dataclass(frozen=True)
class PlacedAction:
    """The fields are those of a `MapAction`. A subject is an index into the arena's own lists."""

    kind: int
    subject: int = 0
    amount: int = 0
    point: Vec3 = ZERO
    vector: Vec3 = ZERO
    spread: float = 0.0


Actions = tuple[PlacedAction, ...]


@dataclass(frozen=True)
class PlacedSpawn:
    origin: Vec3
    yaw: float
    actions: Actions = ()
    uses: int = DEATHMATCH_SPAWN


@dataclass(frozen=True)
class PlacedFlag:
    origin: Vec3
    hanging: bool = False


@dataclass(frozen=True)
class PlacedItem:
    kind: int
    origin: Vec3
    hanging: bool = False
    amount: int | None = None
    respawn: float | None = None  # s; negative for never
    jitter: float = 0.0  # s
    spawn_group: str | None = None  # items of one group take turns
    hidden: bool = False
    actions: Actions = ()


@dataclass(frozen=True)
class PlacedTrigger:
    kind: int
    low: Vec3
    high: Vec3
    target: Vec3 = ZERO  # the top of a pad's arc, or a portal's exit
    yaw: float = 0.0
    launch: Vec3 | None = None  # in place of a pad's target
    brushes: Sequence[Brush] = ()  # none if it fills its bounds
    damage: int = 0
    rest: float = 0.0  # s; infinite if it works once
    jitter: float = 0.0  # s
    starts_off: bool = False
    actions: Actions = ()


@dataclass(frozen=True)
class PlacedCorner:
    offset: Vec3
    wait: float  # s
    travel: float  # s to the next


@dataclass(frozen=True)
class PlacedMover:
    kind: int
    brushes: Sequence[Brush]
    home: Vec3
    far: Vec3
    travel: float  # s
    wait: float = 0.0  # s
    phase: float = 0.0
    damage: int = 2
    mover_group: str | None = None  # movers of one group move as one
    sensor: Bounds | None = None
    shootable: bool = False
    crushes: bool = False
    actions: Actions = ()
    angles: Vec3 = ZERO
    turn: Vec3 = ZERO
    corners: Sequence[PlacedCorner] = ()


def launch_velocity(start: Vec3, apex: Vec3, gravity: float) -> Vec3:
    """The apex must be the higher."""
    gap = sub(apex, start)
    rise_time = math.sqrt(2.0 * gap.z / gravity)
    return Vec3(gap.x / rise_time, gap.y / rise_time, gravity * rise_time)
