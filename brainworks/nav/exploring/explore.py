"""Finds every spot and link by playing moves outwards from the spawn points."""

from typing import Final

from brainworks.arena.collision.solids import LIQUID
from brainworks.arena.collision.space import overlaps
from brainworks.arena.collision.trace import STANDING, is_in
from brainworks.arena.level import LIFT, SEND, SPAWN_LIFT
from brainworks.core.angles import right_of
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import ZERO, Vec3, add, along, distance, load, raised, scale, store, sub
from brainworks.nav.exploring import moves
from brainworks.nav.exploring.flights import has_reached, link_launch
from brainworks.nav.exploring.fly_bys import LEAP_REACH, link_fly_by
from brainworks.nav.exploring.gates import arrange, may_matter, same_mover_group
from brainworks.nav.exploring.spots import LAYER, SHAKY_COST_MS, is_clear, set_link, spot_here
from brainworks.nav.exploring.trials import FAILED, LOST, Explorer, begin, fly_on, steer_on
from brainworks.nav.graph import (
    AFLOAT,
    BEARINGS,
    DOWNWARDS,
    DROP,
    FLOOR,
    FLY_BY,
    LAUNCH,
    LEAP,
    NO_GATE,
    NOWHERE,
    RIDE,
    SAME_FLOOR,
    SWIM,
    UPWARDS,
    WALK,
    Spot,
    gate_is_far,
    gate_mover,
    gate_of,
    gate_offset,
)
from brainworks.nav.steering import bearing_of, is_plain, run_up_of
from brainworks.sim.physics.movement import SWIM_SHARE
from brainworks.sim.physics.triggers import teleport

JUMP_COST_MS: Final = 200  # a jump is noisy and can go wrong
FAR_AWAY: Final = Vec3(0.0, 0.0, 1e7)
# What is held during a leap, as shares of ahead and to the right.
LEAP_PUSHES: Final = ((1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0))


@entry_point
def explore(explorer: Explorer, first: int, count: int) -> None:
    """Link some spots, adding those that they lead to. When full, `spot_count` is their number."""
    nav, entities = explorer.nav, explorer.entities
    for index in range(entities.spawn_count * (first == 0)):
        arrange(explorer, NO_GATE, NO_GATE)
        begin(explorer.trial, raised(load(entities.spawns[index].origin), SPAWN_LIFT), False)
        fly_on(explorer, ZERO)
        nav.header.spawn_spots[index] = NOWHERE if explorer.trial.lost else spot_here(explorer)
    if first == 0:
        _add_other_exits(explorer)
    for index in range(first, first + count):
        if index < nav.header.spot_count < len(nav.spots):
            _link_spot(explorer, index)


@kernel
def _add_other_exits(explorer: Explorer) -> None:
    """Routes reckon with a teleporter's first exit, but a bot must find its way from any."""
    entities, trial = explorer.entities, explorer.trial
    for trigger in entities.triggers[: entities.trigger_count]:
        for action in entities.actions[trigger.wiring.first :][: trigger.wiring.count]:
            if action.kind == SEND:
                begin(trial, load(action.point), False)
                teleport(trial.body, load(action.point), 1.0 * action.amount)
                fly_on(explorer, ZERO)
                if not trial.lost:
                    spot_here(explorer)


@kernel
def _link_spot(explorer: Explorer, index: int) -> None:
    spot, entities = explorer.nav.spots[index], explorer.entities
    own = widen(spot.gate)
    arrange(explorer, own, NO_GATE)
    if spot.kind == LAUNCH:
        link_launch(explorer, index)
    elif spot.kind == FLY_BY:
        link_fly_by(explorer, index)
    if spot.kind >= LAUNCH:
        return
    _try_moves(explorer, index, NO_GATE)
    spot.roomy = spot.kind == FLOOR and own == NO_GATE
    for bearing in range(BEARINGS):
        spot.roomy = spot.roomy and is_plain(spot.links[bearing])
    for mover in range(entities.mover_count * (not spot.roomy)):
        reach = LEAP_REACH if spot.brink else 3.0 * explorer.nav.header.cell
        if not same_mover_group(entities, own, mover) and may_matter(
            explorer, mover, load(spot.origin), reach
        ):
            arrange(explorer, own, gate_of(mover, True))
            _try_moves(explorer, index, gate_of(mover, True))
    if spot.carried:
        _link_ride(explorer, index)


@kernel
def _try_moves(explorer: Explorer, index: int, gate: int) -> None:
    origin = load(explorer.nav.spots[index].origin)
    if gate != NO_GATE and not is_clear(explorer, origin, origin):
        return
    if explorer.nav.spots[index].kind == AFLOAT:
        _try_swimming(explorer, index, gate)
    else:
        _try_on_foot(explorer, index, gate)


@kernel
def _try_on_foot(explorer: Explorer, index: int, gate: int) -> None:
    spot, edges, walls = explorer.nav.spots[index], 0, 0
    for bearing in range(BEARINGS):
        kind = moves.walk(explorer, load(spot.origin), bearing)
        spot.brink |= kind == LOST and gate == NO_GATE
        edges |= (kind > WALK or kind == LOST) << bearing
        walls |= (kind == FAILED) << bearing
        _record(explorer, index, bearing, kind, gate)
    spot.edges |= edges * (gate == NO_GATE)
    for bearing in range(BEARINGS):
        kind = FAILED
        if (edges >> bearing) & 1:
            kind = _best_leap(explorer, spot, bearing)
        elif (walls >> bearing) & 1:
            kind = moves.climb(explorer, load(spot.origin), bearing)
        explorer.trial.milliseconds += JUMP_COST_MS
        _record(explorer, index, BEARINGS + bearing, kind, gate)


