"""Quake 3 movement for one tick. It needs only a body and a space, so anything can run it."""

import math
from typing import Final, NamedTuple

from brainworks.arena.collision.solids import METAL, NO_FALL_DAMAGE, SILENT, SLICK
from brainworks.arena.collision.space import Space
from brainworks.arena.collision.trace import STANDING, Hit, sweep_of
from brainworks.arena.collision.vicinity import (
    BLANK_VICINITY,
    Surroundings,
    survey,
)
from brainworks.core.angles import direction_of, heading, right_of
from brainworks.core.clock import DT, TICK_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import scratch
from brainworks.core.vec import (
    ZERO,
    Vec3,
    add,
    along,
    distance,
    dot,
    flat,
    length,
    load,
    raised,
    rounded,
    scale,
    store,
    unit,
)
from brainworks.sim.command import FULL, Command
from brainworks.sim.physics.body import Body, turn, view_of
from brainworks.sim.physics.slide import (
    MIN_FLOOR_NORMAL,
    STEP_HEIGHT,
    clip,
    leave_corner,
    slide,
    step_slide,
    trace_body,
)
from brainworks.sim.physics.water import DRY, SUBMERGED, SWIMMING, WADING, faces_bank, sound_depth

RUN_SPEED: Final = 320.0  # u/s
CROUCH_SHARE: Final = 0.25  # of running speed
JUMP_SPEED: Final = 270.0  # u/s
JUMP_THRESHOLD: Final = 10  # of the up key
GROUND_ACCELERATION: Final = 10.0  # per s
AIR_ACCELERATION: Final = 1.0
FLIGHT_ACCELERATION: Final = 8.0
SWIM_ACCELERATION: Final = 4.0
SWIM_SHARE: Final = 0.5  # of running speed
SINKING: Final = Vec3(0.0, 0.0, -60.0)  # u/s, with no keys
WATER_JUMP_SPEED, WATER_JUMP_LIFT = 200.0, 350.0  # u/s
WATER_JUMP_MS: Final = 2000
WATER_FRICTION: Final = 1.0  # per s, for each level of depth
GROUND_FRICTION: Final = 6.0  # per s
FLIGHT_FRICTION: Final = 3.0
STOP_SPEED: Final = 100.0  # u/s; below this, friction no longer weakens
CORPSE_DRAG: Final = 20.0  # u/s a tick
GROUND_PROBE: Final = 0.25  # u
ROUNDING: Final = 0.002  # u; about the most by which a stored origin is off
SURVEY_SLACK: Final = 3.0  # u
HARD_LANDING_SPEED: Final = 200.0  # u/s
HARD_LANDING_MS: Final = 250
RUN_STRIDE, CROUCH_STRIDE, WALK_STRIDE = 20, 25, 15  # a tick, of 256 for two steps
WALK_INPUT: Final = 64  # the most that a movement key may say while walking

# What a move did, as bits.
JUMPED: Final = 1
STEPPED_UP: Final = 2
FOOTSTEP: Final = 4
SPLASH: Final = 8
THUD: Final = 16
FELL: Final = 32
FELL_FAR: Final = 64
ON_METAL: Final = 128


class Physics(NamedTuple):
    gravity: float  # u/s²
    speed: float  # u/s
    flight: bool
    air_control: float = AIR_ACCELERATION


class Ground(NamedTuple):
    normal: Vec3  # zero in the air
    surface: int


class Keys(NamedTuple):
    forward: int
    right: int
    up: int


NO_GROUND: Final = Ground(ZERO, 0)
NO_KEYS: Final = Keys(0, 0, 0)


