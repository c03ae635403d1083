"""Trying a rocket jump: run, jump, fire at the floor, and steer for the landing."""

import math
from typing import Final

from brainworks.arena.collision.solids import SKY
from brainworks.arena.collision.trace import STANDING, ray
from brainworks.arena.kinds import ROCKET
from brainworks.core.angles import Angles, angles_of, direction_of, heading
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import Array, widen
from brainworks.core.vec import ZERO, Vec3, add, along, flat, load, sub
from brainworks.nav.exploring.flights import has_reached
from brainworks.nav.exploring.gates import arrange
from brainworks.nav.exploring.moves import walks_on_to
from brainworks.nav.exploring.spots import is_clear, spot_here
from brainworks.nav.exploring.trials import Explorer, begin, fly_on, is_cut_short, steer_on, step
from brainworks.nav.graph import NO_GATE, NOWHERE, STEER, STEER_LATE, RocketJump
from brainworks.nav.steering import air_push, is_open_to, press_towards
from brainworks.sim.combat.blasts import SPLASH_GROWTH, knock_back, splash_push, splash_share
from brainworks.sim.combat.weapons import MUZZLE_REACH, WEAPONS
from brainworks.sim.command import FULL
from brainworks.sim.items.inventory import within_reach
from brainworks.sim.physics.body import eye_of

# A pitch and a turn, in degrees: straight down for height, or behind for distance.
AIMS: Final = ((85.0, 0.0), (70.0, 180.0), (55.0, 180.0))
RUN_UPS: Final = (0, 2, 4, 8)  # ticks
SLIP: Final = 4.0  # u off the start, from which a jump must work too
AIM_SLIP: Final = 2.5  # degrees
STRENGTHS: Final = (1.0, 0.92, 1.05, 1.05, 0.92)  # of the blast, in each of those tries
FLOOR_REACH: Final = 90.0  # u within which the rocket must burst


@entry_point
def add_ledge(explorer: Explorer, x: float, y: float, z: float) -> None:
    """Add a spot under an item that no move leads to, if one can stand there."""
    arrange(explorer, NO_GATE, NO_GATE)
    for way in range(9):
        place = along(Vec3(x, y, z + 10.0), heading(45.0 * way), 16.0 * (way > 0))
        if is_clear(explorer, place, place):
            begin(explorer.trial, place, False)
            fly_on(explorer, ZERO)
            body = explorer.trial.body
            if not is_cut_short(explorer.trial) and within_reach(load(body.origin), Vec3(x, y, z)):
                spot_here(explorer)
                return


@entry_point
def first_rocket_jump(
    explorer: Explorer, pairs: Array[Array[int]], jumps: Array[RocketJump]
) -> int:
    """Try pairs of a start and a landing. Return the first that works, or NOWHERE.

    Its details are left in `jumps[0]`.
    """
    nav, jump = explorer.nav, jumps[0]
    arrange(explorer, NO_GATE, NO_GATE)
    for index in range(len(pairs)):
        jump.start, jump.landing = pairs[index][0], pairs[index][1]
        start = nav.spots[jump.start]
        if not is_open_to(nav, widen(nav.header.goal_spots[start.region]), load(start.origin)):
            continue
        if _finds_a_way(explorer, jump):
            return index
    return NOWHERE


@kernel
def _finds_a_way(explorer: Explorer, jump: RocketJump) -> bool:
    for pitch, turn in AIMS:
        for run_up in RUN_UPS:
            for kind in (STEER, STEER_LATE):
                jump.pitch, jump.turn, jump.run_up, jump.kind = pitch, turn, run_up, kind
                if _is_reliable(explorer, jump):
                    return True
    return False


@kernel
def _is_reliable(explorer: Explorer, jump: RocketJump) -> bool:
    origin = load(explorer.nav.spots[jump.start].origin)
    for way in range(5):
        start = along(origin, heading(90.0 * way), SLIP * (way > 0))
        start = start if is_clear(explorer, origin, start) else origin
        slip = AIM_SLIP * (way > 0) * (1 - 2 * (way % 2))
        if not _lands(explorer, jump, start, slip, STRENGTHS[way]):
            return False
    return True


@kernel
def _lands(explorer: Explorer, jump: RocketJump, start: Vec3, slip: float, strength: float) -> bool:
    trial, landing = explorer.trial, explorer.nav.spots[jump.landing]
    way = flat(sub(load(landing.origin), start))
    begin(trial, start, True)
    press_towards(trial.command, way if jump.run_up > 0 else ZERO, 0.0)
    for _ in range(jump.run_up):
        step(explorer)
    if not trial.body.on_ground or is_cut_short(trial):
        return False
    trial.command.up = FULL
    step(explorer)
    trial.command.up = 0
    damage = _fire(
        explorer,
        jump,
        direction_of(Angles(jump.pitch + slip, angles_of(way).yaw + jump.turn + slip)),
        strength,
    )
    steer_on(explorer, widen(jump.kind), landing)
    jump.cost, jump.damage = trial.milliseconds, damage // 2
    arrived = damage > 0 and has_reached(explorer, landing)
    return arrived and walks_on_to(explorer, load(landing.origin))


@kernel
def _fire(explorer: Explorer, jump: RocketJump, ahead: Vec3, strength: float) -> int:
    """Fly on until the rocket bursts. Return its splash, which is 0 if it finds no floor."""
    body, rocket, landing = explorer.trial.body, WEAPONS[ROCKET], explorer.nav.spots[jump.landing]
    muzzle = along(eye_of(body), ahead, MUZZLE_REACH)
    hit = ray(explorer.space.solids, muzzle, along(muzzle, ahead, FLOOR_REACH))
    if hit.fraction == 1.0 or hit.surface & SKY:
        return 0
    for _ in range(math.ceil(hit.fraction * FLOOR_REACH / (rocket.speed * DT)) - 1):
        push = air_push(body, widen(jump.kind), landing, explorer.entities.gravity)
        press_towards(explorer.trial.command, push, 0.0)
        step(explorer)
    blast, origin = along(muzzle, ahead, hit.fraction * FLOOR_REACH), load(body.origin)
    low, high = (
        sub(add(origin, STANDING.low), SPLASH_GROWTH),
        add(add(origin, STANDING.high), SPLASH_GROWTH),
    )
    amount = max(0, int(rocket.splash * splash_share(blast, low, high, rocket.radius)))
    knock_back(body, splash_push(blast, origin), int(amount * strength))
    return amount
