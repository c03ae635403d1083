"""The moves that are tried from a spot. Each returns the kind of link that it found, or a fault."""

from typing import Final

from brainworks.core.angles import STEP_DEGREES, Angles, heading
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, along, flat, length, load, raised, store, sub, unit
from brainworks.nav.exploring.flights import has_reached
from brainworks.nav.exploring.spots import LAYER, NO_FLOOR, cell_centre, floor_under, is_clear
from brainworks.nav.exploring.trials import (
    FAILED,
    LOST,
    Explorer,
    Trial,
    begin,
    fly_on,
    is_cut_short,
    patience,
    steer_on,
    step,
)
from brainworks.nav.graph import (
    AFLOAT,
    BEARINGS,
    BOARD,
    CLIMB,
    DROP,
    FLOOR,
    HAUL_OUT,
    LAUNCH,
    LEAP,
    SAME_FLOOR,
    SWIM,
    WALK,
    NavHeader,
    Spot,
    column_at,
)
from brainworks.nav.steering import (
    LONG_FALL,
    RUN_OUT,
    at_take_off,
    bearing_of,
    holds_straight_on,
    press_towards,
    run_up_of,
    swim_towards,
)
from brainworks.sim.command import FULL
from brainworks.sim.physics.body import face
from brainworks.sim.physics.movement import JUMP_SPEED
from brainworks.sim.physics.slide import STEP_HEIGHT
from brainworks.sim.physics.water import SWIMMING

SWIM_PATIENCE: Final = 3  # times a runner's
SURE_CLIMB: Final = 0.9  # of the highest
SHORT_DROP: Final = 64.0  # u
LIP: Final = 48.0  # u
SLIP: Final = 2.0  # u
THERE: Final = 10.0  # u
HAUL_TICKS: Final = 40


@kernel
def _next_cell(header: NavHeader, start: Vec3, bearing: int) -> Vec3:
    return cell_centre(header, along(cell_centre(header, start), bearing_of(bearing), header.cell))


@kernel
def _is_in_cell(explorer: Explorer, target: Vec3) -> bool:
    here, header = load(explorer.trial.body.origin), explorer.nav.header
    return column_at(header, here.x, here.y) == column_at(header, target.x, target.y)


@kernel
def outcome(trial: Trial, kind: int) -> int:
    return LOST if trial.lost else kind


@kernel
def walk(explorer: Explorer, start: Vec3, bearing: int) -> int:
    """Run towards the middle of the next cell, and see what comes of it."""
    trial, header = explorer.trial, explorer.nav.header
    target, body = _next_cell(header, start, bearing), trial.body
    begin(trial, start, True)
    for _ in range(patience(explorer)):
        press_towards(trial.command, sub(target, load(body.origin)), 0.0)
        step(explorer)
        if is_cut_short(trial):
            return outcome(trial, BOARD)
        if not body.on_ground and not _step_down(explorer):
            return _drop(explorer, start, bearing)
        if _is_in_cell(explorer, target):
            return WALK
    return FAILED


@kernel
def _drop(explorer: Explorer, start: Vec3, bearing: int) -> int:
    """Fall from an edge. From off-centre, a bot runs off along another line than a walk's."""
    trial = explorer.trial
    if start != cell_centre(explorer.nav.header, start):
        origin, velocity, spent = (
            load(trial.body.origin),
            load(trial.body.velocity),
            trial.milliseconds,
        )
        _run_off(explorer, start, start, bearing)
        if trial.body.on_ground:
            begin(trial, origin, False)
            store(trial.body.velocity, velocity)
            trial.milliseconds = spent
    fly_on(explorer, bearing_of(bearing))
    return outcome(trial, DROP)


@kernel
def _run_off(explorer: Explorer, start: Vec3, edge: Vec3, bearing: int) -> None:
    trial, ahead = explorer.trial, along(edge, bearing_of(bearing), RUN_OUT)
    begin(trial, start, True)
    for _ in range(2 * patience(explorer)):
        if trial.body.on_ground and not is_cut_short(trial):
            press_towards(trial.command, sub(ahead, load(trial.body.origin)), 0.0)
            step(explorer)


@kernel
def _step_down(explorer: Explorer) -> bool:
    """Settle onto a floor that is a stair's height below. A runner would skip down it."""
    body = explorer.trial.body
    floor = floor_under(explorer, load(body.origin), STEP_HEIGHT + 1.0)
    if floor != NO_FLOOR and not _is_lip(explorer, floor):
        store(body.origin, floor)
        store(body.velocity, flat(load(body.velocity)))
        body.on_ground = True
    return body.on_ground


