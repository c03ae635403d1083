"""The `Arena` that users hold."""

import functools
import hashlib
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from brainworks.arena.collision.solids import BLOCKS_PLAYERS, SOLID, Placement, Solids
from brainworks.arena.collision.trace import POINT, STANDING, trace_shape
from brainworks.arena.level import Level
from brainworks.arena.packing import Tables
from brainworks.core.errors import InputError, check_bool
from brainworks.core.jit.records import Records, copy_record, new, raw_bytes
from brainworks.core.vec import Vec3

MAX_COORDINATE = 1e6  # u
NO_PARTS = new(Placement)


class Trace(NamedTuple):
    """Where a trace ended. The normal is zero if it hit nothing."""

    fraction: float
    normal: tuple[float, float, float]
    start_solid: bool


class Gait(NamedTuple):
    run_speed: float  # u/s
    air_control: float


class Arena:
    """A static map. Get one from `brainworks.load_arena`.

    Attributes:
        name: What `info["arena"]` calls it.

    Example:
        >>> import brainworks
        >>> brainworks.load_arena("box")
        <Arena 'box'>
    """

    gait: Gait | None = None  # that its routes are found for, if not the standard one
    source: object = None  # the map's file or the generator's settings, if other modes need them

    def __init__(self, name: str, tables: Tables, gait: Gait | None = None) -> None:
        self.name, self.tables, self.gait = name, tables, gait
        contents = b"".join(raw_bytes(table).tobytes() for table in tables)
        self.digest = hashlib.sha256(contents + np.array(gait or ()).tobytes()).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Arena) and (self.name, self.digest) == (other.name, other.digest)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Arena {self.name!r}>"

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "solids"}

    @functools.cached_property
    def solids(self) -> Solids:
        return self.tables.build_solids()

    def own_solids(self) -> Solids:
        """Return the solids, with a placement of the movers that is the caller's to change."""
        placement = new(Placement)
        copy_record(placement, self.solids.placement)
        return self.solids._replace(placement=placement)

    @property
    def entities(self) -> Records:
        return self.tables.map_entities[0]

    @property
    def level(self) -> Level:
        return Level(self.solids, self.entities)

    def trace(self, start: ArrayLike, end: ArrayLike, player_box: bool = False) -> Trace:
        """Send a ray, or a standing player's box by its origin, from start to end.

        It meets the world itself, and no door, lift or other entity.

        Args:
            start: x, y and z in game units, with z up.
            end: Likewise.
            player_box: Sweep the box, in place of a ray.

        Returns:
            The `fraction` of the way that it got, the `normal` of what it hit, and `start_solid`.

        Example:
            >>> import brainworks
            >>> brainworks.load_arena("box").trace((0, 0, 100), (0, 0, -100)).normal
            (0.0, 0.0, 1.0)
        """
        boxed = check_bool("player_box", player_box)
        shape, mask = (STANDING, BLOCKS_PLAYERS) if boxed else (POINT, SOLID)
        world = self.solids._replace(placement=NO_PARTS)
        hit = trace_shape(world, shape, _point("start", start), _point("end", end), mask)
        return Trace(hit.fraction, (hit.normal.x, hit.normal.y, hit.normal.z), hit.start_solid)


def _point(what: str, value: ArrayLike) -> Vec3:
    try:
        point = np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        point = np.empty(0)
    if point.shape != (3,) or not (np.abs(point) <= MAX_COORDINATE).all():
        raise InputError(f"{what} must be three numbers within ±{MAX_COORDINATE:g}, not {value!r}.")
    return Vec3(*point.tolist())
