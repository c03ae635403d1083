"""Links through the air: where pads, teleporters and leaps can lead, given some steering.

Holding a key finds a landing. The link is kept only if a bot's own steering gets there too.
"""

from typing import Final

from brainworks.arena.collision.trace import STANDING
from brainworks.arena.level import PAD
from brainworks.core.angles import heading
from brainworks.core.clock import TICK_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import ZERO, Vec3, along, distance, lerp, load, raised, store
from brainworks.nav.exploring.gates import arrange
from brainworks.nav.exploring.spots import (
    NO_FLOOR,
    SHAKY_COST_MS,
    floor_under,
    is_clear,
    set_link,
    spot_here,
)
from brainworks.nav.exploring.trials import (
    Explorer,
    begin,
    fly_on,
    has_ended,
    level_of,
    steer_on,
    step,
)
from brainworks.nav.graph import (
    COAST,
    LAUNCH,
    LINK_COUNT,
    NO_GATE,
    NOWHERE,
    SAME_FLOOR,
    STEER,
    STEER_LATE,
    Spot,
)
from brainworks.nav.steering import press_towards
from brainworks.sim.physics.slide import STEP_HEIGHT
from brainworks.sim.physics.triggers import NO_TRIGGER, carrier_at, carry

PUSHES: Final = 16  # directions
RISE_TICKS: Final = 200
OFF_SPOT: Final = 24.0  # u
NEAR_ENOUGH: Final = 40.0  # u from a landing
SAME_LANDING: Final = 320.0  # u of level floor
FLOOR_SAMPLES: Final = 6


@kernel
def launch(explorer: Explorer, spot: Spot) -> None:
    trial = explorer.trial
    begin(trial, load(spot.origin), False)
    trigger = explorer.entities.triggers[spot.trigger]
    carry(trial.body, trigger)
    arrange(explorer, NO_GATE, NO_GATE)
    trial.body.yaw, trial.thrown = 0, True
    trial.launcher = widen(spot.trigger) if trigger.kind == PAD else NO_TRIGGER


@kernel
def link_launch(explorer: Explorer, index: int) -> None:
    """Try no keys; then each direction for part of the flight, for all of it, and in the fall."""
    spot = explorer.nav.spots[index]
    launch(explorer, spot)
    fly_on(explorer, ZERO)
    ticks = min(explorer.trial.milliseconds // TICK_MS, RISE_TICKS)
    _offer_landing(explorer, index, True)
    for held in (ticks // 4, ticks // 2, RISE_TICKS, -1):
        for way in range(PUSHES):
            push = heading(360.0 * way / PUSHES)
            launch(explorer, spot)
            _hold(explorer, ZERO if held < 0 else push, RISE_TICKS if held < 0 else held, held < 0)
            fly_on(explorer, push if held < 0 else ZERO)
            _offer_landing(explorer, index, False)


@kernel
def _hold(explorer: Explorer, push: Vec3, ticks: int, while_rising: bool) -> None:
    trial = explorer.trial
    press_towards(trial.command, push, 0.0)
    for _ in range(ticks):
        if has_ended(trial) or (while_rising and trial.body.velocity.z <= 0.0):
            return
        step(explorer)


@kernel
def _offer_landing(explorer: Explorer, index: int, unsteered: bool) -> None:
    spots = explorer.nav.spots
    if explorer.trial.lost or explorer.trial.boarded == spots[index].trigger:
        return
    slot = 0
    while slot < LINK_COUNT and spots[index].links[slot].to != NOWHERE:
        if _is_beside(explorer, spots[spots[index].links[slot].to]):
            return
        slot += 1
    arrange(explorer, NO_GATE, NO_GATE)
    reached = spot_here(explorer) if slot < LINK_COUNT else NOWHERE
    if reached == NOWHERE or reached == index:
        return
    for kind in (STEER, STEER_LATE, COAST):
        launch(explorer, spots[index])
        steer_on(explorer, kind, spots[reached])
        if has_reached(explorer, spots[reached]) or (kind == COAST and unsteered):
            gate = widen(spots[reached].gate) if spots[reached].carried else NO_GATE
            cost = explorer.trial.milliseconds
            cost += SHAKY_COST_MS * deaths_nearby(
                explorer, spots[index], kind, spots[reached], COAST, spots[reached]
            )
            set_link(spots[index].links[slot], reached, kind, cost, gate)
            return


@kernel
def deaths_nearby(
    explorer: Explorer, start: Spot, kind: int, first: Spot, onward: int, last: Spot
) -> int:
    """Count the flights that kill, of four that start a little way off a pad's spot."""
    deaths, trial = 0, explorer.trial
    for way in range(4 * (explorer.entities.triggers[start.trigger].kind == PAD)):
        launch(explorer, start)
        origin = along(load(start.origin), heading(90.0 * way), OFF_SPOT)
        if not is_clear(explorer, load(start.origin), origin):
            continue
        if carrier_at(level_of(explorer), STANDING, origin, False) == start.trigger:
            store(trial.body.origin, origin)
            steer_on(explorer, kind, first)
            steer_on(explorer, onward, last)
            deaths += trial.lost
    return deaths


@kernel
def has_reached(explorer: Explorer, spot: Spot) -> bool:
    trial = explorer.trial
    if trial.lost or spot.kind == LAUNCH or trial.boarded != NO_TRIGGER:
        return not trial.lost and spot.kind == LAUNCH and trial.boarded == spot.trigger
    origin = load(trial.body.origin)
    near = distance(origin, load(spot.origin)) < NEAR_ENOUGH
    return (near and abs(origin.z - spot.origin.z) <= SAME_FLOOR) or _is_beside(explorer, spot)


@kernel
def _is_beside(explorer: Explorer, spot: Spot) -> bool:
    """Tell whether the trial has ended a short, straight walk from a spot."""
    trial = explorer.trial
    if spot.kind == LAUNCH or trial.boarded != NO_TRIGGER:
        return spot.kind == LAUNCH and trial.boarded == spot.trigger
    start, end = (
        raised(load(trial.body.origin), STEP_HEIGHT),
        raised(load(spot.origin), STEP_HEIGHT),
    )
    if distance(start, end) > SAME_LANDING or abs(start.z - end.z) > 2.0 * SAME_FLOOR:
        return False
    for sample in range(1, FLOOR_SAMPLES):
        above = lerp(start, end, sample / FLOOR_SAMPLES)
        if floor_under(explorer, above, 3.0 * STEP_HEIGHT) == NO_FLOOR and trial.body.on_ground:
            return False
    return is_clear(explorer, start, end)
