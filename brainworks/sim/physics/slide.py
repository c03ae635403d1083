"""Carrying a body through one tick: sliding along what it hits, and stepping up stairs."""

from typing import Final, NamedTuple

from brainworks.arena.collision.solids import BLOCKS_PLAYERS, BODY
from brainworks.arena.collision.trace import SKIN, Hit, Shape
from brainworks.arena.collision.vicinity import (
    Surroundings,
    trace_near,
)
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import (
    ZERO,
    Vec3,
    add,
    along,
    cross,
    dot,
    flat,
    lerp,
    load,
    raised,
    scale,
    store,
    sub,
    unit,
)
from brainworks.sim.physics.body import Body, shape_of

STEP_HEIGHT: Final = 18.0  # u
MIN_FLOOR_NORMAL: Final = 0.7  # anything steeper cannot be stood on
OVERCLIP: Final = 1.001  # clipping a little too much keeps a body off the surface
MAX_BUMPS: Final = 4
MAX_PLANES: Final = 5
SAME_PLANE: Final = 0.99
INTO_PLANE: Final = 0.1  # u/s along the normal; less counts as pushing into it
GRAZE: Final = Vec3(0.005, 0.005, 0.005)  # u; rounding can put a body this far into a brush
NUDGE: Final = 2.0 * SKIN  # u


class Planes(NamedTuple):
    """The normals met during a slide. Kernels cannot grow a list, so this is a shift register."""

    latest_first: tuple[Vec3, Vec3, Vec3, Vec3, Vec3]
    used: int


@kernel
def blockers_of(body: Body) -> int:
    """Return the contents that stop a body."""
    return BLOCKS_PLAYERS if body.dead else BLOCKS_PLAYERS | BODY


@kernel
def trace_body(body: Body, near: Surroundings, start: Vec3, end: Vec3) -> Hit:
    return trace_near(near, shape_of(body), start, end, blockers_of(body))


@kernel
def clip(velocity: Vec3, normal: Vec3) -> Vec3:
    """Take out the part of a velocity that lies along a normal. A zero normal takes nothing."""
    into = dot(velocity, normal)
    return along(velocity, normal, -(into * OVERCLIP if into < 0.0 else into / OVERCLIP))


@kernel
def _with_plane(planes: Planes, normal: Vec3) -> Planes:
    old = planes.latest_first
    return Planes((normal, old[0], old[1], old[2], old[3]), planes.used + 1)


@kernel
def _plane(planes: Planes, index: int) -> Vec3:
    return planes.latest_first[planes.used - 1 - index]


@kernel
def _pushes_into(planes: Planes, velocity: Vec3, other_than: int, nor: int) -> int:
    """Return the first plane that a velocity pushes into, or -1."""
    for index in range(planes.used):
        if (
            index != other_than
            and index != nor
            and dot(velocity, _plane(planes, index)) < INTO_PLANE
        ):
            return index
    return -1


@kernel
def _is_listed(planes: Planes, normal: Vec3) -> bool:
    listed = False
    for index in range(planes.used):
        listed = listed or dot(normal, _plane(planes, index)) > SAME_PLANE
    return listed


@kernel
def _deflect(planes: Planes, velocity: Vec3, final: Vec3) -> tuple[Vec3, Vec3, bool]:
    """Turn both velocities to run along every plane. The flag says that three planes trap them."""
    first = _pushes_into(planes, velocity, -1, -1)
    if first < 0:
        return velocity, final, False
    wall = _plane(planes, first)
    clipped, final_clipped = clip(velocity, wall), clip(final, wall)
    for second in range(planes.used):
        other = _plane(planes, second)
        if second == first or dot(clipped, other) >= INTO_PLANE:
            continue
        clipped, final_clipped = clip(clipped, other), clip(final_clipped, other)
        if dot(clipped, wall) >= 0.0:
            continue
        crease = unit(cross(wall, other))
        clipped = scale(crease, dot(crease, velocity))
        final_clipped = scale(crease, dot(crease, final))
        if _pushes_into(planes, clipped, first, second) >= 0:
            return ZERO, ZERO, True
    return clipped, final_clipped, False


@kernel
def slide(body: Body, near: Surroundings, ground: Vec3, gravity: float) -> bool:
    """Move for one tick, and tell whether anything was in the way.

    `ground` is the normal of the ground plane, or zero.
    """
    velocity = load(body.velocity)
    final = unhindered = raised(velocity, -gravity * DT)
    if gravity > 0.0:
        velocity = clip(lerp(velocity, final, 0.5), ground)
    planes = Planes((ground, ZERO, ZERO, ZERO, ZERO), 1 if dot(ground, ground) > 0.0 else 0)
    planes = _with_plane(planes, unit(velocity))
    time_left, blocked = DT, False
    for _ in range(MAX_BUMPS):
        origin = load(body.origin)
        end = along(origin, velocity, time_left)
        hit = trace_body(body, near, origin, end)
        if hit.all_solid:
            store(body.velocity, flat(velocity))
            return True
        store(body.origin, lerp(origin, end, hit.fraction))
        if hit.fraction == 1.0:
            break
        blocked = True
        time_left -= time_left * hit.fraction
        trapped = planes.used >= MAX_PLANES
        if not trapped and _is_listed(planes, hit.normal):
            velocity = add(velocity, hit.normal)
        elif not trapped:
            planes = _with_plane(planes, hit.normal)
            velocity, final, trapped = _deflect(planes, velocity, final)
        if trapped:
            store(body.velocity, ZERO)
            return True
    if gravity > 0.0:
        velocity = final
    store(body.velocity, unhindered if body.timer > 0 else velocity)
    return blocked


@kernel
def step_slide(body: Body, near: Surroundings, ground: Vec3, gravity: float) -> float:
    """Slide, retrying from a step higher if blocked. Return the height that stepping gained."""
    start, start_velocity = load(body.origin), load(body.velocity)
    if not slide(body, near, ground, gravity):
        return 0.0
    if body.velocity.z > 0.0:
        below = trace_body(body, near, start, raised(start, -STEP_HEIGHT))
        if below.fraction == 1.0 or below.normal.z < MIN_FLOOR_NORMAL:
            return 0.0
    above = trace_body(body, near, start, raised(start, STEP_HEIGHT))
    if above.all_solid:
        return 0.0
    lift = STEP_HEIGHT * above.fraction
    store(body.origin, raised(start, lift))
    store(body.velocity, start_velocity)
    slide(body, near, ground, gravity)
    top = load(body.origin)
    down = trace_body(body, near, top, raised(top, -lift))
    store(body.origin, raised(top, -lift * down.fraction))
    store(body.velocity, clip(load(body.velocity), down.normal))
    return load(body.origin).z - start.z


@kernel
def leave_corner(body: Body, near: Surroundings) -> bool:
    """Nudge a body out of a brush, and tell whether it needed that and could be.

    A trace lets a box cut a corner by up to SKIN, and something else may stop it just then.
    """
    shape, origin = shape_of(body), load(body.origin)
    core = Shape(add(shape.low, GRAZE), sub(shape.high, GRAZE))
    if not trace_near(near, core, origin, origin, BLOCKS_PLAYERS).start_solid:
        return False
    for z in (0.0, NUDGE, -NUDGE):
        for y in (0.0, NUDGE, -NUDGE):
            for x in (0.0, NUDGE, -NUDGE):
                place = add(origin, Vec3(x, y, z))
                if not trace_body(body, near, place, place).start_solid:
                    store(body.origin, place)
                    return True
    return False