@kernel
def _is_lip(explorer: Explorer, floor: Vec3) -> bool:
    """Tell whether a step below is so narrow that a runner would skip past it, into a long fall."""
    beyond = along(floor, unit(flat(load(explorer.trial.body.velocity))), LIP)
    return is_clear(explorer, beyond, raised(beyond, -LONG_FALL))


@kernel
def walks_on_to(explorer: Explorer, place: Vec3) -> bool:
    """Tell whether nothing in its own cell keeps a move that has ended from a spot."""
    trial = explorer.trial
    start = load(trial.body.origin)
    if abs(start.z - place.z) < 1.0 and is_clear(explorer, start, place):
        return True
    milliseconds = trial.milliseconds
    arrives = _walks_straight(explorer, start, place)
    trial.milliseconds = milliseconds
    return arrives


@kernel
def is_shaky(explorer: Explorer, start: Spot, end: Spot, kind: int, bearing: int) -> bool:
    """Tell whether a link was found by luck: it fails when made the way a bot would make it."""
    origin, place, header = load(start.origin), load(end.origin), explorer.nav.header
    if kind == SWIM:
        return end.kind == AFLOAT and not is_clear(explorer, origin, place)
    if end.kind != FLOOR and not (end.kind == LAUNCH and kind == DROP):
        return False
    if kind == WALK:
        centred = origin == cell_centre(header, origin) and place == cell_centre(header, place)
        return not centred and not _walks_straight(explorer, origin, place)
    if kind == LEAP:
        return not _leap_is_sure(explorer, start, end, bearing)
    if kind == CLIMB:
        return place.z - origin.z > SURE_CLIMB * _highest_climb(explorer)
    if kind != DROP or (origin.z - place.z < SHORT_DROP and end.kind == FLOOR):
        return False
    for way in range(5):
        aside = SLIP * (way > 0)
        beside = along(origin, heading(90.0 * way), aside)
        if aside != 0.0 and not is_clear(explorer, origin, beside):
            continue
        misses = not _drops_onto(explorer, beside, start, bearing, end)
        # From beside the spot, the question is whether the way off is a mere slit, or kills.
        stopped = explorer.trial.body.origin.z > origin.z - SHORT_DROP
        if misses and (aside == 0.0 or stopped or explorer.trial.lost):
            return True
    return False


@kernel
def _leap_is_sure(explorer: Explorer, edge: Spot, end: Spot, slot: int) -> bool:
    """Tell whether it keeps its height from a little off the start of its run."""
    bearing = slot % BEARINGS
    start = run_up_of(explorer.nav, edge, bearing)
    for way in range(4):
        beside = along(start, heading(90.0 * way), SLIP)
        if not is_clear(explorer, start, beside):
            continue
        if run_up(explorer, beside, load(edge.origin), bearing):
            take_off(explorer, bearing)
        steer_on(explorer, LEAP, end)  # one who ran out of floor falls
        if explorer.trial.lost or explorer.trial.body.origin.z < end.origin.z - SHORT_DROP:
            return False
    return True


@kernel
def _drops_onto(explorer: Explorer, start: Vec3, edge: Spot, bearing: int, end: Spot) -> bool:
    _run_off(explorer, start, load(edge.origin), bearing)
    if holds_straight_on(edge, end):
        fly_on(explorer, bearing_of(bearing))
    else:
        steer_on(explorer, DROP, end)
    return has_reached(explorer, end)


@kernel
def _walks_straight(explorer: Explorer, start: Vec3, place: Vec3) -> bool:
    trial = explorer.trial
    begin(trial, start, True)
    for _ in range(2 * patience(explorer)):
        gap = sub(place, load(trial.body.origin))
        if length(flat(gap)) < THERE and abs(gap.z) < STEP_HEIGHT:
            return True
        press_towards(trial.command, gap, 0.0)
        step(explorer)
        if is_cut_short(trial) or not (trial.body.on_ground or _step_down(explorer)):
            break
    return False


@kernel
def climb(explorer: Explorer, start: Vec3, bearing: int) -> int:
    """Jump onto whatever is in the way, unless it is plainly too high."""
    if not _has_opening(explorer, start, bearing):
        return FAILED
    begin(explorer.trial, start, True)
    _jump(explorer, bearing, bearing_of(bearing))
    moved = is_cut_short(explorer.trial) or not _is_in_cell(explorer, start)
    higher = explorer.trial.body.origin.z > start.z + SAME_FLOOR
    return outcome(explorer.trial, CLIMB) if moved or higher else FAILED


