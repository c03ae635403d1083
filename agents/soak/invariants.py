"""What must hold after every tick."""

from typing import Final

from brainworks.arena.level import Level, Levels, level_at
from brainworks.arena.solids import BLOCKS_PLAYERS, Placement
from brainworks.arena.trace import trace
from brainworks.core.kernels import entry_point, kernel
from brainworks.core.records import Array
from brainworks.core.vec import length, load
from brainworks.sim.body import Body, shape_of
from brainworks.sim.events import DEATH
from brainworks.sim.status import NOBODY
from brainworks.sim.world import Player, World

FAULTS: Final = (
    "a player is in a wall",
    "a player is outside the map",
    "a score differs from the deaths that were reported",
    "a full table lost something",
    "an observation is outside its space",
    "a reward is not finite",
)
IN_WALL, OUTSIDE, WRONG_SCORE, LOST, BAD_OBSERVATION, BAD_REWARD = range(len(FAULTS))
SOUND: Final = -1
OPEN_AIR: Final = 8192.0  # u that a player may be flung beyond an arena with no walls
FASTEST: Final = 1e5  # u/s


@entry_point("the soak's checks")
def find_faults(
    chosen: Array[int],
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
    for index in chosen:
        world, fault = worlds[index], LOST if worlds[index].lost else SOUND
        level = level_at(levels, world.rules.arena, no_movers[0])
        _tally(world, tallies[index])
        for seat in range(world.rules.player_count):
            player = players[index][seat]
            body, origin = player.status.body, load(player.status.body.origin)
            if player.score != tallies[index][seat]:
                fault = WRONG_SCORE
            elif body.dead:
                continue
            elif not _is_inside(body, level, 0.0 if walled[world.rules.arena] else OPEN_AIR):
                fault = OUTSIDE
            elif trace(level.solids, shape_of(body), origin, origin, BLOCKS_PLAYERS).start_solid:
                fault = IN_WALL
        faults[index] = fault


@kernel
def _tally(world: World, scores: Array[int]) -> None:
    if world.time == world.rules.start_time:
        for seat in range(len(scores)):
            scores[seat] = 0
    for event in world.events[: world.event_count]:
        if event.kind == DEATH and event.actor != NOBODY and event.actor != event.target:
            scores[event.actor] += 1
        elif event.kind == DEATH:
            scores[event.target] -= 1


@kernel
def _is_inside(body: Body, level: Level, slack: float) -> bool:
    """NaN fails every comparison, and so is outside."""
    at, bounds = load(body.origin), level.solids.nodes[0]
    across = bounds.low.x - slack <= at.x <= bounds.high.x + slack
    along = bounds.low.y - slack <= at.y <= bounds.high.y + slack
    upright = bounds.low.z - slack <= at.z <= bounds.high.z + slack
    return across and along and upright and length(load(body.velocity)) <= FASTEST
