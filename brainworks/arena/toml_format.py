"""Our own arena file format. `docs/arenas.md` describes it for users."""

import itertools
import math
from pathlib import Path
from typing import Annotated, Final, Self

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from brainworks.arena import kinds, movers
from brainworks.arena.collision import brushes, solids
from brainworks.arena.collision.brushes import Brush
from brainworks.arena.collision.loading import trace_on_load
from brainworks.arena.collision.trace import ITEM, STANDING
from brainworks.arena.kinds import KIND_NAMES
from brainworks.arena.level import DOOR, LIFT, PAD, PORTAL, PORTAL_LIFT, SPAWN_LIFT
from brainworks.arena.model import Arena
from brainworks.arena.modes import DEATHMATCH_SPAWN, FIRST_SPAWNS, RESPAWNS, TEAM_NAMES
from brainworks.arena.packing import (
    GRAVITY,
    MAX_BRUSHES,
    MAX_GRAVITY,
    MIN_GRAVITY,
    Blueprint,
    check_room,
    pack,
)
from brainworks.arena.placed import (
    Bounds,
    PlacedFlag,
    PlacedItem,
    PlacedMover,
    PlacedSpawn,
    PlacedTrigger,
)
from brainworks.arena.symmetry import SYMMETRIES, completed
from brainworks.core.errors import InputError, check_choice
from brainworks.core.io.toml_files import Name, Schema, located, read_toml
from brainworks.core.vec import ZERO, Vec3, length, raised

FORMAT: Final = 1
LIMIT: Final = 16384  # u from the origin
WALL: Final = 32  # u thick, around a room
MAX_RISER: Final = 16  # u
PAD_HEIGHT: Final = 8  # u
PAD_RADIUS: Final = 24  # u
PORTAL_RADIUS: Final = 24  # u
PORTAL_HEIGHT: Final = 96  # u

# name: (contents, surface flags)
MATERIALS: Final = {
    "stone": (solids.SOLID, 0),
    "metal": (solids.SOLID, solids.METAL),
    "carpet": (solids.SOLID, solids.SILENT),
    "ice": (solids.SOLID, solids.SLICK),
    "cushion": (solids.SOLID, solids.NO_FALL_DAMAGE),
    "sky": (solids.SOLID, solids.SKY),
    "clip": (solids.PLAYER_CLIP, 0),
    "water": (solids.WATER, 0),
    "slime": (solids.SLIME, 0),
    "lava": (solids.LAVA, 0),
}
DIRECTIONS: Final = ("+x", "-x", "+y", "-y")