@kernel
def _highest_climb(explorer: Explorer) -> float:
    return JUMP_SPEED**2 / (2.0 * explorer.entities.gravity) + STEP_HEIGHT


@kernel
def _has_opening(explorer: Explorer, start: Vec3, bearing: int) -> bool:
    for share in (1.0, 0.75, 0.5):
        top = raised(start, share * _highest_climb(explorer))
        if is_clear(explorer, top, along(top, bearing_of(bearing), explorer.nav.header.cell)):
            return True
    return False


@kernel
def run_up(explorer: Explorer, start: Vec3, edge: Vec3, bearing: int) -> bool:
    """Run from a spot to an edge, and tell whether a jump can be made there."""
    trial = explorer.trial
    begin(trial, start, True)
    for _ in range(2 * patience(explorer)):
        origin = load(trial.body.origin)
        if at_take_off(origin, edge, bearing) or is_cut_short(trial):
            break
        press_towards(trial.command, sub(along(edge, bearing_of(bearing), RUN_OUT), origin), 0.0)
        step(explorer)
    return trial.body.on_ground and not is_cut_short(trial)


@kernel
def take_off(explorer: Explorer, bearing: int) -> None:
    command = explorer.trial.command
    press_towards(command, bearing_of(bearing), 0.0)
    command.up = FULL
    step(explorer)
    command.up = 0


@kernel
def _jump(explorer: Explorer, bearing: int, push: Vec3) -> None:
    take_off(explorer, bearing)
    fly_on(explorer, push)


@kernel
def leap(explorer: Explorer, start: Vec3, edge: Vec3, bearing: int, push: Vec3) -> int:
    """Jump from an edge after a run-up, and push one way in the air."""
    if not run_up(explorer, start, edge, bearing):
        return FAILED
    _jump(explorer, bearing, push)
    return outcome(explorer.trial, LEAP)


@kernel
def swim(explorer: Explorer, start: Vec3, bearing: int, rise: float) -> int:
    """Swim for the next cell, at a height that differs by `rise`."""
    trial, header = explorer.trial, explorer.nav.header
    target, body = raised(_next_cell(header, start, bearing), rise), trial.body
    begin(trial, start, False)
    face(body, bearing * 360.0 / BEARINGS + 180.0)  # backwards, so as not to jump out by chance
    for _ in range(SWIM_PATIENCE * patience(explorer)):
        _stroke(explorer, sub(target, load(body.origin)))
        if is_cut_short(trial):
            return outcome(trial, SWIM)
        if _is_in_cell(explorer, target):
            fly_on(explorer, Vec3(0.0, 0.0, 0.0))
            return outcome(trial, SWIM)
    return FAILED


@kernel
def dive(explorer: Explorer, start: Vec3, sign: float) -> int:
    """Swim a layer straight up or down, or as far as the water goes."""
    trial = explorer.trial
    begin(trial, start, False)
    for _ in range(SWIM_PATIENCE * patience(explorer)):
        before = load(trial.body.origin)
        _stroke(explorer, Vec3(0.0, 0.0, sign))
        if is_cut_short(trial) or abs(trial.body.origin.z - start.z) >= LAYER:
            break
        if trial.body.water_level < SWIMMING and sign > 0.0:
            store(trial.body.origin, before)
            trial.body.water_level = SWIMMING
            break
    fly_on(explorer, Vec3(0.0, 0.0, 0.0))
    return outcome(trial, SWIM)


@kernel
def haul_out(explorer: Explorer, start: Vec3, bearing: int) -> int:
    """Face a bank and swim up it."""
    trial = explorer.trial
    begin(trial, start, False)
    face(trial.body, bearing * 360.0 / BEARINGS)
    for _ in range(HAUL_TICKS):
        _stroke(explorer, raised(bearing_of(bearing), 1.0))
        if is_cut_short(trial) or (trial.body.on_ground and trial.body.water_level < SWIMMING):
            return outcome(trial, HAUL_OUT)
    return FAILED


@kernel
def _stroke(explorer: Explorer, direction: Vec3) -> None:
    trial = explorer.trial
    trial.body.jump_held = True  # rising is not jumping
    swim_towards(trial.command, direction, Angles(0.0, trial.body.yaw * STEP_DEGREES))
    step(explorer)
    trial.command.up = 0