@kernel
def move(body: Body, command: Command, space: Space, physics: Physics) -> int:
    """Apply one command, and return the bits of what happened."""
    near = Surroundings(space, scratch(BLANK_VICINITY[0]))
    _look_around(body, near, physics)
    keys = NO_KEYS if body.dead else Keys(command.forward, command.right, command.up)
    start, start_fall = load(body.origin), load(body.velocity).z
    if not body.dead:
        turn(body, command.pitch_turn, command.yaw_turn)
    if keys.up < JUMP_THRESHOLD:
        body.jump_held = False
    sound_depth(body, near)
    _choose_stance(body, keys, near)
    footing = _feel_below(body, near)
    ground = _ground_of(body, footing)
    happened = _touch_down(body, ground, start.z, start_fall, physics.gravity)
    _run_timer(body)

    if physics.flight:
        happened |= _fly(body, keys, near, physics, ground)
    elif body.water_jumping or faces_bank(body, near):
        happened |= _heave(body, near, physics, ground)
    elif body.water_level >= SWIMMING:
        _swim(body, keys, near, physics, ground)
    elif body.on_ground:
        happened |= _walk(body, keys, near, physics, ground)
    else:
        happened |= _drift(body, keys, near, physics, ground)

    ground = _ground_of(body, _settle(body, near, start, footing.start_solid))
    happened |= _touch_down(body, ground, start.z, start_fall, physics.gravity)
    sound_depth(body, near)
    happened |= _stride(body, keys, command.walk, ground)
    store(body.velocity, rounded(load(body.velocity)))
    return happened


@kernel
def _look_around(body: Body, near: Surroundings, physics: Physics) -> None:
    """Survey as far as a move mostly gets. A trace that goes further is only slower."""
    run = max(length(load(body.velocity)), physics.speed) * DT + SURVEY_SLACK
    standing = sweep_of(STANDING, load(body.origin), load(body.origin))
    survey(near, standing.start, add(standing.half, Vec3(run, run, run + STEP_HEIGHT)))


@kernel
def _choose_stance(body: Body, keys: Keys, near: Surroundings) -> None:
    if keys.up < 0:
        body.crouched = True
    elif body.crouched:
        body.crouched = False
        origin = load(body.origin)
        body.crouched = trace_body(body, near, origin, origin).all_solid


@kernel
def _feel_below(body: Body, near: Surroundings) -> Hit:
    origin = load(body.origin)
    return trace_body(body, near, origin, raised(origin, -GROUND_PROBE))


@kernel
def _settle(body: Body, near: Surroundings, start: Vec3, was_in_solid: bool) -> Hit:
    """Feel for the ground after a move, from outside any corner that the move has cut."""
    hit = _feel_below(body, near)
    # A trace ends at the first brush that stops it dead, and so may miss one that it starts in.
    hindered = distance(load(body.origin), along(start, load(body.velocity), DT)) > ROUNDING
    suspect = hit.start_solid or (hit.fraction == 0.0 and hindered)
    if suspect and not was_in_solid and leave_corner(body, near):
        return _feel_below(body, near)
    return hit


@kernel
def _ground_of(body: Body, hit: Hit) -> Ground:
    velocity = load(body.velocity)
    thrown_off = velocity.z > 0.0 and dot(velocity, hit.normal) > 10.0
    if hit.fraction == 1.0 or hit.all_solid or thrown_off:
        return NO_GROUND
    return Ground(hit.normal, hit.surface)


@kernel
def _touch_down(body: Body, ground: Ground, start_z: float, start_fall: float, g: float) -> int:
    """Note whether the body is walking, and judge the landing if it has only just begun to."""
    was_walking = body.on_ground
    body.on_ground = ground.normal.z >= MIN_FLOOR_NORMAL
    if body.on_ground and body.water_jumping:
        body.water_jumping, body.landed_hard, body.timer = False, False, 0
    if was_walking or not body.on_ground:
        return 0
    if start_fall < -HARD_LANDING_SPEED:
        body.timer = HARD_LANDING_MS
        body.landed_hard = True
    impact = (start_fall**2 - 2.0 * g * (load(body.origin).z - start_z)) / 10000.0
    if body.crouched:
        impact *= 2.0
    impact *= 0.5**body.water_level * (body.water_level < SUBMERGED)
    if impact < 1.0:
        return 0
    body.stride = 0
    if ground.surface & NO_FALL_DAMAGE:
        return 0
    if impact > 60.0:
        return FELL_FAR
    if impact > 40.0:
        return FELL
    return THUD if impact > 7.0 else _footstep(ground)


@kernel
def _footstep(ground: Ground) -> int:
    if ground.surface & SILENT:
        return 0
    return FOOTSTEP | ON_METAL if ground.surface & METAL else FOOTSTEP


