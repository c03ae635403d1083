"""Playing a move with the real movement code, to see where it ends."""

import math
from typing import Final, NamedTuple

from brainworks.arena.collision.solids import LAVA, SLIME
from brainworks.arena.collision.space import Space, overlaps
from brainworks.arena.collision.trace import STANDING, Shape, is_in, trace
from brainworks.arena.level import HURT, KILL, MOVE, SWITCH, Level, MapEntities, Trigger
from brainworks.core.clock import DT, TICK_MS
from brainworks.core.jit.addressed import passed_by_address
from brainworks.core.jit.kernels import inlined_kernel, kernel
from brainworks.core.jit.records import I64, Flag, clear_record
from brainworks.core.vec import ZERO, Vec3, add, load, raised, store
from brainworks.nav.graph import FLY_BY, Nav, Spot
from brainworks.nav.steering import air_push, has_passed, press_towards
from brainworks.sim.command import Command
from brainworks.sim.physics.body import Body
from brainworks.sim.physics.movement import Physics, fall_damage, move
from brainworks.sim.physics.triggers import NO_TRIGGER, carrier_at, carry, touches_trigger
from brainworks.sim.physics.water import FEET, SWIMMING

MAX_FLIGHT_TICKS: Final = 400
SPARE_TICKS: Final = 3  # beyond what a cell takes at full speed; then the way counts as blocked
DAMAGE_COST: Final = 0.1  # s of detour that a point of fall damage is worth
FAILED, LOST = -1, -2  # in place of a kind of link: a move that led nowhere, and a deadly one


class Trial:
    body: Body
    command: Command
    milliseconds: I64  # so far, with fall damage counted as time
    launcher: I64  # the trigger that the body is still leaving
    boarded: I64  # the trigger that it has now reached
    lost: I64  # 0 or 1
    thrown: Flag  # by a pad or teleporter


@passed_by_address
class Explorer(NamedTuple):
    nav: Nav
    space: Space  # whose placement is the explorer's to change
    entities: MapEntities
    trial: Trial
    physics: Physics


@inlined_kernel
def level_of(explorer: Explorer) -> Level:
    return Level(explorer.space.solids, explorer.entities)


@kernel
def begin(trial: Trial, origin: Vec3, on_ground: bool) -> None:
    clear_record(trial)
    store(trial.body.origin, origin)
    trial.body.on_ground = on_ground
    trial.launcher = trial.boarded = NO_TRIGGER


@kernel
def step(explorer: Explorer) -> None:
    """Play one tick."""
    trial, entities = explorer.trial, explorer.entities
    happened = move(trial.body, trial.command, explorer.space, explorer.physics)
    trial.milliseconds += int(1000.0 * (DT + DAMAGE_COST * fall_damage(happened)))
    origin = load(trial.body.origin)
    touched = carrier_at(level_of(explorer), STANDING, origin, False)
    if trial.thrown:
        _work_switches(explorer, origin)
    if touched == NO_TRIGGER:
        trial.launcher = NO_TRIGGER
    elif touched == trial.launcher:
        if entities.triggers[touched].rest <= TICK_MS:
            carry(trial.body, entities.triggers[touched])
    else:
        trial.boarded = touched
    trial.lost |= trial.boarded == NO_TRIGGER and is_deadly(level_of(explorer), origin)


@kernel
def _work_switches(explorer: Explorer, origin: Vec3) -> None:
    """A flight may open a hatch for itself."""
    solids, entities = explorer.space.solids, explorer.entities
    for trigger in entities.triggers[: entities.trigger_count]:
        if trigger.kind == SWITCH and touches_trigger(solids, trigger, STANDING, origin):
            for action in entities.actions[trigger.wiring.first :][: trigger.wiring.count]:
                for index in range(entities.mover_count * (action.kind == MOVE)):
                    if entities.movers[index].leader == entities.movers[action.subject].leader:
                        store(
                            solids.placement.parts[index].offset, load(entities.movers[index].far)
                        )


@kernel
def is_cut_short(trial: Trial) -> bool:
    return trial.lost != 0 or trial.boarded != NO_TRIGGER


@kernel
def has_ended(trial: Trial) -> bool:
    """Tell whether a flight is over, one way or another."""
    body = trial.body
    supported = body.on_ground or (body.water_level >= SWIMMING and not body.water_jumping)
    return is_cut_short(trial) or (supported and trial.launcher == NO_TRIGGER)


@kernel
def fly_on(explorer: Explorer, push: Vec3) -> None:
    """Hold one direction until the flight ends."""
    trial = explorer.trial
    press_towards(trial.command, push, 0.0)
    for _ in range(MAX_FLIGHT_TICKS):
        if has_ended(trial):
            return
        step(explorer)
    trial.lost = 1


@kernel
def steer_on(explorer: Explorer, kind: int, landing: Spot) -> None:
    """Steer for a spot just as a bot would, until the flight ends or has passed it."""
    trial = explorer.trial
    for _ in range(MAX_FLIGHT_TICKS):
        if has_ended(trial) or (landing.kind == FLY_BY and has_passed(trial.body, landing)):
            return
        press_towards(
            trial.command, air_push(trial.body, kind, landing, explorer.entities.gravity), 0.0
        )
        step(explorer)
    trial.lost = 1


@kernel
def is_deadly(level: Level, origin: Vec3) -> bool:
    solids, entities = level.solids, level.entities
    if origin.z < entities.void_below or is_in(solids, raised(origin, FEET + 1.0), LAVA | SLIME):
        return True
    for trigger in entities.triggers[: entities.trigger_count]:
        if _does_harm(entities, trigger) and touches_trigger(solids, trigger, STANDING, origin):
            return True
    return False


@kernel
def may_be_deadly(level: Level, low: Vec3, high: Vec3) -> bool:
    """Tell whether any origin between two corners could be."""
    solids, entities = level.solids, level.entities
    room = Shape(add(low, STANDING.low), add(high, STANDING.high))
    if low.z < entities.void_below or (
        solids.nodes[0].contents & (LAVA | SLIME) != 0
        and trace(solids, room, ZERO, ZERO, LAVA | SLIME).start_solid
    ):
        return True
    for trigger in entities.triggers[: entities.trigger_count]:
        if _does_harm(entities, trigger) and overlaps(room, ZERO, trigger.low, trigger.high):
            return True
    return False


@kernel
def _does_harm(entities: MapEntities, trigger: Trigger) -> bool:
    harmful = trigger.kind == HURT and not trigger.starts_off
    if trigger.kind == SWITCH:
        for row in range(trigger.wiring.first, trigger.wiring.first + trigger.wiring.count):
            harmful = harmful or entities.actions[row].kind == KILL
    return harmful


@kernel
def patience(explorer: Explorer) -> int:
    """Return the ticks that a run to the next cell may take."""
    return (
        int(explorer.nav.header.cell * math.sqrt(2.0) / (explorer.physics.speed * DT)) + SPARE_TICKS
    )
