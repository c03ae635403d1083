"""An arena as kernels see it: its solids, and the entities that stand in it."""

from typing import Annotated, Final, NamedTuple

from brainworks.arena.collision.solids import (
    MAX_MOVERS,
    Node,
    Placement,
    Plane,
    Solids,
    WideBvhNode,
)
from brainworks.core.jit.addressed import passed_by_address
from brainworks.core.jit.kernels import hot_kernel, inlined_kernel, kernel
from brainworks.core.jit.records import F32, F64, I32, I64, Array, Flag
from brainworks.core.jit.simd import (
    Lanes,
    Lanes3,
    bits,
    first_lanes,
    lanes_at,
    single,
)
from brainworks.core.vec import Slot3, Vec3, add, load, sub

MAX_SPAWNS: Final = 1024
MAX_ITEMS: Final = 256
MAX_TRIGGERS: Final = 128
MAX_ACTIONS: Final = 512
MAX_DELAYS: Final = 32
MAX_LANDMARKS: Final = 64
MAX_CORNERS: Final = 256  # of all the trains' paths
TYPICAL_ITEMS: Final = 48  # most arenas have no more, so prefetching stops there

# Kinds of trigger, mover and action.
PAD, PORTAL, HURT, SWITCH = range(4)
DOOR, LIFT, BUTTON, BOBBER, TRAIN, ROTATOR, PENDULUM = range(7)
MOVE, TOGGLE, REVEAL, DELAY, GIVE, STRIP, KILL, SHOOT, PUSH, SEND, SKIP = range(11)

MOST_SPAWN_CHOICES: Final = 64
NO_RESPAWN: Final = -1
NO_ITEM: Final = -1
NO_MOVER: Final = -1
SPAWN_LIFT: Final = 9.0  # u; a player appears this far above a spawn spot
PORTAL_LIFT: Final = 1.0  # u; and this far above a portal's target


class Wiring:
    """The rows of the map's actions that something sets off."""

    first: I64
    count: I64


class MapAction:
    """One thing that a trigger, button, item or spawn sets off.

    SKIP passes over the next `subject` rows, except once in `amount` times, if that is not 0.
    """

    kind: I64
    subject: I64  # the mover, trigger, item, delay, item kind or weapon
    amount: I64  # given, or a delay's ms, or a yaw
    point: Slot3  # where a shooter stands, or a player is sent
    vector: Slot3  # a shot's direction, or a push's velocity
    spread: F64  # each way: a shot's degrees, or a delay's ms


class SpawnSpot:
    origin: Slot3
    yaw: F64  # degrees
    uses: I64  # the bits of `modes.py`
    wiring: Wiring


class ItemSpot:
    origin: Slot3  # at the start
    kind: I64
    amount: I64
    respawn: I64  # ms, or NO_RESPAWN
    jitter: I64  # ms by which a respawn may come early or late
    spawn_group: I64  # the first of the items that take turns with this one, perhaps itself
    carrier: I64  # the mover that it lies on, or NO_MOVER
    hidden: Flag  # until an action reveals it
    wiring: Wiring


class Trigger:
    low: Slot3
    high: Slot3
    kind: I64
    root: I64  # of its brushes; 0 if it fills its bounds
    target: Slot3  # a portal's exit
    yaw: F64  # degrees; the facing there
    launch: Slot3  # a pad's velocity
    damage: I64
    rest: I64  # ms between one use and the next
    jitter: I64  # ms by which a rest may be shorter or longer
    starts_off: Flag
    wiring: Wiring  # a portal's, if it has any, chooses among several exits


class Corner:
    """Of a train's path."""

    offset: Slot3
    wait: I64  # ms here
    travel: I64  # ms to the next


class Mover:
    """It goes between two ends, which are offsets from where it was built, or it turns.

    A train's ends are its first corner and the one that is furthest from it.
    """

    kind: I64
    home: Slot3
    far: Slot3
    travel: I64  # ms from end to end, which is half of a cycle
    wait: I64  # ms at the far end
    phase: F64  # of a bobber or pendulum, in cycles
    pivot: Slot3
    angles: Slot3  # of a pendulum at rest
    turn: Slot3  # a rotator's degrees a second, or a pendulum's degrees each way
    first_corner: I64
    corner_count: I64
    damage: I64  # to whoever blocks it
    leader: I64  # the first of the movers that move as one
    sensor_low: Slot3  # a player in this box starts it, if it senses
    sensor_high: Slot3
    senses: Flag
    shootable: Flag
    crushes: Flag  # it does not turn back when blocked
    wiring: Wiring  # set off when it arrives at the far end


