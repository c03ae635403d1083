"""What must hold after every tick."""

from typing import Final

from brainworks.arena.collision.solids import BLOCKS_PLAYERS, Placement
from brainworks.arena.collision.trace import Hit, Shape, trace
from brainworks.arena.level import Level, Levels, level_at
from brainworks.arena.modes import CAPTURE_THE_FLAG
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import Array
from brainworks.core.vec import Vec3, add, length, load, sub
from brainworks.sim.events import DEATH, TELEPORT
from brainworks.sim.physics.body import Body, shape_of
from brainworks.sim.ruleset import are_teammates, rules_of
from brainworks.sim.status import CARRIED, NOBODY
from brainworks.sim.world import Player, World

FAULTS: Final = (
    "a player is in a wall",
    "a player is outside the map",
    "a score differs from the deaths that were reported",
    "a full table lost something",
    "an observation is outside its space",
    "a reward is not finite",
    "a flag and its carrier disagree",
)
IN_WALL, OUTSIDE, WRONG_SCORE, LOST, BAD_OBSERVATION, BAD_REWARD, STRAY_FLAG = range(len(FAULTS))
SOUND: Final = -1
OPEN_AIR: Final = 8192.0  # u that a player may be flung beyond an arena with no walls
FASTEST: Final = 1e5  # u/s
HAIR: Final = Vec3(0.01, 0.01, 0.01)  # u; more than an origin is rounded by
STEPS: Final = tuple(Vec3(x, y, 1.0) for x in (-1.0, 1.0) for y in (-1.0, 1.0))  # u


@entry_point
def find_faults(
    world_ids: Array[int],
    worlds: Array[World],
    players: Array[Array[Player]],
    levels: Levels,
    no_movers: Array[Placement],
    walled: Array[bool],
    tallies: Array[Array[int]],
    faults: Array[int],
) -> None:
    """`tallies` are the scores that the events add up to. `walled` has an entry for each arena.

    A door or lift may close on a player, so only the fixed map counts as wall.
    """
    for index in world_ids:
        world, fault = worlds[index], LOST if worlds[index].lost else SOUND
        level = level_at(levels, world.rules.arena, no_movers[0])
        _tally(world, tallies[index])
        for seat in range(world.rules.player_count):
            player = players[index][seat]
            body = player.status.body
            if not _adds_up(world, player.score - tallies[index][seat]):
                fault = WRONG_SCORE
            elif player.status.has_flag != _carries(world, seat) or (
                body.dead and _carries(world, seat)
            ):
                fault = STRAY_FLAG
            elif body.dead:
                continue
            elif not _is_inside(body, level, 0.0 if walled[world.rules.arena] else OPEN_AIR):
                fault = OUTSIDE
            elif _is_in_wall(level, body) and not _has_teleported(world, seat):
                fault = IN_WALL
        faults[index] = fault


@kernel
def _tally(world: World, scores: Array[int]) -> None:
    if world.time == world.rules.start_time:
        for seat in range(len(scores)):
            scores[seat] = 0
    for event in world.events[: world.event_count]:
        if event.kind == DEATH and event.actor != NOBODY and event.actor != event.target:
            allied = are_teammates(rules_of(world), event.actor, event.target)
            scores[event.actor] += -1 if allied else 1
        elif event.kind == DEATH:
            scores[event.target] -= 1


@kernel
def _adds_up(world: World, surplus: int) -> bool:
    """Only capture the flag pays bonuses."""
    return surplus == 0 or (surplus > 0 and rules_of(world).mode == CAPTURE_THE_FLAG)


@kernel
def _carries(world: World, seat: int) -> bool:
    carries = False
    for flag in world.team_flags[:]:
        carries = carries or (flag.state == CARRIED and flag.carrier == seat)
    return carries


@kernel
def _is_inside(body: Body, level: Level, slack: float) -> bool:
    """NaN fails every comparison, and so is outside."""
    at, bounds = load(body.origin), level.solids.nodes[0]
    across = bounds.low.x - slack <= at.x <= bounds.high.x + slack
    along = bounds.low.y - slack <= at.y <= bounds.high.y + slack
    upright = bounds.low.z - slack <= at.z <= bounds.high.z + slack
    return across and along and upright and length(load(body.velocity)) <= FASTEST


@kernel
def _is_in_wall(level: Level, body: Body) -> bool:
    """Rounding can leave a player flush with a brush, which is harmless if it can step away."""
    shape, origin = shape_of(body), load(body.origin)
    if not _sweep(level, shape, origin, HAIR).start_solid:
        return False
    if _sweep(level, Shape(add(shape.low, HAIR), sub(shape.high, HAIR)), origin, HAIR).start_solid:
        return True
    wedged = True
    for step in STEPS:
        wedged = wedged and _sweep(level, shape, origin, step).all_solid
    return wedged


@kernel
def _sweep(level: Level, shape: Shape, origin: Vec3, step: Vec3) -> Hit:
    """Only brushes hold a sweep that moves. A curve is a sheet, and may be entered from behind."""
    return trace(level.solids, shape, origin, add(origin, step), BLOCKS_PLAYERS)


@kernel
def _has_teleported(world: World, seat: int) -> bool:
    """A map may sink an exit into the floor. The player must have stepped out by the next tick."""
    arrived = False
    for event in world.events[: world.event_count]:
        arrived = arrived or (event.kind == TELEPORT and event.actor == seat)
    return arrived