@kernel
def _best_leap(explorer: Explorer, spot: Spot, bearing: int) -> int:
    """Leave the trial at the end of a leap that lands highest. Straight on wins a near tie."""
    spots, edge, ahead = explorer.nav.spots, load(spot.origin), bearing_of(bearing)
    start = run_up_of(explorer.nav, spot, bearing)
    best, highest = ZERO, -1e9
    for forward, right in LEAP_PUSHES:
        push = along(scale(ahead, forward), right_of(ahead), right)
        kind, height = (
            moves.leap(explorer, start, edge, bearing, push),
            explorer.trial.body.origin.z,
        )
        if kind == LEAP and height > highest + SAME_FLOOR:
            best, highest = push, 1.0 * height
        if kind == FAILED or highest > edge.z - SAME_FLOOR:
            break
    if best == ZERO:
        return FAILED
    moves.leap(explorer, start, edge, bearing, best)
    reached = spot_here(explorer)
    if reached == NOWHERE or spots[reached].kind == LAUNCH:
        return LEAP if best == ahead else FAILED  # a bot holds straight on into a trigger
    moves.run_up(explorer, start, edge, bearing)
    moves.take_off(explorer, bearing)
    steer_on(explorer, LEAP, spots[reached])
    return LEAP if has_reached(explorer, spots[reached]) else FAILED


@kernel
def _try_swimming(explorer: Explorer, index: int, gate: int) -> None:
    spot = explorer.nav.spots[index]
    origin = load(spot.origin)
    for bearing in range(BEARINGS):
        level = moves.swim(explorer, origin, bearing, 0.0)
        _record(explorer, index, bearing, level, gate)
        if level != FAILED:
            continue
        for rise in (LAYER, -LAYER):
            _record(explorer, index, bearing, moves.swim(explorer, origin, bearing, rise), gate)
        if _is_near_air(explorer, spot):
            _record(
                explorer, index, BEARINGS + bearing, moves.haul_out(explorer, origin, bearing), gate
            )
    for slot, sign in ((UPWARDS, 1.0), (DOWNWARDS, -1.0)):
        _record(explorer, index, slot, moves.dive(explorer, origin, sign), gate)


@kernel
def _is_near_air(explorer: Explorer, spot: Spot) -> bool:
    above = raised(load(spot.origin), 1.5 * LAYER)
    return not spot.airless or not is_in(explorer.space.solids, above, LIQUID)


@kernel
def _link_ride(explorer: Explorer, index: int) -> None:
    """Link a spot on a mover to the same place with the mover at its other end."""
    spot, entities = explorer.nav.spots[index], explorer.entities
    gate, origin = widen(spot.gate), load(spot.origin)
    mover, other = (
        entities.movers[gate_mover(gate)],
        gate_of(gate_mover(gate), not gate_is_far(gate)),
    )
    if mover.kind == LIFT:
        sensed = not mover.senses or overlaps(STANDING, origin, mover.sensor_low, mover.sensor_high)
        if gate_is_far(gate) or not sensed:  # a lift stays up while anyone is on it
            return
    end = add(origin, sub(gate_offset(entities, other), gate_offset(entities, gate)))
    if not _is_free_ride(explorer, gate_mover(gate), origin, end):
        return
    arrange(explorer, other, NO_GATE)
    begin(explorer.trial, end, False)
    fly_on(explorer, ZERO)
    explorer.trial.milliseconds += mover.travel
    _record(explorer, index, UPWARDS, moves.outcome(explorer.trial, RIDE), other)


@kernel
def _is_free_ride(explorer: Explorer, part: int, start: Vec3, end: Vec3) -> bool:
    """Sweep the rider with the mover itself out of the way."""
    store(explorer.space.solids.placement.parts[part].offset, FAR_AWAY)
    return is_clear(explorer, start, end) or end.z < start.z


@kernel
def _record(explorer: Explorer, index: int, slot: int, kind: int, gate: int) -> None:
    """Link a spot to where the trial ended. A link found earlier keeps its slot."""
    spots = explorer.nav.spots
    spot = spots[index]
    over_gap = gate != NO_GATE and kind == WALK and spot.links[slot].kind == DROP
    link = spot.links[slot + BEARINGS * over_gap]  # a bridge takes the place of a leap
    if kind < 0 or (link.to != NOWHERE and not over_gap):
        return
    reached = spot_here(explorer)
    if reached == NOWHERE or reached == index:
        return
    on_foot = spots[reached].kind == FLOOR and explorer.trial.body.on_ground
    if on_foot and not moves.walks_on_to(explorer, load(spots[reached].origin)):
        return
    milliseconds = explorer.trial.milliseconds
    if kind == WALK:
        gap = distance(load(spot.origin), load(spots[reached].origin))
        milliseconds = int(1000.0 * gap / explorer.physics.speed)
    elif kind == SWIM:  # the trial began from rest
        gap = distance(load(spot.origin), load(spots[reached].origin))
        milliseconds = int(1000.0 * gap / (explorer.physics.speed * SWIM_SHARE))
    needed = widen(spots[reached].gate)
    if gate == NO_GATE and needed != NO_GATE:
        gate = (
            NO_GATE
            if same_mover_group(explorer.entities, widen(spot.gate), gate_mover(needed))
            else needed
        )
    milliseconds += SHAKY_COST_MS * moves.is_shaky(explorer, spot, spots[reached], kind, slot)
    set_link(link, reached, kind, milliseconds, gate)