class ItemPlaces:
    """The items' origins again, side by side, for sifting eight at a time."""

    x: Annotated[Array[F32], MAX_ITEMS]
    y: Annotated[Array[F32], MAX_ITEMS]
    z: Annotated[Array[F32], MAX_ITEMS]
    carried: Annotated[Array[I32], MAX_ITEMS]  # 1 if a mover may have taken it elsewhere


class MapEntities:
    """An arena's spawn spots, items, triggers and movers, and what each sets off."""

    gravity: F64  # u/s²
    void_below: F64  # u; whoever falls past this height has left the arena
    spawn_count: I64
    item_count: I64
    trigger_count: I64
    mover_count: I64
    delay_count: I64
    landmark_count: I64
    has_flags: Flag
    stands: Annotated[Array[Slot3], 2]  # where each team's flag is at home
    landmarks: Annotated[Array[Slot3], MAX_LANDMARKS]  # by which teammates' places are told
    placement: Placement  # at the start
    item_places: ItemPlaces
    spawns: Annotated[Array[SpawnSpot], MAX_SPAWNS]
    items: Annotated[Array[ItemSpot], MAX_ITEMS]
    triggers: Annotated[Array[Trigger], MAX_TRIGGERS]
    movers: Annotated[Array[Mover], MAX_MOVERS]
    corners: Annotated[Array[Corner], MAX_CORNERS]
    delays: Annotated[Array[Wiring], MAX_DELAYS]
    actions: Annotated[Array[MapAction], MAX_ACTIONS]


@passed_by_address
class Level(NamedTuple):
    solids: Solids
    entities: MapEntities


class Levels(NamedTuple):
    """Several arenas end to end, so that one batch can mix them."""

    starts: Array[Array[int]]  # [arenas + 1, 5]: where each arena begins in each array below
    nodes: Array[Node]
    planes: Array[Plane]
    map_entities: Array[MapEntities]
    wide_nodes: Array[WideBvhNode]
    sides: Array[float]


@inlined_kernel
def level_at(levels: Levels, index: int, placement: Placement) -> Level:
    """`placement` is the truth for the rules, and a belief for a player."""
    start, end = levels.starts[index], levels.starts[index + 1]
    nodes, planes = levels.nodes[start[0] : end[0]], levels.planes[start[1] : end[1]]
    wide_nodes, sides = levels.wide_nodes[start[3] : end[3]], levels.sides[start[4] : end[4]]
    entities = levels.map_entities[index]
    shared = placement if entities.mover_count > 0 else entities.placement  # it stays in the cache
    return Level(Solids(nodes, planes, wide_nodes, sides, shared), entities)


@kernel
def spawn_choices(free: int) -> int:
    """Return how many of some free spots a spawn is drawn from: the further half, up to a limit."""
    return max(1, min(free // 2, MOST_SPAWN_CHOICES))


@kernel
def item_origin(spot: ItemSpot, entities: MapEntities, placement: Placement) -> Vec3:
    if spot.carrier == NO_MOVER:
        return load(spot.origin)
    return carried_origin(spot, entities, placement.parts[spot.carrier].offset)


@kernel
def carried_origin(spot: ItemSpot, entities: MapEntities, offset: Slot3) -> Vec3:
    """Return where an item is while the mover under it has an offset."""
    start = entities.placement.parts[spot.carrier].offset
    return add(load(spot.origin), sub(load(offset), load(start)))


@hot_kernel
def offsets_of_items(entities: MapEntities, first: int, point: Vec3) -> Lanes3:
    places = entities.item_places
    x, y, z = lanes_at(places.x, first), lanes_at(places.y, first), lanes_at(places.z, first)
    return Lanes3(x - single(point.x), y - single(point.y), z - single(point.z))


@hot_kernel
def sifted_items(entities: MapEntities, first: int, passed: Lanes) -> int:
    """Return a bit for each of eight items that exists, and has passed a test or may have moved."""
    moved = lanes_at(entities.item_places.carried, first) != 0
    return bits(passed | moved) & first_lanes(entities.item_count - first)


@kernel
def mover_bounds(solids: Solids, index: int, offset: Vec3) -> tuple[Vec3, Vec3]:
    root = solids.nodes[solids.placement.parts[index].root]
    return add(load(root.low), offset), add(load(root.high), offset)


@kernel
def offset_of(solids: Solids, index: int) -> Vec3:
    return load(solids.placement.parts[index].offset)