def _three_values(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 3:
        raise ValueError("a point is three numbers, [x, y, z]")
    return value


# These limits would override those of a field's own Field(), so narrower fields are plain floats.
Number = Annotated[float, Field(strict=True, ge=-LIMIT, le=LIMIT)]
Point = Annotated[tuple[Number, Number, Number], BeforeValidator(_three_values)]
Material = Annotated[str, AfterValidator(lambda name: check_choice("material", name, MATERIALS))]
Direction = Annotated[str, AfterValidator(lambda name: check_choice("direction", name, DIRECTIONS))]
Kind = Annotated[str, AfterValidator(lambda name: check_choice("item kind", name, KIND_NAMES))]
Team = Annotated[str, AfterValidator(lambda name: check_choice("team", name, TEAM_NAMES))]
Symmetry = Annotated[str, AfterValidator(lambda name: check_choice("symmetry", name, SYMMETRIES))]


class BoxEntry(Schema):
    min: Point
    max: Point
    material: Material = "stone"

    @model_validator(mode="after")
    def _has_volume(self) -> Self:
        if any(high - low < 1 for low, high in zip(self.min, self.max, strict=True)):
            raise ValueError("max must exceed min by at least 1 on every axis")
        return self

    def build(self) -> list[Brush]:
        return [brushes.box(self.min, self.max, *MATERIALS[self.material])]


class RoomEntry(BoxEntry):
    """Floor, ceiling and four walls around a box."""

    def build(self) -> list[Brush]:
        sides = []
        for axis, far in itertools.product(range(3), (False, True)):
            low, high = np.array(self.min) - WALL, np.array(self.max) + WALL
            if far:
                low[axis] = self.max[axis]
            else:
                high[axis] = self.min[axis]
            sides.append(brushes.box(low, high, *MATERIALS[self.material]))
        return sides


class SlopeEntry(BoxEntry):
    rises: Direction

    @property
    def run(self) -> tuple[int, float, float]:
        """The axis that it climbs along, and where on that axis its foot and its top lie."""
        axis = "xy".index(self.rises[1])
        ends = self.min[axis], self.max[axis]
        foot, top = ends if self.rises[0] == "+" else ends[::-1]
        return axis, foot, top


class RampEntry(SlopeEntry):
    def build(self) -> list[Brush]:
        axis, _, top = self.run
        corners = itertools.product(*zip(self.min, self.max, strict=True))
        kept = [c for c in corners if c[2] == self.min[2] or c[axis] == top]
        return [brushes.hull(kept, *MATERIALS[self.material])]


class StairsEntry(SlopeEntry):
    def build(self) -> list[Brush]:
        axis, foot, top = self.run
        count = math.ceil((self.max[2] - self.min[2]) / MAX_RISER)
        edges = np.linspace(foot, top, count + 1)
        heights = np.linspace(self.min[2], self.max[2], count + 1)
        steps = []
        for step in range(count):
            low, high = np.array(self.min), np.array(self.max)
            low[axis], high[axis] = sorted(edges[step : step + 2])
            high[2] = heights[step + 1]
            steps.append(brushes.box(low, high, *MATERIALS[self.material]))
        return steps


class HullEntry(Schema):
    points: list[Point] = Field(min_length=4, max_length=64)
    material: Material = "stone"

    @model_validator(mode="after")
    def _has_volume(self) -> Self:
        self.build()
        return self

    def build(self) -> list[Brush]:
        return [brushes.hull(self.points, *MATERIALS[self.material])]


class SpawnEntry(Schema):
    at: Point
    yaw: Number = 0
    team: Team | None = None

    def build(self) -> PlacedSpawn:
        team = None if self.team is None else TEAM_NAMES.index(self.team)
        own = 0 if team is None else FIRST_SPAWNS[team] | RESPAWNS[team]
        return PlacedSpawn(_origin_over(self.at), self.yaw, uses=DEATHMATCH_SPAWN | own)


class FlagEntry(Schema):
    team: Team
    at: Point

    def build(self) -> PlacedFlag:
        return PlacedFlag(raised(Vec3(*self.at), 1 - ITEM.low.z))


class ItemEntry(Schema):
    kind: Kind
    at: Point
    hanging: bool = False
    amount: int | None = Field(None, strict=True, ge=1, le=200)
    respawn: Number | None = None
    jitter: float = Field(0, strict=True, ge=0, le=LIMIT)
    team: Name | None = None

    @model_validator(mode="after")
    def _has_sane_respawn(self) -> Self:
        if self.respawn is not None and self.respawn < 1 and self.respawn != -1:
            raise ValueError("respawn must be at least 1 second, or -1 for never")
        return self

    @model_validator(mode="after")
    def _can_vary_in_amount(self) -> Self:
        family = kinds.KINDS[KIND_NAMES.index(self.kind)].family
        fixed = family in (kinds.ARMOR, kinds.HOLDABLE) or self.kind == "gauntlet"
        if fixed and self.amount is not None:
            raise ValueError(f"the amount of {self.kind} cannot be changed")
        return self

    def build(self) -> PlacedItem:
        origin = raised(Vec3(*self.at), 1 - ITEM.low.z)
        options = self.hanging, self.amount, self.respawn, self.jitter, self.team
        return PlacedItem(KIND_NAMES.index(self.kind), origin, *options)


class PadEntry(Schema):
    at: Point
    apex: Point

    @model_validator(mode="after")
    def _throws_upwards(self) -> Self:
        if self.apex[2] <= self.at[2] + PAD_HEIGHT:
            raise ValueError(f"apex must be more than {PAD_HEIGHT} u above the pad")
        return self

    def build(self) -> PlacedTrigger:
        return PlacedTrigger(PAD, *_column(self.at, PAD_RADIUS, PAD_HEIGHT), Vec3(*self.apex))


class TeleporterEntry(Schema):
    at: Point
    to: Point
    yaw: Number = 0

    def build(self) -> PlacedTrigger:
        bounds = _column(self.at, PORTAL_RADIUS, PORTAL_HEIGHT)
        return PlacedTrigger(PORTAL, *bounds, _origin_over(self.to), self.yaw)


class MoverEntry(BoxEntry):
    @model_validator(mode="after")
    def _is_solid(self) -> Self:
        if MATERIALS[self.material][0] != solids.SOLID:
            raise ValueError(f"what moves must be solid, and cannot be {self.material}")
        return self

    @property
    def bounds(self) -> Bounds:
        return Vec3(*self.min), Vec3(*self.max)


class DoorEntry(MoverEntry):
    slides: Point

    def place(self) -> PlacedMover:
        far, sensor = Vec3(*self.slides), movers.door_sensor(self.bounds)
        timing = length(far) / movers.DOOR_SPEED, movers.DOOR_WAIT
        return PlacedMover(DOOR, self.build(), ZERO, far, *timing, sensor=sensor, shootable=True)


class LiftEntry(MoverEntry):
    rises: float = Field(strict=True, ge=1, le=LIMIT)

    def place(self) -> PlacedMover:
        far, sensor = raised(ZERO, self.rises), movers.lift_sensor(self.bounds, ZERO)
        timing = self.rises / movers.LIFT_SPEED, movers.LIFT_WAIT
        return PlacedMover(LIFT, self.build(), ZERO, far, *timing, sensor=sensor)


class ArenaFile(Schema):
    name: str | None = Field(None, min_length=1, max_length=100)
    description: str = ""
    gravity: float = Field(GRAVITY, strict=True, ge=MIN_GRAVITY, le=MAX_GRAVITY)
    symmetry: Symmetry | None = None
    room: list[RoomEntry] = Field(default_factory=list)
    box: list[BoxEntry] = Field(default_factory=list)
    ramp: list[RampEntry] = Field(default_factory=list)
    stairs: list[StairsEntry] = Field(default_factory=list)
    hull: list[HullEntry] = Field(default_factory=list)
    door: list[DoorEntry] = Field(default_factory=list)
    lift: list[LiftEntry] = Field(default_factory=list)
    spawn: list[SpawnEntry] = Field(default_factory=list)
    flag: list[FlagEntry] = Field(default_factory=list)
    item: list[ItemEntry] = Field(default_factory=list)
    pad: list[PadEntry] = Field(default_factory=list)
    teleporter: list[TeleporterEntry] = Field(default_factory=list)


def read_arena(path: Path) -> Arena:
    file = read_toml(path, ArenaFile, FORMAT)
    try:
        return build_arena(file, file.name or path.stem)
    except InputError as error:
        raise located(path, str(error)) from None


def build_arena(file: ArenaFile, name: str) -> Arena:
    file = completed(file, file.symmetry) if file.symmetry else file
    shapes: list[BoxEntry | HullEntry] = [
        *file.room,
        *file.box,
        *file.ramp,
        *file.stairs,
        *file.hull,
    ]
    triggers: list[PadEntry | TeleporterEntry] = [*file.pad, *file.teleporter]
    moving: list[DoorEntry | LiftEntry] = [*file.door, *file.lift]
    built = itertools.chain.from_iterable(shape.build() for shape in shapes)
    blueprint = Blueprint(
        list(itertools.islice(built, MAX_BRUSHES + 1)),
        [spawn.build() for spawn in file.spawn],
        [item.build() for item in file.item],
        [trigger.build() for trigger in triggers],
        file.gravity,
        [mover.place() for mover in moving],
        flags=_flags(file.flag),
    )
    arena = Arena(name, pack(blueprint))
    for number, spawn in enumerate(file.spawn, 1):
        _check_floor(arena, f"spawn #{number}", raised(_origin_over(spawn.at), SPAWN_LIFT))
    for number, teleporter in enumerate(file.teleporter, 1):
        exit_origin = raised(_origin_over(teleporter.to), PORTAL_LIFT)
        check_room(arena.solids, f"the exit of teleporter #{number}", exit_origin)
        _check_floor(arena, f"the exit of teleporter #{number}", exit_origin)
    return arena


def _flags(entries: list[FlagEntry]) -> list[PlacedFlag]:
    if entries and sorted(entry.team for entry in entries) != sorted(TEAM_NAMES):
        raise InputError("an arena has no flag, or one red and one blue.")
    return [entry.build() for team in TEAM_NAMES for entry in entries if entry.team == team]


def _check_floor(arena: Arena, what: str, origin: Vec3) -> None:
    below = raised(origin, -3.0 * LIMIT)
    if trace_on_load(arena.solids, STANDING, origin, below, solids.BLOCKS_PLAYERS).fraction == 1.0:
        raise InputError(f"{what} has no floor below it.")


def _origin_over(floor: Point) -> Vec3:
    """Files give the point under a player's feet."""
    return raised(Vec3(*floor), -STANDING.low.z)


def _column(floor: Point, radius: float, height: float) -> tuple[Vec3, Vec3]:
    x, y, z = floor
    return Vec3(x - radius, y - radius, z), Vec3(x + radius, y + radius, z + height)