@kernel
def _run_timer(body: Body) -> None:
    body.timer = max(0, body.timer - TICK_MS)
    if body.timer == 0:
        _end_timer(body)


@kernel
def _end_timer(body: Body) -> None:
    body.timer = 0
    body.landed_hard = body.knocked_back = body.water_jumping = False


@kernel
def _input_scale(keys: Keys, speed: float) -> float:
    """Scale the keys so that pressing two is no faster than pressing one."""
    most = max(abs(keys.forward), abs(keys.right), abs(keys.up))
    if most == 0:
        return 0.0
    return speed * most / (FULL * math.sqrt(keys.forward**2 + keys.right**2 + keys.up**2))


@kernel
def _wish(keys: Keys, ahead: Vec3, right: Vec3, speed: float) -> Vec3:
    pushed = along(scale(ahead, 1.0 * keys.forward), right, 1.0 * keys.right)
    return scale(pushed, _input_scale(keys, speed))


@kernel
def _accelerate(velocity: Vec3, wish: Vec3, top_speed: float, rate: float) -> Vec3:
    direction, speed = unit(wish), min(length(wish), top_speed)
    gain = min(rate * DT * speed, speed - dot(velocity, direction))
    return along(velocity, direction, max(gain, 0.0))


@kernel
def _after_friction(body: Body, grips: bool, flying: bool) -> Vec3:
    velocity = load(body.velocity)
    if body.dead and body.on_ground:
        velocity = scale(unit(velocity), max(0.0, length(velocity) - CORPSE_DRAG))
    speed = length(flat(velocity) if body.on_ground else velocity)
    if speed < 1.0:
        return Vec3(0.0, 0.0, velocity.z)
    loss = GROUND_FRICTION * max(speed, STOP_SPEED) * (grips and body.water_level <= WADING)
    loss += (FLIGHT_FRICTION * flying + WATER_FRICTION * body.water_level) * speed
    return scale(velocity, max(0.0, 1.0 - DT * loss / speed))


@kernel
def velocity_after(body: Body, wish: Vec3) -> Vec3:
    """Return the next velocity on level ground or in the air, gravity and obstacles aside."""
    return velocity_with_grip(
        body, wish, body.on_ground and not body.knocked_back, AIR_ACCELERATION
    )


@kernel
def velocity_with_grip(body: Body, wish: Vec3, grips: bool, air_control: float) -> Vec3:
    loose = AIR_ACCELERATION if body.on_ground else air_control
    rate = GROUND_ACCELERATION if grips else loose
    return _accelerate(_after_friction(body, grips, False), wish, math.inf, rate)


@kernel
def _skids(body: Body, ground: Ground) -> bool:
    return body.knocked_back or ground.surface & SLICK != 0


@kernel
def _along_ground(v: Vec3, ground: Ground) -> Vec3:
    """Turn a vector into the plane of the ground, keeping its length."""
    return v if dot(v, ground.normal) == 0.0 else scale(unit(clip(v, ground.normal)), length(v))


@kernel
def _carry(body: Body, velocity: Vec3, near: Surroundings, ground: Ground, gravity: float) -> int:
    store(body.velocity, velocity)
    return STEPPED_UP if step_slide(body, near, ground.normal, gravity) > 2.0 else 0


@kernel
def _walk(body: Body, keys: Keys, near: Surroundings, physics: Physics, ground: Ground) -> int:
    if keys.up >= JUMP_THRESHOLD:
        if not body.jump_held:
            body.velocity.z = JUMP_SPEED
            body.jump_held = True
            body.on_ground = False
            return JUMPED | _drift(body, keys, near, physics, NO_GROUND)
        keys = Keys(keys.forward, keys.right, 0)
    skidding = _skids(body, ground)
    velocity = _after_friction(body, not skidding, False)
    ahead = heading(view_of(body).yaw)
    wish = _wish(
        keys, _along_ground(ahead, ground), _along_ground(right_of(ahead), ground), physics.speed
    )
    top_speed = physics.speed * CROUCH_SHARE if body.crouched else math.inf
    if body.water_level > DRY:
        top_speed = min(
            top_speed, physics.speed * (1.0 - (1.0 - SWIM_SHARE) * body.water_level / 3)
        )
    if skidding:
        velocity = _accelerate(velocity, wish, top_speed, AIR_ACCELERATION)
        velocity = raised(velocity, -physics.gravity * DT)
    else:
        velocity = _accelerate(velocity, wish, top_speed, GROUND_ACCELERATION)
    velocity = _along_ground(velocity, ground)
    if velocity.x == 0.0 and velocity.y == 0.0:
        store(body.velocity, velocity)
        return 0
    return _carry(body, velocity, near, ground, 0.0)


