"""An arena as kernels see it: its solids, and the plan of what stands where."""

from typing import Annotated, Final, NamedTuple

from brainworks.arena.solids import Node, Plane, Solids
from brainworks.core.kernels import inlined_kernel
from brainworks.core.records import F64, I64, Array
from brainworks.core.vec import Slot3

MAX_SPAWNS: Final = 128
MAX_ITEMS: Final = 256
MAX_TRIGGERS: Final = 128

PAD, PORTAL = range(2)
NO_RESPAWN: Final = -1
SPAWN_LIFT: Final = 9.0  # u; a player appears this far above a spawn spot
PORTAL_LIFT: Final = 1.0  # u; and this far above a portal's target


class SpawnSpot:
    origin: Slot3
    yaw: F64  # degrees


class ItemSpot:
    origin: Slot3
    kind: I64
    amount: I64
    respawn: I64  # ms, or NO_RESPAWN
    jitter: I64  # ms by which a respawn may come early or late
    team: I64  # the first of the items that take turns with this one; alone, its own index


class Trigger:
    low: Slot3
    high: Slot3
    kind: I64
    target: Slot3  # the top of a pad's arc, or a portal's exit
    yaw: F64  # degrees; the facing at a portal's exit


class Plan:
    gravity: F64  # u/s²
    void_below: F64  # u; whoever falls past this height has left the arena
    spawn_count: I64
    item_count: I64
    trigger_count: I64
    spawns: Annotated[Array[SpawnSpot], MAX_SPAWNS]
    items: Annotated[Array[ItemSpot], MAX_ITEMS]
    triggers: Annotated[Array[Trigger], MAX_TRIGGERS]


class Level(NamedTuple):
    solids: Solids
    plan: Plan


class Levels(NamedTuple):
    """Several arenas end to end, so that one batch can mix them."""

    starts: Array[Array[int]]  # [arenas + 1, 3]: where each arena begins in each array below
    nodes: Array[Node]
    planes: Array[Plane]
    plans: Array[Plan]


@inlined_kernel
def level_at(levels: Levels, index: int) -> Level:
    start, end = levels.starts[index], levels.starts[index + 1]
    solids = Solids(levels.nodes[start[0] : end[0]], levels.planes[start[1] : end[1]])
    return Level(solids, levels.plans[index])