@kernel
def _drift(body: Body, keys: Keys, near: Surroundings, physics: Physics, ground: Ground) -> int:
    """Move through the air, or down a slope that is too steep to stand on."""
    ahead = heading(view_of(body).yaw)
    wish = _wish(keys, ahead, right_of(ahead), physics.speed)
    velocity = _accelerate(_after_friction(body, False, False), wish, math.inf, physics.air_control)
    return _carry(body, clip(velocity, ground.normal), near, ground, physics.gravity)


@kernel
def _free_wish(body: Body, keys: Keys, speed: float) -> Vec3:
    view = view_of(body)
    wish = _wish(keys, direction_of(view), right_of(heading(view.yaw)), speed)
    return raised(wish, keys.up * _input_scale(keys, speed))


@kernel
def _swim(body: Body, keys: Keys, near: Surroundings, physics: Physics, ground: Ground) -> None:
    wish = SINKING if keys == NO_KEYS else _free_wish(body, keys, physics.speed)
    velocity = _after_friction(body, False, False)
    velocity = _accelerate(velocity, wish, physics.speed * SWIM_SHARE, SWIM_ACCELERATION)
    if dot(velocity, ground.normal) < 0.0:
        velocity = _along_ground(velocity, ground)
    store(body.velocity, velocity)
    slide(body, near, ground.normal, 0.0)


@kernel
def _heave(body: Body, near: Surroundings, physics: Physics, ground: Ground) -> int:
    """Begin or go on with a jump out of water, which the keys cannot steer."""
    velocity = load(body.velocity)
    if not body.water_jumping:
        body.water_jumping, body.timer = True, WATER_JUMP_MS
        ahead = scale(flat(direction_of(view_of(body))), WATER_JUMP_SPEED)
        velocity = raised(ahead, WATER_JUMP_LIFT)
    happened = _carry(body, velocity, near, ground, physics.gravity)
    body.velocity.z -= physics.gravity * DT
    if body.velocity.z < 0.0:
        _end_timer(body)
    return happened


@kernel
def _fly(body: Body, keys: Keys, near: Surroundings, physics: Physics, ground: Ground) -> int:
    wish = _free_wish(body, keys, physics.speed)
    velocity = _after_friction(body, body.on_ground and not _skids(body, ground), True)
    velocity = _accelerate(velocity, wish, math.inf, FLIGHT_ACCELERATION)
    return _carry(body, velocity, near, ground, 0.0)


@kernel
def _stride(body: Body, keys: Keys, walk_button: bool, ground: Ground) -> int:
    """Advance the footstep counter. A running foot falls as it passes 64 and 192."""
    if not body.on_ground:
        return 0
    if keys.forward == 0 and keys.right == 0:
        if length(flat(load(body.velocity))) < 5.0:
            body.stride = 0
        return 0
    walking = walk_button and max(abs(keys.forward), abs(keys.right)) <= WALK_INPUT
    before = body.stride
    gain = CROUCH_STRIDE if body.crouched else WALK_STRIDE if walking else RUN_STRIDE
    body.stride = (before + gain) % 256
    passed = (before + 64) // 128 != (before + gain + 64) // 128
    if body.water_level > DRY:
        return SPLASH if passed and body.water_level < SUBMERGED else 0
    return _footstep(ground) if passed and not (body.crouched or walking) else 0


@kernel
def fall_damage(happened: int) -> int:
    return 10 if happened & FELL_FAR else 5 if happened & FELL else 0
